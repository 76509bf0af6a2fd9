"""The form between the stages: a Face is a size and an immutable list of positioned items.

Lengths are millimeters from the top left of the trim, and later items lie over earlier ones.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from ppgen.model.geometry import IDENTITY, Matrix, Outline, Rect, rectangle
from ppgen.model.paint import Color, Gradient, Paint, Stroke
from ppgen.model.picture import Picture
from ppgen.model.problems import Place
from ppgen.model.units import POINT, Size

if TYPE_CHECKING:
    from ppgen.model.font import Font, Word

_text_of = attrgetter("text")


class Source(NamedTuple):
    """What made an item: the box, the column or file it shows, and the type size it asked for."""

    box: Place
    field: str = ""
    font_size: float = 0


class Path(NamedTuple):
    outline: Outline
    fill: Paint | None = None
    stroke: Stroke | None = None
    even_odd: bool = False


class Text(NamedTuple):
    """Shaped words in one font, left to right from (x, y) on the baseline. `size` is in points."""

    x: float
    y: float
    font: "Font"
    size: float
    words: tuple["Word", ...]
    color: Color
    outline: Stroke | None = None
    source: Source | None = None

    @property
    def string(self) -> str:
        return "".join(map(_text_of, self.words))

    @property
    def ink(self) -> Rect | None:
        """The bounds of the glyphs themselves; None for blank text."""
        em = self.size * POINT
        ink = self.font.ink(self.words)
        if ink is None:
            return None
        return Rect(self.x + ink.x * em, self.y + ink.y * em, ink.width * em, ink.height * em)


class Image(NamedTuple):
    picture: Picture
    rect: Rect
    source: Source | None = None


class Group(NamedTuple):
    """Items under `matrix`, then cut to `clip`, which is in the items' own space.

    Roles: "art" is a drawing from an SVG, "icon" one set in a line of text, "pattern" a tiled
    image, and "miniature" the picture of another piece. Groups with a role that share one `items`
    tuple are stored once. A "fault" is empty: its clip marks a box that could not be laid out.
    """

    items: tuple["Item", ...]
    matrix: Matrix = IDENTITY
    clip: Outline | None = None
    opacity: float = 1.0
    role: Literal["", "art", "icon", "pattern", "miniature", "fault"] = ""
    source: Source | None = None


Leaf = Path | Text | Image
Item = Leaf | Group


class Face(NamedTuple):
    """One side of a piece, or a page of rules. Its items reach `bleed` beyond the trim.

    `cut` is where the scissors go when that is not simply the rectangle; `folds` are creases.
    """

    size: Size
    items: tuple[Item, ...]
    bleed: float = 0
    cut: Outline | None = None
    folds: Outline = ()

    @property
    def trim(self) -> Rect:
        return Rect(0, 0, *self.size)

    @property
    def outline(self) -> Outline:
        return self.cut or rectangle(self.trim)


class Piece(NamedTuple):
    """A row of data, laid out. `number` counts copies from 1, and is that of the first copy."""

    front: Face
    back: Face | None = None
    copies: int = 1
    name: str = ""
    number: int = 1
    place: Place | None = None


def leaves(
    items: Sequence[Item],
    matrix: Matrix = IDENTITY,
    within: tuple[Group, ...] = (),
    skip: tuple[str, ...] = (),
) -> Iterator[tuple[Leaf, Matrix, tuple[Group, ...]]]:
    """Every path, text and image in painting order, with its matrix and the groups around it.

    Groups whose role is in `skip` are passed over.
    """
    for item in items:
        if not isinstance(item, Group):
            yield item, matrix, within
        elif item.role not in skip:
            yield from leaves(item.items, item.matrix.then(matrix), (*within, item), skip)


def colors_of(leaf: Path | Text) -> Iterator[Color]:
    """Those of its fill, stop by stop, and then of its stroke."""
    fill, stroke = (leaf.color, leaf.outline) if isinstance(leaf, Text) else leaf[1:3]
    if isinstance(fill, Gradient):
        yield from (color for _, color in fill.stops)
    elif fill:
        yield fill
    if stroke:
        yield stroke.color


class Repainter:
    """Applies a function to every leaf. What was shared stays shared, so it is stored once."""

    def __init__(self, change: Callable[[Leaf], Item]) -> None:
        self._change = change
        # Each entry holds its original too, so that the id cannot be reused.
        self._done: dict[int, tuple[tuple[Item, ...], tuple[Item, ...]]] = {}

    def items(self, items: tuple[Item, ...]) -> tuple[Item, ...]:
        if id(items) not in self._done:
            self._done[id(items)] = items, tuple(map(self._item, items))
        return self._done[id(items)][1]

    def face(self, face: Face) -> Face:
        return face._replace(items=self.items(face.items))

    def _item(self, item: Item) -> Item:
        if isinstance(item, Group):
            return item._replace(items=self.items(item.items))
        return self._change(item)
