"""The markup of a card's text: **bold**, *italic*, :icon: and line breaks."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from ppgen.game.library import Library
from ppgen.game.markup import Markup
from ppgen.model.span import ICON, Span, icon_span

_STYLES = {1: (1,), 2: (2,), 3: (1, 2)}  # a run of stars: 1 is italic, 2 is bold


def read_text(
    text: str,
    markup: Markup,
    library: Library,
    reminders: bool = False,
    skip: Callable[[str], None] = lambda attribute: None,
) -> list[Span]:
    """A card's text, with all the markup that its game has turned on. Raises BadValue."""
    spans = parse_markup(markup.replaced(text).strip("\n"), library.icons, library.icons.pattern)
    if not (markup.kinds or markup.keywords):
        return spans
    from ppgen.game.inline import read_inline

    def reminder(words: str) -> list[Span]:
        return read_text(words, markup._replace(keywords={}), library)

    return read_inline(spans, markup, library, reminder if reminders else None, skip)


@lru_cache(maxsize=16)
def _tokens(icon: str) -> re.Pattern[str]:
    """Each choice opens with one plain character, which lets `re` skip ahead to those."""
    return re.compile(rf"(\\[n*:\\]|\*\**|{icon})")


def parse_markup(text: str, icons: Mapping[str, str], pattern: str = ICON) -> list[Span]:
    """Raises BadValue for an icon that is not declared."""
    parts = _tokens(pattern).split(text)
    if len(parts) == 1:
        return [Span(text)]
    toggles = _pair_stars(parts)
    spans = []
    bold = italic = False
    pending = parts[0]
    for index in range(1, len(parts), 2):
        token, toggled = parts[index], toggles.get(index, 0)
        if token[0] == "\\":
            pending += "\n" if token == "\\n" else token[1]
        elif token[0] == "*":
            pending += token[toggled:]
        if toggled or token[0] == ":":
            if pending:
                spans.append(Span(pending, bold, italic))
            if token[0] == ":":
                spans.append(icon_span(token, icons))
            pending, bold, italic = "", bold ^ (toggled >= 2), italic ^ (toggled % 2 == 1)
        pending += parts[index + 1]
    if pending:
        spans.append(Span(pending, bold, italic))
    return spans


def _pair_stars(parts: list[str]) -> dict[int, int]:
    """For each run of stars that has a partner, how many of its stars are markup."""
    toggles: dict[int, int] = {}
    opened: dict[int, int] = {}
    last = len(parts) - 2
    for index in range(1, len(parts), 2):
        stars = parts[index]
        if stars[0] != "*":
            continue
        before = parts[index - 1][-1:] or (":" if index > 1 else " ")
        after = parts[index + 1][:1] or (":" if index < last else " ")
        for style in _STYLES.get(len(stars), ()):
            if style in opened and not before.isspace() and (before, style) != ("/", 1):
                start = opened.pop(style)
                toggles[start] = toggles.get(start, 0) + style
                toggles[index] = toggles.get(index, 0) + style
            elif not after.isspace() and not _is_arithmetic(before, after, style):
                opened[style] = index
    return toggles


def _is_arithmetic(before: str, after: str, style: int) -> bool:
    """As in `2*3`, `x*y`, `2**3`, and a creature's strength of `*/3`."""
    if style == 2:
        return before.isdigit() and after.isdigit()
    return after == "/" or ((before + after).isascii() and before.isalnum() and after.isalnum())
