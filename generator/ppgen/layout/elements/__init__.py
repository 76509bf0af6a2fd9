"""What a box may hold. Each kind measures and paints itself, in a file of its own."""

from ppgen.layout.cells import PLANS
from ppgen.layout.elements.base import Element
from ppgen.layout.elements.cells import CellsElement, SectorsElement
from ppgen.layout.elements.column import ColumnElement
from ppgen.layout.elements.drawings import (
    ArcElement,
    LineElement,
    PathElement,
    PolygonElement,
    StarElement,
    WedgeElement,
)
from ppgen.layout.elements.grid import GridElement
from ppgen.layout.elements.image import ImageElement
from ppgen.layout.elements.layers import LayersElement
from ppgen.layout.elements.qr import QrElement
from ppgen.layout.elements.row import RowElement
from ppgen.layout.elements.text import TextElement

ELEMENTS: dict[str, type[Element]] = {
    "": Element,
    "text": TextElement,
    "image": ImageElement,
    "row": RowElement,
    "column": ColumnElement,
    "grid": GridElement,
    "layers": LayersElement,
    "line": LineElement,
    "polygon": PolygonElement,
    "star": StarElement,
    "path": PathElement,
    "wedge": WedgeElement,
    "arc": ArcElement,
    "qr": QrElement,
    "sectors": SectorsElement,
    **dict.fromkeys(PLANS, CellsElement),
}
