"""Runs every check on a job's pieces."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from ppgen.game.model import Component
from ppgen.model.face import Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.identity import by_identity, distinct
from ppgen.pipeline.job import Job
from ppgen.preflight.appearance import Appearances
from ppgen.preflight.color_only import color_only
from ppgen.preflight.decks import duplicates, marked_backs, repeated_draws
from ppgen.preflight.faces import inspected
from ppgen.preflight.faults import located_errors
from ppgen.preflight.findings import Finding, Thresholds, Traits, causes, finding_of, sides
from ppgen.preflight.inside import unread_text
from ppgen.preflight.inspector import Inspector
from ppgen.preflight.joints import split_texts
from ppgen.preflight.players import other_errors, player_counts, short_decks
from ppgen.preflight.waivers import waive

_USUAL = Thresholds()
# Errors that leave out a text and nothing else, so that what remains can still be judged.
_OF_TEXT = ("text-overflow", "missing-glyph")
# Errors after which a box goes on without one of its keys, and what that may seem to cause.
_OF_KEYS = ("bad-value", "unknown-key", "unknown-style")
_OF_LOOKS = ("low-contrast", "covered-text")
# Errors after which a layout may go on without a box, or without what the box holds.
_OF_BOXES = (
    *_OF_KEYS,
    *("yaml-syntax", "duplicate-key", "missing-key", "bad-layout"),
    *("unknown-field", "bad-expression"),
)


def preflight(
    job: Job,
    thresholds: Thresholds = _USUAL,
    any_players: bool = False,
    compared: Sequence[Finding] | None = None,
) -> list[Finding]:
    """Adds the warnings that are not waived to `job.problems`, each cause once.

    Returns every occurrence, with those that are waived and the errors that belong to a piece.
    With `any_players`, what fails to load for another number of players is an error of the job.
    `compared` is what a master list showed, which also knows which twins are meant.
    """
    errors = located_errors(job)
    faulty = {error.piece for error in errors}
    bare = {error.piece for error in errors if error.problem.code not in _OF_TEXT}
    known = {error.problem for error in errors}
    lost_keys = any(p.code in _OF_KEYS and p not in known for p in job.problems.errors)
    prints = Fingerprints()
    inspector = Inspector(thresholds)
    found: list[Finding] = []
    for component, pieces in job.pieces.items():
        found += (
            finding
            for finding in _on_faces(job, component, pieces, inspector)
            if finding.problem.code != "low-contrast" or finding.piece not in bare
            if not (lost_keys and finding.problem.code in _OF_LOOKS)
        )
        if component.pages:
            found += _on_outside_deck(job, component, pieces)
        elif not component.rules:
            whole = [piece for piece in pieces if piece not in faulty]
            if not _layout_failed(job, errors):
                found += duplicates(component, whole, prints)
                for note in repeated_draws(component, whole, prints):
                    job.problems.add(note)
                found += color_only(component, whole, prints)
            found += marked_backs(component, whole, prints) if component.hidden else ()
    if compared is not None:
        found = [*(f for f in found if f.problem.code != "duplicate-piece"), *compared]
    every = player_counts(job, any_players)
    for problem in other_errors(every) if any_players else ():
        job.problems.add(problem)
    found = waive(job, [*found, *short_decks(job, every)])
    for cause in causes(finding for finding in found if not finding.waiver):
        job.problems.add(cause.problem)
    return errors + found


def _on_outside_deck(job: Job, component: Component, pieces: Sequence[Piece]) -> Iterator[Finding]:
    """Sheets hold a card as often as it is needed, so there a twin is only a copy."""
    assert component.pages
    looks = Appearances(with_bleed=False)
    for note in unread_text(component, pieces):
        job.problems.add(note)
    if not component.pages.on_sheets:
        yield from duplicates(component, pieces, looks)
    if component.hidden or not component.two_sided:
        yield from marked_backs(component, pieces, looks)


def _layout_failed(job: Job, located: Sequence[Finding]) -> bool:
    """Whether a box may be missing from every piece, which would make them look alike."""
    known = {finding.problem for finding in located}
    return any(problem.code in _OF_BOXES and problem not in known for problem in job.problems)


def _on_faces(
    job: Job, component: Component, pieces: Sequence[Piece], inspector: Inspector
) -> Iterator[Finding]:
    safe, progress = job.composer.blank(component).safe, job.options.get("progress")
    pages = component.pages
    is_for_a_press = pages is not None and not pages.on_sheets
    traits = Traits(component.name, component.shape, safe, bool(pages), is_for_a_press)
    faces = distinct(face for piece in pieces for _, face in sides(piece))
    with closing(inspected(inspector, traits, faces)) as found:
        # Each face is first asked for in the order in which it was listed.
        flaws = by_identity(lambda face: [*next(found), *split_texts(job, component, face)])
        for done, piece in enumerate(pieces, 1):
            for side, face in sides(piece):
                yield from (finding_of(flaw, component, piece, side) for flaw in flaws(face))
            if progress:
                progress(f"Checking {component.name}", done, len(pieces))
