"""What the texts of a piece settle between them: the sizes they share, and what is carried over.

A piece is first laid out without any of it. Only a box that needs it raises NeedsFitting, and the
piece is then laid out again until its sizes hold.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ppgen.model.face import Face
from ppgen.model.problems import BadValue, Problem, Problems
from ppgen.text.shaping import ShapedParagraph

if TYPE_CHECKING:
    from ppgen.layout.faces import Expansion

T = TypeVar("T")
Sizes = dict[Hashable, float]  # the most that each group of boxes may have, in points
Faces = list[tuple[Face, Face | None]]  # the front and the back of each card

_MOST_COUNTS = 4  # tries at a number of parts that stays true once it is printed


class NeedsFitting(Exception):
    """A box met no Fitting, and needs one."""


class Rest(NamedTuple):
    """What is left of a text, and where `overflow` sends it. `problem` says that it is too long."""

    text: Sequence[ShapedParagraph]
    goes: str
    problem: Problem | None = None


@dataclass(slots=True, eq=False, repr=False)
class Fitting:
    """`deck` gives the sizes of the groups that the whole deck shares; those met are in `shared`.

    Rests go by their whole text: a face is `given` some, says which are `taken`, and has some
    `left`. Nothing can be left where that is None.
    """

    deck: Callable[[], Mapping[Hashable, float]] = dict
    sizes: Sizes = field(default_factory=dict)
    shared: set[Hashable] = field(default_factory=set)
    measured: Sizes = field(default_factory=dict)  # of boxes that would leave room by shrinking
    wanted: Sizes = field(default_factory=dict)  # smaller sizes, for the next try
    given: Mapping[str, Rest] = field(default_factory=dict)
    taken: set[str] = field(default_factory=set)
    left: dict[str, Rest] | None = None
    uses: int = 0
    # The heights that texts ask for, to get round obstacles. Each is None once it is refused.
    heights: dict[Hashable, float | None] = field(default_factory=dict)
    is_stale: bool = False  # whether one of those changed in this try
    part: tuple[int, int] = (1, 1)  # the one being laid out, and of how many
    expanded: dict[Hashable, "Expansion"] = field(default_factory=dict)  # by layout and part

    @property
    def is_draft(self) -> bool:
        """Whether this try is sure to be followed by another."""
        return bool(self.wanted or self.is_stale)

    def lower(self, group: Hashable, size: float) -> None:
        self.wanted[group] = min(size, self.wanted.get(group, size))

    def settle(self, attempt: Callable[["Fitting", Problems], T], problems: Problems) -> T:
        """Tries until no box wants another size or height. Only the last try's problems count."""
        while True:
            made = attempt(self, own := Problems())
            if not self.is_draft:
                problems.merge(own)
                return made
            self.sizes, self.wanted, self.measured = self.sizes | self.wanted, {}, {}
            self.is_stale = False


def fitted(attempt: Callable[[Fitting | None, Problems], T], problems: Problems) -> T:
    """For a face that stands alone."""
    try:
        return attempt(None, problems)
    except NeedsFitting:
        return Fitting().settle(attempt, problems)


# Lays out one side of part so many of so many.
Side = Callable[[int, int, Fitting, Problems], Face]


class CopySides(NamedTuple):
    """The sides of one copy of a row. The backs of a `hidden` one must all be alike."""

    front: Side
    back: Side | None
    hidden: bool

    def faces(self, fitting: Fitting, problems: Problems) -> Faces:
        """A front and a back for each card that its texts need."""
        count = 1
        for _ in range(_MOST_COUNTS):
            made, found = self._parts(count, fitting, own := Problems())
            if found == count or own.failed or fitting.is_draft:
                problems.merge(own)
                return made
            count = found
        hint = "give piece.parts a box of a fixed size"
        raise BadValue("the number of parts changes whenever it is printed", hint, "text-overflow")

    def _parts(self, count: int, fitting: Fitting, problems: Problems) -> tuple[Faces, int]:
        def lay_out(side: Side, part: int, given: Mapping[str, Rest], goes_on: bool) -> Face:
            fitting.given, fitting.taken, fitting.left = given, set(), {} if goes_on else None
            fitting.part = part, count
            face = side(part, count, fitting, problems)
            hint = "give the next side a box with the same text and the same overflow"
            refuse(
                {k: v for k, v in given.items() if k not in fitting.taken},
                "no box there takes the rest",
                hint,
            )
            return face

        def refuse(rests: Mapping[str, Rest], reason: str, hint: str) -> None:
            for rest in rests.values():
                if rest.text and (cause := rest.problem):
                    message = f"{cause.message}, and overflow: {rest.goes} fails: {reason}"
                    problems.add(
                        Problem("error", cause.code, message, cause.place, hint, cause.box)
                    )

        fronts: list[Face] = []
        rests: dict[str, Rest] = {}
        while True:
            fronts.append(lay_out(self.front, len(fronts) + 1, rests, True))
            rests = {key: rest._replace(text=()) for key, rest in rests.items()}
            rests |= fitting.left or {}
            ways = {rest.goes for rest in rests.values() if rest.text}
            if "next" not in ways or "back" in ways:
                break
        if "back" in ways and ("next" in ways or len(fronts) > 1):
            refuse(rests, "another text goes the other way", "give both boxes overflow: next")
            ways, rests = set(), {}
        elif ways and self.hidden:
            refuse(rests, "the backs of a hidden deck must be alike", "use overflow: next")
            ways, rests = set(), {}
        if self.back:
            rests = {key: rest for key, rest in rests.items() if rest.goes == "back"}
        if ways:
            return [(fronts[0], lay_out(self.back or self.front, 2, rests, False))], 2
        return [
            (front, self.back and lay_out(self.back, part, rests, False))
            for part, front in enumerate(fronts, 1)
        ], len(fronts)


def measure_deck(cards: Sequence[CopySides], sizes: Sizes) -> None:
    """Lowers the `sizes` of the groups that a deck shares, until all its cards fit at them."""
    pending = cards
    while pending:
        stale = 0
        for index, card in enumerate(pending):
            (fitting := Fitting(sizes.copy)).settle(card.faces, Problems())
            found = {key: size for key, size in fitting.sizes.items() if key in fitting.shared}
            if not found.items() <= sizes.items():
                sizes |= found
                stale = index
        pending = cards[:stale]  # they were tried at a larger size
