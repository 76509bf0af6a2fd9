"""Fonts for text in an SVG: the game's and the bundled ones, never the machine's."""

import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element

from ppgen.art.svg.document import Origin
from ppgen.model.problems import BadValue, quoted
from ppgen.read.folder import Folder

DEFAULT = "Fira Sans"

_PACKAGES = (
    "fontpkg_fira_sans",
    "font_fredoka_one",
    "fontpkg_zilla_slab",
    "fontpkg_kalam",
    "manimgx_fonts",
)
_GENERIC = {
    "sans-serif": DEFAULT,
    "sans": DEFAULT,
    "system-ui": DEFAULT,
    "serif": "Zilla Slab",
    "cursive": "Kalam",
    "fantasy": "Fredoka One",
}
_SUFFIXES = (".ttf", ".otf", ".ttc")


def settle_fonts(root: Element, shown: set[Element], origin: Origin) -> list[Path]:
    """Point every font-family at a font that is there. Returns the files; none without text."""
    texts = [text for text in root.iter("text") if text in shown]
    if not any("".join(text.itertext()).strip() for text in texts):
        return []
    files = [*_bundled_files(), *_game_files(origin.folder)]
    known = {generic: {"font-family": f"'{family}'"} for generic, family in _GENERIC.items()}
    for file in files:
        known.update(font_names(file))
    for family in sorted(set(_settle(root, shown, known, None))):
        what = f"asks for the font {quoted(family)}, which the game does not have"
        hint = "put its TTF or OTF file in the game's folder, or convert the text to paths"
        origin.warn("missing-font", what, hint)
    return files


def _settle(
    element: Element, shown: set[Element], known: dict[str, dict[str, str]], missing: str | None
) -> Iterator[str]:
    """Yields the first choice of font, wherever text has to do without it."""
    if (wanted := element.get("font-family", "inherit")) != "inherit":
        names = [name.strip(" '\"") for name in wanted.split(",")]
        found = [known[name.casefold()] for name in names if name.casefold() in known]
        element.attrib.update([*found, known["sans-serif"]][0])
        # Illustrator names one font twice, so any real name in the list will do.
        real = {name.casefold() for name in names[1:]} - _GENERIC.keys() | {names[0].casefold()}
        missing = None if real & known.keys() else names[0]
    own_text = "".join(filter(None, [element.text, *(child.tail for child in element)]))
    if missing and own_text.strip() and (element in shown or element.tag == "tspan"):
        yield missing
    for child in element:
        yield from _settle(child, shown, known, missing)


def font_names(file: Path) -> dict[str, dict[str, str]]:
    """The attributes that select this font, by its family name and by its PostScript name."""
    from fontTools.ttLib import TTFont

    try:
        with TTFont(file, lazy=True, fontNumber=0) as font:
            names, metrics = font["name"], font["OS/2"]
            family = names.getDebugName(16) or names.getDebugName(1)
            plain = {"font-family": f"'{family}'"}
            exact = plain | {
                "font-weight": str(min(max(round(metrics.usWeightClass, -2), 100), 900)),
                "font-style": "italic" if metrics.fsSelection & 1 else "normal",
            }
            aliases = {names.getDebugName(number) for number in (4, 6)} - {None}
            return {alias.casefold(): exact for alias in aliases} | {family.casefold(): plain}
    except Exception:  # a damaged font fails in many ways, and is reported as missing
        return {}


def _bundled_files() -> Iterator[Path]:
    """In the order in which resvg tries them for a missing character."""
    for package in _PACKAGES:
        spec = find_spec(package)
        if spec and spec.origin:
            files = Path(spec.origin).parent.rglob("*.ttf")
            yield from sorted(files, key=lambda file: ("Regular" not in file.name, file.name))


def _game_files(folder: Folder) -> list[Path]:
    names: list[str] = []
    for directory, folders, files in islice(os.walk(folder.base), 500):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        fonts = sorted(name for name in files if name.lower().endswith(_SUFFIXES))
        names += (folder.label(Path(directory, name)) for name in fonts)
    found = []
    for name in names[:200]:
        with suppress(BadValue):  # a symbolic link that leads outside the game
            found.append(folder.find(name))
    return found
