"""A component's `pages`: pieces that another program laid out. `ppgen.outside` reads them."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ppgen.game import keys
from ppgen.game.game_keys import ANY_COMPONENT, PAGES, PIECES
from ppgen.game.library import Library
from ppgen.game.model import Component, LaidOutDeck
from ppgen.model.problems import BadValue, InputError, Place, Problem, error, placed, quoted
from ppgen.model.tree import Map, Scalar, Tree
from ppgen.model.units import Size, parse_length

_FOR_PAGES = (
    *(name for name in ANY_COMPONENT if name != "markup"),
    *("pages", "shape", "radius", "hidden", "two_sided", "at_least", "marks", "throwaway", "tile"),
)
_KEYS = {key.replace("_", "-"): key for key in (*PAGES, "size")} | {"pages": "range"}  # by flag
_VALUE = r"\d[\w.,-]*|auto|poker|even|odd|first|last|after|reversed|none|beside|below|fold|side|top"
_FLAG = rf"(?<!\S)--([a-z-]+)(?: ({_VALUE})\b( (?=--))?)?"
_SHAPES = ("rectangle", "rounded", "circle", "hexagon")


class Wanted(NamedTuple):
    """The files of a component. `flags` are those of `ppgen impose cards`, by name."""

    component: str
    path: Path
    flags: dict[str, Any]


DeckReader = Callable[[Wanted, Library], LaidOutDeck]


def with_pages(
    component: Component, spec: Map, library: Library, read_deck: DeckReader | None
) -> Component:
    """Without `read_deck` it has no pieces. Raises InputError."""
    problems = library.problems
    for name in spec:
        if name not in _FOR_PAGES and (name in PIECES or name in ("markup", "holds", "panels")):
            hint = "backs and copies go under pages, as in pages: {file: deck.pdf, back: back.pdf}"
            problems.error("bad-value", f"{name} does not go with pages", spec[name].place, hint)
    if component.shape not in _SHAPES and "shape" in spec:
        message = f"pages cannot be shaped as a {component.shape}"
        raise error("bad-value", message, spec["shape"].place, f"use {', '.join(_SHAPES)}")
    if not isinstance(size := component.size, Size) and "size" in spec:
        message = "the size of pages cannot follow the paper"
        raise error("bad-value", message, spec["size"].place, "leave size out, or write a4")
    path, flags = _stated(spec["pages"], library)
    if read_deck is None:
        return component
    flags["size"] = component.size_on(size) if isinstance(size, Size) else None
    with _in_the_games_terms(library, spec["pages"].place):
        deck = read_deck(Wanted(component.name, path, flags), library)
    if component.two_sided and not deck.has_backs:
        hint = "under pages, add back or back_pages"
        problems.error("missing-key", "a two_sided component needs a back", component.place, hint)
    return replace(component, size=deck.size, landscape=False, rows=deck.rows, pages=deck)


@contextmanager
def _in_the_games_terms(library: Library, place: Place) -> Iterator[None]:
    """The reader of outside decks speaks of flags and whole paths. A game has keys and a folder."""

    def reworded(problem: Problem) -> Problem:
        where = problem.place or place
        if os.path.isabs(where.file):
            where = where._replace(file=library.folder.label(Path(where.file)))
        advice, _, file = problem.hint.partition("--back ")
        message, hint = (re.sub(_FLAG, _as_key, text) for text in (problem.message, problem.hint))
        if os.path.isabs(file):
            hint = f"{advice}back: {library.folder.label(Path(file))}"
        return replace(problem, message=message, hint=hint, place=where)

    try:
        with library.problems.diverted() as found, placed(place):
            yield
    except InputError as failure:
        raise InputError(*map(reworded, failure.problems)) from None
    finally:
        for problem in found:
            library.problems.add(reworded(problem))


def _as_key(flag: re.Match[str]) -> str:
    """`--grid auto` as `grid: auto`."""
    name, value, has_next = flag.groups()
    if name not in _KEYS:
        return flag[0]
    if value := "true" if name == "crop" else value:
        return f"{_KEYS[name]}: {value}{' and ' if has_next else ''}"
    return _KEYS[name]


def _stated(tree: Tree, library: Library) -> tuple[Path, dict[str, Any]]:
    if isinstance(tree, Scalar):
        return _found(tree, library), {}
    stated = keys.mapping(tree, "pages", PAGES, library.problems)
    if "file" not in stated:
        raise error("missing-key", "pages needs a file", stated.place, "add file: deck.pdf")
    read = keys.reader(stated, PAGES, library.problems)
    flags: dict[str, Any] = {}
    for name, value in stated.items():
        with placed(value.place):
            if name in ("grid_start", "grid_gap"):
                flags[name] = _pair(keys.several(value), name)
            elif name == "back" or (name == "copies" and "." in str(value)):
                flags[name] = str(_found(keys.single(value, name), library))
            elif name in PAGES and name != "file":
                flags["pages" if name == "range" else name] = read(name, "") or None
    if flags.get("trim") is None and "trim" in stated:
        flags["trim"] = 0.0
    return _found(keys.single(stated["file"], "file"), library), flags


def _pair(parts: Sequence[Tree], name: str) -> tuple[float, ...]:
    if len(parts) != 2:
        raise BadValue(f"{name} takes two lengths", "write [10, 12]")
    return tuple(parse_length(keys.single(part, name)) for part in parts)


def _found(name: Scalar, library: Library) -> Path:
    with placed(name.place):
        if not name.strip():
            raise BadValue(f"{quoted(name)} names no file", "name a PDF or a folder of pictures")
        return library.folder.find_all(name)
