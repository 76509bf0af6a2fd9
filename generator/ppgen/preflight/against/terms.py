"""Cells and printed words, as terms to match: letters, digits, and a number's signs."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

import regex

from ppgen.model.inside import PrintedWord

ICON = "\ufffc"  # stands for an icon between two terms
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"  # each letter of these stands alone
_TERM = regex.compile(
    rf"(?V1)(?:(?<![\p{{L}}\d])[+-])?\d+(?:[.,]\d+)*%?|[{UNSPACED}]|(?<![-=<>])[<>≤≥]=?"
    rf"|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+(?:'\p{{L}}+)*"
)
_SIGNS = str.maketrans("−–‐‑’‘ʼ`×⁄", "----''''x/", "\xad\u200b\u200c\u200d\u2060\ufe0e\ufe0f")
_SPACE = 0.05  # millimeters for each point of type: the least that parts two words
_COMPARISONS = {"<": "<", ">": ">", "≤": "≤", "≥": "≥", "<=": "≤", ">=": "≥"}
_FILE = re.compile(r"(?i).+\w\.(?:png|jpe?g|svg|pdf|psd|ai|eps|tiff?|webp|gif)")
_BREAK = re.compile(r"(?i)\\n|</?(?:br|hr|p|div|li|img)\b[^<>]*>")
_STYLE = re.compile(
    r"(?i)</?(?:[bius]|em|strong|su[bp]|span|font|color|size)\b[^<>]*>|\[/?(?:[bius]|color[^]]*)\]"
)
_MARKDOWN = re.compile(r"(?s)(\*\*|__|~~|`|(?<![\w*\\])[*_])(?=[^\s/])(.+?)(?<=[^\s/])\1")
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_BULLET = re.compile(r"(?m)^ *(?:[-*+]|#+) +(?=\D)")
_QUOTES = re.compile("[“”„«»″]")
_ARROW = re.compile(r"[-=]+>")
_SPAN = re.compile(r"\[([^][]*)\]\{[^{}]*\}")
_SUM = re.compile(r"\{\{.*[^\W\d]")  # the numbers of an expression are not what it prints
_ICON = re.compile(r"(:[^\W\d_][\w()-]*:|\{+[^{}]{1,40}\}+|\[[^][\s]{1,20}\]|<[^<>\s]{1,20}>)")


class Term(NamedTuple):
    """`key` is what is compared, and `text` what is shown. An `icon` may or may not print.

    `before` and `after` are the spaces and marks between it and its neighbors.
    """

    key: str
    text: str
    word: PrintedWord | None = None
    icon: bool = False
    before: str = ""
    after: str = ""


def cell_terms(cell: str) -> list[Term]:
    if _FILE.fullmatch(cell.strip()):
        return []
    text = _BULLET.sub("", _SPAN.sub(r"\1", _STYLE.sub("", _BREAK.sub("\n", cell))))
    text = _MARKDOWN.sub(r"\2", _MARKDOWN.sub(r"\2", text))  # one may hold another
    parts = []
    for index, part in enumerate(_ICON.split(text)):
        is_icon, part = bool(index % 2), plain(html.unescape(_ESCAPE.sub("", part)))
        if is_icon:
            kept = (t for t in _TERM.findall(part) if t.isalpha() or not _SUM.match(part))
            part = ICON.join(["", *(t for t in kept if t not in _COMPARISONS), ""]) or ICON
        parts.append(Term("", part, icon=is_icon))
    return _terms(parts)


def page_terms(words: Sequence[PrintedWord]) -> list[Term]:
    parts = []
    for word, following in zip_longest(words, words[1:]):
        text = plain(word.text) + ICON * word.is_icon + _space(word, following)
        parts.append(Term("", text, word, word.is_icon))
    return _terms(parts)


def codes(cell: str) -> list[str]:
    """Those, such as :coin: and {T}, that are never meant to print as they are typed."""
    found = _ICON.findall(_SPAN.sub("", cell))
    return [code for code in found if code[0] in ":{" and not _SUM.match(code)]


def plain(text: str) -> str:
    """With one form for each dash, arrow, quote and ligature. A sign like ™ is no letter."""
    text = _QUOTES.sub('"', _ARROW.sub("→", text.translate(_SIGNS)))
    if text.isascii():
        return text
    runs = enumerate(regex.split(r"(\p{So})", text))
    return "".join(run if n % 2 else unicodedata.normalize("NFKC", run) for n, run in runs)


def _space(word: PrintedWord, following: PrintedWord | None) -> str:
    """Words that touch, as where the font changes, get a space of no width."""
    if not following:
        return "\n"
    touches = word.area.grown(_SPACE * word.size).overlap(following.area.grown(0.01))
    if following.line == word.line:
        return "\u200b" if touches else " "
    return "\u200b" if touches and following.area.x > word.area.center[0] else "\n"  # raised


def _terms(parts: Sequence[Term]) -> list[Term]:
    """Each of the `parts` is a word or a stretch of text, and no term runs over two."""
    text = "".join(part.text for part in parts)
    starts = [0, *accumulate(len(part.text) for part in parts)]
    every = [*_TERM.finditer(text)]
    # A sign such as < counts before a number. Elsewhere it is a bullet, an arrow or a bracket.
    found = [
        one
        for one, following in zip_longest(every, every[1:])
        if one[0] not in _COMPARISONS or (following and following[0].lstrip("+-")[:1].isdigit())
    ]
    edges = [0, *(edge for one in found for edge in one.span()), len(text)]
    gaps = [text[a:b].replace("—", "-") for a, b in zip(edges[::2], edges[1::2], strict=True)]
    terms = []
    for one, before, after in zip(found, gaps, gaps[1:], strict=False):
        key = re.sub(r"'|,(?=\d{3}(?!\d))", "", one[0].upper().casefold())  # as in 1,200
        part = parts[bisect_right(starts, one.start()) - 1]
        terms.append(Term(_COMPARISONS.get(key, key), one[0], part.word, part.icon, before, after))
    return terms


def line_of(term: Term) -> int:
    return term.word.line if term.word else 0
