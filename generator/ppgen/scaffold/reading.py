"""Reads the designer's data, and turns the reader's guesses into the keys that settle them."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ppgen.game.game_keys import READING
from ppgen.model.problems import InputError, Problem, Problems, quoted
from ppgen.read.tables import ReadOptions, Table, read_table
from ppgen.scaffold.draft import scalar
from ppgen.scaffold.names import is_usual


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
    table = read_table(path, label, options, problems)
    problems.raise_if_failed()
    reading = Reading(path, label, options, table, True, ())
    for problem in problems:
        reading = _settled(reading, problem)
    return reading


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


def _header_settled(reading: Reading, guess: Problem) -> tuple[Reading, Problem]:
    """A row that may be data is kept as a card: one too many is seen, and one too few is not."""
    line = guess.place.line if guess.place and guess.place.line else 1
    table = reading.table
    if "`columns:" not in guess.hint or all(map(is_usual, table.columns)):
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
