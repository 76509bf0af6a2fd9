"""Declared fields: a type, a default and a set of choices for a column."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ppgen.expr.bilingual import Formatted, Translated, formatted, listed, translated
from ppgen.expr.expression import Formula, Scope, structure, value_now
from ppgen.expr.values import Cell, Flag, Value, as_number, printed
from ppgen.game import keys
from ppgen.game.game_keys import FIELD
from ppgen.game.library import Library
from ppgen.game.nodes import Node
from ppgen.game.parsers import flag
from ppgen.model.columns import column_key
from ppgen.model.paint import parse_color
from ppgen.model.problems import BadValue, InputError, Place, closest, quoted, suggest
from ppgen.model.tree import Map, Scalar, place_of, scalar


class Field(NamedTuple):
    """`required` is None unless it is stated. One that `is_untyped` is text."""

    column: str
    type: str
    default: Formula | None
    required: bool | None
    choices: tuple[str, ...]
    library: Library
    place: Place
    is_untyped: bool

    def value(self, row: Scope, scope: Scope, place: Place) -> Value:
        """The row's cell, which is at `place`, as its type. Raises BadValue or InputError."""
        cell = row.get(self.column, Cell())
        if cell == "" and self.default:
            if not self.default.names:  # it is the same in every row, and so is any fault of it
                place = self.default.place
            own = {**scope, **row, "game": scope["game"], "row": row}
            cell = value_now(self.default, own, self.library.problems)
        if cell == "" and self.required:
            hint = "fill it in, or give the field a default"
            raise BadValue(f"{quoted(self.column)} is blank", hint, "missing-value")
        try:
            return self._converted(cell)
        except BadValue as fault:
            if self.required is not False or fault.code not in ("missing-image", "outside-game"):
                raise InputError(fault.at(place)) from None
            message = f"{fault.message}, so the piece prints without it"
            self.library.problems.warn("missing-image", message, place, fault.hint)
            return Cell()

    def note_false_cell(self, cells: Iterable[Value]) -> None:
        """Without the field, a condition would take a cell of no or 0 as false."""
        for cell in dict.fromkeys(map(printed, cells)):
            if cell.strip() and not Cell(cell):
                message = f"{quoted(self.column)} has no type, so a condition takes its"
                message += f" {quoted(cell)} for text, which counts as true"
                hint = "give it type: boolean or type: number; if that is meant, type: text"
                self.library.problems.note("untyped-field", message, self.place, hint)
                return

    def _converted(self, cell: Value) -> Value:
        if isinstance(cell, Formatted):
            value = self._converted(cell.original)
            return formatted(value, cell.words) if self.type in ("text", "number") else value
        if isinstance(cell, Translated):
            value = self._converted(cell.original)
            return value if self.type == "image" else translated(value, cell.words)
        if self.type == "list":
            items = cell if isinstance(cell, list) else listed(printed(cell))
            return [self._chosen(item) for item in items if item != ""]
        text = printed(cell)
        return Cell() if text == "" else self._single(self._chosen(text))

    def _chosen(self, value: Value) -> Value:
        if self.choices and value not in self.choices:
            message = f"{quoted(self.column)} cannot be {quoted(value)}"
            raise BadValue(message, suggest(printed(value), self.choices))
        return value

    def _single(self, text: str) -> Value:
        match self.type:
            case "text":
                return str(text)
            case "boolean":
                flag(text)
                return Flag(text)
            case "number" if as_number(text) is None:
                message = f"{quoted(self.column)} must be a number, and is {quoted(text)}"
                raise BadValue(message, "correct it, or declare the field as text")
            case "color":
                parse_color(text, self.library.palette)
            case "image":
                self.library.icons.layout(text) or self.library.art(text)
        return text if isinstance(text, Cell) else Cell(text)


def tested_columns(
    sides: Iterable[Node | None], where: Formula | None, others: Iterable[Formula | None]
) -> set[str]:
    """Those that `where`, and the ifs in sides and other formulas, take as truths or numbers."""
    known: dict[Node, set[str]] = {}  # many boxes may use one layout

    def within(node: Node) -> set[str]:
        if node not in known:
            boxes = node.options.boxes.values() if node.options else ()
            inner = map(within, filter(None, (node.used, *node.children, *boxes)))
            known[node] = _tested_by(node, set().union(*inner))
        return known[node]

    names = _of_condition(where) | _of_ifs(others)
    return names.union(*map(within, filter(None, sides)))


def _tested_by(node: Node, inner: set[str]) -> set[str]:
    """A name that `with` or `for` gives is no column, though `with` may pass one on."""
    formulas = [node.value, node.style, *node.stated.varying.values()]
    formulas += node.options.formulas.values() if node.options else ()
    names = inner | _of_ifs(formulas)
    given = {column_key(name): formula for name, formula in node.bindings.items()}
    for name, formula in reversed(given.items()):
        passed = formula.decisive if name in names else frozenset()
        names = names - {name} | set(map(column_key, formula.tested | passed))
    names |= _of_condition(node.condition)
    if node.loop:
        turns, items = node.loop
        names = names - set(map(column_key, turns)) | set(map(column_key, items.tested))
    return names


def _of_ifs(formulas: Iterable[Formula | None]) -> set[str]:
    return {column_key(name) for formula in formulas if formula for name in formula.tested}


def _of_condition(condition: Formula | None) -> set[str]:
    return set(map(column_key, condition.tested | condition.decisive)) if condition else set()


def read_fields(spec: Map, columns: Collection[str], library: Library) -> list[Field]:
    problems = library.problems
    if "fields" not in spec:
        return []
    fields = []
    for name, tree in keys.mapping(spec["fields"], "fields", None, problems).items():
        if isinstance(tree, Scalar):
            stated = Map({scalar("type", tree.place): tree})
        else:
            stated = keys.mapping(tree, "a field", FIELD, problems)
        column = column_key(name)
        if column not in columns and "default" not in stated:
            near = closest(column, columns)
            hint = f'did you mean "{near}"?' if near else "add the column, or give it a default"
            message = f"the data has no column {quoted(name)}"
            problems.error("unknown-field", message, place_of(name), hint)
            continue
        read = keys.reader(stated, FIELD, problems)
        default = structure(stated["default"]) if "default" in stated else None
        choices = tuple(str(item) for item in keys.several(stated.get("choices")))
        facts = read("type"), default, read("required"), choices, library, place_of(name)
        fields.append(Field(column, *facts, "type" not in stated))
    return fields
