"""A paper die as a solid: a Wavefront mesh whose texture is the picture of its net."""

from collections.abc import Sequence

from ppgen.game.model import Component
from ppgen.layout import nets
from ppgen.layout.dice import Vertex, die, face_corners
from ppgen.model.face import Face
from ppgen.model.geometry import Point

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

    solid: Sequence[Sequence[Vertex]]
    if component.shape == "cube":
        net, solid = nets.cube(edge), [[tuple(c - 0.5 for c in v) for v in f] for f in _CUBE]
    else:
        sides = int(component.shape[1:])
        net, solid = die(sides, edge), face_corners(sides)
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


def _on_texture(x: float, y: float, net: nets.Net, face: Face) -> Point:
    """The net is centered on its face, and a texture's origin is at the bottom left."""
    middle = net.extent.center
    return 0.5 + (x - middle[0]) / face.size.width, 0.5 - (y - middle[1]) / face.size.height


def _line(kind: str, *numbers: float) -> str:
    return " ".join([kind, *(f"{round(number, 5) + 0.0:.5f}" for number in numbers)])
