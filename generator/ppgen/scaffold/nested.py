"""Nested fields that can print as text: `effect: {bite: 2}`, or a list of named actions."""

import re

from ppgen.model.tree import Map
from ppgen.scaffold.columns import WIDE, ColumnSample, sample
from ppgen.scaffold.draft import literal, reference, spaced, wording
from ppgen.scaffold.names import likelihood
from ppgen.scaffold.reading import Reading

_MOST_ENTRIES = 8
_LETTER = '"ABCDEFGH"[loop.index0]'
_YES_OR_NO = {"true", "false", "yes", "no"}
_FILE = re.compile(r"(?i)://|\.(png|jpe?g|svg|webp)$")


def nested_template(reading: Reading, column: str, filters: str = "") -> str | None:
    """A line for each entry, each after a line break. None for a column of any other shape."""
    values = [cell for record in reading.table.records if (cell := record.cells[column])]
    is_known = likelihood(column, "nested") or likelihood(column, "text")
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    entries = [item for item in items if isinstance(item, dict)]
    if not entries or len(entries) < len(items):
        return None
    cells = [cell for entry in entries for cell in entry.values()]
    if all(isinstance(value, list) for value in values):  # an attack's cost may be a list
        cells = [part for cell in cells for part in (cell if isinstance(cell, list) else [cell])]
    if not all(isinstance(cell, str) and not _FILE.search(cell) for cell in cells):
        return None
    keys = list(dict.fromkeys(key for entry in entries for key in entry))
    is_large = not likelihood(column, "trait") and (
        len(reading.table.columns) > WIDE or max(map(len, entries)) > _MOST_ENTRIES
    )
    is_private = any(likelihood(column, kind) for kind in ("bookkeeping", "remark", "image"))
    if not is_known and (is_large or is_private or column.startswith("meta")):
        return None
    source = f"({reference(column)} or [])"
    if all(isinstance(value, dict) for value in values):
        name = f'entry | replace("_", " ") | capitalize{filters}'
        name += ' ~ ":"' * any(" " in str(cell) and str(cell)[0].isupper() for cell in cells)
        line = f"**{{{{ {name} }}}}**\N{NO-BREAK SPACE}{{{{ {source}[entry]{filters} }}}}"
        label = "" if is_known else wording(reading.table.headings[column]).capitalize() + ": "
        gap = f'{{{{ {literal(chr(10) + label)} if loop.first else " · " }}}}'
        if all(str(cell).lower() in _YES_OR_NO for cell in cells):  # only those that hold
            test = f'{source}[entry] | lower in ["true", "yes"]'
            gap = f'{{{{ {literal(chr(10) + label)} if loop.first else ", " }}}}'
            return f"{{% for entry in {source} if {test} %}}{gap}{{{{ {name} }}}}{{% endfor %}}"
        is_prose = is_known and any(str(cell).endswith(".") for cell in cells)
        if likelihood(column, "list") or is_prose:  # choices, or sentences
            gap = '{{ "\\n" }}'
        return f"{{% for entry in {source} %}}{gap}{line}{{% endfor %}}"
    if not all(isinstance(value, list) for value in values):
        return None
    if marked := marked_choices(reading, column):
        line = f"**{{{{ {_LETTER} }}}}** {{{{ entry[{literal(marked[0])}]{filters} }}}}"
        return f'{{% for entry in {source} %}}{{{{ "\\n" }}}}{line}{{% endfor %}}'
    shared = [key for key in keys if all(key in entry for entry in entries)]
    if not shared:
        return None
    head = max(shared, key=lambda key: likelihood(key.lower(), "title"))
    rest = [key for key in keys if key != head]
    rest.sort(key=lambda key: likelihood(key.lower(), "text"))
    figures = {k for k in keys if all(re.match(r"\W?\d", str(e.get(k, 0))) for e in entries)}
    lead = wording(spaced(head)).capitalize() + " " if head in figures else ""
    line = f"**{lead}{{{{ entry[{literal(head)}]{filters} }}}}.**"
    for key in rest:
        is_plain = (len(rest) == 1 and key not in figures) or likelihood(key.lower(), "text")
        is_sentence = any(str(entry.get(key, "")).endswith(".") for entry in entries)
        label = "" if is_plain else wording(spaced(key)).capitalize() + ":" * is_sentence + " "
        joined = ' | join(", ")' * all(isinstance(e.get(key, []), list) for e in entries)
        part = f" {label}{{{{ entry[{literal(key)}]{joined}{filters} }}}}"
        part += "." * (not is_plain and not is_sentence)
        line += part if key in shared else f"{{% if {literal(key)} in entry %}}{part}{{% endif %}}"
    if sum(_holds_entries(reading, other) for other in reading.table.columns) > 1:
        heading = literal(wording(spaced(reading.table.headings[column])).upper() + "\n")
        line = f'{{{{ {heading} if loop.first else "" }}}}{line}'  # Actions, and Reactions
    return f'{{% for entry in {source} %}}{{{{ "\\n" }}}}{line}{{% endfor %}}'


