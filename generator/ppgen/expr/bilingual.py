"""Text under `--lang`: the original to all logic, with its translation carried along for print."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from operator import getitem
from typing import Any

from ppgen.expr.values import (
    Cell,
    CommaFloat,
    CommaInt,
    Number,
    Value,
    as_number,
    check_length,
    printed,
)
from ppgen.model import limits
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, plural, quoted
from ppgen.model.tree import Scalar, Tree

_PICTURE = lazy_pattern(r"(?i).*\.(svgz?|png|jpe?g|webp|gif|tiff?|bmp)")
# What stands before and after a value that is part of an icon's name, or of a path in Markdown.
_ICON_OPENS, _ICON_CLOSES = re.compile(r"(?<![\w\\]):[\w-]*\Z|::\Z"), re.compile(r"[\w-]*:")
_SWAPPED = str.maketrans(".,", ",.")
_PATH_OPENS = lazy_pattern(r"\]\([^)\n]*\Z")


class Translatable(Scalar):
    """A template whose result is read by people; any other names a file, a color or a style."""

    __slots__ = ()


class Reworded(Scalar):
    """One of the game's `values`, with the source of its translation."""

    __slots__ = ("translation",)
    translation: Tree


class Translated(Cell):
    """As a string it is the original, so that whatever compares it or looks it up is unchanged."""

    __slots__ = ("original", "words")
    original: str
    words: str

    @property
    def number(self) -> Number | None:
        return as_number(self.original)

    def __bool__(self) -> bool:
        return bool(self.original)

    def __eq__(self, other: object) -> bool:
        return bool(self.original == original(other))

    __hash__ = str.__hash__

    def _order(self, other: object) -> float:
        theirs = original(other)
        return int(self.original > theirs) - int(self.original < theirs)

    def __getitem__(self, index: Any) -> Any:
        return in_both(getitem)(self, index)

    def lower(self) -> Any:
        return _paired(self.original.lower(), self.words.lower())

    def __str__(self) -> str:
        """Jinja calls str on all that it prints."""
        return self

    def __repr__(self) -> str:
        """Rows share a face if their cells' reprs agree."""
        return f"Translated({self.original!r}, {self.words!r})"


class Formatted(Translated):
    """A workbook's cell: plain to all logic and to filters, and HTML in print."""

    __slots__ = ()


_PAIRS = frozenset((Translated, Formatted))


def formatted(cell: Value, html: str) -> Value:
    if not isinstance(cell, str) or not cell.strip():
        return cell
    pair = Formatted(cell)
    pair.original, pair.words = original(cell), html
    return pair


def with_comma(text: str, number: Value) -> str:
    """A number as people read it. A length or an angle still takes it with a point."""
    if not isinstance(number, CommaInt | CommaFloat):
        return text
    return _paired(text, text.translate(_SWAPPED))


def original(value: Value) -> Value:
    return value.original if isinstance(value, Translated) else value


def words(value: Value) -> Value:
    return value.words if isinstance(value, Translated) else value


def _paired(text: str, translation: str) -> str:
    if str.__eq__(text, translation):
        return text
    check_length(len(translation))
    pair = Translated(text)
    pair.original, pair.words = text, translation
    return pair


def translated(value: Value, translation: Value) -> Value:
    """A cell or a value with its translation, part by part. Raises BadValue if they do not match.

    A picture's file, and text that has no original, take the original's place altogether.
    """
    if isinstance(value, dict) and isinstance(translation, dict):
        return value | {k: translated(value.get(k, ""), v) for k, v in translation.items()}
    if translation == "" and isinstance(value, list | dict):
        return value
    if value in ("", []) or (isinstance(translation, str) and _PICTURE.fullmatch(translation)):
        return translation
    if isinstance(value, list):
        parts = translation if isinstance(translation, list) else listed(printed(translation))
        return [translated(*pair) for pair in _matched(value, parts)]
    text = original(as_text(value))
    return _paired(text if isinstance(value, str) else Cell(text), words(as_text(translation)))


def listed(text: str) -> list[Cell]:
    """The items of a list that is typed in one cell."""
    return [Cell(item.strip()) for item in re.split(r"[,;\n]", text) if item.strip()]


def _matched(items: list[Value], translations: list[Value]) -> list[tuple[Value, Value]]:
    if len(items) != len(translations):
        raise unmatched(len(items), len(translations), quoted(words(as_text(translations))))
    return list(zip(items, translations, strict=True))


def unmatched(items: int, translations: int, what: str) -> BadValue:
    message = f"{what} has {plural(translations, 'item')}, and translates a list of {items}"
    return BadValue(message, "translate each item, in the same order")


def in_both(function: Callable[..., Value]) -> Callable[..., Value]:
    """Makes a function of text work on the translation too."""

    @wraps(function)
    def both(*arguments: Value, **keywords: Value) -> Value:
        if Translated not in map(type, arguments):
            return function(*map(original, arguments), **keywords)
        result = function(*map(original, arguments), **keywords)
        try:
            other = function(*map(words, arguments), **keywords)
        except IndexError:  # the translation is shorter
            other = ""
        if isinstance(result, list):
            return [_paired(*pair) for pair in _matched(result, other)]
        return _paired(result, other) if isinstance(result, str) else result

    return both


def as_text(value: Value) -> str:
    """Like `printed`, but keeps the translations within a list."""
    if isinstance(value, list | tuple):
        return joined([as_text(item) for item in value], ", ")
    return with_comma(printed(value), value) if type(value) is CommaFloat else printed(value)


as_cell = in_both(lambda text: Cell(text))


def joined(parts: Sequence[str], separator: str = "") -> str:
    text = separator.join(parts)
    if _PAIRS.isdisjoint(map(type, (*parts, separator))):
        return text
    return _paired(text, joined_words(parts, words(separator)))


def joined_words(
    parts: Sequence[str], separator: str = "", limit: int = limits.EXPRESSION_SIZE
) -> str:
    """The translation of the whole, in which `:{{ type }}:` still names the same icon."""
    said = list(parts)
    for index, part in enumerate(parts):
        if isinstance(part, Translated) and (separator or not _is_name(parts, index)):
            said[index] = part.words
    if sum(map(len, said)) + len(separator) * len(said) > limit:
        raise limits.exceeded("the text", limit, "characters")
    return separator.join(said)


def _is_name(parts: Sequence[str], index: int) -> bool:
    before = "".join(original(part)[-200:] for part in parts[max(index - 4, 0) : index])
    after = "".join(original(part)[:60] for part in parts[index + 1 : index + 4])
    is_icon = _ICON_OPENS.search(before) and _ICON_CLOSES.match(after)
    return bool(is_icon or _PATH_OPENS.search(before))
