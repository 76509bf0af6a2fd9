"""Who approved which component, and what has changed in it since."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.model.problems import Problem, quoted
from ppgen.model.units import paper_name
from ppgen.pipeline.job import Job
from ppgen.preflight.appearance import look_of
from ppgen.preflight.contents import Contents, Design, content_hash

_MOST_NAMED = 20


class Approved(NamedTuple):
    name: str
    hash: str
    copies: int
    look: str = ""  # only to name what changed: it never makes an approval hold


class Approval(NamedTuple):
    """`hash` is the content hash of a proof of the component alone.

    `edition` has the options that it was laid out with, in words.
    """

    component: str
    hash: str
    by: str
    version: str
    date: str
    edition: str
    pieces: list[Approved]


def edition_of(job: Job, component: Component | None = None) -> str:
    parts = [job.game.language]
    parts += [f"{job.game.players} players"] if len(job.game.player_range) > 1 else []
    parts += [paper_name(job.settings.paper)] if component and component.divides_paper else []
    return ", ".join(parts)


def approvals_of(job: Job, contents: Contents, by: str) -> Iterator[Approval]:
    for component, designs in contents.items():
        digest, edition = content_hash({component: designs}), edition_of(job, component)
        yield Approval(component.name, digest, by, *job.version_and_date, edition, _pieces(designs))


def with_approvals(earlier: Sequence[Approval], new: Sequence[Approval]) -> list[Approval]:
    """Each takes the place of those of its edition, except other people's of the same hash."""

    def is_replaced(old: Approval) -> bool:
        rivals = (a for a in new if (a.component, a.edition) == (old.component, old.edition))
        return any(rival.hash != old.hash or rival.by == old.by for rival in rivals)

    return [*(old for old in earlier if not is_replaced(old)), *new]


def of_removed(job: Job, approvals: Sequence[Approval]) -> list[Approval]:
    """Those of components that this edition no longer has. None, with `only`."""
    edition = f"{edition_of(job)},"
    return [
        approval
        for approval in ([] if job.options.get("only") else approvals)
        if approval.component not in job.game.components
        and f"{approval.edition},".startswith(edition)
    ]


def unapproved(job: Job, contents: Contents, approvals: Sequence[Approval]) -> Iterator[Problem]:
    hint = "proof it, and then run ppgen approve --by NAME with the same options"
    for component, designs in contents.items():
        own = [approval for approval in approvals if approval.component == component.name]
        if content_hash({component: designs}) in (approval.hash for approval in own):
            continue
        name, edition = quoted(component.name), edition_of(job, component)
        if last := next((a for a in reversed(own) if a.edition == edition), None):
            changes = _changes(last.pieces, _pieces(designs), component.name)
            message = f"{name} has changed since {last.by} approved it: {changes}"
        elif own:
            editions = "; ".join(dict.fromkeys(approval.edition for approval in own))
            message = f"{name} is approved for {editions}, and differs for {edition}"
        else:
            message = f"nobody has approved {name}"
        yield Problem("error", "not-approved", message, component.place, hint)
    for name, by in {old.component: old.by for old in of_removed(job, approvals)}.items():
        message = f"{quoted(name)} has been removed since {by} approved it"
        yield Problem("error", "not-approved", message, None, hint)


def _pieces(designs: Sequence[Design]) -> list[Approved]:
    return [
        Approved(d.piece.name, d.digest, d.copies, look_of(d.piece.front, d.piece.back))
        for d in designs
    ]


def _changes(old: Sequence[Approved], new: Sequence[Approved], unnamed: str) -> str:
    hashes = {piece.look: piece.hash for piece in old if piece.look}
    new = [piece._replace(hash=hashes.get(piece.look, piece.hash)) for piece in new]
    was, now = ({piece.hash: piece for piece in side} for side in (old, new))
    gone = [piece.name for piece in old if piece.hash not in now]
    found = []
    for name, digest, copies, _ in new:
        if digest not in was:
            found.append((name, "changed" if name in gone else "added"))
            if name in gone:
                gone.remove(name)
        elif was[digest].copies != copies:
            found.append((name, f"× {was[digest].copies} → {copies}"))
    found += [(name, "removed") for name in gone]
    if not found:
        return "its file differs, though no piece looks different within the cut"
    named = [f"{quoted(name or unnamed)} ({what})" for name, what in found[:_MOST_NAMED]]
    more = len(found) - len(named)
    return ", ".join(named) + (f", and {more:,} more" if more else "")
