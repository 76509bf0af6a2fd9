"""Content hashes: equal for faces that print alike, wherever their rows or layouts stand."""

from hashlib import sha256

from ppgen.model.face import Face, Group, Image, Item, Piece, Text
from ppgen.model.geometry import Outline


class Fingerprints:
    """Hashes shared art and faces once each. Positions count to a thousandth of a millimeter."""

    def __init__(self) -> None:
        # Each entry holds what it describes too, so that the id cannot be reused.
        self._known: dict[int, tuple[object, str]] = {}
        self._styles: dict[object, str] = {}

    def piece(self, piece: Piece) -> str:
        return _digest(self.face(piece.front) + (self.face(piece.back) if piece.back else ""))

    def face(self, face: Face) -> str:
        if id(face) not in self._known:
            shape = f"{face.size.width:.3f} {face.size.height:.3f}"
            if face.cut:
                shape += self._style(face.cut) + self._style(face.folds)
            self._known[id(face)] = face, _digest("\n".join([shape, *map(self.item, face.items)]))
        return self._known[id(face)][1]

    def item(self, item: Item) -> str:
        """A description that is equal for items that print alike."""
        if isinstance(item, Text):
            x, y, font, size, words, color, outline, _ = item
            style = self._style((font, size, color, outline, y))
            spacing = round(words[0].width * 1000)  # all that letter_spacing leaves to see
            return f"{round(x * 1000)} {spacing} {style} {item.string.rstrip()}"
        if isinstance(item, Group):
            clip: Outline = item.clip or ()
            return self._style((item.matrix, clip, item.opacity)) + self._items(item.items)
        if isinstance(item, Image):
            return self._style(item.rect) + item.picture.digest
        return self._style(item)

    def _items(self, items: tuple[Item, ...]) -> str:
        if id(items) not in self._known:
            self._known[id(items)] = items, _digest("\n".join(map(self.item, items)))
        return self._known[id(items)][1]

    def _style(self, value: object) -> str:
        known = self._styles.get(value)
        if known is None:
            known = self._styles[value] = _digest(_spelled(value))
        return known


def file_hash(data: bytes) -> str:
    return sha256(data).hexdigest()


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return f"({' '.join(map(_spelled, value))})"
    if isinstance(value, int | float):
        return str(round(value * 10_000))
    return str(getattr(value, "digest", value))


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "replace")).hexdigest()[:20]
