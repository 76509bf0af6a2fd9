"""Finds the pictures that the data names, and the fonts that it needs, in the folders beside it."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ppgen.art import load_art
from ppgen.model import limits
from ppgen.model.columns import column_key
from ppgen.model.font import Font
from ppgen.model.problems import BadValue, Problems, closest
from ppgen.model.units import CARDS
from ppgen.read.folder import Folder, read_bytes
from ppgen.scaffold.columns import PICTURE

_MOST_FOLDERS = 300
_DEEPEST = 3
_FONTS = (".ttf", ".otf", ".ttc")
_WHOLE_SIZES = ("poker", "bridge", "tarot")


class Whole(NamedTuple):
    """The card that finished pictures are drawn for. `bled` pictures have a printer's bleed.

    The files in `turned` lie the other way, and those in `odd` have another shape.
    """

    size: str
    bled: bool
    landscape: bool
    turned: tuple[str, ...] = ()
    odd: tuple[str, ...] = ()

    @property
    def millimeters(self) -> tuple[float, float]:
        """As the card lies."""
        sides = CARDS.get(self.size) or map(float, self.size.split("x"))
        width, height = sorted(sides, reverse=self.landscape)
        return width, height


class FileNaming(NamedTuple):
    """A cell's file is `prefix + cell + suffix`, unless `others` gives one."""

    prefix: str
    suffix: str
    others: dict[str, str]
    absent: dict[str, str]  # each with the reason
    files: tuple[str, ...]


