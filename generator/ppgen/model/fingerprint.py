"""Content hashes: equal for faces that print alike, wherever their rows or layouts stand.

Users keep these in manifests and on signed proofs, so no hash may ever change. Each kind of value
is spelled from the fields that it had in format 1, by name. A field that is added later counts
only where it differs from its default.
"""

from functools import cache
from hashlib import sha256
from operator import attrgetter
from typing import Any, assert_never

from ppgen.model.face import Face, Group, Image, Item, Path, Piece, Text
from ppgen.model.geometry import Contour, Matrix, Rect
from ppgen.model.identity import by_identity
from ppgen.model.paint import Color, Gradient, Stroke
from ppgen.model.painted import Painted

# Never add to these: a new field is found by itself.
_FIRST_FIELDS: dict[type, str] = {
    Color: "red green blue alpha inks",
    Gradient: "coords stops matrix",
    Stroke: "color width dash cap join miter dash_offset",
    Contour: "start segments closed",
    Matrix: "a b c d e f",
    Rect: "x y width height",
    Path: "outline fill stroke even_odd",
    Text: "x y font size words color outline",
    Image: "picture rect",
    Group: "items matrix clip opacity",
    Face: "size items bleed cut folds",
}
_FIRST_VALUES = {kind: attrgetter(*names.split()) for kind, names in _FIRST_FIELDS.items()}
_NUMBERS = (int, float)
_UNPRINTED = ("source", "role", "reading")


class Fingerprints:
    """Hashes shared art and faces once each. Positions count to a thousandth of a millimeter."""

    def __init__(self) -> None:
        self._style = cache(lambda *values: _digest(spelled(values)))
        self.forget()

    def forget(self) -> None:
        """Lets go of the faces that it has hashed."""
        self.face = by_identity(self._face)
        # A deck's cards share most of their paths, whose many numbers are slow to look up.
        self._path = by_identity(lambda path: self._style(*_FIRST_VALUES[Path](path)))
        self._items = by_identity(lambda items: _digest("\n".join(map(self.item, items))))

    def piece(self, piece: Piece) -> str:
        return _digest(self.face(piece.front) + (self.face(piece.back) if piece.back else ""))

    def _face(self, face: Face) -> str:
        if isinstance(face.items, Painted):
            return face.items.fingerprint
        shape = f"{face.size.width:.3f} {face.size.height:.3f}"
        if face.cut or face.folds:
            shape += self._style(*face.cut or ()) + self._style(*face.folds)
        return _digest(
            "\n".join(
                [shape + _later(face) if Face in _GROWN else shape, *map(self.item, face.items)]
            )
        )

    def item(self, item: Item) -> str:
        """A description that is equal for items that print alike."""
        if isinstance(item, Text):
            x, y, font, size, words, color, outline = item[:7]
            spacing = round(words[0].width * 1000)  # all that letter_spacing leaves to see
            string = ""
            for word in words:
                string += word.text
            style = self._style(font, size, color, outline, y)
            first = f"{round(x * 1000)} {spacing} {style} {string.rstrip()}"
        elif isinstance(item, Group):
            first = self._style(item.matrix, item.clip or (), item.opacity) + self._items(
                item.items
            )
        elif isinstance(item, Image):
            first = _digest(spelled(item.rect)) + item.picture.digest
        elif isinstance(item, Path):
            first = self._path(item)
        else:
            assert_never(item)
        return first + _later(item) if type(item) in _GROWN else first


def file_hash(data: bytes) -> str:
    return sha256(data).hexdigest()


def spelled(value: Any) -> str:
    """As it goes into a hash: numbers are rounded, and art and fonts give their digests."""
    kind = type(value)
    if kind is float or isinstance(value, _NUMBERS):
        return str(round(value * 10_000))
    if kind is tuple:
        return f"({' '.join(map(spelled, value))})"
    if isinstance(value, tuple):
        first = _FIRST_VALUES[kind](value) if kind in _FIRST_VALUES else ()
        later = _later(value) if kind in _GROWN or not first else ""
        return f"({' '.join(map(spelled, first))}{later})"
    return str(getattr(value, "digest", value))


def _later(value: Any) -> str:
    """The fields added since format 1 that are not at their defaults."""
    kind, defaults = type(value), value._field_defaults
    later = ""
    for name in _GROWN.get(kind, ()) if kind in _FIRST_FIELDS else _later_fields(kind):
        if name not in defaults or getattr(value, name) != defaults[name]:
            later += f"\0{name}={spelled(getattr(value, name))}"
    return later


def _later_fields(kind: Any) -> list[str]:
    return sorted({*kind._fields} - {*_FIRST_FIELDS.get(kind, "").split(), *_UNPRINTED})


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "replace")).hexdigest()[:20]


_GROWN = {kind: fields for kind in _FIRST_FIELDS if (fields := _later_fields(kind))}
