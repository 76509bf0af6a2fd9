"""Reads the designer's data, and turns the reader's guesses into the keys that settle them."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ppgen.game.game_keys import READING
from ppgen.model.columns import column_key
from ppgen.model.problems import InputError, Place, Problem, Problems, quoted
from ppgen.read.tables import ReadOptions, Table, read_table
from ppgen.scaffold.draft import scalar
from ppgen.scaffold.names import is_usual, likelihood


class Reading(NamedTuple):
    """With `options` stated, the file gives `table` and no guess. `headed` is with a header."""

    path: Path
    label: str
    options: ReadOptions
    table: Table
    headed: bool
    doubts: tuple[Problem, ...]

    def cells(self, column: str) -> list[str]:
        """The column as it prints; a YAML list prints with commas."""
        return [_flat(record.cells[column]) for record in self.table.records]

    def stated(self) -> dict[str, str]:
        """The component's keys, as YAML."""
        stated = {}
        for key in READING:
            if isinstance(value := getattr(self.options, key), tuple):
                stated[key] = f"[{', '.join(map(scalar, value))}]"
            elif value is not None:
                stated[key] = scalar(value) if isinstance(value, str) else str(value)
        return stated

    def renamed(self, names: dict[str, str]) -> "Reading":
        """With other names for the columns of a file that has no header."""
        columns = tuple(names.get(name, name) for name in self.options.columns or ())
        options = replace(self.options, columns=columns)
        table = read_table(self.path, self.label, options, Problems())
        return self._replace(options=options, table=table)


def _flat(cell: object) -> str:
    if isinstance(cell, dict):
        return ", ".join(f"{key} {_flat(value)}" for key, value in cell.items())
    return ", ".join(map(_flat, cell)) if isinstance(cell, list) else str(cell)


def read_settled(path: Path, label: str, sheet: str | None) -> Reading:
    """Raises InputError if the data cannot be read."""
    problems, options = Problems(), ReadOptions(sheet=sheet, formatting=True)
    if _is_one_to_a_line(path, label):
        options = replace(options, delimiter="tab")
        message = "only some lines have a comma, so each whole line was read as one cell"
        hint = "game.yaml now states `delimiter`; change it there if that is wrong"
        problems.warn("guessed-delimiter", message, Place(label), hint)
    table = read_table(path, label, options, problems)
    problems.raise_if_failed()
    reading = Reading(path, label, options, table, True, ())
    for problem in problems:
        reading = _settled(reading, problem)
    if _is_like_rest(reading):
        hint = "if there is no header, name the columns, as in `columns: [name, year]`"
        guess = Problem("warning", "guessed-header", "", Place(label, 1), hint)
        reading = _settled(reading, guess)
    return _with_units(reading)


def _is_like_rest(reading: Reading) -> bool:
    """Whether a stray usual word, such as "type", made a header of a row of a word list."""
    table = reading.table
    is_told = any(doubt.code == "guessed-header" for doubt in reading.doubts)
    if is_told or len(table.columns) < 4 or not table.positions or len(table.records) < 2:
        return False
    known = [key for key in table.columns if is_usual(key)]
    if len(known) * 3 > len(table.columns) or table.columns[0] in known:
        return False
    for key, heading in table.headings.items():
        cells = [*filter(None, reading.cells(key))]
        is_words = all(len(cell) <= 24 and cell[0].isalpha() for cell in cells)
        alike = sum(cell[0].isupper() == heading[0].isupper() for cell in cells)
        if not is_words or alike * 2 <= len(cells) or len(set(cells)) < 0.9 * len(cells):
            return False
    return table.records[0].place.line == 2 and not _has_headings(reading)


def _with_units(reading: Reading) -> Reading:
    """A row of units under the header is no card: each unit joins its column's heading."""
    table = reading.table
    if not (reading.headed and table.positions and len(table.records) > 2):
        return reading
    first, cells = table.records[0], {key: reading.cells(key) for key in table.columns}
    figures = [key for key in cells if any(cells[key][1:]) and all(map(_is_amount, cells[key][1:]))]
    units = {key: unit.strip("()[]") for key in figures if (unit := cells[key][0])}
    is_nameless = not any(cells[key][0].strip("-–—") for key in cells if key not in figures)
    is_units = any(unit not in "-–—Xx*?" for unit in units.values())
    if not is_units or any(map(_is_amount, units.values())) or not is_nameless:
        return reading
    names = [""] * (max(table.positions.values()) + 1)
    for key, position in table.positions.items():
        has_unit = units.get(key, "").strip("-–—") and not likelihood(key, "count")
        names[position] = table.headings[key] + (f" ({units[key]})" if has_unit else "")
    options = replace(reading.options, columns=tuple(names), header_row=first.place.line)
    message = "this row was taken for units, which print with the headings above them"
    hint = "if it is a card, delete `columns` and `header_row` in game.yaml"
    doubts = [
        doubt
        for doubt in reading.doubts
        if doubt.code != "doubtful-row" or doubt.place != first.place
    ]
    return reading._replace(
        options=options,
        table=read_table(reading.path, reading.label, options, Problems()),
        doubts=(*doubts, Problem("warning", "guessed-header", message, first.place, hint)),
    )


def _is_amount(cell: str) -> bool:
    return not cell or bool(re.fullmatch(r"[-+−]?\d[\d., ]*", cell))


