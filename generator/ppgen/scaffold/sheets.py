"""Which sheets of a workbook hold cards, and which hold notes, settings or things to look up."""

import re
from collections.abc import Sequence

from ppgen.model.columns import column_key
from ppgen.model.problems import quoted
from ppgen.scaffold.columns import PICTURE, ColumnSample, sample
from ppgen.scaffold.names import is_usual
from ppgen.scaffold.reading import Reading

_BY_NAME = {
    "it looks like notes": (
        r"(\w+_)?(read_?me|notes|change_?log|to_?do|feedback)|note|instructions|about|cover|help"
        r"|rules|rulebook|ideas|brainstorm\w*|scratch\w*|playtest(s|ing|_log)|faq|credits|intro\w*"
        r"|(spiel)?regeln|r[eè]gles|reglas|regole|regras|правила|ルール|规则|anleitung|notizen|notas"
    ),
    "it looks like settings": (
        r"(\w+_)?(settings|config\w*|parameters|variables|constants|defines)|setup|meta(data)?"
    ),
    "it looks like a table to look things up in": (
        r"(\w+_)?(look_?ups?|validation|drop_?downs?)(_\w+)?|lists|enums|legend|glossary|keywords"
        r"|icons|translations"
    ),
    "it looks like calculations": (
        r"(\w+_)?(summary|stat(istic)?s|totals|analysis|pivot(_table)?|balanc(e|ing)|charts?)(_?\d)?"
        r"|calc\w*|math|budget|dashboard|overview|(mana|cost)_curve"
    ),
    "it looks like an old copy": (
        r"copy_of_\w+|(\w+_)?(old|backup|archived?|unused|deprecated)|(backup|archive)_\w+|template"
    ),
}
_VERSION = re.compile(r"v?0(\.\d+)+|v\d[\d.]*").fullmatch
_SETTING = re.compile(r"key|setting|option|param(eter)?|variable|constant|property|define")


def not_cards(readings: Sequence[Reading]) -> dict[str | None, str]:
    """The reason for each sheet that is no deck. One sheet is always spared."""
    reasons = {r.options.sheet: why for r in readings if (why := _by_itself(r))}
    for index, reading in enumerate(readings):
        others = [r for r in readings if r is not reading and r.options.sheet not in reasons]
        if reading.options.sheet in reasons:
            continue
        for other in others:
            name = quoted(other.options.sheet)
            if _is_looked_up(reading, other):
                reasons[reading.options.sheet] = f"it looks like a table that {name} looks up"
            elif why := _beside(reading, other):
                reasons[reading.options.sheet] = why
            elif other in readings[:index] and _repeats(reading, other):
                reasons[reading.options.sheet] = (
                    f"it looks like a copy of {name}, or of a part of it"
                )
    if readings and len(reasons) == len(readings):
        del reasons[max(readings, key=lambda r: len(r.table.records)).options.sheet]
    return reasons


def _samples(reading: Reading) -> list[ColumnSample]:
    return [column for key in reading.table.columns if (column := sample(reading, key)).cells]


def _is_clearly_cards(columns: Sequence[ColumnSample]) -> bool:
    return all(any(column.named(kind) for column in columns) for kind in ("title", "count"))


def _by_itself(reading: Reading) -> str:
    columns, name = _samples(reading), column_key(reading.options.sheet or "")
    for reason, pattern in _BY_NAME.items():
        if re.fullmatch(pattern, name) and ("copy" in reason or not _is_clearly_cards(columns)):
            return reason
    if len(columns) in (2, 3) and _SETTING.fullmatch(columns[0].key):
        return "it looks like settings"
    if columns and not _is_clearly_cards(columns):
        if any(c.is_recent_dates for c in columns[:2]) or columns[0].share(_VERSION) == 1:
            return "it looks like a log"
        if columns[0].named("people") and not any(column.is_prose for column in columns):
            return "it looks like a list of players"
    if all(c.is_figures for c in columns) and not any(is_usual(c.key) for c in columns):
        return "it looks like calculations"
    if len(columns) > 1 and columns[0].named("tag") and columns[0].variety == 1:
        rest = columns[1:]
        if all(c.is_figures or c.named("color") for c in rest) and not any(
            c.named("count") for c in rest
        ):
            return "it looks like a table to look things up in"
    return ""


def _beside(reading: Reading, deck: Reading) -> str:
    """Why the sheet is about the deck, going by its cells, whatever it is called."""
    columns, theirs = _samples(reading), _samples(deck)
    if not columns or len(theirs) < 2 or _is_clearly_cards(columns):
        return ""
    first = columns[0]
    is_few = first.rows * 3 <= theirs[0].rows and first.rows < 12
    if is_few and not _has_matter(reading, columns):
        return f"it is far shorter than {quoted(deck.options.sheet)}, and has no cards' columns"
    is_tally = all(c.is_figures and not c.named("count") for c in columns[1:]) and columns[1:]
    for column in theirs[1:] if is_tally and first.variety == 1 else ():
        is_listed = column.share(set(first.cells).__contains__) >= 0.8 and column.variety <= 0.6
        if is_listed and (column.key == first.key or not first.is_figures):
            return "it looks like calculations"
    return ""


def _has_matter(reading: Reading, columns: Sequence[ColumnSample]) -> bool:
    """Whether it has what cards have: names, questions, rules, pictures, or figures to play by."""
    if any(c.asks or c.named("title") or c.share(PICTURE.fullmatch) for c in columns):
        return True
    if len(columns) == 1:
        return reading.headed and is_usual(columns[0].key)
    figures = [column for column in columns if column.is_figures]
    is_whole = not any(column.share(re.compile(r"\d[.,]\d").search) for column in figures)
    is_played = is_whole and (figures[1:] or any(column.named("count") for column in figures))
    return bool(is_played) or any(c.is_prose or c.named("text") for c in columns)


def _is_looked_up(reading: Reading, deck: Reading) -> bool:
    """Its first column lists, once each, the kinds of which the deck has cards."""
    columns, theirs = _samples(reading), _samples(deck)
    if not columns or columns[0].variety < 1 or _is_clearly_cards(columns):
        return False
    key, sheet = columns[0], column_key(reading.options.sheet or "")
    for column in theirs[1:]:
        is_namesake = column.key == key.key or sheet.startswith(column.key[:-1] or column.key)
        if column.is_figures or column.named("title") or not is_namesake:
            continue
        # Factions with a name, a rule and a picture are cards, though other cards name them.
        is_rich = key.named("title") and any(c.is_prose or c.named("image") for c in columns)
        if not is_rich and column.share(set(key.cells).__contains__) >= 0.8:
            return True
    return False


def _repeats(reading: Reading, earlier: Reading) -> bool:
    """A view of an earlier sheet, or a version of it that is named after it."""
    keys = [column.key for column in _samples(reading)]
    name, their_name = (column_key(r.options.sheet or "") for r in (reading, earlier))
    for column in _samples(reading) if name.startswith(f"{their_name}_") else ():
        if column.is_phrases and column.variety == 1 and column.key in earlier.table.columns:
            return column.share(set(earlier.cells(column.key)).__contains__) > 0.6
    if len(keys) < 2 or not set(keys) <= set(earlier.table.columns):
        return False
    ours, theirs = (set(zip(*map(r.cells, keys), strict=True)) for r in (reading, earlier))
    return ours <= theirs
