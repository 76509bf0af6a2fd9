"""Values that print as they were typed, and compare and add as they look."""

import re
from typing import Any

from ppgen.expr import amounts
from ppgen.model import limits
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, Place, quoted, suggest
from ppgen.model.tree import Map, Seq, Tree

Number = int | float
# What an expression can hold: text, a number, a truth value, or a list or mapping of these.
Value = Any


class Cell(str):
    """Text from a game's files. Blank, 0, no and false are false; blank counts as 0 in sums."""

    __slots__ = ()
    # An exponent needs its sign, as programs write it: 2E5 is more likely a card's code.
    _NUMBER = lazy_pattern(
        r"[-+−–]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d{1,15})(?:[.\uff0e]\d*)?|\.\d+"
        r"|\d(?:\.\d+)?[eE](?:-\d\d?|\+0?\d|\+1[0-4]))"
    )
    _TO_PYTHON = str.maketrans({"−": "-", "–": "-", "\uff0e": ".", ",": None})

    @property
    def number(self) -> Number | None:
        if not self._NUMBER.fullmatch(self):
            return None
        return tidy(float(self.translate(self._TO_PYTHON)))

    def __bool__(self) -> bool:
        return self.strip().casefold() not in ("", "no", "false") and self.number != 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool):
            return bool(self) is other
        if isinstance(other, str) and str.__eq__(self, other):
            return True
        mine = self.number
        return mine is not None and mine == as_number(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def _order(self, other: object) -> float:
        """Negative, zero or positive as this sorts before, with or after `other`."""
        if isinstance(other, str) and (self.number is None or as_number(other) is None):
            mine, theirs = amount(self), amount(other)
            if mine and theirs:
                return mine[0] - theirs[0]
            if counts := amounts.counts_of_one_thing(self, other):
                return counts[0] - counts[1]
            return str.__gt__(self, other) - str.__lt__(self, other)
        return need_number(self) - need_number(other)

    def __lt__(self, other: object) -> bool:
        return self._order(other) < 0

    def __le__(self, other: object) -> bool:
        return self._order(other) <= 0

    def __gt__(self, other: object) -> bool:
        return self._order(other) > 0

    def __ge__(self, other: object) -> bool:
        return self._order(other) >= 0

    def lower(self) -> "Cell":
        """Stays a Cell: sort, min and max lower their keys, and must still put 9 before 10."""
        return type(self)(str.lower(self))


class CommaCell(Cell):
    """A cell from a file whose numbers have a decimal comma."""

    __slots__ = ()
    _NUMBER = lazy_pattern(r"[-+−–]?(?:[1-9]\d{0,2}(?:[. \xa0\u202f]\d{3})+|\d{1,15})(?:,\d+)?")
    _TO_PYTHON = str.maketrans({"−": "-", "–": "-", ",": "."} | dict.fromkeys(". \xa0\u202f"))


class Stray(Cell):
    """A word in a column of numbers, which knows its place."""

    place: Place


class CommaInt(int):
    """A number that was worked out from a CommaCell, and so prints with a decimal comma."""


class CommaFloat(float):
    """The same, with a fraction."""


def like(result: Number, *operands: Value) -> Number:
    """The result, with the decimal sign of what it was worked out from."""
    for operand in operands:
        if isinstance(getattr(operand, "original", operand), CommaCell | CommaInt | CommaFloat):
            return CommaInt(result) if isinstance(result, int) else CommaFloat(result)
    return result


class NamedRows(list[dict[str, Value]]):
    """A table's rows. Text picks one by its name, or by its first column if it has no `name`."""

    @property
    def _column(self) -> str:
        return "name" if not self or "name" in self[0] else next(iter(self[0]))

    @property
    def is_numbered(self) -> bool:
        """Whether its rows are named by numbers, so that a number is a name and no position."""
        return bool(self) and as_number(self[0][self._column]) is not None

    def __contains__(self, name: object) -> bool:
        """A name, or a row itself."""
        if isinstance(name, dict):
            return super().__contains__(name)
        return any(row[self._column] == printed(name) for row in self)

    def named(self, name: str) -> Value:
        """Raises BadValue."""
        column = self._column
        found = [row for row in self if row[column] == name]
        if len(found) > 1:
            message = f"the table has {len(found)} rows named {quoted(name)}"
            raise BadValue(message, "rename one, or choose among them with selectattr")
        if not found:
            hint = suggest(name, [printed(row[column]) for row in self[:1000]])
            raise BadValue(f"the table has no row named {quoted(name)}", hint, "missing-value")
        return found[0]


class Flag(Cell):
    """A cell of a field declared `boolean`."""

    __slots__ = ()
    TRUE = ("yes", "true", "y", "1", "x", "on")
    FALSE = ("no", "false", "n", "0", "", "off")

    def __bool__(self) -> bool:
        return self.casefold() in self.TRUE


def tidy(number: Number) -> Number:
    """Drops binary noise, so that 0.1 + 0.2 is 0.3 and 6 / 2 is 3."""
    if isinstance(number, float):
        number = round(number, 10)
        return int(number) if number.is_integer() else number
    return number


def as_number(value: object) -> Number | None:
    if isinstance(value, str):
        return (value if isinstance(value, Cell) else Cell(value)).number
    return value if isinstance(value, int | float) else None


def need_number(value: object) -> Number:
    number = as_number(value)
    if number is not None:
        return number
    if isinstance(value, str) and not value.strip():
        return 0
    hint = "put a number there, or test it first with `is number`"
    if amount(value):
        hint = "`| float` takes the number out of it, as in (price | float) * 2"
    raise BadValue(f"{quoted(printed(value))} is not a number", hint)


def amount(value: Value) -> tuple[Number, str] | None:
    """The number in `3`, `$9`, `50%`, `10 gp` or `1/2`, and its unit. Blank is 0."""
    value = getattr(value, "original", value)
    if (number := as_number(value)) is not None or not isinstance(value, str):
        return None if number is None else (number, "")
    if (number := amounts.fraction(value) if value.strip() else 0) is not None:
        return number, ""
    if parts := amounts.split_amount(value):
        number = (CommaCell if isinstance(value, CommaCell) else Cell)(parts[0]).number
        return None if number is None else (number, parts[1])
    return None


def check_comparable(left: Value, right: Value) -> None:
    """Refuses to put in alphabetical order what was meant to be put in order of size."""
    if not (isinstance(left, str) and isinstance(right, str) and left.strip() and right.strip()):
        return
    one, other = amount(left), amount(right)
    if one and other and one[1] == other[1]:
        return
    if one or other or any(re.fullmatch(r"\d+/\d+|\d*d\d+", side) for side in (left, right)):
        message = f"{quoted(left)} and {quoted(right)} cannot be compared in size"
        raise BadValue(message, "write both as numbers of one unit, or test first with `is number`")


def check_length(size: int) -> None:
    if size > limits.EXPRESSION_SIZE:
        raise limits.exceeded("a value", limits.EXPRESSION_SIZE, "characters or items")


def printed(value: Value) -> str:
    """The text that stands for a value on the page."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return str(tidy(value))
    if isinstance(value, list | tuple | range):
        return ", ".join(map(printed, value))
    if isinstance(value, dict):
        hint = f"name one of its parts: {', '.join(map(str, list(value)[:8]))}"
        raise BadValue("a mapping cannot be printed whole", hint)
    if value is None:
        return ""
    str(value)  # an undefined name raises here, with its own message
    raise BadValue("this is not something that can be printed", "a function needs its (arguments)")


def items_of(value: Value) -> list[Value]:
    """What a loop runs over."""
    if isinstance(value, list | tuple | range | dict):
        return list(value)
    if value == "":
        return []
    hint = "use range(n) for a number, or declare the column a list under fields"
    raise BadValue(f"{quoted(printed(value))} is not a list", hint)


def whole_number(value: Value, what: str) -> int:
    number = value.number if isinstance(value, Cell) else value
    if not isinstance(number, int) or number < 0:
        hint = "write a whole number such as 3, or arithmetic such as 2 * players or players // 2"
        raise BadValue(f"{what} cannot be {quoted(printed(value))}", hint, "bad-count")
    return int(number)


def plain(tree: Tree, cell: type[Cell] = Cell) -> Value:
    """YAML as expressions see it."""
    if isinstance(tree, Seq):
        return [plain(item, cell) for item in tree]
    if isinstance(tree, Map):
        return {Cell(key): plain(item, cell) for key, item in tree.items()}
    return cell(tree)
