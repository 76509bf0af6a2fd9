"""One drawing of an SVG, by its id: `sheet.svg#sword`."""

from xml.etree.ElementTree import Element

from ppgen.art.svg.document import Origin, SvgDocument
from ppgen.art.svg.pixels import rasterize
from ppgen.art.svg.references import DEFINITIONS, SHAPES
from ppgen.art.svg.values import NotVector
from ppgen.art.svg.vector import vectorize
from ppgen.model.bounds import Bounds
from ppgen.model.face import Group
from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue, quoted, suggest

_DRAWINGS = {*SHAPES, "g", "svg", "symbol", "use", "image", "text"}
_PAGE = "1000"  # the side of a sheet that states none
_PROBE = 2000  # pixels across a page in which a drawing is sought


def isolate(root: Element, key: str, origin: Origin) -> bool:
    """Leaves only that element shown, and tells whether it has a frame of its own.

    It keeps what it inherits, and the rest can still be referred to. Raises BadValue.
    """
    drawings = {e.get("id", ""): e for e in [*root.iter()][:0:-1] if e.tag in _DRAWINGS}
    if key not in drawings:
        hint = suggest(key, filter(None, drawings), "give the drawing that id in your editor")
        raise BadValue(f"{origin.label} has no drawing {quoted(key)}", hint, "missing-image")
    part = drawings[key]
    parents = {child: parent for parent in root.iter() for child in parent}
    box = part.get("viewBox", "") if part.tag in ("svg", "symbol") else ""
    child = part
    while child is not root:
        parent, rest = parents[child], Element("defs")
        rest.extend(other for other in parent if other is not child)
        parent[:] = [rest, child]
        if child.tag in DEFINITIONS or (box and child.tag == "svg"):
            child.tag = "g"
        hiding = ("display", "visibility", "background", "background-color")
        for name in hiding if child is part else (*hiding, "clip-path", "mask"):
            child.attrib.pop(name, None)
        if box and child is not part:
            child.attrib.pop("transform", None)
        child = parent
    for name in ("display", "visibility", "background", "background-color"):
        root.attrib.pop(name, None)
    if box:
        for name in ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "transform"):
            part.attrib.pop(name, None)
            root.attrib.pop(name, None)
        root.set("viewBox", box)
    elif "viewBox" not in root.attrib:
        root.attrib.update(width=_PAGE, height=_PAGE)
    return bool(box)


def cropped(document: SvgDocument) -> SvgDocument:
    """With its page cut down to what is drawn. Raises BadValue if nothing is."""
    try:
        area = Bounds().of(Group(vectorize(document, None)))
    except NotVector:
        area = _inked(document)
    if not area or min(area[2:]) <= 0:
        raise document.origin.fault("draws nothing under that id", "name another drawing")
    box = " ".join(map(repr, area))
    root = Element("svg", viewBox=box, width=repr(area.width), height=repr(area.height))
    document.root.set("overflow", "visible")
    root.append(document.root)
    return document._replace(root=root, size=(area.width, area.height))


def _inked(document: SvgDocument) -> Rect | None:
    unit = max(document.size) / _PROBE
    width, height = (max(1, round(side / unit)) for side in document.size)
    bitmap = rasterize(document, (width, height), None).bitmap().convert("RGBA")
    if not (found := bitmap.getchannel("A").getbbox()):
        return None
    left, top, right, bottom = (edge * unit for edge in found)
    return Rect(left, top, right - left, bottom - top)
