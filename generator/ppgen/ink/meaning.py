"""Which patterns and fills tell a component's pieces apart, and which only decorate them."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import assert_never

from ppgen.model.face import DRAWINGS, PICTURED, Face, Group, Image, Item, Path, Text, leaves
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import IDENTITY, Matrix, Rect, bounds
from ppgen.model.identity import by_identity
from ppgen.model.paint import Color

_TONE = 0.1  # the most by which a channel differs between two tones of one color
_VEIL = 0.25  # the least opacity of a panel that is there to make its words legible


class VaryingFills:
    """A pattern, a fill or a tint means something if another face has another in its place."""

    def __init__(self, faces: Iterable[Face], prints: Fingerprints) -> None:
        self._prints = prints
        self._found: dict[Hashable, set[Hashable]] = {}
        self._tinted = by_identity(_tinted)
        self._note_once = by_identity(self._note)
        for face in faces:
            self._note_once(face.items)

    def distinguishes(self, item: Path | Group) -> bool:
        if isinstance(item, Path):
            place = _place(item)
        elif item.role == "pattern":
            place = "pattern", item.clip
        else:
            place = (tinted := self._tinted(item.items)) and (item.matrix, tinted[0])
        return len(self._found.get(place, ())) > 1

    def _note(self, items: Sequence[Item]) -> None:
        for item in items:
            if isinstance(item, Path):
                if item.fill:
                    self._found.setdefault(_place(item), set()).add(item.fill)
            elif isinstance(item, Group):
                if item.role == "pattern" and item.items:
                    tile = self._prints.item(item.items[0])
                    self._found.setdefault(("pattern", item.clip), set()).add(tile)
                elif item.role == "art" and (tinted := self._tinted(item.items)):
                    self._found.setdefault((item.matrix, tinted[0]), set()).add(tinted[1])
                elif item.role not in DRAWINGS:
                    self._note_once(item.items)
            elif not isinstance(item, Text | Image):
                assert_never(item)


def _place(fill: Path) -> Hashable:
    """The faces of a die are one place, though their sizes differ in the last digit."""
    if fill.source and fill.source.part == "panel":
        return "panel", *(round(side, 2) for side in bounds(fill.outline)[2:])
    return "fill", fill.outline


def _tinted(items: tuple[Item, ...]) -> tuple[Hashable, Hashable] | None:
    """The shapes of a drawing that is filled with one color, and that color."""
    paths = [leaf for leaf, _, _ in leaves(items) if isinstance(leaf, Path) and leaf.fill]
    fills = {path.fill for path in paths}
    return (tuple(path.outline for path in paths), fills.pop()) if len(fills) == 1 else None


def has_words_on_art(face: Face, most: float) -> bool:
    """Whether any text lies on a drawing that is no more than `most` across, as on a badge."""
    badges: list[Rect] = []

    def search(items: Sequence[Item], matrix: Matrix) -> bool:
        for item in items:
            if isinstance(item, Text):
                ink = badges and item.ink
                if ink and any(badge.overlap(matrix.bounds(ink)) for badge in badges):
                    return True
            elif isinstance(item, Group) and item.role not in ("pattern", "shadow", "miniature"):
                inner = item.matrix.then(matrix)
                if item.role == "art" and item.clip:
                    area = inner.bounds(bounds(item.clip))
                    badges.extend([area] * (max(area[2:]) <= most))
                elif search(item.items, inner):
                    return True
        return False

    return search(face.items, IDENTITY)


def bears_words(items: Sequence[Item], index: int) -> bool:
    """Whether that item is a translucent panel with words on it, and none that show through it."""
    panel = items[index]
    if not (isinstance(panel, Path) and isinstance(panel.fill, Color) and panel.outline):
        return False
    if not _VEIL <= panel.fill.alpha < 1:
        return False
    area = bounds(panel.outline)
    return any(area.contains(ink, 0.5) for ink in _inks(items[index + 1 :])) and not any(
        map(area.overlap, _inks(items[:index]))
    )


def has_words_in(item: Item, areas: Sequence[Rect]) -> bool:
    return any(area.overlap(ink) for ink in _inks((item,)) for area in areas)


def _inks(items: Sequence[Item]) -> Iterator[Rect]:
    for leaf, matrix, _ in leaves(items, skip=PICTURED):
        if isinstance(leaf, Text) and (ink := leaf.ink):
            yield matrix.bounds(ink)


def is_watermark(item: Item, under: Item | None) -> bool:
    """Whether it is a drawing spread over the fill `under` it, all in tones of that fill."""
    if not (
        isinstance(item, Group)
        and item.clip
        and [isinstance(part, Group) and part.role for part in item.items] == ["art"]
        and isinstance(under, Path)
        and isinstance(ground := under.fill, Color)
        and under.outline
        and bounds(under.outline).contains(item.matrix.bounds(bounds(item.clip)))
    ):
        return False
    return all(
        isinstance(leaf, Path)
        and all(
            isinstance(paint, Color)
            and all(abs(a - b) <= _TONE for a, b in zip(paint[:3], ground[:3], strict=True))
            for paint in (leaf.fill, leaf.stroke and leaf.stroke.color)
            if paint
        )
        for leaf, _, _ in leaves(item.items)
    )
