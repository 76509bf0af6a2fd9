"""Which part of a card each column fills, going by its name and then by its content."""

import re
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import Literal, NamedTuple

from ppgen.expr.values import CommaCell, as_number
from ppgen.game.rows import times
from ppgen.model.paint import parse_color
from ppgen.model.problems import BadValue, quoted
from ppgen.scaffold.names import likelihood
from ppgen.scaffold.reading import Reading

Role = Literal[
    "title", "subtitle", "number", "image", "text", "flavor", "tag", "stat", "emblem", "id",
    "color", "back", "back image", "count",
]  # fmt: skip

PICTURE = re.compile(r"(?i)[^\n]{1,300}\.(png|jpe?g|svgz?|webp|gif|tiff?|bmp)")
_LONGEST_TITLE = 90
_LONGEST_TAG = 32

_LANGUAGE = re.compile(
    r"(\w+)_(fr|de|es|it|pt|nl|pl|ru|uk|cs|sv|da|fi|ja|zh|ko|ar|he|tr|en)(_\w\w)?"
)


class ColumnSample(NamedTuple):
    """`cells` are the filled ones; `rows` counts the blank too."""

    key: str
    cells: Sequence[str]
    rows: int

    def named(self, kind: str) -> int:
        return likelihood(self.key, kind)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells) / len(self.cells)

    @property
    def longest(self) -> int:
        return max(map(len, self.cells))

    @property
    def is_figures(self) -> bool:
        """Numbers, with room for the odd X, 2d6, 3+ or 80 kg."""
        return self.longest <= 10 and self.share(_is_figure) >= 0.7

    @property
    def is_prose(self) -> bool:
        sentences = self.share(lambda cell: re.search(r"(?s) .*[.!?]$|[。！？]$", cell[-200:]))
        return median(map(len, self.cells)) > 45 or sentences > 0.6


def sample(reading: Reading, key: str) -> ColumnSample:
    return ColumnSample(key, [*filter(None, reading.cells(key))], len(reading.table.records))


