"""The faces of a piece that is folded up, put together from parts, or cut along its own outline."""

import math
from typing import TYPE_CHECKING, NamedTuple

from ppgen.expr.expression import Scope
from ppgen.game.game_keys import DICE, NETS
from ppgen.game.model import Component, Panel, Row
from ppgen.game.nodes import Node
from ppgen.layout import folded, nets, parts
from ppgen.layout.faces import Blank, FaceMaker, check_text_is_whole
from ppgen.layout.holding import room_for
from ppgen.model import regions
from ppgen.model.face import Face, Group, Item, Path, is_ground
from ppgen.model.geometry import Matrix, Outline, Rect, polygon, rectangle, shift, transformed
from ppgen.model.paint import gray
from ppgen.model.problems import Problems
from ppgen.model.units import Size

if TYPE_CHECKING:
    from ppgen.layout.pieces import Composer

_POINTER = gray(0.15)


class Assembler(NamedTuple):
    """Lays out one copy of a row. `back` is None if it has none."""

    composer: "Composer"
    maker: FaceMaker
    component: Component
    back: Node | None
    row: Row
    scope: Scope
    problems: Problems

    def sides(self) -> list[tuple[Face, Face | None]]:
        """The front and the back of each part. All are of one size."""
        component, blank = self.component, self.composer.blank(self.component)
        front, trim = component.front, Rect(0, 0, *blank.size)
        if component.shape in NETS:
            return [(face, None) for face in self._nets()]
        if component.shape == "divider":
            return [
                (self._divider(front, False), self._divider(self.back, True) if self.back else None)
            ]
        if component.cut:
            mirrored = transformed(component.cut, Matrix(-1, 0, 0, 1, trim.width, 0))
            back = self._within(self.back, blank, regions.filled(mirrored)) if self.back else None
            return [(self._within(front, blank, component.cut), back)]
        disc = self._cut(self._face(front, blank._replace(shape="circle")), parts.disc(trim))
        if component.shape == "dial":
            cut = parts.cover(trim, component.positions, blank.safe)
            return [(disc, None), (self._within(component.part, blank, cut), None)]
        if component.part:
            pointer = self._face(component.part, blank)
        else:
            pointer = blank.face((Path(rectangle(trim.grown(blank.bleed)), _POINTER),))
        return [(disc, None), (self._cut(pointer, parts.pointer(trim)), None)]

    def _face(self, node: Node | None, blank: Blank, **more: Scope) -> Face:
        if node is None:
            return blank.face(())
        return self.maker.face(node, {**self.scope, **more}, blank, self.problems, self.row)

    def _cut(self, face: Face, cut: Outline) -> Face:
        face = face._replace(cut=cut)
        check_text_is_whole(face, self.row, self.problems)
        return face

    def _within(self, node: Node | None, blank: Blank, cut: Outline, **more: Scope) -> Face:
        """The layout gets the largest rectangle in the safe area, unless the blank has a room."""
        room = blank.room or regions.largest_rectangle(regions.grown(cut, -blank.safe))
        return self._cut(self._face(node, blank._replace(room=room), **more), cut)

    def _divider(self, node: Node | None, is_back: bool) -> Face:
        component, blank = self.component, self.composer.blank(self.component)
        height, bleed = component.tab_height, blank.bleed
        body = Rect(0, height, *blank.size)
        tab = parts.tab_of(blank.size, height, component.positions, self.row.position - 1)
        if is_back:
            tab = tab._replace(x=body.width - tab.right)
        label = _as_panel(self._face(component.part, blank._replace(size=Size(*tab[2:]))))
        above = rectangle(label.trim.inset(-bleed, -bleed, 0, -bleed))
        # Beside the tab, the body keeps a little of its own bleed.
        beside = (Rect(x, height - 0.5, bleed, 0.5) for x in (-bleed, tab.width))
        items = (
            Group(_as_panel(self._face(node, blank)).items, shift(0, height)),
            Group(label.items, shift(tab.x, 0), regions.without(above, *map(rectangle, beside))),
        )
        face = Face(Size(body.width, body.bottom), items, bleed)
        return self._cut(face, parts.divider(body, tab))

    def _nets(self) -> list[Face]:
        made = _nets_of(self.component, self.composer)
        size = Size(max(net.extent.width for net in made), max(net.extent.height for net in made))
        return [folded.net_face(net, size, self._panel, self.maker.typesetter) for net in made]

    def _panel(self, panel: Panel, facts: Scope, size: Size) -> Face:
        component = self.component
        node = self.back if self.back and panel.name == "back" else component.front
        if not panel.outline:
            blank = Blank(size, min(component.safe, min(size) / 6), folded.BLEED)
            face = self._face(node, blank, panel=facts)
            if component.shape == "tuck-box" and panel.name == "front":
                self._cut(face, polygon(nets.notched(face.trim)))
            return face if component.shape in ("tuck-box", "net") else _as_panel(face)
        cut = transformed(polygon(panel.outline), folded.placing(panel, size).inverse())
        blank = Blank(size, folded.safe_in(cut, component.safe), folded.BLEED)
        if component.shape in DICE:  # the square in its inscribed circle, so numbers are centered
            points = cut[0].points()
            around = sum(map(math.dist, points, [*points[1:], points[0]]))
            side = 2**0.5 * (2 * regions.area(cut[0]) / around - blank.safe)
            blank = blank._replace(room=Rect(0, 0, *size).centered(side, side))
        return _as_panel(self._within(node, blank, cut, panel=facts))


def _as_panel(face: Face) -> Face:
    """Notes its background for low ink, which would otherwise outline it beyond the cut."""

    def noted(item: Item) -> Item:
        if isinstance(item, Path) and item.source and is_ground(item, face):
            return item._replace(source=item.source._replace(part="panel"))
        return item

    return face._replace(items=tuple(map(noted, face.items)))


def _nets_of(component: Component, composer: "Composer") -> list[nets.Net]:
    paper = composer.paper
    if holds := component.holds:
        held = [composer.game.components[name] for name in holds.components]
        floor, depth = room_for(held, holds, paper, composer.duplex, composer.count)
        if component.shape == "box":
            return nets.two_piece_box(floor, depth, holds.sleeved)
        room = Size(*(side - 2 * composer.margin for side in paper))
        return nets.tuck_box(floor, depth, holds.sleeved, room)
    if component.panels:
        return [nets.net_of(component.panels)]
    size = component.size_on(paper)
    if component.shape == "standee":
        return [nets.standee(size, component.cut)]
    if component.shape in DICE:
        from ppgen.layout.dice import die

        return [die(int(component.shape[1:]), min(size))]
    return [nets.cube(min(size))]
