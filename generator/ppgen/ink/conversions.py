"""Changes many pictures, on every core that memory allows."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ppgen.model.picture import Picture
from ppgen.model.workers import can_fork, in_order, processes_for, processes_within

_PIXELS_A_SECOND = 20_000_000
_BYTES_A_PIXEL = 7


class Conversion(NamedTuple):
    """A picture, and what a change takes besides."""

    picture: Picture
    arguments: tuple[Hashable, ...] = ()


Change = Callable[..., Picture]  # makes a new picture, and must pickle

# Kept while the original is, since a picture may go into several files.
_made = WeakKeyDictionary[Picture, dict[Hashable, Picture]]()


def converted(change: Change, picture: Picture, *arguments: Hashable) -> Picture:
    made = _made.setdefault(picture, {})
    if (key := (change, arguments)) not in made:
        made[key] = change(picture, *arguments)
    return made[key]


def convert_ahead(
    change: Change,
    wanted: Iterable[Conversion],
    step: Callable[[], None] = lambda: None,
    size: int = 0,
) -> None:
    """Does the work that `converted` would do one by one. `step` is called for each.

    `size` is the bytes that `change` holds, of which a worker that is no fork has its own copy.
    """
    tasks = []
    for task in wanted:
        picture, arguments = task
        # What has an inside is drawn by an open document, which no other process has.
        if picture.inside or (change, arguments) in _made.get(picture, ()):
            step()
        else:
            tasks.append(task)
    pixels = [picture.width * picture.height for picture, _ in tasks]
    fitting = processes_within(
        _BYTES_A_PIXEL * max(pixels, default=0) + (0 if can_fork() else size)
    )
    processes = min(processes_for(sum(pixels) / _PIXELS_A_SECOND), fitting, len(tasks))
    results = in_order(partial(_done, change), tasks, processes)
    for (picture, arguments), result in zip(tasks, results, strict=True):
        _made.setdefault(picture, {})[change, arguments] = result
        step()


def _done(change: Change, task: Conversion) -> Picture:
    return change(task.picture, *task.arguments)
