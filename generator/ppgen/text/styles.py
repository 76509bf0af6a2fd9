"""Words that differ from their box: in size, color, capitals or height above the baseline."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ppgen.game.look import Look, RelativeSize
from ppgen.model.font import Font, Word
from ppgen.model.span import SpanLook

_SCRIPTS = {"super": 0.35, "sub": -0.14}  # ems above the baseline
_SCRIPT_SIZE = 0.65
_SMALL_CAPS_SIZE = 0.78


class SpanStyle(NamedTuple):
    """`size` is in ems of the box's text, so a span shrinks with its box; so is `rise`.

    Superscripts and small capitals that the font lacks are drawn at `reduced` times that size.
    """

    look: Look
    size: float = 1
    rise: float = 0
    reduced: float = 1

    @property
    def scale(self) -> float:
        return self.size * self.reduced


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class StyledWord(Word):
    """Its `width` and `tail` are in ems of the box's text, and those of `plain` in its own."""

    plain: Word
    style: SpanStyle


def styled(word: Word, style: SpanStyle | None) -> Word:
    if style is None:
        return word
    width, tail = word.width * style.scale, word.tail * style.scale
    hyphen = word.hyphen and styled(word.hyphen, style)
    return StyledWord(
        word.text,
        word.font,
        word.glyphs,
        width,
        tail,
        word.breaks,
        word.level,
        hyphen,
        plain=word,
        style=style,
    )


def unstyled(word: Word) -> tuple[Word, SpanStyle | None]:
    return (word.plain, word.style) if isinstance(word, StyledWord) else (word, None)


def widened(word: Word, extra: float) -> Word:
    """With so many ems of the box's text after its last glyph."""
    word, style = unstyled(word)
    extra /= style.scale if style else 1
    *glyphs, last = word.glyphs
    last = last._replace(advance=last.advance + extra)
    return styled(replace(word, glyphs=(*glyphs, last), width=word.width + extra), style)


@lru_cache(maxsize=1024)
def span_style(box: Look, settings: SpanLook, relative: tuple[bool, ...]) -> SpanStyle:
    """`relative` tells which settings are shares, since those equal sizes in points."""
    size = 1.0
    for (key, value), is_share in zip(settings, relative, strict=True):
        if key == "font_size":
            size = size * value[0] if is_share else value[0] / box.font_size[0]
    look = box._replace(**dict(settings))._replace(font_size=box.font_size)
    if look.script in _SCRIPTS:
        return SpanStyle(look, size, _SCRIPTS[look.script] * size, _SCRIPT_SIZE)
    return SpanStyle(look, size)


def style_of(box: Look, settings: SpanLook) -> SpanStyle:
    return span_style(box, settings, tuple(isinstance(v, RelativeSize) for _, v in settings))


def in_capitals(
    text: str, style: SpanStyle, font: Font, language: str
) -> Iterator[tuple[str, SpanStyle]]:
    """The text as `caps` wants it. Where a style still says "small", the font has its own."""
    upper: Callable[[str], str] = str.upper
    if language[:2] in ("tr", "az"):
        upper = lambda text: text.replace("i", "İ").upper()  # noqa: E731
    if style.look.caps != "small":
        yield upper(text) if style.look.caps == "all" else text, style
        return
    small = style._replace(
        look=style.look._replace(caps=""), reduced=style.reduced * _SMALL_CAPS_SIZE
    )
    for lacking, run in groupby(text, lambda c: c.islower() and not font.has_small_capital(c)):
        part = "".join(run)
        yield (upper(part), small) if lacking else (part, style)
