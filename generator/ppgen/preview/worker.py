"""One thread does all the engine's work, as neither PDFium nor the caches can be shared."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, Queue
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    def __init__(self) -> None:
        # Not a SimpleQueue, whose `get` waits for ever if it is held up until past its time limit.
        self._tasks: Queue[tuple[Callable[[], Any], Future[Any]]] = Queue()

    def call(self, task: Callable[[], T]) -> T:
        """From any other thread: waits until the engine's thread has run `task`."""
        result: Future[T] = Future()
        self._tasks.put((task, result))
        return result.result()

    def serve(self, wait: float = 0) -> bool:
        """Runs one task, if there is one within `wait` seconds."""
        try:
            task, result = self._tasks.get(wait > 0, wait)
        except Empty:
            return False
        try:
            result.set_result(task())
        except Exception as failure:
            result.set_exception(failure)
        return True
