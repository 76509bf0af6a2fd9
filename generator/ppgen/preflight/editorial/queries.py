"""Runs every editorial check."""

from ppgen.pipeline.job import Job
from ppgen.preflight.editorial.figures import bad_references, stated_counts
from ppgen.preflight.editorial.keywords import unstyled_keywords
from ppgen.preflight.editorial.manuscript import Manuscript
from ppgen.preflight.editorial.rows import odd_rows
from ppgen.preflight.editorial.slips import doubled_words, leftovers
from ppgen.preflight.editorial.spelling import misspellings
from ppgen.preflight.editorial.terms import terms
from ppgen.preflight.findings import Finding, causes
from ppgen.preflight.waivers import waive

_CHECKS = (
    misspellings,
    doubled_words,
    leftovers,
    terms,
    unstyled_keywords,
    bad_references,
    stated_counts,
    odd_rows,
)


def queries(job: Job) -> list[Finding]:
    """Adds those that are not waived to `job.problems`, each once. Returns every occurrence."""
    script = Manuscript(job)
    found = waive(job, [finding for check in _CHECKS for finding in check(script)], editorial=True)
    for cause in causes(finding for finding in found if not finding.waiver):
        job.problems.add(cause.problem)
    return found
