"""A validated game, for one number of players and one language."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from ppgen.expr.expression import Scope
from ppgen.game.library import Library
from ppgen.game.markup import Markup
from ppgen.game.nodes import Node
from ppgen.model.face import Face
from ppgen.model.geometry import Outline, Point, Rect
from ppgen.model.problems import Place, Problems
from ppgen.model.units import Size, paper_part

if TYPE_CHECKING:
    from ppgen.game.rules.parts import RulesPart

PAGE_SAFE = 6.0  # the least safe area of a piece whose edge is the paper's


class Row(NamedTuple):
    """One row of data. `number` is that of its first copy; `locate` gives a column's place.

    `position` counts the printed rows from 1, and `twin` the earlier ones of the same name.
    """

    values: Scope
    copies: int
    name: str
    number: int
    place: Place
    locate: Callable[[str], Place]
    position: int = 1
    twin: int = 0


class Panel(NamedTuple):
    """A wall of a fold-up net. `tabs` are the sides that carry a glue tab.

    One that is no rectangle has a clockwise `outline`, and its `rect` is as it was before it was
    turned by `rotate`. `corners` are the numbers at a d4's corners, and `part` is a box's half.
    """

    name: str
    rect: Rect
    rotate: float = 0
    tabs: tuple[str, ...] = ()
    outline: tuple[Point, ...] = ()
    corners: tuple[int, ...] = ()
    part: str = ""


class Contents(NamedTuple):
    """What a box holds: components by name, and the thickness of one card.

    `backing` is what a back adds to that, if it is glued on.
    """

    components: tuple[str, ...]
    thickness: float
    sleeved: bool
    backing: float


class Rulebook(NamedTuple):
    """`page` is a layout drawn beneath the text of every page but the covers."""

    blocks: tuple["RulesPart", ...]
    cover: Node | None
    page: Node | None
    page_numbers: bool
    binding: str
    back_cover: Node | None = None
    columns: int = 1
    column_gap: float = 0
    heads: Node | bool = False
    page_references: bool | None = None  # None until its text is read


class LaidOutDeck(Protocol):
    """Pieces that another program laid out.

    They were cut from larger pages if they are `on_sheets`, and are named for their pages if it
    `is_paged`.
    """

    size: Size
    rows: tuple[Row, ...]
    has_backs: bool
    on_sheets: bool
    is_paged: bool

    def back_place(self, row: Row) -> Place: ...

    def faces(
        self, row: Row, bleed: float, cut: Outline | None, needed: bool, problems: Problems
    ) -> tuple[Face, Face | None]:
        """Bleed that the files lack is made, and if it is `needed` for printing, that is said."""


@dataclass(frozen=True, eq=False, repr=False)
class Component:
    """Pieces (`front`, `back` and `rows`), or a rulebook. `size` may be one of PAPER_PARTS."""

    name: str
    title: str
    place: Place
    size: Size | str
    landscape: bool
    safe: float
    bleed: float
    optional: bool
    markup: Markup
    shape: str = "rectangle"
    radius: float = 0
    front: Node | None = None
    back: Node | None = None
    rows: tuple[Row, ...] = ()
    headings: tuple[tuple[str, str], ...] = ()  # each column's key, and its name as typed
    hidden: bool = False
    two_sided: bool = False
    at_least: int = 0
    tile: bool = False
    marks: Literal["ticks", "lines", "crosses", "faint", "none"] = "ticks"
    panels: tuple[Panel, ...] = ()
    holds: Contents | None = None
    rules: Rulebook | None = None
    starter: int | None = None
    throwaway: bool = False
    pages: LaidOutDeck | None = None
    cut: Outline = ()
    fold: str = ""
    part: Node | None = None  # the layout of its tab, cover or pointer
    positions: int = 1
    tab_height: float = 0

    @property
    def count(self) -> int:
        return sum(row.copies for row in self.rows)

    @property
    def has_backs(self) -> bool:
        return self.pages.has_backs if self.pages else bool(self.back)

    @property
    def divides_paper(self) -> bool:
        """Whether its outer edges are the paper's own."""
        return isinstance(self.size, str)

    def row_at(self, number: int) -> Row:
        """The row of the piece with that number."""
        return self.rows[bisect_right(self.rows, number, key=lambda row: row.number) - 1]

    def size_on(self, paper: Size) -> Size:
        size = paper_part(self.size, paper) if isinstance(self.size, str) else self.size
        return Size(max(size), min(size)) if self.landscape else size

    def safe_within(self, margin: float) -> float:
        """The safe area, on a printer that cannot reach `margin` from the paper's edge."""
        return max(self.safe, PAGE_SAFE, margin) if self.divides_paper else self.safe


class Waiver(NamedTuple):
    """An empty `component` or `piece` stands for all."""

    code: str
    reason: str
    component: str
    piece: str
    place: Place

    def covers(self, code: str, component: str, *pieces: str) -> bool:
        """Each is given by its name."""
        names = map(str.casefold, ("", *pieces))
        is_meant = self.component in ("", component) and self.piece.casefold() in names
        return self.code == code and is_meant


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """`name` is the folder's; `scope` holds the names that every layout can read."""

    name: str
    file: Path
    title: str
    description: str
    players: int
    player_range: range
    lang: str | None
    bring: tuple[str, ...]
    banner: Node | None
    components: Mapping[str, Component]
    waivers: tuple[Waiver, ...]
    scope: Scope
    library: Library
    age: int | None = None
    minutes: str = ""
    words: tuple[str, ...] = ()  # its own spellings

    @property
    def is_deck(self) -> bool:
        """Whether its `file` is a PDF or a folder of pictures, and no YAML file."""
        return self.file.suffix.lower() not in (".yaml", ".yml")

    @property
    def language(self) -> str:
        """That of this edition: `--lang`, or else the game's own."""
        return self.library.markup.language
