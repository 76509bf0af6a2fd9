"""A net as a Face: the layout on each of its panels, and its flaps."""

from collections.abc import Callable

from ppgen.expr.expression import Scope
from ppgen.game.look import SIDES, Look
from ppgen.game.model import Panel
from ppgen.layout.nets import Flap, Net, cuts_and_folds, touches
from ppgen.model.face import Face, Group, Item, Path
from ppgen.model.geometry import Rect, around, polygon, rectangle, shift, transformed, turn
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
    net: Net, size: Size, panel_face: Callable[[Scope, Size], Face], typesetter: Typesetter
) -> Face:
    """The net, centered on a face of `size`. `panel_face` lays out one panel from its facts."""
    items: list[Item] = []
    for number, panel in enumerate(net.panels, 1):
        upright = Size(*panel.rect[2:]).turned() if panel.rotate % 180 else Size(*panel.rect[2:])
        facts = {
            "name": panel.name,
            "number": number,
            "width": upright.width,
            "height": upright.height,
        }
        items.append(_placed(panel_face(facts, upright), panel, net))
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


def _placed(face: Face, panel: Panel, net: Net) -> Item:
    """Bleeds over the sides that have no neighbor, and over no corner, where one may lie."""
    rect = panel.rect
    top, right, bottom, left = (
        0 if any(touches(rect, side, other.rect) for other in net.panels) else -_REACH
        for side in SIDES
    )
    clip = rectangle(rect.inset(top, 0, bottom, 0)) + rectangle(rect.inset(0, right, 0, left))
    corner = rect.centered(*face.size)
    matrix = shift(corner.x, corner.y).then(turn(panel.rotate, rect.center))
    return Group((Group(face.items, matrix),), clip=clip)


def _glue_label(flap: Flap, typesetter: Typesetter) -> list[Item]:
    area = around(flap.points)
    room: Rect = area.centered(max(area[2:]), min(area[2:]))
    lines = typesetter.fit([Span(say("label.glue"))], _GLUE, room.width, room.height)
    if not lines.fits(room.width * 0.6, room.height):  # the gray alone marks a small tab
        return []
    label = tuple(typesetter.draw(lines, _GLUE, room, None))
    return [Group(label, turn(0 if area.width >= area.height else 270, area.center))]
