"""Inspects a component's faces, on several cores if that would take long on one."""

import time
from collections.abc import Generator, Sequence
from functools import partial
from itertools import chain

from ppgen.model import workers
from ppgen.model.face import Face, Image, leaves
from ppgen.preflight.findings import Flaw, Traits
from ppgen.preflight.inspector import Inspector

# Seconds. The first faces show what the rest will cost, and load what a forked worker needs.
_ALONE, _TASK = 0.1, 0.5


def inspected(
    inspector: Inspector, traits: Traits, faces: Sequence[Face]
) -> Generator[list[Flaw], None, None]:
    """The flaws of each face, in order."""
    done, seconds = 0, 0.0
    while done < len(faces) and seconds <= _ALONE:
        start = time.perf_counter()
        flaws = list(inspector.flaws(faces[done], traits))
        done, seconds = done + 1, seconds + time.perf_counter() - start
        yield flaws
    if not (rest := faces[done:]):
        return
    seconds *= len(rest) / done
    if (processes := min(workers.processes_for(seconds), len(rest))) > 1:
        processes = min(processes, workers.processes_within(_memory_for(rest)))
    count = min(len(rest), processes * (1 + int(seconds / processes / _TASK)))
    runs = [slice(len(rest) * n // count, len(rest) * (n + 1) // count) for n in range(count)]
    work = partial(_flaws_of, inspector, traits)
    if workers.can_fork():  # a fork has the faces already, and to send one costs as much as a check
        found = workers.in_order(lambda run: work(rest[run]), runs, processes)
    else:
        found = workers.in_order(work, (rest[run] for run in runs), processes)
    yield from chain.from_iterable(found)


def _flaws_of(inspector: Inspector, traits: Traits, faces: Sequence[Face]) -> list[list[Flaw]]:
    return [list(inspector.flaws(face, traits)) for face in faces]


def _memory_for(faces: Sequence[Face]) -> int:
    """What a process takes to render the largest picture. All but a JPEG is decoded whole too."""
    found = (leaf for face in faces for leaf, _, _ in leaves(face.items, skip=("art", "icon")))
    return max(
        (
            3 * each.length + each.width * each.height * (4 if each.encoding == "jpeg" else 8)
            for each in {leaf.picture for leaf in found if isinstance(leaf, Image)}
        ),
        default=0,
    )
