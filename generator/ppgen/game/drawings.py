"""The boxes that hold a drawing, and how their values are read."""

import re

from ppgen.game import keys
from ppgen.game.keys import Key
from ppgen.game.look import Extent
from ppgen.game.parsers import nested, number, one_or_more
from ppgen.model.geometry import Outline, Point, Rect
from ppgen.model.problems import BadValue, quoted
from ppgen.model.tree import Scalar, Seq, Tree, scalar
from ppgen.model.units import parse_length

NUMBERS = nested(one_or_more(one_or_more()))
# fmt: off
DRAWINGS = {
    "line": Key(
        "The box draws straight lines through a list of points. Each point is `[x, y]` from the "
        "top left of the box, in lengths or percentages.", NUMBERS),
    "polygon": Key(
        "The box draws a closed shape. Give a number of sides for a regular polygon, or a list of "
        "points for any other.", NUMBERS),
    "star": Key(
        "The box draws a star with this many points."),
    "path": Key(
        "The box draws any outline. Give it as SVG path data, in millimeters from the top left of "
        "the box."),
    "wedge": Key(
        "The box draws a slice of a circle. Give `[from, to]` in degrees clockwise from up, or in "
        "percentages of a turn.", NUMBERS),
    "arc": Key(
        "The box draws a part of a circle's edge. Give `[from, to]` in degrees clockwise from up, "
        "or in percentages of a turn.", NUMBERS),
    "qr": Key(
        "The box draws a [QR code](drawing.md#qr-codes) of this text."),
}
# fmt: on


def flattened(tree: Tree, what: str) -> Scalar:
    """A list, or a list of pairs, as one text."""
    if not isinstance(tree, Seq):
        return keys.single(tree, what)
    for part in tree:
        if isinstance(part, Seq) and len(part) != 2:
            raise BadValue(f"a point has two numbers, and this has {len(part)}", "write [x, y]")
    return scalar(", ".join(flattened(part, what) for part in tree), tree.place)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\s,;()\[\]]+(?: (?:mm|cm|in|pt|px|%))?", text)


def coordinate(text: str) -> Extent:
    """A length or a percentage, which may be negative."""
    if text.strip().endswith("%"):
        return Extent(100 * number(text.strip(), -10, 10), "%")
    return Extent(parse_length(text), "mm")


def point_in(room: Rect, x: Extent, y: Extent) -> Point:
    return room.x + x.of(room.width), room.y + y.of(room.height)


def points_of(text: str, room: Rect, least: int) -> list[Point]:
    parts = [*map(coordinate, words_of(text))]
    if len(parts) % 2 or len(parts) < 2 * least:
        hint = "write them like [[0, 0], [100%, 0], [50%, 20]]"
        raise BadValue(f"{quoted(text)} is not a list of {least} or more points", hint)
    return [point_in(room, x, y) for x, y in zip(parts[::2], parts[1::2], strict=True)]


def angles_of(text: str) -> tuple[float, float]:
    """The second is never less than the first, and at most one turn more."""
    if len(words := words_of(text)) != 2:
        raise BadValue(f"{quoted(text)} is not two angles", "write degrees, like [0, 90]")
    start, end = (number(w, -10, 10) * 360 if "%" in w else number(w, -3600, 3600) for w in words)
    return start, start + (min(end - start, 360) if end >= start else (end - start) % 360)


def count_of(text: str, least: int, most: int) -> int:
    if not (count := number(text.strip(), least, most)).is_integer():
        raise BadValue(f"{quoted(text)} is not a whole number", f"use {least} to {most}")
    return int(count)


def path_of(data: str) -> Outline:
    from ppgen.art.svg.shapes import path_outline
    from ppgen.art.svg.values import NotVector

    try:
        if outline := path_outline(data):
            return outline
    except NotVector:
        pass
    hint = "write SVG path data, such as M 0 0 L 20 0 Q 30 10 20 20 Z"
    raise BadValue(f"{quoted(data)} is not a path", hint)
