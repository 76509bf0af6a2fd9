"""How the values in each column of a component's data are spread, counting copies."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ppgen.expr.values import Value, as_number, printed, tidy
from ppgen.game.model import Component
from ppgen.game.rows import COUNT_COLUMNS
from ppgen.model.words import say

MOST_BARS = 13
_MOST_WORDS = 4  # different ones, in a column of numbers


class Distribution(NamedTuple):
    """`bars` are labels and numbers of pieces; a column of names or sentences has none."""

    heading: str
    summary: str
    bars: list[tuple[str, int]]
    blank: int  # the number of pieces with no value, which the last bar shows


def distributions(component: Component) -> Iterator[Distribution]:
    for column, heading in component.headings if len(component.rows) > 1 else ():
        if column in COUNT_COLUMNS:
            continue
        counts: Counter[str] = Counter()
        numbers: Counter[float] = Counter()
        words: Counter[str] = Counter()
        for row in component.rows:
            for value in parts_of(row.values.get(column, "")):
                text = " ".join(printed(value).split())
                counts[text] += row.copies
                if not isinstance(value, bool) and (number := as_number(value)) is not None:
                    numbers[number] += row.copies
                elif text:
                    words[text] += row.copies
        blank = counts.pop("", 0)
        if _are_amounts(counts, numbers, words):
            summary, bars = _of_numbers(numbers)
            if words:
                summary = say("spread.without", summary=summary, words=", ".join(sorted(words)))
                bars += sorted(words.items())
        else:
            summary, bars = _of_text(counts, len(component.rows))
        if blank and len(counts) == 1:
            summary, bars = say("spread.one-value"), list(counts.items())
        if blank and bars:
            bars.append((say("spread.blank"), blank))
        elif blank and counts:
            summary = say("spread.some-blank", summary=summary, count=blank)
        yield Distribution(heading, summary, bars, blank)


def parts_of(value: Value) -> list[Value]:
    """A list counts as each of its items, and a mapping as its name."""
    if isinstance(value, dict):
        return parts_of(value.get("name", next(iter(value.values()), "")))
    if isinstance(value, list | tuple | range):
        return [part for item in value for part in parts_of(item)] or [""]
    return [value]


def _are_amounts(counts: Counter[str], numbers: Counter[float], words: Counter[str]) -> bool:
    """A cost of X leaves the other costs numbers. A leading zero makes a column one of codes."""
    if not numbers or any(re.match(r"0\d", text) for text in counts):
        return False
    return not words or (len(words) <= min(_MOST_WORDS, len(numbers) - 1))


def _of_numbers(numbers: Counter[float]) -> tuple[str, list[tuple[str, int]]]:
    low, high = min(numbers), max(numbers)
    if low == high:
        return say("spread.always", value=f"{low:,}"), []
    total = tidy(sum(number * count for number, count in numbers.items()))
    mean = tidy(round(total / numbers.total(), 2))
    summary = say("spread.numbers", low=low, high=high, mean=mean, total=tidy(round(total, 2)))
    if len(numbers) <= MOST_BARS:
        return summary, [(f"{number:,}", numbers[number]) for number in sorted(numbers)]
    whole = all(isinstance(number, int) for number in numbers)
    rough = (high - low) / (MOST_BARS - 2)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(tidy(n * power) for n in (1, 2, 5, 10) if n * power >= rough)
    bins: Counter[int] = Counter()
    for number, count in numbers.items():
        bins[math.floor(tidy(number / step))] += count

    def label(index: int) -> str:
        start, end = tidy(index * step), tidy((index + 1) * step)
        return say("spread.whole-range" if whole else "spread.range", start=start, end=end - whole)

    return summary, [(label(index), bins[index]) for index in range(min(bins), max(bins) + 1)]


def _of_text(counts: Counter[str], rows: int) -> tuple[str, list[tuple[str, int]]]:
    if len(counts) < 2:
        return say("spread.always", value=min(counts)) if counts else say("spread.always-blank"), []
    summary = say("spread.different", count=len(counts))
    ranked = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    if len(counts) <= MOST_BARS and max(map(len, counts)) <= 40 and ranked[0][1] > 1:
        return summary, ranked
    if len(counts) > max(MOST_BARS, rows / 3) or len(counts) <= MOST_BARS:
        return say("spread.long", count=len(counts), length=max(map(len, counts))), []
    shown, rest = ranked[: MOST_BARS - 1], ranked[MOST_BARS - 1 :]
    return summary, [
        *shown,
        (say("spread.others", count=len(rest)), sum(count for _, count in rest)),
    ]
