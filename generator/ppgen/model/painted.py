"""What is kept of a face that only has to be placed on sheets."""

from collections.abc import Callable, Sequence
from typing import Any

from ppgen.model.face import Item


class Painted(Sequence[Item]):
    """Stands for a face's items, once its content `stream` and its `fingerprint` are made.

    Those are a tenth of the size, and quick to send from a worker. If anything reads the items
    after all, as the guide does to picture a piece, they are laid out again.
    """

    __slots__ = ("_items", "_lay_out", "fingerprint", "stream")

    def __init__(
        self, stream: Any, fingerprint: str, lay_out: Callable[[], Sequence[Item]]
    ) -> None:
        self.stream, self.fingerprint, self._lay_out = stream, fingerprint, lay_out
        self._items: Sequence[Item] | None = None

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self[:])

    def __getitem__(self, index: Any) -> Any:
        if self._items is None:
            self._items = self._lay_out()
        return self._items[index]
