"""Sends values between two processes, over a pair of pipes."""

import io
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from ppgen.model.font import Font
from ppgen.model.spool import Spooled, spooled

LEAST_BUFFER = 2  # for the incoming pipe, or `has_news` would miss what was read ahead


class Channel:
    """One end. Fonts and spooled bytes are large, and recur, so each crosses only once."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._sent: dict[Font | Spooled, int] = {}
        self._received: list[object] = []

    def packed(self, value: object) -> Callable[[], None]:
        """A function that sends it. Call those in the order in which they were made."""
        new: list[Font | Spooled] = []

        def numbered(large: Font | Spooled) -> tuple[Any, ...]:
            if large not in self._sent:
                self._sent[large] = len(self._sent)
                new.append(large)
            return _numbered, (self._sent[large],)

        pickler = pickle.Pickler(whole := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = {Font: numbered, Spooled: numbered}
        pickler.dump(value)

        def send() -> None:
            pickle.dump(len(new), self._outgoing)
            for large in new:  # one at a time, as they may be more than memory would hold
                sent = large() if isinstance(large, Spooled) else large
                pickle.dump(sent, self._outgoing, pickle.HIGHEST_PROTOCOL)
            self._outgoing.write(whole.getbuffer())
            self._outgoing.flush()

        return send

    def receive(self) -> Any:
        for _ in range(pickle.load(self._incoming)):
            large = pickle.load(self._incoming)
            self._received.append(spooled(large) if isinstance(large, bytes) else large)
        return _Unpickler(self._incoming, self._received).load()

    def has_news(self) -> bool:
        """Whether a value has begun to arrive, or `receive` would fail."""
        try:
            if sys.platform == "win32":
                import _winapi
                import msvcrt

                return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(self._incoming.fileno()))[0])
            import select

            return bool(select.select([self._incoming], [], [], 0)[0])
        except (OSError, ValueError):
            return True

    def close(self) -> None:
        for pipe in (self._incoming, self._outgoing):
            with suppress(OSError):
                pipe.close()


def _numbered(number: int) -> Any:
    """Stands in a pickle for the receiver's own list of what it was sent."""
    raise pickle.UnpicklingError("this value belongs to a channel")


class _Unpickler(pickle.Unpickler):
    def __init__(self, pipe: IO[bytes], received: list[object]) -> None:
        super().__init__(pipe)
        self._received = received

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._received.__getitem__ if found is _numbered else found
