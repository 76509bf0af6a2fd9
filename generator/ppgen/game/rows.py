"""A component's rows: read, checked against its fields, combined and counted."""

import itertools
import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ppgen.expr.bilingual import original
from ppgen.expr.expression import Listed, Scope, expression, is_template, structure, value_now
from ppgen.expr.values import Cell, CommaCell, Value, items_of, plain, printed, whole_number
from ppgen.game import keys
from ppgen.game.fields import read_fields
from ppgen.game.game_keys import READING
from ppgen.game.library import Library
from ppgen.game.model import Row
from ppgen.game.translation import Translator
from ppgen.model import limits
from ppgen.model.columns import column_key
from ppgen.model.problems import (
    InputError,
    Place,
    Problems,
    closest,
    error,
    placed,
    quoted,
    suggest,
)
from ppgen.model.tree import Map, Scalar, Tree
from ppgen.read.tables import ReadOptions, Table, read_table, table_of

COUNT_COLUMNS = ("count", "qty", "quantity", "copies")
NAME_COLUMNS = ("name", "title", "card_name", "card")
_TIMES = re.compile(r"(?i)[x×х] ?(\d{1,9})|(\d{1,9}) ?[x×х]")

# A row before it is counted: its values, its place, and the place of each column.
_Raw = tuple[Scope, Place, Callable[[str], Place]]


def read_rows(
    spec: Map, scope: Scope, library: Library, translator: Translator
) -> tuple[tuple[Row, ...], dict[str, str]]:
    """With their headings. Reports faulty rows, and raises InputError for unreadable data."""
    problems = library.problems
    headings, raws = _read_data(spec, scope, library)
    translator.translate_rows(headings, [(values, locate) for values, _, locate in raws])
    for field in read_fields(spec, headings, library):
        headings.setdefault(field.column, field.column)
        for values, _, locate in raws:
            with problems.collecting(place := locate(field.column)):
                values[field.column] = field.value(values, scope, place)
    axes = _axes(spec, scope, problems)
    if len(raws) * math.prod(map(len, axes.values())) > limits.PIECES:
        raise InputError(limits.exceeded("the component", limits.PIECES, "pieces").at(spec.place))
    count_column = _count_column(spec, headings, raws, problems)
    named_by = [name for name in NAME_COLUMNS if name in headings]
    named_by = [*(named_by or [name for name in headings if name != count_column])[:1], *axes]
    counter = _Counter(spec, scope, count_column, problems)
    rows, number = [], 1
    combinations = itertools.product(*axes.values()) if raws else ()
    for (cells, place, locate), combination in itertools.product(raws, combinations):
        values = cells | dict(zip(axes, combination, strict=True))
        if copies := counter.copies(values, locate):
            name = " ".join([_label(values[column]) for column in named_by]).strip()
            rows.append(Row(values, copies, name, number, place, locate))
            number += copies
        if number - 1 > limits.PIECES:
            raise InputError(limits.exceeded("the component", limits.PIECES, "pieces").at(place))
    return tuple(rows), headings | {axis: axis for axis in axes}


def times(text: str) -> int | None:
    """The number of a count that is written x4 or 4x."""
    match = _TIMES.fullmatch(text)
    return int(match[1] or match[2]) if match else None


def _read_data(spec: Map, scope: Scope, library: Library) -> tuple[dict[str, str], list[_Raw]]:
    source = spec.get("data")
    if source is None:
        return {}, [_written_at(spec.place, {})]
    if isinstance(source, Scalar) and is_template(source):
        return _from_values(source, scope)
    table = _table(spec, source, library)
    if not table.records:
        hint = "add a row below the header"
        raise error("empty-data", "the data has no rows", source.place, hint)
    cell = CommaCell if table.decimal == "," else Cell
    raws: list[_Raw] = []
    for record in table.records:
        values = {k: cell(v) if isinstance(v, str) else plain(v) for k, v in record.cells.items()}
        raws.append((values, record.place, partial(table.place, record)))
    return {column: table.headings[column] for column in table.columns}, raws


def _table(spec: Map, source: Tree, library: Library) -> Table:
    problems = library.problems
    stated = keys.reader(spec, READING, problems)
    columns, groups = (
        tuple(str(keys.single(name, key)) for name in keys.several(spec.get(key)))
        for key in ("columns", "groups")
    )
    singles = ("sheet", "encoding", "delimiter", "header_row", "decimal")
    options = ReadOptions(
        **{key: stated(key) for key in singles},
        columns=columns or None,
        groups=groups if "groups" in spec else None,
        place=source.place,
        read=_names_read(spec, library),
        in_game=True,
    )
    if not isinstance(source, Scalar):
        return table_of(source, problems, options)
    with placed(source.place):
        path = library.folder.find(source)
        return read_table(path, library.folder.label(path), options, problems)


