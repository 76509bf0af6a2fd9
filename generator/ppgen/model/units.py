"""Lengths, and the sizes of pieces and paper. Everything comes out in millimeters."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ppgen.model import limits
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, quoted, suggest

INCH = 25.4
POINT = INCH / 72

_UNITS = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": INCH, '"': INCH, "pt": POINT}
_LENGTH = lazy_pattern(r'([-+]?(?:\d{1,9}\.?\d*|\.\d+)(?:e-\d+)?)(?:/([1-9]\d{0,5}))?\s*([a-z"]*)')
_dpi: ContextVar[float | None] = ContextVar("dpi", default=None)


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def fits(self, room: "Size") -> bool:
        return self.width <= room.width + 0.001 and self.height <= room.height + 0.001

    def __str__(self) -> str:
        return f"{millimeters(self.width)} × {millimeters(self.height)} mm"


def _inches(width: float, height: float) -> Size:
    return Size(round(width * INCH, 4), round(height * INCH, 4))


PAPERS = {
    "letter": _inches(8.5, 11),
    "legal": _inches(8.5, 14),
    "tabloid": _inches(11, 17),
    "a0": Size(841, 1189),
    "a1": Size(594, 841),
    "a2": Size(420, 594),
    "a3": Size(297, 420),
    "a4": Size(210, 297),
    "a5": Size(148, 210),
    "a6": Size(105, 148),
    "a7": Size(74, 105),
}
CARDS = {
    "poker": _inches(2.5, 3.5),
    "euro-poker": Size(63, 88),
    "bridge": _inches(2.25, 3.5),
    "mini": _inches(1.75, 2.5),
    "mini-us": Size(41, 63),
    "mini-euro": Size(44, 68),
    "euro": Size(59, 92),
    "tarot": _inches(2.75, 4.75),
    "square": _inches(2.5, 2.5),
    "jumbo": _inches(3.5, 5.5),
}
PAPER_PARTS = ("quarter-page", "half-page", "page")


def millimeters(value: float) -> str:
    """A length for people to read."""
    return f"{round(value, 1) + 0.0:g}"


@contextmanager
def pixels_at(dpi: float | None) -> Iterator[None]:
    """Says what a `px` is, to every length that is parsed meanwhile."""
    token = _dpi.set(dpi)
    try:
        yield
    finally:
        _dpi.reset(token)


def _pixel(text: str) -> float:
    if dpi := _dpi.get():
        return INCH / dpi
    hint = "state it at the top of game.yaml, as dpi: 300, or use mm, in or pt"
    raise BadValue(f"{quoted(text)} is in pixels, and no dpi says how large they are", hint)


def parse_length(text: str, unit: str = "") -> float:
    """`3`, `1/8in`, `9pt`, `1.5cm`. A bare number is in `unit`, by default millimeters."""
    match = _LENGTH.fullmatch(text.strip().lower())
    if not match or (match[3] not in _UNITS and match[3] != "px"):
        raise BadValue(
            f"{quoted(text)} is not a length",
            "write millimeters as a number (2.5), or add a unit: 0.1in, 9pt, 1cm",
        )
    length = float(match[1]) / int(match[2] or 1) * (_UNITS.get(match[3] or unit) or _pixel(text))
    if abs(length) > limits.LENGTH_MM:
        raise limits.exceeded(f"the length {quoted(text)}", limits.LENGTH_MM, "mm")
    return length


def parse_size(text: str) -> Size:
    """A name, `63x88`, `2.5x3.5in`, or one length for a square."""
    name = text.strip().lower().replace(" ", "-").replace("_", "-")
    if known := CARDS.get(name) or PAPERS.get(name):
        return known
    parts = re.split(r"\s*(?:(?<!p)x|×)\s*", text.strip().lower())
    last = _LENGTH.fullmatch(parts[-1])
    if len(parts) > 2 or not last or not _LENGTH.fullmatch(parts[0]):
        hint = "write a name such as poker or a4, or 63x88, or 2.5x3.5in"
        names = [*CARDS, *PAPERS, *PAPER_PARTS]
        raise BadValue(f"{quoted(text)} is not a size", suggest(name, names, hint))
    height = parse_length(parts[-1])
    size = Size(parse_length(parts[0], last[3]), height)
    if min(size) < 5:
        hint = "sizes are in millimeters; for inches, write 2.5x3.5in"
        raise BadValue(f"the size {size} is too small to cut out", hint)
    return size


def parse_paper(text: str) -> Size:
    """Paper is always portrait, however it is written."""
    return Size(*sorted(parse_size(text)))


def paper_name(paper: Size) -> str:
    return next((name.title() for name, size in PAPERS.items() if size == paper), str(paper))


def paper_part(name: str, paper: Size) -> Size:
    """One of PAPER_PARTS, upright."""
    width, height = paper
    if name == "quarter-page":
        return Size(width / 2, height / 2)
    return Size(height / 2, width) if name == "half-page" else paper
