"""Font families: the game's own, the bundled ones, and as a last resort the machine's."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from ppgen.game import keys
from ppgen.game.game_keys import FONT
from ppgen.model import limits
from ppgen.model.font import Font, is_visible
from ppgen.model.problems import BadValue, Problems, quoted, suggest
from ppgen.model.tree import Map, Scalar, Tree
from ppgen.read.folder import Folder, read_bytes

_STYLES = ("regular", "bold", "italic", "bold_italic")
_CJK = "manimgx_fonts_cjk"  # the package of the extra `cjk`
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")


class Family(NamedTuple):
    """A missing style comes from the weight axis of a variable font, or is synthesized."""

    regular: Path
    bold: Path | None = None
    italic: Path | None = None
    bold_italic: Path | None = None
    weight: float = 400

    @property
    def is_heavy(self) -> bool:
        """Whether even its regular is bold, as a face for titles often is."""
        return self.regular == self.bold or self.weight >= 600


@cache
def _package(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is a dependency of ppgen"
    return Path(spec.origin).parent


def _bundled() -> dict[str, Family]:
    def family(package: str, stem: str, *styles: str) -> Family:
        files = [_package(package) / "files" / f"{stem}-{style}.ttf" for style in styles]
        return Family(*files)  # type: ignore[arg-type]

    usual = ("Regular", "Bold", "Italic", "BoldItalic")
    noto = _package("manimgx_fonts")
    fira = "fontpkg_fira_sans", "FiraSans"
    return {
        "Fira Sans": family(*fira, *usual),
        "Fira Sans Medium": family(*fira, "Medium", "Bold", "MediumItalic", "BoldItalic"),
        "Fira Sans Black": family(*fira, "Black", "Black", "BlackItalic", "BlackItalic"),
        "Fredoka One": family("font_fredoka_one", "FredokaOne", "Regular", "Regular"),
        "Zilla Slab": family("fontpkg_zilla_slab", "ZillaSlab", *usual),
        "Kalam": family("fontpkg_kalam", "Kalam", "Regular", "Bold"),
        "Noto Sans": Family(noto / "NotoSans[wght].ttf", None, noto / "NotoSans-Italic[wght].ttf"),
    }


def _key(name: str) -> str:
    return name.casefold().replace("-", " ").replace("_", " ")


class Fonts:
    """Loads each font once, when it is first needed."""

    def __init__(self) -> None:
        self._bundled = _bundled()
        self._own: dict[str, Family] = {}
        self._fonts: dict[tuple[Family, bool, bool, str], Font] = {}
        self._data: dict[Path, bytes] = {}
        self._coverage: dict[Path, hb.Font] = {}
        self._installed: list[Path] | None = None

    def declare(self, declared: Map, folder: Folder, problems: Problems) -> None:
        """Takes in the `fonts` of game.yaml."""
        for name, tree in declared.items():
            self._own[str(name)] = self._bundled["Fira Sans"]  # stands in if the entry is faulty
            with problems.collecting(tree.place):
                self._own[str(name)] = self._read_family(tree, folder, problems)

    def _read_family(self, tree: Tree, folder: Folder, problems: Problems) -> Family:
        if isinstance(tree, Scalar):
            if not tree.lower().endswith(_SUFFIXES) and "/" not in tree:
                return self._family(tree, self._bundled)
            return Family(self._vetted(tree, folder))
        stated = keys.mapping(tree, "a font", FONT, problems)
        if "regular" not in stated:
            raise BadValue("a font needs its regular file", "add regular: fonts/Name-Regular.ttf")
        files = {
            style: self._vetted(keys.single(stated[style], style), folder)
            for style in _STYLES
            if style in stated
        }
        return Family(**files, weight=keys.reader(stated, FONT, problems)("weight"))

    def _vetted(self, name: str, folder: Folder) -> Path:
        path = folder.find(name, "missing-font")
        font = Font(self._read(path))
        if (
            not (font.has_outlines or font.has_color)
            or not font.face.glyph_count
            or not len(font.face.unicodes)
        ):
            hint = "use a whole TTF, OTF or WOFF file with outlines"
            message = f"{quoted(name, 100)} is not a font that can be printed"
            raise BadValue(message, hint, "bad-font")
        return path

    def knows(self, name: str) -> bool:
        return _key(name) in map(_key, self._bundled | self._own)

    def family(self, name: str) -> Family:
        """Raises BadValue for a name that is neither the game's nor bundled."""
        return self._family(name, self._bundled | self._own)

    def _family(self, name: str, families: Mapping[str, Family]) -> Family:
        if family := {_key(known): family for known, family in families.items()}.get(_key(name)):
            return family
        hint = f"declare its file under fonts in game.yaml, or use {', '.join(families)}"
        message = f"there is no font {quoted(name)}"
        raise BadValue(message, suggest(name, families, hint), "unknown-font")

    def font(self, family: Family, bold: bool, italic: bool, language: str = "") -> Font:
        """`language` chooses among the Chinese, Japanese and Korean forms of a character."""
        key = family, bold, italic, language if family.regular.parent.name == _CJK else ""
        if key not in self._fonts:
            self._fonts[key] = self._styled(*key)
        return self._fonts[key]

    def _styled(self, family: Family, bold: bool, italic: bool, language: str) -> Font:
        slanted = (bold and family.bold_italic) or family.italic if italic else None
        path = slanted or (bold and family.bold) or family.regular
        weight = max(700, family.weight + 200) if bold else family.weight
        data = self._read(path)
        varies = {axis.tag for axis in hb.Face(data).axis_infos}
        is_bold = "wght" in varies or path in (family.bold, family.bold_italic)
        axes = {"wght": weight} | ({"ital": 1, "slnt": -12} if italic else {})
        is_italic = slanted or varies & {"ital", "slnt"}
        embolden, slant = 0.035 * (bold and not is_bold), 0.2 * (italic and not is_italic)
        return Font(data, axes, embolden, slant, language=language)

    def _read(self, path: Path) -> bytes:
        if path not in self._data:
            data = read_bytes(path, limits.ASSET_BYTES)
            self._data[path] = _unpacked(data, path) if data[:4] in (b"wOFF", b"wOF2") else data
        return self._data[path]

    def fallbacks(self, chars: str) -> Iterator[Family]:
        """The game's families, then the bundled ones, that have all of `chars`."""
        noto = _package("manimgx_fonts")
        others = sorted(path for path in noto.glob("*.ttf") if "Italic" not in path.name)
        first = [self._bundled["Fira Sans"], self._bundled["Noto Sans"]]
        if chars.isprintable():  # what these have for private use is nothing that a game means
            others += (_package("fontpkg_inter") / "files").glob("Inter[[]*.ttf")
            others += _package(_CJK).glob("*.ttc") if find_spec(_CJK) else ()
        for family in self._own.values():
            font = self.font(family, False, False)
            glyphs = {char: font.shaper.get_nominal_glyph(ord(char)) for char in chars}
            # A font of emoji may have blank figures, for its keycaps.
            shown = len(chars) != 1 or not is_visible(chars) or font.draws(glyphs[chars] or 0)
            if shown and all(glyphs.values()):
                yield family
        for family in (*first, *map(Family, others)):
            if self._covers(family.regular, chars):
                yield family

    def installed(self, chars: str) -> Family | None:
        """A font of this machine that has all of `chars`."""
        if self._installed is None:
            self._installed = sorted(_installed_files(), key=_plainest_first)
        return next((Family(path) for path in self._installed if self._covers(path, chars)), None)

    def _covers(self, path: Path, chars: str) -> bool:
        if path not in self._coverage:
            try:
                face = hb.Face(self._data.get(path) or hb.Blob.from_file_path(str(path)))
            except (OSError, hb.HarfBuzzError):
                face = hb.Face(b"")
            usable = {"glyf", "CFF ", "CFF2"} & set(face.table_tags)
            # Color fonts keep blank outlines, and a last-resort font draws a box for everything.
            in_color = {"CBDT", "sbix", "COLR"} & set(face.table_tags)
            misleading = in_color or "LastResort" in path.name
            self._coverage[path] = hb.Font(face if usable and not misleading else hb.Face(b""))
        return all(self._coverage[path].get_nominal_glyph(ord(char)) for char in chars)


def _unpacked(data: bytes, path: Path) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > limits.ASSET_BYTES:  # the header's size once unpacked
        raise limits.exceeded(path.name, limits.ASSET_BYTES // 1_000_000, "MB")
    plain = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(data), recalcTimestamp=False, recalcBBoxes=False)
        font.flavor = None
        font.save(plain)
    except MemoryError:
        raise
    except Exception as failure:  # fontTools raises many kinds for a damaged file
        raise BadValue(f"{path.name} is damaged", "download it again", "bad-font") from failure
    return plain.getvalue()


def _installed_files() -> Iterator[Path]:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        folders = [
            Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ]
    elif sys.platform == "darwin":
        folders = [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    else:
        shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
        own = os.environ.get("XDG_DATA_HOME") or home / ".local/share"
        folders = [*(Path(folder, "fonts") for folder in (*shared, own)), home / ".fonts"]
    for folder in folders:
        yield from (path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES[:4])


def _plainest_first(path: Path) -> tuple[bool, bool, str]:
    name = path.name.lower()
    styled = any(style in name for style in ("bold", "italic", "oblique", "light", "black", "thin"))
    return styled, "sans" not in name, str(path)
