"""Finds text that cannot be read for what is painted after it: a box, a picture or other text."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppgen.model.face import Face, Path, Text
from ppgen.model.geometry import Point, Rect, around, rectangle
from ppgen.model.paint import BLACK
from ppgen.model.units import POINT
from ppgen.preflight.contrast import BACKDROP, ratio
from ppgen.preflight.ground import PAPER, BackgroundSampler, ColorRange, stack_face
from ppgen.preflight.letters import LetterPoints, spots_of
from ppgen.preflight.scan import Extents, PlacedItem

_SOLID = 0.75  # the opacity from which paint hides what is beneath it
_SHADOW = 0.5  # ems between a text and its shadow, at most
_HUGE = 3  # other text fits within the letters of one that is this much larger
_APART = 3  # the contrast at which text reads on the symbol behind it
_BLACK_PAPER = ColorRange((0, 0, 0), (0, 0, 0))


class CoveredText(NamedTuple):
    """`letters` of the text's `total` are lost: to the text `by`, or else to a box or a picture."""

    placed: PlacedItem
    letters: int
    total: int
    by: Text | None = None


class CoveredTextFinder:
    def __init__(self, sampler: BackgroundSampler, letters: LetterPoints) -> None:
        self._sampler, self._letters = sampler, letters

    def covered(self, face: Face, legible: Sequence[PlacedItem]) -> Iterator[CoveredText]:
        """`legible` are the texts and icons that stand out from their ground, after the scan.

        What is faint is a watermark, and neither covers nor is covered. Nor is a drop shadow.
        """
        marks = Extents[PlacedItem]()
        for placed in legible:
            marks.add(placed.area, placed)
        for index, placed in enumerate(legible):
            stack = placed.overlapping(above=True)
            if not any(items for _, _, items in stack) or not _is_solid(placed):
                continue
            near = marks.within(placed.area, index + 1)
            found = self._overprinted(placed, near) or self._hidden(placed, face)
            if found and not any(is_shadow(placed, other) for other in legible[index + 1 :]):
                yield found

    def _overprinted(self, placed: PlacedItem, later: Sequence[PlacedItem]) -> CoveredText | None:
        """A letter is lost when it shares a third of its bounds with another, or the reverse."""
        text, samples = placed.item, self._letters.samples
        if not isinstance(text, Text) or not placed.matrix.scale:
            return None
        for other in later:
            over = other.item
            if not (isinstance(over, Text) and other.area.overlap(placed.area)):
                continue
            if not _is_solid(other) or _is_backdrop(text, over) or _runs_on(placed, other):
                continue
            into = other.matrix.then(placed.matrix.inverse())
            theirs = [around(into.apply(*at) for at in points) for points in samples(over)]
            own = [around(points) for points in samples(text)]
            if lost := sum(any(_collide(one, two) for two in theirs) for one in own):
                return CoveredText(placed, lost, len(own), over)
        return None

    def _hidden(self, placed: PlacedItem, face: Face) -> CoveredText | None:
        """A letter is lost when half of it is, so a line may strike it out."""
        stack = placed.overlapping(above=True, counts=lambda item: not isinstance(item, Text))
        if all(
            self._sampler.range(items, area, ground) == ground
            for _, area, items in stack
            for ground in (PAPER, _BLACK_PAPER)
        ):
            return None
        # What is opaque looks the same on white as on black.
        cover = stack_face(face, stack, faded=False)
        backed = cover._replace(items=(Path(rectangle(face.trim.grown(1)), BLACK), *cover.items))
        light, dark = (self._sampler.rendered(each, placed.area) for each in (cover, backed))

        def is_lost(points: list[Point]) -> bool:
            pairs = zip(
                *(each.pixels(points, placed.matrix) for each in (light, dark)), strict=True
            )
            hidden = sum(white[1] - black[1] <= 255 * (1 - _SOLID) for white, black in pairs)
            return 2 * hidden >= len(points)

        item, samples = placed.item, self._letters.samples
        letters = [*samples(item)] if isinstance(item, Text) else [spots_of(placed.extent)]
        lost = sum(map(is_lost, letters))
        return CoveredText(placed, lost, len(letters)) if lost else None


def _is_solid(placed: PlacedItem) -> bool:
    own = placed.item.color.alpha if isinstance(placed.item, Text) else 1
    return own * placed.opacity >= _SOLID


def is_shadow(placed: PlacedItem, other: PlacedItem) -> bool:
    """Whether `other` is the same text or icon again, in nearly the same place."""
    one, two = placed.item, other.item
    if isinstance(one, Text) and isinstance(two, Text):
        is_alike, em = one.string == two.string, one.size * POINT
    else:
        is_alike, em = type(one) is type(two), placed.extent.height
    return is_alike and math.dist(placed.area.center, other.area.center) <= _SHADOW * em


def _is_backdrop(text: Text, over: Text) -> bool:
    """A large initial, or a symbol with a number on it: the contrast check judges those."""
    is_ground = text.size >= BACKDROP * over.size or not any(map(str.isalnum, text.string))
    stands_out = ratio(text.color[:3], over.color[:3]) >= _APART
    return (is_ground and stands_out) or text.size >= _HUGE * over.size


def _runs_on(placed: PlacedItem, other: PlacedItem) -> bool:
    """Whether `other` continues the line in another font, so that only an overhang meets it."""
    one, two = placed.item, other.item
    assert isinstance(one, Text) and isinstance(two, Text)
    if any(a.group.reading and a is b for a, b in zip(placed.groups, other.groups, strict=False)):
        return True  # letters of one curve
    end = one.x + sum(word.width for word in one.words) * one.size * POINT
    return placed.matrix == other.matrix and one.y == two.y and two.x >= end - 0.01


def _collide(one: Rect, other: Rect) -> bool:
    shared = one.overlap(other)
    least = min(one.width * one.height, other.width * other.height)
    return shared is not None and 3 * shared.width * shared.height > least
