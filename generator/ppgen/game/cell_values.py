"""`markup: [values]`: a cell may hold `{{ }}`, and read the game's values and its own row."""

from collections.abc import Callable, Iterable

from ppgen.expr.bilingual import Formatted, as_cell, as_text, formatted, words
from ppgen.expr.expression import BUDGET, Budget, Formula, Scope, is_template, seeded, structure
from ppgen.expr.values import Value
from ppgen.game.translation import Translator
from ppgen.model import limits
from ppgen.model.columns import column_key
from ppgen.model.problems import BadValue, Place
from ppgen.model.tree import scalar


def fill_in(
    rows: Iterable[tuple[Scope, Place, Callable[[str], Place]]],
    scope: Scope,
    translator: Translator,
) -> None:
    """Works out each such cell in place. A faulty one is reported, and left blank."""
    formulas: dict[str, Formula] = {}
    for values, _, locate in rows:
        if pending := {column for column, cell in values.items() if _has_template(cell)}:
            row = _Row(values, locate, pending, scope, formulas, translator)
            for column in values:
                row.settle(column)


def _has_template(cell: Value) -> bool:
    if isinstance(cell, list | dict):
        return any(map(_has_template, cell.values() if isinstance(cell, dict) else cell))
    return isinstance(cell, str) and is_template(cell)


class _Row:
    """Settles a cell after those that it reads."""

    def __init__(
        self,
        values: Scope,
        locate: Callable[[str], Place],
        pending: set[str],
        scope: Scope,
        formulas: dict[str, Formula],
        translator: Translator,
    ) -> None:
        self.values, self.locate, self.pending = values, locate, pending
        self.scope, self.formulas, self.translator = scope, formulas, translator
        self.name = str(values.get("name", next(iter(values.values()))))
        self.open: list[str] = []

    def settle(self, column: str) -> None:
        if column not in self.pending:
            return
        if column in self.open:
            circle = " → ".join([*self.open[self.open.index(column) :], column])
            raise BadValue(f"cells read one another in a circle, {circle}", "write one of them out")
        if len(self.open) > limits.NESTING:
            raise limits.exceeded("the chain of cells", limits.NESTING, "cells")
        self.open.append(column)
        result: Value = as_cell("")
        with self.translator.problems.collecting(self.locate(column)):
            result = self._worked_out(self.values[column], column)
        self.values[column] = result
        self.pending.remove(self.open.pop())

    def _worked_out(self, cell: Value, column: str) -> Value:
        if isinstance(cell, list):
            return [self._worked_out(item, column) for item in cell]
        if isinstance(cell, dict):
            return {key: self._worked_out(item, column) for key, item in cell.items()}
        if not _has_template(cell):
            return cell
        if isinstance(cell, Formatted):
            plain = self._worked_out(cell.original, column)
            return formatted(plain, words(as_text(self._worked_out(cell.words, column))))
        formula = self._formula(cell, column)
        # A cell that names its own column means the game's value of that name.
        read = self.values.keys() if "row" in formula.names else map(column_key, formula.names)
        for other in sorted({*read} - {column}):
            if "row" not in formula.names or other not in self.open:
                self.settle(other)
        row = {key: value for key, value in self.values.items() if key != column}
        scope = {**self.scope, **row, "game": self.scope["game"], "row": row, BUDGET: Budget()}
        result = formula.evaluate(seeded(scope, self.name, column))
        scope[BUDGET].report(self.translator.problems)
        return result if isinstance(result, list | dict) else as_cell(as_text(result))

    def _formula(self, cell: str, column: str) -> Formula:
        text = str(cell)
        if text not in self.formulas:
            self.translator.note_printed(text)
            self.formulas[text] = formula = structure(scalar(text, self.locate(column)))
            for doubt in formula.doubts:
                self.translator.problems.add(doubt)
        return self.formulas[text]
