"""`ppgen check`: every problem, and no files."""

from pathlib import Path
from typing import Unpack

from ppgen.commands.recovery import recover
from ppgen.documents.guide.head import banner_face
from ppgen.model.problems import InputError, Problem
from ppgen.pipeline.job import Job, prepare
from ppgen.pipeline.options import Options, StrPath
from ppgen.pipeline.plan import plan_printing
from ppgen.preflight.checks import preflight
from ppgen.preflight.findings import Finding


def check(
    game: StrPath,
    *,
    against: StrPath | None = None,
    editorial: bool = False,
    **options: Unpack[Options],
) -> tuple[Problem, ...]:
    """The errors, warnings and notes of `game`. Bad input is returned, never raised.

    `against` is a data file that lists what its pieces should say. `editorial` adds, as
    warnings, the queries that a copy editor would raise.
    """
    try:
        recover(game, against)
        job = prepare(game, options)
    except InputError as failure:
        return failure.problems
    compared = None
    if against is not None and not job.problems.failed:
        from ppgen.preflight.against.report import compare

        with job.problems.collecting():
            compared = compare(job, Path(against))
    examine(job, any_players=True, compared=compared)
    if editorial:
        from ppgen.preflight.editorial.queries import queries

        queries(job)
    return tuple(job.problems)


def examine(
    job: Job, any_players: bool = False, compared: list[Finding] | None = None
) -> list[Finding]:
    """Adds to `job.problems` all that a build would meet, and the preflight warnings."""
    if not job.game.is_deck:  # which is never built
        plan_printing(job)
        banner_face(job)
    return preflight(job, any_players=any_players, compared=compared)
