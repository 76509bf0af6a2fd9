"""Lays out, hashes and paints a long deck, a share of its rows at a time and on every core.

Only what printing needs is kept of each face, so memory grows little with the deck.
"""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ppgen.game.model import Component, Row
from ppgen.layout.pieces import Composer
from ppgen.model import workers
from ppgen.model.face import Face, Item, Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.identity import by_identity, distinct
from ppgen.model.painted import Painted
from ppgen.model.problems import Problems
from ppgen.model.workers import in_order, processes_for
from ppgen.render.content import Painter

# Rows. The first so many load fonts and art, and as many more tell how long a row takes. A new
# Python costs so much more than a fork that its worth must be known better.
_TRIAL_FOR_A_FORK, _TRIAL = 3, 12
_LEAST_SECONDS, _MOST_SECONDS = 0.0015, 0.05  # for a share
_KEPT_ROWS = 400  # how long boxes and streams are kept for other rows to use

# A face as a plain tuple, which is quick to send: its stream, its hash, and its other fields.
_Face = tuple[Any, ...]
# The index of its row and its own within that, its front and back, its copies, name and number.
_Piece = tuple[int, int, _Face, _Face | None, int, str, int]
_Chore = Callable[[], object] | None


class _Share(NamedTuple):
    """It has `spent` so much of the game's budget, and `stops` the deck as a row can.

    `inputs` are the files that it was the first in its process to read.
    """

    pieces: list[_Piece]
    problems: Problems
    spent: int
    stops: bool
    inputs: set[Path]
    pace: float  # seconds for a row


class DeckPainter:
    """`reopen` gives the same composer in a worker that is no fork, and must pickle."""

    def __init__(self, composer: Composer, reopen: Callable[[], Composer]) -> None:
        self._composer, self._reopen, self._painter = composer, reopen, Painter()
        self._fingerprints, self._kept = Fingerprints(), 0

    def __reduce__(self) -> tuple[object, ...]:
        return _reopened, (self._reopen,)

    def pieces(self, component: Component, meanwhile: _Chore = None) -> Iterator[Piece]:
        """As the composer's, but their items are `Painted`."""
        library, count = self._composer.game.library, 0
        # For the whole deck: a PDF stores one face's sheets once, wherever the shares may end.
        problems, faces = library.problems, dict[str, Face]()
        for share in self._shares(component, meanwhile):
            problems.merge(share.problems)
            library.folder.inputs |= share.inputs
            for piece in self._received(component, share.pieces, faces):
                count += piece.copies
                yield piece
            if share.stops:
                return
            with problems.collecting(component.place):
                self._composer.maker_for(component).spend(share.spent, component.place)
                continue
            return
        self._composer.counted(component, count)

    def __call__(self, task: tuple[str, range]) -> _Share:
        composer, component = self._composer, self._composer.game.components[task[0]]
        maker, stops, began = composer.maker_for(component), False, time.perf_counter()
        before, made = maker.spent, list[tuple[int, int, Piece]]()
        known = set(inputs := composer.game.library.folder.inputs)
        with composer.game.library.problems.diverted() as problems:
            for index in task[1]:
                own, found, stops = composer.lay_out(component, component.rows[index])
                problems.merge(found)
                made += [(index, nth, piece) for nth, piece in enumerate(own)]
                if stops:
                    break
            pieces = self._painted(made)
        spent, maker.spent = maker.spent - before, before
        self._kept += len(task[1])
        if self._kept >= _KEPT_ROWS:
            self._kept = 0
            composer.forget()
            self._painter.forget()
            self._fingerprints.forget()
        pace = max(time.perf_counter() - began, 1e-6) / len(task[1])
        return _Share(pieces, problems, spent, stops, inputs - known, pace)

    def _painted(self, made: list[tuple[int, int, Piece]]) -> list[_Piece]:
        """A stage at a time, which is a fifth quicker than a card at a time."""
        faces = distinct(face for _, _, p in made for face in (p.front, p.back) if face)
        stream, fingerprint = self._painter.shared, self._fingerprints.face
        for face in faces:
            stream(face.items)
        sent = by_identity(lambda f: (stream(f.items), fingerprint(f), f.size, *f[2:]))
        return [
            (index, nth, sent(p.front), p.back and sent(p.back), p.copies, p.name, p.number)
            for index, nth, p in made
        ]

    def _shares(self, component: Component, meanwhile: _Chore) -> Iterator[_Share]:
        """The clock only decides who does which rows."""
        name, rows = component.name, range(len(component.rows))
        trial = _TRIAL_FOR_A_FORK if workers.can_fork() else _TRIAL
        yield self((name, rows[:trial]))
        yield (share := self((name, rows[trial : 2 * trial])))
        processes = processes_for(share.pace * len(rest := rows[2 * trial :]))
        tasks = ((name, some) for some in _dealt(rest, processes, lambda: share.pace))
        for share in in_order(self, tasks, processes, 2, meanwhile):
            yield share

    def _received(
        self, component: Component, pieces: list[_Piece], faces: dict[str, Face]
    ) -> Iterator[Piece]:
        def face(sent: _Face, *where: Any) -> Face:
            stream, fingerprint, size, *rest = sent
            if (key := stream.name + fingerprint) not in faces:
                again = partial(self._items, component, *where)
                items: Any = Painted(stream, fingerprint, again)
                faces[key] = Face(size, items, *rest)
            return faces[key]

        for index, nth, front, back, copies, name, number in pieces:
            row = component.rows[index]
            sides = face(front, row, nth, "front"), face(back, row, nth, "back") if back else None
            yield Piece(*sides, copies, name, number, row.place, component.name)

    def _items(self, component: Component, row: Row, nth: int, side: str) -> tuple[Item, ...]:
        face: Face = getattr(self._composer.lay_out(component, row).pieces[nth], side)
        return face.items


def _dealt(rows: range, processes: int, pace: Callable[[], float]) -> Iterator[range]:
    """Shares that dwindle toward the end, so that all processes finish together."""
    while rows:
        size = min(_MOST_SECONDS / pace(), len(rows) / (2 * processes - 1), _KEPT_ROWS)
        yield (share := rows[: math.ceil(max(size, _LEAST_SECONDS / pace()))])
        rows = rows[len(share) :]


def _reopened(reopen: Callable[[], Composer]) -> DeckPainter:
    return DeckPainter(reopen(), reopen)
