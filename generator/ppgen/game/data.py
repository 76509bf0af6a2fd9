"""What a `data` key names, as rows: files, a list written in place, a table or an expression."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from ppgen.expr.bilingual import formatted
from ppgen.expr.expression import Listed, Scope, expression, is_template, value_now
from ppgen.expr.values import Cell, CommaCell, NamedRows, Stray, amount, as_number, items_of, plain
from ppgen.game import keys
from ppgen.game.game_keys import READING, TABLE
from ppgen.game.library import Library
from ppgen.game.translation import Translator
from ppgen.model import limits
from ppgen.model.columns import column_key
from ppgen.model.problems import InputError, Place, error, placed, quoted, suggest
from ppgen.model.tree import Map, Scalar, Seq, Tree, place_of, scalar
from ppgen.read.tables import ReadOptions, Table, is_data_file, read_table


class Cells(NamedTuple):
    """A row before it is counted. `locate` gives a column's place."""

    values: Scope
    place: Place
    locate: Callable[[str], Place]


class Data(NamedTuple):
    """`headings` has each column's name as typed, by its key."""

    headings: dict[str, str]
    rows: list[Cells]


def read_data(
    spec: Map, scope: Scope, library: Library, translator: Translator, read: frozenset[str] | None
) -> Data:
    """`read` has the columns that are asked for, or None if it may be any. Raises InputError."""
    source = spec.get("data")
    kinds = library.markup.within(spec, library.problems).kinds
    if source is None:
        return Data({}, [_written_at(spec.place, {})])
    if isinstance(source, Scalar) and is_template(source):
        data = _from_values(source, scope)
    elif isinstance(source, Scalar) and source in library.tables:
        headings, rows = library.tables[source]
        data = Data(dict(headings), [row._replace(values=dict(row.values)) for row in rows])
    else:
        parts = []
        for part in _parts(source, library):
            parts.append(_from_table(_table(spec, part, library, read, "cells" in kinds), part))
            if sum(len(part.rows) for part in parts) > limits.PIECES:
                raise InputError(limits.exceeded("the data", limits.PIECES, "rows").at(part.place))
        data = _joined(parts, read or (), library)
    _mark_strays(data)
    if "values" in kinds:
        from ppgen.game.cell_values import fill_in

        fill_in(data.rows, scope, translator)
    translator.translate_rows(data.headings, [(row.values, row.locate) for row in data.rows])
    return data


def _mark_strays(data: Data) -> None:
    """In each column that is mostly numbers, so that repeating one of its words can warn."""
    for column in data.headings:
        first = [cell for row in data.rows[:50] if (cell := row.values.get(column, "")) != ""]
        if not first or 2 * sum(as_number(cell) is not None for cell in first) < len(first):
            continue
        for values, _, locate in data.rows:
            cell = values.get(column)
            if type(cell) in (Cell, CommaCell) and not str(cell).isdigit() and not amount(cell):
                values[column] = stray = Stray(cell)
                stray.place = locate(column)


def read_tables(stated: Map, scope: Scope, library: Library, translator: Translator) -> None:
    """Puts the game's `tables` in the library, and their rows in `game.tables`."""
    tables = scope["game"]["tables"] = {}
    for name, tree in stated.items():
        tables[str(name)] = NamedRows()  # a faulty one stands empty
        library.tables[str(name)] = Data({}, [])
        with library.problems.collecting(place_of(name)):
            if isinstance(tree, Map) and "data" in tree:
                spec = keys.mapping(tree, "a table", TABLE, library.problems)
            else:
                spec = Map({scalar("data", tree.place): tree})
                spec.place = tree.place
            data = library.tables[str(name)] = read_data(spec, scope, library, translator, None)
            tables[str(name)] = NamedRows(row.values for row in data.rows)


