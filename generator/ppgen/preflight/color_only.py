"""Finds faces that differ only in colors which color-blind players cannot tell apart."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.model.face import Face, Image, Leaf, Piece, colors_of, leaves
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.item_map import Recoloring
from ppgen.model.paint import BLACK, Color
from ppgen.model.picture import Picture, encoded_picture
from ppgen.model.problems import Problem
from ppgen.preflight.decks import wording
from ppgen.preflight.findings import Finding, SideName, called, sides
from ppgen.preflight.vision import DEFICIENCIES, difference, hex_of, simulated

# CIEDE2000. Red and green come below it, and every pair of the Okabe-Ito palette above.
LEAST_DIFFERENCE = 10


class _Shown(NamedTuple):
    piece: Piece
    side: SideName
    face: Face


class _Branch(dict[Color, "_Branch"]):
    """Faces by their colors, one color to each level, so that a search drops most at once."""

    shown: _Shown | None = None


def color_only(
    component: Component, pieces: Sequence[Piece], prints: Fingerprints
) -> Iterator[Finding]:
    """Backs count only where they matter in play."""
    worded: dict[str, list[_Shown]] = {}
    for piece in pieces:
        for side, face in sides(piece):
            if side == "front" or component.two_sided:
                worded.setdefault(wording(face), []).append(_Shown(piece, side, face))
    bleach = Recoloring(lambda color: BLACK, cache(_colorless))
    shaped: dict[str, dict[str, _Shown]] = {}
    for shown in (shown for alike in worded.values() if len(alike) > 1 for shown in alike):
        family = shaped.setdefault(prints.face(bleach.face(shown.face)), {})
        family.setdefault(prints.face(shown.face), shown)
    for family in shaped.values():
        if len(family) > 1:
            yield from _confusions(component, list(family.values()))


def _confusions(component: Component, family: list[_Shown]) -> Iterator[Finding]:
    palettes = [_colors(shown.face) for shown in family]
    varying = [slot for slot in dict.fromkeys(zip(*palettes, strict=True)) if len(set(slot)) > 1]
    root = _Branch()
    for index, shown in enumerate(family):
        colors = [slot[index] for slot in varying]
        for deficiency in DEFICIENCIES:
            if found := _look_alike(root, colors, deficiency):
                other, theirs = found
                pairs = zip(colors, theirs, strict=True)
                pair = max(pairs, key=lambda pair: difference(*pair))
                yield _finding(component, shown, other, pair, deficiency)
                break
        branch = root
        for color in colors:
            branch = branch.setdefault(color, _Branch())
        branch.shown = shown


def _look_alike(
    root: _Branch, colors: list[Color], deficiency: str
) -> tuple[_Shown, tuple[Color, ...]] | None:
    waiting: list[tuple[_Branch, tuple[Color, ...]]] = [(root, ())]
    while waiting:
        branch, path = waiting.pop()
        if branch.shown:
            return branch.shown, path
        for color, deeper in branch.items():
            if difference(color, colors[len(path)], deficiency) < LEAST_DIFFERENCE:
                waiting.append((deeper, (*path, color)))
    return None


def _finding(
    component: Component, shown: _Shown, other: _Shown, pair: tuple[Color, Color], deficiency: str
) -> Finding:
    apart = difference(*pair, deficiency)
    own, theirs = (hex_of(color[:3]) for color in pair)
    message = (
        f"{called(component, shown.piece, shown.side)} differs from "
        f"{called(component, other.piece, other.side)} only in color: with {deficiency}, "
        f"{own} and {theirs} are {int(apart * 10) / 10:g} apart; the least is {LEAST_DIFFERENCE}"
    )
    seen = " and ".join(hex_of(simulated(color, deficiency)[:3]) for color in pair)
    hint = f"they look like {seen}; add a symbol or a word, or make one much darker"
    problem = Problem("warning", "color-only", message, shown.piece.place, hint)
    finding = Finding(problem, component, shown.piece, shown.side)
    return finding._replace(cause=frozenset(pair), measure=apart, twin=other.piece)


def _colorless(picture: Picture) -> Picture:
    """Of a picture in one color just the shape is left, in a picture that is never drawn."""
    if not _only_color(picture):
        return picture
    return encoded_picture((picture.width, picture.height), "L", "zlib", b"", picture.alpha)


@lru_cache(maxsize=64)
def _only_color(picture: Picture) -> Color | None:
    """The color of a tinted picture or a swatch. One that packs badly cannot be either."""
    if picture.length > 1000 + picture.width * picture.height / 20:
        return None
    try:
        found = picture.bitmap().convert("RGB").getcolors(1)
    except (OSError, ValueError):
        return None
    pixel = found and found[0][1]
    return (
        Color(pixel[0] / 255, pixel[1] / 255, pixel[2] / 255) if isinstance(pixel, tuple) else None
    )


def _colors(face: Face) -> list[Color]:
    """Each as it prints on white, through its own opacity and that of the boxes around it."""
    colors: list[Color] = []
    for leaf, _, groups in leaves(face.items):
        opacity = math.prod(group.opacity for group in groups)
        colors += (_on_white(color, color.alpha * opacity) for color in _paints(leaf))
    return colors


def _paints(leaf: Leaf) -> Iterable[Color]:
    if isinstance(leaf, Image):
        return filter(None, [_only_color(leaf.picture)])
    return colors_of(leaf)


def _on_white(color: Color, opacity: float) -> Color:
    if opacity == 1:
        return color
    red, green, blue = (1 + (channel - 1) * opacity for channel in color[:3])
    return Color(red, green, blue)
