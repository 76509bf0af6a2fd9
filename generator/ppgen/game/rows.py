"""A component's rows: read, checked against its fields, combined and counted."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Callable, Sequence

from ppgen.expr.bilingual import original
from ppgen.expr.expression import (
    CHANCE,
    Scope,
    expression,
    seeded,
    structure,
    value_now,
)
from ppgen.expr.values import Cell, Value, items_of, printed, whole_number
from ppgen.game import keys
from ppgen.game.data import Cells, read_data
from ppgen.game.fields import read_fields, tested_columns
from ppgen.game.library import Library
from ppgen.game.model import Row
from ppgen.game.nodes import NO_KEYS, Node
from ppgen.game.selection import in_order, kept, where
from ppgen.game.translation import Translator
from ppgen.model import limits
from ppgen.model.columns import column_key
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import (
    InputError,
    Place,
    Problem,
    Problems,
    closest,
    placed,
    quoted,
    suggest,
)
from ppgen.model.tree import Map, Scalar

COUNT_COLUMNS = ("count", "qty", "quantity", "copies")
NAME_COLUMNS = ("name", "title", "card_name", "card")
_TIMES = lazy_pattern(r"(?i)[x×х] ?(\d{1,9})|(\d{1,9}) ?[x×х]")

_MOST_COPIES = 1_000  # of one row, before its count looks like a year, a price or an id


def read_rows(
    spec: Map, sides: Sequence[Node | None], scope: Scope, library: Library, translator: Translator
) -> tuple[tuple[Row, ...], dict[str, str]]:
    """With their headings. Reports faulty rows, and raises InputError for unreadable data."""
    problems = library.problems
    headings, raws = read_data(spec, scope, library, translator, _names_read(spec, sides))
    for field in (fields := read_fields(spec, headings, library)):
        headings.setdefault(field.column, field.column)
        draws = field.default and CHANCE in field.default.names
        for index, (values, _, locate) in enumerate(raws):
            own = seeded(scope, field.column, values.get("name", index)) if draws else scope
            with problems.collecting(place := locate(field.column)):
                values[field.column] = field.value(values, own, place)
    axes = _axes(spec, scope, problems)
    if len(raws) * math.prod(map(len, axes.values())) > limits.PIECES:
        raise InputError(limits.exceeded("the component", limits.PIECES, "pieces").at(spec.place))
    count_column = _count_column(spec, headings, raws, problems)
    named_by = [name for name in NAME_COLUMNS if name in headings]
    named_by = [*(named_by or [name for name in headings if name != count_column])[:1], *axes]
    headings |= {axis: axis for axis in axes}
    if axes and raws:
        combinations = [dict(zip(axes, c, strict=True)) for c in itertools.product(*axes.values())]
        raws = [raw._replace(values=raw.values | more) for raw in raws for more in combinations]
    counter = _Counter(spec, scope, count_column, problems)
    if untyped := [field for field in fields if field.is_untyped]:
        others = [counter.each, *(field.default for field in fields)]
        others += library.styles.get("default", NO_KEYS).varying.values()
        tested = tested_columns(sides, where(spec), others)
        for field in untyped:
            if field.column in tested:
                field.note_false_cell(raw.values.get(field.column, "") for raw in raws)
    rows: list[Row] = []
    number, twins = 1, Counter[str]()
    for values, place, locate in in_order(kept(raws, spec, scope, problems), spec, headings):
        name = " ".join([_label(values[column]) for column in named_by]).strip()
        if copies := counter.copies(values, name, locate):
            rows.append(
                Row(values, copies, name, number, place, locate, len(rows) + 1, twins[name])
            )
            number += copies
        twins[name] += 1
        if number - 1 > limits.PIECES:
            raise InputError(limits.exceeded("the component", limits.PIECES, "pieces").at(place))
    return tuple(rows), headings


def times(text: str) -> int | None:
    """The number of a count that is written x4 or 4x."""
    match = _TIMES.fullmatch(text)
    return int(match[1] or match[2]) if match else None


def _names_read(spec: Map, sides: Sequence[Node | None]) -> frozenset[str] | None:
    """The columns that the component's layouts and fields ask for; None if it may be any."""
    fields = spec.get("fields")
    names = {*fields} if isinstance(fields, Map) else set()
    for side in filter(None, sides):
        if side.names is None or "row" in side.names:
            return None
        names |= side.names
    return frozenset(map(column_key, names))


def _axes(spec: Map, scope: Scope, problems: Problems) -> dict[str, list[Value]]:
    if "combine" not in spec:
        return {}
    axes = {}
    for name, tree in keys.mapping(spec["combine"], "combine", None, problems).items():
        formula = expression(tree, tree.place) if isinstance(tree, Scalar) else structure(tree)
        axes[column_key(name)] = items_of(value_now(formula, scope))
    return axes


def _label(value: Value) -> str:
    if type(value) is Cell:
        return str(value)
    while isinstance(value, dict):
        value = value.get("name", next(iter(value.values()), ""))
    if isinstance(value, list):
        return " ".join(map(_label, value[:3]))
    return str(original(printed(value)))


def _count_column(
    spec: Map, headings: dict[str, str], raws: list[Cells], problems: Problems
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
        self.each, self.is_stated = None, "count_column" in spec
        if "count" in spec:
            source = keys.single(spec["count"], "count")
            self.each = expression(source, spec["count"].place)

    def copies(self, values: Scope, name: str, locate: Callable[[str], Place]) -> int:
        copies = self._cell(values[self.column], locate, self.column) if self.column else 1
        if copies > _MOST_COPIES and self.column and not self.is_stated:
            message = f"{quoted(name)} would be printed {copies:,} times"
            hint = f"if that is right, add count_column: {self.column}; if not, count_column: none"
            doubt = Problem("warning", "large-count", message, locate(self.column), hint)
            self.problems.add(doubt, (doubt.code, locate(self.column).file))
        if self.each:
            each = self._each(values, name)
            if copies > 1 and each and self._grows_with_column(values, name):
                column = self.column
                message = f"{column} already sets the copies, and count multiplies them by it again"
                hint = "remove it from count, or add count_column: none"
                squared = Problem("warning", "squared-count", message, self.each.place, hint)
                self.problems.add(squared, (squared.code, self.each.place))
            copies *= each
        return copies

    def _each(self, values: Scope, name: str) -> int:
        assert self.each
        each = value_now(self.each, seeded({**self.scope, **values, "row": values}, name))
        with placed(self.each.place):
            return whole_number(each, "count")

    def _grows_with_column(self, values: Scope, name: str) -> bool:
        """As `qty * 2` and `qty if rare else 0` do. `1 if qty > 2 else 0` only tests the cell."""
        if not (self.each and self.column and {self.column, "row"} & set(self.each.names)):
            return False
        try:
            *low, few, many = (
                self._each({**values, self.column: n}, name) for n in (0, 1, 2, 120, 240)
            )
        except InputError:  # it looks the cell up somewhere
            return False
        return many > few or low == [0, 1, 2]  # the second has a cap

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
