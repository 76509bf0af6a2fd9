"""What a column's cells are like."""

import re
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from ppgen.expr.values import CommaCell, as_number
from ppgen.scaffold.names import likelihood
from ppgen.scaffold.reading import Reading

PICTURE = re.compile(r"(?i)[^\n]{1,300}\.(png|jpe?g|svgz?|webp|gif|tiff?|bmp)")
YES = ("true", "yes", "y", "✓")
_FIGURE = re.compile(
    r"\W?(\d[\d.,]*([d/–-]\d+([+-]\d+)?)?( ?[A-Za-z]{1,3}(/[a-z]|\.)?| ?\W\d?)?|[X*?–—-])"
)


class ColumnSample(NamedTuple):
    """`cells` are the filled ones; `rows` counts the blank too."""

    key: str
    cells: Sequence[str]
    rows: int

    def named(self, kind: str) -> int:
        return likelihood(self.key, kind)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells) / max(len(self.cells), 1)

    @property
    def longest(self) -> int:
        return max(map(len, self.cells), default=0)

    @property
    def variety(self) -> float:
        """1 if no two cells are alike."""
        return len(set(self.cells)) / max(len(self.cells), 1)

    @property
    def is_constant(self) -> bool:
        return len(set(self.cells)) == 1 and len(self.cells) == self.rows > 2

    @property
    def is_figures(self) -> bool:
        """Numbers, with room for the odd X, 2d6, 3+ or 80 km/h."""
        return self.longest <= 12 and self.share(_is_figure) >= 0.7

    @property
    def is_flag(self) -> bool:
        return self.share(lambda cell: cell.lower() in (*YES, "false", "no", "n")) == 1

    @property
    def is_prose(self) -> bool:
        sentences = self.share(lambda cell: re.search(r"(?s) .*[.!?]$|[。！？]$", cell[-200:]))
        return median(map(len, self.cells or [""])) > 45 or sentences > 0.6


def sample(reading: Reading, key: str) -> ColumnSample:
    return ColumnSample(key, [*filter(None, reading.cells(key))], len(reading.table.records))


def _is_figure(cell: str) -> bool:
    is_number = as_number(cell) is not None or CommaCell(cell).number is not None
    return is_number or bool(_FIGURE.fullmatch(cell))
