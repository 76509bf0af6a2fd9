"""Checks on a component as a whole: twins and marked backs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, assert_never

from ppgen.expr.expression import CHANCE
from ppgen.game.model import Component
from ppgen.model.face import Face, Group, Image, Item, Path, Piece, Text
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.problems import Problem, plural, quoted
from ppgen.preflight.findings import Finding, called

Owner = TypeVar("Owner")
_STRAY = 0.1  # the share of a deck that may have a back by mistake


def worded_alike(owners: Iterable[Owner], face: Callable[[Owner], Face]) -> list[Owner]:
    """Those whose face has the words of another's: a quick way to rule out most twins."""
    worded: dict[str, list[Owner]] = {}
    for owner in owners:
        worded.setdefault(_wording(face(owner).items), []).append(owner)
    return [owner for alike in worded.values() if len(alike) > 1 for owner in alike]


def _wording(items: Sequence[Item]) -> str:
    parts = []
    for item in items:
        if isinstance(item, Text):
            parts.append(item.string.rstrip())
        elif isinstance(item, Group):
            parts.append("" if item.role else _wording(item.items))
        elif isinstance(item, Image):
            parts.append(_pictured_words(item))
        elif not isinstance(item, Path):
            assert_never(item)
    return "".join(parts)


def _pictured_words(image: Image) -> str:
    if not (inside := image.picture.inside):
        return ""
    return "".join(word.text for word in inside.read().words if word.area.overlap(inside.area))


def duplicates(
    component: Component, pieces: Sequence[Piece], prints: Fingerprints
) -> Iterator[Finding]:
    if component.shape in ("box", "dial", "spinner"):  # rows may well share one of their parts
        return
    first: dict[str, Piece] = {}
    for piece in worded_alike(pieces, lambda piece: piece.front):
        digest = prints.piece(piece)
        twin = first.setdefault(digest, piece)
        if component.row_at(twin.number) is not component.row_at(piece.number):
            other = quoted(twin.name) if twin.name else "the row"
            message = f"{called(component, piece)} prints the same as {other} at {twin.place}"
            hint = "keep one row and give it a count, or show what sets them apart"
            if component.pages:
                message = f"{called(component, piece)} prints the same as {twin.name}"
                hint = "if it is not a copy that the game needs, a card may be missing in its place"
            problem = Problem("warning", "duplicate-piece", message, piece.place, hint)
            yield Finding(problem, component, piece, cause=(component, digest), twin=twin)


def repeated_draws(
    component: Component, pieces: Sequence[Piece], prints: Fingerprints
) -> Iterator[Problem]:
    """Chance does not promise that copies differ, as the sheets of a bingo pad must."""
    if not (component.front and CHANCE in (component.front.names or ())):
        return
    alike: Counter[tuple[int, str, str]] = Counter()
    for piece in pieces:
        alike[component.row_at(piece.number).number, piece.name, prints.piece(piece)] += (
            piece.copies
        )
    if repeats := sum(alike.values()) - len(alike):
        message = f"{plural(repeats, 'piece')} of {component.name} drew the same as another copy"
        hint = "if all must differ, change seed, or draw from more"
        yield Problem("note", "same-draw", message, component.place, hint)


def marked_backs(
    component: Component, pieces: Sequence[Piece], prints: Fingerprints
) -> Iterator[Finding]:
    backs = [(piece, prints.face(piece.back)) for piece in pieces if piece.back]
    copies: Counter[str] = Counter()
    for piece, digest in backs:
        copies[digest] += piece.copies
    if len(copies) < 2:
        return
    usual, count = copies.most_common(1)[0]
    is_shared, kinds = count >= 2 and count > copies.total() / 2, Counter(d for _, d in backs)
    for piece, digest in backs:
        # Backs that are not stated to be hidden may be those of several decks, or all differ.
        is_stray = is_shared and kinds[digest] <= max(1, len(backs) * _STRAY)
        if digest == usual or not (component.hidden or is_stray):
            continue
        message = (
            f"{called(component, piece, 'back')} differs from that of "
            f"{plural(count, 'other piece')}: there are {len(copies):,} different backs"
        )
        message += ", and a hidden component may have 1" if component.hidden else ""
        hint = "take what varies out of the back's layout, or remove hidden: true"
        place, box = piece.place, component.back.place if component.back else None
        if component.pages:
            hint = "players could tell this piece by its back: give it the usual one"
            place = component.pages.back_place(component.row_at(piece.number))
        problem = Problem("warning", "marked-back", message, place, hint, box)
        yield Finding(problem, component, piece, "back", cause=component)
