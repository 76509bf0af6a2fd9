"""A net as a Face: the layout on each of its panels, and its flaps."""

import math
from collections.abc import Callable

from ppgen.expr.expression import Scope
from ppgen.game.look import SIDES, Look
from ppgen.game.model import Panel
from ppgen.layout.nets import Flap, Net, cuts_and_folds, touches
from ppgen.model import regions
from ppgen.model.face import Face, Group, Item, Path
from ppgen.model.geometry import (
    Matrix,
    Outline,
    Rect,
    around,
    polygon,
    rectangle,
    shift,
    transformed,
    turn,
)
from ppgen.model.paint import WHITE, gray
from ppgen.model.span import Span
from ppgen.model.units import Size
from ppgen.model.words import say
from ppgen.text.typesetter import Typesetter

_REACH = 1.0  # of ink beyond the cut: a net is cut along its line, so it needs little
# Panels and flaps are painted wider than they are clipped. Low ink outlines a fill, and an
# outline on a fold, or beside a cut, would read as a line to cut.
_SPARE = 0.25
BLEED = _REACH + _SPARE
_TAB = gray(0.92)
_GLUE = Look(font_size=(7, 7), color=gray(0.35), align="center", valign="middle", line_height=1)


def net_face(
    net: Net, size: Size, panel_face: Callable[[Panel, Scope, Size], Face], typesetter: Typesetter
) -> Face:
    """The net, centered on a face of `size`. `panel_face` lays out one panel from its facts."""
    items: list[Item] = []
    for number, panel in enumerate(net.panels, 1):
        upright = Size(*panel.rect[2:])
        if panel.rotate % 180 and not panel.outline:
            upright = upright.turned()
        facts: dict[str, object] = {
            "name": panel.name,
            "number": number,
            "width": upright.width,
            "height": upright.height,
        }
        facts |= {"corners": list(panel.corners)} if panel.corners else {}
        facts |= {"part": panel.part} if panel.part else {}
        items.append(_placed(panel_face(panel, facts, upright), panel, net))
    for flap in net.flaps:
        paint = Path(rectangle(around(flap.points).grown(_SPARE)), _TAB if flap.glued else WHITE)
        items.append(Group((paint,), clip=polygon(flap.points)))
        if flap.glued:
            items += _glue_label(flap, typesetter)
    x, y = net.extent.center
    move = shift(size.width / 2 - x, size.height / 2 - y)
    cut, folds = cuts_and_folds(net)
    return Face(
        size, (Group(tuple(items), move),), _REACH, transformed(cut, move), transformed(folds, move)
    )


def placing(panel: Panel, size: Size) -> Matrix:
    """From the panel's upright face of that size to the net."""
    corner = panel.rect.centered(*size)
    return shift(corner.x, corner.y).then(turn(panel.rotate, panel.rect.center))


def safe_in(outline: Outline, safe: float) -> float:
    """The safe distance on a panel that has an outline. A small one gets less."""
    return min(safe, math.sqrt(abs(regions.area(outline[0]))) / 12)


def _placed(face: Face, panel: Panel, net: Net) -> Item:
    """Bleeds over the sides that have no neighbor, and over no corner, where one may lie."""
    rect, content = panel.rect, (Group(face.items, placing(panel, face.size)),)
    if panel.outline:  # the checks take the first contour of the clip for the panel
        own, others = polygon(panel.outline), (polygon(p.outline) for p in net.panels if p != panel)
        return Group(content, clip=own + regions.without(regions.grown(own, _REACH), *others))
    top, right, bottom, left = (
        0 if any(touches(rect, side, other.rect) for other in net.panels) else -_REACH
        for side in SIDES
    )
    clip = rectangle(rect.inset(top, 0, bottom, 0)) + rectangle(rect.inset(0, right, 0, left))
    return Group(content, clip=clip)


def _glue_label(flap: Flap, typesetter: Typesetter) -> list[Item]:
    (x1, y1), *_, (x2, y2) = flap.points
    slant = math.degrees(math.atan2(y2 - y1, x2 - x1))
    slant = (slant + 90) % 180 - 90 if min(abs(x2 - x1), abs(y2 - y1)) > 1e-6 else 0
    area = around(turn(-slant).apply(*point) for point in flap.points)
    room: Rect = area.centered(max(area[2:]), min(area[2:]))
    lines = typesetter.fit([Span(say("label.glue"))], _GLUE, room.width, room.height)
    if not lines.fits(room.width * 0.6, room.height):  # the gray alone marks a small tab
        return []
    label = tuple(typesetter.draw(lines, _GLUE, room, None))
    matrix = turn(0 if area.width >= area.height else 270, area.center)
    return [Group(label, matrix.then(turn(slant)) if slant else matrix)]
