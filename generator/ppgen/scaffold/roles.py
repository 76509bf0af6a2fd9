"""Which part of a card each column fills, going by its name and then by its content."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from ppgen.expr.values import as_number
from ppgen.game.rows import COUNT_COLUMNS, times
from ppgen.model.paint import parse_color
from ppgen.model.problems import BadValue
from ppgen.scaffold.columns import PICTURE, ColumnSample, sample
from ppgen.scaffold.lists import interleaved, is_list, series
from ppgen.scaffold.nested import nested_template
from ppgen.scaffold.reading import Reading
from ppgen.scaffold.unprinted import unprinted

Role = Literal[
    "title", "surname", "subtitle", "number", "image", "text", "list", "flavor", "tag", "flag",
    "fact", "stat", "emblem", "id", "credit", "color", "back", "back note", "back image", "count",
]  # fmt: skip

_PLAIN_COLOR = re.compile(r"(?i)black|white|red|blue|green|yellow|orange|purple|pink")
MOST_COPIES = 200
_LONGEST_TITLE = 90
_LONGEST_TAG = 32
_LONGEST_TAG_LINE = 44


class RoleFinder:
    """`roles` and `left_out` (with the reasons) hold every column between them."""

    def __init__(self, reading: Reading, has_files: Callable[[Sequence[str]], bool]) -> None:
        self.roles: dict[str, Role] = {}
        self._reading, self._has_files = reading, has_files
        self._columns = [sample(reading, key) for key in reading.table.columns]
        self.left_out = unprinted(reading, self._columns)
        blanks = [column for column in self._free() if not column.cells]
        self._columns = [column for column in self._columns if column.cells]
        for column in self._free():
            if nested_template(reading, column.key):
                self.roles[column.key] = "text"
        self._assign_count()
        self._assign_pictures()
        keys = {column.key for column in self._columns}
        self._best("back", lambda c: c.key == "a" and "q" in keys and "b" not in keys)
        self._assign_list()
        self._assign_named()
        self._assign_answer()
        self._assign_pair()
        self._assign_peers()
        self._assign_title()
        self._assign_rest()
        self._assign_facts()
        self._merge_title()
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

    def _assign_count(self) -> None:
        def counts(cell: str) -> bool:
            return as_number(cell) is not None or times(cell) is not None or "players" in cell

        def fits(column: ColumnSample) -> bool:
            is_title = column.named("title") and len(self._columns) < 2
            # Only a usual heading goes on warning of a large count once the game is made.
            is_huge = column.share(lambda cell: (as_number(cell) or 0) > MOST_COPIES) > 0.5
            is_figure = is_huge and column.key not in COUNT_COLUMNS
            return column.share(counts) >= 0.5 and not (is_title or is_figure)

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
            elif column.named("image") and _is_kinds(column):  # "Art" is German for "kind"
                self.roles[column.key] = "tag"
            elif column.named("image") and len(self._columns) > 1:
                self.left_out[column.key] = "it names no picture file"

    def _assign_list(self) -> None:
        self.roles |= dict.fromkeys(interleaved(list(self._free())), "text")
        for key in series(list(self._free()), self._reading.headed):
            self.roles[key] = "list"
        self._best("list", is_list)

    def _assign_answer(self) -> None:
        """Whatever its heading, a column that picks one of the choices must stay off the front."""
        choices = [self._reading.cells(key) for key, role in self.roles.items() if role == "list"]
        if len(choices) < 2 or not any(column.named("question") for column in self._columns):
            return
        marks = {*"abcdefgh"[: len(choices)], *map(str, range(len(choices) + 1))}

        def picks(column: ColumnSample) -> bool:
            rows = zip(self._reading.cells(column.key), *choices, strict=True)
            is_other = any(map(column.named, ("tag", "number", "reference")))
            return not is_other and all(c and (c.lower() in marks or c in row) for c, *row in rows)

        self._best("back", picks)

    def _assign_pair(self) -> None:
        """A word and its translation, or an event and its year, are the sides of a flash card."""
        free = [c for c in self._columns if c in self._free() or self.roles.get(c.key) == "title"]
        free = [column for column in free if not (column.named("tag") or column.named("aside"))]
        is_pair = len(free) == 2 and free[1].named("language") > 0
        if len(free) == 2 and not self._reading.headed:
            asks = free[0].share(lambda cell: cell.endswith(("?", "="))) > 0.7
            is_pair = asks or all(map(_is_phrases, free))
        if is_pair and "back" not in self.roles.values():
            self.roles[free[1].key] = "back"
        if not any(c.is_figures or c.is_prose for c in free) and "list" not in self.roles.values():
            self._best("back", lambda c: c in free[1:], "answer")
        if {"event", "year"} <= {
            c.key for c in self._columns
        } and "back" not in self.roles.values():
            self.roles["year"] = "back"
        for column in self._free():
            if column.named("aside") and "back" in self.roles.values():
                self.roles[column.key] = "back note"
        if any(c.named("text") for c in self._free()) or sum(c.is_figures for c in free) > 2:
            self._best("flavor", lambda c: True, "example")

    def _assign_named(self) -> None:
        self._best("title", lambda c: c.longest <= _LONGEST_TITLE, "title")
        if self.roles.get("first_name") == "title":
            self._best("surname", lambda c: True, "surname")
        self._best("color", lambda c: c.share(_is_color) == 1 and _is_hex(c))
        self._best("color", lambda c: c.share(_is_color) == 1 and len(self._columns) > 1, "color")
        self._best("color", lambda c: c.share(_PLAIN_COLOR.fullmatch) == 1, "tag")
        self._best("subtitle", lambda c: c.longest <= _LONGEST_TITLE, "subtitle")
        self._best("flavor", lambda c: len(self._columns) > 2, "flavor")
        self._best("back", lambda c: len(self._columns) > 1, "back")
        self._best("id", lambda c: c.longest <= 12 and len(self._columns) > 1, "id")
        self._best("id", lambda c: self._reading.table.headings[c.key] == "#" and _numbers_rows(c))
        for column in self._free():
            if (column.named("credit") and column.longest <= 40 and len(self._columns) > 3) or (
                column.named("reference") and column.is_figures and len(self._columns) > 2
            ):
                self.roles[column.key] = "credit"
            elif column.is_flag and self._reading.headed and len(self._columns) > 2:
                self.roles[column.key] = "flag"
        # Beside other figures only a cost is known without its label.
        least = 2 if sum(column.is_figures for column in self._free()) > 1 else 1
        self._best(
            "number",
            lambda c: c.is_figures and c.longest <= 6 and c.named("number") >= least,
            "number",
        )

    def _assign_peers(self) -> None:
        """Columns of equal rank, such as Easy and Hard or From and To, share the card."""
        words = [c for c in self._free() if not (c.is_figures or c.named("tag"))]
        figures = [column for column in self._free() if column.is_figures]
        if {"title", "text", "list", "image"} & set(
            self.roles.values()
        ) or not self._reading.headed:
            return
        are_alike = all(c.variety > 0.8 and c.longest <= _LONGEST_TAG for c in words)
        has_text = any(column.is_prose or column.named("text") for column in words)
        if are_alike and 1 < len(words) < 6 and not (figures or has_text):
            self.roles |= dict.fromkeys((column.key for column in words), "text")
        elif (len(self._columns) == 2 and all(map(_starts_sentence, self._free()))) or (
            1 < len(figures) == len(self._columns) < 5
        ):
            self.roles |= dict.fromkeys([column.key for column in self._free()], "text")

    def _assign_title(self) -> None:
        def could_be(column: ColumnSample) -> bool:
            return not (
                column.is_figures or column.is_prose or column.named("text") or column.named("tag")
            ) and (column.longest <= _LONGEST_TITLE and len(column.cells) >= 0.7 * column.rows)

        if any(column.named("question") for column in self._free()):
            return
        self._best("title", lambda c: could_be(c) and c.variety >= 0.7)
        if not any(c.is_prose or c.named("text") for c in self._free()):
            self._best("title", could_be)

    def _assign_rest(self) -> None:
        figures = [column for column in self._free() if column.is_figures]
        printed = [c for c in self._columns if c.key not in self.left_out]
        has_words = any(not c.is_figures and self.roles.get(c.key) != "color" for c in printed)
        is_plain = len(figures) == 1 and not (has_words and len(figures[0].key) > 1)
        if is_plain or not self._reading.headed:  # else each needs its label
            self._best("number", _could_be_badge)
        for column in self._free():
            if column.is_figures:
                self.roles[column.key] = "stat"
            elif column.named("text"):
                self.roles[column.key] = "text"
        for column in self._free():
            is_long = column.longest > _LONGEST_TAG or column.is_prose
            if is_long and column.is_constant and "text" in self.roles.values():
                self.left_out[column.key] = "it is the same on every row"
            else:
                self.roles[column.key] = "text" if is_long else "tag"
        if not {"title", "text", "list", "number", "image"} & set(self.roles.values()):
            spare = (k for k, role in self.roles.items() if role not in ("count", "back image"))
            if key := min(spare, key=lambda k: self.roles[k] == "stat", default=None):
                self.roles[key] = "text"

    def _assign_facts(self) -> None:
        """Tags that need their labels, and would crowd their line, get a line each."""
        tags = [c for c in self._columns if self.roles.get(c.key) == "tag" and not c.named("tag")]
        needed = sum(len(column.key) + column.longest + 4 for column in tags)
        if self._reading.headed and len(tags) > 1 and needed > _LONGEST_TAG_LINE:
            is_all = len(tags) == 2 and not {"text", "list", "stat", "image"} & {
                *self.roles.values()
            }
            self.roles |= dict.fromkeys((c.key for c in tags), "text" if is_all else "fact")

    def _merge_title(self) -> None:
        """If cards have either a name or a text, the name is their text too."""
        titles = [key for key, role in self.roles.items() if role == "title"]
        texts = [key for key, role in self.roles.items() if role == "text"]
        if titles and len(texts) == 1 and "image" not in self.roles.values():
            pairs = zip(*map(self._reading.cells, titles + texts), strict=True)
            if not any(map(all, pairs)):
                self.roles[titles[0]] = "text"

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


def _is_phrases(column: ColumnSample) -> bool:
    is_short = column.longest <= _LONGEST_TAG and len(column.cells) == column.rows
    return is_short and column.variety > 0.8 and not (column.is_figures or column.is_prose)


def _is_kinds(column: ColumnSample) -> bool:
    """Whether it sorts the rows under a few capitalized words."""
    is_words = column.share(lambda cell: cell.isalpha() and cell.istitle()) == 1
    return is_words and column.variety <= 0.6 and len(column.cells) == column.rows


def _starts_sentence(column: ColumnSample) -> bool:
    """Whether its cells finish what its heading begins, and so cannot do without it."""
    return bool(re.match(r"(i|who|you|if|would|when|then|or|but)(_|$)", column.key))


def _could_be_badge(column: ColumnSample) -> bool:
    return column.is_figures and column.longest <= 6 and len(column.cells) > 0.6 * column.rows


def _is_color(cell: str) -> bool:
    try:
        return parse_color(cell).alpha == 1
    except BadValue:
        return False


def _is_hex(column: ColumnSample) -> bool:
    return column.share(lambda cell: re.fullmatch(r"#\w{6}", cell)) == 1


def _numbers_rows(column: ColumnSample) -> bool:
    return list(column.cells) == [str(n + 1) for n in range(column.rows)]
