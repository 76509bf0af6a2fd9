"""SVG path data as an Outline.

fontTools turns arcs into curves. Its parser is not used: it misreads `01`, `1.e3` and line breaks,
drops an arc with no radius, and takes a twentieth of a small deck's time to import.
"""

import cmath
from collections.abc import Iterator

from ppgen.art.svg.values import LARGEST, NUMBER, NotVector
from ppgen.model.geometry import Outline, OutlinePen, Point
from ppgen.model.lazy import lazy_pattern

# The arguments of each command: numbers, and an arc's flags, which need no space after them.
_ARGUMENTS = {"M": "nn", "L": "nn", "H": "n", "V": "n", "T": "nn", "Z": ""}
_ARGUMENTS |= {"C": "nnnnnn", "S": "nnnn", "Q": "nnnn", "A": "nnnffnn"}
_SPACE = "[ \t-\r]*+"
_KINDS = {
    "n": lazy_pattern(rf"{_SPACE},?+{_SPACE}((?a:{NUMBER})){_SPACE}"),
    "f": lazy_pattern(rf"{_SPACE},?+{_SPACE}([01]){_SPACE}"),
}


def read_path(data: str) -> Outline:
    """Raises NotVector."""
    if data in ("", "none"):
        return ()
    pen = OutlinePen()
    try:
        _draw(_steps(data), pen)
    except (ArithmeticError, ValueError):
        raise NotVector("path data with extreme numbers") from None
    outline = pen.outline
    points = (point for start, segments, _ in outline for point in (start, *segments))
    if not all(abs(number) <= LARGEST for point in points for number in point):
        raise NotVector("path data with extreme numbers")
    return outline


def _steps(data: str) -> Iterator[tuple[str, list[float]]]:
    """Each command with its arguments, those too whose letter is left out."""
    at, command, mistake = 0, "", NotVector("path data with a mistake in it")
    while at < len(data):
        if data[at].isascii() and data[at].upper() in _ARGUMENTS:
            command, at = data[at], at + 1
        elif command in "Zz":
            if not command or not data[at].isspace():
                raise mistake
            at += 1
            continue
        else:
            command = {"M": "L", "m": "l"}.get(command, command)
        if at == 1 and command not in "Mm":
            raise mistake
        values = []
        for kind in _ARGUMENTS[command.upper()]:
            if not (found := _KINDS[kind].match(data, at)):
                raise mistake
            values.append(float(found[1]))
            at = found.end()
        if not all(abs(value) <= LARGEST for value in values):
            raise ValueError(values)
        yield command, values


def _draw(steps: Iterator[tuple[str, list[float]]], pen: OutlinePen) -> None:
    here = start = handle = 0j
    last = ""
    for command, values in steps:
        kind, origin = command.upper(), here if command.islower() else 0j
        if last == "Z" and kind not in "MZ":
            pen.moveTo(_point(start))
        if kind == "H":
            values.append(here.imag - origin.imag)
        elif kind == "V":
            values.insert(0, here.real - origin.real)
        pairs = values[5:] if kind == "A" else values
        points = [complex(*pairs[n : n + 2]) + origin for n in range(0, len(pairs), 2)]
        if kind in "ST":
            is_smooth = last in (("C", "S") if kind == "S" else ("Q", "T"))
            points.insert(0, here + here - handle if is_smooth else here)
        if kind == "M":
            pen.moveTo(_point(start := points[0]))
        elif kind == "Z":
            if not cmath.isclose(here, start, rel_tol=1e-15, abs_tol=1e-15):
                pen.lineTo(_point(start))
            pen.closePath()
        elif kind in "CSQT":
            (pen.curveTo if kind in "CS" else pen.qCurveTo)(*map(_point, points))
            handle = points[-2]
        elif kind == "A" and values[0] and values[1]:
            from fontTools.svgLib.path.arc import EllipticalArc

            rx, ry, turn, large, sweep = values[:5]
            arc = EllipticalArc(here, abs(rx), abs(ry), turn, bool(large), bool(sweep), points[0])
            arc.draw(pen)
        else:
            pen.lineTo(_point(points[0]))
        here, last = points[-1] if points else start, kind


def _point(number: complex) -> Point:
    return number.real, number.imag
