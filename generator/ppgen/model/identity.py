"""Results kept by which object they are of, and not by its value.

Faces and their items are tuples that share their parts. Hashing one would walk all of it, and two
that are equal must still be told apart, since only what is shared is stored once in a PDF.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Concatenate, ParamSpec, TypeVar

Subject = TypeVar("Subject")
Result = TypeVar("Result")
Rest = ParamSpec("Rest")


def by_identity(
    function: Callable[Concatenate[Subject, Rest], Result],
) -> Callable[Concatenate[Subject, Rest], Result]:
    """Like `functools.cache`, but the first argument counts by its identity."""
    # Each entry holds its subject too, so that the id cannot pass to another object.
    known: dict[Hashable, tuple[Subject, Result]] = {}

    def cached(subject: Subject, /, *rest: Rest.args, **named: Rest.kwargs) -> Result:
        key = (id(subject), rest, *named.items()) if rest or named else id(subject)
        entry = known.get(key)
        if entry is None:
            entry = known[key] = subject, function(subject, *rest, **named)
        return entry[1]

    return cached


def distinct(subjects: Iterable[Subject]) -> list[Subject]:
    """Each object once, in order."""
    return list({id(subject): subject for subject in subjects}.values())
