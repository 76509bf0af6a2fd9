"""`where` and `sort`: which of a component's rows are printed, and in what order."""

import re
import unicodedata
from collections.abc import Collection
from functools import partial

from ppgen.expr.bilingual import original
from ppgen.expr.expression import BUDGET, Budget, Formula, Scope, expression, seeded
from ppgen.expr.values import Value, amount, printed
from ppgen.game import keys
from ppgen.game.data import Cells
from ppgen.model.columns import column_key
from ppgen.model.problems import BadValue, InputError, Problems, error, placed, quoted, suggest
from ppgen.model.tree import Map


def where(spec: Map) -> Formula | None:
    """Raises InputError."""
    if "where" not in spec:
        return None
    source = keys.single(spec["where"], "where")
    return expression(source, source.place)


def kept(rows: list[Cells], spec: Map, scope: Scope, problems: Problems) -> list[Cells]:
    """Raises InputError."""
    if not (condition := where(spec)):
        return rows
    source = keys.single(spec["where"], "where")
    chosen = []
    for number, row in enumerate(rows):
        own = {**scope, **row.values, "game": scope["game"], "row": row.values, BUDGET: Budget()}
        try:
            if condition.evaluate(seeded(own, number)):
                chosen.append(row)
        except BadValue as fault:
            place = row.place if fault.code == "bad-value" else source.place
            raise InputError(fault.at(place, source.place)) from None
    if rows and not chosen and not {"players", "game"} & condition.names:
        hint = "check its spelling and capitals against the cells"
        problems.warn("empty-data", f"no row meets {quoted(source)}", source.place, hint)
    return chosen


def in_order(rows: list[Cells], spec: Map, columns: Collection[str]) -> list[Cells]:
    """Rows that tie stay as they were, and blank cells go last. Raises InputError."""
    for tree in reversed(keys.several(spec.get("sort")) if rows else []):
        name = keys.single(tree, "sort")
        column = column_key(name.removeprefix("-"))
        if column not in columns:
            message = f"there is no column {quoted(name.removeprefix('-'))} to sort by"
            raise error("unknown-field", message, name.place, suggest(column, columns))
        filled = [row for row in rows if row.values[column] != ""]
        with placed(name.place):
            filled.sort(key=partial(_rank, column), reverse=name.startswith("-"))
        rows = filled + [row for row in rows if row.values[column] == ""]
    return rows


def _rank(column: str, row: Cells) -> tuple[float, list[Value]]:
    """Numbers come first. Case and accents do not count, and `Level 9` is before `Level 10`."""
    cell = original(row.values[column])
    if found := amount(cell):
        return found[0], []
    letters = unicodedata.normalize("NFKD", printed(cell).casefold())
    parts = re.split(r"(\d{1,15})", re.sub("[\u0300-\u036f]", "", letters))
    return float("inf"), [int(part) if index % 2 else part for index, part in enumerate(parts)]
