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

    def note_if_tested(self, cells: Iterable[Value], sides: Iterable[Node | None]) -> None:
        """Without the field, `if` would take a cell of no or 0 as false."""
        if self.is_untyped and any(_tests(side, self.column) for side in sides):
            for cell in dict.fromkeys(map(printed, cells)):
                if cell.strip() and not Cell(cell):
                    name = quoted(self.column)
                    message = f"{name} has no type, so an if takes its {quoted(cell)} as true"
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


def _tests(node: Node | None, column: str) -> bool:
    if node is None:
        return False
    is_read = node.condition and column in map(column_key, node.condition.names)
    return bool(is_read) or any(_tests(inner, column) for inner in (node.used, *node.children))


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
