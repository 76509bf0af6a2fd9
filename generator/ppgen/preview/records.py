"""The game as JSON for the page.

A view lists groups, a group lists entries, an entry holds tiles, and a tile holds sides. A side
names a picture and a shape; the shape is a record of its own, as many sides share one.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ppgen.game.game_keys import NETS, OUTLINED
from ppgen.game.model import Component
from ppgen.impose.sheet import Sheet, Side
from ppgen.layout import shapes
from ppgen.layout.faces import Blank
from ppgen.model import regions
from ppgen.model.face import Face, Piece, Text, leaves
from ppgen.model.geometry import Outline
from ppgen.model.problems import Problem, plural
from ppgen.model.units import paper_name
from ppgen.pipeline.job import Job
from ppgen.preview.entries import Entry
from ppgen.preview.renderings import Renderings
from ppgen.preview.store import Record
from ppgen.text.lettering import Letterer


def problem_record(problem: Problem, entry: str | None = None) -> Record:
    return {
        "severity": problem.severity,
        "code": problem.code,
        "message": problem.message,
        "place": str(problem.place or ""),
        "box": str(problem.box) if problem.box and problem.box != problem.place else "",
        "hint": problem.hint,
        "entry": entry,
    }


def group_record(name: str, title: str, detail: str, entries: Iterable[str]) -> Record:
    return {"name": name, "title": title, "detail": detail, "entries": list(entries)}


class Recorder:
    """Makes the records of one load. They gather in `records`, until they are posted."""

    def __init__(self, job: Job, renderings: Renderings) -> None:
        self.records: dict[str, Record | None] = {}
        self._job, self._renderings = job, renderings
        self._letterer = Letterer(job.composer.maker.typesetter)
        self._shapes: dict[tuple[Any, ...], str] = {}

    def component(self, component: Component, entries: Sequence[Entry]) -> Record:
        first = next((entry.shown for entry in entries if entry.shown), ())
        size = first[0].front.size if first else component.size_on(self._job.settings.paper)
        count = plural(len(first), "page") if component.rules else plural(component.count, "piece")
        keys = (entry.key for entry in entries)
        return group_record(component.name, component.title, f"{count} · {size}", keys)

    def entry(self, entry: Entry) -> None:
        blank, row = self._job.composer.blank(entry.component), entry.row
        tiles = [self._piece(entry, piece, blank) for piece in entry.shown]
        waiting = {"picture": None, "shape": self._shape(blank.face(()), blank)}
        self.records[entry.key] = {
            "tiles": tiles or [{"title": entry.name, "detail": "", "sides": [waiting]}],
            "words": _words(row.values) if row else "",
            "place": str(row.place if row else entry.component.place),
            "problems": [problem_record(p) for p in (*entry.errors, *entry.warnings)],
            "stale": bool(entry.errors and entry.good),
        }

    def _piece(self, entry: Entry, piece: Piece, blank: Blank) -> Record:
        sides = [self._side(face, blank) for face in (piece.front, piece.back) if face]
        if entry.row is None:
            words = _page_words([piece])
            return {"title": piece.name.capitalize(), "detail": "", "sides": sides, "words": words}
        copies = f"×{piece.copies} · " if piece.copies > 1 else ""
        title = entry.name or entry.component.title
        return {"title": title, "detail": f"{copies}#{piece.number}", "sides": sides}

    def _side(self, face: Face, blank: Blank) -> Record:
        return {"picture": self._renderings.face(face), "shape": self._shape(face, blank)}

    def _shape(self, face: Face, blank: Blank) -> str:
        """Its name is its content, as a last good picture may outlive a change of size."""
        key = face.size, face.bleed, face.cut, blank
        if key not in self._shapes:
            safe: Outline = ()
            if blank.shape in OUTLINED:
                safe = regions.grown(face.outline, -blank.safe)
            elif blank.shape not in NETS and blank.size == face.size:
                own = blank.shape if blank.shape in ("circle", "hexagon") else "rectangle"
                safe = shapes.outline_of(own, blank.safe_rect, 0)
            shape = {
                "width": face.size.width,
                "height": face.size.height,
                "bleed": face.bleed,
                "trim": _points(face.outline),
                "safe": _points(safe),
            }
            self._shapes[key] = name = f"shape:{hash(repr(shape)):x}"
            self.records[name] = shape
        return self._shapes[key]

    def sheets(self, name: str, title: str, sheets: Mapping[int, Sheet]) -> Record:
        """Search finds a sheet by the names of the pieces that are on it."""
        settings = self._job.settings
        paper = Blank(settings.paper, settings.margin, 0)
        shape = self._shape(paper.face(()), paper)

        def side(side: Side) -> Record:
            picture = self._renderings.side(side, settings.paper, self._letterer)
            return {"picture": picture, "shape": shape}

        tiles = [
            {
                "title": f"Sheet {number}",
                "detail": "front and back" if sheet.back and any(sheet.back) else "one side",
                "sides": [side(one) for one in sheet if one and any(one)],
                "words": " ".join(p.piece.name for p in sheet.front.placements if p.piece),
            }
            for number, sheet in sheets.items()
        ]
        detail = f"{plural(len(sheets), 'sheet')} · {paper_name(settings.paper)}"
        return self._group("sheets", name, title, detail, tiles)

    def spreads(self, component: Component, pages: Sequence[Piece]) -> Record:
        """The cover alone, then facing pages, as the book lies open."""
        assert component.rules
        binding = self._job.options.get("binding") or component.rules.binding
        order = -1 if binding == "right" else 1
        blank = self._job.composer.blank(component)
        gap = {"picture": None, "shape": self._shape(pages[0].front, blank), "gap": True}
        tiles = []
        for left in range(0, len(pages) + 1, 2):
            numbers = [number for number in (left, left + 1) if 1 <= number <= len(pages)]
            sides = [
                self._side(pages[number - 1].front, blank) if number in numbers else gap
                for number in (left, left + 1)
            ]
            title = f"Page{'s' * (len(numbers) - 1)} {'–'.join(map(str, numbers))}"
            words = _page_words([pages[number - 1] for number in numbers])
            tiles.append({"title": title, "detail": "", "sides": sides[::order], "words": words})
        detail = f"{plural(len(pages), 'page')} · {pages[0].front.size}"
        return self._group("booklet", component.name, component.title, detail, tiles)

    def _group(self, view: str, name: str, title: str, detail: str, tiles: list[Record]) -> Record:
        """An entry for each tile."""
        entries: dict[str, Record | None] = {
            f"{view}:{name}:{index}": {"tiles": [tile], "problems": []}
            for index, tile in enumerate(tiles)
        }
        self.records |= entries
        return group_record(name, title, detail, entries)


def _points(outline: Outline) -> list[list[float]]:
    return [[round(x, 2), round(y, 2)] for x, y in outline[0].points(12)] if outline else []


def _words(value: object) -> str:
    """What search looks through."""
    if isinstance(value, dict | list | tuple):
        return " ".join(map(_words, value.values() if isinstance(value, dict) else value))
    return str(value)


def _page_words(pages: Sequence[Piece]) -> str:
    items = (item for page in pages for item, _, _ in leaves(page.front.items))
    return " ".join(item.string for item in items if isinstance(item, Text))
