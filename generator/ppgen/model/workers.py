"""Shares a long job among the machine's cores. Its results are the same on any number of them.

This process has no threads or locks: with those, an ill-timed Ctrl-C leaves a pool deadlocked. Nor
is `multiprocessing` used, which on Windows would run a user's own script again in each worker.
"""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from threading import Thread
from typing import IO, Any, TypeVar

from ppgen.model.channel import LEAST_BUFFER, Channel
from ppgen.model.garbage import collect_seldom

Task = TypeVar("Task")
Result = TypeVar("Result")

# What a worker costs, in seconds. A new Python must first import ppgen.
_A_FORK, _A_NEW_PYTHON = 0.012, 0.6
_MEMORY, _A_PROCESS = 420_000_000, 30_000_000  # bytes: for all of them, and for an idle one
_MOST_PROCESSES = 8  # each takes memory, and one process gathers all results
_NEW_PYTHON = (  # it reads its first message, the path, before it can import Channel
    "import pickle, sys; _, sys.path[:] = map(pickle.load, [sys.stdin.buffer] * 2); "
    "from ppgen.model.workers import serve_parent; serve_parent()"
)


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def processes_for(seconds: float) -> int:
    """How many, this one included, are worth having for so much work on one core.

    Forks are made one after another, while new Pythons start side by side.
    """
    worth = math.sqrt(seconds / _A_FORK) if can_fork() else seconds / _A_NEW_PYTHON
    return max(1, min(cores(), _MOST_PROCESSES, int(worth)))


def processes_within(memory: float) -> int:
    """How many may run at once, if a task takes so many bytes."""
    return max(1, int(_MEMORY // (_A_PROCESS + memory)))


def can_fork() -> bool:
    """Only Linux does so safely, and only with no other thread, which might hold a lock."""
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    return False


def in_order(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    processes: int,
    ahead: int = 1,
    meanwhile: Callable[[], object] | None = None,
) -> Iterator[Result]:
    """Like `map`. Whichever process is free takes the next task, this one included.

    A worker holds `ahead` tasks at most, so memory does not grow with the job. Two keep it from
    ever waiting, and suit small results. Once the workers have begun, this process calls
    `meanwhile`.

    Tasks and their results must pickle, and so must `work`, where there is no fork. If a task
    fails in any way, this process does it again, so an exception is raised here and in its turn.
    """
    if processes < 2:
        yield from map(work, tasks)
        return
    waiting, turns = map(_Turn, tasks), deque[_Turn]()
    most = processes * ahead**2  # tasks that are begun and not yet yielded

    def next_turn() -> _Turn | None:
        if turn := next(waiting, None) if len(turns) < most else None:
            turns.append(turn)
        return turn

    with ExitStack() as stack:
        workers = []
        with suppress(OSError):
            for _ in range(processes - 1):
                workers.append((_forked if can_fork() else _spawned)(work, stack))
        while True:
            for worker in workers:
                while worker.has_answered():
                    worker.receive()
                while worker.is_alive and len(worker.turns) < ahead and (turn := next_turn()):
                    worker.give(turn)
            if meanwhile:
                meanwhile()
                meanwhile = None
            elif turns and not turns[0].worker:
                task, results = turns[0].task, turns.popleft().results
                yield results.pop() if results else work(task)
            elif turn := next_turn():
                with suppress(Exception):
                    turn.results.append(work(turn.task))
            elif turns and turns[0].worker:
                turns[0].worker.receive()
            else:
                return


class _Turn:
    """A task, the `worker` that has it, if one does, and its result, unless it has failed."""

    def __init__(self, task: Any) -> None:
        self.task, self.results = task, list[Any]()
        self.worker: _Worker | None = None


class _Worker:
    """At its first failure of any kind it is stopped, and its `turns` are given back."""

    def __init__(self, channel: Channel, end: Callable[[], object]) -> None:
        self._channel, self._end = channel, end
        self.is_alive, self.turns = True, deque[_Turn]()

    def give(self, turn: _Turn) -> None:
        turn.worker = self
        self.turns.append(turn)
        self.send(turn.task)

    def send(self, value: object) -> None:
        try:
            self._channel.packed(value)()
        except Exception:
            self.stop()

    def has_answered(self) -> bool:
        return bool(self.turns) and self._channel.has_news()

    def receive(self) -> None:
        try:
            self.turns[0].results.append(self._channel.receive())
            self.turns.popleft().worker = None
        except Exception:
            self.stop()

    def stop(self) -> None:
        while self.turns:
            self.turns.pop().worker = None
        if self.is_alive:
            self.is_alive = False
            with suppress(OSError):
                self._end()
            self._channel.close()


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
                    _serve(work, Channel(their_tasks, their_results))
                finally:
                    os._exit(0)  # all that waits to be tidied up is the parent's

        def end() -> None:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)

        worker = _Worker(Channel(results, tasks), end)
        stack.callback(worker.stop)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return worker


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    out, into = os.pipe()
    return os.fdopen(out, "rb", LEAST_BUFFER), os.fdopen(into, "wb")


def _spawned(work: Callable[[Any], object], stack: ExitStack) -> _Worker:
    import subprocess

    if getattr(sys, "frozen", False) or not sys.executable:
        raise OSError("this program is no Python")
    process = subprocess.Popen(
        [sys.executable, "-P", "-X", f"utf8={sys.flags.utf8_mode}", "-c", _NEW_PYTHON],
        bufsize=LEAST_BUFFER,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert process.stdin and process.stdout

    def end() -> None:
        process.kill()
        process.wait()

    worker = _Worker(Channel(process.stdout, process.stdin), end)
    stack.callback(worker.stop)
    worker.send(sys.path)
    worker.send(work)
    return worker


def serve_parent() -> None:
    """The life of a new Python. What a library prints must not get among its results."""
    collect_seldom()
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    channel = Channel(sys.stdin.buffer, results)
    _serve(channel.receive(), channel)


def _serve(work: Callable[[Any], object], channel: Channel) -> None:
    """Ends with an exception when the parent does.

    A thread writes each result, since the parent may be too busy to read it just now.
    """

    def write(message: Callable[[], None]) -> None:
        try:
            message()
        except BaseException:  # the parent would wait for the rest of it
            os._exit(1)

    writer = None
    while True:
        message = channel.packed(work(channel.receive()))
        if writer:
            writer.join()
        (writer := Thread(target=write, args=(message,), daemon=True)).start()
        del message
