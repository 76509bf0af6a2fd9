"""Shares a long job among the machine's cores. Its results are the same on any number of them.

There are no threads or locks: with those, an ill-timed Ctrl-C leaves a pool deadlocked. Nor is
`multiprocessing` used, which on Windows would run a user's own script again in each worker.
"""

import io
import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from typing import IO, Any, TypeVar

from ppgen.model.garbage import collect_seldom
from ppgen.model.spool import Spooled, spooled

Task = TypeVar("Task")
Result = TypeVar("Result")

# The least work that repays a worker, in seconds. A new Python must first import ppgen.
_FOR_A_FORK, _FOR_A_NEW_PYTHON = 0.08, 0.6
_MEMORY, _A_PROCESS = 420_000_000, 30_000_000  # bytes: for all of them, and for an idle one
_MOST_PROCESSES = 8  # each takes memory, and one process gathers all results
_NEW_PYTHON = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer)[0]; "
    "from ppgen.model.workers import serve_parent; serve_parent()"
)


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def processes_for(seconds: float) -> int:
    """How many, this one included, are worth having for so much work on one core."""
    least = _FOR_A_FORK if can_fork() else _FOR_A_NEW_PYTHON
    return max(1, min(cores(), _MOST_PROCESSES, int(seconds / least)))


def processes_within(memory: float) -> int:
    """How many may run at once, if a task takes so many bytes."""
    return max(1, int(_MEMORY // (_A_PROCESS + memory)))


def can_fork() -> bool:
    """Only Linux does so safely, and only with no other thread, which might hold a lock."""
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    return False


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], processes: int
) -> Iterator[Result]:
    """Like `map`. Each process takes one task at a time, so memory does not grow with the job.

    Tasks should be of like size. They and their results must pickle, and so must `work`, where
    there is no fork. If a worker fails in any way, this process does its tasks, so an exception
    is raised here and in its turn.
    """
    if processes < 2:
        yield from map(work, tasks)
        return
    waiting = iter(tasks)
    with ExitStack() as stack:
        workers = []
        with suppress(OSError):
            for _ in range(processes - 1):
                workers.append((_forked if can_fork() else _spawned)(work, stack))
        while batch := list(islice(waiting, len(workers) + 1)):
            given = list(zip(workers, batch[1:], strict=False))
            for worker, task in given:
                worker.send(task)
            yield work(batch[0])
            for worker, task in given:
                results = worker.receive()
                yield results.pop() if results else work(task)


class _Worker:
    def __init__(self, tasks: IO[bytes], results: IO[bytes], end: Callable[[], object]) -> None:
        self._tasks, self._results, self._end = tasks, results, end
        self._is_alive = True

    def send(self, value: object) -> None:
        if self._is_alive:
            try:
                _send(value, self._tasks)
            except Exception:
                self.stop()

    def receive(self) -> list[Any]:
        """Its result, or nothing if it has failed."""
        if self._is_alive:
            try:
                return [_receive(self._results)]
            except Exception:
                self.stop()
        return []

    def stop(self) -> None:
        if self._is_alive:
            self._is_alive = False
            with suppress(OSError):
                self._end()
            for pipe in (self._tasks, self._results):
                with suppress(OSError):
                    pipe.close()


def _forked(work: Callable[[Any], object], stack: ExitStack) -> _Worker:
    import signal

    assert sys.platform == "linux"
    (their_tasks, tasks), (results, their_results) = _pipe(), _pipe()
    # Ctrl-C is the parent's business. It stays blocked in the worker.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        with their_tasks, their_results:
            if not (process := os.fork()):
                try:
                    tasks.close()
                    results.close()
                    _serve(work, their_tasks, their_results)
                finally:
                    os._exit(0)  # all that waits to be tidied up is the parent's

        def end() -> None:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)

        worker = _Worker(tasks, results, end)
        stack.callback(worker.stop)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return worker


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    out, into = os.pipe()
    return os.fdopen(out, "rb"), os.fdopen(into, "wb")


def _spawned(work: Callable[[Any], object], stack: ExitStack) -> _Worker:
    import subprocess

    if getattr(sys, "frozen", False) or not sys.executable:
        raise OSError("this program is no Python")
    process = subprocess.Popen(
        [sys.executable, "-P", "-X", f"utf8={sys.flags.utf8_mode}", "-c", _NEW_PYTHON],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert process.stdin and process.stdout

    def end() -> None:
        process.kill()
        process.wait()

    worker = _Worker(process.stdin, process.stdout, end)
    stack.callback(worker.stop)
    worker.send(sys.path)
    worker.send(work)
    return worker


def serve_parent() -> None:
    """The life of a new Python. What a library prints must not get among its results."""
    collect_seldom()
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    _serve(_receive(sys.stdin.buffer), sys.stdin.buffer, results)


def _serve(work: Callable[[Any], object], tasks: IO[bytes], results: IO[bytes]) -> None:
    """Ends with an exception when the parent does."""
    while True:
        _send(work(_receive(tasks)), results)


def _send(value: object, pipe: IO[bytes]) -> None:
    """The value, and then what it has spooled, which may be more than memory would hold."""
    spools: list[Spooled] = []

    def postponed(spool: Spooled) -> tuple[type, tuple[()]]:
        spools.append(spool)
        return Spooled, ()

    # Made whole before it is written: the other process may be too busy to read just now.
    pickler = pickle.Pickler(whole := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {Spooled: postponed}
    pickler.dump((value, spools))
    pipe.write(whole.getbuffer())
    for spool in spools:
        pickle.dump(spool(), pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    value, spools = pickle.load(pipe)
    for spool in spools:
        spool.read = spooled(pickle.load(pipe))
    return value
