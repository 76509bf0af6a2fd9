"""A folder of pictures for each component, and a list that pairs them and counts the copies."""

import csv
import io
import re
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import closing

from ppgen.export.raster import PngPage, pngs
from ppgen.export.request import Decks, File, Request, slug
from ppgen.game.model import Component
from ppgen.model.face import Face, Piece
from ppgen.model.fingerprint import Fingerprints

_Picture = tuple[str, Face, bool]  # a file's name, its face, and whether that is a back
_Draw = Callable[[Component, str, Face, bool], PngPage]
_Row = tuple[str, int, str, str]
# What a spreadsheet would run as a formula. A signed number is not one.
_FORMULA = re.compile(r"[=@\t\r]|[-+](?![\d.]*$)")


def face_files(
    request: Request, decks: Decks, draw: _Draw, turned: Container[Component] = ()
) -> Iterator[File]:
    """A face of a `turned` deck looks different as a back, so it cannot serve both sides."""
    rasters: list[tuple[str, PngPage]] = []
    for component, pieces in decks.items():
        pictures, rows = _catalog(pieces, request.stem(component), component in turned)
        rasters += ((component.name, draw(component, *picture)) for picture in pictures)
        yield request.file(component, ".csv", _listing(rows))
    yield from png_files(request, rasters)


def png_files(request: Request, rasters: Sequence[tuple[str, PngPage]]) -> Iterator[File]:
    """Each raster comes with its owner."""
    step = request.job.progress("Drawing pictures", len(rasters))
    with closing(pngs([raster for _, raster in rasters])) as made:
        for owner, raster in rasters:
            yield File(owner, raster.name, next(made))  # no name holds it while the next is drawn
            step()


def _catalog(deck: Sequence[Piece], folder: str, turns: bool) -> tuple[list[_Picture], list[_Row]]:
    """Each distinct face once, and each distinct piece with its copies and its two files.

    The number that starts a file's name keeps it apart from any other, whatever the piece's name.
    """
    prints = Fingerprints()
    alike: dict[str, list[Piece]] = {}
    for piece in deck:
        alike.setdefault(prints.piece(piece), []).append(piece)
    one_back = len({prints.face(piece.back) for piece in deck if piece.back}) == 1
    digits = max(3, len(str(len(alike))))
    pictures: dict[tuple[str, bool], _Picture] = {}

    def file(face: Face, stem: str, is_back: bool) -> str:
        key = prints.face(face), is_back and turns
        return pictures.setdefault(key, (f"{folder}/{stem}.png", face, is_back))[0]

    rows = []
    for number, pieces in enumerate(alike.values(), 1):
        piece = pieces[0]
        stem = f"{number:0{digits}}-{slug(piece.name)}".rstrip("-")
        front = file(piece.front, stem, False)
        back = file(piece.back, "back" if one_back else f"{stem}-back", True) if piece.back else ""
        rows.append((piece.name, sum(each.copies for each in pieces), front, back))
    return list(pictures.values()), rows


def _listing(rows: Sequence[_Row]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("name", "copies", "front", "back"))
    writer.writerows((f"'{name}" if _FORMULA.match(name) else name, *rest) for name, *rest in rows)
    # Excel reads accents rightly only after a byte order mark.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace")
