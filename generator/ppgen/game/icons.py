"""A game's `icons`: files, layouts, folders of pictures, and sets in Iconify's format."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ppgen.game import keys
from ppgen.game.game_keys import ICON_SOURCE
from ppgen.game.nodes import Node
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, quoted
from ppgen.model.span import ICON, icon_parts, icon_span
from ppgen.model.tree import Map, Tree
from ppgen.read.folder import PICTURES, folded

if TYPE_CHECKING:
    from ppgen.game.library import Library
    from ppgen.model.art import Art

_ALL = "*"
_TOKEN = lazy_pattern(r":[^\s:()]+(?:\(.*\))?:")


class LayoutIcon(NamedTuple):
    layout: Node
    value: str


class _Collection(Protocol):
    @property
    def names(self) -> Mapping[str, object]: ...

    def art(self, name: str) -> "Art": ...


class _Pictures:
    """Those of a folder, by their stems. Raises BadValue."""

    def __init__(self, directory: str, library: "Library") -> None:
        self._library = library
        self.names: dict[str, list[str]] = {}
        for path in library.folder.files_in(directory):
            if path.suffix.lower() in PICTURES:
                name = re.sub(r"[\s.()]+", "-", folded(path.stem)).strip("-")
                self.names.setdefault(name, []).append(library.folder.label(path))
        if not self.names:
            hint = "name the folder that holds the files themselves"
            raise BadValue(f"{quoted(directory)} holds no pictures", hint, "missing-image")

    def art(self, name: str) -> "Art":
        file, *others = self.names[name]
        if others:
            message = f"{file} and {others[0]} would be the same icon"
            raise BadValue(message, "rename or remove one", "bad-name")
        return self._library.art(file)


class Icons(Mapping[str, str]):
    """From an icon's folded name to the name of its art: a file's, or else its own `:name:`.

    `pattern` finds icons in text. It takes a value, a vowel sign or a leading digit only in a game
    that declares such an icon, so that other games print those as they are typed.
    """

    def __init__(self, library: "Library") -> None:
        self.pattern = ICON
        self.credits: list[str] = []
        self._credited: dict[str, str] = {}  # by a layout's name, or the prefix of a collection
        self._used: set[str] = set()
        self._library = library
        self._files: dict[str, str] = {}
        self._layouts: dict[str, Node] = {}
        self._collections: dict[str, _Collection] = {}  # by the start of their icons' names

    def declare(self, section: Map) -> None:
        """Faults go to the library's problems."""
        for name, tree in section.items():
            with self._library.problems.collecting(tree.place):
                self._declare(name, tree)
        folders = (c for c in self._collections.values() if isinstance(c, _Pictures))
        names = "".join([*section, *(name for folder in folders for name in folder.names)])
        signs = _signs() if any(map(_is_sign, names)) else ""
        start = r":[^\W\d_]"
        if "" in self._collections:
            start = rf"(?:{start}|(?<!\d):\d)"
        value = r"(?:\([^()\n]{0,60}\))?" if self._layouts else ""
        self.pattern = rf"{start}[\w{signs}-]{{0,60}}{value}:"

    def _declare(self, name: str, tree: Tree) -> None:
        library, key = self._library, folded(name)
        if not isinstance(tree, Map):
            self._files[key] = file = str(keys.single(tree, "an icon"))
            _check_name(name)
            if is_icon(file):
                raise BadValue("an icon cannot be another icon", "name its file")
            library.art(file)
            return
        stated = keys.mapping(tree, "an icon", ICON_SOURCE, library.problems)
        kinds = [kind for kind in ("use", "folder", "set") if kind in stated]
        if len(kinds) != 1:
            hint = "write a file's name, {use: LAYOUT}, {folder: DIR} or {set: FILE.json}"
            raise BadValue("an icon needs one of use, folder and set", hint)
        if name != _ALL or "use" in stated:
            _check_name(name)
        read = keys.reader(stated, ICON_SOURCE, library.problems)
        prefix, credit = "" if name == _ALL else f"{key}-", read("credit", "")
        if "use" in stated:
            self._layouts[key] = library.compiler.reference(stated["use"])
        elif "folder" in stated:
            self._collections[prefix] = _Pictures(read("folder", ""), library)
        else:
            from ppgen.art.iconify import IconSet

            found = IconSet(read("set", ""), library.folder, library.problems)
            self._collections[prefix] = found
            if not (credit := credit or found.credit()):
                message = f"{found.label} states no license, so game.credits leaves it out"
                hint = "put the set's info.json beside it, or give it a credit"
                library.problems.note("no-credit", message, tree.place, hint)
        if credit and credit not in self.credits:
            self.credits.append(credit)
        self._credited[key if "use" in stated else prefix] = credit

    @property
    def layouts(self) -> list[Node]:
        return list(self._layouts.values())

    def used_credits(self) -> list[str]:
        """Those of the icons that have been asked for so far."""
        used = {self._credited.get(name) for name in self._used}
        return [credit for credit in self.credits if credit in used]

    def __getitem__(self, name: str) -> str:
        if name in self._files:
            return self._files[name]
        if name in self._layouts or self._holder(name):
            return f":{name}:"
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        yield from (*self._files, *self._layouts)
        for prefix, collection in self._collections.items():
            yield from (prefix + name for name in collection.names)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _holder(self, name: str) -> tuple[_Collection, str] | None:
        """The longest prefix wins."""
        for prefix in sorted(self._collections, key=len, reverse=True):
            collection, stem = self._collections[prefix], name.removeprefix(prefix)
            if name.startswith(prefix) and stem in collection.names:
                self._used.add(prefix)
                return collection, stem
        return None

    def layout(self, token: str) -> LayoutIcon | None:
        """What `:mana(3):` stands for, if it is a layout."""
        if not (self._layouts and is_icon(token)):
            return None
        name, value = icon_parts(token.strip())
        if name not in self._layouts:
            return None
        self._used.add(name)
        return LayoutIcon(self._layouts[name], value or "")

    def art(self, token: str) -> "Art":
        """Of an icon that is no layout. Raises BadValue."""
        name, value = icon_parts(token.strip())
        icon_span(f":{name}:", self)
        if value is not None:
            hint = "only an icon that uses a layout has one: leave out the brackets"
            raise BadValue(f"the icon {quoted(f':{name}:')} takes no value", hint, "unknown-icon")
        if name in self._files:
            return self._library.art(self._files[name])
        if not (found := self._holder(name)):
            raise BadValue(f"the icon {quoted(token)} is a layout", "name a picture here")
        return found[0].art(found[1])


def is_icon(name: str) -> bool:
    """Whether the name of a picture is that of an icon, with its colons."""
    return ":" in name and bool(_TOKEN.fullmatch(name.strip()))


def _is_sign(char: str) -> bool:
    return unicodedata.category(char)[0] == "M" or char in "\u200c\u200d"


@cache
def _signs() -> str:
    """Vowel signs and other marks, which are no letters to a regular expression."""
    return "".join(filter(_is_sign, map(chr, range(0x300, 0x1F000))))


def _check_name(name: str) -> None:
    letters = name[:1] + "".join(char for char in name[1:] if not _is_sign(char))
    if len(name) > 61 or not re.fullmatch(ICON, f":{letters}:"):
        hint = "start with a letter, and use letters, digits and hyphens"
        raise BadValue(f"an icon cannot be named {quoted(name)}", hint, "bad-name")
