"""Four gauges that turn drift into whole numbers, and the way back from those to a correction.

The back has straight lines. The front has a staircase of numbered dashes beside each, so a person
needs only to say which dash a line runs through. The lines lie alike under either flip. The
staircase winds back and forth, so that skew opens no gap between one line's dashes and the next's.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ppgen.impose.settings import PrintSettings
from ppgen.model.geometry import Outline, Point, line, shift, turn
from ppgen.model.problems import BadValue
from ppgen.model.units import Size

PER_LINE = 21
DASHES = 3 * PER_LINE
TRUE = (DASHES + 1) // 2  # the reading of a printer with no drift
STEP = 0.15
RANGE = (TRUE - 1) * STEP
PITCH = 3.0
START = 16.0  # from the paper's edge, clear of what any printer loses
END = START + PER_LINE * PITCH

_APART = 13.0  # between lines: too far for one to meet another's dashes
_DISAGREEMENT = 0.3  # mm by which a reading may miss the best fit


class Gauge(NamedTuple):
    """It runs `inward` from the middle of an edge, and measures drift `across` that."""

    name: str
    origin: Point
    inward: Point
    across: Point

    def point(self, along: float, aside: float) -> Point:
        (x, y), (ix, iy), (ax, ay) = self.origin, self.inward, self.across
        return x + along * ix + aside * ax, y + along * iy + aside * ay

    def dash(self, number: int, along: float = 0, aside: float = 0) -> Point:
        """The middle of a dash, or a point so far from it."""
        lane, place = divmod(number - 1, PER_LINE)
        place = PER_LINE - 1 - place if lane == 1 else place
        return self.point(
            START + (place + 0.5) * PITCH + along, (lane - 1) * _APART + drift(number) + aside
        )

    @property
    def lines(self) -> Outline:
        """As seen from the front, when there is no drift."""
        ends = [
            (*self.point(START - RANGE, aside), *self.point(END + RANGE, aside))
            for aside in (-_APART, 0, _APART)
        ]
        return tuple(line(*end)[0] for end in ends)


def gauges(paper: Size) -> tuple[Gauge, ...]:
    """Clockwise from the top."""
    width, height = paper
    return (
        Gauge("A", (width / 2, 0), (0, 1), (1, 0)),
        Gauge("B", (width, height / 2), (-1, 0), (0, 1)),
        Gauge("C", (width / 2, height), (0, -1), (1, 0)),
        Gauge("D", (0, height / 2), (1, 0), (0, 1)),
    )


def drift(reading: int) -> float:
    return (reading - TRUE) * STEP


def corrected(settings: PrintSettings, readings: Sequence[int]) -> PrintSettings:
    """`settings` are those of the sheet that was read, with the flip that it showed.

    Raises BadValue if no shift and turn would give these readings.
    """
    if len(readings) != 4 or not all(1 <= reading <= DASHES for reading in readings):
        hint = f"give the numbers at A, B, C and D, such as {TRUE + 4},{TRUE},{TRUE + 3},{TRUE - 1}"
        raise BadValue(f"the readings must be four numbers from 1 to {DASHES}", hint)
    center = settings.paper.width / 2, settings.paper.height / 2
    x, y, angle = _undoing(gauges(settings.paper), readings, center)
    undo = turn(math.degrees(angle), center).then(shift(x, y))
    whole = settings.flip.then(undo).then(settings.flip).then(settings.correction)
    x, y = whole.apply(*center)
    offset = round(x - center[0], 2) + 0.0, round(center[1] - y, 2) + 0.0
    skew = round(math.degrees(math.atan2(whole.b, whole.a)), 3) + 0.0
    return replace(settings, offset=offset, skew=skew)


def _undoing(
    four: Sequence[Gauge], readings: Sequence[int], center: Point
) -> tuple[float, float, float]:
    """The shift and the small turn, seen from the front, that best take each dash to its line."""
    # Each reading says: shift along its axis + angle * lever = move.
    levers, moves = [], [-drift(reading) for reading in readings]
    for gauge, reading in zip(four, readings, strict=True):
        x, y = gauge.dash(reading)
        levers.append((x - center[0]) * gauge.across[1] - (y - center[1]) * gauge.across[0])
    # Opposite gauges share an axis, so their difference is the turn's alone.
    spans = [(levers[n] - levers[n + 2], moves[n] - moves[n + 2]) for n in (0, 1)]
    angle = sum(lever * move for lever, move in spans) / sum(lever**2 for lever, _ in spans)
    if any(abs(move - angle * lever) / 2 > _DISAGREEMENT for lever, move in spans):
        raise BadValue(
            "these readings disagree: no shift and turn of the back would give all four",
            "read the sheet again from the front, and give the numbers in the order A,B,C,D",
            "bad-readings",
        )
    x, y = (fmean(moves[k] - angle * levers[k] for k in (n, n + 2)) for n in (0, 1))
    return x, y, angle
