"""The columns that stay off the cards, and why."""

import html
import re
from collections.abc import Sequence

from ppgen.model.problems import quoted
from ppgen.scaffold.columns import WIDE, YES, ColumnSample
from ppgen.scaffold.names import is_usual
from ppgen.scaffold.nested import nested_template
from ppgen.scaffold.reading import Reading

_BOOKKEEPING = "it looks like bookkeeping"
_LANGUAGE = re.compile(
    r"(\w+)_(fr|de|es|it|pt|nl|pl|ru|uk|cs|sv|da|fi|ja|zh|ko|ar|he|tr|en)(_\w\w)?"
)
_PROGRESS = re.compile(
    r"(?i)done|draft|to ?do|wip|final|ok|ready|approved|new|cut|idea|(needs?|in) \w+|"
    r"(un|play)?test(ed|ing)?|review(ed)?|printed|complete|active|released|true|false|yes|no|x|"
    r"fertig|entwurf|offen|fini|brouillon|validé|listo|borrador|pronto|bozza|klaar"
)
_UNFINISHED = re.compile(r"(?i)draft|to ?do|wip|needs? \w+|entwurf|brouillon|borrador|bozza")
_QUOTIENT = re.compile(r"-?\d+[.,]\d{6,}")
_DOUBT = re.compile(r"\?|!!|\b(TODO|TBD|FIXME|OP)\b")
_MACHINE_MADE = re.compile(
    r"https?://\S+|\S+ \(https?://\S+|[0-9a-f-]{24,}|\d{4}-\d\d-\d\dT[\d:.+Z-]+"
)
_QUESTION_FORM = re.compile(r"(?i)(multiple|single)([ _-]choice)?|boolean|true.{1,4}false|mcq?")
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+")
_PLAIN_COPY = re.compile(
    r"(^|_)(stripped|plain|raw|clean|ascii|sort|search|slug|lower|key|id)(_|$)"
)


def unprinted(reading: Reading, columns: Sequence[ColumnSample]) -> dict[str, str]:
    """The reason for each column that is left out."""
    reasons = {c.key: reason for c in columns if (reason := _reason(reading, c, columns))}
    if reading.headed:
        reasons |= dict.fromkeys(_beside_progress(columns, reasons), _BOOKKEEPING)
        reasons |= _twins(reading, [c for c in columns if c.key not in reasons])
    return {column.key: reasons[column.key] for column in columns if column.key in reasons}


def _reason(reading: Reading, column: ColumnSample, columns: Sequence[ColumnSample]) -> str:
    table = reading.table
    if column.key in table.hidden_columns and not (column.named("count") or column.named("image")):
        return "it is hidden in the sheet"
    values = [record.cells[column.key] for record in table.records]
    parts = (part for v in values for part in (v if isinstance(v, list) else [v]))
    if not all(isinstance(part, str) for part in parts):
        return "" if nested_template(reading, column.key) else "it holds nested data"
    if (pair := _LANGUAGE.fullmatch(column.key)) and pair[1] in table.columns:
        return f"it translates {quoted(table.headings[pair[1]])}, for --lang"
    if column.key == "group" and not table.positions and column.is_constant:
        return "it is the same on every row"
    if column.named("helper") and (not column.cells or column.is_figures):
        return "it looks like a count of letters"
    if len(table.columns) <= 2:
        return ""
    is_never = column.is_flag and not column.share(lambda cell: cell.lower() in YES)
    if is_never and not column.named("back"):
        return "it is true of no card"
    if column.share(_EMAIL.fullmatch) > 0.7:
        return "it holds email addresses"
    others = [other for other in columns if other is not column and other.cells]
    if _is_notes(column, others):
        return "it looks like the designer's notes"
    if len(others) > 2 and column.is_recent_dates:
        return "it looks like the dates of edits"
    if column.share(_QUOTIENT.fullmatch) >= 0.15 and len(others) > 3:
        return "it looks like a calculation"
    if column.named("image") and column.share(lambda cell: "://" in cell) == 1:
        return "it holds web addresses, and a game opens none"
    is_quiz, is_wide = any(other.asks for other in others), len(columns) > WIDE
    is_epithet = column.named("subtitle") and column.share(re.compile(r"\D+ \D+").fullmatch) > 0.6
    if (
        (column.named("bookkeeping") and not (column.is_years or is_epithet))
        or (column.named("order") and column.is_figures)
        or (column.named("staff") and column.is_kinds and len(others) > 2)
        or (column.key.endswith("_code") and column.is_constant)
        or (column.key == "cmc" and "mana_cost" in table.columns)
        or column.share(_MACHINE_MADE.fullmatch) == 1
        or (is_quiz and column.share(_QUESTION_FORM.fullmatch) == 1)
        or (is_wide and _is_catalog_entry(column, others))
        or _is_progress(column)
        or _is_slugs(column, others)
    ):
        return _BOOKKEEPING
    is_wanted = any(map(column.named, ("count", "credit", "tag", "text", "image", "back")))
    is_choice = table.positions or re.search(r"(^|_)[a-h]$|\d$", column.key)  # Agree, Disagree
    if column.is_constant and (
        (column.is_flag and not column.named("back"))
        or (is_quiz and (column.key == "type" or not (is_wanted or is_choice)))
        or (is_wide and not (is_wanted or column.is_figures))
    ):
        return "it is the same on every row"
    return ""


