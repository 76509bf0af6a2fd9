"""Warnings that a game lets pass, each with a reason."""

from collections.abc import Sequence

from ppgen.game.model import Waiver
from ppgen.model.problems import BadValue, closest, quoted, suggest
from ppgen.pipeline.job import Job
from ppgen.preflight.findings import Finding

EDITORIAL = (
    "spelling",
    "doubled-word",
    "term",
    "leftover",
    "bad-reference",
    "stated-count",
    "outlier",
    "same-name",
    "same-picture",
)
WAIVABLE = (
    "low-resolution",
    "low-contrast",
    "small-text",
    "covered-text",
    "outside-safe-area",
    "duplicate-piece",
    "marked-back",
    "short-deck",
    "color-only",
    "bare-bleed",
    "unembedded-font",
    "differs-from-data",
    "missing-piece",
    "extra-piece",
    "split-text",
    "raw-markup",
    *EDITORIAL,
)


def waive(job: Job, findings: Sequence[Finding], editorial: bool = False) -> list[Finding]:
    """The findings, each with the first waiver that covers it. Reports waivers that do nothing.

    The waivers of `editorial` queries are judged apart, as those checks are not always run.
    """
    result = list(findings)
    for waiver in job.game.waivers:
        if (waiver.code in EDITORIAL) != editorial:
            continue
        try:
            _validate(job, waiver)
        except BadValue as fault:
            job.problems.warn("bad-waiver", fault.message, waiver.place, fault.hint)
            continue
        covered = [index for index, finding in enumerate(result) if _covers(waiver, finding)]
        for index in covered:
            result[index] = result[index]._replace(waiver=result[index].waiver or waiver)
        if not covered and waiver not in job.composer.waived and _was_checked(job, waiver):
            _report_unused(job, waiver)
    return result


def _validate(job: Job, waiver: Waiver) -> None:
    if waiver.code not in WAIVABLE:
        meant = closest(waiver.code, WAIVABLE)
        hint = f"errors never can be; these can: {', '.join(WAIVABLE)}"
        raise BadValue(
            f"{quoted(waiver.code)} is not a warning that can be waived",
            f'did you mean "{meant}"?' if meant else hint,
        )
    # A component that failed to load is absent too, and has been reported.
    if waiver.component not in ("", *job.game.components) and not job.problems.failed:
        message = f"there is no component {quoted(waiver.component)} to waive {waiver.code} for"
        raise BadValue(message, suggest(waiver.component, job.game.components))


def _covers(waiver: Waiver, finding: Finding) -> bool:
    names = (piece.name for piece in (finding.piece, finding.twin) if piece)
    return waiver.covers(finding.problem.code, finding.component.name, *names)


def _was_checked(job: Job, waiver: Waiver) -> bool:
    meant = {waiver.component} if waiver.component else set(job.game.components)
    return not job.problems.failed and meant <= {component.name for component in job.pieces}


def _report_unused(job: Job, waiver: Waiver) -> None:
    """Only a note: the waiver may be needed on other paper, in another language, or by a vendor."""
    names = [piece.name for pieces in job.pieces.values() for piece in pieces[:1000]]
    hint = "remove it, unless another paper, language, player count or export needs it"
    if waiver.piece and waiver.piece.casefold() not in map(str.casefold, names):
        hint = suggest(waiver.piece, names, hint)
    message = f"this waiver of {waiver.code} matches no warning"
    job.problems.note("unused-waiver", message, waiver.place, hint)
