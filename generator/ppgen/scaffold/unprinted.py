"""The columns that stay off the cards, and why."""

import html
import re
from collections.abc import Sequence

from ppgen.model.problems import quoted
from ppgen.scaffold.columns import YES, ColumnSample
from ppgen.scaffold.names import likelihood
from ppgen.scaffold.nested import nested_template
from ppgen.scaffold.reading import Reading

_WIDE = 12  # columns: a table with more is a database
_LANGUAGE = re.compile(
    r"(\w+)_(fr|de|es|it|pt|nl|pl|ru|uk|cs|sv|da|fi|ja|zh|ko|ar|he|tr|en)(_\w\w)?"
)
_PROGRESS = re.compile(
    r"(?i)done|draft|to ?do|wip|final|ok|ready|approved|new|cut|idea|(needs?|in) \w+|"
    r"(un|play)?test(ed|ing)?|review(ed)?|printed|complete|active|released|true|false|yes|no|x"
)
_MACHINE_MADE = re.compile(r"https?://\S+|[0-9a-f-]{24,}|\d{4}-\d\d-\d\dT[\d:.+Z-]+")
_QUESTION_FORM = re.compile(r"(?i)(multiple|single)([ _-]choice)?|boolean|true.{1,4}false|mcq?")
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+")
_PLAIN_COPY = re.compile(
    r"(^|_)(stripped|plain|raw|clean|ascii|sort|search|slug|lower|key|id)(_|$)"
)


def unprinted(reading: Reading, columns: Sequence[ColumnSample]) -> dict[str, str]:
    """The reason for each column that is left out."""
    reasons = {c.key: reason for c in columns if (reason := _reason(reading, c))}
    if reading.headed:
        reasons |= _twins(reading, [c for c in columns if c.key not in reasons])
    return {column.key: reasons[column.key] for column in columns if column.key in reasons}


def _reason(reading: Reading, column: ColumnSample) -> str:
    table = reading.table
    if column.key in table.hidden_columns and not (column.named("count") or column.named("image")):
        return "it is hidden in the sheet"
    values = [record.cells[column.key] for record in table.records]
    parts = (part for v in values for part in (v if isinstance(v, list) else [v]))
    if not all(isinstance(part, str) for part in parts):
        return "" if nested_template(reading, column.key) else "it holds nested data"
    if (pair := _LANGUAGE.fullmatch(column.key)) and pair[1] in table.columns:
        return f"it translates {quoted(table.headings[pair[1]])}, for --lang"
    if column.named("helper") and (not column.cells or column.is_figures):
        return "it looks like a count of letters"
    if len(table.columns) <= 2:
        return ""
    is_never = column.is_flag and not column.share(lambda cell: cell.lower() in YES)
    if is_never and not column.named("back"):
        return "it is true of no card"
    if column.share(_EMAIL.fullmatch) > 0.7:
        return "it holds email addresses"
    is_slug = column.key == "key" and column.share(re.compile(r"[a-z][a-z\d_-]+").fullmatch) == 1
    if is_slug and "name" in table.columns and column.variety == 1:
        return "it looks like bookkeeping"
    if column.named("remark"):
        return "it looks like the designer's notes"
    if column.named("image") and column.share(lambda cell: "://" in cell) == 1:
        return "it holds web addresses, and a game opens none"
    if (
        column.named("bookkeeping")
        or (column.named("order") and column.is_figures)
        or (column.named("progress") and column.share(_PROGRESS.fullmatch) >= 0.6)
        or (column.key.endswith("_code") and column.is_constant)
        or (column.key == "cmc" and "mana_cost" in table.columns)
        or column.share(_MACHINE_MADE.fullmatch) == 1
    ):
        return "it looks like bookkeeping"
    is_quiz = any(likelihood(key, "question") for key in table.columns)
    if is_quiz and column.key == "type" and column.is_constant:
        return "it is the same on every row"
    if is_quiz and column.share(_QUESTION_FORM.fullmatch) == 1:
        return "it looks like bookkeeping"
    is_wanted = any(map(column.named, ("count", "credit", "tag", "text", "image", "back")))
    if len(table.columns) > _WIDE and column.is_constant and not (is_wanted or column.is_figures):
        return "it is the same on every row"
    return ""


def _twins(reading: Reading, columns: Sequence[ColumnSample]) -> dict[str, str]:
    """Of columns that say the same words, the one with the most formatting is kept."""

    def merit(column: ColumnSample) -> tuple[bool, bool, int]:
        is_usual = bool(column.named("title") or column.named("text"))
        return not _PLAIN_COPY.search(column.key), is_usual, sum(map(len, column.cells))

    kept: dict[str, list[str]] = {}
    reasons = {}
    for column in sorted(columns, key=merit, reverse=True):
        is_apart = column.named("image") or column.named("emblem") or column.named("back")
        if not column.cells or column.is_figures or column.is_flag or is_apart:
            continue
        words = list(map(_bare, reading.cells(column.key)))
        if any("/" in cell or "." in cell[:-1] for cell in column.cells if " " not in cell):
            continue  # the names of files
        if twin := next((key for key in kept if _are_alike(kept[key], words)), None):
            reasons[column.key] = f"it repeats {quoted(reading.table.headings[twin])}"
        else:
            kept[column.key] = words
    for column in columns:  # A plain copy spells out the symbols, so its words may differ.
        original = _PLAIN_COPY.sub("", column.key)
        if original != column.key and original in kept and column.key not in reasons:
            reasons[column.key] = f"it repeats {quoted(reading.table.headings[original])}"
    return reasons


def _bare(cell: str) -> str:
    return re.sub(r"</?\w[^<>]{0,200}>|[\s*_'’.,-]", "", html.unescape(cell)).casefold()


def _are_alike(kept: Sequence[str], other: Sequence[str]) -> bool:
    return len(kept) > 1 and any(kept) and kept == other
