"""YAML and JSON rows that stand in groups, such as factions or suits, at any depth."""

from collections import Counter
from copy import copy
from typing import NamedTuple

from ppgen.model.columns import column_key
from ppgen.model.problems import Problems, error, quoted
from ppgen.model.tree import Map, Scalar, Seq, Tree, place_of, scalar
from ppgen.read.tables.asides import EXPORTED, MEMBERS, is_about, without_asides
from ppgen.read.tables.table import ReadOptions, check_size

_FACTS = ("title", "description", "version", "author", "date", "language", "license")


class GroupMember(NamedTuple):
    """A row or a group. `name` is its key, if it has one; `shared` comes from its groups."""

    name: Scalar | None
    tree: Tree
    shared: tuple[tuple[str, Tree], ...] = ()


def ungrouped(
    tree: Seq | Map, options: ReadOptions, problems: Problems
) -> tuple[list[GroupMember], list[str]]:
    """The rows, and the name of the column for each level of groups. Raises InputError."""
    stated = options.groups
    tree = _without_facts(without_asides(tree, problems), stated, problems)
    if stated is None:
        _doubt_columns(tree, problems)
    top = tree if stated else _unwrapped(tree, options, problems)
    if stated is None:
        _doubt_plain_lists(top, problems)
    entries = _within(top, ())
    if stated and len(entries) == 1 and entries[0].name in MEMBERS:
        entries = _within(entries[0].tree, ())
    columns: list[str] = []
    recurring: list[str] = []
    while stated is None or len(columns) < len(stated):
        if stated:
            chosen = [not isinstance(entry.tree, Scalar) for entry in entries]
        else:
            chosen = _guess(entries, bool(columns), options, recurring)
        if not any(chosen):
            break
        usual = f"group_{len(columns) + 1}" if columns else "group"
        columns.append(stated[len(columns)] if stated else usual)
        entries = [
            inner
            for entry, is_group in zip(entries, chosen, strict=True)
            for inner in (_opened(entry, columns[-1]) if is_group else [entry])
            if is_group or entry.tree != "" or (len(columns) > 1 and not stated)
        ]
        check_size(len(entries), 0, tree.place)
    for key in recurring[:1]:
        message = f"{quoted(key)} recurs, and was read as a name within each group"
        names = ", ".join(columns)
        hint = f"if that is right, state `groups: [{names}]`; if it is a column, state `groups: []`"
        problems.warn("guessed-groups", message, place_of(key), hint)
    if stated and len(columns) < len(stated):
        message = f"the data has no groups for the column {quoted(stated[len(columns)])}"
        raise error("bad-data", message, options.place or tree.place, "remove it from `groups`")
    return entries, columns


def _without_facts(
    tree: Seq | Map, stated: tuple[str, ...] | None, problems: Problems
) -> Seq | Map:
    """Without a title or the like beside groups of rows, or beside a list of plain names."""
    if isinstance(tree, Seq) or (_members(tree) and not stated):
        return tree
    filled = {key: item for key, item in tree.items() if item not in ("", [])}
    facts = [key for key, item in filled.items() if isinstance(item, Scalar)]
    groups = [key for key, item in filled.items() if _is_group(item)]
    lists = [key for key in groups if isinstance(tree[key], Seq) and _holds_rows(tree[key])]
    # Without two lists of rows, it could be a single row, unless its keys say otherwise.
    is_file = len(lists) > 1 or (
        (stated or not (lists or any(key in EXPORTED and _holds_rows(tree[key]) for key in groups)))
        and len(facts) + len(groups) == len(filled)
        and (all(key.lower() in _FACTS for key in facts) or any(key in MEMBERS for key in groups))
    )
    if not (facts and groups and is_file):
        return tree
    kept = copy(tree)
    for key in filled:
        is_tags = lists and not stated and isinstance(tree[key], Seq) and key not in lists
        if key in facts or is_tags:
            message = f"{quoted(key)} was read as a fact about the file, and not as a row"
            problems.note("skipped-row", message, place_of(key), "to print it, move it into a list")
            del kept[key]
    return kept


