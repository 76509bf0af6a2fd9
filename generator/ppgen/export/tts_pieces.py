"""What is not a card, as Tabletop Simulator's own objects."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from ppgen.export.request import blank
from ppgen.export.solids import rotation_values
from ppgen.game.game_keys import DICE, NETS
from ppgen.game.model import Component
from ppgen.layout import folded, nets
from ppgen.model.face import Face, Group, Piece
from ppgen.model.geometry import Rect, polygon, shift, transformed, turn
from ppgen.model.units import CARDS, Size

State = dict[str, Any]
Kind = Literal["board", "tile", "token", "standee", "die"]

CARD_HEIGHT = 3.1  # of a card at scale 1, in the table's units
UNIT = CARD_HEIGHT / CARDS["poker"].height  # a millimeter, in those units
# At scale 1, in the same units. Others measured the first two, and estimated the third; the last is
# assumed. A board's depth is that of its picture, within its frame.
_TILE_DEPTH, _BOARD_DEPTH, _TOKEN_LENGTH, _FIGURE_HEIGHT = 2.0, 23.4, 4.5, 2.0
_FRAMED = 1.1  # a board with its frame, to its picture
_TILE_TYPES = {"hexagon": 1, "circle": 2, "rounded": 3}
# The longer side of a card, in millimeters. Open round pieces are cards only when large.
_LEAST_CARD, _LEAST_ROUND_CARD, _MOST_CARD = 40, 80, 150


class Thing(NamedTuple):
    """One object, but for its name and place. `size` is what it covers of the table."""

    state: State
    scale: float
    size: Size
    height: float = 1  # at which it rests on the table


class Store(NamedTuple):
    """Each adds a file, and gives its URL. A picture may be clear outside its face's cut."""

    front: Callable[[Face, bool], str]
    back: Callable[[Face, bool], str]
    mesh: Callable[[Face], str]


def kind_of(component: Component, size: Size) -> Kind | None:
    """None for cards, and for what has no object."""
    shape = component.shape
    if shape in NETS:
        return "standee" if shape == "standee" else "die" if shape in ("cube", *DICE) else None
    if shape in ("cut", "divider"):
        return "token"
    if component.fold or (component.tile and max(size) > _MOST_CARD):
        return "board"
    is_round = shape in ("circle", "hexagon") and not component.hidden
    least = _LEAST_ROUND_CARD if is_round else _LEAST_CARD
    return (
        "tile" if max(size) < least or (max(size) > _MOST_CARD and not component.hidden) else None
    )


def thing(kind: Kind, component: Component, piece: Piece, size: Size, store: Store) -> Thing:
    """`size` is the component's own, which for a net is not that of its face."""
    if kind == "die":
        # Without a collider of its own, any model rolls as a box.
        mesh: State = dict.fromkeys(("MeshURL", "ColliderURL"), store.mesh(piece.front))
        mesh |= {"DiffuseURL": store.front(piece.front, False), "NormalURL": ""}
        mesh |= {"Convex": True, "TypeIndex": 2}
        state: State = {"Name": "Custom_Model", "CustomMesh": mesh}
        state["RotationValues"] = rotation_values(component, piece.front, min(size))
        return Thing(state, 1, Size(3 * min(size), 3 * min(size)))
    if kind == "standee":
        front, back = _figures(piece.front, component, size)
        urls = store.front(front, True), store.back(back, True)
        state = {"Name": "Figurine_Custom", "CustomImage": _image(*urls)}
        return Thing(state, size.height * UNIT / _FIGURE_HEIGHT, size)
    if kind == "token":
        state = _token(store.front(piece.front, True))
        if piece.back:  # a token has one picture, so its back is its second state
            state["States"] = {"2": _token(store.back(piece.back, True))}
        return Thing(state, max(piece.front.size) * UNIT / _TOKEN_LENGTH, piece.front.size)
    if kind == "board" and not piece.back and component.shape in ("rectangle", "rounded"):
        width, depth = piece.front.size
        image = _image(store.front(piece.front, False), "") | {
            "WidthScale": round(width / depth, 4)
        }
        state = {"Name": "Custom_Board", "CustomImage": image, "Locked": True}
        return Thing(state, depth * UNIT / _BOARD_DEPTH, Size(_FRAMED * width, _FRAMED * depth), 2)
    # The simulator's board is a rectangle with no back, so any other is a locked tile.
    sides = [piece.front, piece.back or blank(piece.front)]
    if component.shape == "hexagon":
        sides = [_on_a_square(sides[0], 90), _on_a_square(sides[1], -90)]
    tile = {"Type": _TILE_TYPES.get(component.shape, 0), "Thickness": 0.1, "Stretch": True}
    image = _image(store.front(sides[0], False), store.back(sides[1], False)) | {"CustomTile": tile}
    state = {"Name": "Custom_Tile", "CustomImage": image, "Locked": kind == "board"}
    state["HideWhenFaceDown"] = component.hidden  # or its name would show
    return Thing(state, sides[0].size.height * UNIT / _TILE_DEPTH, sides[0].size)


def _image(*urls: str) -> State:
    return {"ImageURL": urls[0], "ImageSecondaryURL": urls[1], "ImageScalar": 1, "WidthScale": 0}


def _token(url: str) -> State:
    token = {"Thickness": 0.2, "MergeDistancePixels": 5, "Stackable": False}
    return {"Name": "Custom_Token", "CustomImage": _image(url, "") | {"CustomToken": token}}


def _figures(face: Face, component: Component, size: Size) -> list[Face]:
    """A standee's front and back, each upright and without the base."""
    net, figures = nets.standee(size, component.cut), []
    (x, y), (middle_x, middle_y) = face.trim.center, net.extent.center
    for panel in net.panels:
        upright = folded.placing(panel, size).inverse()
        items = (Group(face.items, shift(middle_x - x, middle_y - y).then(upright)),)
        figures.append(Face(size, items, cut=transformed(polygon(panel.outline), upright)))
    return figures


def _on_a_square(face: Face, angle: float) -> Face:
    """A hexagon that points left and right. A picture that is not square would stretch it."""
    (x, y), square = face.trim.center, Rect(0, 0, max(face.size), max(face.size))
    matrix = shift(-x, -y).then(turn(0 if x >= y else angle)).then(shift(*square.center))
    return Face(Size(*square[2:]), (Group(face.items, matrix),))
