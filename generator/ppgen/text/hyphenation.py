"""Where a word may be divided at the end of a line, by the patterns of its language."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from ppgen.model.font import Word
from ppgen.model.problems import BadValue, quoted
from ppgen.text.shaping import shaped_word
from ppgen.text.styles import styled, unstyled

# Gives a word's two parts, with the longest first part first.
Hyphenator = Callable[[Word, float], Iterator[tuple[Word, Word]]]
_WORD = re.compile(r"[^\w@]*([^\W\d_]{6,60})(?:['’]\w{1,2})?[^\w@]*")


@cache
def hyphenator(language: str) -> Hyphenator:
    """Raises BadValue for a language that has no patterns."""
    import pyphen

    name = pyphen.language_fallback("en_US" if language.lower() == "en" else language)
    if not name:
        hint = "remove hyphenate, and put soft hyphens (U+00AD) where words may be divided"
        raise BadValue(f"words cannot be hyphenated in the language {quoted(language)}", hint)
    patterns = pyphen.Pyphen(lang=name, left=3 if name[:2] == "en" else 2, right=3)

    def divisions(word: Word, tracking: float) -> Iterator[tuple[Word, Word]]:
        word, style = unstyled(word)
        tracking = style.look.letter_spacing if style else tracking
        found = _WORD.fullmatch(word.text)
        if not (found and word.font) or word.level % 2:
            return
        for position in reversed(patterns.positions(found[1])):
            if not position.data:  # else the spelling would change
                at, font, level = found.start(1) + position, word.font, word.level
                head = shaped_word(word.text[:at], font, level, True, tracking)
                head.hyphen = shaped_word("-", font, level, True, tracking)
                tail = shaped_word(word.text[at:], font, level, word.breaks, tracking)
                yield styled(head, style), styled(tail, style)

    return divisions
