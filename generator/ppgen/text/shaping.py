"""Spans to shaped Words, with a font found for every character."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from ppgen.game.fonts import Family
from ppgen.game.library import Library
from ppgen.game.look import Look
from ppgen.model import limits
from ppgen.model.font import Font, Word
from ppgen.model.problems import BadValue, Problem, quoted
from ppgen.model.span import Span
from ppgen.text import unicode

ICON_HEIGHT = 0.94  # ems
ICON_DROP = 0.12  # below the baseline, which centers an icon on the capitals
ICON_SPACE = 0.05  # on each side

_advance_of = attrgetter("advance")
_FRENCH_SPACE = re.compile(r"(?<=«) | (?=[?!;:»](?:\W|$))")  # holds a sign to its word
_ODD_SPACE = re.compile("[\t\r\x0b\x0c\x85\u2028\u2029]")
_SPACES = str.maketrans({"\t": " ", "\r": None} | dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n"))


class ShapedParagraph(NamedTuple):
    """Words in reading order, up to a forced line break. `bidi`: some may run right to left."""

    words: list[Word]
    rtl: bool = False
    tall: bool = False
    bidi: bool = False


class _Style:
    """One font with one letter spacing, and every token shaped in it so far.

    `bold` and `italic` are for the fonts that stand in for it.
    """

    def __init__(
        self,
        shape: Callable[[str, "_Style"], list[Word]],
        font: Font,
        bold: bool,
        italic: bool,
        tracking: float,
    ) -> None:
        self.font, self.bold, self.italic, self.tracking = font, bold, italic, tracking
        self.bare = cache(lambda token: shape(token, self))
        self.spaced = cache(lambda token: shape(f"{token} ", self))
        self.fonts: dict[str, Font] = {}
        # A token of these alone is one Word: one font, one script, and nowhere to break.
        self.unbroken = frozenset(filter(font.has, map(chr, range(32, 127)))) - {"-", "/"}


class _Unit(NamedTuple):
    """A cluster and its style; or an icon's file, with no style."""

    text: str
    style: _Style | None


