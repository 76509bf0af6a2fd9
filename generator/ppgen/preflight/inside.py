"""The checks on what stands inside a PDF's page or an SVG: type, fonts and pictures."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import groupby

from ppgen.game.game_keys import NETS
from ppgen.game.model import Component
from ppgen.model.face import Face, Piece
from ppgen.model.geometry import Rect, onto, union
from ppgen.model.inside import PrintedWord
from ppgen.model.problems import Problem, plural, quoted
from ppgen.model.units import POINT, millimeters
from ppgen.preflight.appearance import drawn
from ppgen.preflight.edges import Shape
from ppgen.preflight.findings import OVERHANG, OVERHANG_EMS, Flaw, Thresholds, Traits
from ppgen.preflight.printed import PlacedInside, insides

_ROUNDING = 0.05  # points: a program that works in pixels or millimeters makes 5.99 of 6
_SCRIPT = 3  # the most letters in a superscript
_ORNAMENT = 72  # points: a numeral so large runs off the card by design
_STRIP = 2  # a picture no wider in pixels is a flat color or a gradient


def inside_flaws(face: Face, component: Traits, cut: Shape, least: Thresholds) -> Iterator[Flaw]:
    bitmap = cache(lambda: drawn(face, 0, 4))

    def shows(area: Rect) -> bool:
        """Text may be covered, cut off or on a hidden layer, and then the print is flat there."""
        if not (on := area.grown(0.2).overlap(face.trim)):
            return False
        box = onto(face.trim, Rect(0, 0, *bitmap().size)).bounds(on)
        corners = int(box.x), int(box.y), math.ceil(box.right), math.ceil(box.bottom)
        return bitmap().crop(corners).getcolors(1) is None

    for placed in insides(face):
        words = list(placed.words())
        found = [*_small(words, placed, component, least), *_absent_fonts(words)]
        if component.shape not in NETS:
            found += _near_cut(words, placed, component, cut, max(component.safe, least.safe))
        yield from (flaw for flaw in found if shows(flaw.area))
        yield from _coarse(placed, least)


def _lines(
    words: Sequence[PrintedWord], is_faulty: Callable[[PrintedWord], bool]
) -> Iterator[list[PrintedWord]]:
    for _, line in groupby(filter(is_faulty, words), lambda word: (word.line, round(word.size, 1))):
        yield list(line)


def _flaw(
    code: str, line: list[PrintedWord], predicate: str, hint: str, cause: Hashable, measure: float
) -> Flaw:
    subject, source = quoted(" ".join(word.text for word in line), 30), line[0].source
    if source and "." in source.field:
        subject += f" in {source.field}"
    area = union(word.area for word in line)
    return Flaw(code, subject, predicate, hint, area, source and source.box, cause, measure)


def _small(
    words: Sequence[PrintedWord], placed: PlacedInside, component: Traits, least: Thresholds
) -> Iterator[Flaw]:
    def is_small(word: PrintedWord) -> bool:
        return word.size < least.font_size - _ROUNDING

    def is_faulty(word: PrintedWord) -> bool:
        if not is_small(word) or not any(map(str.isalnum, word.text)):
            return False
        beside = (other for other in words if other.area.overlap(word.area.grown(1)))
        return len(word.text) > _SCRIPT or all(map(is_small, beside))

    for line in _lines(words, is_faulty):
        size = round(line[0].size, 1)
        predicate = f"is {size:g} pt; the least is {least.font_size:g} pt"
        hint = "enlarge the text in the file, or convert it to paths if it is only decoration"
        cause = component, placed.source or (size, line[0].font)
        yield _flaw("small-text", line, predicate, hint, cause, size)


def _near_cut(
    words: Sequence[PrintedWord],
    placed: PlacedInside,
    component: Traits,
    cut: Shape,
    safe: float,
) -> Iterator[Flaw]:
    def depth(word: PrintedWord) -> float:
        return min(map(cut.depth, word.area.corners))

    def is_faulty(word: PrintedWord) -> bool:
        allowed = safe - OVERHANG - OVERHANG_EMS * word.size * POINT
        is_near = cut.crosses(word.area.grown(allowed)) or not cut.holds(word.area.center)
        is_ornament = word.size >= _ORNAMENT and len(word.text) <= 2
        return is_near and depth(word) < allowed and not (is_ornament and depth(word) < 0)

    for line in _lines(words, is_faulty):
        least = min(map(depth, line))
        where = f"is {millimeters(least)} mm from" if least > 0 else "crosses"
        predicate = f"{where} the cut; the least is {millimeters(safe)} mm"
        hint = f"move it {math.ceil((safe - least) * 10) / 10:g} mm inward"
        cause = component, placed.source or (round(line[0].size, 1), line[0].font)
        yield _flaw("outside-safe-area", line, predicate, hint, cause, least)


def _absent_fonts(words: Sequence[PrintedWord]) -> Iterator[Flaw]:
    first = {word.font: word for word in words[::-1] if not word.embedded}
    for font, word in first.items():
        predicate = f"is set in {quoted(font)}, which is not embedded"
        hint = "the printer will use a font of its own: export the PDF with all fonts embedded"
        yield _flaw("unembedded-font", [word], predicate, hint, font, 0)


def _coarse(placed: PlacedInside, least: Thresholds) -> Iterator[Flaw]:
    for area, (width, height), dpi in placed.pictures():
        if round(dpi) < least.dpi and min(width, height) > _STRIP:
            predicate = f"prints at {dpi:.0f} dpi; the least is {least.dpi:g} dpi"
            wide, high = (math.ceil(side * least.dpi / dpi - 0.01) for side in (width, height))
            hint = f"it has {width} × {height} pixels, and needs {wide} × {high} at this size"
            box, cause = placed.source and placed.source.box, (width, height, round(dpi))
            yield Flaw("low-resolution", "a picture", predicate, hint, area, box, cause, dpi)


def unread_text(component: Component, pieces: Sequence[Piece]) -> Iterator[Problem]:
    if unread := [
        piece for piece in pieces if not any(any(placed.words()) for placed in insides(piece.front))
    ]:
        which = f"{len(unread):,} of the {plural(len(pieces), 'front')} in {component.name}"
        message = f"no text was read on {which}, so any words there are not checked"
        hint = "words can be read from a PDF or an SVG, unless they are pixels or outlines"
        yield Problem("note", "unread-text", message, unread[0].place, hint)
