"""Blocks: the slices of a page, which stack, stand side by side, and flow on to more pages."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ppgen.model.face import Group, Item
from ppgen.model.geometry import shift
from ppgen.model.problems import Place, error
from ppgen.model.units import millimeters

SLACK = 0.01


class Block(NamedTuple):
    """Items from y = 0 down to `height`, which no page's end divides.

    `above` is space that vanishes at the top of a page, and so does a gap: a block with neither
    items nor a place. `keep` holds the next block on the same page, and `header` is repeated when
    this block opens one. A `wide` block spans the columns of its page. One that is `indented`
    leaves room for a picture that ends above it.
    """

    height: float
    items: tuple[Item, ...] = ()
    place: Place | None = None
    above: float = 0
    keep: bool = False
    header: "Block | None" = None
    new_page: bool = False
    new_column: bool = False
    wide: bool = False
    indented: bool = False

    def at(self, x: float, y: float) -> Group:
        return Group(self.items, shift(x, y))

    def moved(self, x: float) -> "Block":
        return self._replace(items=(self.at(x, 0),), header=self.header and self.header.moved(x))


def height_of(blocks: Sequence[Block]) -> float:
    return sum(block.above + block.height for block in blocks) - (blocks[0].above if blocks else 0)


def joined(blocks: Sequence[Block], gap: float = 0, x: float = 0, y: float = 0) -> Block:
    """One under another, `gap` apart, from a point."""
    items = []
    for index, block in enumerate(blocks):
        y += block.above if index else 0
        items.append(block.at(x, y))
        y += block.height + gap
    return Block(max(0, y - gap), tuple(items))


def stacked(blocks: Sequence[Block], x: float, y: float) -> list[Item]:
    return list(joined(blocks, 0, x, y).items)


def beside(blocks: Sequence[Block], pitch: float) -> Block:
    """In a row, each `pitch` to the right of the one before."""
    items = tuple(block.at(index * pitch, 0) for index, block in enumerate(blocks))
    return Block(max(block.height for block in blocks), items)


class Paginator:
    """Fills pages from the top. Each lists its blocks with their y; the last is full to `y`."""

    def __init__(self, height: float) -> None:
        self.height, self.y = height, 0.0
        self.pages: list[list[tuple[float, Block]]] = [[]]

    @property
    def page(self) -> int:
        """The number of the page being filled."""
        return len(self.pages)

    def need(self, height: float) -> bool:
        """Turns the page unless it is empty or has so much room left. Returns whether it did."""
        if is_full := bool(self.pages[-1]) and self.y + height > self.height + SLACK:
            self.pages.append([])
            self.y = 0
        return is_full

    def add(self, *blocks: Block, gap: float = 0) -> None:
        """Puts the blocks on one page, with `gap` under each."""
        header, is_turned = blocks[0].header, self.need(blocks[0].above + height_of(blocks))
        if is_turned and header and height_of([header, *blocks]) <= self.height:
            blocks = (header, *blocks)
        page = self.pages[-1]
        for block in blocks:
            if page or block.items or block.place:
                self.y += block.above if page else 0
                page.append((self.y, block))
                self.y += block.height + gap


def paginate(blocks: Sequence[Block], height: float) -> list[list[Block]]:
    """Fills each page in turn. Raises InputError for a block with a place that none could hold."""
    paginator = Paginator(height)
    for chain in chains_of(blocks, height):
        if chain[0].new_page:
            paginator.need(math.inf)
        else:
            paginator.add(*chain)
    return [[block for _, block in page] for page in paginator.pages if page]


def chains_of(blocks: Sequence[Block], height: float) -> list[list[Block]]:
    """Runs of blocks that stay together, as far as a page can hold them."""
    chains: list[list[Block]] = []
    for block in blocks:
        if block.place and block.height > height + SLACK:
            message = (
                f"this needs {millimeters(block.height)} mm; a page has {millimeters(height)} mm"
            )
            raise error("text-overflow", message, block.place, "make it smaller, or split it")
        joins = chains and chains[-1][-1].keep and not (block.new_page or block.new_column)
        if joins and height_of([*chains[-1], block]) <= height + SLACK:
            chains[-1].append(block)
        else:
            chains.append([block])
    return chains
