"""Finds faces that differ only in colors which color-blind players cannot tell apart."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.model.face import Face, Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.item_map import Recoloring
from ppgen.model.paint import BLACK, Color
from ppgen.model.picture import Picture, encoded_picture
from ppgen.model.problems import Problem
from ppgen.preflight.decks import worded_alike
from ppgen.preflight.findings import Finding, SideName, called, sides
from ppgen.preflight.icons import colors_within
from ppgen.preflight.vision import DEFICIENCIES, difference, hex_of, on_white, simulated

# CIEDE2000. Red and green come below it, and every pair of the Okabe-Ito palette above.
LEAST_DIFFERENCE = 10


class _PieceSide(NamedTuple):
    component: Component
    piece: Piece
    side: SideName
    face: Face


class _ColorTree(dict[Color, "_ColorTree"]):
    """Faces by their colors, one color to each level, so that a search drops most at once."""

    side: _PieceSide | None = None


def color_only(
    component: Component, pieces: Sequence[Piece], prints: Fingerprints
) -> Iterator[Finding]:
    """Backs count only where they matter in play."""
    faces = (_PieceSide(component, piece, *side) for piece in pieces for side in sides(piece))
    in_play = (one for one in faces if one.side == "front" or component.two_sided)
    to_black = Recoloring(lambda color: BLACK, cache(_colorless))
    shaped: dict[str, dict[str, _PieceSide]] = {}
    for one in worded_alike(in_play, lambda one: one.face):
        family = shaped.setdefault(prints.face(to_black.face(one.face)), {})
        family.setdefault(prints.face(one.face), one)
    for family in shaped.values():
        if len(family) > 1:
            yield from _confusions(list(family.values()))


def _confusions(family: list[_PieceSide]) -> Iterator[Finding]:
    palettes = [map(on_white, colors_within(one.face.items, _only_color)) for one in family]
    varying = [slot for slot in dict.fromkeys(zip(*palettes, strict=True)) if len(set(slot)) > 1]
    root = _ColorTree()
    for index, one in enumerate(family):
        colors = [slot[index] for slot in varying]
        for deficiency in DEFICIENCIES:
            if found := _look_alike(root, colors, deficiency):
                other, theirs = found
                pair = max(zip(colors, theirs, strict=True), key=lambda pair: difference(*pair))
                yield _finding(one, other, pair, deficiency)
                break
        branch = root
        for color in colors:
            branch = branch.setdefault(color, _ColorTree())
        branch.side = one


def _look_alike(
    root: _ColorTree, colors: list[Color], deficiency: str
) -> tuple[_PieceSide, tuple[Color, ...]] | None:
    waiting: list[tuple[_ColorTree, tuple[Color, ...]]] = [(root, ())]
    while waiting:
        branch, path = waiting.pop()
        if branch.side:
            return branch.side, path
        for color, deeper in branch.items():
            if difference(color, colors[len(path)], deficiency) < LEAST_DIFFERENCE:
                waiting.append((deeper, (*path, color)))
    return None


def _finding(one: _PieceSide, twin: _PieceSide, pair: Sequence[Color], deficiency: str) -> Finding:
    apart = difference(*pair, deficiency)
    own, theirs = (hex_of(color[:3]) for color in pair)
    message = (
        f"{called(*one[:3])} differs from {called(*twin[:3])} only in color: with {deficiency}, "
        f"{own} and {theirs} are {int(apart * 10) / 10:g} apart; the least is {LEAST_DIFFERENCE}"
    )
    seen = " and ".join(hex_of(simulated(color, deficiency)[:3]) for color in pair)
    hint = f"they look like {seen}; add a symbol or a word, or make one much darker"
    problem = Problem("warning", "color-only", message, one.piece.place, hint)
    return Finding(problem, *one[:3], cause=frozenset(pair), measure=apart, twin=twin.piece)


def _colorless(picture: Picture) -> Picture:
    """Of a picture in one color just the shape is left, in a picture that is never drawn."""
    if not _only_color(picture):
        return picture
    return encoded_picture((picture.width, picture.height), "L", "zlib", b"", picture.alpha)


@lru_cache(maxsize=64)
def _only_color(picture: Picture) -> tuple[Color, ...]:
    """The color of a tinted picture or a swatch, if it is one. One that packs badly cannot be."""
    if picture.length > 1000 + picture.width * picture.height / 20:
        return ()
    try:
        found = picture.bitmap().convert("RGB").getcolors(1) or ()
    except (OSError, ValueError):
        return ()
    return tuple(
        Color(p[0] / 255, p[1] / 255, p[2] / 255) for _, p in found if isinstance(p, tuple)
    )
