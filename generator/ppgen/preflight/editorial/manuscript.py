"""All that a game prints, and where each word of it was typed."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.model import limits
from ppgen.model.face import Face, Piece, Source
from ppgen.model.geometry import Rect
from ppgen.model.identity import by_identity
from ppgen.model.problems import BadValue, Place, Problem, quoted
from ppgen.model.words import language_of
from ppgen.pipeline.job import Job
from ppgen.preflight.findings import Finding, SideName, called, sides
from ppgen.preflight.printed import ICON, Passage, passages
from ppgen.read.folder import read_bytes

WORD = r"[^\W\d_]+(?:'[^\W\d_]+)*"
BREAK = "\u2010"  # a hyphen at the end of an outside line, which may be no part of its word
_ADDRESS = re.compile(r"(?i)[@\\]|://|\w\.(?:com|org|net|io|png|jpe?g|svg|pdf)\b|^www\.")
_ENDS = ".!?:…•–—|" + ICON


class Excerpt(NamedTuple):
    """A passage on one side of a piece."""

    text: str
    component: Component
    piece: Piece
    side: SideName = "front"
    area: Rect | None = None
    source: Source | None = None

    def opens_sentence(self, index: int) -> bool:
        before = self.text[:index].rstrip(" \"'“”„«»‘()[]¿¡")
        return not before or before[-1] in _ENDS


class Manuscript:
    """`texts` has each distinct passage, with everywhere that it is printed."""

    def __init__(self, job: Job) -> None:
        self.job, self.language = job, language_of(job.game.language)
        self.words = [plain(word) for word in job.game.words]
        self.texts: dict[str, list[Excerpt]] = {}
        self._lines = cache(self._read)
        read = by_identity(_passages)
        for component, pieces in job.pieces.items():
            for piece in pieces:
                for side, face in sides(piece):
                    for text, area, source in read(face):
                        excerpt = Excerpt(text, component, piece, side, area, source)
                        self.texts.setdefault(text, []).append(excerpt)

    def matches(self, pattern: str) -> Iterator[tuple[re.Match[str], list[Excerpt]]]:
        compiled = re.compile(pattern)
        for text, excerpts in self.texts.items():
            yield from ((match, excerpts) for match in compiled.finditer(text))

    def ask(
        self, code: str, words: str, predicate: str, hint: str, *excerpts: Excerpt
    ) -> Iterator[Finding]:
        """A query about `words` in each excerpt. Those that were typed in one place are one."""
        for excerpt in excerpts:
            _, component, piece, side, area, _ = excerpt
            place = self.place(words, excerpt)
            message = f"{quoted(words)} on {called(component, piece, side)} {predicate}"
            problem = Problem("warning", code, message, place, hint)
            yield Finding(problem, component, piece, side, area, (words, place))

    def place(self, words: str, excerpt: Excerpt) -> Place | None:
        """A box may show a cell, its own text, or text that another file hands to it."""
        _, component, piece, side, _, source = excerpt
        if component.pages:
            is_back = side == "back"
            return (
                component.pages.back_place(component.row_at(piece.number))
                if is_back
                else piece.place
            )
        spelled = r"[\W_]+".join(map(re.escape, words.split()))
        typed = re.compile(rf"(?i)(?<![^\W_]){spelled}(?![^\W_])")
        if component.headings:
            row, columns = component.row_at(piece.number), [key for key, _ in component.headings]
            cells = {key: plain(str(row.values.get(key, ""))) for key in columns}
            if source and source.field in cells and typed.search(cells[source.field]):
                return row.locate(source.field)
            for key, cell in sorted(cells.items(), key=lambda item: -len(item[1])):
                if typed.search(cell) and _shows(excerpt.text, cell):
                    return row.locate(key)
        if source and (place := self._search(typed, source.box, is_box=True)):
            return place
        for text, place in self.job.game.library.written.items():
            if typed.search(plain(text)):
                return place
        if not (source and source.box.file.endswith(".md")):
            for name in self._files(component):
                if place := self._search(typed, Place(name, 1)):
                    return place
        return source.box if source else piece.place

    def _search(self, typed: re.Pattern[str], start: Place, is_box: bool = False) -> Place | None:
        """In the rest of a file; for a box, only up to a blank line or one that is further out."""
        lines = self._lines(start.file)[(start.line or 1) - 1 :]
        if is_box and lines:
            depths = [len(line) - len(line.lstrip()) if line.strip() else -1 for line in lines]
            lines = lines[: next((n for n, depth in enumerate(depths) if depth < depths[0]), None)]
        text = "\n".join(lines)
        if not (match := typed.search(text)):
            return None
        return Place(start.file, (start.line or 1) + text.count("\n", 0, match.start()))

    def _files(self, component: Component) -> Iterator[str]:
        """Those that may hand text to one of its boxes."""
        folder = self.job.game.library.folder
        if component.rules:
            boxes = (
                e.source.box
                for each in self.texts.values()
                for e in each
                if e.source and e.component is component
            )
            yield from dict.fromkeys(box.file for box in boxes if box.file.endswith(".md"))
        yield self.job.game.file.name
        for path in sorted((folder.base / "layouts").glob("*.y*ml")):
            yield f"layouts/{path.name}"

    def _read(self, name: str) -> list[str]:
        """Without YAML's comments. Empty for a file that is not the game's own."""
        with suppress(BadValue, OSError):
            if path := self.job.game.library.folder.look_for(name):
                text = plain(read_bytes(path, limits.ASSET_BYTES).decode("utf-8", "replace"))
                text = text if name.endswith(".md") else re.sub(r"(?m)(^|[ \t])# .*", "", text)
                return text.split("\n")
        return []


def plain(text: str) -> str:
    """Without ligatures, curled apostrophes and the marks that say where a line may break."""
    text = re.sub("\xad- ?|[\xad\u200b\u2060]", "", text)
    text = re.sub("[\ufb00-\ufb06]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    return re.sub("[\u2010\u2011]", "-", unicodedata.normalize("NFC", text)).replace("’", "'")


def _passages(face: Face) -> list[Passage]:
    return [passage._replace(text=_readable(passage.text)) for passage in passages(face)]


def _readable(text: str) -> str:
    """Addresses and the names of files are no words."""
    text = " ".join(ICON if _ADDRESS.search(word) else word for word in plain(text).split())
    return re.sub(r"(?<=[^\W\d_])- (?=[^\W\d_])", BREAK, text)


def _shows(text: str, cell: str) -> bool:
    """Whether most of the cell's words are printed; the others may be markup."""
    printed, own = (set(re.findall(WORD, each.lower())) for each in (text, cell))
    return 2 * len(own & printed) >= len(own)
