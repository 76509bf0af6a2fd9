"""A proof page's key: which piece lies where, carried by a white line in the page's margin.

A viewer that saves a PDF may drop attachments and private entries, and may move, turn or scale a
page. It keeps what is drawn. The line's first three points give the page's axes, and each later
point holds two bytes. It zigzags, so that no two of its segments can be merged into one.
"""

import json
import zlib
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from ppgen.model.face import Path
from ppgen.model.geometry import Matrix, Point, Rect, polygon
from ppgen.model.paint import WHITE, Stroke
from ppgen.model.review import Subject
from ppgen.model.stored import restored

FORMAT = 1
_STEP = 0.04  # millimeters: ten times what rounding to a hundredth of a point can lose
_GRID = Matrix(_STEP, 0, 0, _STEP, 14, 2)
_WIDE, _HIGH = 512, 256
_MOST_BYTES = 2_000_000


class KeyedArea(NamedTuple):
    rect: Rect
    subject: Subject


class PageKey(NamedTuple):
    """`game` is the name of the game's folder."""

    game: str
    title: str
    round: int
    language: str
    areas: Sequence[KeyedArea] = ()

    def is_of(self, game: str, title: str) -> bool:
        """Between two rounds, a game may move or get a new title."""
        return game == self.game or title == self.title


def key_line(key: PageKey) -> Path:
    areas = [[[round(n, 1) for n in rect], subject] for rect, subject in key.areas]
    data = zlib.compress(json.dumps([FORMAT, *key[:4], areas]).encode(), 9)
    pairs = zip(count(), data[::2], data[1::2] + b"\0")
    points = [(0, _HIGH), (0, 0), (_WIDE, 0), *((x + n % 2 * 256, y) for n, x, y in pairs)]
    outline = polygon([_GRID.apply(*point) for point in points], closed=False)
    return Path(outline, stroke=Stroke(WHITE, 0.01))


def read_key(points: Sequence[Point]) -> PageKey | None:
    """With its areas in the space of the points. None for any other line, or a damaged one."""
    try:
        (x1, y1), (x, y), (x2, y2) = points[:3]
        grid = Matrix((x2 - x) / _WIDE, (y2 - y) / _WIDE, (x1 - x) / _HIGH, (y1 - y) / _HIGH, x, y)
        back, unpacker = grid.inverse(), zlib.decompressobj()
        data = bytes(round(n) % 256 for point in points[3:] for n in back.apply(*point))
        stated = json.loads(unpacker.decompress(data, _MOST_BYTES))
        version, game, title, number, language, areas = stated
        if version != FORMAT or not unpacker.eof:
            return None
        page = _GRID.inverse().then(grid)
        placed = [
            KeyedArea(page.bounds(Rect(*rect)), restored(Subject, Subject(*subject)._asdict()))
            for rect, subject in areas
        ]
        return PageKey(str(game), str(title), int(number), str(language), placed)
    except (ValueError, TypeError, ArithmeticError, RecursionError, zlib.error):
        return None
