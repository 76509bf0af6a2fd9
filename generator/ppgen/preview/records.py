"""The game as JSON for the page.

A view lists groups, a group lists entries, an entry holds tiles, and a tile holds sides. A side
names a picture and a shape; the shape is a record of its own, as many sides share one.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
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
from ppgen.preview.boxes import PicturedFace, ProblemSpot, rounded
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


def spot_record(spot: ProblemSpot, entry: str | None = None) -> Record:
    where = {"tile": spot.tile, "side": spot.side, "area": spot.area and rounded(spot.area)}
    return problem_record(spot.problem, entry) | where


def group_record(component: Component | None, detail: str, entries: Iterable[str]) -> Record:
    """The guide is no component."""
    return {
        "name": component.name if component else "",
        "title": component.title if component else "Guide",
        "optional": bool(component and component.optional),
        "detail": detail,
        "entries": list(entries),
    }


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
        # A text that runs on makes more cards, which share a number.
        added = sum(b.copies for e in entries for a, b in pairwise(e.shown) if a.number == b.number)
        is_whole = component.shape in (*NETS, *OUTLINED)
        pieces = component.count + (0 if is_whole else added)
        count = plural(len(first), "page") if component.rules else plural(pieces, "piece")
        keys = (entry.key for entry in entries)
        return group_record(component, f"{count} · {size}", keys)

    def entry(self, entry: Entry) -> None:
        blank, row = self._job.composer.blank(entry.component), entry.row
        tiles = [self._piece(entry, piece, blank) for piece in entry.shown]
        for index, piece in enumerate(entry.shown):
            for side, face in enumerate(filter(None, (piece.front, piece.back))):
                self._renderings.shown[f"{entry.key}/{index}/{side}"] = [PicturedFace(face, row)]
        waiting = {"picture": None, "shape": self._shape(blank.face(()), blank)}
        self.records[entry.key] = {
            # The same in the next preview, whatever rows have come or gone.
            "id": f"{entry.component.name}/{entry.name}/{row.twin if row else 0}",
            "tiles": tiles
            or [{"title": entry.name or entry.component.title, "detail": "", "sides": [waiting]}],
            "words": _words(row.values) if row else "",
            "place": str(row.place if row else entry.component.place),
            "problems": [spot_record(spot) for spot in (*entry.errors, *entry.warnings)],
            "stale": bool(entry.errors and entry.good),
        }

    def _piece(self, entry: Entry, piece: Piece, blank: Blank) -> Record:
        sides = [self._side(face, blank) for face in (piece.front, piece.back) if face]
        if entry.row is None:
            words = _page_words([piece])
            return {"title": piece.name.capitalize(), "detail": "", "sides": sides, "words": words}
        copies = f"×{piece.copies} · " if piece.copies > 1 else ""
        title = entry.name or entry.component.title
        if piece.name.startswith(f"{title} ("):  # a card that its text runs on to
            title = piece.name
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

    def sheets(self, component: Component | None, sheets: Mapping[int, Sheet]) -> Record:
        """Search finds a sheet by the names of the pieces that are on it."""
        settings, name = self._job.settings, component.name if component else ""
        is_apart = component and component.optional and not self._job.options.get("only")
        for index, sheet in enumerate(sheets.values()):
            for n, one in enumerate(one for one in sheet if one and any(one)):
                self._renderings.shown[f"sheets:{name}:{index}/0/{n}"] = self._shown(one)

        def side(side: Side) -> Record:
            picture = self._renderings.side(side, settings.paper, self._letterer)
            return {"picture": picture, "shape": self._sheet_shape(side)}

        tiles = [
            {
                "title": f"Optional sheet {number}" if is_apart else f"Sheet {number}",
                "detail": "front and back" if sheet.back and any(sheet.back) else "one side",
                "sides": [side(one) for one in sheet if one and any(one)],
                "words": " ".join(p.piece.name for p in sheet.front.placements if p.piece),
            }
            for number, sheet in sheets.items()
        ]
        detail = f"{plural(len(sheets), 'sheet')} · {paper_name(settings.paper)}"
        return self._group("sheets", component, detail, tiles)

    def _shown(self, side: Side) -> list[PicturedFace]:
        shown = []
        for face, matrix, _, piece in side.placements:
            owner = self._job.game.components.get(piece.component) if piece else None
            if isinstance(face, Face):
                row = owner.row_at(piece.number) if piece and owner and owner.rows else None
                shown.append(PicturedFace(face, row, matrix))
        return shown

    def _sheet_shape(self, side: Side) -> str:
        """The paper's, with the shape and the matrix of each piece on it."""
        composer, components = self._job.composer, self._job.game.components
        placed = tuple(
            (self._shape(face, composer.blank(components[piece.component])), matrix)
            for face, matrix, _, piece in side.placements
            if isinstance(face, Face) and piece and piece.component in components
        )
        width, height = paper = self._job.settings.paper
        name = f"shape:{hash((paper, placed)):x}"
        if name not in self.records:
            edge = [[0, 0], [width, 0], [width, height], [0, height]]
            size = {"width": width, "height": height, "bleed": 0, "trim": edge, "safe": []}
            self.records[name] = size | {"pieces": [[shape, list(at)] for shape, at in placed]}
        return name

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
            for n, number in enumerate((left, left + 1)[::order]):
                at = f"booklet:{component.name}:{left // 2}/0/{n}"
                faces = [pages[number - 1].front] if number in numbers else []
                self._renderings.shown[at] = [PicturedFace(face, None) for face in faces]
            title = f"Page{'s' * (len(numbers) - 1)} {'–'.join(map(str, numbers))}"
            words = _page_words([pages[number - 1] for number in numbers])
            tiles.append({"title": title, "detail": "", "sides": sides[::order], "words": words})
        detail = f"{plural(len(pages), 'page')} · {pages[0].front.size}"
        return self._group("booklet", component, detail, tiles)

    def _group(
        self, view: str, component: Component | None, detail: str, tiles: list[Record]
    ) -> Record:
        """An entry for each tile."""
        name = component.name if component else ""
        entries: dict[str, Record | None] = {
            f"{view}:{name}:{index}": {"tiles": [tile], "problems": []}
            for index, tile in enumerate(tiles)
        }
        self.records |= entries
        return group_record(component, detail, entries)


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
