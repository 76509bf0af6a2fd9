"""What can be read inside a picture that is a PDF's page or an SVG."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ppgen.model.geometry import Rect

if TYPE_CHECKING:
    from ppgen.model.face import Source
    from ppgen.model.picture import Bitmap


class PrintedWord(NamedTuple):
    """What stands between two spaces. `size` is in points, and `font` is "" if it is not known.

    The words of a line have the same `line`. Only ppgen's own text has a `source` with a field.

    `joint` stands before it in its passage: a space, or nothing where a word goes on. It is None
    if it begins a passage. A word that is `divided` ends in a hyphen that ppgen added.
    """

    text: str
    area: Rect
    size: float
    line: int = 0
    font: str = ""
    source: "Source | None" = None
    embedded: bool = True
    joint: str | None = None
    divided: bool = False
    is_icon: bool = False


class PrintedPicture(NamedTuple):
    """`dpi` is that of its coarser direction."""

    area: Rect
    pixels: tuple[int, int]
    dpi: float


class PrintedContent(NamedTuple):
    words: tuple[PrintedWord, ...] = ()
    pictures: tuple[PrintedPicture, ...] = ()


class Inside(NamedTuple):
    """The picture shows `area`, in whose space all else is given. That counts as millimeters.

    `draw` gives any area of a PDF's page as so many pixels, on white.
    """

    area: Rect
    read: Callable[[], PrintedContent]
    draw: "Callable[[Rect, tuple[int, int]], Bitmap] | None" = None
