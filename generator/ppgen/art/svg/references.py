"""What an SVG really shows: which elements are reached, at what cost, and which are lost."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from ppgen.art.svg.document import ELEMENTS, Origin
from ppgen.art.svg.style import COLORS, MARKERS
from ppgen.art.svg.values import color, reference
from ppgen.model import limits
from ppgen.model.problems import quoted

GRADIENTS = {"linearGradient", "radialGradient"}
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
# These are drawn only where something refers to them.
DEFINITIONS = {"defs", "style", "symbol", "clipPath", "mask", "pattern", "marker", "filter"}
DEFINITIONS |= GRADIENTS | {"meshgradient", "meshGradient", "hatch", "solidColor"}

_DRAWN = SHAPES | GRADIENTS | {"svg", "g", "use", "image", "text", "tspan", "tref", "textPath"}
_DRAWN |= {"symbol", "clipPath", "mask", "pattern", "marker", "filter", "stop"}
_LOST_HINT = "in your editor, convert it to plain paths; or export the picture as PNG"


class _Cost(NamedTuple):
    elements: int
    shapes: int
    points: int
    depth: int


def shown_children(element: Element) -> list[Element]:
    return [
        child
        for child in element
        if child.tag not in DEFINITIONS and child.get("display") != "none"
    ]


def simplify(root: Element) -> None:
    """Make hyperlinks and switches plain groups."""
    for text in root.iter("text"):
        for link in text.iter("a"):
            link.tag = "tspan"
            link.attrib.pop("href", None)
    for element in root.iter():
        if element.tag == "switch":
            choices = [child for child in element if child.tag not in DEFINITIONS]
            chosen = next(filter(_suits, choices), None)
            for child in choices:
                if child is not chosen:
                    child.set("display", "none")
        if "systemLanguage" in element.attrib:  # settled here, as resvg would match no language
            if not _suits(element):
                element.set("display", "none")
            del element.attrib["systemLanguage"]
        if element.tag in ("a", "switch"):
            element.tag = "g"
            element.attrib.pop("href", None)


def _suits(element: Element) -> bool:
    languages = {tag.strip()[:2] for tag in element.get("systemLanguage", "en").split(",")}
    needs_more = element.tag == "foreignObject" or "requiredExtensions" in element.attrib
    return "en" in languages and not needs_more


class References:
    """Follows every reference from the root. Raises BadValue on a loop, or past a limit."""

    def __init__(self, root: Element, origin: Origin) -> None:
        self.by_id = {each.attrib["id"]: each for each in [*root.iter()][::-1] if each.get("id")}
        self._origin = origin
        self._costs: dict[Element, _Cost] = {}
        self._open: list[Element] = []
        self._cost(root)
        self.shown = list(self._costs)

    def _cost(self, element: Element) -> _Cost:
        if element not in self._costs:
            if element in self._open:
                what = f"has an element, {quoted(element.get('id'))}, that refers to itself"
                raise self._origin.fault(what, "remove the reference, or export it again")
            self._check(0, len(self._open))
            self._open.append(element)
            self._warn_of_losses(element)
            self._costs[element] = cost = self._measure(element)
            self._open.pop()
            self._check(cost.elements, cost.depth)
        return self._costs[element]

    def _check(self, elements: int, depth: int) -> None:
        label = self._origin.label
        if elements > ELEMENTS:
            raise limits.exceeded(f"{label}, with its references expanded,", ELEMENTS, "elements")
        if depth > limits.NESTING:
            raise limits.exceeded(f"the nesting in {label}", limits.NESTING, "levels")

    def _measure(self, element: Element) -> _Cost:
        """A long path counts as several elements, and a pattern once for each shape it paints."""
        href = element.get("href", "")
        linked = [self._target(href[1:])] if href.startswith("#") else []
        parts = [
            self._cost(each) for each in (*shown_children(element), *linked) if each is not None
        ]
        data = len(element.get("d", "")) + len(element.get("points", ""))
        elements = 1 + data // 50 + sum(part.elements for part in parts)
        shapes = max(1, sum(part.shapes for part in parts))
        points = 1 + data // 4 + sum(part.points for part in parts)
        for name, value in element.attrib.items():
            if (key := reference(value)) is None or (target := self._target(key)) is None:
                continue
            parts.append(self._cost(target))
            times = points if name == MARKERS[1] else shapes if name in COLORS + MARKERS else 1
            elements += 0 if target.tag in GRADIENTS else times * parts[-1].elements
        return _Cost(elements, shapes, points, 1 + max((part.depth for part in parts), default=0))

    def _target(self, key: str) -> Element | None:
        if key not in self.by_id:
            what = f"refers to {quoted('#' + key)}, which it does not contain"
            self._origin.warn("incomplete-svg", what, "check the picture, or export it again")
        return self.by_id.get(key)

    def _warn_of_losses(self, element: Element) -> None:
        """What neither way of drawing can show."""
        lost = [
            f"the color {quoted(value)}"
            for name in COLORS
            if (value := element.get(name)) and not _is_paint(value)
        ]
        if element.tag == "flowRoot":
            lost += ["flowed text"] if "".join(element.itertext()).strip() else []
        elif element.tag not in _DRAWN and not element.tag.startswith(("fe", "flow", "mesh")):
            lost.append(f"<{element.tag}>")
        elif element.tag.lower() == "meshgradient":
            lost.append("a mesh gradient")
        if element.get("vector-effect", "none") != "none":
            lost.append("vector-effect")
        if element.get("transform-box", "view-box") != "view-box" and "transform" in element.attrib:
            lost.append("transform-box")
        if "pathLength" in element.attrib and "stroke-dasharray" in element.attrib:
            lost.append("pathLength")
        for feature in lost:
            self._origin.warn("incomplete-svg", f"uses {feature}, which is left out", _LOST_HINT)


def _is_paint(value: str) -> bool:
    keywords = "url(", "context-", "none", "inherit", "currentColor"
    return value.startswith(keywords) or color(value) is not None
