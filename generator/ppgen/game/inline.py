"""The markup that cards and rulebooks share: HTML, spans, lists, quotes and keywords."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise

from ppgen.game.library import Library
from ppgen.game.markup import Markup, any_of
from ppgen.game.quotes import curled
from ppgen.model import limits
from ppgen.model.lazy import lazy_pattern
from ppgen.model.span import SPAN_END, Span, SpanLook

_BRACKET = re.compile(rf"(\\[\[\]]|\[|{SPAN_END}|\])")
_LIST_LINE = lazy_pattern(r"(?m)^( *)(?:(-|\d{1,3}\.) +|---+ *\r?$)")
_LETTER = r"[^\W\u2e80-\ud7ff]"  # of a script that has spaces round its words
# What stays with a keyword, before its reminder: Haste's, Range 1-3, Ward :mana(2):. Icons that
# end in a colon are the cost of what follows.
_KEYWORD_REST = re.compile(
    r"['’-]\w+|(?:[ \xa0][+−-]?(?:\d|X\b)(?:[!-~–−]*[0-9A-Za-z%+])?)?"
    r"(?:(?:[ \xa0]?\ufffc)+(?![ \xa0]?\ufffc|:))?"
)
_FULL_STOP = re.compile(r"[.!?](?!\S)")


def read_inline(
    spans: Iterable[Span],
    markup: Markup,
    library: Library,
    reminder: Callable[[str], list[Span]] | None = None,
    skip: Callable[[str], None] = lambda attribute: None,
) -> list[Span]:
    """Reads a whole paragraph, once its emphasis and icons are read. Raises BadValue.

    `markup.replaced` comes before all of that. Code and escapes should have the kind "literal".
    With `reminder`, which reads its text, a keyword's reminder follows its first use. `skip` hears
    of HTML attributes that are not followed.
    """
    read = list(spans)
    if not (markup.kinds or markup.keywords):
        return read
    if sum(len(span.text) for span in read) > 10 * limits.TEXT_LENGTH:
        raise limits.exceeded("the text", limits.TEXT_LENGTH, "characters")
    if markup.reads_html:
        from ppgen.game.html import read_html

        read = read_html(read, library, skip)
    if "spans" in markup.kinds:
        read = _bracketed(read, library)
    if "lists" in markup.kinds:
        read = list(_listed(read))
    if markup.keywords:
        read = list(_with_keywords(read, markup, library, reminder))
    return _joined(curled(read, markup.language) if "quotes" in markup.kinds else read)


def _joined(spans: list[Span]) -> list[Span]:
    """Neighbors that look alike become one span, so that they are kerned as one."""
    joined: list[Span] = []
    for span in spans:
        is_text = not span.icon and span.kind in ("", "literal")
        if is_text and joined and joined[-1][1:] == span[1:]:
            joined[-1] = span._replace(text=joined[-1].text + span.text)
        elif span.text or not is_text:
            joined.append(span)
    return joined


def _bracketed(spans: list[Span], library: Library) -> list[Span]:
    """Reads `[words]{style}`. Other brackets stay."""
    read: list[Span] = []
    opened: list[int] = []
    for span in spans:
        parts = [span.text] if span.icon or span.kind else _BRACKET.split(span.text)
        for index, part in enumerate(parts):
            if index % 2 == 0:
                if part or span.kind:
                    read.append(span._replace(text=part) if len(parts) > 1 else span)
            elif part[0] == "\\":
                read.append(span._replace(text=part[1], kind="literal"))
            elif part[-1] == "}" and opened:
                start, look = opened.pop(), library.span_look(part[2:-1].strip())
                outer = len(read[start].look)
                read[start:] = [
                    inner._replace(look=inner.look[:outer] + look + inner.look[outer:])
                    for inner in read[start + 1 :]
                ]
            else:
                opened = [*opened[-limits.NESTING :], len(read)] if part == "[" else opened[:-1]
                read.append(span._replace(text=part))
    return read


def _listed(spans: list[Span]) -> Iterator[Span]:
    starts_line = True
    for index, span in enumerate(spans):
        done = 0
        ends_line = index + 1 == len(spans) or spans[index + 1].text.startswith("\n")
        for found in () if span.icon or span.kind else _LIST_LINE.finditer(span.text):
            whole = found[2] or found.end() < len(span.text) or ends_line
            if whole and (found.start() or starts_line):
                yield span._replace(text=span.text[done : found.start()])
                label = "•" if found[2] == "-" else found[2] or ""
                label = label and " " * min(len(found[1]) // 2, 4) + label
                yield span._replace(text=label, kind="item" if label else "divider")
                done = found.end()
        yield span._replace(text=span.text[done:]) if done else span
        starts_line = span.text.endswith("\n")


def _whole(phrase: str) -> str:
    start = f"(?<!{_LETTER})" if re.match(_LETTER, phrase[0]) else ""
    end = f"(?!{_LETTER})" if re.match(_LETTER, phrase[-1]) else ""
    return start + r"\s+".join(map(re.escape, phrase.split())) + end


def _with_keywords(
    spans: list[Span],
    markup: Markup,
    library: Library,
    reminder: Callable[[str], list[Span]] | None,
) -> Iterator[Span]:
    """Keywords are sought in the text as it prints, so one may run over several spans."""
    text = "".join("\ufffc" * len(span.text) if span.icon else span.text for span in spans)
    starts: dict[int, SpanLook] = {}  # the look from each place on
    reminders: dict[int, str] = {}
    for found in any_of(tuple(markup.keywords), _whole).finditer(text):
        keyword = markup.keywords[" ".join(found[0].split())]
        starts |= {found.start(): keyword.look, found.end(): ()}
        if reminder and keyword.reminder and keyword.reminder not in reminders.values():
            end = (_KEYWORD_REST.match(text, found.end()) or found).end()
            if keyword.reminder.endswith(".") and _FULL_STOP.match(text, end):
                end += 1  # a sentence of its own: "It gains Haste. (It can attack at once.)"
            reminders[end] = keyword.reminder
    if not starts:
        yield from spans
        return
    cuts = sorted({*starts, *reminders})
    look: SpanLook = ()
    edges = pairwise([0, *accumulate(len(span.text) for span in spans)])
    for span, (start, end) in zip(spans, edges, strict=True):
        for a, b in pairwise([start, *(cut for cut in cuts if start < cut < end), end]):
            look = starts.get(a, look)
            yield span._replace(text=span.text[a - start : b - start], look=look + span.look)
            if reminder and b in reminders:
                style = library.span_look("reminder") if "reminder" in library.styles else None
                for part in reminder(f" ({reminders.pop(b)})"):
                    yield part._replace(look=(style or (("italic", True),)) + part.look)
