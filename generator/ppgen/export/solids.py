"""A paper die as a solid: a Wavefront mesh whose texture is the picture of its net."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ppgen.game.model import Component
from ppgen.layout import nets
from ppgen.layout.dice import Vertex, die, face_corners
from ppgen.model.face import Face
from ppgen.model.geometry import Point
from ppgen.preflight.printed import printed_words

# A cube's panels in order, each clockwise from its top left. The front faces +z, and y is up.
_CUBE = (
    ((0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1)),
    ((0, 1, 1), (1, 1, 1), (1, 0, 1), (0, 0, 1)),
    ((1, 1, 1), (1, 1, 0), (1, 0, 0), (1, 0, 1)),
    ((0, 1, 0), (0, 1, 1), (0, 0, 1), (0, 0, 0)),
    ((0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)),
    ((0, 0, 1), (1, 0, 1), (1, 0, 0), (0, 0, 0)),
)


def mesh_bytes(component: Component, face: Face, edge: float, unit: float) -> bytes:
    """`face` shows the net, whose longest `edge` is in millimeters; each is `unit` in the mesh."""
    import numpy as np

    net, solid = _unfolded(component, edge)
    lines, count = [], 0
    for number, (panel, vertices) in enumerate(zip(net.panels, solid, strict=True), 1):
        flat = np.array(panel.outline or panel.rect.corners)[::-1]  # a mesh runs counterclockwise
        corners = np.array(vertices)[::-1]
        corners *= (
            unit * np.linalg.norm(flat[1] - flat[0]) / np.linalg.norm(corners[1] - corners[0])
        )
        out = np.cross(corners[1] - corners[0], corners[2] - corners[0])
        lines.append(_line("vn", *out / np.linalg.norm(out)))
        for corner, (x, y) in zip(corners, flat, strict=True):
            lines += _line("v", *corner), _line("vt", *_on_texture(x, y, net, face))
        for n in range(2, len(corners)):
            triangle = (f"{count + k}/{count + k}/{number}" for k in (1, n, n + 1))
            lines.append(f"f {' '.join(triangle)}")
        count += len(corners)
    return "\n".join([*lines, ""]).encode()


def rotation_values(component: Component, face: Face, edge: float) -> list[dict[str, Any]]:
    """Each side's value, and the turn of the die at which it is read.

    The simulator mirrors a mesh in x as it loads it, and turns it about z, then x, then y.
    """
    import numpy as np

    (net, solid), found = _unfolded(component, edge), []
    for value, vertices in zip(_values(net, face), solid, strict=True):
        a, b, c = np.array(vertices[:3])
        out = np.cross(c - a, b - a)
        x, y, z = out / np.linalg.norm(out) * (-1 if len(solid) == 4 else 1)  # a d4 lies on it
        angles = -math.asin(round(z, 9)), 0, math.atan2(round(-x, 9) + 0.0, round(y, 9) + 0.0)
        turn = {
            axis: round(math.degrees(n), 3) + 0.0 for axis, n in zip("xyz", angles, strict=True)
        }
        found.append({"Value": value, "Rotation": turn})
    return found


def _values(net: nets.Net, face: Face) -> list[str]:
    """What each side says, if any has words. Otherwise they are numbered."""
    (x, y), (middle_x, middle_y) = face.trim.center, net.extent.center
    said: list[list[str]] = [[] for _ in net.panels]
    for word in printed_words(face):
        at = word.area.center[0] - x + middle_x, word.area.center[1] - y + middle_y
        for panel, words in zip(net.panels, said, strict=True):
            if _is_within(at, panel.outline or panel.rect.corners):  # and not on a tab
                words.append(word.text.removesuffix("."))
    numbers = [str(n) for n in range(1, len(said) + 1)]
    if len(said) == 4 and all(len(words) == 3 for words in said):  # one at each corner
        lacking = [{word for words in said for word in words} - {*words} for words in said]
        return [min(own) for own in lacking] if all(len(own) == 1 for own in lacking) else numbers
    values = [" ".join(words) for words in said]
    if len(said) == 4 or len(set(values)) == 1:
        return numbers
    return [value or f"side {n}" for n, value in zip(numbers, values, strict=True)]


def _is_within(point: Point, clockwise: Sequence[Point]) -> bool:
    (x, y), edges = point, pairwise([*clockwise, clockwise[0]])
    return all((bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in edges)


def _unfolded(component: Component, edge: float) -> tuple[nets.Net, Sequence[Sequence[Vertex]]]:
    if component.shape == "cube":
        return nets.cube(edge), [[tuple(c - 0.5 for c in v) for v in f] for f in _CUBE]
    sides = int(component.shape[1:])
    return die(sides, edge), face_corners(sides)


def _on_texture(x: float, y: float, net: nets.Net, face: Face) -> Point:
    """The net is centered on its face, and a texture's origin is at the bottom left."""
    middle = net.extent.center
    return 0.5 + (x - middle[0]) / face.size.width, 0.5 - (y - middle[1]) / face.size.height


def _line(kind: str, *numbers: float) -> str:
    return " ".join([kind, *(f"{round(number, 5) + 0.0:.5f}" for number in numbers)])
