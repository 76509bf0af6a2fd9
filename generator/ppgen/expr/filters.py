"""The operators, functions and filters that expressions may use. Each has a bounded cost."""

import math
import operator
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise

from jinja2 import Undefined, pass_environment
from jinja2.filters import FILTERS as JINJA_FILTERS

from ppgen.expr import amounts
from ppgen.expr.bilingual import Formatted, as_text, in_both, joined, original, with_comma, words
from ppgen.expr.expression import look_up
from ppgen.expr.values import (
    Cell,
    Number,
    Stray,
    Value,
    amount,
    as_number,
    check_comparable,
    check_length,
    items_of,
    like,
    need_number,
    printed,
    tidy,
)
from ppgen.model import limits
from ppgen.model.problems import BadValue, Problem, quoted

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


def calculate(sign: str, left: Value, right: Value, doubt: Callable[[Problem], None]) -> Value:
    """Arithmetic where both sides look like numbers; else + joins and * repeats.

    `doubt` hears of a repeat that may be a sum gone wrong.
    """
    if sign == "*":
        for repeated, times in ((left, right), (right, left)):
            if isinstance(repeated, list) or _is_repeatable(original(repeated)):
                return _repeat(repeated, _times(repeated, times, doubt))
    if sign == "+" and isinstance(left, list) and isinstance(right, list):
        return left + right
    if sign == "+" and _joins(original(left), original(right)) and isinstance(right, str):
        return joined([left, right])
    result = OPERATORS[sign](need_number(left), need_number(right))
    if abs(result) > LARGEST:
        raise limits.exceeded("a number", LARGEST, "in size")
    return like(tidy(result), left, right)


def _times(repeated: Value, times: Value, doubt: Callable[[Problem], None]) -> int:
    count, text = need_number(times), original(repeated)
    if isinstance(text, Stray):
        message = f"{quoted(text)} stands among numbers, and is repeated, not multiplied"
        hint = 'put a number there; to repeat the word, write (column ~ "") * 2'
        doubt(Problem("warning", "doubtful-repeat", message, text.place, hint))
    if count != int(count):
        message = f"a repeat of {printed(times)} times is cut to {int(count)}"
        hint = "round it first, with `| int` or `| round`, or divide with //"
        doubt(Problem("warning", "doubtful-repeat", message, None, hint))
    return int(count)


@in_both
def _repeat(value: Value, count: int) -> Value:
    check_length(len(value) * count)
    return value * count


def _is_words(value: Value) -> bool:
    return isinstance(value, str) and value.strip() != "" and as_number(value) is None


def _is_repeatable(value: Value) -> bool:
    """Text written in the expression always is; a cell, unless it stands for a number."""
    return _is_words(value) and not (isinstance(value, Cell) and amounts.is_quantity(value))


def _joins(left: Value, right: Value) -> bool:
    """Text written in the expression joins anything; two cells join only if neither is a number."""
    if not isinstance(left, str):
        return False
    if any(type(side) is str and as_number(side) is None for side in (left, right)):
        return True
    are_words = all(_is_words(s) and not amounts.stands_for_number(s) for s in (left, right))
    return are_words and not amounts.counts_of_one_thing(left, right)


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
    return like(tidy(float(Decimal(str(need_number(value))).quantize(step, ROUND_HALF_UP))), value)


def _signed(value: Value) -> str:
    number = need_number(value)
    sign = "+" if number > 0 else "−" if number else ""
    return with_comma(f"{sign}{abs(number)}", like(number, value))


def _number(value: Value) -> Number:
    return like((amount(value) or (need_number(value), ""))[0], value)


def _sum(values: Value, attribute: str | None = None) -> Number:
    parts = list(_column(values, attribute))
    return like(tidy(sum(map(need_number, parts))), *parts)


def _extreme(name: str) -> Callable[..., Value]:
    @pass_environment
    def extreme(environment: Value, values: Value, *rest: Value, **keywords: Value) -> Value:
        if not isinstance(values, str):
            for pair in pairwise(v for v in _column(values, keywords.get("attribute")) if v != ""):
                check_comparable(*pair)
        return JINJA_FILTERS[name](environment, values, *rest, **keywords)

    return extreme


def _ordering(test: Callable[[Value, Value], bool]) -> Callable[[Value, Value], bool]:
    def compare(left: Value, right: Value) -> bool:
        check_comparable(left, right)
        return test(left, right)

    return compare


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


_FROM_JINJA = "map reject rejectattr reverse select selectattr sort unique"
_FOR_TEXT_TOO = "capitalize first last list lower title trim upper"

FILTERS: dict[str, Callable[..., Value]] = {
    **{name: JINJA_FILTERS[name] for name in _FROM_JINJA.split()},
    **{name: in_both(JINJA_FILTERS[name]) for name in _FOR_TEXT_TOO.split()},
    # What is measured is the text that prints, as a layout makes room by it.
    **dict.fromkeys(
        ("count", "length"), lambda value: len(value if type(value) is Formatted else words(value))
    ),
    "max": _extreme("max"),
    "min": _extreme("min"),
    "abs": lambda value: like(abs(need_number(value)), value),
    "default": _default,
    "float": _number,
    "int": lambda value: like(int(_number(value)), value),
    "join": _join,
    "pad": _of_text(lambda text, digits: text.zfill(min(digits, 20))),
    "replace": _of_text(_replace),
    "round": _round,
    "signed": _signed,
    "split": _of_text(_split),
    "string": as_text,
    "sum": _sum,
    "thousands": lambda value: with_comma(f"{need_number(value):,}", like(0, value)),
}
_TESTS: dict[str, Callable[..., bool]] = {
    "number": lambda value: as_number(value) is not None,
    "even": lambda value: need_number(value) % 2 == 0,
    "odd": lambda value: need_number(value) % 2 == 1,
    "divisibleby": lambda value, by: need_number(value) % need_number(by) == 0,
    "in": lambda value, among: value in among,
    **dict.fromkeys(("eq", "equalto", "=="), operator.eq),
    **dict.fromkeys(("ne", "!="), operator.ne),
    **dict.fromkeys(("lt", "<"), _ordering(operator.lt)),
    **dict.fromkeys(("le", "<="), _ordering(operator.le)),
    **dict.fromkeys(("gt", ">"), _ordering(operator.gt)),
    **dict.fromkeys(("ge", ">="), _ordering(operator.ge)),
}
TESTS: dict[str, Callable[..., bool]] = {
    "defined": lambda value: not isinstance(value, Undefined),
    "undefined": lambda value: isinstance(value, Undefined),
    **{name: _strict(test) for name, test in _TESTS.items()},
}
