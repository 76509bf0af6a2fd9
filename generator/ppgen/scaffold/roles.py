"""Which part of a card each column fills, going by its cells. Its heading only settles doubts."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from ppgen.expr.values import as_number
from ppgen.game.rows import COUNT_COLUMNS, times
from ppgen.scaffold import signs
from ppgen.scaffold.colors import ink_of
from ppgen.scaffold.columns import LONGEST_PHRASE, PICTURE, WIDE, ColumnSample, sample
from ppgen.scaffold.lists import interleaved, is_list, series
from ppgen.scaffold.nested import nested_figures, nested_template
from ppgen.scaffold.reading import Reading
from ppgen.scaffold.sides import gives_away, share_values, two_sides
from ppgen.scaffold.unprinted import unprinted

Role = Literal[
    "title", "surname", "subtitle", "number", "image", "text", "list", "flavor", "tag", "flag",
    "fact", "stat", "stats", "emblem", "id", "credit", "color", "back", "back note", "back image",
    "count",
]  # fmt: skip

MOST_COPIES = 200
_FEW = re.compile(r"1?\d").fullmatch
_LONGEST_TITLE = 90
_LONGEST_TAG_LINE = 44


class RoleFinder:
    """`roles` and `left_out` (with the reasons) hold every column between them.

    `uncounted` is a column whose heading speaks of copies, but whose numbers are too large.
    """

    def __init__(self, reading: Reading, has_files: Callable[[Sequence[str]], bool]) -> None:
        self.roles: dict[str, Role] = {}
        self.uncounted = ""
        self._reading, self._has_files = reading, has_files
        self._columns = [sample(reading, key) for key in reading.table.columns]
        self.left_out = unprinted(reading, self._columns)
        blanks = [column for column in self._free() if not column.cells]
        self._columns = [column for column in self._columns if column.cells]
        for column in self._free():
            if nested_template(reading, column.key):
                self.roles[column.key] = "stats" if nested_figures(reading, column.key) else "text"
        self._assign_count()
        self._assign_pictures()
        self._assign_trimmings()
        self._assign_list()
        self._assign_sides()
        self._assign_peers()
        self._assign_title()
        self._assign_figures()
        self._assign_words()
        self._assign_facts()
        self._merge_title()
        for column in blanks:
            self._assign_blank(column)
        self.roles = {key: self.roles[key] for key in reading.table.columns if key in self.roles}

    def _free(self) -> Iterator[ColumnSample]:
        return (c for c in self._columns if c.key not in self.roles and c.key not in self.left_out)

    def _having(self, *roles: Role) -> list[ColumnSample]:
        return [column for column in self._columns if self.roles.get(column.key) in roles]

    def _give(self, role: Role, columns: Iterable[ColumnSample]) -> None:
        self.roles |= dict.fromkeys([column.key for column in columns], role)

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
            return column.share(counts) >= 0.5 and not is_title

        self._best("count", fits, "count")
        self._best("count", lambda c: c.fill > 0.7 and c.share(times) == 1 and c.variety < 0.8)
        hashes = [key for key, heading in self._reading.table.headings.items() if heading == "#"]
        self._best("count", lambda c: c.key in hashes and c.variety < 0.5 and c.share(_FEW) == 1)
        # Only a usual heading goes on warning of a large count once the game is made.
        for column in self._having("count"):
            is_huge = column.share(lambda cell: (as_number(cell) or 0) > MOST_COPIES) > 0
            if is_huge and column.key not in COUNT_COLUMNS:
                self.uncounted = column.key
                del self.roles[column.key]

    def _assign_pictures(self) -> None:
        def is_pictures(c: ColumnSample) -> bool:
            named = c.named("image") or c.named("emblem")
            return c.share(PICTURE.fullmatch) >= 0.5 or bool(named and self._has_files(c.cells))

        for column in self._free() if len(self._columns) > WIDE else ():
            is_remote = column.share(lambda cell: cell[0] == "/") == 1 and is_pictures(column)
            if is_remote and not self._has_files(column.cells):
                self.left_out[column.key] = "it names pictures that are not here"
        self._best("back image", is_pictures, "back")
        self._best("image", is_pictures, "image")
        self._best("image", is_pictures)
        for column in self._free():
            if is_pictures(column):
                self.roles[column.key] = "emblem"
            elif column.named("image") and len(self._columns) > 1:
                is_words = column.share(lambda cell: cell.isalpha() and cell.istitle()) == 1
                if not (is_words and column.is_kinds):  # "Art" is German for "kind"
                    self.left_out[column.key] = "it names no picture file"

    def _assign_trimmings(self) -> None:
        """What stands beside a card's matter: its color, its number, a quotation, a credit."""
        width = len(self._columns)
        if width < 2:
            return
        self._best("color", lambda c: c.share(signs.is_color) == 1 and signs.is_hex(c))
        self._best("color", lambda c: c.share(signs.is_color) == 1, "color")
        self._best("color", lambda c: c.share(ink_of) == 1, "tag")
        if sum(not column.is_figures for column in self._free()) == 1:  # colored numbers
            self._best("color", lambda c: c.share(ink_of) == 1 and c.is_kinds)
        if any(column.key == "first_name" for column in self._free()):
            self.roles["first_name"] = "title"
            self._best("surname", lambda c: True, "surname")
        self._best("subtitle", lambda c: c.longest <= _LONGEST_TITLE, "subtitle")
        self._best("id", lambda c: c.longest <= 12 and not c.share(lambda s: s[0] == "+"), "id")
        if self._having("image") or not all(column.is_figures for column in self._free()):
            self._best("id", lambda c: signs.numbers_rows(c, self._reading))
        if width < 3:
            return
        self._best("flavor", lambda c: c is not self._columns[0] and not c.is_figures, "flavor")
        if any(c.is_prose and not c.is_quoted for c in self._free()):
            self._best("flavor", lambda c: c.is_quoted and c is not self._columns[0])
        has_text = any(column.is_prose or column.named("text") for column in self._columns)
        for column in self._free():
            is_credit = (
                column.named("credit")
                and column.longest <= LONGEST_PHRASE
                and (width > 3 or column.key.endswith("_by"))
            )
            is_credit = is_credit and (has_text or bool(self._having("image")))
            is_filing = column.key == "tags" and column.share(lambda c: "_" in c or "::" in c) > 0.5
            if is_credit or is_filing or (column.named("reference") and column.is_figures):
                self.roles[column.key] = "credit"

    def _assign_list(self) -> None:
        self.roles |= dict.fromkeys(interleaved(list(self._free())), "text")
        self.roles |= dict.fromkeys(series(list(self._free()), self._reading.headed), "list")
        if len(self._columns) > 1:
            self._best("list", lambda column: is_list(column, self._columns, self._reading))

    def _assign_sides(self) -> None:
        pairs = [(a, b) for a, b in pairwise(self._free()) if a.asks and not b.asks]
        if (
            pairs[1:]
            and not self._having("list")
            and all(b.fill > 0.9 and not b.is_kinds for _, b in pairs)
        ):
            self._give("text", (question for question, _ in pairs))
            self._give("back", (answer for _, answer in pairs))
            return
        if not (sides := two_sides(list(self._free()), self._having("list"))):
            self._best("back", lambda c: len(self._columns) > 1, "back")
            return
        self._give("list", sides.choices)
        choices = self._having("list")
        self._give("back", [sides.back])
        self._give("back note", sides.notes)
        self._give("back note", (c for c in self._free() if gives_away(c, sides, choices)))
        for column in self._free():
            if column.is_flag and (sides.front.asks or set(column.cells) <= {"TRUE", "FALSE"}):
                self.left_out[column.key] = "it looks like bookkeeping"
        if sides.front.asks or sides.choices:
            self._give("text", [sides.front])

    def _assign_peers(self) -> None:
        """Columns of equal rank, such as Easy and Hard or From and To, share the card."""
        own = [column for column in self._free() if not column.is_kinds]
        if self._having("text", "list", "image", "back") or not self._reading.headed:
            return
        words = [column for column in self._free() if not column.is_figures]
        if len(words) == 2 and (share_values(*words) or all(map(signs.is_peer, words))):
            self._give("text", words)
            return
        if not 1 < len(own) < 6 or any(c.named("title") > 1 or c.named("text") for c in own):
            return
        is_figures = len(own) == len(self._columns) and all(
            c.is_figures and c.variety == 1 for c in own
        )
        is_words = all(not (c.is_figures or c.is_flag) and c.longest <= 32 for c in own)
        is_even = max(c.usual for c in own) <= max(2 * own[0].usual, 16)
        is_named = own[0].named("title") or any(c.is_prose for c in own)
        if is_figures or (is_words and is_even and not is_named) or all(map(signs.is_peer, own)):
            self._give("text", own)

    def _assign_title(self) -> None:
        def could_be(column: ColumnSample) -> bool:
            is_other = column.is_figures or column.is_prose or column.is_flag or column.asks
            is_named = column.named("text") or column.named("tag")
            is_short = column.longest <= _LONGEST_TITLE and column.usual <= 32
            return is_short and column.fill >= 0.7 and not (is_other or is_named)

        first = next((c for c in self._free() if could_be(c) and c.is_phrases), None)
        if (
            first
            and first.key == self._columns[0].key
            and not (first.is_codes or first.is_lowercase)
        ):
            self._best(
                "title", lambda c: c.longest <= _LONGEST_TITLE and c.named("title") > 1, "title"
            )
            self._best("title", lambda c: c is first and c.longest > 3)
        self._best(
            "title", lambda c: c.longest <= _LONGEST_TITLE and not (first and c.is_figures), "title"
        )
        if any(c.asks for c in self._having("text")) or any(
            c.named("question") for c in self._free()
        ):
            return
        self._best("title", lambda c: could_be(c) and not c.is_kinds)
        # Where each copy has a row, the names repeat, but no more than the texts do.
        texts = (len(set(c.cells)) for c in self._free() if c.is_prose or c.named("text"))
        most = max(texts, default=0)
        self._best("title", lambda c: could_be(c) and len(set(c.cells)) >= most)

    def _assign_figures(self) -> None:
        """One may stand bare in the corner: a cost, or the only figure of a card without words."""
        if self._reading.headed and len(self._columns) > 2:
            self._give("flag", (column for column in self._free() if column.is_flag))
        figures = [column for column in self._free() if column.is_figures]
        least = 2 if figures[1:] else 1
        costs = [column for column in figures if column.named("number") > 1]
        rivals = [c for c in costs if costs[1:] and "_" in c.key]  # Wood cost, Stone cost
        self._best(
            "number",
            lambda c: (
                c in figures
                and c.longest <= 10
                and c.named("number") >= (2 if rivals else least)
                and c not in rivals
            ),
            "number",
        )
        printed = [c for c in self._columns if c.key not in self.left_out]
        has_words = any(not c.is_figures and self.roles.get(c.key) != "color" for c in printed)
        is_plain = len(figures) == 1 and not (has_words and len(figures[0].key) > 1)
        if (
            is_plain or not self._reading.headed or (not has_words and len(figures) < 4)
        ):  # else each needs its label
            self._best("number", lambda c: c in figures and c.longest <= 6 and c.fill > 0.6)
        figures = [column for column in self._free() if column.is_figures]
        is_aside = (
            figures[1:]
            and any(column.asks for column in self._having("text"))
            and self._having("back")
        )
        self._give("credit" if is_aside else "stat", figures)

    def _assign_words(self) -> None:
        self._give("text", (column for column in self._free() if column.named("text")))
        for column in self._free():
            if column.longest > LONGEST_PHRASE or column.is_prose:
                if column.is_constant and self._having("text"):
                    self.left_out[column.key] = "it is the same on every row"
                else:
                    self.roles[column.key] = "text"
        # A terse rule has no full stop. Among many short facts, though, it is one more of them.
        own = [column for column in self._free() if not column.is_kinds]
        longest = max((column.usual for column in own if column.is_wordy), default=0)
        if longest and (
            not self._having("text", "list") or (len(own) < 4 and any(c.longest > 24 for c in own))
        ):
            terse = (column for column in own if column.is_wordy or column.usual > 16)
            self._give("text", (column for column in terse if column.usual > 0.6 * longest))
        for name, text in pairwise(self._columns):  # Skill name, Skill text
            is_akin = set(name.key.split("_")) & set(text.key.split("_")) - {"column"}
            if (
                is_akin
                and name in self._free()
                and name.is_phrases
                and self._having("text") == [text]
            ):
                self.roles.setdefault(name.key, "subtitle")
        titles, texts = self._having("title"), self._having("text")
        is_pair = titles and len(texts) == 2 and not self._having("flavor")
        if is_pair and (
            signs.quotes_title(texts[1], titles[0]) or signs.is_lore(texts[1], texts[0])
        ):
            self._give("flavor", texts[1:])
        self._give("tag", self._free())
        if not self._having("title", "text", "list", "number", "image"):
            spare = (k for k, role in self.roles.items() if role not in ("count", "back image"))
            if key := min(spare, key=lambda k: self.roles[k] == "stat", default=None):
                self.roles[key] = "text"

    def _assign_facts(self) -> None:
        """Tags that need their labels get a line each, or a panel if the card has nothing else."""
        if not self._reading.headed:
            return
        tags = [column for column in self._having("tag") if not column.named("tag")]
        if len(tags) < 3:  # among more, a bare word would not say what it is
            tags = [
                column for column in tags if column is not signs.kind_column(self._having("tag"))
            ]
        needed = sum(len(column.key) + column.longest + 4 for column in tags)
        needed += sum(c.longest + 3 for c in self._having("tag") if c not in tags)
        needed += sum(len(column.key) + 3 for column in self._having("flag"))
        is_all = not self._having("text", "list", "stat", "image")
        if is_all and 1 < len(tags) < 5 and all(column.fill == 1 for column in tags):
            self._give("text", tags)
        elif needed > _LONGEST_TAG_LINE or (tags[1:] and not self._having("text", "list")):
            self._give("fact", tags)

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
