"""A game that is not written yet, and the quoting that its files need."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

# By path within the game: the content of a new file, or the file to copy.
Files = dict[str, str | bytes | Path]

_KEYWORDS = {"and", "or", "not", "in", "is", "if", "else", "true", "false", "none"}
_BUILT_IN = {"game", "row", "loop", "self", "range"}
_OF_THE_LAYOUTS = {"card_color", "card_ink", "card_art", "card_turn", "back_file"}


class Choices(NamedTuple):
    """What became of one table. `columns` pairs a part of the card with what fills it."""

    component: str
    source: str
    pieces: int
    size: str
    least_type: float
    columns: tuple[tuple[str, str], ...]
    left_out: tuple[tuple[str, str], ...]  # each with its reason


class Draft(NamedTuple):
    files: Files
    choices: tuple[Choices, ...] = ()


def literal(text: str) -> str:
    """In double quotes, with escapes that YAML and Jinja read alike."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)


def scalar(text: str) -> str:
    """For YAML, in quotes only if it needs them."""
    is_plain = re.fullmatch(r"[^\W\d]([\w ./-]*\w)?", text)
    return text if is_plain and text.lower() not in ("true", "false", "null") else literal(text)


def template(source: str) -> str:
    """For YAML, in the quotes that leave its expressions most readable."""
    if '"' in source or "\\" in source:
        return "'" + source.replace("'", "''") + "'"
    return f'"{source}"'


def reference(column: str) -> str:
    """How an expression names the column."""
    is_name = column.isidentifier() and re.fullmatch(r"[^\W\d_]\w*", column)
    is_taken = column in _KEYWORDS | _BUILT_IN | _OF_THE_LAYOUTS
    return column if is_name and not is_taken else f'row["{column}"]'


def wording(text: str, supplied: Collection[str] = ()) -> str:
    """A heading or a folder's name, made safe to print. The game's own fonts have `supplied`."""
    words = " ".join(re.sub(r"[{}*:\\_]", " ", text).split())
    absent = set(unprintable(words)) - set(supplied)
    return "".join("?" if char in absent else char for char in words)


def spaced(key: str) -> str:
    """With atomicMass or AtomicMass as two words."""
    is_joined = re.fullmatch(r"[A-Za-z][a-z]{2,}([A-Z][a-z]+)+", key)
    return re.sub(r"(?<=.)[A-Z]", lambda m: f" {m[0].lower()}", key) if is_joined else key


def unprintable(text: str) -> list[str]:
    """The characters that neither the bundled fonts nor the installed ones have, in order."""
    chars = [char for char in dict.fromkeys(text) if not (" " <= char <= "~" or char == "\n")]
    if not chars:
        return []
    from ppgen.text.lettering import Letterer

    letterer = Letterer()
    return [char for char in chars if letterer.printable(char) != char]
