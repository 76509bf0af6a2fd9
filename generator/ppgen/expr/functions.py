"""The functions that expressions may call, and the filters that draw on chance."""

import math
from collections.abc import Callable
from random import Random

from jinja2 import pass_context
from jinja2.runtime import Context
from jinja2.utils import Namespace

from ppgen.expr.expression import BUDGET, CHANCE
from ppgen.expr.filters import LARGEST, bounded_range
from ppgen.expr.values import (
    Number,
    Value,
    items_of,
    like,
    need_number,
    printed,
    tidy,
    whole_number,
)
from ppgen.model.problems import BadValue, plural, quoted


class Variables(Namespace):
    """What `namespace()` gives: names that a loop can set for the text after it."""

    def __repr__(self) -> str:
        return "namespace"


def _stream(context: Context) -> Random:
    """Each expression has its own, so that no edit to another disturbs it.

    Only `random()` is called on it, which alone is the same in every version of Python.
    """
    streams: dict[str, Random] = context[BUDGET].streams
    seed = context[CHANCE]
    if seed not in streams:
        streams[seed] = Random(seed)
    return streams[seed]


@pass_context
def _random(context: Context, least: Value, most: Value) -> int:
    low, high = need_number(least), need_number(most)
    if not (isinstance(low, int) and isinstance(high, int) and low <= high):
        message = f"random cannot choose a whole number from {low} to {high}"
        raise BadValue(message, "write the least and then the most, as in random(1, 6)")
    return low + int(_stream(context).random() * (high - low + 1))


@pass_context
def _shuffle(context: Context, values: Value) -> list[Value]:
    stream = _stream(context)
    return sorted(items_of(values), key=lambda _: stream.random())


@pass_context
def _sample(context: Context, values: Value, size: Value) -> list[Value]:
    items, count = _shuffle(context, values), whole_number(size, "the size of a sample")
    if count > len(items):
        message = f"a sample of {count} cannot be taken from {plural(len(items), 'item')}"
        raise BadValue(message, "take fewer, or lengthen the list")
    return items[:count]


def _batch(values: Value, size: Value, fill_with: Value = None) -> list[list[Value]]:
    items, count = items_of(values), whole_number(size, "the size of a batch")
    if not count:
        raise BadValue("a batch cannot be empty", "write batch(5)")
    if fill_with is not None:
        items = [*items, *(fill_with for _ in bounded_range(-len(items) % count))]
    return [items[start : start + count] for start in range(0, len(items), count)]


def _of_degrees(function: Callable[[float], float]) -> Callable[[Value], Number]:
    def of(angle: Value) -> Number:
        result = function(math.radians(need_number(angle) % 360))
        if abs(result) > LARGEST:
            raise BadValue(
                f"{printed(angle)} degrees has no tangent", "test the angle with if first"
            )
        return tidy(result)

    return of


def _atan2(y: Value, x: Value) -> Number:
    return tidy(math.degrees(math.atan2(need_number(y), need_number(x))))


def _sqrt(value: Value) -> Number:
    if need_number(value) < 0:
        raise BadValue(f"{quoted(printed(value))} has no square root", "take its abs first")
    return like(tidy(math.sqrt(need_number(value))), value)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "range": bounded_range,
    "namespace": lambda **names: Variables(**names),
    "random": _random,
    "sin": _of_degrees(math.sin),
    "cos": _of_degrees(math.cos),
    "tan": _of_degrees(math.tan),
    "atan2": _atan2,
    "sqrt": _sqrt,
}
LIST_FILTERS: dict[str, Callable[..., Value]] = {
    "shuffle": _shuffle,
    "sample": _sample,
    "batch": _batch,
}
BY_CHANCE = ("random", "shuffle", "sample")