def _is_progress(column: ColumnSample) -> bool:
    share = column.share(_PROGRESS.fullmatch)
    if column.named("progress") and (share >= 0.6 or column.is_flag):
        return True
    return share == 1 and column.share(_UNFINISHED.fullmatch) > 0


def _beside_progress(columns: Sequence[ColumnSample], reasons: dict[str, str]) -> list[str]:
    """Who does what is kept to the right of the cards' matter, past the copies or by the status."""
    tail: list[ColumnSample] = []
    for column in reversed(columns):
        is_words = column.is_kinds and column.variety <= 0.3 and column.longest <= 16
        is_meant = is_usual(column.key) or column.named("trait")
        if column.key not in reasons and (is_meant or not is_words):
            break
        tail.append(column)
    matter, unknown = columns[: len(columns) - len(tail)], [c for c in tail if c.key not in reasons]
    # Without a kind of its own further left, the deck's kinds may be what stands here.
    if not any(column.is_kinds for column in matter):
        return []
    is_past_copies = matter[-1].named("count") and any(c.is_prose for c in matter) and unknown[1:]
    is_tracked = any(_is_progress(column) or column.is_recent_dates for column in tail)
    return [column.key for column in unknown] if is_tracked or is_past_copies else []


def _is_catalog_entry(column: ColumnSample, others: Sequence[ColumnSample]) -> bool:
    """A database's own numbers are large, odd and all different. Its flags are about printings."""
    if column.is_flag:
        is_keyed = any(other.share(_MACHINE_MADE.fullmatch) == 1 for other in others)
        return is_keyed and not (column.named("trait") or column.named("back"))
    if (
        column.share(re.compile(r"[$€£]?\d+\.\d\d").fullmatch) == 1 and "price" in column.key
    ):  # what it sells for
        return any(other.named("number") > 1 for other in others)
    is_large = column.share(re.compile(r"[1-9]\d{2,}[1-9]").fullmatch) >= 0.6
    is_keys = is_large and column.variety > 0.95 and not (column.is_years or is_usual(column.key))
    is_game = sum(other.is_figures and other.longest < 3 for other in others) > 1
    return is_keys and is_game and column.rows > 9


def _is_slugs(column: ColumnSample, others: Sequence[ColumnSample]) -> bool:
    """Keys such as fire_bolt, beside the names that people read."""
    is_keys = column.variety == 1 and column.share(re.compile(r"[a-z][a-z\d_-]+").fullmatch) == 1
    is_joined = column.key == "key" or column.share(re.compile(r"_|-.*-|-\d").search) >= 0.3
    has_names = any(other.is_phrases and not other.is_lowercase for other in others)
    return is_keys and is_joined and has_names and not any(map(column.named, ("image", "emblem")))


def _is_notes(column: ColumnSample, others: Sequence[ColumnSample]) -> bool:
    """Notes are on few rows, and are jotted: they ask, or lack the text's capital and full stop."""
    has_text = any(other.is_prose or other.is_wordy or other.named("text") for other in others)
    if column.named("remark"):
        return has_text or column.fill < 0.9 or column.is_lowercase or column.is_kinds
    is_named = any(map(column.named, ("text", "flavor", "tag", "back", "hint", "list", "subtitle")))
    if is_named or not 0 < column.fill <= 0.6 or column.variety < 1 or column.is_quoted:
        return False
    is_loose = column.share(lambda cell: cell[0].islower() and cell.count(" ") > 1) >= 0.5
    asks = column.share(_DOUBT.search) >= 0.3 and not any(other.asks for other in others)
    return column.usual > 4 and (asks or (is_loose and has_text and not column.is_prose))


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
        if twin := next((key for key in kept if len(words) > 1 and kept[key] == words), None):
            reasons[column.key] = f"it repeats {quoted(reading.table.headings[twin])}"
        elif any(words):
            kept[column.key] = words
    for column in columns:  # A plain copy spells out the symbols, so its words may differ.
        originals = [_PLAIN_COPY.sub("", column.key)]
        if len(reading.table.columns) > WIDE and column.key not in reasons:
            originals += [f"{column.key}_name"] * column.is_kinds
            if column.is_kinds and len(column.cells) > 5 and not is_usual(column.key):
                originals += (c.key for c in columns if _is_index(column, c))
        if column.is_figures and len(column.cells) > 5:  # the text says "+2 Cards" already
            said = [n and f"{n} {column.key.rstrip('s')}" for n in column.by_row]
            originals += (c.key for c in columns if _is_index(column._replace(by_row=said), c))
        for key in originals:
            if (
                key != column.key
                and key not in reasons
                and any(c.key == key and c.cells for c in columns)
            ):
                reasons.setdefault(column.key, f"it repeats {quoted(reading.table.headings[key])}")
    return reasons


def _is_index(keywords: ColumnSample, text: ColumnSample) -> bool:
    """Whether each row's keywords were picked from its text, for searching."""
    return all(
        word.casefold() in cell.casefold() if len(word) > 2 else f"{{{word}}}" in cell
        for words, cell in zip(keywords.by_row, text.by_row, strict=True)
        for word in filter(None, words.split(", "))
    )


def _bare(cell: str) -> str:
    return re.sub(r"</?\w[^<>]{0,200}>|[\s*_'’.,-]", "", html.unescape(cell)).casefold()
