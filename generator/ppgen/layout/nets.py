"""Fold-up nets: panels and flaps laid flat, and the cuts and folds that follow from them."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ppgen.game.look import SIDES
from ppgen.game.model import Panel
from ppgen.model.geometry import Contour, Outline, Point, Rect, around, encloses, polygon
from ppgen.model.problems import BadValue
from ppgen.model.units import Size

Edge = tuple[Point, Point]

_PLAY = 1.0  # between a deck and its box, in each direction
_SLEEVE = 3.0  # what a sleeve adds to a card's width and height
_THINNEST_BOX = 6.0
_SHALLOWEST_TRAY = 15.0
_LID_PLAY = 1.5  # two walls of card, and room to slide


class Flap(NamedTuple):
    """A clockwise outline whose first and last points lie on the panel that carries it."""

    points: tuple[Point, ...]
    glued: bool


class Net(NamedTuple):
    """`slits` are extra cuts. A `notch` is the panel whose top edge has a thumb hole."""

    panels: tuple[Panel, ...]
    flaps: tuple[Flap, ...]
    slits: tuple[Edge, ...] = ()
    notch: str = ""

    @property
    def outlines(self) -> list[Sequence[Point]]:
        walls = [
            notched(p.rect) if self.notch and p.name == self.notch else p.outline or p.rect.corners
            for p in self.panels
        ]
        return [*walls, *(flap.points for flap in self.flaps)]

    @property
    def extent(self) -> Rect:
        return around(point for outline in self.outlines for point in outline)


def net_of(panels: Sequence[Panel]) -> Net:
    """The panels with their glue tabs. Raises BadValue if that could not be cut and folded."""
    depth = min(8.0, 0.36 * min(min(panel.rect[2:]) for panel in panels))
    flaps = [
        _flap(panel.rect, side, depth, 1.05 * depth, True)
        for panel in panels
        for side in panel.tabs
    ]
    net = Net(tuple(panels), tuple(flaps))
    for flap in flaps:
        middle = around(flap.points).center
        if sum(encloses(polygon(outline), middle) for outline in net.outlines) > 1:
            raise BadValue(
                "a glue tab lies on a panel or another tab", "put tabs on outer edges only"
            )
    joined = [panels[0]]
    for reached in joined:
        joined += [
            p
            for p in panels
            if p not in joined and any(touches(reached.rect, s, p.rect) for s in SIDES)
        ]
    if len(joined) < len(panels):
        raise BadValue("the net falls apart", "let each panel share an edge with another")
    return net


def cube(edge: float) -> Net:
    """Panels in the order of a die's faces: 1 lies opposite 6, 2 opposite 5, and 3 opposite 4."""
    plan = (
        ("top", 1, 0, ("top",)),
        ("front", 1, 1, ()),
        ("right", 2, 1, ("top", "right", "bottom")),
        ("left", 0, 1, ("top", "left", "bottom")),
        ("back", 1, 3, ()),
        ("bottom", 1, 2, ()),
    )
    return net_of(
        [Panel(n, Rect(x * edge, y * edge, edge, edge), 0, tabs) for n, x, y, tabs in plan]
    )


def tuck_box(card: Size, stack: float, sleeved: bool, room: Size) -> list[Net]:
    """A box for a deck `stack` thick: one net if that fits the `room`, else two to join."""
    extra = _PLAY + (_SLEEVE if sleeved else 0)
    width, height, depth = min(card) + extra, max(card) + extra, max(stack + _PLAY, _THINNEST_BOX)
    left, front = Rect(0, 0, depth, height), Rect(depth, 0, width, height)
    right, back = Rect(front.right, 0, depth, height), Rect(front.right + depth, 0, width, height)
    lid, bottom = Rect(back.x, -depth, width, depth), Rect(front.x, height, width, depth)
    seam, dust = min(0.8 * depth, 12), min(0.6 * depth, 0.45 * width, 22)

    def dust_flaps(side: Rect) -> list[Flap]:
        return [_flap(side, end, dust, min(depth / 5, 4), False) for end in ("top", "bottom")]

    slit = 0.1 * width
    first = Net(
        (Panel("front", front), Panel("left", left, 90), Panel("bottom", bottom)),
        (*dust_flaps(left), _flap(bottom, "bottom", 12, 4, True)),
        notch="front",
    )
    second = Net(
        (Panel("back", back), Panel("right", right, 270), Panel("top", lid, 180)),
        (*dust_flaps(right), _tongue(lid), _flap(back, "right", seam, seam / 2, True)),
        (((lid.x, lid.y), (lid.x + slit, lid.y)), ((lid.right - slit, lid.y), (lid.right, lid.y))),
    )
    whole = Net(first.panels + second.panels, first.flaps + second.flaps, second.slits, "front")
    size = Size(*whole.extent[2:])
    if size.fits(room) or size.turned().fits(room):
        return [whole]
    joint = _flap(front, "right", seam, seam / 2, True)
    return [first._replace(flaps=(*first.flaps, joint)), second]


