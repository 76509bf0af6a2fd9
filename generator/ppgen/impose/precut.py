"""Sheets that are sold already cut or perforated, and where pieces lie on them."""

import re
from typing import NamedTuple

from ppgen.impose.grid import Grid
from ppgen.model.geometry import Rect
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, quoted, suggest
from ppgen.model.units import Size, paper_name, parse_length, parse_size

# From the templates of jimevins/glabels-qt, and not from Avery. Each grid is centered.
_AVERY = {
    "avery-5371": ("letter", "2x5 of 3.5x2in"),
    "avery-8373": ("letter", "2x4 of 3.5x2in gap 0.5in,0.5in"),
    "avery-5388": ("letter", "1x3 of 5x3in"),
    "avery-5389": ("letter", "1x2 of 6x4in gap 0,0.5in"),
    "avery-c32011": ("a4", "2x5 of 85x54 gap 10,0"),
    "avery-c32015": ("a4", "2x4 of 85x54 gap 6,6"),
    "avery-l7414": ("a4", "2x5 of 90x52"),
}
_GRID = lazy_pattern(
    r"(?P<columns>[1-9]\d?)[x×](?P<rows>[1-9]\d?) of (?P<size>\S+)"
    r"(?: gap (?P<gap>[^\s,]+,[^\s,]+))?(?: at (?P<at>[^\s,]+,[^\s,]+))?"
)
_SAME_SIZE = 0.25  # lets 89 × 51 mm stand for 3.5 × 2 in


class Precut(NamedTuple):
    """`cards` are the sheet's own, as it is held upright. A stated grid has no `brand`."""

    brand: str
    cards: Grid

    def grid_for(self, size: Size) -> Grid:
        """Each piece in the middle of a card. Raises BadValue if it is of another size."""
        cards = self.cards
        for turned, lying in ((False, size), (True, size.turned())):
            dx, dy = cards.size.width - lying.width, cards.size.height - lying.height
            if max(abs(dx), abs(dy)) <= _SAME_SIZE:
                across, down = cards.gutters
                grid = cards._replace(size=size, turned=turned, x=cards.x + dx / 2)
                return grid._replace(y=cards.y + dy / 2, gutter=across + dx, row_gutter=down + dy)
        raise BadValue(
            f"a piece is {size}, and the cards of {self.brand or '--stock'} are {cards.size}",
            f"pieces are never scaled: write size: {cards.size.width:g}x{cards.size.height:g}, or "
            "leave it out with --skip and print it without --stock",
            "stock-size",
        )


def paper_of(stock: str) -> str | None:
    """That of a sheet that is known by name."""
    known = _AVERY.get(_avery_name(stock))
    return known[0] if known else None


def parse_stock(text: str, paper: Size, margin: float) -> Precut:
    """A name, or a grid such as `2x5 of 85x54 gap 10,0 at 15,13.5`. Raises BadValue."""
    name = _avery_name(text)
    own_paper, written = _AVERY.get(name, ("", re.sub(r", ", ",", " ".join(text.lower().split()))))
    if not (stated := _GRID.fullmatch(written)):
        hint = f'name one of {", ".join(_AVERY)}, or a grid such as "2x5 of 85x54 gap 10,0"'
        raise BadValue(f"there is no stock {quoted(text)}", suggest(name, _AVERY, hint))
    if own_paper and parse_size(own_paper) != paper:
        message = f"{name} is {paper_name(parse_size(own_paper))} paper, not {paper_name(paper)}"
        raise BadValue(message, "leave out --paper")
    across, down = map(parse_length, (stated["gap"] or "0,0").split(","))
    if min(across, down) < 0:
        raise BadValue(f"the cards of {quoted(text)} overlap", "use gaps of 0 or more")
    size, sheet = parse_size(stated["size"]), Rect(0, 0, *paper)
    cards = Grid(size, False, int(stated["columns"]), int(stated["rows"]), across, row_gutter=down)
    corner = sheet.centered(*cards.area[2:])[:2]
    x, y = map(parse_length, stated["at"].split(",")) if stated["at"] else corner
    cards = cards._replace(x=x, y=y)
    if not sheet.grown(0.001 - margin).contains(cards.area):
        message = f"the cards of {quoted(text)} pass the margins of {paper_name(paper)} paper"
        raise BadValue(message, "check the grid, --paper and --margin; columns come before rows")
    return Precut(f"Avery {name.removeprefix('avery-').upper()}" if own_paper else "", cards)


def _avery_name(text: str) -> str:
    return "avery-" + re.sub(r"^avery[- ]?", "", text.strip().lower())
