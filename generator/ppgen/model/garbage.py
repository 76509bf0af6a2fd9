"""All tuning of Python's garbage collector. Only the command line asks for it, never the API."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """A command makes millions of small objects that live to its end, which need no walking."""
    gc.set_threshold(100_000, 50, 50)


@contextmanager
def not_collecting() -> Iterator[None]:
    """A build leaves next to no garbage, so even one walk over its objects is 6% wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def collect_now() -> None:
    """Each load of a preview is full of cycles; left to pile up, they stall an edit for seconds."""
    gc.collect()