class Shaper:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._styles: dict[tuple[str, bool, bool, float], _Style] = {}
        self._runs: dict[tuple[str, Font, int, bool, float], Word] = {}
        self._fallbacks: dict[str, Family | None] = {}
        self._installed: dict[Family, Problem] = {}
        self.warnings: dict[Font, Problem] = {}  # for wherever the font is drawn

    def font(self, look: Look) -> Font:
        return self._style(look, False, False).font

    def paragraphs(self, spans: Sequence[Span], look: Look) -> list[ShapedParagraph]:
        """Raises BadValue for an unknown font or icon, or a character that no font has."""
        whole = "".join([span.text for span in spans if not span.icon])
        if len(whole) > limits.TEXT_LENGTH or len(spans) > limits.TEXT_LENGTH:
            raise limits.exceeded("the text", limits.TEXT_LENGTH, "characters")
        if not (whole.isascii() and whole.isprintable()):
            spans = list(map(_clean, spans))
            if not whole.isascii() and unicode.is_complex(whole):
                return self._complex(spans, look)
        words: list[Word] = []
        paragraphs = [ShapedParagraph(words)]
        for text, bold, italic, icon, _, _ in spans:
            if icon:
                words.append(self._icon(icon, 0, False))
                continue
            style = self._style(look, bold, italic)
            for index, line in enumerate(text.split("\n")):
                if index:
                    paragraphs.append(ShapedParagraph(words := []))
                *tokens, last = line.split(" ")
                words += chain.from_iterable(map(style.spaced, tokens))
                if last:
                    words += style.bare(last)
        return paragraphs

    def _style(self, look: Look, bold: bool, italic: bool) -> _Style:
        # Italic within italic is upright, as in any book.
        key = look.font, look.bold or bold, look.italic != italic, look.letter_spacing
        if key not in self._styles:
            fonts = self.library.fonts
            family = fonts.family(look.font)
            font = fonts.font(family, *key[1:3])
            heavy = key[1] or family.is_heavy or font.weight >= 600
            self._styles[key] = _Style(self._token, font, heavy, *key[2:])
        return self._styles[key]

    def _token(self, token: str, style: _Style) -> list[Word]:
        if style.unbroken.issuperset(token):
            return [_word(token, style.font, 0, token[-1] == " ", style.tracking)]
        units = [_Unit(cluster, style) for cluster in unicode.clusters(token)]
        return self._words(units, [0] * len(units), apart=False)

    def _complex(self, spans: Sequence[Span], look: Look) -> list[ShapedParagraph]:
        lines: list[list[_Unit]] = [[]]
        for span in spans:
            if span.icon:
                lines[-1].append(_Unit(span.icon, None))
                continue
            style = self._style(look, span.bold, span.italic)
            for index, line in enumerate(span.text.split("\n")):
                if index:
                    lines.append([])
                lines[-1] += (_Unit(cluster, style) for cluster in unicode.clusters(line))
        paragraphs: list[ShapedParagraph] = []
        for units in lines:
            texts = [unit.text if unit.style else "\ufffc" for unit in units]
            levels, rtl = unicode.bidi_levels(texts)
            tall = unicode.is_tall("".join(texts))
            words = self._words(units, levels, apart=True)
            paragraphs.append(ShapedParagraph(words, rtl, tall, any(levels)))
        return paragraphs

    def _words(self, units: list[_Unit], levels: list[int], apart: bool) -> list[Word]:
        """Cuts where the font, script or direction changes, or a line may break.

        With `apart`, a space is a Word of its own, so that it can be left off either end of a line.
        """
        texts = ["", *(unit.text if unit.style else "\ufffc" for unit in units), ""]
        runs: list[tuple[object, ...]] = []
        fonts: list[Font | None] = []
        breaks = []
        script, serial = "", 0
        for index, (text, style) in enumerate(units):
            fonts.append(self._font_for(text, style) if style else None)
            own = unicode.script(text) if style else ""
            serial += bool(own and script and own != script) or not style or (apart and text == " ")
            runs.append((serial, fonts[-1], levels[index]))
            breaks.append(unicode.may_break(*texts[index : index + 3]))
            serial += breaks[-1] or (apart and text == " ")
            script = own or script
        words = []
        for _, group in groupby(range(len(units)), runs.__getitem__):
            indexes = list(group)
            last = indexes[-1]
            font, style = fonts[last], units[last].style
            if font and style:
                text = "".join(units[index].text for index in indexes)
                key = text, font, levels[last], breaks[last], style.tracking
                if key not in self._runs:
                    self._runs[key] = _word(*key)
                words.append(self._runs[key])
            else:
                words.append(self._icon(units[last].text, levels[last], breaks[last]))
        return words

    def _icon(self, file: str, level: int, breaks: bool) -> Word:
        width = self.library.art(file).aspect * ICON_HEIGHT + 2 * ICON_SPACE
        return Word(file, None, (), width, 0, breaks, level)

    def _font_for(self, cluster: str, style: _Style) -> Font:
        if cluster not in style.fonts:
            needed = unicode.visible(cluster)
            # HarfBuzz makes any kind of space from the font's own.
            needed = " " if needed and unicodedata.category(needed[0]) == "Zs" else needed
            if unicode.is_composed_emoji(cluster) and (font := self._composing(cluster, style)):
                style.fonts[cluster] = font
            elif needed.isprintable() and all(map(style.font.has, needed)):
                style.fonts[cluster] = style.font
            elif all(map(style.font.has, needed)) and unicodedata.category(needed[0]) != "Cc":
                style.fonts[cluster] = style.font  # a private-use character of an icon font
            else:
                family = self._fallback(needed)
                style.fonts[cluster] = self.library.fonts.font(family, style.bold, style.italic)
                if family in self._installed:
                    self.warnings[style.fonts[cluster]] = self._installed[family]
        return style.fonts[cluster]

    def _composing(self, emoji: str, style: _Style) -> Font | None:
        """The first font that makes one glyph of it. Having each of its parts is not enough."""
        fonts = self.library.fonts
        others = (
            fonts.font(family, style.bold, style.italic)
            for family in fonts.fallbacks(unicode.visible(emoji))
        )
        for font in chain([style.font], others):
            drawn = [g.id for g in font.shape(emoji) if not g.id or font.outline(g.id)]
            if len(drawn) == 1 and drawn[0]:
                return font
        return None

    def _fallback(self, chars: str) -> Family:
        fonts = self.library.fonts
        kind = unicodedata.category(chars[0])
        if chars not in self._fallbacks:
            damaged = kind in ("Cc", "Cs") or chars == "\ufffd"
            found = None if damaged else next(fonts.fallbacks(chars), None)
            # What a private-use character looks like differs from font to font.
            if (
                not found
                and kind[0] != "C"
                and chars != "\ufffd"
                and (found := fonts.installed(chars))
            ):
                message = f"{_named(chars)} comes from the installed font {found.regular.name}"
                hint = "add a font that has it under fonts, so that every machine prints alike"
                self._installed.setdefault(
                    found, Problem("warning", "installed-font", message, None, hint)
                )
            self._fallbacks[chars] = found
        if family := self._fallbacks[chars]:
            return family
        hint = "add a font that has it under fonts in game.yaml, or use an icon"
        if kind == "Cc" or chars == "\ufffd":
            hint = "the text was damaged or read in the wrong encoding: retype it, or set encoding"
        raise BadValue(f"no font has {_named(chars)}", hint, "missing-glyph")


def _clean(span: Span) -> Span:
    text = span.text.translate(_SPACES) if _ODD_SPACE.search(span.text) else span.text
    return span._replace(text=unicodedata.normalize("NFC", _FRENCH_SPACE.sub("\xa0", text)))


def _word(text: str, font: Font, level: int, breaks: bool, tracking: float) -> Word:
    if tracking and unicode.is_tall(text):  # spacing would tear joined letters apart
        tracking = 0
    glyphs = font.shape(text, level % 2 == 1, tracking)
    tail = glyphs[-1].advance if text[-1] == " " else 0
    hyphen = _word("-", font, level, True, tracking) if text[-1] == "\xad" else None
    return Word(text, font, glyphs, sum(map(_advance_of, glyphs)), tail, breaks, level, hyphen)


def _named(chars: str) -> str:
    codes = " ".join(f"U+{ord(char):04X}" for char in chars[:4])
    return f"{quoted(chars)} ({codes})"