class RoleFinder:
    """`roles` and `left_out` (with the reasons) hold every column between them."""

    def __init__(self, reading: Reading, has_files: Callable[[Sequence[str]], bool]) -> None:
        self.roles: dict[str, Role] = {}
        self.left_out: dict[str, str] = {}
        self._reading, self._has_files = reading, has_files
        self._columns = [sample(reading, key) for key in reading.table.columns]
        for column in self._free():
            if reason := self._unprintable(column):
                self.left_out[column.key] = reason
        blanks = [column for column in self._free() if not column.cells]
        self._columns = [column for column in self._columns if column.cells]
        self._assign_count()
        self._assign_pictures()
        self._assign_named()
        self._assign_title()
        self._assign_rest()
        for column in blanks:
            self._assign_blank(column)
        self.roles = {key: self.roles[key] for key in reading.table.columns if key in self.roles}

    def _free(self) -> Iterator[ColumnSample]:
        return (c for c in self._columns if c.key not in self.roles and c.key not in self.left_out)

    def _best(self, role: Role, fits: Callable[[ColumnSample], object], kind: str = "") -> None:
        """Gives the role to the column that fits and has the likeliest name, unless it is taken."""
        found = [c for c in self._free() if (not kind or c.named(kind)) and fits(c)]
        if found and role not in self.roles.values():
            self.roles[max(found, key=lambda c: c.named(kind) if kind else 0).key] = role

    def _unprintable(self, column: ColumnSample) -> str:
        table = self._reading.table
        values = [record.cells[column.key] for record in table.records]
        parts = (part for v in values for part in (v if isinstance(v, list) else [v]))
        if not all(isinstance(part, str) for part in parts):
            return "it holds nested data"
        if (pair := _LANGUAGE.fullmatch(column.key)) and pair[1] in table.columns:
            return f"it translates {quoted(table.headings[pair[1]])}, for --lang"
        if column.named("remark") and len(table.columns) > 2:
            return "it looks like the designer's notes"
        if column.named("helper") and (not column.cells or column.is_figures):
            return "it looks like a count of letters"
        return ""

    def _assign_count(self) -> None:
        def counts(cell: str) -> bool:
            return as_number(cell) is not None or times(cell) is not None or "players" in cell

        def fits(column: ColumnSample) -> bool:
            is_title = column.named("title") and len(self._columns) < 2
            return column.share(counts) >= 0.5 and not is_title

        self._best("count", fits, "count")

    def _assign_pictures(self) -> None:
        def is_pictures(c: ColumnSample) -> bool:
            named = c.named("image") or c.named("emblem")
            return c.share(PICTURE.fullmatch) >= 0.5 or bool(named and self._has_files(c.cells))

        self._best("back image", is_pictures, "back")
        self._best("image", is_pictures, "image")
        self._best("image", is_pictures)
        for column in self._free():
            if is_pictures(column):
                self.roles[column.key] = "emblem"
            elif column.named("image") and len(self._columns) > 1:
                self.left_out[column.key] = "it names no picture file"

    def _assign_named(self) -> None:
        self._best("title", lambda c: c.longest <= _LONGEST_TITLE, "title")
        self._best("color", lambda c: c.share(_is_color) == 1 and _is_hex(c))
        self._best("color", lambda c: c.share(_is_color) == 1 and len(self._columns) > 1, "color")
        self._best("subtitle", lambda c: c.longest <= _LONGEST_TITLE, "subtitle")
        self._best("flavor", lambda c: len(self._columns) > 2, "flavor")
        self._best("back", lambda c: len(self._columns) > 1, "back")
        self._best("id", lambda c: c.longest <= 12 and len(self._columns) > 1, "id")
        self._best("id", lambda c: self._reading.table.headings[c.key] == "#" and _numbers_rows(c))
        self._best("number", lambda c: c.is_figures and c.longest <= 6, "number")

    def _assign_title(self) -> None:
        def could_be(column: ColumnSample) -> bool:
            return not (
                column.is_figures or column.is_prose or column.named("text") or column.named("tag")
            ) and (column.longest <= _LONGEST_TITLE and len(column.cells) >= 0.8 * column.rows)

        self._best("title", lambda c: could_be(c) and len(set(c.cells)) >= 0.7 * len(c.cells))
        if not any(c.is_prose or c.named("text") for c in self._free()):
            self._best("title", could_be)

    def _assign_rest(self) -> None:
        figures = [column for column in self._free() if column.is_figures]
        if len(figures) == 1 or not self._reading.headed:  # else each needs its label
            self._best("number", lambda c: c.is_figures and c.longest <= 6)
        for column in self._free():
            if column.is_figures:
                self.roles[column.key] = "stat"
            elif column.named("text"):
                self.roles[column.key] = "text"
        for column in self._free():
            is_long = column.longest > _LONGEST_TAG or column.is_prose
            is_constant = len(set(column.cells)) == 1 and len(column.cells) == column.rows > 2
            if is_long and is_constant and "text" in self.roles.values():
                self.left_out[column.key] = "it is the same on every row"
            else:
                self.roles[column.key] = "text" if is_long else "tag"
        if not {"title", "text", "number", "image"} & set(self.roles.values()):
            spare = (k for k, role in self.roles.items() if role not in ("count", "back image"))
            if key := next(spare, None):
                self.roles[key] = "text"

    def _assign_blank(self, column: ColumnSample) -> None:
        """Gives it a part that takes no room until the column is filled in."""
        titles = (c.cells for c in self._columns if self.roles.get(c.key) == "title")
        role: Role = "tag"
        for kind in ("count", "image", "subtitle", "flavor"):
            if column.named(kind) and kind not in self.roles.values() and column.key != "nombre":
                role = kind
        if any(map(column.named, ("back", "color", "emblem"))) or (
            column.named("image") and (role != "image" or any(map(self._has_files, titles)))
        ):
            self.left_out[column.key] = "it is blank; once it is filled in, add it to a layout"
        else:
            self.roles[column.key] = "text" if role == "tag" and column.named("text") else role


def _is_figure(cell: str) -> bool:
    is_number = as_number(cell) is not None or CommaCell(cell).number is not None
    return is_number or bool(
        re.fullmatch(r"\W?(\d[\d.,]*([d/–-]\d+)?( ?[a-z]{1,3}|\W\d?)?|[X*?–—-])", cell)
    )


def _is_color(cell: str) -> bool:
    try:
        return parse_color(cell).alpha == 1
    except BadValue:
        return False


def _is_hex(column: ColumnSample) -> bool:
    return column.share(lambda cell: re.fullmatch(r"#\w{6}", cell)) == 1


def _numbers_rows(column: ColumnSample) -> bool:
    return list(column.cells) == [str(n + 1) for n in range(column.rows)]
