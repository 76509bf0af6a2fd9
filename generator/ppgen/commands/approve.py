"""`ppgen approve`: records who approved each component as it now prints."""

from pathlib import Path
from typing import NamedTuple, Unpack

from ppgen.commands.check import examine
from ppgen.commands.records import APPROVALS
from ppgen.commands.recovery import recover
from ppgen.model.problems import Problem, error, quoted
from ppgen.pipeline.job import prepare
from ppgen.pipeline.options import Options, StrPath
from ppgen.preflight.approvals import Approval, approvals_of, of_removed, with_approvals
from ppgen.preflight.contents import content_hash, contents_of


class ApprovalResult(NamedTuple):
    title: str
    file: Path
    approvals: list[Approval]
    content_hash: str
    problems: tuple[Problem, ...]


def approve(
    game: StrPath, by: str, signed: str | None = None, **options: Unpack[Options]
) -> ApprovalResult:
    """`signed` is the hash on the signed proof. Raises InputError, and then records nothing."""
    if not (by := " ".join(by.split())):
        raise error("bad-value", "an approval needs a name", None, 'write --by "Ada Byron"')
    recover(game)
    job = prepare(game, options)
    examine(job)
    job.problems.raise_if_failed()
    contents = contents_of(job)
    digest = content_hash(contents)
    if signed is not None and signed.strip().lower().replace("-", "") != digest.replace("-", ""):
        message = f"the content hash is now {digest}, and the proof has {quoted(signed)}"
        hint = "give the options that the proof was made with, or send a new proof"
        raise error("not-approved", message, None, hint)
    if job.settings.bleed:  # what lies beyond the cut is the export's to choose
        contents = contents_of(prepare(game, {**options, "bleed": None}))
    new = list(approvals_of(job, contents, by))

    def updated(earlier: list[Approval]) -> list[Approval]:
        removed = of_removed(job, earlier)
        return with_approvals([old for old in earlier if old not in removed], new)

    file = APPROVALS.update(job, updated)
    return ApprovalResult(job.game.title, file, new, digest, tuple(job.problems))
