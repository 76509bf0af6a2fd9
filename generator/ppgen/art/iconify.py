"""A set of icons in Iconify's JSON format. Only the icons that are asked for become drawings."""

import json
import re
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ppgen.model import limits
from ppgen.model.art import Art
from ppgen.model.problems import BadValue, Problems, quoted
from ppgen.read.folder import FileState, Folder, read_bytes, state_of

_BOX = {"left": 0, "top": 0, "width": 16, "height": 16}
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'viewBox="{}"><g transform="{}">{}</g></svg>'
)


class IconSet:
    """Everything here may raise BadValue."""

    def __init__(self, file: str, folder: Folder, problems: Problems) -> None:
        self._path, self._folder, self._problems = folder.find(file), folder, problems
        self.label = folder.label(self._path)

    @cached_property
    def _set(self) -> dict[str, Any]:
        found = _read(self._path, state_of(self._path))
        if not isinstance(found.get("icons"), dict):
            raise self._fault("is not a set of icons in Iconify's format")
        return found

    @cached_property
    def names(self) -> dict[str, Any]:
        entries = _mapping(self._set.get("aliases")) | self._set["icons"]
        return {name.casefold(): entry for name, entry in entries.items()}

    def credit(self) -> str:
        """Its name, author and license, from the info.json beside it or else from the set."""
        info: dict[str, Any] = {}
        if beside := self._folder.look_for("info.json", self._path):
            info = _read(beside, state_of(beside))
            start = read_bytes(self._path, limits.ASSET_BYTES)[:1000].decode(errors="replace")
            if not re.search(rf'"prefix"\s*:\s*"{re.escape(str(info.get("prefix")))}"', start):
                info = {}
        info = info or _mapping(self._set.get("info"))
        terms = _linked(_mapping(info.get("license")), "title")
        author = _linked(_mapping(info.get("author")), "name")
        name = info.get("name") or self._path.stem
        return terms and f"{name}{author and f' © {author}'}, {terms}"

    def art(self, name: str) -> Art:
        from ppgen.art.svg import load_svg

        try:
            data = self._svg(name).encode()
        except (KeyError, TypeError, ValueError, OverflowError):
            raise self._fault(f"has a damaged icon, {quoted(name)}") from None
        label = f"{quoted(name)} in {self.label}"
        return load_svg(data, self._path, self._folder, self._problems, label=label)

    def _svg(self, name: str) -> str:
        """An alias adds its turns and flips to its parent's, and its other values win."""
        chain = [dict(self.names[name])]
        while "body" not in chain[-1] and len(chain) < limits.NESTING:
            chain.append(dict(self.names[str(chain[-1]["parent"]).casefold()]))
        left, top, width, height = (
            float(next((each[key] for each in (*chain, self._set) if key in each), default))
            for key, default in _BOX.items()
        )
        turns, across, down = (
            sum(int(each.get(key, 0)) for each in chain) for key in ("rotate", "hFlip", "vFlip")
        )
        transform = (
            f"rotate({turns % 4 * 90}) scale({1 - across % 2 * 2} {1 - down % 2 * 2}) "
            f"translate({-left - width / 2} {-top - height / 2})"
        )
        width, height = (height, width) if turns % 2 else (width, height)
        box = f"{-width / 2} {-height / 2} {width} {height}"
        return _SVG.format(box, transform, chain[-1]["body"])

    def _fault(self, what: str) -> BadValue:
        return BadValue(f"{self.label} {what}", "use the set's own icons.json", "bad-image")


@lru_cache(maxsize=8)
def _read(path: Path, state: FileState | None) -> dict[str, Any]:
    """`state` renews the result when the file changes."""
    try:
        return _mapping(json.loads(read_bytes(path, limits.ASSET_BYTES)))
    except (ValueError, RecursionError):
        raise BadValue(f"{path.name} is not valid JSON", "copy it again", "bad-image") from None


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _linked(entry: dict[str, Any], key: str) -> str:
    name, address = str(entry.get(key) or ""), entry.get("url")
    return f"{name} ({address})" if name and address else name