def _holds_entries(reading: Reading, column: str) -> bool:
    cells = (record.cells[column] for record in reading.table.records)
    return any(isinstance(cell, list) and cell and isinstance(cell[0], dict) for cell in cells)


def nested_figures(reading: Reading, column: str) -> int:
    """How many figures the column holds at most, if it is like `cost: {wood: 2, ore: 1}`."""
    values = [cell for record in reading.table.records if (cell := record.cells[column])]
    entries = [value for value in values if isinstance(value, dict)]
    cells = [str(cell) for entry in entries for cell in entry.values()]
    is_short = all(len(key) <= 12 for entry in entries for key in entry)
    if len(entries) < len(values) or not is_short or likelihood(column, "list"):
        return 0
    most = max(map(len, entries), default=0)
    return most if most <= 6 and ColumnSample("", cells, cells).is_figures else 0


def marked_choices(reading: Reading, column: str) -> tuple[str, str] | None:
    """For a question's choices, `[{text: Mars, correct: true}]`, the keys of text and mark."""
    entries: list[Map] = []
    for record in reading.table.records:
        choices = record.cells[column]
        if not isinstance(choices, list) or len(choices) > _MOST_ENTRIES:
            return None
        entries += (choice for choice in choices if isinstance(choice, dict))
    keys = dict.fromkeys(key for entry in entries for key in entry)
    marks = {k for k in keys if all(str(e.get(k, "no")).lower() in _YES_OR_NO for e in entries)}
    texts = [key for key in keys if key not in marks and all(key in entry for entry in entries)]
    if len(marks) == 1 and texts and any(sample(reading, c).asks for c in reading.table.columns):
        # A choice stands before any remark on it, but after its letter or its number.
        words = [
            k for k in texts if not likelihood(k, "id") and any(len(e[k]) > 1 for e in entries)
        ]
        return (words or texts[-1:])[0], marks.pop()
    return None


def spare_keys(reading: Reading, column: str) -> list[str]:
    """What marked choices hold besides their text and mark, which does not print."""
    if not (marked := marked_choices(reading, column)):
        return []
    choices = (c for r in reading.table.records for c in r.cells[column] if isinstance(c, dict))
    return [key for key in dict.fromkeys(k for c in choices for k in c) if key not in marked]


def right_choices(reading: Reading, column: str, filters: str = "") -> str | None:
    """The template that prints those of the choices that are marked."""
    if not (marked := marked_choices(reading, column)):
        return None
    text, mark = map(literal, marked)
    test = f'{mark} in entry and entry[{mark}] | lower in ["true", "yes"]'
    line = f'{{{{ {_LETTER} }}}}{{{{ "\\n" }}}}{{{{ entry[{text}]{filters} }}}}{{{{ "\\n" }}}}'
    marked_line = f"{{% if {test} %}}{line}{{% endif %}}"
    return f"{{% for entry in {reference(column)} %}}{marked_line}{{% endfor %}}"
