"""What declares a key, and the checks that every mapping in a game goes through."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeVar

from ppgen.game.parsers import TEXT, Parser
from ppgen.model.problems import Problems, closest, error, quoted, suggest
from ppgen.model.tree import Map, Scalar, Seq, Tree, place_of

T = TypeVar("T")

# What people write, where spelling alone would not find the key.
_MEANT = {
    "size": "font_size",
    "padding": "pad",
    "margin": "pad",
    "border": "stroke",
    "src": "image",
    "spacing": "gap",
    "name": "title",
    "layout": "front",
    "copies": "count",
    "quantity": "count",
}


class Key(NamedTuple):
    """The loader, the JSON Schemas and the reference tables are all made from these.

    `help` is Markdown. `default` is written as a designer would write it. `kinds` are those of box,
    or the shapes of component, that can use the key; none means all.
    """

    help: str
    parser: Parser[Any] = TEXT
    default: str = ""
    kinds: tuple[str, ...] = ()
    required: bool = False


def mapping(tree: Tree, what: str, keys: Collection[str] | None, problems: Problems) -> Map:
    """The tree as a Map, with each key outside `keys` reported. Raises InputError if it is none."""
    if tree == "":
        empty = Map()
        empty.place = tree.place
        return empty
    if not isinstance(tree, Map):
        hint = "write it as key: value lines, with a space after each colon"
        raise error("bad-value", f"{what} must be a mapping", tree.place, hint)
    for key in tree:
        if keys is not None and key not in keys and key != "$schema":
            if _MEANT.get(key) in keys:
                hint = f'did you mean "{_MEANT[key]}"?'
            elif tree[key] == "" and ":" in key:
                hint = "put a space after the colon"
            elif tree[key] == "":
                hint = suggest(key, keys, "inside { }, text that holds a comma needs quotes")
            else:
                hint = suggest(key, keys)
            problems.error("unknown-key", f"{what} has no key {quoted(key)}", place_of(key), hint)
    return tree


def lacks(owner: Map, key: str, keys: Collection[str]) -> bool:
    """Whether `key` is absent, and not just misspelled, which `mapping` has reported."""
    strays = (other for other in owner if other not in keys)
    return key not in owner and all((_MEANT.get(s) or closest(s, keys)) != key for s in strays)


def single(tree: Tree, what: str) -> Scalar:
    if isinstance(tree, Scalar):
        return tree
    hint = 'put the text in quotes if it holds ": " or starts with [ or {'
    raise error("bad-value", f"{what} must be a single value", tree.place, hint)


def several(tree: Tree | None) -> list[Tree]:
    """A list, where one item may stand alone."""
    if tree is None or tree == "":
        return []
    return list(tree) if isinstance(tree, Seq) else [tree]


def setting(owner: Map, key: str, read: Callable[[str], T], default: T, problems: Problems) -> T:
    """The key's value as `read` makes it; `default` if it is absent, or faulty and reported."""
    if key in owner:
        with problems.collecting(owner[key].place):
            return read(str(single(owner[key], key)))
    return default


def reader(owner: Map, keys: Mapping[str, Key], problems: Problems) -> Callable[..., Any]:
    """Gives a key's value by its name. If that is absent or faulty: a default given, or its own."""

    def read(name: str, default: Any = None) -> Any:
        key = keys[name]
        if default is None and key.default:
            default = key.parser(key.default)
        return setting(owner, name, key.parser.read, default, problems)

    return read


def is_in_format(tree: Map, format: int, what: str) -> bool:
    """Whether the file states that format. Raises InputError if it states a newer one."""
    stated = tree.get("format")
    if isinstance(stated, str) and re.fullmatch(r"\d{1,9}", stated) and int(stated) > format:
        message = f"this {what} is in format {stated}, and this ppgen reads up to format {format}"
        raise error("newer-format", message, stated.place, "upgrade ppgen")
    return stated == str(format)
