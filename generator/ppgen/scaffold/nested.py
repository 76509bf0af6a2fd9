"""Nested fields that can print as text: `effect: {bite: 2}`, or a list of named actions."""

from ppgen.scaffold.draft import literal, reference
from ppgen.scaffold.names import likelihood
from ppgen.scaffold.reading import Reading


def nested_template(reading: Reading, column: str, filters: str = "") -> str | None:
    """A line for each entry, each after a line break. None for a column of any other shape."""
    values = [cell for record in reading.table.records if (cell := record.cells[column])]
    if not values or not (likelihood(column, "nested") or likelihood(column, "text")):
        return None
    source = f"({reference(column)} or [])"
    maps = [value for value in values if isinstance(value, dict)]
    if len(maps) == len(values) and all(isinstance(v, str) for m in maps for v in m.values()):
        name = f'entry | replace("_", " ") | capitalize{filters}'
        line = f"**{{{{ {name} }}}}** {{{{ {source}[entry]{filters} }}}}"
        gap = '{{ "\\n" if loop.first else " · " }}'
        return f"{{% for entry in {source} %}}{gap}{line}{{% endfor %}}"
    items = [item for value in values for item in (value if isinstance(value, list) else [None])]
    entries = [item for item in items if isinstance(item, dict)]
    if len(entries) < len(items) or not all(entry.keys() == entries[0].keys() for entry in entries):
        return None
    if len(entries[0]) != 2 or not all(isinstance(v, str) for e in entries for v in e.values()):
        return None
    keys = sorted(entries[0], key=lambda key: not likelihood(key.lower(), "title"))
    head, rest = (f"{{{{ entry[{literal(key)}]{filters} }}}}" for key in keys)
    return f'{{% for entry in {source} %}}{{{{ "\\n" }}}}**{head}.** {rest}{{% endfor %}}'
