"""Results kept by which object they are of, and not by its value.

Faces and their items are tuples that share their parts. Hashing one would walk all of it, and two
that are equal must still be told apart, since only what is shared is stored once in a PDF.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar, TypeVarTuple

Subject = TypeVar("Subject")
Result = TypeVar("Result")
Rest = TypeVarTuple("Rest")


def by_identity(function: Callable[[Subject, *Rest], Result]) -> Callable[[Subject, *Rest], Result]:
    """Like `functools.cache`, but the first argument counts by its identity."""
    # Each entry holds its subject too, so that the id cannot pass to another object.
    known: dict[Hashable, tuple[Subject, Result]] = {}

    def cached(subject: Subject, *rest: *Rest) -> Result:
        key = (id(subject), rest) if rest else id(subject)
        if (entry := known.get(key)) is None:
            entry = known[key] = subject, function(subject, *rest)
        return entry[1]

    return cached


def distinct(subjects: Iterable[Subject]) -> list[Subject]:
    """Each object once, in order."""
    return list({id(subject): subject for subject in subjects}.values())
