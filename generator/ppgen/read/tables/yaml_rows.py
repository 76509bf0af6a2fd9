"""Rows written in YAML or JSON."""

from ppgen.model.columns import column_key
from ppgen.model.problems import Place, Problem, Problems, error, quoted
from ppgen.model.tree import Map, Scalar, Seq, Tree, place_of, scalar
from ppgen.read.tables.numbers import find_decimal
from ppgen.read.tables.stray_keys import report_stray_keys
from ppgen.read.tables.table import Record, Table, check_size

_SHAPE = "write a list of rows, each like `- {name: Wolf, cost: 3}`"

_Row = tuple[list[tuple[str, Tree]], Place]


def table_of(tree: Tree, problems: Problems, decimal: str | None = None) -> Table:
    """From a list of mappings, a list of names, or a mapping by name. Raises InputError."""
    if isinstance(tree, Scalar):
        if tree:
            raise error("bad-data", f"{quoted(tree)} is not a list of rows", tree.place, _SHAPE)
        return Table()
    check_size(len(tree), 0, tree.place)
    rows = _listed(tree, problems) if isinstance(tree, Seq) else _keyed(tree, problems)
    keys: dict[str, str] = {}  # by heading
    headings: dict[str, str] = {}
    for pairs, place in rows:
        for heading, _ in pairs:
            if heading not in keys:
                keys[heading] = column_key(heading[:200]) or "column"
                headings.setdefault(keys[heading], str(heading).strip())
                check_size(len(rows), len(headings), place)
    report_stray_keys([pairs for pairs, _ in rows], keys, problems)
    blank: dict[str, str | Seq | Map] = dict.fromkeys(headings, "")
    records = tuple(Record(blank | _cells(pairs, keys, problems), place) for pairs, place in rows)
    columns = zip(*(record.cells.values() for record in records), strict=True)
    decimal = decimal or find_decimal(columns, records, ".", problems)
    return Table(tuple(headings), headings, records, decimal)


def _listed(tree: Seq, problems: Problems) -> list[_Row]:
    rows: list[_Row] = []
    for item in tree:
        if isinstance(item, Seq):
            problem = Problem("error", "bad-data", "a row cannot be a list", item.place, _SHAPE)
            problems.add(problem, (tree.place, "bad-data"))
        elif isinstance(item, Map):
            rows.append((list(item.items()), item.place))
        elif item.strip():
            rows.append(([("name", item)], item.place))
    return rows


def _keyed(tree: Map, problems: Problems) -> list[_Row]:
    values = list(tree.values())
    if len(values) == 1 and isinstance(values[0], Seq):
        return _listed(values[0], problems)  # `cards:` above the list
    rows: list[_Row] = []
    for name, value in tree.items():
        place = place_of(name)
        if isinstance(value, Map):
            # A row with a name of its own keeps its key too.
            named = any(column_key(heading[:20]) == "name" for heading in value)
            column = "key" if named else "name"
            rows.append(([(column, scalar(name, place)), *value.items()], place))
        elif value == "":
            rows.append(([("name", scalar(name, place))], place))
        else:
            message = f"{quoted(name)} was read as a row's name, but has no columns below it"
            problem = Problem("error", "bad-data", message, place, _SHAPE)
            problems.add(problem, (tree.place, "bad-data"))
    return rows


def _cells(
    pairs: list[tuple[str, Tree]], keys: dict[str, str], problems: Problems
) -> dict[str, str | Seq | Map]:
    cells: dict[str, str | Seq | Map] = {}
    for heading, value in pairs:
        key = keys[heading]
        if key in cells:
            message = f"this row gives {quoted(key)} twice"
            hint = "letter case and punctuation do not tell columns apart: rename one"
            problems.add(Problem("error", "duplicate-column", message, value.place, hint), message)
        if isinstance(value, Scalar) and (text := value.strip()) != value:
            value = scalar(text, value.place)
        cells[key] = value
    return cells
