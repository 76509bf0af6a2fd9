"""The formatting of a workbook's cells: as HTML if it is wanted, or a warning if it is missed."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import Place, quoted
from ppgen.read.decoding import composed

# Raised, these read the same on the line.
_HARMLESS = lazy_pattern(r"(?i)st|nd|rd|th|e|er|re|ère|ème|[oaºª®™©*†‡]|tm")
_LOOKS_LIKE_HTML = lazy_pattern(r"&(?=#?\w+;)|<(?=/?[A-Za-z])")
# An icon, a value or another tool's symbol: :mana(2):, {{ dmg }}, {T}.
_CODE = lazy_pattern(
    r":(?=[^\W\d_][\w-]{0,60}(?:\([^()\n]{0,60}\))?:)[^:]*:|\{\{?[^{}]{1,200}\}\}?"
)
_SYMBOL_FONTS = ("wingdings", "webdings", "zapf dingbats")


class CellFont(NamedTuple):
    """`script` is "sup", "sub" or nothing. Black is no `color`, so that the layout's own holds."""

    bold: bool = False
    italic: bool = False
    strike: bool = False
    script: str = ""
    color: str = ""
    symbols: bool = False  # whether it draws pictures in place of letters
    underline: bool = False


PLAIN = CellFont()
Run = tuple[str, CellFont]


def draws_symbols(family: str) -> bool:
    return family.strip("'").lower().startswith(_SYMBOL_FONTS)


def _with_whole_codes(runs: Sequence[Run]) -> Sequence[Run]:
    """A tag within a code would hide it, so all of it takes the font of its first letter."""
    text = "".join(words for words, _ in runs)
    if len(runs) < 2 or not _CODE.search(text):
        return runs
    fonts = [font for words, font in runs for _ in words]
    for code in _CODE.finditer(text):
        start, end = code.span()
        first = next((at for at in range(start, end) if text[at].isalnum()), start)
        fonts[start:end] = [fonts[first]] * (end - start)
    return list(zip(text, fonts, strict=True))


def as_html(runs: Sequence[Run], place: Place) -> str:
    parts = []
    for font, alike in groupby(_with_whole_codes(runs), key=lambda run: run[1]):
        text = "".join(text for text, _ in alike).replace("\r\n", "\n").replace("\r", "\n")
        text = _LOOKS_LIKE_HTML.sub(lambda sign: "&amp;" if sign[0] == "&" else "&lt;", text)
        marked = words = text.strip()
        flags = {"u": font.underline, "s": font.strike, "i": font.italic, "b": font.bold}
        for tag in filter(None, (font.script, *(tag * is_on for tag, is_on in flags.items()))):
            marked = f"<{tag}>{marked}</{tag}>"
        if font.color:
            marked = f'<font color="{font.color}">{marked}</font>'
        parts.append(text.replace(words, marked, 1) if words else text)
    return composed("".join(parts).strip(), place)


def lost_meaning(runs: Sequence[Run], text: str, is_read: bool) -> tuple[str, str, str] | None:
    """The code, message and hint for a cell that will not say on the page what it says here."""
    before = ""
    for words, font in runs:
        if not (words := words.strip()):
            continue
        if font.symbols:
            message = f"{quoted(words)} is in a symbol font, and prints as these letters"
            return "lost-formatting", message, "type the symbol itself, such as ✓, or use an icon"
        if font.strike and not is_read:
            hint = "delete what is struck out, or add `markup: [cells]` to print it so; "
            hint += "to leave a row out, give it a count of 0"
            return "struck-text", f"struck-out text prints like any other: {quoted(text)}", hint
        raised = font.script == "sup" and not _HARMLESS.fullmatch(words)
        lowered = font.script == "sub" and before[-1:].isdigit() and words[0].isdigit()
        if before and (raised or lowered) and not is_read:
            message = f"{quoted(words)} is {'raised' if raised else 'lowered'} in this cell, "
            hint = "add `markup: [cells]` to print the formatting of cells"
            return "lost-formatting", f"{message}which prints as {quoted(text)}", hint
        before = words
    return None
