"""Blocks: the slices of running text between which a page may end."""

from collections.abc import Sequence
from typing import NamedTuple

from ppgen.model.face import Group, Item
from ppgen.model.geometry import shift
from ppgen.model.problems import Place, error
from ppgen.model.units import millimeters


class Block(NamedTuple):
    """Items from y = 0 down to `height`.

    `above` is space that vanishes at the top of a page. `keep` holds the next strip on the same
    page, and `header` is repeated when this strip opens one.
    """

    height: float
    items: tuple[Item, ...]
    place: Place
    above: float = 0
    keep: bool = False
    header: "Block | None" = None
    new_page: bool = False

    def moved(self, x: float) -> "Block":
        header = self.header and self.header.moved(x)
        return self._replace(items=(Group(self.items, shift(x, 0)),), header=header)


def height_of(strips: Sequence[Block]) -> float:
    return sum(strip.above + strip.height for strip in strips) - (strips[0].above if strips else 0)


def stacked(strips: Sequence[Block], x: float, y: float) -> list[Item]:
    items: list[Item] = []
    for index, strip in enumerate(strips):
        y += strip.above if index else 0
        items.append(Group(strip.items, shift(x, y)))
        y += strip.height
    return items


def paginate(strips: Sequence[Block], height: float) -> list[list[Block]]:
    """Fills each page in turn. Raises InputError for a strip that no page could hold."""
    pages: list[list[Block]] = [[]]
    for chain in _chains(strips, height):
        first = chain[0]
        if first.new_page:
            pages.append([])
            continue
        if pages[-1] and height_of([*pages[-1], *chain]) > height + 0.01:
            repeats = first.header and height_of([first.header, *chain]) <= height
            pages.append([first.header] if first.header and repeats else [])
        pages[-1] += chain
    return [page for page in pages if page]


def _chains(strips: Sequence[Block], height: float) -> list[list[Block]]:
    """Runs of strips that stay together, as far as a page can hold them."""
    chains: list[list[Block]] = []
    for strip in strips:
        if strip.height > height + 0.01:
            message = (
                f"this needs {millimeters(strip.height)} mm; a page has {millimeters(height)} mm"
            )
            raise error("text-overflow", message, strip.place, "make it smaller, or split it")
        joins = chains and chains[-1][-1].keep and not strip.new_page
        if joins and height_of([*chains[-1], strip]) <= height + 0.01:
            chains[-1].append(strip)
        else:
            chains.append([strip])
    return chains
