"""Blocks flow down columns, which are balanced above whatever spans them and at the end."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

from ppgen.layout.blocks import SLACK, Block, chains_of, height_of, joined

_STEP = 0.25  # how finely columns are balanced
_CLOSE, _CLEAR = 2.5, 4.0  # the least space between columns and a heading over them, or all else

Chain = list[Block]


def in_columns(blocks: Sequence[Block], height: float, lefts: Sequence[float]) -> list[list[Block]]:
    """Pages of full-width blocks. `lefts` is where each column starts, in reading order."""
    pages: list[list[Block]] = [[]]

    def room(above: float) -> float:
        return height - height_of(pages[-1]) - above if pages[-1] else height

    def turn() -> None:
        """A heading at the foot of the page goes along."""
        page, stays = pages[-1], len(pages[-1])
        while stays and page[stays - 1].keep:
            stays -= 1
        pages[-1:] = [page[:stays], page[stays:]] if stays else [page, []]

    for (is_wide, is_break), run in groupby(blocks, lambda block: (block.wide, block.new_page)):
        if is_break:
            pages.append([])
            continue
        chains = chains_of(list(run), height)
        while chains:
            first = chains[0][0]
            above = max(first.above, _CLOSE if pages[-1] and pages[-1][-1].keep else _CLEAR)
            columns, used = _filled(chains, room(above), 1 if is_wide else len(lefts))
            if used and is_wide:
                pages[-1] += columns[0]
            elif used:
                if used == len(chains):
                    columns = _balanced(chains, room(above), len(lefts))
                pages[-1].append(_band(columns, lefts)._replace(above=above))
            elif len(chains[0]) > 1 and all(block.keep for block in pages[-1]):
                chains[:1] = [[block] for block in chains[0]]  # rather than strand a heading
                continue
            if chains := chains[used:]:
                turn()
    return [page for page in pages if page]


def _filled(chains: Sequence[Chain], height: float, count: int) -> tuple[list[Chain], int]:
    """Up to so many columns of that height, and how many of the chains they hold."""
    columns: list[Chain] = [[]]
    for used, chain in enumerate(chains):
        if chain[0].new_column or height_of(columns[-1] + chain) > height + SLACK:
            if columns[-1] and len(columns) == count:
                return columns, used + chain[0].new_column
            if columns[-1]:
                columns.append([])
            if chain[0].new_column:
                continue
            if height_of(chain) > height + SLACK:
                return columns, used
        header = None if columns[-1] else chain[0].header
        if header and height_of([header, *chain]) <= height + SLACK:
            columns[-1].append(header)
        columns[-1] += chain
    return columns, len(chains)


def _balanced(chains: Sequence[Chain], room: float, count: int) -> list[Chain]:
    """The shortest columns that hold them all, and drop no table's header to do so."""

    def holds(step: int) -> bool:
        columns, used = _filled(chains, step * _STEP, count)
        return used == len(chains) and not any(c[0].header for c in columns if c)

    steps = bisect_left(range(int(room / _STEP)), True, key=holds)
    return _filled(chains, steps * _STEP if holds(steps) else room, count)[0]


def _band(columns: Sequence[Chain], lefts: Sequence[float]) -> Block:
    parts = [joined(column, x=left) for column, left in zip(columns, lefts, strict=False)]
    items = tuple(item for part in parts for item in part.items)
    return Block(max(part.height for part in parts), items)
