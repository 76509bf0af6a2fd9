"""The keys that make HTML, values and other tools' codes in the cells print as they were meant."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ppgen.model.paint import parse_color
from ppgen.model.problems import Place, Problems, quoted
from ppgen.scaffold.reading import Reading
from ppgen.text.foreign import keys_called_for

_BRACES = re.compile(r"\{\{\s*([^{}]*?)\s*\}\}")
_MEANT = re.compile(r"<su[bp]>|<s>|[^>]<\w|</\w+>[^<]")  # raised, struck, or part of a cell
# A tag that stands as a word and is never closed, as in a quiz about HTML.
_MENTIONED = re.compile(r"(?is)(?<!\S)<(?!br|hr|li)(\w+)>(?=$|[?.,!]|\s[a-z])(?!.{0,2000}</\1>)")
# Codes for symbols: @[Coin], [[Coin]], [credit] and {T}.
_CODE = re.compile(
    r"@\[(\w[\w -]{0,20})\]|\[\[(\w[\w -]{0,20})\]\]|(?<![\[\\])\[([^\W\d][\w-]{0,20})\](?![({])"
    r"|(?<![{$\]])\{(\w[\w/-]{0,20})\}(?!\})"
)
_MOST_CODES = 60
UNKNOWN = "?"
SYMBOL = "symbol"  # the icon that prints a code's name


class MarkupKeys(NamedTuple):
    """For game.yaml. `unknown` are the values that cells name, and that nothing gives."""

    kinds: tuple[str, ...] = ()
    replace: tuple[tuple[str, str], ...] = ()
    unknown: tuple[str, ...] = ()
    mentions_tags: bool = False  # so that they must print as typed


def markup_for(
    reading: Reading,
    columns: Sequence[str],
    texts: Sequence[str],
    icon: Callable[[str], bool],
    problems: Problems,
) -> MarkupKeys:
    """A kind that could stop the build or lose a word stays off, and gets `raw-markup`.

    `columns` are all that print, and `texts` those of them that print on white. `icon` declares
    the picture of a name, if there is one.
    """
    table = reading.table
    cells = {
        cell: table.place(record, column)
        for column in columns
        for cell, record in zip(reading.cells(column), table.records, strict=True)
    }
    kinds, replace = keys_called_for(cells)
    kinds = [kind for kind in kinds if kind != "spans"]  # its styles are not known
    replace |= _symbols(cells, icon, problems)
    if mentions_tags := any(map(_MENTIONED.search, cells)):
        kinds = [kind for kind in kinds if kind != "html"]
    names = {name: place for cell, place in cells.items() for name in _BRACES.findall(cell)}
    if not all(re.fullmatch(r"[a-z][a-z0-9_]*", name) for name in names) or names.keys() & {
        "game", "row", "piece", "page"
    }:  # fmt: skip
        kinds, names = [kind for kind in kinds if kind != "values"], {}
    unknown = [name for name in names if name not in (*table.columns, "players")]
    for name in unknown:
        message = f"no column gives {quoted(name)}, so it prints as {UNKNOWN}"
        problems.warn("missing-value", message, names[name], "set it under values in game.yaml")
    if _is_formatted(reading, columns, texts):
        kinds.append("cells")
    return MarkupKeys(tuple(kinds), tuple(replace.items()), tuple(unknown), mentions_tags)


def _symbols(
    cells: dict[str, Place], icon: Callable[[str], bool], problems: Problems
) -> dict[str, str]:
    """Each code becomes the picture of its name, or else that name on a small plate."""
    found: dict[str, tuple[str, Place]] = {}
    for cell, place in cells.items():
        for code in _CODE.finditer(cell):
            name = code[code.lastindex or 0]
            is_sound = code[0] == cell and cell[0] == "["  # as a dictionary gives it
            if not is_sound and f"[/{name}]" not in cell:
                found.setdefault(code[0], (name, place))
    if len(found) > _MOST_CODES:
        return {}
    meanings, plates = {}, []
    for typed, (name, _) in found.items():
        slug = re.sub(r"[\W_]+", "-", name).casefold()
        if slug[0].isalpha() and icon(slug):
            meanings[typed] = f":{slug}:"
        else:
            meanings[typed] = f":{SYMBOL}({name.replace('_', ' ')}):"
            plates.append(typed)
    if plates:
        message = f"{quoted(' '.join(plates), 60)}: each such code prints as its name on a plate"
        hint = "for a picture, declare an icon, and name it under replace in game.yaml"
        problems.note("guessed-symbol", message, found[plates[0]][1], hint)
    return meanings


def _is_formatted(reading: Reading, columns: Sequence[str], texts: Sequence[str]) -> bool:
    """Whether formatting means something here, and no color of the sheet's would hide a word."""
    found = [(c, r.html[c]) for r in reading.table.records for c in columns if c in r.html]
    for column, html in found:
        for color in re.findall(r'<font color="(#\w{6})"', html):
            if column not in texts or parse_color(color).luminance > 0.3:
                return False
    return any(_MEANT.search(html) for _, html in found)
