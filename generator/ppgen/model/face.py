"""The form between the stages: a Face is a size and an immutable list of positioned items.

Lengths are millimeters from the top left of the trim, and later items lie over earlier ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple, assert_never

from ppgen.model.geometry import (
    IDENTITY,
    Matrix,
    Outline,
    Rect,
    bounds,
    rectangle,
    transformed,
)
from ppgen.model.paint import Color, Paint, Stroke, colors_in
from ppgen.model.picture import Picture
from ppgen.model.problems import Place
from ppgen.model.units import POINT, Size

if TYPE_CHECKING:
    from ppgen.model.font import Font, Word

_text_of = attrgetter("text")


class Source(NamedTuple):
    """What made an item: the box, the column or file it shows, and the type size it asked for.

    A superscript is set at `reduced` times the size of its text.

    `part` says what a path means on a map. A "way" is a road, a river or a route. Among cells of
    several colors, the fill of the pale majority is "plain", and that of the others "marked". A
    "panel" is the background of a face of a die or the like. An "arrow" is a shaft or a head.
    """

    box: Place
    field: str = ""
    font_size: float = 0
    reduced: float = 1
    part: Literal["", "way", "marked", "plain", "panel", "arrow"] = ""


class Path(NamedTuple):
    outline: Outline
    fill: Paint | None = None
    stroke: Stroke | None = None
    even_odd: bool = False
    source: Source | None = None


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
        x, y, width, height = ink
        return Rect(self.x + x * em, self.y + y * em, width * em, height * em)

    @property
    def glyphs(self) -> Iterator[tuple[int, Matrix]]:
        """The id of each, and the map that puts its outline in place."""
        em = self.size * POINT
        unit, pen = em / self.font.units, self.x
        for glyph in (glyph for word in self.words for glyph in word.glyphs):
            x, y = pen + glyph.shift * em, self.y - glyph.rise * em
            yield glyph.id, Matrix(unit, 0, self.font.slant * unit, -unit, x, y)
            pen += glyph.advance * em

    @property
    def contours(self) -> Outline:
        """The letters as a path."""
        outlines = (transformed(self.font.outline(id), matrix) for id, matrix in self.glyphs)
        return tuple(contour for outline in outlines for contour in outline)


class Image(NamedTuple):
    picture: Picture
    rect: Rect
    source: Source | None = None


class Group(NamedTuple):
    """Items under `matrix`, then cut to `clip`, which is in the items' own space.

    Roles: "art" is a drawing from an SVG, "icon" one set in a line of text, "pattern" a tiled
    image, and "miniature" the picture of another piece. Groups with a role that share one `items`
    tuple are stored once. A "fault" is empty: its clip marks a box that could not be laid out.
    A "shadow" holds paths and images only, and means nothing. A "code" is for a scanner to read.

    The items show where `mask`, in their own space, is white, and not where it is black or bare.
    It leaves no ink of its own, so walks and maps over items pass it by.

    Text along a curve is a group for each letter. `reading` is the same text in a straight line,
    which is never printed, for a search to find.
    """

    items: tuple["Item", ...]
    matrix: Matrix = IDENTITY
    clip: Outline | None = None
    opacity: float = 1.0
    role: Literal["", "art", "icon", "pattern", "miniature", "fault", "shadow", "code"] = ""
    source: Source | None = None
    mask: tuple["Item", ...] = ()
    reading: tuple[Text, ...] = ()

    @property
    def is_translucent(self) -> bool:
        """Whether it is blended, as a whole, with what is beneath it."""
        return self.opacity < 1 or bool(self.mask)


# The roles of groups that count as one thing, however many parts they have.
DRAWINGS = ("art", "icon", "pattern", "shadow", "code")
# Text within these is not the face's own.
PICTURED = (*DRAWINGS, "miniature")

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


class Link(NamedTuple):
    """An area of a rulebook's page that leads to the page with that number."""

    rect: Rect
    page: int


class Heading(NamedTuple):
    """`depth` is 0 for a chapter."""

    title: str
    depth: int = 0


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """A row of data, laid out. `number` counts copies from 1, and is that of the first copy.

    A rulebook's page may have `links` and `headings`, for its reading copy.
    """

    front: Face
    back: Face | None = None
    copies: int = 1
    name: str = ""
    number: int = 1
    place: Place | None = None
    component: str = ""
    links: tuple[Link, ...] = ()
    headings: tuple[Heading, ...] = ()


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


def paints_of(leaf: Leaf) -> tuple[Paint | None, Stroke | None]:
    """Its fill and its stroke. A picture has neither."""
    match leaf:
        case Path():
            return leaf.fill, leaf.stroke
        case Text():
            return leaf.color, leaf.outline
        case Image():
            return None, None
        case _:
            assert_never(leaf)


def colors_of(leaf: Leaf) -> list[Color]:
    """Those of its fill, stop by stop, and then of its stroke."""
    fill, stroke = paints_of(leaf)
    return [*(colors_in(fill) if fill else ()), *([stroke.color] if stroke else ())]


def is_ground(item: Item, face: Face) -> bool:
    """Whether it is a fill beneath the whole face."""
    return (
        isinstance(item, Path)
        and bool(item.fill and item.outline)
        and bounds(item.outline).contains(face.trim)
    )
