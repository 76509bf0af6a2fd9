"""Faces made ready for plates, and PDF/X-1a:2003 files of them."""

from collections.abc import Sequence
from dataclasses import replace

from ppgen.export.cmyk_pictures import CmykPictures
from ppgen.export.flatten import DPI, Flattener
from ppgen.export.inks import Separator
from ppgen.export.profile import Profile
from ppgen.export.request import Decks, File, Request
from ppgen.export.separate import Separations
from ppgen.game.model import Component
from ppgen.model.face import Face, Piece
from ppgen.model.page import Page
from ppgen.model.problems import Place, Problem, quoted
from ppgen.render.document import Document, Object, string
from ppgen.render.pdf import add_pages

# PDF/X requires dates, and the same input must give the same bytes.
_DATE = "D:20000101000000Z"
_SWOP = "CGATS TR 001"


class Prepress:
    """`limit` is the most ink in one spot, in percent. `wanted` is the profile to ask for."""

    def __init__(self, request: Request, decks: Decks, limit: int | None, wanted: str) -> None:
        self._request = request
        separator = Separator(request.profile, limit)
        pictures = CmykPictures(request.job, decks, separator, request.dpi or DPI)
        self._separations = Separations(separator, pictures.of)
        self._flattener = Flattener(separator.most, request.dpi or DPI)
        _warn_of_profile(request, wanted)

    def pieces(self, component: Component, pieces: Sequence[Piece]) -> list[Piece]:
        """The pieces in CMYK, with nothing transparent."""
        step = self._request.job.progress(f"Separating {component.name}", len(pieces))
        done = []
        for piece in pieces:
            front, back = self._face(piece.front), piece.back and self._face(piece.back)
            done.append(replace(piece, front=front, back=back))
            self._note_covered_text(piece.place)
            step()
        return done

    def pdf(self, component: Component, pages: Sequence[Page]) -> File:
        request = self._request
        document = Document(f"{request.job.game.title}: {component.title}", (1, 4))
        document.info |= {
            "GTS_PDFXVersion": string("PDF/X-1a:2003"),
            "Creator": document.info["Producer"],
            "CreationDate": string(_DATE),
            "ModDate": string(_DATE),
            "Trapped": "/False",
        }
        document.catalog["OutputIntents"] = [_output_intent(document, request.profile)]
        step = request.job.progress(f"Writing {component.name}", len(pages))
        add_pages(document, pages, step, request.overprint)
        return request.file(component, ".pdf", document)

    def _face(self, face: Face) -> Face:
        return self._flattener.face(self._separations.face(face))

    def _note_covered_text(self, place: Place | None) -> None:
        for text in self._flattener.covered_text:
            box = text.source.box if text.source else None
            message = f"{quoted(text.string)} is translucent or under something that is, "
            message += "so it becomes pixels"
            hint = "to keep it as type, give it a solid color and put it on top"
            note = Problem("note", "flattened-text", message, place, hint, box)
            self._request.job.problems.add(note, ("flattened-text", box))
        self._flattener.covered_text.clear()


def _output_intent(document: Document, profile: Profile | None) -> Object:
    intent: dict[str, Object] = {"Type": "/OutputIntent", "S": "/GTS_PDFX"}
    if profile:
        return intent | {
            "OutputConditionIdentifier": string("Custom"),
            "OutputCondition": string(profile.name),
            "Info": string(profile.name),
            "DestOutputProfile": document.add_stream(profile.data, {"N": 4}),
        }
    return intent | {
        "OutputConditionIdentifier": string(_SWOP),
        "OutputCondition": string("SWOP"),
        "Info": string("SWOP; colors were converted without a profile"),
        "RegistryName": string("http://www.color.org"),
    }


def _warn_of_profile(request: Request, wanted: str) -> None:
    problems, profile = request.job.problems, request.profile
    if profile is None:
        message = "colors are converted to CMYK by a plain formula, so they will shift in print"
        problems.warn("no-profile", message, None, f"give {wanted} with --profile FILE.icc")
    elif profile.version > 2:
        message = f"PDF/X-1a allows ICC profiles of version 2, and this is {profile.version}"
        hint = "ask your printer for the version 2 file, or whether they take this one"
        problems.warn("profile-version", message, Place(str(profile.path)), hint)