def _is_one_to_a_line(path: Path, label: str) -> bool:
    """Whether it is a typed list of phrases, whose commas are punctuation."""
    if path.suffix.lower() not in (".txt", ".csv"):
        return False
    try:
        table = read_table(path, label, ReadOptions(delimiter="tab", columns=("line",)), Problems())
    except InputError:
        return False
    lines = [str(record.cells["line"]) for record in table.records[:300]]
    if table.columns != ("line",) or re.search(r"[;|]|,(?! |\d{3}\b)", "\n".join(lines)):
        return False
    cut = [line for line in lines if ", " in line]
    if not cut or len(cut) > 0.7 * len(lines) or _has_one_column(path, label):
        return False
    return not all(is_usual(column_key(part[:200])) for part in cut[0].split(","))


def _has_one_column(path: Path, label: str) -> bool:
    with suppress(InputError):
        table = read_table(path, label, ReadOptions(), problems := Problems())
        return len(table.columns) == 1 and not problems.errors
    return False


def _settled(reading: Reading, guess: Problem) -> Reading:
    options = reading.options
    offered = re.search(r"`\w+: ([^`]+)`", guess.hint)
    match guess.code:
        case "guessed-encoding" if offered:
            reading = reading._replace(options=replace(options, encoding=offered[1]))
        case "guessed-delimiter" if offered:
            reading = reading._replace(options=replace(options, delimiter=offered[1]))
        case "guessed-decimal":
            reading = reading._replace(options=replace(options, decimal=reading.table.decimal))
        case "guessed-groups":
            reading = reading._replace(options=replace(options, groups=reading.table.groups))
        case "guessed-header":
            reading, guess = _header_settled(reading, guess)
    added = [key for key in READING if getattr(reading.options, key) != getattr(options, key)]
    if added:
        hint = f"game.yaml now states {' and '.join(f'`{key}`' for key in added)}; "
        if "columns" in added and guess.place:
            hint += f"if the row is a header, add `header_row: {guess.place.line}`"
        else:
            hint += "change it there if that is wrong"
        guess = replace(guess, hint=hint)
    return reading._replace(doubts=(*reading.doubts, guess))


def _has_headings(reading: Reading) -> bool:
    """Whether the row that the reader doubts is a header all the same."""
    table = reading.table
    headings = list(table.headings.values())
    known = [
        is_usual(key) or likelihood(key, "peer") + likelihood(key, "language") > 0
        for key in table.columns
    ]
    if "column_1" in table.columns:
        return False
    if len(known) < 2:
        return all(map(is_usual, table.columns)) or _is_set_apart(table)
    if sum(known) * 2 > len(known) or all(h.endswith(("...", "…", ":")) for h in headings):
        return True
    columns = [reading.cells(key) for key in table.columns]
    if any(heading in cells for heading, cells in zip(headings, columns, strict=True)):
        return False
    stems = [key[:-1] for key in table.columns if re.search(r"\D\d$|_[a-h]$", key)]
    if len(set(stems)) < len(stems):
        return True  # Clue 1, Clue 2
    for heading, cells in zip(headings, columns, strict=True):
        if len(cells) > 2 and all(map(_is_sentence, cells)) and not _is_sentence(heading):
            return True
        filled = [*filter(None, cells)]
        if filled and all(map(_is_latin, filled)) and not _is_latin(heading):
            return True
        if len(filled) > 3 and len(set(filled)) * 2 <= len(filled):
            return True  # a few kinds, and it is none of them
    if headings[0][0].isupper() and all(cell[:1].islower() for cell in columns[0]):
        return True
    plurals = [cell.endswith("s") for cells in columns for cell in cells if cell]
    if all(heading.endswith("s") for heading in headings) and sum(plurals) * 2 < len(plurals):
        return True  # each names the kind of thing below it
    return len(headings) < 4 and all(h[0].isupper() and not _is_sentence(h) for h in headings)


def _is_latin(cell: str) -> bool:
    return all(ord(char) < 0x250 for char in cell if char.isalpha())


def _is_sentence(cell: str) -> bool:
    return cell.rstrip("\"'”’)").endswith((".", "!", "?")) or len(cell) > 40


def _is_set_apart(table: Table) -> bool:
    """Whether a blank line follows the first line, and no other: the list's title."""
    lines = [record.place.line or 0 for record in table.records]
    return len(lines) > 2 and lines == [*range(3, 3 + len(lines))]


def _header_settled(reading: Reading, guess: Problem) -> tuple[Reading, Problem]:
    """A row that may be data is kept as a card: one too many is seen, and one too few is not."""
    line = guess.place.line if guess.place and guess.place.line else 1
    table = reading.table
    if "`columns:" not in guess.hint or _has_headings(reading):
        return reading._replace(options=replace(reading.options, header_row=line)), guess
    names = [""] * (max(table.positions.values(), default=-1) + 1)
    for position in table.positions.values():
        names[position] = f"column_{position + 1}"
    # Titles above the data are skipped by calling the last of them the header.
    for header_row in (None, *range(line - 1, 0, -1)):
        options = replace(reading.options, columns=tuple(names), header_row=header_row)
        with suppress(InputError):
            again = read_table(reading.path, reading.label, options, Problems())
            if again.records and again.records[0].place.line == line:
                if len(again.records) > len(table.records):
                    first = quoted(next(filter(None, again.records[0].cells.values()), ""))
                    message = f"{first} may be a column's name, but its row was kept as a card"
                    guess = replace(guess, message=message)
                return reading._replace(options=options, table=again, headed=False), guess
    return reading, guess
