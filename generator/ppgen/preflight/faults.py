"""Finds the pieces, and the places on them, that a job's errors belong to."""

from collections.abc import Iterator, Sequence

from ppgen.game.model import Component
from ppgen.model.face import Group, Item, Piece, Source
from ppgen.model.geometry import IDENTITY, Matrix, Rect, bounds
from ppgen.model.problems import Place, Problem
from ppgen.pipeline.job import Job
from ppgen.preflight.findings import Finding, sides


def located_errors(job: Job) -> list[Finding]:
    """An error that belongs to no piece, such as a misspelled key, is left out."""
    by_row: dict[object, list[Problem]] = {}
    by_box: dict[object, Problem] = {}
    for problem in job.problems.errors:
        by_row.setdefault(_row(problem.place), []).append(problem)
        by_box.setdefault((problem.code, _row(problem.box or problem.place)), problem)

    def on_piece(component: Component, piece: Piece) -> Iterator[Finding]:
        own = by_row.get(_row(piece.place), []) if component.headings else []
        placed = set()
        for side, face in sides(piece):
            for source, area in _failed_boxes(face.items):
                alike = [problem for problem in own if problem.code == source.field]
                exact = [problem for problem in alike if problem.box == source.box]
                shared = by_box.get((source.field, _row(source.box)))
                if problem := next(iter(exact or alike), shared):
                    placed.add(problem)
                    yield Finding(problem, component, piece, side, area)
        yield from (Finding(problem, component, piece) for problem in own if problem not in placed)
        if job.composer.errors_met and component.rows and not (own or placed):
            met = job.composer.errors_met.get(
                (component, component.row_at(piece.number).number), []
            )
            for first in met:
                problem = by_box.get((first.code, _row(first.box or first.place)), first)
                yield Finding(problem, component, piece)

    decks = job.pieces.items() if by_row else ()
    return [found for deck, pieces in decks for piece in pieces for found in on_piece(deck, piece)]


def _row(place: Place | None) -> object:
    """A cell's place and its row's come to the same."""
    return place and (place.file, place.line, (place.cell or "").rpartition("!")[0])


def _failed_boxes(items: Sequence[Item], outer: Matrix = IDENTITY) -> Iterator[tuple[Source, Rect]]:
    for item in items:
        if isinstance(item, Group):
            matrix = item.matrix.then(outer)
            if item.role == "fault" and item.source and item.clip:
                yield item.source, matrix.bounds(bounds(item.clip))
            elif not item.role:
                yield from _failed_boxes(item.items, matrix)
