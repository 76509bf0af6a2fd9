"""The faces of a piece that is folded up or put together from parts."""

from typing import TYPE_CHECKING

from ppgen.expr.expression import Scope
from ppgen.game.model import Component, Row
from ppgen.layout import folded, nets
from ppgen.layout.faces import Blank, FaceMaker, check_text_is_whole
from ppgen.model.face import Face
from ppgen.model.geometry import polygon
from ppgen.model.problems import Problems
from ppgen.model.units import Size

if TYPE_CHECKING:
    from ppgen.layout.pieces import Composer


def assembled_faces(
    composer: "Composer",
    maker: FaceMaker,
    component: Component,
    row: Row,
    scope: Scope,
    problems: Problems,
) -> list[Face]:
    node = component.front
    assert node
    if holds := component.holds:
        decks = [composer.game.components[name] for name in holds.components]
        card = Size(
            *map(max, zip(*(sorted(d.size_on(composer.paper)) for d in decks), strict=True))
        )
        stack = sum(
            composer.count(deck)
            * (holds.thickness + holds.backing * _is_glued(deck, composer.duplex))
            for deck in decks
        )
        room = Size(*(side - 2 * composer.margin for side in composer.paper))
        parts = nets.tuck_box(card, stack, holds.sleeved, room)
    elif component.panels:
        parts = [nets.net_of(component.panels)]
    else:
        parts = [nets.cube(min(component.size_on(composer.paper)))]
    size = Size(max(net.extent.width for net in parts), max(net.extent.height for net in parts))

    def panel_face(panel: Scope, size: Size) -> Face:
        blank = Blank(size, min(component.safe, min(size) / 6), folded.BLEED)
        face = maker.face(node, {**scope, "panel": panel}, blank, problems, row)
        if holds and panel["name"] == "front":
            notched = face._replace(cut=polygon(nets.notched(face.trim)))
            check_text_is_whole(notched, row, problems)
        return face

    return [folded.net_face(net, size, panel_face, maker.typesetter) for net in parts]


def _is_glued(deck: Component, duplex: str) -> bool:
    return deck.has_backs and (duplex == "fold" or (duplex == "none" and deck.two_sided))