class PictureFinder:
    """The pictures under `base`, which is where the game's paths start; the data is in `beside`."""

    def __init__(self, base: Path, beside: Path) -> None:
        self.folder = Folder(base)
        self.used: set[Path] = set()  # the files to copy, with those that SVGs link to
        self._beside = PurePosixPath(self.folder.label(beside.resolve()))
        self._aspects: dict[str, float] = {}
        self._by_stem: dict[str, list[PurePosixPath]] = defaultdict(list)
        self._fonts: dict[str, Font | None] = {}  # each is read when it is first needed
        pending = [beside.resolve()]
        for folder in pending:
            _, inner, names = next(os.walk(folder), ("", [], []))
            for name in sorted(filter(PICTURE.fullmatch, names)):
                path = PurePosixPath(self.folder.label(folder / name))
                self._by_stem[column_key(path.stem)].append(path)
            fonts = (name for name in sorted(names) if name.lower().endswith(_FONTS))
            self._fonts |= dict.fromkeys(self.folder.label(folder / name) for name in fonts)
            if len(folder.relative_to(pending[0]).parts) < _DEEPEST:
                more = (folder / name for name in sorted(inner) if _may_hold_art(folder / name))
                pending += list(more)[: _MOST_FOLDERS - len(pending)]

    def has_files(self, cells: Sequence[str]) -> bool:
        """Whether most of the cells name a picture."""
        return 2 * sum(bool(self._candidates(cell)) for cell in cells) > len(cells)

    def find(self, cells: Sequence[str]) -> FileNaming:
        candidates = {cell: self._candidates(cell) for cell in cells if cell}
        homes = Counter(path.parent for paths in candidates.values() for path in paths)
        files, absent = {}, {}
        for cell, paths in candidates.items():
            try:
                if not paths:
                    raise BadValue("is a web address" if "://" in cell else "was not found")
                files[cell] = self.take(str(max(paths, key=lambda path: homes[path.parent])))
            except BadValue as fault:
                absent[cell] = f"cannot be used ({fault.message})" if paths else fault.message
        affixes = {cell: _affixes(cell, file) for cell, file in files.items()}
        usual = Counter(filter(None, affixes.values())).most_common(1)
        prefix, suffix = usual[0][0] if usual else ("", "")
        others = {cell: file for cell, file in files.items() if affixes[cell] != (prefix, suffix)}
        return FileNaming(prefix, suffix, others, absent, (*files.values(),))

    def nearest(self, cell: str) -> str | None:
        """The picture whose name the cell may misspell."""
        stem = column_key(PurePosixPath(_slashed(cell)).stem)
        near = stem not in self._by_stem and closest(stem, list(self._by_stem)[:2000])
        return str(self._by_stem[near][0]) if near else None

    def icon(self, name: str) -> str | None:
        """The file for `:name:`, if just one has that name or lies in a folder of icons."""
        paths = self._by_stem.get(column_key(name), [])
        paths = [path for path in paths if "icon" in str(path.parent).lower()] or paths
        with suppress(BadValue):
            return self.take(str(paths[0])) if len(paths) == 1 else None
        return None

    def font(self, char: str) -> str | None:
        """The path of a font that has the character, which is marked for copying."""
        for name in sorted(self._fonts, key=lambda name: "regular" not in name.lower()):
            with suppress(BadValue):
                path = self.folder.find(name)
                font = self._fonts[name] or Font(read_bytes(path, limits.ASSET_BYTES))
                self._fonts[name] = font
                if font.has_outlines and font.has(char):
                    self.used.add(path)
                    return self.folder.label(path)
        return None

    def take(self, name: str) -> str:
        """Marks the picture for copying, and gives its path in the game. Raises BadValue."""
        self.folder.inputs.clear()
        path, problems = self.folder.find(name), Problems()
        label = self.folder.label(path)
        if label not in self._aspects:
            aspect = load_art(path, self.folder, problems).aspect
            if problems.failed:
                raise BadValue(problems.errors[0].message)
            self._aspects[label] = aspect
            self.used |= self.folder.inputs
        return label

    def may_crop(self, files: Sequence[str]) -> bool:
        """Whether all are scenes: opaque pixels, and wide like the window on a card."""
        from PIL import Image

        for file in files:
            try:
                with Image.open(self.folder.base / file) as image:
                    if image.has_transparency_data or not 1.15 <= self._aspects[file] <= 1.9:
                        return False
            except OSError:  # an SVG
                return False
        return bool(files)

    def whole_cards(self, files: Sequence[str]) -> Whole | None:
        """The usual card whose shape most of them have, if there is one."""
        for size in _WHOLE_SIZES:
            width, height = CARDS[size]
            # Both 1/8 inch and 3 mm of bleed are usual.
            for bleed in (0, 6.2):
                whole = self._on(files, size, bool(bleed), (width + bleed) / (height + bleed))
                if len(whole.odd) * 2 < len(files) and (size == "poker" or not whole.landscape):
                    return whole
        return None

    def own_shape(self, files: Sequence[str]) -> Whole | None:
        """A card of the shape that most of them have, so that none of those is cropped."""
        shapes = Counter(round(self._upright(file), 2) for file in files)
        if not files or (aspect := shapes.most_common(1)[0][0]) < 0.5:
            return None
        aspect = next(self._upright(f) for f in files if round(self._upright(f), 2) == aspect)
        height = min(88, 63 / aspect)
        return self._on(files, f"{round(height * aspect, 1):g}x{round(height, 1):g}", False, aspect)

    def _upright(self, file: str) -> float:
        return min(self._aspects[file], 1 / self._aspects[file])

    def _on(self, files: Sequence[str], size: str, bled: bool, aspect: float) -> Whole:
        wide = [file for file in files if self._aspects[file] > 1.01]
        tall = [file for file in files if self._aspects[file] < 0.99]
        landscape = len(wide) > len(tall)
        odd = (file for file in files if abs(self._upright(file) - aspect) >= 0.0095)
        return Whole(size, bled, landscape, tuple(tall if landscape else wide), tuple(odd))

    def _candidates(self, cell: str) -> list[PurePosixPath]:
        """The file at that very path; else those of that name; else those of that stem."""
        typed = PurePosixPath(_slashed(cell))
        for path in (self._beside / typed, typed):
            with suppress(BadValue):  # outside the folder; a copy may lie inside it
                if self.folder.look_for(str(path)):
                    return [path]
        if "://" in cell:
            return []
        stem = typed.stem if PICTURE.fullmatch(cell) else typed.name
        alike, name = self._by_stem.get(column_key(stem), []), _folded(typed.name)
        return [path for path in alike if name in map(_folded, (path.name, path.stem))] or alike


def _may_hold_art(folder: Path) -> bool:
    is_ours = folder.name == "output" or os.path.exists(folder / "game.yaml")
    return not (is_ours or folder.name.startswith(".") or os.path.islink(folder))


def _slashed(cell: str) -> str:
    return cell.replace("\\", "/")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _affixes(cell: str, file: str) -> tuple[str, str] | None:
    """What to put before and after the cell to name the file."""
    typed = _folded(str(PurePosixPath(_slashed(cell))))
    for suffix in ("", PurePosixPath(file).suffix):
        rest = file.removesuffix(suffix)
        if _folded(rest) == typed or _folded(rest).endswith(f"/{typed}"):
            folders = rest.split("/")[: -len(typed.split("/"))]
            return "".join(f"{name}/" for name in folders), suffix
    return None
