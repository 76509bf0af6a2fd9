"""Typewriter quotes and dashes become a typesetter's, as the language has them."""

import re

from ppgen.model.lazy import lazy_pattern
from ppgen.model.span import Span

_ENGLISH = "“”‘’"
# Opening and closing double quotes, then single ones.
_MARKS = {
    **dict.fromkeys(("de", "cs", "sk", "sl", "lt", "et", "bg", "is"), "„“‚‘"),
    **dict.fromkeys(("fr", "es", "it", "ca", "el"), "«»“”"),
    **dict.fromkeys(("ru", "uk", "be"), "«»„“"),
    **dict.fromkeys(("pl", "hu", "ro", "hr"), "„”‘’"),
    **dict.fromkeys(("sv", "fi"), "””’’"),
    **dict.fromkeys(("no", "nb", "nn"), "«»‘’"),
    "da": "»«›‹",
    "ja": "「」『』",
}
_STRAIGHT = lazy_pattern("[\"']|--")
_DASH = lazy_pattern(r"(?<![-<])-{2,3}(?![->])")
_OPENS_AFTER = "([{–—-/\"'“‘"


def curled(spans: list[Span], language: str) -> list[Span]:
    """A quote is judged by its neighbors, whichever span they are in."""
    if not any(_STRAIGHT.search(span.text) for span in spans):
        return spans
    code = language.lower().replace("_", "-").split("-")[0]
    marks = [*_MARKS.get(code, _ENGLISH)]
    if code == "fr":
        marks[:2] = "«\xa0", "\xa0»"
    texts = ["x" * len(span.text) if span.icon else span.text for span in spans]
    chars = _curled("".join(texts), marks)
    result, start = [], 0
    for span in spans:
        text = "".join(chars[start : (start := start + len(span.text))])
        text = _DASH.sub(lambda dash: "–" if len(dash[0]) == 2 else "—", text)
        result.append(span if span.icon or span.kind else span._replace(text=text))
    return result


def _curled(text: str, marks: list[str]) -> list[str]:
    chars, is_open = [*text], {'"': False, "'": False}
    for found in re.finditer("[\"']", text):
        at, quote = found.start(), found[0]
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        opening, closing = marks[:2] if quote == '"' else marks[2:]
        starts = (before.isspace() or before in _OPENS_AFTER) and not after.isspace()
        if starts and is_open[quote] and not before.isspace() and not after.isalnum():
            starts = False
        # An apostrophe may start a word too, as in 'em and '90s. A quotation has an end.
        ends = quote == '"' or re.search(r"\S'(?!\w)", text[at + 1 : at + 1000])
        if starts and ends and not re.match(r"'(n'|\d\ds|(em|tis|twas|til)\b)", text[at : at + 6]):
            chars[at], is_open[quote] = opening, True
        elif is_open[quote] and not (quote == "'" and after.isalpha()):
            chars[at], is_open[quote] = closing, False
        elif not before.isdigit() or (quote == "'" and after.isalpha()):  # else feet or inches
            chars[at] = closing if quote == '"' else "’"
    return chars
