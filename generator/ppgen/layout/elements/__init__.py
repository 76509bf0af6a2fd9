"""What a box may hold. Each kind measures and paints itself, in a file of its own."""

from ppgen.layout.cells import PLANS
from ppgen.layout.elements.base import Element
from ppgen.model.lazy import Registry

ELEMENTS = Registry[type[Element]](
    __name__,
    {
        "": "base.Element",
        "text": "text.TextElement",
        "image": "image.ImageElement",
        "row": "row.RowElement",
        "column": "column.ColumnElement",
        "grid": "grid.GridElement",
        "layers": "layers.LayersElement",
        "line": "drawings.LineElement",
        "polygon": "drawings.PolygonElement",
        "star": "drawings.StarElement",
        "path": "drawings.PathElement",
        "wedge": "drawings.WedgeElement",
        "arc": "drawings.ArcElement",
        "qr": "qr.QrElement",
        "sectors": "cells.SectorsElement",
        **dict.fromkeys(PLANS, "cells.CellsElement"),
    },
)
