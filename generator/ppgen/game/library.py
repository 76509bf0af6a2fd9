"""What a game's layouts draw on: other layouts, styles, colors, art and fonts, each read once."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ppgen.game.fonts import Fonts
from ppgen.game.icons import Icons, is_icon
from ppgen.game.markup import Markup, span_look
from ppgen.game.nodes import Compiler, Node, StatedKeys
from ppgen.game.parsers import Palette
from ppgen.model import limits
from ppgen.model.problems import BadValue, Place, Problems, quoted, suggest
from ppgen.model.span import SpanLook
from ppgen.model.tree import Scalar
from ppgen.read import bundled
from ppgen.read.folder import Folder, read_bytes
from ppgen.read.yaml import read_yaml

if TYPE_CHECKING:
    from ppgen.game.data import Data
    from ppgen.model.art import Art


class FileOpener:
    """Opens a game's folders and its art. The preview has one that watches and remembers them.

    With `snapshots`, pictures can still be drawn after their files have changed or gone.
    """

    def __init__(self, snapshots: bool = False) -> None:
        self.snapshots = snapshots

    def folder(self, base: Path, root: Path | None = None) -> Folder:
        return Folder(base, root)

    def art(self, path: Path, folder: Folder, problems: Problems) -> "Art":
        from ppgen.art import load_art

        return load_art(path, folder, problems, self.snapshots)


class Library:
    """`layout` and `art` raise BadValue.

    The faults inside a layout file go to everyone who asks for it. Warnings about a picture's file
    go to the game's `problems`.
    """

    def __init__(
        self,
        folder: Folder,
        palette: Palette,
        styles: Mapping[str, StatedKeys],
        wording: Callable[[Scalar], Scalar],
        problems: Problems,
        reader: FileOpener | None = None,
    ) -> None:
        self.folder, self.palette, self.styles, self.problems = folder, palette, styles, problems
        self.dpi: float | None = None  # what a `px` is
        self.icons = Icons(self)
        self.tables: dict[str, Data] = {}
        self.written: dict[str, Place] = {}  # where game.yaml has each text that layouts can read
        self.fonts = Fonts()
        self.rtl = False  # whether rows, lists and tables run from right to left
        self.markup = Markup()  # the game's; each component has its own
        self.compiler = Compiler(palette, styles, self._compiled, wording, problems)
        self._layouts: dict[str, tuple[Node | None, Problems]] = {}
        self._art: dict[str | Path, Art | BadValue] = {}
        self._reader = reader or FileOpener()
        self._bundled = [self._reader.folder(bundled.COMMON)]
        if folder.base.parent == bundled.CONTENT:
            self._bundled.insert(0, self._reader.folder(bundled.LAYOUTS / folder.base.name))

    @property
    def snapshots(self) -> bool:
        return self._reader.snapshots

    def span_look(self, name: str) -> SpanLook:
        return span_look(name, self.styles, self.palette)

    def layout(self, name: str, problems: Problems) -> Node:
        node = self._compiled(name, problems)
        assert node, "nothing is being compiled while pieces are laid out"
        return node

    def layouts_mention(self, word: str) -> bool:
        """Whether any of the game's layout files has the word, for layouts that rows choose."""
        files = (self.folder.base / "layouts").rglob("*.[yY]*[lL]")
        try:
            return any(word.encode() in path.read_bytes().replace(b"\0", b"") for path in files)
        except OSError:
            return True

    def _compiled(self, name: str, problems: Problems) -> Node | None:
        if name not in self._layouts:
            if sum(node is None for node, _ in self._layouts.values()) >= limits.NESTING:
                raise limits.exceeded("the nesting of layouts", limits.NESTING, "levels")
            path, label = self._find_layout(name)
            self._layouts[name] = None, Problems()
            node, own = Node(Place(label)), Problems()
            with own.collecting(node.place):
                try:
                    if not (tree := read_yaml(path, label, own)):
                        hint = "write its boxes; for a blank side, write background: white"
                        raise BadValue("the layout is empty", hint, "bad-layout")
                    node = replace(self.compiler, problems=own).node(tree, is_file=True)
                except RecursionError:
                    raise limits.exceeded("the nesting", limits.NESTING, "levels") from None
            self._layouts[name] = node, own
        compiled, own = self._layouts[name]
        problems.merge(own)
        return compiled

    def _find_layout(self, name: str) -> tuple[Path, str]:
        stem = name.strip().removesuffix(".yaml").removesuffix(".yml").removeprefix("layouts/")
        for suffix in (".yaml", ".yml"):
            if path := self.folder.look_for(f"layouts/{stem}{suffix}"):
                return path, self.folder.label(path)
        for folder in self._bundled[-1:] if stem.startswith("common/") else self._bundled:
            if path := folder.look_for(f"{stem.removeprefix('common/')}.yaml"):
                return path, f"layouts/{folder.base.name}/{path.name}"
        places = [self.folder.base / "layouts", *(folder.base for folder in self._bundled)]
        known = [path.stem for place in places for path in sorted(place.glob("*.y*ml"))]
        hint = suggest(stem, known, f"write it as layouts/{stem or 'NAME'}.yaml")
        raise BadValue(f"there is no layout {quoted(name)}", hint, "unknown-layout")

    def art(self, name: str) -> "Art":
        if name not in self._art:
            try:
                self._art[name] = self._load_art(name)
            except BadValue as fault:
                self._art[name] = fault
        art = self._art[name]
        if isinstance(art, BadValue):
            raise art.with_traceback(None)
        return art

    def _load_art(self, name: str) -> "Art | BadValue":
        from ppgen.art import page_of

        if is_icon(name):
            return self.icons.art(name)
        folder, page, part = self.folder, None, ""
        if (drawn := re.fullmatch(r"(?i)(.+\.svgz?)#(\S+)\s*", name)) and not folder.look_for(name):
            name, part = drawn[1], drawn[2]
        if (paged := re.fullmatch(r"(.+)#(\d{1,9})\s*", name)) and not folder.look_for(name):
            name, page = paged[1], int(paged[2])
        if name.startswith("common/") and not folder.look_for(name):
            folder, name = self._bundled[-1], name.removeprefix("common/")
        path = folder.find(name, "missing-image")
        if part:
            from ppgen.art.svg import load_svg

            return load_svg(read_bytes(path, limits.ASSET_BYTES), path, folder, self.problems, part)
        if path not in self._art:
            self._art[path] = self._reader.art(path, folder, self.problems)
        art = self._art[path]
        return art if isinstance(art, BadValue) else page_of(art, page)
