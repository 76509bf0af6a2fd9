"""Rows that stand out from their deck: by a value, a name or a picture."""

import re
from collections.abc import Iterator, Sequence

from ppgen.expr.values import as_number, printed
from ppgen.game.model import Component
from ppgen.game.rows import NAME_COLUMNS
from ppgen.model.face import Group, Image, Item, Piece, Source
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.identity import by_identity
from ppgen.model.problems import Place, Problem, quoted
from ppgen.preflight.editorial.manuscript import Manuscript
from ppgen.preflight.findings import Finding, called
from ppgen.preflight.printed import passages

_Box = tuple[Place, int | None]
_FEWEST_VALUES = 6
_RARE = 0.15  # of a deck's names or pictures: when more are shared, that is its design


def odd_rows(script: Manuscript) -> Iterator[Finding]:
    prints = Fingerprints()
    for component, pieces in script.job.pieces.items():
        if component.headings and not component.pages:
            firsts: dict[int, Piece] = {}
            for piece in pieces:
                firsts.setdefault(component.row_at(piece.number).number, piece)
            rows = list(firsts.values())
            yield from _outliers(component, rows)
            yield from _same_names(component, rows, prints)
            yield from _same_pictures(component, rows, prints)


def _query(
    code: str, component: Component, piece: Piece, place: Place | None, message: str, hint: str
) -> Finding:
    return Finding(Problem("warning", code, message, place, hint), component, piece)


def _outliers(component: Component, pieces: Sequence[Piece]) -> Iterator[Finding]:
    """Only a column's highest or lowest value, and only if it is printed."""
    for column, heading in component.headings:
        cells = [(component.row_at(p.number).values.get(column), p) for p in pieces]
        values = [(n, cell, p) for cell, p in cells if cell and (n := as_number(cell)) is not None]
        values.sort(key=lambda value: value[0])
        if len(values) < _FEWEST_VALUES:
            continue
        for (number, cell, piece), rest in (values[-1], values[:-1]), (values[0], values[1:]):
            low, high = rest[0][0], rest[-1][0]
            nearest = high if number > high else low
            small, large = sorted([abs(number), abs(nearest)])
            is_far = abs(number - nearest) >= max(15, 3 * (high - low)) and large > 5 * small
            digits = re.sub(r"\D", "", text := printed(cell))
            if is_far and any(
                digits in re.sub(r"[., ]", "", p.text) for p in passages(piece.front)
            ):
                span = " to ".join(dict.fromkeys([printed(rest[0][1]), printed(rest[-1][1])]))
                message = (
                    f"{heading} is {text} on {called(component, piece)}, and {span} on the others"
                )
                place = component.row_at(piece.number).locate(column)
                yield _query(
                    "outlier", component, piece, place, message, "look for a slipped digit"
                )


def _same_names(
    component: Component, pieces: Sequence[Piece], prints: Fingerprints
) -> Iterator[Finding]:
    column = next((name for name in NAME_COLUMNS if name in dict(component.headings)), None)
    names: dict[str, dict[str, Piece]] = {}
    for piece in pieces:
        if column and piece.name:
            names.setdefault(piece.name.casefold(), {}).setdefault(prints.face(piece.front), piece)
    for first, second in _rare_pairs([list(designs.values()) for designs in names.values()]):
        message = f"{called(component, second)} has the name of {first.place}, and prints otherwise"
        place = component.row_at(second.number).locate(column or "")
        hint = "rename one, or remove the older row"
        yield _query("same-name", component, second, place, message, hint)._replace(twin=first)


def _same_pictures(
    component: Component, pieces: Sequence[Piece], prints: Fingerprints
) -> Iterator[Finding]:
    """Pictures are compared by what they show, so a copy of a file counts as that file."""
    drawing = by_identity(lambda items: prints.item(Group(items)))
    boxes: dict[_Box, dict[str, dict[str, Piece]]] = {}
    files: dict[tuple[_Box, Piece], str] = {}
    for piece in pieces:
        for item, source in _pictures(piece.front.items):
            box = source.box, source.box.column
            key = item.picture.digest if isinstance(item, Image) else drawing(item.items)
            if files.setdefault((box, piece), source.field) == source.field:
                boxes.setdefault(box, {}).setdefault(key, {}).setdefault(
                    piece.name.casefold(), piece
                )
    for box, pictures in boxes.items():
        if any(len(named) > 2 for named in pictures.values()) and len(pictures) < 10:
            continue  # the symbols of suits or kinds
        for first, second in _rare_pairs([list(named.values()) for named in pictures.values()]):
            row, file = component.row_at(second.number), files[box, second]
            columns = [
                key
                for key, _ in component.headings
                if (c := str(row.values.get(key, ""))) and c in file
            ]
            column = max(columns, key=lambda key: len(str(row.values[key])), default=None)
            message = f"{called(component, second)} has the picture of {quoted(first.name)}"
            place = row.locate(column) if column else row.place
            hint = f"see whether {quoted(file)} is the right picture"
            yield _query("same-picture", component, second, place, message, hint)._replace(
                twin=first
            )


def _rare_pairs(groups: list[list[Piece]]) -> list[list[Piece]]:
    shared = [group for group in groups if len(group) > 1]
    is_rare = len(groups) > len(shared) and len(shared) <= max(1, _RARE * len(groups))
    return [group for group in shared if is_rare and len(group) == 2]


def _pictures(items: Sequence[Item]) -> Iterator[tuple[Image | Group, Source]]:
    for item in items:
        if isinstance(item, Image) or (isinstance(item, Group) and item.role == "art"):
            if item.source and item.source.field and not item.source.field.startswith(":"):
                yield item, item.source
        elif isinstance(item, Group) and not item.role:
            yield from _pictures(item.items)
