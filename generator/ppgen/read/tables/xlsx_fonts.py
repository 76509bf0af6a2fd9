"""Excel's fonts, which cells and the runs within them describe with the same elements."""

import colorsys
import re
from collections.abc import Sequence

from ppgen.read.tables.formatting import CellFont, draws_symbols
from ppgen.read.tables.workbook import Archive, Attributes

FONT_TAGS = ("b", "i", "u", "strike", "vertAlign", "color", "name", "rFont")
_FLAGS = {"b": "bold", "i": "italic", "strike": "strike"}
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}
_BRIGHT = "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF "
_INDEXED = (
    _BRIGHT * 2 + "800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC "
    "CCFFFF 660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF "
    "00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC 99CC00 FFCC00 FF9900 "
    "FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333"
).split()


def theme_colors(archive: Archive, part: str) -> list[str]:
    """In the order in which fonts count them: each light color before its dark one."""
    elements = archive.elements(part, "srgbClr", "sysClr")[:12]
    colors = [own.get("lastClr") or own.get("val", "") for _, own in elements]
    return [*colors[1::-1], *colors[3:1:-1], *colors[4:]]


def amended(font: CellFont, tag: str, own: Attributes, theme: Sequence[str]) -> CellFont:
    """The font, with what one of FONT_TAGS says."""
    value = own.get("val", "1")
    if tag in _FLAGS:
        return font._replace(**{_FLAGS[tag]: value in ("1", "true")})  # type: ignore[arg-type]
    if tag == "u":
        return font._replace(underline=value != "none")
    if tag == "vertAlign":
        return font._replace(script=_SCRIPTS.get(value, ""))
    if tag == "color":
        return font._replace(color=_color(own, theme))
    return font._replace(symbols=draws_symbols(value))


def _color(own: Attributes, theme: Sequence[str]) -> str:
    code = own.get("rgb", "")[-6:]
    for key, palette in (("theme", theme), ("indexed", _INDEXED)):
        if own.get(key, "").isdecimal() and int(own[key]) < len(palette):
            code = palette[int(own[key])]
    if not re.fullmatch("[0-9A-Fa-f]{6}", code):
        return ""
    if tint := max(-1, min(float(own.get("tint", 0)), 1)):
        hue, light, vivid = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(code)))
        light += tint * (light if tint < 0 else 1 - light)
        code = bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, vivid)).hex()
    return "" if code == "000000" else f"#{code.lower()}"
