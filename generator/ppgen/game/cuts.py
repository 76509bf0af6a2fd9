"""A component's `cut`: path data or an SVG file, as an outline on the piece."""

import re
from xml.etree.ElementTree import Element

from ppgen.game.library import Library
from ppgen.model import regions
from ppgen.model.face import Path, leaves
from ppgen.model.geometry import Outline, Rect, around, bounds, onto, rectangle, transformed
from ppgen.model.problems import BadValue, quoted
from ppgen.model.units import Size

_PLINTH = 3.0  # of a standee: the strip that joins its figure to its base


def read_cut(text: str, size: Size, stands: bool, library: Library) -> Outline:
    """One area, perhaps with holes, as large as fits in `size`. Raises BadValue."""
    is_data = re.match(r"\s*[Mm][\s\d.+-]", text) and not re.search(r"\.[A-Za-z]{3,4}\s*$", text)
    cut = _from_data(text, size, stands) if is_data else _from_file(text, size, stands, library)
    if stands and cut:
        plinth = Rect(0, size.height - _PLINTH, size.width, _PLINTH)
        beneath = Rect(-size.width, size.height, 3 * size.width, size.height)
        cut = regions.without(regions.joined([cut, rectangle(plinth)]), rectangle(beneath))
    parts = sum(regions.area(contour) > 0 for contour in cut)
    if not parts:
        raise BadValue("this cut encloses nothing", "draw a closed outline")
    if parts > 1:
        hint = "join them, and let the figure reach the bottom" if stands else "join them"
        raise BadValue(f"this cut falls into {parts} parts", hint)
    if stands and len(cut) > 1:
        raise BadValue("a standee's cut cannot have holes", "fill them in, between the legs too")
    if not Rect(0, 0, *size).contains(bounds(cut), 0.05):
        raise BadValue("this cut runs off its SVG's page", "fit the page to the drawing")
    return cut


def _frame(aspect: float, size: Size, stands: bool) -> Rect:
    width = min(size.width, size.height * aspect)
    frame = Rect(0, 0, *size).centered(width, width / aspect)
    return frame._replace(y=2 * frame.y) if stands else frame


def _from_data(data: str, size: Size, stands: bool) -> Outline:
    from ppgen.art.svg.shapes import outline_of
    from ppgen.art.svg.values import NotVector

    try:
        outline = outline_of(Element("path", d=data), size)
    except NotVector as fault:
        raise BadValue(f"the cut is {fault}", 'write it as in "M 0 0 H 40 L 20 30 Z"') from None
    points = [(x, y) for contour in outline for x, y in contour.points(24)]
    if not points or min((box := around(points))[2:]) < 1e-6:
        return ()
    fitted = transformed(outline, onto(box, _frame(box.width / box.height, size, stands)))
    return regions.filled(fitted, even_odd=True)


def _from_file(name: str, size: Size, stands: bool, library: Library) -> Outline:
    """Filled shapes unite. Shapes that are only lines are die lines: one in another is a hole."""
    art = library.art(name)
    areas: list[Outline] = []
    lines: Outline = ()
    drawn = art.draw(_frame(art.aspect, size, stands), None, None)
    for leaf, matrix, groups in leaves([drawn]):
        if not isinstance(leaf, Path) or any(g.mask or g.clip for g in groups[1:]):
            hint = "use an SVG of plain shapes, with no pictures, clips, masks or filters"
            raise BadValue(f"{quoted(name)} has no outline to cut along", hint)
        if leaf.fill:
            areas.append(regions.filled(transformed(leaf.outline, matrix), leaf.even_odd))
        else:
            lines += transformed(leaf.outline, matrix)
    return regions.joined([*areas, regions.filled(lines, even_odd=True)])
