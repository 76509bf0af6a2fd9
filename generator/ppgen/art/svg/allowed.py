"""The allow-list: an SVG stays vector only if all that it shows is named here."""

from xml.etree.ElementTree import Element

from ppgen.art.svg.values import NotVector

INHERITED = {
    "color": "black",
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "paint-order": "normal",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "visibility": "visible",
}

_BOX = "x y width height"
_GRADIENT = "href gradientUnits gradientTransform spreadMethod"
_OWN = {
    "svg": f"{_BOX} viewBox preserveAspectRatio version baseProfile zoomAndPan contentStyleType",
    "symbol": f"{_BOX} viewBox preserveAspectRatio",
    "use": f"{_BOX} href transform",
    "g": f"{_BOX} transform target",
    "path": f"{_BOX} d transform",
    "rect": f"{_BOX} rx ry transform",
    "circle": "cx cy r transform",
    "ellipse": "cx cy rx ry transform",
    "line": "x1 y1 x2 y2 transform",
    "polyline": "points transform",
    "polygon": "points transform",
    "clipPath": "clipPathUnits transform",
    "linearGradient": f"{_GRADIENT} x1 y1 x2 y2",
    "radialGradient": f"{_GRADIENT} cx cy r fx fy",
    "stop": "offset",
}
_DRAWN = "opacity display overflow clip-path clip-rule stop-color stop-opacity"
# These change nothing in a picture without text, filters or blending.
_INERT = """
    id class style name role lang tabindex focusable xml:space cursor pointer-events isolation
    enable-background color-rendering image-rendering shape-rendering color-interpolation-filters
    flood-color flood-opacity lighting-color solid-color solid-opacity font line-height
    letter-spacing word-spacing white-space writing-mode direction unicode-bidi baseline-shift
    dominant-baseline alignment-baseline block-progression inline-size shape-padding shape-margin
    vertical-align max-width transition vector-effect
"""
_INERT_PREFIXES = ("data-", "aria-", "font-", "text-", "on")
_ALLOWED = {tag: {*f"{own} {_DRAWN} {_INERT}".split(), *INHERITED} for tag, own in _OWN.items()}
# Editors write these out at their defaults.
_DEFAULTS = {
    "mix-blend-mode": ("normal",),
    "color-interpolation": ("sRGB", "auto"),
    **dict.fromkeys(("filter", "mask", "marker", "transform"), ("none",)),
    **dict.fromkeys(("marker-start", "marker-mid", "marker-end"), ("none",)),
}


def check(element: Element) -> None:
    """Raises NotVector, naming the first thing that is not on the list."""
    allowed = _ALLOWED.get(element.tag)
    if allowed is None:
        raise NotVector(f"<{element.tag}>")
    for name, value in element.attrib.items():
        if name in allowed or name.startswith(_INERT_PREFIXES) or value in _DEFAULTS.get(name, ()):
            continue
        raise NotVector(f'"{name}"')
