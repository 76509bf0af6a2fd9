"""Dice other than the cube: each solid, numbered and unfolded into a net."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from ppgen.game.model import Panel
from ppgen.layout.nets import Edge, Flap, Net, flap_on
from ppgen.model.geometry import Matrix, Point, Rect, around, shift, turn

Vertex = tuple[float, ...]
# A face's corners, its top one first, and the earlier face that it hangs on in the net.
Facet = tuple[Sequence[Vertex], int]


def _ring(count: int, z: float, start: float = 0) -> list[Vertex]:
    """On the unit circle, with the first repeated at the end."""
    angles = [2 * math.pi * (n % count + start) / count for n in range(count + 1)]
    return [(math.cos(angle), math.sin(angle), z) for angle in angles]


def _mean(vertices: Sequence[Vertex]) -> Vertex:
    return tuple(sum(axis) / len(vertices) for axis in zip(*vertices, strict=True))


def _belt(upper: Sequence[Vertex], lower: Sequence[Vertex]) -> list[Facet]:
    """The triangles between two rings, in one strip."""
    belt: list[Facet] = []
    for n, ((a, b), (c, d)) in enumerate(zip(pairwise(upper), pairwise(lower), strict=True)):
        belt += ((c, a, b), 2 * n - 1), ((b, c, d), 2 * n)
    return belt


def _solid(sides: int) -> list[Facet]:
    if sides == 4:
        base, apex = _ring(3, -(2**0.5) / 4), (0.0, 0.0, 3 * 2**0.5 / 4)
        return [(base[:3], -1), *(((apex, *edge), 0) for edge in pairwise(base))]
    if sides == 8:
        upper, lower = _ring(3, 0.5**0.5), _ring(3, -(0.5**0.5), 0.5)
        return [*_belt(upper, lower), (upper[:3], 2), (lower[:3], 3)]
    if sides == 10:
        rise = math.tan(math.pi / 10) ** 2  # at which the kites are flat
        upper, lower = _ring(5, rise), _ring(5, -rise, 0.5)
        kites: list[Facet] = []
        for n in range(5):
            kites.append((((0, 0, 1), upper[n], lower[n], upper[n + 1]), 2 * n - 1))
            kites.append((((0, 0, -1), lower[n], upper[n + 1], lower[n + 1]), 2 * n))
        return kites
    upper, lower = _ring(5, 0.5), _ring(5, -0.5, 0.5)
    top, bottom = (0.0, 0.0, 5**0.5 / 2), (0.0, 0.0, -(5**0.5) / 2)
    twenty = _belt(upper, lower)
    twenty += [((top, *edge), 2 * n) for n, edge in enumerate(pairwise(upper))]
    twenty += [((bottom, *edge), 2 * n + 1) for n, edge in enumerate(pairwise(lower))]
    if sides == 20:
        return twenty
    # The d12 has a face for each corner of the d20. Its net is two flowers.
    corners = [top, *upper[:5], lower[0], bottom, *lower[1:5]]
    return [
        ([_mean(face) for face, _ in twenty if corner in face], parent)
        for corner, parent in zip(corners, [-1, 0, 0, 0, 0, 0, 1, 6, 7, 7, 7, 7], strict=True)
    ]


def _upright(face: Sequence[Vertex], scale: float) -> dict[Vertex, Point]:
    """Seen from outside, clockwise from the top, about the middle of its inscribed circle."""
    import numpy as np

    corners = np.array(face, float)
    out = np.cross(corners[1] - corners[0], corners[2] - corners[0])
    out *= np.sign(out @ corners[0]) / np.linalg.norm(out)
    up = corners[0] - out * (out @ corners[0])
    up /= np.linalg.norm(up)
    flat = [(float(c @ np.cross(up, out)) * scale, -float(c @ up) * scale) for c in corners]
    placed = zip(face, flat, strict=True)
    return dict(sorted(placed, key=lambda at: (math.atan2(at[1][0], -at[1][1]) + 0.01) % math.tau))


def _numbers(faces: Sequence[Sequence[Vertex]]) -> list[int]:
    """Opposite faces add up to one more than the highest. Odd ones share a half, low by high."""
    count, middles = len(faces), [_mean(face) for face in faces]
    if count == 4:
        return [1, 2, 3, 4]
    numbers = [0] * count
    for k, n in enumerate(n for n, middle in enumerate(middles) if middle[2] > 0):
        far = max(range(count), key=lambda other: math.dist(middles[n], middles[other]))
        numbers[n] = count - k if k % 2 else k + 1
        numbers[far] = count + 1 - numbers[n]
    return numbers


def _heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def _around(corners: Iterable[Vertex]) -> list[tuple[Vertex, Vertex]]:
    listed = list(corners)
    return list(pairwise([*listed, listed[0]]))


@lru_cache(maxsize=32)
def die(sides: int, edge: float) -> Net:
    """Panels in the order of their numbers. `edge` is the longest."""
    solid = _solid(sides)
    first = _upright(solid[0][0], 1)
    scale = edge / max(math.dist(a, b) for a, b in _around(first))
    shapes = [_upright(face, scale) for face, _ in solid]
    moves: list[Matrix] = []
    flat: list[dict[Vertex, Point]] = []
    for shape, (_, parent) in zip(shapes, solid, strict=True):
        move, hinge = Matrix(), {v: flat[parent][v] for v in shape if flat and v in flat[parent]}
        if hinge:
            a, b = hinge
            degrees = _heading(hinge[a], hinge[b]) - _heading(shape[a], shape[b])
            move = shift(-shape[a][0], -shape[a][1]).then(turn(degrees)).then(shift(*hinge[a]))
        moves.append(move)
        flat.append({v: hinge.get(v) or move.apply(*point) for v, point in shape.items()})

    def height(degrees: float) -> float:
        lying = turn(degrees)
        return round(around(lying.apply(*p) for face in flat for p in face.values()).height, 3)

    lie = turn(min(range(180), key=height))
    flat = [{v: lie.apply(*point) for v, point in face.items()} for face in flat]
    numbers = _numbers([face for face, _ in solid])
    # A d4 is read at its top corner, which bears the number of the face that it lies on.
    tips = {
        v: n for n, own in zip(numbers, flat, strict=True) for f in flat for v in f.keys() - own
    }
    panels = []
    for number, shape, face, move in zip(numbers, shapes, flat, moves, strict=True):
        width, tall = (2 * max(abs(point[axis]) for point in shape.values()) for axis in (0, 1))
        move = move.then(lie)
        rect = Rect(move.e, move.f, 0, 0).centered(width, tall)
        corners = tuple(tips[v] for v in face) if sides == 4 else ()
        degrees = math.degrees(math.atan2(move.b, move.a))
        panels.append(Panel(str(number), rect, degrees, (), tuple(face.values()), corners))
    return Net(tuple(sorted(panels, key=lambda panel: int(panel.name))), _tabs(flat))


def face_corners(sides: int) -> list[list[Vertex]]:
    """Of the solid, at any scale, in the order of `die`'s panels and of each one's outline."""
    faces = [face for face, _ in _solid(sides)]
    return [list(_upright(face, 1)) for _, face in sorted(zip(_numbers(faces), faces, strict=True))]


def _tabs(flat: Sequence[dict[Vertex, Point]]) -> tuple[Flap, ...]:
    """One for each seam, on the earlier of its faces, so that the last face closes like a lid."""
    edges = {(a, b): (face[a], face[b]) for face in flat for a, b in _around(face)}
    cuts = {key: edge for key, edge in edges.items() if edges[key[::-1]] != edge[::-1]}
    tabbed: list[Edge] = []
    for (a, b), edge in cuts.items():
        if cuts[b, a] not in tabbed:
            tabbed.append(edge)
    leaving = {edge[0]: edge for edge in cuts.values()}
    arriving = {edge[1]: edge for edge in cuts.values()}

    def slope(before: Edge, after: Edge) -> float:
        """How steeply a tab may rise from the corner between two cuts."""
        gap = (180 + _heading(*after) - _heading(*before)) % 360
        return math.tan(math.radians(min(45, gap / ((before in tabbed) + (after in tabbed)) - 4)))

    tabs = []
    for edge in tabbed:
        near, far = 1 / slope(arriving[edge[0]], edge), 1 / slope(edge, leaving[edge[1]])
        depth = min(8, 0.75 * math.dist(*edge) / (near + far), 0.26 * math.dist(*edge) + 1)
        tabs.append(flap_on(edge, depth, depth * near, depth * far, True))
    return tuple(tabs)
