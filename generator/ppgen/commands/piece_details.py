"""What tells apart the pieces of a component that share a name, for whoever must find one."""

from collections.abc import Iterator, Sequence

from ppgen.game.model import Component
from ppgen.game.rows import COUNT_COLUMNS
from ppgen.model.columns import column_key
from ppgen.model.face import Piece
from ppgen.model.problems import quoted

_MOST_COLUMNS = 3


def details(
    component: Component, pieces: Sequence[Piece], hashes: Sequence[str]
) -> Iterator[tuple[int, str]]:
    """The index of each piece whose name is not enough, and the cells that set it apart."""
    if len({piece.name for piece in pieces}) == len(pieces):
        return
    named: dict[str, list[int]] = {}
    for index, piece in enumerate(pieces):
        named.setdefault(piece.name, []).append(index)
    columns = _shown_columns(component)
    for group in named.values():
        distinct = len({hashes[index] for index in group})
        if distinct == 1:
            continue
        rows = [component.row_at(pieces[index].number).values for index in group]
        labels: list[tuple[str, ...]] = [()] * len(group)
        for column, heading in columns:
            cells = _from_difference([str(row.get(column, "")) for row in rows])
            longer = [(*a, f"{heading} {b}") for a, b in zip(labels, cells, strict=True)]
            if len(set(longer)) > len(set(labels)):
                labels = longer
                if len(set(labels)) >= distinct or len(labels[0]) == _MOST_COLUMNS:
                    break
        is_enough = len(set(labels)) >= distinct
        for index, label in zip(group, labels, strict=True):
            yield index, ", ".join(label if is_enough else (*label, f"no. {pieces[index].number}"))


def _shown_columns(component: Component) -> list[tuple[str, str]]:
    """Those that the layouts read, where that is known: the rest are not on the piece."""
    nodes = filter(None, (component.front, component.back))
    read = {column_key(name) for node in nodes for name in node.names or ()}
    columns = [entry for entry in component.headings if entry[0] not in COUNT_COLUMNS]
    if read and "row" not in read:
        return [entry for entry in columns if entry[0] in read]
    return columns


def _from_difference(cells: list[str]) -> list[str]:
    """Quoted. Long cells start at the word where they part, so that cutting them keeps it."""
    first, last = min(cells), max(cells)
    if first == last:
        return [""] * len(cells)
    alike = next((n for n, char in enumerate(first) if char != last[n]), len(first))
    start = first.rfind(" ", 0, alike) + 1 if max(map(len, cells)) > 40 else 0
    shown = {cell: quoted("…" * bool(start) + cell[start:]) for cell in set(cells)}
    return [shown[cell] for cell in cells]
