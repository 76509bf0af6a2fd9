"""What a YAML or JSON file holds beside its rows: facts about itself, and defaults."""

from collections import Counter
from copy import copy

from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import Problems, quoted
from ppgen.model.tree import Map, Scalar, Seq, Tree, place_of

# The key under which a group that has fields of its own keeps its rows.
MEMBERS = ("cards", "rows", "pieces", "deck", "decks", "groups", "entries", "members", "questions")
# The keys under which a program's export keeps its rows, beside facts about itself.
EXPORTED = (*MEMBERS, "data", "results", "items", "records")
_ABOUT = ("meta", "_meta", "metadata", "info", "pagination", "links", "settings", "config")
_TEMPLATE = lazy_pattern(r"[_.]|x-|(?:defaults?|base|templates?|common)$")


def without_asides(tree: Seq | Map, problems: Problems) -> Seq | Map:
    """Without the mappings beside lists of rows that hold facts, or defaults for `<<` to merge."""
    if isinstance(tree, Seq) or not any(isinstance(item, Map) for item in tree.values()):
        return tree
    listed = [row for item in tree.values() if isinstance(item, Seq) for row in item]
    # A merge shares the very keys. The tree outlives this call, so no id is used again.
    merged = {id(key) for row in listed if isinstance(row, Map) for key in row}
    uses = Counter(id(key) for row in tree.values() if isinstance(row, Map) for key in row)

    def is_merged(item: Tree, depth: int) -> bool:
        return isinstance(item, Map) and any(
            id(key) in merged or (depth > 0 and is_merged(inner, depth - 1))
            for key, inner in item.items()
        )

    kept = copy(tree)
    has_groups = any(isinstance(item, Seq) and key not in EXPORTED for key, item in tree.items())
    for key, item in tree.items():
        # Beside other groups, it may as well be a row that another builds on.
        is_apart = not has_groups or _TEMPLATE.match(key)
        if merged and is_apart and key.lower() not in EXPORTED and is_merged(item, 1):
            message = f"{quoted(key)} was read as defaults for other rows, and not as a row"
            problems.note("skipped-row", message, place_of(key), "to print it, move it into a list")
            del kept[key]
        elif is_about(key, item) and (has_groups or _is_lone_meta(key, tree)):
            message = f"{quoted(key)} was read as facts about the file, and not as a row"
            problems.note("skipped-row", message, place_of(key), "to print it, move it into a list")
            del kept[key]
        elif isinstance(item, Map) and (
            is_merged(item, 0) or (_TEMPLATE.match(key) and any(uses[id(k)] > 1 for k in item))
        ):
            message = f"{quoted(key)} holds defaults for other rows, and was also read as a row"
            hint = f'to leave it out, give the component where: name != "{key}"'
            problems.note("doubtful-row", message, place_of(key), hint)
    return kept


def is_about(key: str, item: Tree) -> bool:
    """Facts about the file. `settings: {Rome: , Oslo: }` is a group like any other."""
    values = item.values() if key in _ABOUT and isinstance(item, Map) else ()
    return any(isinstance(value, Scalar) and value for value in values)


def _is_lone_meta(key: str, tree: Map) -> bool:
    """A row that is called meta would have a field in common with another row."""
    others = [item for name, item in tree.items() if name != key and isinstance(item, Map)]
    if "meta" not in key or not others or any(name in EXPORTED for name in tree):
        return False
    return not any(field in other for other in others for field in tree[key])
