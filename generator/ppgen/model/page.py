"""What the renderer takes: a page with everything on it in its final position."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ppgen.model.face import Face, Group, Heading, Item, Link, Piece
from ppgen.model.geometry import Rect, rectangle, shift
from ppgen.model.units import Size

# What a PDF asks of the print dialog.
Flip = Literal["long", "short", "simplex"]


class FormField(NamedTuple):
    """A blank to fill in. With a `choice`, one of the buttons that share its name."""

    name: str
    rect: Rect
    choice: str = ""


class Page(NamedTuple):
    """`trim` and `bleed` become the TrimBox and the BleedBox. `headings` are more bookmarks."""

    size: Size
    items: tuple[Item, ...] = ()
    bookmark: str = ""
    trim: Rect | None = None
    bleed: Rect | None = None
    links: tuple[Link, ...] = ()
    headings: tuple[Heading, ...] = ()
    fields: tuple[FormField, ...] = ()


def page_of(face: Face, bleed: float = 0) -> Page:
    """A face alone on a page of its own size, with `bleed` around it."""
    area = face.trim.grown(bleed)
    group = Group(face.items, shift(bleed, bleed), rectangle(area))
    return Page(Size(area.width, area.height), (group,))


def reading_copy(pages: Sequence[Piece]) -> list[Page]:
    """A whole rulebook for the screen, with its links and bookmarks."""
    return [page_of(p.front)._replace(links=p.links, headings=p.headings) for p in pages]
