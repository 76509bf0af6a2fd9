"""What a column's cells are like, by signs that hold in any language."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ppgen.expr.values import CommaCell, as_number
from ppgen.scaffold.names import likelihood
from ppgen.scaffold.reading import Reading

PICTURE = re.compile(r"(?i)[^\n]{1,300}\.(png|jpe?g|svgz?|webp|gif|tiff?|bmp)")
YES = (
    "true", "yes", "y", "✓", "✔", "x", "ja", "oui", "sí", "sì", "si", "sim", "tak", "да", "wahr",
    "vrai", "vero", "verdadero", "verdadeiro", "waar", "ano", "kyllä", "igen", "evet", "是", "○",
)  # fmt: skip
_NO = (
    "false", "no", "n", "nein", "nee", "ne", "nej", "non", "não", "nie", "нет", "falsch", "faux",
    "falso", "ei", "nei", "nem", "hayır", "否", "×",
)  # fmt: skip
WIDE = 12  # columns: a table with more is a database
_RECENT_DATE = re.compile(r"(20[12]\d-\d\d-\d\d|\d\d?[./]\d\d?[./]20[12]\d)( [\d:]+)?")
_SYMBOL = r"\{[\w/]{1,3}\}"
_FIGURE = re.compile(
    r"\W?(\d[\d.,]*([d/–-]\d+([+-]\d+)?)?( ?[^\W\d]{1,3}(/[a-z]|\.)?| ?\W\d?| ?°[CF])?|[X*?–—-])"
    rf"|({_SYMBOL})+"
)
_SENTENCE = re.compile(r"(?s) .*[.!?؟।][\"'”’»)]?$|[。！？]$")
# A question mark, a gap to fill, or a sum to work out.
_ASKS = re.compile(
    r"[α-ώ];$|[?？؟=:…][\"'”’»]?$|__|^[\d.,/()]+( ?[+×x*÷−] ?[\d.,/()]+| [-:/] [\d.,/()]+)+$"
)
_QUOTED = re.compile(r"(?s)[\"“„«»‘「].*[\"”“»«’」](\W{0,3}[—–-].{1,60}|\.)?")
LONGEST_PHRASE = 40


class ColumnSample(NamedTuple):
    """`by_row` has a cell for each row, and `cells` only the filled ones."""

    key: str
    cells: Sequence[str]
    by_row: Sequence[str]

    def named(self, kind: str) -> int:
        return likelihood(self.key, kind)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells) / max(len(self.cells), 1)

    @property
    def rows(self) -> int:
        return len(self.by_row)

    @property
    def fill(self) -> float:
        return len(self.cells) / max(self.rows, 1)

    @property
    def longest(self) -> int:
        return max(map(length, self.cells), default=0)

    @property
    def usual(self) -> float:
        """The median length."""
        return median(map(length, self.cells or [""]))

    @property
    def variety(self) -> float:
        """1 if no two cells are alike."""
        return len(set(self.cells)) / max(len(self.cells), 1)

    @property
    def script(self) -> str:
        """That of most of its letters, such as LATIN. Japanese counts as CJK."""
        letters = filter(str.isalpha, "".join(self.cells[:50])[:2000])
        names = Counter(unicodedata.name(char, "?").split()[0] for char in letters)
        return re.sub(r"HIRAGANA|KATAKANA.*", "CJK", max(names, key=names.__getitem__, default=""))

    @property
    def is_constant(self) -> bool:
        return len(set(self.cells)) == 1 and len(self.cells) == self.rows > 2

    @property
    def is_figures(self) -> bool:
        """Numbers, with room for the odd X, 2d6, 3+ or 80 km/h."""
        return self.longest <= 14 and self.share(_is_figure) >= 0.7 and not self.asks

    @property
    def is_flag(self) -> bool:
        return self.share(lambda cell: cell.lower() in (*YES, *_NO)) == 1

    @property
    def is_prose(self) -> bool:
        return self.usual > 45 or self.share(lambda cell: _SENTENCE.search(cell[-200:])) > 0.6

    @property
    def is_kinds(self) -> bool:
        """Whether it sorts the rows under a few words. A short list may not repeat any yet."""
        is_few = self.variety <= 0.6 or (self.variety <= 0.8 and self.longest <= 16)
        is_few = is_few and not (self.usual > 20 and self.is_wordy)  # a rule that cards share
        is_short = self.longest <= LONGEST_PHRASE and not (self.is_figures or self.is_prose)
        return is_short and (is_few or self.named("tag") > 0)

    @property
    def is_phrases(self) -> bool:
        """Whether each row has a few words of its own here, as with names."""
        is_short = self.usual <= 30 and self.longest <= 2 * LONGEST_PHRASE
        is_other = self.is_figures or self.is_prose or self.is_kinds or self.is_flag
        return is_short and self.fill >= 0.7 and not is_other

    @property
    def is_wordy(self) -> bool:
        """Whether its cells tend to have three words, or what is as much in Chinese."""
        return self.share(lambda c: c.count(" ") > 1 or length(c) > len(c) + 5) >= 0.4

    @property
    def is_lowercase(self) -> bool:
        return self.share(lambda cell: cell[0].islower()) > 0.5

    @property
    def asks(self) -> bool:
        return self.named("question") > 0 or self.share(lambda c: _ASKS.search(c[-300:])) >= 0.5

    @property
    def is_quoted(self) -> bool:
        return self.share(lambda cell: _QUOTED.fullmatch(cell[:1000])) >= 0.7

    @property
    def is_codes(self) -> bool:
        return self.share(re.compile(r"[A-Z]{1,5}[-_]?\d{2,}|0\d+").fullmatch) == 1

    @property
    def is_recent_dates(self) -> bool:
        return self.share(_RECENT_DATE.fullmatch) == 1

    @property
    def is_serial(self) -> bool:
        """Whether it numbers the rows: 1, 2, 3, or A-01, A-02, B-01."""
        found = [re.fullmatch(r"(\D{0,12})(\d{1,9})", cell) for cell in self.by_row]
        codes = [(match[1], int(match[2])) for match in found if match]
        if len(codes) < max(self.rows, 3) or self.variety < 1:
            return False
        return self.is_codes or all(b == (a[0], a[1] + 1) for a, b in pairwise(codes))

    @property
    def is_years(self) -> bool:
        years = [int(cell) for cell in self.cells if re.fullmatch(r"-?\d{1,4}", cell)]
        is_round = sum(year % 50 == 0 for year in years) * 2 > len(years)
        is_most = len(years) >= 0.7 * self.rows
        if not is_most or is_round:
            return False
        return max(years) < 2100 and median(years) > 1000 and max(years) - min(years) > 15


def sample(reading: Reading, key: str) -> ColumnSample:
    cells = reading.cells(key)
    return ColumnSample(key, [*filter(None, cells)], cells)


def length(cell: str) -> int:
    """In the widths of Latin letters. A Chinese character takes two, as does a symbol's code."""
    cell = re.sub(_SYMBOL, "..", cell) if "{" in cell else cell
    wide = 0 if cell.isascii() else sum(unicodedata.east_asian_width(c) == "W" for c in cell)
    return len(cell) + wide


def _is_figure(cell: str) -> bool:
    is_number = as_number(cell) is not None or CommaCell(cell).number is not None
    return is_number or bool(_FIGURE.fullmatch(cell))
