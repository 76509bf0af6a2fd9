"""Outside cards as the rows and faces of a component."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ppgen.art.svg.pixels import pixel_size
from ppgen.game.model import Row
from ppgen.model.face import Face, Group, Image, Item
from ppgen.model.fingerprint import file_hash
from ppgen.model.geometry import Matrix, Outline, Rect, rectangle
from ppgen.model.identity import by_identity
from ppgen.model.problems import Place, Problem, Problems, error, placed
from ppgen.model.units import CARDS, Size
from ppgen.outside.cards import Card, CardSide, is_sheet, read_cards
from ppgen.outside.corners import corner_patches
from ppgen.outside.flags import CardFlags, clash
from ppgen.outside.framing import Part, mirrored_edges
from ppgen.outside.sources import Sources
from ppgen.read.pdf.model import Original, PdfPage

_NEGLIGIBLE = 0.5  # of the bleed: 3 mm passes for an eighth of an inch


class OutsideDeck:
    """Cards of one size. `label` names a file in messages."""

    def __init__(
        self, job: Sources, cards: Sequence[Card], label: Callable[[Path], str], on_sheets: bool
    ) -> None:
        self._job, self._cards, self._label = job, cards, label
        self.size, self.on_sheets = cards[0].size, on_sheets
        self.has_backs = any(card.back for card in cards)
        self.is_paged = any(card.front.original.number for card in cards)
        self.rows = tuple(self._rows())
        self._face = by_identity(self._made)
        self._alike: dict[object, Face] = {}
        self._content = cache(self._drawn)

    def _rows(self) -> list[Row]:
        rows: list[Row] = []
        number, on_page, twins = 1, Counter[str](), Counter[str]()
        is_one_file = len({card.front.original.path for card in self._cards}) == 1
        for card in self._cards:
            original = card.front.original
            name = f"page {original.number}" if original.number else original.path.stem
            name = name if is_one_file or not original.number else f"{original.path.stem} {name}"
            on_page[name] += 1
            name += f", card {on_page[name]}" if self.on_sheets else ""
            place = self._place(original)
            facts = card.copies, name, number, place, _always(place), len(rows) + 1, twins[name]
            rows.append(Row({"name": name}, *facts))
            number, twins[name] = number + card.copies, twins[name] + 1
        return rows

    def _place(self, original: Original) -> Place:
        return original.place._replace(file=self._label(original.path))

    def back_place(self, row: Row) -> Place:
        back = self._cards[row.position - 1].back
        return self._place(back.original) if back else row.place

    def faces(
        self, row: Row, bleed: float, cut: Outline | None, needed: bool, problems: Problems
    ) -> tuple[Face, Face | None]:
        front, back = self._cards[row.position - 1][:2]
        for side in (front, back) if needed else ():
            if side and _edges(side.parts[-1], self.size, bleed - _NEGLIGIBLE):
                message = "the bleed that it lacks is made by mirroring its edges"
                note = Problem("note", "made-bleed", message, self._place(side.original))
                problems.add(note, note.code)
        return self._face(front, bleed, cut, needed), back and self._face(back, bleed, cut, needed)

    def _made(self, side: CardSide, bleed: float, cut: Outline | None, needed: bool) -> Face:
        """The bleed that is made lies in a "shadow", which the checks pass over."""
        original, (matrix, clip) = side.original, side.parts[-1]
        reach = matrix.inverse().bounds(Rect(0, 0, *self.size).grown(bleed))
        part = Part(matrix, clip.overlap(reach) or clip)
        items, back, key = self._content(original, part.clip, matrix.scale)
        if (alike := (key, part, bleed, cut, needed)) not in self._alike:
            *edges, own = (
                Group(items, back.then(each.matrix), rectangle(back.inverse().bounds(each.clip)))
                for each in (*_edges(part, self.size, bleed), part)
            )
            under = (Group(tuple(edges), role="shadow"),) if edges else ()
            wants_patches = needed and _edges(part, self.size, bleed - _NEGLIGIBLE)
            over = (
                corner_patches(self._job, original, part, self.size, bleed) if wants_patches else ()
            )
            self._alike[alike] = Face(self.size, (*under, own, *over), bleed, cut)
        return self._alike[alike]

    def _drawn(
        self, original: Original, area: Rect, scale: float
    ) -> tuple[tuple[Item, ...], Matrix, object]:
        """At its printed size; the way back to its own; and a key that its twins have too."""
        to_print = Matrix(scale, 0, 0, scale)
        if isinstance(page := original.content, PdfPage):
            from ppgen.art.pdf import page_picture

            where = " ".join(f"{length:.3f}" for length in area)
            digest = file_hash(f"{self._job.digest(original)} {where}".encode())
            reader, rect = self._job.reader(original.path), to_print.bounds(area)
            picture = page_picture(reader, original, area, pixel_size(rect), digest)
            return (Image(picture, rect),), to_print.inverse(), digest
        with placed(original.place):
            items = (page.draw(to_print.bounds(original.whole), None, None),)
        return items, to_print.inverse(), original


def _always(place: Place) -> Callable[[str], Place]:
    return lambda column: place


def _edges(part: Part, size: Size, bleed: float) -> list[Part]:
    return mirrored_edges(part, Rect(0, 0, *size).grown(bleed)) if bleed > 0 else []


def read_decks(
    path: Path,
    stated: Mapping[str, Any],
    problems: Problems,
    label: Callable[[Path], str] = os.fspath,
    snapshot: bool = False,
) -> list[OutsideDeck]:
    """One for each size. `stated` has `pages` and `CardFlags`, by name. Raises InputError."""
    flags = CardFlags(**{name: value for name, value in stated.items() if name != "pages"})
    if message := clash(stated):
        hint = "remove one of them" if "not both" in message else "add --grid auto, or remove it"
        raise error("bad-value", message, None, hint)
    job = Sources([path], stated.get("pages"), own := Problems(), snapshot)
    sizes: dict[Size, list[Card]] = {}
    for card in read_cards(job, flags):
        sizes.setdefault(card.size, []).append(card)
    own.raise_if_failed()
    for size, (first, *_) in sizes.items():
        if not flags.grid and is_sheet(first.front.original, CARDS["poker"]) and not flags.size:
            hint = "if it is a sheet of cards, take it apart with --grid auto"
            job.note("whole-page", f"each page of {size} is one piece", first.front.original, hint)
    problems.merge(own)
    return [OutsideDeck(job, cards, label, bool(flags.grid)) for cards in sizes.values()]