def _names_read(spec: Map, library: Library) -> frozenset[str] | None:
    """The columns that the component's layouts and fields ask for; None if it may be any."""
    compiler = replace(library.compiler, problems=Problems())
    fields = spec.get("fields")
    names = {*fields} if isinstance(fields, Map) else set()
    for side in ("front", "back"):
        if spec.get(side, "") != "":
            read = compiler.reference(spec[side]).names
            if read is None or "row" in read:
                return None
            names |= read
    return frozenset(map(column_key, names))


def _from_values(source: Scalar, scope: Scope) -> tuple[dict[str, str], list[_Raw]]:
    """`data: "{{ deck }}"` takes its rows from a shared value."""
    found = value_now(expression(source, source.place), scope)
    if isinstance(found, dict):
        found = [
            {"name": k, **(v if isinstance(v, dict) else {"value": v})} for k, v in found.items()
        ]
    records = [item if isinstance(item, dict) else {"name": item} for item in items_of(found)]
    headings = {column_key(str(name)): str(name) for record in records for name in record}
    blank = dict.fromkeys(headings, Cell())
    rows = [blank | {column_key(str(k)): v for k, v in record.items()} for record in records]
    places = found.places if isinstance(found, Listed) else [source.place] * len(rows)
    return headings, list(map(_written_at, places, rows))


def _written_at(place: Place, values: Scope) -> _Raw:
    return values, place, lambda column: place


def _axes(spec: Map, scope: Scope, problems: Problems) -> dict[str, list[Value]]:
    if "combine" not in spec:
        return {}
    axes = {}
    for name, tree in keys.mapping(spec["combine"], "combine", None, problems).items():
        formula = expression(tree, tree.place) if isinstance(tree, Scalar) else structure(tree)
        axes[column_key(name)] = items_of(value_now(formula, scope))
    return axes


def _label(value: Value) -> str:
    while isinstance(value, dict):
        value = value.get("name", next(iter(value.values()), ""))
    if isinstance(value, list):
        return " ".join(map(_label, value[:3]))
    return str(original(printed(value)))


def _count_column(
    spec: Map, headings: dict[str, str], raws: list[_Raw], problems: Problems
) -> str | None:
    if "count_column" in spec:
        name = keys.single(spec["count_column"], "count_column")
        if column_key(name) in headings:
            return column_key(name)
        if name.lower() != "none":
            hint = suggest(name, headings.values())
            problems.error("unknown-field", f"there is no column {quoted(name)}", name.place, hint)
        return None
    found = [column for column in headings if column in COUNT_COLUMNS]
    if len(found) > 1:
        message = f"both {' and '.join(found)} could give the number of copies"
        problems.error("ambiguous-count", message, spec.place, f"add count_column: {found[0]}")
    for column in () if found else headings:
        meant = closest(column, COUNT_COLUMNS)
        misspelled = meant and (sorted(column) == sorted(meant) or _one_off(column, meant))
        if misspelled and all(re.fullmatch(r"\d*", str(values[column])) for values, _, _ in raws):
            message = f"the column {quoted(headings[column])} does not set the number of copies"
            hint = f'did you mean "{meant}"? Else add count_column: {column}, or count_column: none'
            problems.warn("unused-count", message, spec.place, hint)
    return found[0] if found else None


def _one_off(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    return any(long[:index] + long[index + 1 :] == short for index in range(len(long)))


class _Counter:
    """Copies of a row: its count cell, times the component's own `count`."""

    def __init__(self, spec: Map, scope: Scope, column: str | None, problems: Problems) -> None:
        self.scope, self.column, self.problems = scope, column, problems
        self.known: dict[str, int] = {"": 1}
        self.each = None
        if "count" in spec:
            self.each = expression(keys.single(spec["count"], "count"), spec["count"].place)

    def copies(self, values: Scope, locate: Callable[[str], Place]) -> int:
        copies = self._cell(values[self.column], locate, self.column) if self.column else 1
        if self.each:
            each = value_now(self.each, {**self.scope, **values, "row": values})
            with placed(self.each.place):
                copies *= whole_number(each, "count")
        return copies

    def _cell(self, cell: Value, locate: Callable[[str], Place], column: str) -> int:
        text = str(cell)
        if text not in self.known:
            with self.problems.collecting(locate(column)):
                if not isinstance(cell, Cell) or cell.number is None:
                    cell = self._worked_out(printed(cell), locate(column))
                self.known[text] = whole_number(cell, "the number of copies")
        return self.known.get(text, 1)

    def _worked_out(self, text: str, place: Place) -> Value:
        if (number := times(text)) is not None:
            return number
        try:
            return value_now(expression(text, place), self.scope)
        except InputError as failure:
            first = failure.problems[0]
            if first.code == "limit-exceeded" or (
                first.hint.startswith("did you mean") and not text.isalpha()
            ):
                raise
            return text
