"""Problems as data: what is wrong, where it is, and what to try."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from ppgen.model.lazy import lazy_pattern

Severity = Literal["error", "warning", "note"]
# What a terminal obeys: controls other than tab and new line, and overrides of direction.
_CONTROL = lazy_pattern("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class _Line(NamedTuple):
    file: str
    line: int | None = None
    cell: str | None = None


class Place(_Line):
    """Somewhere in an input. In a workbook, `line` is the row and `cell` is like `Cards!B7`.

    In YAML, `column` counts characters from 1. It is no part of the tuple, because programs unpack
    a Place into three and compare it with one of their own.
    """

    column: int | None = None

    def at_column(self, column: int) -> "Place":
        place = Place(*self)
        place.column = column
        return place

    def __str__(self) -> str:
        within = self.cell or self.line
        return f"{self.file}:{within}" if within else self.file


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault or doubt. `box` is the layout box involved, when `place` is a row of data."""

    severity: Severity
    code: str
    message: str
    place: Place | None = None
    hint: str = ""
    box: Place | None = None

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        lines = [f"{where}{self.severity}[{self.code}]: {self.message}"]
        if self.box and self.box != self.place:
            lines.append(f"  box: {self.box}")
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return inert("\n".join(lines))


class InputError(Exception):
    """The input cannot be printed. `problems` holds everything found, warnings included."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BadValue(Exception):
    """A fault found by code that does not know the place; the caller adds it with `at`.

    Faults with one `cause` are reported once, even if their messages differ.
    """

    def __init__(
        self, message: str, hint: str = "", code: str = "bad-value", cause: str = ""
    ) -> None:
        super().__init__(message)
        self.message, self.hint, self.code, self.cause = message, hint, code, cause

    def at(self, place: Place | None, box: Place | None = None) -> Problem:
        return Problem("error", self.code, self.message, place, self.hint, box)


def error(code: str, message: str, place: Place | None = None, hint: str = "") -> InputError:
    """An error to raise."""
    return InputError(Problem("error", code, message, place, hint))


@contextmanager
def placed(place: Place | None = None) -> Iterator[None]:
    """Turns a BadValue into an InputError at `place`."""
    try:
        yield
    except BadValue as fault:
        raise InputError(fault.at(place)) from None


class Problems:
    """Collects the problems of one run, in order, each cause once."""

    def __init__(self) -> None:
        self._found: dict[Hashable, Problem] = {}
        self._places: dict[Hashable, set[Place | None]] = {}

    def add(self, problem: Problem, cause: Hashable = None) -> None:
        """Problems with an equal `cause` are reported as the first of them, with a count."""
        key = problem if cause is None else cause
        self._found.setdefault(key, problem)
        self._places.setdefault(key, set()).add(problem.place)

    def error(self, code: str, message: str, place: Place | None = None, hint: str = "") -> None:
        self.add(Problem("error", code, message, place, hint))

    def warn(self, code: str, message: str, place: Place | None = None, hint: str = "") -> None:
        self.add(Problem("warning", code, message, place, hint))

    def note(self, code: str, message: str, place: Place | None = None, hint: str = "") -> None:
        self.add(Problem("note", code, message, place, hint))

    @contextmanager
    def collecting(self, place: Place | None = None) -> Iterator[None]:
        """Record what the block raises, and carry on after it. A BadValue gets `place`."""
        try:
            yield
        except BadValue as fault:
            self.add(fault.at(place))
        except InputError as failure:
            for problem in failure.problems:
                self.add(problem)

    @contextmanager
    def diverted(self) -> Iterator["Problems"]:
        """What the block adds goes to a new collection instead."""
        kept, other = (self._found, self._places), Problems()
        self._found, self._places = other._found, other._places
        try:
            yield other
        finally:
            self._found, self._places = kept

    def merge(self, other: "Problems") -> None:
        for key, problem in other._found.items():
            self._found.setdefault(key, problem)
            self._places.setdefault(key, set()).update(other._places[key])

    def drop(self, code: str) -> bool:
        """Forgets the problems of one code. Were there any?"""
        keys = [key for key, problem in self._found.items() if problem.code == code]
        for key in keys:
            del self._found[key], self._places[key]
        return bool(keys)

    @property
    def is_empty(self) -> bool:
        return not self._found

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self if problem.severity == "error"]

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._found.values())

    def raise_if_failed(self) -> None:
        if self.failed:
            raise InputError(*self)

    def __iter__(self) -> Iterator[Problem]:
        for key, problem in self._found.items():
            others = len(self._places[key]) - 1
            if others:
                more = f" (and {plural(others, 'more place')})"
                yield replace(problem, message=problem.message + more)
            else:
                yield problem


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def inert(text: str) -> str:
    """The text with its control characters spelled out, so that a terminal shows them."""
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


def quoted(text: object, limit: int = 40) -> str:
    """A user's text, made fit for a one-line message."""
    line = " ".join(str(text)[: limit * 4].replace("\xad", "").split())
    line = "".join(char if char.isprintable() else "\ufffd" for char in line)
    return f'"{line if len(line) <= limit else line[: limit - 1] + "…"}"'


def closest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` is a likely slip for, if there is one.

    A slip is in case, accents or spacing; or is one wrong, missing, extra or swapped letter, and
    two in a long name; or is a name cut short. Another number is no slip: `card7` is not `card1`.
    """
    typed, numbers = _spelling(name[:200])
    best, least = None, 3.0
    for choice in choices:
        meant, its_numbers = _spelling(choice)
        if numbers == its_numbers:
            longest = max(len(typed), len(meant))
            allowed = 0 if longest < 3 else 1 if longest < 8 else 2
            slips: float = _slips(typed, meant, allowed)
            if slips > allowed:
                slips = 2.5 if len(typed) > 3 and meant.startswith(typed) else 3
            elif slips and len(meant) > len(typed):
                slips -= 0.1  # a letter is more often left out than mistyped
            if slips < least:
                best, least = str(choice), slips
    return best


@lru_cache(maxsize=4096)
def _spelling(name: str) -> tuple[str, list[str]]:
    """Its letters and digits, and the numbers in it."""
    plain = re.sub(r"[\s_\u0300-\u036f-]", "", unicodedata.normalize("NFKD", name.casefold()))
    plain = re.sub(r"(?<!\d)0+(?=\d)", "", plain)
    return plain, re.findall(r"\d+", plain)


def _slips(one: str, other: str, most: int) -> int:
    """The edits that make one the other, or any number above `most` if it takes more."""
    if one == other:
        return 0
    if not most or abs(len(one) - len(other)) > most or len({*one} ^ {*other}) > 2 * most:
        return most + 1
    pairs = enumerate(zip(one, other, strict=False))
    same = next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
    one, other = one[same:], other[same:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return 1 + min(_slips(*rest, most - 1) for rest in rests)


def suggest(name: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A hint: the closest choice, else `otherwise`, else the choices themselves."""
    known = list(choices)
    if match := closest(name, known):
        return f'did you mean "{match}"?'
    if otherwise or not known:
        return otherwise
    return "choose from " + ", ".join(known[:30]) + (", …" if len(known) > 30 else "")
