"""The words in an SVG. Their places come from the font's widths, without kerning."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ppgen.art.svg.document import SvgDocument
from ppgen.art.svg.fonts import DEFAULT, font_names
from ppgen.art.svg.values import NotVector, fitted, transform, view_box
from ppgen.model.geometry import Matrix, Rect, shift
from ppgen.model.inside import PrintedContent, PrintedWord
from ppgen.model.units import POINT

Style = Mapping[str, str]
_INHERITED = ("font-family", "text-anchor", "visibility", "fill", "stroke")
_UNITS = {"px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_ANCHORS = {"middle": 0.5, "end": 1.0}
_USUAL_SIZE = 12.0  # resvg's
_DEEPEST = 60


class _Letter(NamedTuple):
    char: str
    x: float
    y: float
    width: float
    size: float


def read_words(document: SvgDocument) -> PrintedContent:
    """Text along a path, and in a symbol or an SVG within the SVG, is left out."""
    root, viewport = document.root, Rect(0, 0, *document.size)
    box, words = view_box(root) or viewport, list[PrintedWord]()
    with suppress(NotVector):  # a transform that cannot be read
        matrix = fitted(box, viewport, root.get("preserveAspectRatio", "xMidYMid"))
        words += _Reader(document, box).within(root, matrix, {}, _USUAL_SIZE, 0)
    return PrintedContent(tuple(words))


class _Reader:
    def __init__(self, document: SvgDocument, box: Rect) -> None:
        self._document, self._box, self._line = document, box, 0

    def within(
        self, element: Element, matrix: Matrix, style: Style, size: float, depth: int
    ) -> Iterator[PrintedWord]:
        if _is_hidden(element) or depth > _DEEPEST:
            return
        style, size = _styled(element, style, size)
        matrix = transform(element.get("transform", "")).then(matrix)
        children = list(element)
        if element.tag == "text":
            yield from self._text(element, matrix, style, size)
            return
        if element.tag == "use":
            target = self._document.by_id.get(element.get("href", "")[1:])
            children = [] if target is None else [target]
            matrix = shift(*(self._length(element, at, size) or 0 for at in "xy")).then(matrix)
        for child in children:
            if child.tag in ("g", "a", "use", "text"):
                yield from self.within(child, matrix, style, size, depth + 1)

    def _length(self, element: Element, name: str, em: float) -> float | None:
        whole = self._box.height if name.endswith("y") else self._box.width
        return _length(element.get(name, ""), em, whole)

    def _text(
        self, text: Element, matrix: Matrix, style: Style, size: float
    ) -> Iterator[PrintedWord]:
        lines: list[tuple[float, list[_Letter]]] = []
        x = y = 0.0

        def add(string: str | None, style: Style, size: float) -> None:
            nonlocal x
            widths = _widths(self._document.fonts, style.get("font-family", f"'{DEFAULT}'"))
            bare = style.get("fill") == style.get("stroke", "none") == "none"
            letters = lines[-1][1]
            for char in string or "":
                if not char.isspace() or (letters and not letters[-1].char.isspace()):
                    width = widths.get(" " if char.isspace() else char, 0.5) * size
                    shown = " " if bare or style.get("visibility") == "hidden" else char
                    letters.append(_Letter(shown, x, y, width, size))
                    x += width

        def span(element: Element, style: Style, size: float) -> None:
            nonlocal x, y
            left, top, dx, dy = (self._length(element, n, size) for n in ("x", "y", "dx", "dy"))
            if not lines or left is not None or top is not None:
                lines.append((_ANCHORS.get(style.get("text-anchor", ""), 0), []))
            x, y = (
                (x if left is None else left) + (dx or 0),
                (y if top is None else top) + (dy or 0),
            )
            add(element.text, style, size)
            for child in element:
                if child.tag in ("tspan", "a") and not _is_hidden(child):
                    span(child, *_styled(child, style, size))
                add(child.tail, style, size)

        span(text, style, size)
        for anchor, letters in lines:
            self._line += 1
            moved = shift(-anchor * sum(letter.width for letter in letters), 0).then(matrix)
            string, start = "".join(letter.char for letter in letters), 0
            for word in string.split():
                start = string.index(word, start)
                own = letters[start : start + len(word)]
                start += len(word)
                em, width = max(each.size for each in own), own[-1].x + own[-1].width - own[0].x
                area = moved.bounds(Rect(own[0].x, own[0].y - 0.65 * em, width, 0.65 * em))
                yield PrintedWord(word, area, em * matrix.scale / POINT, self._line)


def _is_hidden(element: Element) -> bool:
    return element.get("display") == "none" or element.get("opacity") in ("0", "0.0")


def _styled(element: Element, style: Style, size: float) -> tuple[Style, float]:
    own = {name: element.attrib[name] for name in _INHERITED if name in element.attrib}
    stated = _length(element.get("font-size", ""), size, size)
    return {**style, **own}, size if stated is None else stated


def _length(text: str, em: float, whole: float) -> float | None:
    """The first of a list."""
    first = next(iter(text.replace(",", " ").split()), "")
    for unit, factor in (*_UNITS.items(), ("em", em), ("%", whole / 100), ("", 1)):
        if first.endswith(unit):
            with suppress(ValueError):
                return float(first.removesuffix(unit)) * factor
    return None


@cache
def _widths(files: tuple[Path, ...], family: str) -> dict[str, float]:
    """In ems, of the family's first file. Empty if there is none."""
    from fontTools.ttLib import TTFont

    for file in files:
        if any(found["font-family"] == family for found in font_names(file).values()):
            with TTFont(file, lazy=True, fontNumber=0) as font:
                metrics, units = font["hmtx"], font["head"].unitsPerEm
                glyphs = font.getBestCmap() or {}
                return {chr(code): metrics[name][0] / units for code, name in glyphs.items()}
    return {}
