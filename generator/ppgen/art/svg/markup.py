"""XML to a tree and back. The parser opens nothing, and repairs nothing."""

import re
import zlib
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from ppgen.art.svg.document import ELEMENTS, Origin
from ppgen.model import limits
from ppgen.model.problems import BadValue, quoted

_SVG = "http://www.w3.org/2000/svg"
_KEPT_ATTRIBUTES = {
    "http://www.w3.org/1999/xlink href": "href",
    "http://www.w3.org/XML/1998/namespace space": "xml:space",
}
_NEVER_PRINTED = {
    *("title", "desc", "metadata", "script", "view", "cursor", "color-profile", "font"),
    *("font-face", "animate", "animateColor", "animateMotion", "animateTransform", "set"),
}
_CUT_SHORT = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_PARTIAL_CHAR,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def parse(data: bytes, origin: Origin) -> Element:
    """The root, without editors' private elements and attributes. Raises BadValue."""
    data = _unzipped(data, origin) if data.startswith(b"\x1f\x8b") else data
    if len(data) > limits.DATA_BYTES:
        raise too_long(origin.label)
    try:
        return _Reader(data.lstrip(), origin).read()
    except expat.ExpatError as failure:
        if failure.code in _CUT_SHORT:
            raise origin.fault("is damaged: it is cut short") from None
        what = f"is not valid XML: {expat.ErrorString(failure.code)}, on line {failure.lineno}"
        raise origin.fault(what, "mend that line, or export it again") from None
    except (ValueError, LookupError):
        raise origin.fault("is in an encoding that cannot be read", "save it as UTF-8") from None


def serialize(root: Element) -> bytes:
    outermost = Element(root.tag, root.attrib, xmlns=_SVG)
    outermost.extend(root)
    return tostring(outermost, "unicode").encode(errors="replace")


def too_long(what: str) -> BadValue:
    return limits.exceeded(what, limits.DATA_BYTES // 1_000_000, "MB")


def refuse_style_sheet(link: str, origin: Origin) -> BadValue:
    origin.find(link)
    what = f"takes its styles from another file, {quoted(link)}"
    return origin.fault(what, "move the styles into a <style> element in the SVG")


def _unzipped(data: bytes, origin: Origin) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(data, limits.DATA_BYTES + 1)
    except zlib.error:
        raise origin.fault("is damaged: it cannot be unzipped") from None


class _Reader:
    def __init__(self, data: bytes, origin: Origin) -> None:
        self._data, self._origin = data, origin
        self._tree = TreeBuilder()
        self._open: list[str | None] = []  # None for an element that is left out
        self._count = 0
        self._references = data.count(b"&")

    def read(self) -> Element:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._entity
        parser.SkippedEntityHandler = self._unknown_entity
        parser.ProcessingInstructionHandler = self._instruction
        parser.Parse(self._data, True)
        return self._tree.close()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        space, _, tag = name.rpartition(" ")
        self._count += 1
        if self._count > ELEMENTS:
            raise limits.exceeded(self._origin.label, ELEMENTS, "elements")
        if len(self._open) >= limits.NESTING:
            raise limits.exceeded(f"the nesting in {self._origin.label}", limits.NESTING, "levels")
        foreign = space not in ("", _SVG)
        if not self._open and (tag != "svg" or foreign):
            what = "a web page" if tag.lower() == "html" else "XML"
            raise self._origin.fault(f"is {what}, not an SVG", "save or export the picture itself")
        if foreign or tag in _NEVER_PRINTED or self._open[-1:] == [None]:
            self._open.append(None)
            return
        kept = {new: attributes[old] for old, new in _KEPT_ATTRIBUTES.items() if old in attributes}
        kept.update((key, value) for key, value in attributes.items() if " " not in key)
        self._tree.start(tag, kept)
        self._open.append(tag)

    def _end(self, _name: str) -> None:
        if tag := self._open.pop():
            self._tree.end(tag)

    def _text(self, text: str) -> None:
        if self._open[-1]:
            self._tree.data(text)

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """Illustrator's entities are short, plain text. Nested ones are how bombs are made."""
        label = self._origin.label
        if value is None:
            message = f"{label} reads another file, through the XML entity {quoted(name)}"
            raise BadValue(message, "write the entity's text in its place", "outside-game")
        if is_parameter or re.search(r"&(?!#|amp;|lt;|gt;|quot;|apos;)", value):
            raise limits.exceeded(f"the nesting of XML entities in {label}", 1, "level")
        if len(value) * self._references > limits.DATA_BYTES:
            raise too_long(f"{label}, with its XML entities expanded,")

    def _unknown_entity(self, name: str, _is_parameter: bool) -> None:
        what = f"uses the unknown XML entity {quoted(name)}"
        raise self._origin.fault(what, "type the character itself")

    def _instruction(self, target: str, text: str) -> None:
        if target == "xml-stylesheet" and (link := re.search(r"""href=["']([^#"'][^"']*)""", text)):
            raise refuse_style_sheet(link[1], self._origin)
