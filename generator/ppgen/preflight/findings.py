"""What the checks measure against, and what they find."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from ppgen.game.model import Component, Waiver
from ppgen.model.face import Face, Piece
from ppgen.model.geometry import Rect
from ppgen.model.problems import Place, Problem, plural, quoted

SideName = Literal["front", "back"]

# Letters overhang their box a little: by this many millimeters, and this share of the type size.
OVERHANG, OVERHANG_EMS = 0.2, 0.05
_MOST_NAMED = 20


class Thresholds(NamedTuple):
    """The least that passes. `font_size` is in points and `contrast` is WCAG's ratio.

    `safe` is millimeters from the cut, and applies where a component's own safe area is narrower.
    `bleeds` asks that ink at the cut go on past it, as it must when a machine does the cutting.
    """

    font_size: float = 6
    dpi: float = 200
    contrast: float = 3
    safe: float = 0
    bleeds: bool = False


class Traits(NamedTuple):
    """What the checks on a face need to know of its component. It can go to another process.

    `safe` is the component's own safe distance. Outside cards are taken to be for a press, unless
    they come on sheets to cut by hand.
    """

    name: str
    shape: str
    safe: float
    is_outside: bool
    is_for_a_press: bool


class Flaw(NamedTuple):
    """What is wrong with a face, whichever pieces show it.

    The message is `subject`, the piece's name, then `predicate`. Flaws with an equal `cause` are
    reported as one: that with the lowest `measure`.
    """

    code: str
    subject: str
    predicate: str
    hint: str
    area: Rect
    box: Place | None
    cause: Hashable
    measure: float


class Finding(NamedTuple):
    """A problem on one piece, or without one on a component. No `area` means the whole side."""

    problem: Problem
    component: Component
    piece: Piece | None = None
    side: SideName = "front"
    area: Rect | None = None
    cause: Hashable = None
    measure: float = 0
    waiver: Waiver | None = None
    twin: Piece | None = None  # the piece that it could be taken for


class Cause(NamedTuple):
    """One problem as it is reported, and everywhere that it occurs."""

    problem: Problem
    findings: tuple[Finding, ...]


def sides(piece: Piece) -> Iterator[tuple[SideName, Face]]:
    yield "front", piece.front
    if piece.back:
        yield "back", piece.back


def called(component: Component, piece: Piece, side: SideName = "front") -> str:
    """How a message names a piece, or its back."""
    name = f"{quoted(piece.name)} in {component.name}" if piece.name else component.name
    if component.rules or (component.pages and component.pages.is_paged):
        name = f"{piece.name} of {component.name}"
    return name if side == "front" else f"the back of {name}"


def finding_of(flaw: Flaw, component: Component, piece: Piece, side: SideName) -> Finding:
    """Placed at the piece's row if it has one, else at the box."""
    message = f"{flaw.subject} on {called(component, piece, side)} {flaw.predicate}"
    place = piece.place if component.headings else flaw.box or piece.place
    if component.pages and side == "back":
        place = component.pages.back_place(component.row_at(piece.number))
    problem = Problem("warning", flaw.code, message, place, flaw.hint, flaw.box)
    return Finding(problem, component, piece, side, flaw.area, flaw.cause, flaw.measure)


def causes(findings: Iterable[Finding]) -> list[Cause]:
    """Each cause once, in the words of its worst case, with a count of the other pieces."""
    grouped: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        key = finding.problem.code, finding.cause or finding.problem, finding.waiver
        grouped.setdefault(key, []).append(finding)
    result = []
    for group in grouped.values():
        worst = min(group, key=lambda finding: finding.measure)
        problem = worst.problem
        others = len({finding.piece for finding in group}) - 1
        if others and problem.severity != "error":  # an error has its count already
            noun = "more page" if group[0].component.rules else "more piece"
            more = plural(others, noun) + (_named(group, worst) if worst.component.pages else "")
            problem = replace(problem, message=f"{problem.message} (and {more})")
        result.append(Cause(problem, tuple(group)))
    return result


def _named(group: list[Finding], worst: Finding) -> str:
    """Outside pages share no layout, so each has to be found and mended by itself."""
    names = [*dict.fromkeys(f.piece.name for f in group if f.piece and f.piece is not worst.piece)]
    return f": {'; '.join(names[:_MOST_NAMED])}{'; …' if len(names) > _MOST_NAMED else ''}"
