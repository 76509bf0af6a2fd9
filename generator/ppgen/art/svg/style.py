"""The cascade, settled once: afterward every property is an attribute, in a plain spelling.

Both ways of drawing read the result, so they cannot disagree about CSS.
"""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from ppgen.art.svg.document import Origin
from ppgen.art.svg.values import color, hexadecimal
from ppgen.model import limits
from ppgen.model.lazy import lazy_pattern

CHARACTERS = 2_000_000  # of CSS that needs a full parser
COLORS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
MARKERS = ("marker-start", "marker-mid", "marker-end")

_Declared = list[tuple[str, str, bool]]
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font-kerning")  # resvg ignores them as attributes
_PROPERTY = lazy_pattern(r"(?!(?:href|id|class|style|xmlns)$)[a-z][a-z0-9-]*")
_INTRICATE = lazy_pattern(r"[!\\{]|/\*|data:")  # too much for splitting at semicolons
_URL = lazy_pattern(r"""url\(\s*+["']?+([^"'()]*+)["']?+\s*+\)""", re.IGNORECASE)
_VARIABLE = lazy_pattern(r"var\(\s*+(--[\w-]++)\s*+(?:,((?:[^()]|\([^()]*+\))*+))?\)")
_FONT = lazy_pattern(r"((?:[\w-]+ +){0,4}?)([\d.]+(?:px|pt|em|mm|%))(?: */ *\S+)? +(.+)")


def apply_styles(root: Element, origin: Origin) -> None:
    sheet = "\n".join("".join(style.itertext()) for style in root.iter("style"))
    inline = (element.get("style", "") for element in root.iter())
    if len(sheet) + sum(len(style) for style in inline if _INTRICATE.search(style)) > CHARACTERS:
        raise limits.exceeded(f"the CSS in {origin.label}", CHARACTERS, "characters")
    matched: dict[Element, _Declared] = {}
    try:
        if sheet.strip():
            from ppgen.art.svg import css

            matched = css.matched(root, sheet, origin)
        _apply(root, matched, ChainMap())
    except RecursionError:
        what = f"the nesting in the styles of {origin.label}"
        raise limits.exceeded(what, limits.NESTING, "levels") from None


def _apply(element: Element, matched: dict[Element, _Declared], outer: ChainMap[str, str]) -> None:
    attributes = element.attrib
    declared = [*matched.get(element, ()), *_inline(attributes.pop("style", ""))]
    declared.sort(key=lambda declaration: declaration[2])
    variables = outer.new_child()
    for name, value, _ in declared:
        if name.startswith("--"):
            variables[name] = _substituted(value, variables)
    for name, value in list(attributes.items()):
        if name not in ("d", "points", "href", "id"):
            attributes[name] = _plain(name, value, variables) or value.strip()
        elif name == "href":
            attributes[name] = value.strip()
    for name, value in _longhands(declared):
        # A value that cannot be read leaves the one before it, as Figma's wide-gamut colors expect.
        attributes[name] = _plain(name, value, variables) or attributes.get(name, value)
    if kept := [name for name in _STYLE_ONLY if re.fullmatch(r"[\w-]+", attributes.get(name, ""))]:
        attributes["style"] = ";".join(f"{name}:{attributes[name]}" for name in kept)
    for child in element:
        _apply(child, matched, variables)


def _inline(style: str) -> _Declared:
    if _INTRICATE.search(style):
        from ppgen.art.svg import css

        return css.declarations(style)
    pairs = (part.partition(":") for part in style.split(";"))
    return [
        (name.strip() if "--" in name else name.strip().lower(), value.strip(), False)
        for name, _, value in pairs
    ]


def _longhands(declared: _Declared) -> Iterator[tuple[str, str]]:
    for name, value, _ in declared:
        if name == "marker":
            yield from ((marker, value) for marker in MARKERS)
        elif name == "font" and (font := _FONT.fullmatch(value[:500])):
            for word in font[1].split():
                if word in ("italic", "oblique"):
                    yield "font-style", word
                elif word == "bold" or word.isdigit():
                    yield "font-weight", word
            yield from (("font-size", font[2]), ("font-family", font[3]))
        elif name == "transform":
            yield name, re.sub(r"(?<=\d)(px|deg)", "", value)
        elif value and _PROPERTY.fullmatch(name):
            yield name, value


def _plain(name: str, value: str, variables: Mapping[str, str]) -> str | None:
    """The value in the one spelling that later steps know; None for an unreadable color."""
    value = value.strip()
    if "(" in value:
        value = _URL.sub(lambda url: f"url({url[1].strip()})", _substituted(value, variables))
    if name not in COLORS:
        return value
    if value.startswith("url("):
        link, _, fallback = value.partition(")")
        return f"{link}) {_color(fallback.strip()) or ''}".strip()
    return "inherit" if (name, value.lower()) == ("color", "currentcolor") else _color(value)


def _color(value: str) -> str | None:
    value = value.lower().partition(" icc-color(")[0]
    if value in ("none", "inherit", "context-fill", "context-stroke", ""):
        return value
    if value == "currentcolor":
        return "currentColor"
    found = color(value)
    return hexadecimal(found) if found else None


def _substituted(value: str, variables: Mapping[str, str]) -> str:
    """A long result is cut off, so that variables cannot multiply without bound."""
    if "var(" not in value:
        return value
    return _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or ""), value[:500])[:500].strip()
