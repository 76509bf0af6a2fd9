"""Numbers as people type them, and whether a table writes its decimals with a comma."""

import re
from collections.abc import Iterable, Sequence

from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import Place, Problems, quoted
from ppgen.read.tables.table import Record

_NUMBER = lazy_pattern(r"[-+−]?[$€£¥]? ?(\d[\d.,\xa0\u202f]{0,30}?|[.,]\d{1,20})\s?[%$€£¥]?")
_EITHER = lazy_pattern(r"[1-9]\d{0,2}([.,])\d{3}")  # a thousand and more, or one and a bit
_DECIMAL = {
    ".": lazy_pattern(r"(\d*|\d{1,3}([,\s]\d{3})+)\.\d+|\d{1,3}(,\d{3}){2,}"),
    ",": lazy_pattern(r"(\d*|\d{1,3}([.\s]\d{3})+),\d+|\d{1,3}(\.\d{3}){2,}"),
}
_NAMES = {".": "point", ",": "comma"}


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def value_of(text: str, decimal: str) -> float | None:
    """The number in a cell, without its unit."""
    if not (match := _NUMBER.fullmatch(text)):
        return None
    try:
        value = float(re.sub(rf"[^\d{decimal}]", "", match[1]).replace(",", "."))
    except ValueError:
        return None
    return -value if text[0] in "-−" else value


def find_decimal(
    columns: Iterable[Sequence[object]],
    records: Sequence[Record],
    usual: str | None,
    problems: Problems,
) -> str:
    """The decimal sign in use. `usual` is the one that the file's format suggests, if any."""
    sure: dict[str, tuple[str, Place]] = {}
    unsure: dict[str, tuple[str, Place]] = {}
    for cells in columns:
        for (sign, certain), text in _evidence(cells).items():
            found = sure if certain else unsure
            found.setdefault(sign, (text, records[cells.index(text)].place))
    if len(sure) == 1:
        [sign] = sure
        doubt = sure[","] if (sign, usual) == (",", ".") else None
    else:
        sign = usual or "."
        other = "," if sign == "." else "."
        doubt = sure.get(other) or unsure.get(other)
        doubt = doubt or (unsure.get(sign) if usual != "." else None)
        if not sure and not unsure:
            return "."
    if doubt:
        text, place = doubt
        message = f"{quoted(text)} can be read two ways; the table was read with a decimal"
        hint = 'state `decimal: ","` or `decimal: "."`; the cell prints as typed either way'
        problems.warn("guessed-decimal", f"{message} {_NAMES[sign]}", place, hint)
    return sign


def _evidence(cells: Sequence[object]) -> dict[tuple[str, bool], str]:
    """A column's first cell for each (sign, whether it is surely the decimal one)."""
    short = [cell for cell in cells if isinstance(cell, str) and len(cell) < 24]
    found: dict[tuple[str, bool], str] = {}
    for text in [cell for cell in dict.fromkeys(short) if "," in cell or "." in cell][:2000]:
        if not (match := _NUMBER.fullmatch(text)):
            continue
        if either := _EITHER.fullmatch(match[1]):
            found.setdefault((either[1], False), text)
        elif signs := [sign for sign, form in _DECIMAL.items() if form.fullmatch(match[1])]:
            found.setdefault((signs[0], True), text)
        elif match[1][-1].isdigit():
            return {}  # 1,2,3 or 1.2.2024: a column of lists or dates
    return found