def two_piece_box(floor: Size, stack: float, sleeved: bool) -> list[Net]:
    """A lid, and the tray that it slides over. Both are printed on the outside."""
    extra, depth = _PLAY + (_SLEEVE if sleeved else 0), max(stack + _PLAY, _SHALLOWEST_TRAY)

    def half(part: str, middle: str, play: float, upside_down: int) -> Net:
        width, height = min(floor) + play, max(floor) + play
        ends = [(Rect(0, height, width, depth), 0), (Rect(0, -depth, width, depth), 180)]
        # The tray is seen from beneath, so its front lies above its middle.
        front, back = reversed(ends) if upside_down else ends
        walls = (
            ("front", *front),
            ("right", Rect(width, 0, depth, height), 270),
            ("back", *back),
            ("left", Rect(-depth, 0, depth, height), 90),
        )
        panels = [Panel(middle, Rect(0, 0, width, height), part=part)]
        panels += (Panel(n, rect, (turn + upside_down) % 360, part=part) for n, rect, turn in walls)
        tab = min(0.8 * depth, 0.45 * width, 15)
        sides = (panel.rect for panel in panels if panel.name in ("left", "right"))
        flaps = (_flap(s, end, tab, tab / 4, True) for s in sides for end in ("top", "bottom"))
        return Net(tuple(panels), tuple(flaps))

    return [half("lid", "top", extra + _LID_PLAY, 0), half("tray", "bottom", extra, 180)]


def standee_foot(size: Size) -> float:
    """How far the base reaches before the figure, and behind it."""
    return max(6.0, 0.2 * size.height)


def standee(size: Size, cut: Outline) -> Net:
    """The front, a foot, the sole, a foot and the back, which hangs upside down."""
    width, height = size
    foot = standee_foot(size)
    levels = [height + foot * n for n in (0, 1, 3, 4)]
    figure = Rect(0, 0, width, height)
    front = tuple(cut[0].points()) if cut else figure.corners
    # The cut is rounded, and the folds must meet it exactly.
    front = tuple((_snap(x, 0, width), _snap(y, height)) for x, y in front)
    back = tuple((x, levels[-1] + (height - y)) for x, y in reversed(front))
    panels = (
        Panel("front", figure, outline=front),
        Panel("back", figure._replace(y=levels[-1]), 180, outline=back),
    )
    base = (((width, a), (width, b), (0, b), (0, a)) for a, b in pairwise(levels))
    return Net(panels, tuple(Flap(strip, False) for strip in base))


def _snap(value: float, *marks: float) -> float:
    return next((mark for mark in marks if abs(value - mark) < 0.001), value)


def touches(rect: Rect, side: str, other: Rect) -> bool:
    """Whether `other` lies against that side of the rectangle."""
    return bool(rect.grown(-0.01).inset(*(-0.02 * (s == side) for s in SIDES)).overlap(other))


def _flap(rect: Rect, side: str, depth: float, taper: float, glued: bool) -> Flap:
    index = SIDES.index(side)
    return flap_on((rect.corners[index], rect.corners[(index + 1) % 4]), depth, taper, taper, glued)


def flap_on(edge: Edge, depth: float, taper: float, end_taper: float, glued: bool) -> Flap:
    """Outside an edge of a clockwise outline."""
    (x1, y1), (x2, y2) = edge
    length = math.hypot(x2 - x1, y2 - y1)
    dx, dy = (x2 - x1) / length, (y2 - y1) / length
    out_x, out_y = dy * depth, -dx * depth
    near = x1 + out_x + dx * taper, y1 + out_y + dy * taper
    far = x2 + out_x - dx * end_taper, y2 + out_y - dy * end_taper
    return Flap(((x1, y1), near, far, (x2, y2)), glued)


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    angles = (math.radians(start + (end - start) * step / 16) for step in range(17))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _tongue(lid: Rect) -> Flap:
    depth = 0.2 * lid.width
    radius, top = 0.8 * depth, lid.y - depth
    first = _arc(lid.x + 0.5 + radius, top + radius, radius, 180, 270)
    second = _arc(lid.right - 0.5 - radius, top + radius, radius, 270, 360)
    return Flap(((lid.x, lid.y), *first, *second, (lid.right, lid.y)), False)


def notched(rect: Rect) -> list[Point]:
    return [
        rect.corners[0],
        *_arc(rect.center[0], rect.y, 0.13 * rect.width, 180, 0),
        *rect.corners[1:],
    ]


def cuts_and_folds(net: Net) -> tuple[Outline, Outline]:
    """An edge that two parts share is a fold; every other edge is cut."""
    outlines = [[(round(x, 4), round(y, 4)) for x, y in outline] for outline in net.outlines]
    points = sorted({point for outline in outlines for point in outline})
    edges = [
        part for o in outlines for edge in pairwise([*o, o[0]]) for part in _split(edge, points)
    ]
    present = set(edges)
    folds = tuple(Contour(a, (b,), False) for a, b in edges if (b, a) in present and a < b)
    following: dict[Point, list[Point]] = {}
    for start, end in edges:
        if (end, start) not in present:
            following.setdefault(start, []).append(end)
    cuts = []
    for start in following:
        while following[start]:
            path = [following[start].pop()]
            while path[-1] != start:
                path.append(following[path[-1]].pop())
            cuts.append(Contour(start, tuple(path[:-1])))
    return (*cuts, *(Contour(a, (b,), False) for a, b in net.slits)), folds


def _split(edge: Edge, points: Sequence[Point]) -> list[Edge]:
    """The edge, divided wherever another part has a corner on it."""
    start, end = edge
    if start[0] != end[0] and start[1] != end[1]:
        return [edge]
    span = around(edge)
    on_it = [p for p in points if span.contains(Rect(*p, 0, 0), 1e-6)]
    return list(pairwise(sorted(on_it, reverse=start > end)))
