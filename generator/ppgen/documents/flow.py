"""Blocks: strips of a page that stack, stand side by side, and flow on to more pages."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ppgen.model.face import Group, Item
from ppgen.model.geometry import shift


class Block(NamedTuple):
    """Never split. With no items it is a gap; `keep` holds it on one page with the next."""

    height: float
    items: tuple[Item, ...] = ()
    keep: bool = False

    def at(self, x: float, y: float) -> Group:
        return Group(self.items, shift(x, y))


def stacked(blocks: Iterable[Block]) -> Block:
    items, y = [], 0.0
    for block in blocks:
        if block.items:
            items.append(block.at(0, y))
        y += block.height
    return Block(y, tuple(items))


def beside(columns: Sequence[tuple[float, Sequence[Block]]], most: float) -> list[Block]:
    """Columns, each at its x, as one block; or one after another, if that is higher than `most`."""
    stacks = [(x, stacked(blocks)) for x, blocks in columns]
    height = max(stack.height for _, stack in stacks)
    if height > most:
        return [block for _, blocks in columns for block in blocks]
    return [Block(height, tuple(stack.at(x, 0) for x, stack in stacks))]


def paginate(blocks: Sequence[Block], height: float) -> list[Block]:
    """One block for each page."""
    pages: list[list[Block]] = [[]]
    used = 0.0
    for index, block in enumerate(blocks):
        run = _run_height(blocks, index)
        if used and used + (run if run <= height else block.height) > height + 0.001:
            pages.append([])
            used = 0
        if used or block.items:
            pages[-1].append(block)
            used += block.height
    return [stacked(page) for page in pages if page]


def _run_height(blocks: Sequence[Block], start: int) -> float:
    end = start
    while blocks[end].keep and end + 1 < len(blocks):
        end += 1
    return sum(block.height for block in blocks[start : end + 1])