def _parts(source: Tree, library: Library) -> list[Tree]:
    """A list names several files only if every item does."""
    if isinstance(source, Scalar) and library.tables and "." not in source:
        message = f"there is no table {quoted(source)}"
        raise error("missing-file", message, source.place, suggest(source, library.tables))
    if not isinstance(source, Seq):
        return [source]
    files = [item for item in source if isinstance(item, Scalar) and is_data_file(item)]
    if files and len(files) == len(source):
        return list(files)
    if found := next((file for file in files if library.folder.look_for(file)), None):
        message = f"{quoted(found)} was read as a row's name, as other items name no data file"
        hint = "list only files, or only rows"
        library.problems.warn("doubtful-row", message, found.place, hint)
    return [source]


def _table(
    spec: Map, source: Tree, library: Library, read: frozenset[str] | None, formatting: bool
) -> Table:
    problems = library.problems
    stated = keys.reader(spec, READING, problems)
    columns, groups = (
        tuple(str(keys.single(name, key)) for name in keys.several(spec.get(key)))
        for key in ("columns", "groups")
    )
    singles = ("sheet", "encoding", "delimiter", "header_row", "decimal")
    options = ReadOptions(
        **{key: stated(key) for key in singles},
        columns=columns or None,
        groups=groups if "groups" in spec else None,
        place=source.place,
        formatting=formatting,
        read=read,
        in_game=True,
    )
    if not isinstance(source, Scalar):
        from ppgen.read.tables.yaml_rows import table_of

        return table_of(source, problems, options)
    with placed(source.place):
        path = library.folder.find(source)
        return read_table(path, library.folder.label(path), options, problems)


def _from_table(table: Table, source: Tree) -> Data:
    if not table.records:
        hint = "add a row below the header"
        raise error("empty-data", "the data has no rows", source.place, hint)
    cell = CommaCell if table.decimal == "," else Cell
    rows = []
    for record in table.records:
        values = {
            k: cell(v) if isinstance(v, str) else plain(v, cell) for k, v in record.cells.items()
        }
        for column, html in record.html.items():
            values[column] = formatted(values[column], html)
        rows.append(Cells(values, record.place, partial(table.place, record)))
    return Data({column: table.headings[column] for column in table.columns}, rows)


def _joined(parts: list[Data], read: Collection[str], library: Library) -> Data:
    """A column that a file lacks is blank in its rows."""
    if len(parts) == 1:
        return parts[0]
    headings: dict[str, str] = {}
    for part in parts:
        headings |= {key: name for key, name in part.headings.items() if key not in headings}
    for own, rows in parts:
        lacked = [key for key in headings if key in read and key not in own]
        spare = [k for k in own if k not in read and sum(k in p.headings for p in parts) == 1]
        if lacked and spare:
            message = f"this file has no column {quoted(headings[lacked[0]])}, so it prints blank"
            hint = f"if {quoted(own[spare[0]])} is meant, rename it; else add a blank column"
            library.problems.warn("missing-column", message, Place(rows[0].place.file), hint)
    blank = dict.fromkeys(headings, Cell())
    rows = [row._replace(values=blank | row.values) for part in parts for row in part.rows]
    return Data(headings, rows)


def _from_values(source: Scalar, scope: Scope) -> Data:
    """`data: "{{ deck }}"` takes its rows from a shared value."""
    found = value_now(expression(source, source.place), scope)
    if isinstance(found, dict):
        found = [
            {"name": k, **(v if isinstance(v, dict) else {"value": v})} for k, v in found.items()
        ]
    records = [item if isinstance(item, dict) else {"name": item} for item in items_of(found)]
    headings = {column_key(str(name)): str(name) for record in records for name in record}
    blank = dict.fromkeys(headings, Cell())
    rows = [blank | {column_key(str(k)): v for k, v in record.items()} for record in records]
    places = found.places if isinstance(found, Listed) else [source.place] * len(rows)
    return Data(headings, list(map(_written_at, places, rows)))


def _written_at(place: Place, values: Scope) -> Cells:
    return Cells(values, place, lambda column: place)
