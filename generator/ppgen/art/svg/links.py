"""Reading an SVG with all that it links to. The result names no file, so resvg opens none."""

import base64
import binascii
import io
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element

from ppgen.art import is_svg
from ppgen.art.svg.document import Origin, SvgDocument
from ppgen.art.svg.fonts import settle_fonts
from ppgen.art.svg.markup import parse, serialize, too_long
from ppgen.art.svg.references import References, simplify
from ppgen.art.svg.style import COLORS, apply_styles
from ppgen.art.svg.values import NotVector, color, hexadecimal, length, view_box
from ppgen.model import limits
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, quoted
from ppgen.read.folder import read_bytes

LINKED_IMAGES = 1_000  # in one SVG and those that it links to
LINK_DEPTH = 5

_URLS = lazy_pattern(r"url\((?!#)([^)]*)")


def read_svg(data: bytes, origin: Origin, part: str = "") -> SvgDocument:
    """Raises BadValue."""
    return _Linker(origin.label).read(data, origin, 0, part)


class _Linker:
    """Holds the budgets that an SVG shares with everything it links to."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._images = self._pixels = self._bytes = self._markup = 0
        self._fonts: dict[Path, None] = {}
        self._uris: dict[Path | str, str] = {}

    def read(self, data: bytes, origin: Origin, depth: int, part: str = "") -> SvgDocument:
        if depth > LINK_DEPTH:
            what = f"the chain of SVGs linked from {self._label}"
            raise limits.exceeded(what, LINK_DEPTH, "links")
        root = parse(data, origin)
        apply_styles(root, origin)
        simplify(root)
        if part:
            from ppgen.art.svg.parts import cropped, isolate
        is_framed = not part or isolate(root, part, origin)
        size = _settle_size(root, origin)
        _paint_background(root, size)
        references = References(root, origin)
        shown = set(references.shown)
        for element in root.iter():
            if element in shown:
                self._vet(element, origin, depth)
            elif element.tag == "style":
                element.clear()
            else:
                element.attrib.pop("href", None)  # such as a hidden layer's photo, once traced
            href = element.get("href", "")
            if href.startswith("#") and href[1:] not in references.by_id:
                del element.attrib["href"]  # resvg would try it as a file's name
        self._fonts.update(dict.fromkeys(settle_fonts(root, shown, origin)))
        tintable = any("currentColor" in each.get(name, "") for each in shown for name in COLORS)
        document = SvgDocument(root, size, references.by_id, tintable, tuple(self._fonts), origin)
        return document if is_framed else cropped(document)

    def _vet(self, element: Element, origin: Origin, depth: int) -> None:
        links = [url for value in element.attrib.values() for url in _URLS.findall(value)]
        href = element.get("href", "")
        if element.tag in ("image", "feImage") and href and not href.startswith("#"):
            uri = self._embedded(href, origin, depth)
            self._bytes += len(uri)
            if self._bytes > limits.ASSET_BYTES:
                what = f"{self._label}, with its images,"
                raise limits.exceeded(what, limits.ASSET_BYTES // 1_000_000, "MB")
            element.set("href", uri)
        elif element.tag == "image":
            raise origin.fault("has an <image> that names no picture")
        elif href and not href.startswith("#"):
            links.append(href)
        if links:
            if not links[0].startswith("data:"):
                origin.find(unquote(links[0].partition("#")[0]))
            what = f"takes a part from another file, {quoted(links[0])}"
            raise origin.fault(what, "copy that part into this SVG")

    def _embedded(self, href: str, origin: Origin, depth: int) -> str:
        key = href if href[:5].lower() == "data:" else _linked_file(href, origin)
        if key in self._uris:
            return self._uris[key]
        self._images += 1
        if self._images > LINKED_IMAGES:
            raise limits.exceeded(self._label, LINKED_IMAGES, "images")
        if isinstance(key, Path):
            label = f"{origin.folder.label(key)} (linked from {self._label})"
            data, origin = read_bytes(key), origin._replace(path=key, label=label)
        else:
            origin = origin._replace(label=f"an image embedded in {self._label}")
            data = _decoded(key, origin)
        if is_svg(data):
            kind, data = "svg+xml", self._nested(data, origin, depth)
        else:
            kind, data = self._raster(data, origin)
        self._uris[key] = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        return self._uris[key]

    def _nested(self, data: bytes, origin: Origin, depth: int) -> bytes:
        data = serialize(self.read(data, origin, depth + 1).root)
        self._markup += len(data)
        if self._markup > limits.DATA_BYTES:
            raise too_long(f"{self._label}, with the SVGs that it links to,")
        return data

    def _raster(self, data: bytes, origin: Origin) -> tuple[str, bytes]:
        """Upright sRGB in a format that resvg knows: it skips a picture that it cannot decode."""
        from ppgen.art.raster import load_raster

        raster = load_raster(data, origin.label)
        self._pixels += raster.picture.width * raster.picture.height
        if self._pixels > limits.IMAGE_PIXELS:
            what = f"the sum of the images in {self._label}"
            raise limits.exceeded(what, limits.IMAGE_PIXELS // 1_000_000, "megapixels")
        bitmap = raster.upright_bitmap()
        if raster.picture.encoding == "jpeg" and not raster.upright:
            return "jpeg", raster.picture.data()
        file = io.BytesIO()
        bitmap.save(file, "PNG", compress_level=1)
        return "png", file.getvalue()


def _linked_file(href: str, origin: Origin) -> Path:
    """Editors differ in whether they write a space as %20."""
    name = re.sub(r"^file:(?://(?=/))?(?:/(?=[A-Za-z]:))?", "", href)
    with suppress(BadValue):
        return origin.find(name)
    return origin.find(unquote(name))


def _decoded(uri: str, origin: Origin) -> bytes:
    header, _, content = uri.partition(",")
    data = unquote_to_bytes(content)
    try:
        return base64.b64decode(data + b"==") if header.endswith("base64") else data
    except binascii.Error:
        raise origin.fault("is damaged: it is cut short") from None


def _settle_size(root: Element, origin: Origin) -> tuple[float, float]:
    """The size in CSS pixels, which is also written back. A missing side follows the viewBox."""
    try:
        box = view_box(root)
    except NotVector:
        what = f"has an unusable viewBox, {quoted(root.get('viewBox'))}"
        raise origin.fault(what, 'write four numbers, such as viewBox="0 0 100 100"') from None
    width, height = (_side(root.get(name, "")) for name in ("width", "height"))
    if box and not (width and height):
        scale = width / box.width or height / box.height or 1
        width, height = box.width * scale, box.height * scale
    if min(width, height) < 1e-6:
        hint = 'give its <svg> element a viewBox, such as viewBox="0 0 100 100"'
        raise origin.fault("has no size", hint)
    root.attrib.update(width=repr(width), height=repr(height), x="0", y="0")
    return width, height


def _side(text: str) -> float:
    """0 if it depends on a web page around the picture."""
    try:
        return max(0, length(text[:-2]) * 16 if text.endswith("em") else length(text, 0))
    except NotVector:
        return 0


def _paint_background(root: Element, size: tuple[float, float]) -> None:
    """A CSS background on the root becomes a rectangle under everything."""
    given = [root.attrib.pop(name, "") for name in ("background-color", "background")]
    paint = color(given[0] or given[1]) if any(given) else None
    if paint and paint.alpha:
        x, y, width, height = view_box(root) or (0, 0, *size)
        reach = 10 * max(width, height)  # the viewport may be wider than the viewBox
        corners = f"M{x - reach} {y - reach}h{2 * reach}v{2 * reach}h{-2 * reach}z"
        root.insert(0, Element("path", d=corners, fill=hexadecimal(paint), stroke="none"))
