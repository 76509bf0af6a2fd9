"""`ppgen check`: every problem, and no files."""

from typing import Unpack

from ppgen.documents.guide.head import banner_face
from ppgen.model.problems import InputError, Problem
from ppgen.pipeline.job import Job, prepare
from ppgen.pipeline.options import Options, StrPath
from ppgen.pipeline.plan import plan_printing
from ppgen.preflight.checks import preflight
from ppgen.preflight.findings import Finding


def check(game: StrPath, **options: Unpack[Options]) -> tuple[Problem, ...]:
    """The errors, warnings and notes of `game`. Bad input is returned, never raised."""
    try:
        job = prepare(game, options)
    except InputError as failure:
        return failure.problems
    examine(job, any_players=True)
    return tuple(job.problems)


def examine(job: Job, any_players: bool = False) -> list[Finding]:
    """Adds to `job.problems` all that a build would meet, and the preflight warnings."""
    plan_printing(job)
    banner_face(job)
    return preflight(job, any_players=any_players)