def _within(tree: Tree, shared: tuple[tuple[str, Tree], ...]) -> list[GroupMember]:
    if isinstance(tree, Map):
        return [GroupMember(scalar(key, place_of(key)), item, shared) for key, item in tree.items()]
    return [GroupMember(None, item, shared) for item in tree] if isinstance(tree, Seq) else []


def _doubt_plain_lists(tree: Tree, problems: Problems) -> None:
    """Beside `cards`, a list of words may be a group, or only a fact such as the file's tags."""
    if not isinstance(tree, Map) or not (main := _members(tree)):
        return
    for key, item in tree.items():
        if isinstance(item, Seq) and item and all(isinstance(entry, Scalar) for entry in item):
            message = (
                f"the words under {quoted(key)} were read as rows, like those of {quoted(main)}"
            )
            hint = "if that is right, state `groups: [group]`; else move them out of the data"
            problems.warn("guessed-groups", message, place_of(key), hint)


def _doubt_columns(tree: Seq | Map, problems: Problems) -> None:
    """A table that was saved column by column looks like groups, or like rows."""
    if not isinstance(tree, Map) or len(tree) < 2:
        return
    title = next((key for key in tree if key.lower() in ("name", "title")), None)
    if not title or len({(type(item), len(item)) for item in tree.values()}) > 1:
        return
    for item in tree.values():
        # Lists of words may well be groups, and so a list of numbers must be among them.
        if not isinstance(item, Scalar) and all(
            isinstance(entry, Scalar) and entry.isdigit() for entry in item
        ):
            message = f"the file seems to list columns such as {quoted(title)}, and not rows"
            stated = "[group]" if isinstance(item, Seq) else "[]"
            hint = f"save it as a list of rows; if it is right, state `groups: {stated}`"
            problems.warn("guessed-groups", message, place_of(title), hint)
            return


def _unwrapped(tree: Seq | Map, options: ReadOptions, problems: Problems) -> Tree:
    """Without a key such as `cards:` above everything, and the file's own facts beside it."""
    if isinstance(tree, Seq):
        return tree
    filled = {key: item for key, item in tree.items() if item != ""}
    rest = [
        key
        for key, item in filled.items()
        if not isinstance(item, Scalar) and not is_about(key, item)
    ]
    if len(rest) == 1 and rest[0] in EXPORTED and isinstance(inner := tree[rest[0]], Map):
        if _members(inner) and any(isinstance(item, Scalar) and item for item in inner.values()):
            return _unwrapped(inner, options, problems)
        if len(filled) > 1 and _holds_rows(inner):
            return _unwrapped(inner, options, problems) if list(inner) == ["cards"] else inner
    lists = [key for key, item in filled.items() if isinstance(item, Seq) and _holds_rows(item)]
    has_facts = any(isinstance(item, Scalar) for item in filled.values())
    if has_facts and (key := _members(tree) or (lists[0] if len(lists) == 1 else None)):
        for other in filled:
            if other != key and _holds_rows(tree[other]):
                message = (
                    f"the rows under {quoted(key)} were read, and not those under {quoted(other)}"
                )
                hint = "to print these too, move them there, or to a file of their own"
                # A game may keep things to look up beside its rows.
                say = problems.note if options.in_game else problems.warn
                say("skipped-row", message, place_of(other), hint)
        return tree[key]
    if len(lists) == 1 and lists[0].lower() in EXPORTED and _are_facts(filled, lists[0], options):
        return tree[lists[0]]
    if len(tree) == 1:
        [(key, item)] = tree.items()
        if isinstance(item, Seq):
            return item
        if key in MEMBERS and isinstance(item, Map) and not _is_read(list(item), options):
            return item
    return tree


def _are_facts(items: dict[str, Tree], key: str, options: ReadOptions) -> bool:
    """Whether all that stands beside the rows under `key` is mappings that are not like them."""
    others = [item for name, item in items.items() if name != key]
    if not others or not all(isinstance(i, Map) and not _holds_rows(i) for i in others):
        return False
    columns = {column for row in items[key] if isinstance(row, Map) for column in row}
    fields = {field for item in others if isinstance(item, Map) for field in item}
    fields -= {"name", "title", "description", "id"}  # a file has these as well as a row
    own = [field for field in fields if field not in columns]
    return len(own) * 2 >= len(fields) and not _is_read(own, options)


