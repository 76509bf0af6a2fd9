"""Who approved which component, and what has changed in it since."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.model.problems import Problem, quoted
from ppgen.model.units import paper_name
from ppgen.pipeline.job import Job
from ppgen.preflight.appearance import look_of
from ppgen.preflight.contents import Contents, Design, content_hash, order_counts

_MOST_NAMED = 20
_HINT = "proof it, and then run ppgen approve --by NAME with the same options"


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
    """An error for each component that is not approved as it is, and a note for a new order."""
    for component, designs in contents.items():
        own = [approval for approval in approvals if approval.component == component.name]
        name, edition, hint = quoted(component.name), edition_of(job, component), _HINT
        digest = content_hash({component: designs})
        unordered = content_hash({component: designs}, ordered=False)
        if held := [
            approval
            for approval in own
            if approval.hash == digest
            or (approval.hash == unordered and _shows_order(approval, designs))
        ]:
            orders = ([piece.hash for piece in approval.pieces] for approval in held)
            if component.pages and [design.digest for design in designs] not in orders:
                message = f"{name} was reordered since {held[-1].by} approved it, but each"
                message += " front has the same back, and as many copies"
                yield Problem("note", "reordered", message, component.place)
            continue
        if last := next((a for a in reversed(own) if a.edition == edition), None):
            pieces = _pieces(designs)
            if changes := _changes(last.pieces, pieces, component.name):
                message = f"{name} has changed since {last.by} approved it: {changes}"
            elif order_counts(component, designs) and (moved := _moved(last.pieces, pieces)):
                message = f"{name} was reordered since {last.by} approved it: {moved}"
                if last.hash == unordered and _begin_alike(last, designs):
                    message = f"{name} has the pages that {last.by} approved, but that approval"
                    message += " does not record the order of those that repeat"
                hint = f"no backs are stated, so the order may put another behind a front: {hint}"
            else:
                message = f"{name} has changed since {last.by} approved it: its file differs,"
                message += " though no piece looks different within the cut"
        elif own:
            editions = "; ".join(dict.fromkeys(approval.edition for approval in own))
            message = f"{name} is approved for {editions}, and differs for {edition}"
        else:
            message = f"nobody has approved {name}"
        yield Problem("error", "not-approved", message, component.place, hint)
    for name, by in {old.component: old.by for old in of_removed(job, approvals)}.items():
        message = f"{quoted(name)} has been removed since {by} approved it"
        yield Problem("error", "not-approved", message, None, _HINT)


def _begin_alike(approval: Approval, designs: Sequence[Design]) -> bool:
    """Whether each distinct page first stands where it did."""
    return [piece[:2] for piece in approval.pieces] == [(d.piece.name, d.digest) for d in designs]


def _shows_order(approval: Approval, designs: Sequence[Design]) -> bool:
    """For a stored hash that leaves out the order. A lone page that repeats fills every gap."""
    return _begin_alike(approval, designs) and sum(len(d.pieces) > 1 for d in designs) <= 1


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
    return _some(
        [
            f"{quoted(name or unnamed)} ({what}{f', {times} pieces' if times > 1 else ''})"
            for (name, what), times in Counter(found).items()
        ]
    )


def _moved(old: Sequence[Approved], new: Sequence[Approved]) -> str:
    """Of the same pieces. A page that repeats is known by where it first stands."""
    names = {key: piece.name for piece in old for key in (piece.hash, piece.look) if key}
    pairs = [(names.get(piece.hash) or names[piece.look], piece.name) for piece in new]
    moved = _some([f"{was} is now {now}" for was, now in pairs if was != now])
    is_same = {piece.hash for piece in old} == {piece.hash for piece in new}
    return moved or ("a page that repeats has moved" if is_same else "")


def _some(named: Sequence[str]) -> str:
    more = len(named) - _MOST_NAMED
    return ", ".join(named[:_MOST_NAMED]) + (f", and {more:,} more" if more > 0 else "")
