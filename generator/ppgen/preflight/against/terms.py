"""Cells and printed words, reduced to what must agree: letters, digits, and a number's signs."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import regex

from ppgen.model.inside import PrintedWord

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"  # each letter of these stands alone
_TERM = regex.compile(
    rf"(?V1)(?:(?<![\p{{L}}\d])[+-])?\d+(?:[.,]\d+)*%?|[{_UNSPACED}]|(?<![-=<>])[<>≤≥]=?"
    rf"|[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+(?:'\p{{L}}+)*"
)
_SIGNS = str.maketrans("−–‐‑’‘ʼ`×", "----''''x", "\xad\u200b\u200c\u200d\u2060\ufe0e\ufe0f")
_COMPARISONS = {"<": "<", ">": ">", "≤": "≤", "≥": "≥", "<=": "≤", ">=": "≥"}
_FILE = re.compile(r"(?i).+\w\.(?:png|jpe?g|svg|pdf|psd|ai|eps|tiff?|webp|gif)")
_BREAK = re.compile(r"(?i)\\n|</?(?:br|hr|p|div|li|img)\b[^<>]*>")
_STYLE = re.compile(
    r"(?i)</?(?:[bius]|em|strong|su[bp]|span|font|color|size)\b[^<>]*>|\[/?(?:[bius]|color[^]]*)\]"
)
_SPAN = re.compile(r"\[([^][]*)\]\{[^{}]*\}")
_SUM = re.compile(r"\{\{.*[^\W\d]")  # the numbers of an expression are not what it prints
_ICON = re.compile(r"(:[^\W\d_][\w()-]*:|\{+[^{}]{1,40}\}+|\[[^][\s]{1,20}\]|<[^<>\s]{1,20}>)")


class Term(NamedTuple):
    """`key` is what is compared, and `text` what is shown. An `icon` may or may not print."""

    key: str
    text: str
    word: PrintedWord | None = None
    icon: bool = False


def cell_terms(cell: str) -> list[Term]:
    if _FILE.fullmatch(cell.strip()):
        return []
    text = _SPAN.sub(r"\1", _STYLE.sub("", _BREAK.sub(" ", cell)))
    return [
        term._replace(icon=bool(index % 2))
        for index, part in enumerate(_ICON.split(text))
        for term in _meant(list(_terms(html.unescape(part))))
        if term.key.isalpha() or not _SUM.match(part)
    ]


def page_terms(words: Sequence[PrintedWord]) -> list[Term]:
    return _meant(
        [t._replace(word=word, icon=word.is_icon) for word in words for t in _terms(word.text)]
    )


def _meant(terms: Sequence[Term]) -> list[Term]:
    """A sign such as < counts before a number. Elsewhere it is a bullet, an arrow or a bracket."""
    return [
        term
        for term, after in zip_longest(terms, terms[1:])
        if term.key not in _COMPARISONS or (after and after.key.lstrip("+-")[:1].isdigit())
    ]


def _terms(text: str) -> Iterator[Term]:
    letters = "".join(" " if unicodedata.category(c) == "So" else c for c in text.translate(_SIGNS))
    for found in _TERM.findall(unicodedata.normalize("NFKC", letters)):
        key = re.sub(r"'|,(?=\d{3}(?!\d))", "", found.upper().casefold())  # as in 1,200
        yield Term(_COMPARISONS.get(key, key), found)


def line_of(term: Term) -> int:
    return term.word.line if term.word else 0
