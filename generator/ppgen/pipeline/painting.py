"""Lays out, hashes and paints a long deck, a share of its rows at a time and on every core.

Only what printing needs is kept of each face, so memory grows little with the deck.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ppgen.game.model import Component, Row
from ppgen.layout.pieces import Composer
from ppgen.model.face import Face, Item, Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.identity import by_identity, distinct
from ppgen.model.painted import Painted
from ppgen.model.problems import Problems
from ppgen.model.workers import in_order, processes_for
from ppgen.render.content import Painter

_TRIAL = 12  # rows. The first so many load fonts and art, and the next tell how long a row takes.
_MOST_ROWS, _MOST_SECONDS = 400, 1.0  # in a share

# A face as a plain tuple, which is quick to send: its stream, its hash, and its other fields.
_Face = tuple[Any, ...]
# The index of its row and its own within that, its front and back, its copies, name and number.
_Piece = tuple[int, int, _Face, _Face | None, int, str, int]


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
        self._fingerprints = Fingerprints()

    def __reduce__(self) -> tuple[object, ...]:
        return _reopened, (self._reopen,)

    def pieces(self, component: Component) -> Iterator[Piece]:
        """As the composer's, but their items are `Painted`."""
        library, count = self._composer.game.library, 0
        # For the whole deck: a PDF stores one face's sheets once, wherever the shares may end.
        problems, faces = library.problems, dict[str, Face]()
        for share in self._shares(component):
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
        if task[1].stop < len(component.rows) and len(task[1]) > _TRIAL:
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

    def _shares(self, component: Component) -> Iterator[_Share]:
        """The clock only decides who does which rows."""
        name, rest = component.name, range(2 * _TRIAL, len(component.rows))
        yield self((name, range(_TRIAL)))
        yield (trial := self((name, range(_TRIAL, 2 * _TRIAL))))
        processes = processes_for(trial.pace * len(rest))
        paces = deque([trial.pace] * processes, processes)
        for share in in_order(self, ((name, rows) for rows in _dealt(rest, paces)), processes):
            paces.append(share.pace)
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


def _dealt(rows: range, paces: Sequence[float]) -> Iterator[range]:
    """Rounds of a share for each process, sized by its latest pace so that all end together.

    Cores differ in speed, by design or because of other work.
    """
    while rows:
        speeds = [1 / pace for pace in paces]
        left = len(rows) / sum(speeds)
        seconds = left / math.ceil(left / min(_MOST_SECONDS, _MOST_ROWS / max(speeds)))
        for speed in speeds:
            size = math.ceil(speed * seconds)
            if share := rows[:size]:
                yield share
            rows = rows[size:]


def _reopened(reopen: Callable[[], Composer]) -> DeckPainter:
    return DeckPainter(reopen(), reopen)
