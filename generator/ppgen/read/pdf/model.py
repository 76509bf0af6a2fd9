"""A page or an image that ppgen did not lay out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ppgen.model.art import Art
from ppgen.model.geometry import Matrix, Rect
from ppgen.model.problems import Place
from ppgen.model.units import Size

# One of pypdf's objects. What a stranger's file holds under any key is not known until it is read.
PdfObject = Any


class Stamp(NamedTuple):
    """An annotation's appearance: a form, its place on the page, and the layer it belongs to."""

    form: PdfObject
    matrix: Matrix
    layer: PdfObject = None


@dataclass(frozen=True, eq=False)
class PdfPage:
    """`matrix` takes the page's own space, where `box` is, to millimeters as a viewer shows it.

    `layers` is the optional content of its file, and `length` its even share of that file's bytes.
    """

    contents: tuple[PdfObject, ...]
    resources: PdfObject
    group: PdfObject
    box: Rect
    matrix: Matrix
    stamps: tuple[Stamp, ...]
    layers: PdfObject
    length: int = 0


@dataclass(frozen=True, eq=False)
class Original:
    """Unless it is `measured`, the file states no size, and only the shape of `size` counts.

    `number` is the page of a PDF, and `pixels` the width of a raster image. `trim` and `bleed`
    are the TrimBox and the BleedBox, if the former is smaller than the page. `duplex` is the edge
    that a PDF asks to be flipped on, if any.

    A card on a sheet is the sheet with that card as its `trim`. It may lie `upside_down`.
    """

    path: Path
    content: PdfPage | Art
    size: Size
    measured: bool = True
    number: int = 0
    pixels: int = 0
    trim: Rect | None = None
    bleed: Rect | None = None
    duplex: str = ""
    upside_down: bool = False

    @property
    def place(self) -> Place:
        return place_of(self.path, self.number)

    @property
    def whole(self) -> Rect:
        return Rect(0, 0, *self.size)


def place_of(path: Path, page: int = 0) -> Place:
    return Place(str(path), cell=f"page {page}" if page else None)
