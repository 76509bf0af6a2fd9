"""What the page shows, as named JSON records. A browser asks for those that it has not seen."""

import secrets
import threading
from collections.abc import Callable, Mapping
from typing import Any

Record = dict[str, Any]


class RecordStore:
    """Written by the engine's thread and read by any. A posted record is never changed."""

    def __init__(self) -> None:
        self.run = secrets.token_hex(6)  # tells a page left open that this is a new preview
        self.version = 0
        self._records: dict[str, tuple[int, Record | None]] = {}
        self._posted = threading.Condition()

    def get(self, name: str) -> Record | None:
        return self._records.get(name, (0, None))[1]

    def post(self, records: Mapping[str, Record | None]) -> None:
        """All at once. None takes a record down."""
        with self._posted:
            news = {name: record for name, record in records.items() if record != self.get(name)}
            if news:
                self.version += 1
                self._records |= {name: (self.version, record) for name, record in news.items()}
                self._posted.notify_all()

    def begin_again(self) -> None:
        """Drops every record, as for another game."""
        with self._posted:
            self.run, self._records = secrets.token_hex(6), {}

    def keep(self, wanted: Callable[[str], bool]) -> None:
        self.post({name: None for name in self._records if not wanted(name)})

    def news(self, run: str, after: int, wait: float) -> Record:
        """The records posted since version `after` of `run`; waits a while for some."""
        with self._posted:
            self._posted.wait_for(lambda: self.version > (after if run == self.run else 0), wait)
            after = after if run == self.run else 0
            records = {name: r for name, (version, r) in self._records.items() if version > after}
            return {"run": self.run, "version": self.version, "records": records}
