"""Rows written in YAML or JSON."""

from ppgen.model.columns import column_key
from ppgen.model.problems import Place, Problem, Problems, error, quoted
from ppgen.model.tree import Map, Scalar, Seq, Tree, scalar
from ppgen.read.tables.groups import GroupMember, ungrouped
from ppgen.read.tables.numbers import find_decimal
from ppgen.read.tables.stray_keys import report_stray_keys
from ppgen.read.tables.table import ReadOptions, Record, Table, check_size

_SHAPE = "write a list of rows, each like `- {name: Wolf, cost: 3}`"

_Row = tuple[list[tuple[str, Tree]], Place]


def table_of(tree: Tree, problems: Problems, options: ReadOptions) -> Table:
    """From a list of mappings, a list of names, a mapping by name, or groups of these.

    Raises InputError.
    """
    if isinstance(tree, Scalar):
        if tree:
            raise error("bad-data", f"{quoted(tree)} is not a list of rows", tree.place, _SHAPE)
        return Table()
    check_size(len(tree), 0, tree.place)
    entries, groups = ungrouped(tree, options, problems)
    entries = _rejoined(entries, options, problems)
    own = [(row, entry.shared) for entry in entries if (row := _row(entry, tree.place, problems))]
    rows = [(_with_shared(pairs, shared), place) for (pairs, place), shared in own]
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
    decimal = options.decimal or find_decimal(columns, records, ".", problems)
    named = tuple(key for key in map(column_key, groups) if key in headings)
    return Table(tuple(headings), headings, records, decimal, groups=named)


def _rejoined(
    entries: list[GroupMember], options: ReadOptions, problems: Problems
) -> list[GroupMember]:
    """Among plain names, `- Alien: Resurrection` is one more name, though YAML sees a key."""
    names = sum(isinstance(entry.tree, Scalar) and entry.name is None for entry in entries)
    if names * 2 <= len(entries) or (options.in_game and options.read is None):
        return entries
    joined = []
    for entry in entries:
        if entry.name is None and isinstance(entry.tree, Map) and len(entry.tree) == 1:
            [(key, value)] = entry.tree.items()
            is_column = column_key(key[:200]) in ("name", *(options.read or ()))
            if (
                isinstance(value, Scalar)
                and value
                and column_key(key[:200]) != key
                and not is_column
            ):
                text = scalar(f"{key}: {value}", value.place)
                message = f"{quoted(text)} was read as a name, like the rows around it"
                hint = f"put it in quotes; or, if {quoted(key)} is a column, give the row a `name`"
                problems.warn("doubtful-row", message, value.place, hint)
                joined.append(entry._replace(tree=text))
                continue
        joined.append(entry)
    return joined


def _row(entry: GroupMember, table: Place, problems: Problems) -> _Row | None:
    name, tree, _ = entry
    if isinstance(tree, Map) and name is not None:
        # A row with a name of its own keeps its key too.
        named = any(column_key(heading[:20]) == "name" for heading in tree)
        return [("key" if named else "name", name), *tree.items()], name.place
    if isinstance(tree, Map):
        return list(tree.items()), tree.place
    if name is not None and tree == "":
        return [("name", name)], name.place
    if name is None and isinstance(tree, Scalar):
        return ([("name", tree)], tree.place) if tree.strip() else None
    message, place, hint = "a row cannot be a list", tree.place, _SHAPE
    if name is not None:
        message = f"{quoted(name)} was read as a row's name, but has no columns below it"
        place = name.place
        if isinstance(tree, Scalar):
            hint = f"if it is a fact about the file, remove it; or else {_SHAPE}"
    problems.add(Problem("error", "bad-data", message, place, hint), (table, "bad-data"))
    return None


def _with_shared(
    pairs: list[tuple[str, Tree]], shared: tuple[tuple[str, Tree], ...]
) -> list[tuple[str, Tree]]:
    """A row's own field wins over its group's, and an inner group's over an outer one's."""
    if not shared:
        return pairs
    own = {heading.lower() for heading, _ in pairs}
    return pairs + [(key, value) for key, value in dict(shared).items() if key.lower() not in own]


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
