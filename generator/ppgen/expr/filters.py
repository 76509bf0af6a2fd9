"""The operators, functions and filters that expressions may use. Each has a bounded cost."""

import math
import operator
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Decimal

from jinja2 import Undefined
from jinja2.filters import FILTERS as JINJA_FILTERS

from ppgen.expr.bilingual import as_text, in_both, joined, original, words
from ppgen.expr.expression import look_up
from ppgen.expr.values import (
    Cell,
    Number,
    Value,
    as_number,
    check_length,
    items_of,
    need_number,
    printed,
    tidy,
)
from ppgen.model import limits
from ppgen.model.problems import BadValue

LARGEST = 10**15
OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": math.pow,
}


def calculate(sign: str, left: Value, right: Value) -> Value:
    """Arithmetic where both sides look like numbers; else + joins and * repeats."""
    if sign == "*":
        for repeated, times in ((left, right), (right, left)):
            if isinstance(repeated, list) or _is_words(repeated):
                return _repeat(repeated, int(need_number(times)))
    if sign == "+" and isinstance(left, list) and isinstance(right, list):
        return left + right
    if sign == "+" and _joins(original(left), original(right)) and isinstance(right, str):
        return joined([left, right])
    result = OPERATORS[sign](need_number(left), need_number(right))
    if abs(result) > LARGEST:
        raise limits.exceeded("a number", LARGEST, "in size")
    return tidy(result)


@in_both
def _repeat(value: Value, count: int) -> Value:
    check_length(len(value) * count)
    return value * count


def _is_words(value: Value) -> bool:
    return isinstance(value, str) and value.strip() != "" and as_number(value) is None


def _joins(left: Value, right: Value) -> bool:
    """Text written in the expression joins anything; two cells join only if neither is a number."""
    if not isinstance(left, str):
        return False
    if any(type(side) is str and as_number(side) is None for side in (left, right)):
        return True
    return _is_words(left) and _is_words(right)


def bounded_range(*arguments: Value) -> range:
    numbers = [need_number(argument) for argument in arguments]
    if any(isinstance(number, float) for number in numbers):
        raise BadValue("range needs whole numbers", "divide with // to round down")
    result = range(*map(int, numbers))
    check_length(len(result))
    return result


def _column(values: Value, attribute: str | None) -> Iterable[Value]:
    rows = items_of(values)
    return rows if attribute is None else (look_up(row, attribute) for row in rows)


def _join(values: Value, separator: str = "", attribute: str | None = None) -> str:
    texts = [as_text(value) for value in _column(values, attribute)]
    check_length(sum(map(len, texts)) + len(separator) * len(texts))
    return joined(texts, separator)


def _replace(value: Value, old: Value, new: Value) -> str:
    text, old, new = printed(value), printed(old), printed(new)
    check_length(len(text) + text.count(old) * len(new))
    return text.replace(old, new)


def _round(value: Value, places: int = 0) -> Number:
    """Halves round away from zero, as in a spreadsheet."""
    step = Decimal(1).scaleb(-max(-10, min(places, 10)))
    return tidy(float(Decimal(str(need_number(value))).quantize(step, ROUND_HALF_UP)))


def _signed(value: Value) -> str:
    number = need_number(value)
    return f"{'+' if number > 0 else '−' if number else ''}{abs(number)}"


def _default(value: Value, otherwise: Value = "") -> Value:
    return otherwise if isinstance(value, Undefined) or value == "" else value


def _split(value: Value, separator: str = ",") -> list[Cell]:
    return [Cell(part.strip()) for part in printed(value).split(separator) if part.strip()]


def known(value: Value) -> Value:
    """Raises BadValue for an undefined name, which Python would let pass in a list or after ==."""
    if isinstance(value, Undefined):
        str(value)
    return value


def _of_text(function: Callable[..., Value]) -> Callable[..., Value]:
    both = in_both(function)
    return lambda value, *rest, **keywords: both(as_text(value), *rest, **keywords)


def _strict(test: Callable[..., bool]) -> Callable[..., bool]:
    return lambda *values: test(*map(known, values))


_FROM_JINJA = "map max min reject rejectattr reverse select selectattr sort unique"
_FOR_TEXT_TOO = "capitalize first last list lower title trim upper"

FILTERS: dict[str, Callable[..., Value]] = {
    **{name: JINJA_FILTERS[name] for name in _FROM_JINJA.split()},
    **{name: in_both(JINJA_FILTERS[name]) for name in _FOR_TEXT_TOO.split()},
    # What is measured is the text that prints, as a layout makes room by it.
    **dict.fromkeys(("count", "length"), lambda value: len(words(value))),
    "abs": lambda value: abs(need_number(value)),
    "default": _default,
    "float": need_number,
    "int": lambda value: int(need_number(value)),
    "join": _join,
    "pad": _of_text(lambda text, digits: text.zfill(min(digits, 20))),
    "replace": _of_text(_replace),
    "round": _round,
    "signed": _signed,
    "split": _of_text(_split),
    "string": as_text,
    "sum": lambda values, attribute=None: tidy(sum(map(need_number, _column(values, attribute)))),
    "thousands": lambda value: f"{need_number(value):,}",
}
_TESTS: dict[str, Callable[..., bool]] = {
    "number": lambda value: as_number(value) is not None,
    "even": lambda value: need_number(value) % 2 == 0,
    "odd": lambda value: need_number(value) % 2 == 1,
    "divisibleby": lambda value, by: need_number(value) % need_number(by) == 0,
    "in": lambda value, among: value in among,
    **dict.fromkeys(("eq", "equalto", "=="), operator.eq),
    **dict.fromkeys(("ne", "!="), operator.ne),
    **dict.fromkeys(("lt", "<"), operator.lt),
    **dict.fromkeys(("le", "<="), operator.le),
    **dict.fromkeys(("gt", ">"), operator.gt),
    **dict.fromkeys(("ge", ">="), operator.ge),
}
TESTS: dict[str, Callable[..., bool]] = {
    "defined": lambda value: not isinstance(value, Undefined),
    "undefined": lambda value: isinstance(value, Undefined),
    **{name: _strict(test) for name, test in _TESTS.items()},
}