def _holds_rows(tree: Tree) -> bool:
    items = tree.values() if isinstance(tree, Map) else tree if isinstance(tree, Seq) else []
    filled = [item for item in items if item not in ("", [])]
    return bool(filled) and all(
        isinstance(item, Map) or (isinstance(tree, Map) and _holds_rows(item)) for item in filled
    )


def _members(tree: Tree) -> str | None:
    keys = tree if isinstance(tree, Map) else {}
    return next((key for key in keys if key.lower() in MEMBERS and _holds_rows(keys[key])), None)


def _is_read(keys: list[str], options: ReadOptions) -> bool:
    return any(column_key(key[:200]) in (options.read or ()) for key in keys)


def _guess(
    entries: list[GroupMember], is_inner: bool, options: ReadOptions, recurring: list[str]
) -> list[bool]:
    """Which entries are groups. A mapping of mappings may also be a row whose fields are nested.

    A key that makes the choice doubtful is added to `recurring`.
    """
    lists = [isinstance(entry.tree, Seq) and entry.name is not None for entry in entries]
    maps = [entry.tree for entry in entries if isinstance(entry.tree, Map)]
    likely = [bool(_members(tree)) or _holds_rows(tree) for tree in maps]
    if not any(likely) and len(maps) == len(entries) and not any(e.name for e in entries):
        return [all(_is_labeled_list(tree, options) for tree in maps)] * len(maps)
    if not any(likely) or not (all(likely) or is_inner or any(lists)):
        return lists
    fields = {key for tree, flag in zip(maps, likely, strict=True) if not flag for key in tree}
    keys = Counter(
        key
        for tree, flag in zip(maps, likely, strict=True)
        for key in (filter(None, [_members(tree)]) if _members(tree) else tree)
        if flag
    )
    if _is_read(list(keys), options) or fields & keys.keys():
        return lists
    key, uses = keys.most_common(1)[0]
    if uses > 1 and key.lower() not in MEMBERS:
        if options.read is None or (not options.in_game and len(keys) < 4):
            return lists
        recurring.append(key)
    flags = iter(likely)
    return [
        next(flags) if isinstance(entry.tree, Map) else is_list
        for entry, is_list in zip(entries, lists, strict=True)
    ]


def _listed(tree: Map) -> str | None:
    """The key of a group's one list of rows, whatever its name, beside the group's own fields."""
    lists = {key: item for key, item in tree.items() if isinstance(item, Seq)}
    keys = [key for key, item in lists.items() if _holds_rows(item) or key in MEMBERS]
    keys = keys or [key for key, item in lists.items() if not item]
    has_fields = any(isinstance(item, Scalar) and item != "" for item in tree.values())
    return keys[0] if len(keys) == 1 and has_fields else None


def _is_labeled_list(tree: Map, options: ReadOptions) -> bool:
    """As `{faction: red, units: [...]}` is, where the layout reads a name that only units have."""
    key = _listed(tree) if len(tree) == 2 else None
    if not key or _is_read([key], options) or not _is_read(["name"], options):
        return False
    if any(column_key(field[:200]) in ("name", "title", "text") for field in tree):
        return False
    return _holds_rows(tree[key]) and all(
        isinstance(row, Map) and "name" in map(str.lower, row) for row in tree[key]
    )


def _opened(entry: GroupMember, column: str) -> list[GroupMember]:
    """A group's entries, which take its name in `column`, and its other fields as they are."""
    name, tree, shared = entry
    if isinstance(tree, Map) and (key := _members(tree) or _listed(tree)):
        own = {k: item for k, item in tree.items() if k != key}
        title = next((k for k in own if k.lower() in ("name", "title")), None)
        label = name or (own.pop(title) if title else None)
        fields = [(f"{column} {k}" if k == title else k, item) for k, item in own.items()]
        return _within(tree[key], (*shared, *([(column, label)] if label else []), *fields))
    if name is None and isinstance(tree, Map):  # `- forest: [...]`, or `- Wolf: {...}`
        return [
            row
            for inner in _within(tree, shared)
            for row in (_opened(inner, column) if _is_group(inner.tree) else [inner])
        ]
    return _within(tree, (*shared, (column, name)) if name else shared)


def _is_group(tree: Tree) -> bool:
    return isinstance(tree, Seq) or _holds_rows(tree)
