"""Spans to shaped Words, with a font found for every character."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from ppgen.game.fonts import Family
from ppgen.game.library import Library
from ppgen.game.look import Look, RelativeSize
from ppgen.model import limits
from ppgen.model.art import Art
from ppgen.model.font import Font, Word
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, Problem, quoted
from ppgen.model.span import Span
from ppgen.text import unicode
from ppgen.text.styles import SpanStyle, in_capitals, style_of, styled

ICON_HEIGHT = 0.94  # ems
ICON_DROP = 0.12  # below the baseline, which centers an icon on the capitals
ICON_SPACE = 0.05  # on each side
MARKER_GAP = 0.4  # between a list's bullet and its text
_NESTED = 1.0  # the indent of a nested item that has none above it

_BLOCKS = frozenset(("item", "divider"))
_styling_of = attrgetter("underline", "strike", "script", "caps")
_advance_of = attrgetter("advance")
_FRENCH_SPACE = lazy_pattern(r"(?<=«) | (?=[?!;:»](?:\W|$))")  # holds a sign to its word
_ODD_SPACE = lazy_pattern("[\t\r\x0b\x0c\x85\u2028\u2029]")
_SPACES = str.maketrans({"\t": " ", "\r": None} | dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n"))


class ShapedParagraph(NamedTuple):
    """Words in reading order, up to a forced line break. `bidi`: some may run right to left.

    An item of a list has a `marker`, and an `indent` in ems.
    """

    words: list[Word]
    rtl: bool = False
    tall: bool = False
    bidi: bool = False
    styled: bool = False
    marker: tuple[Word, ...] = ()
    indent: float = 0
    divider: bool = False


class _Style:
    """One font with one letter spacing, and every token shaped in it so far.

    `bold` and `italic` are for the fonts that stand in for it.
    """

    def __init__(
        self,
        font: Font,
        bold: bool,
        italic: bool,
        tracking: float,
        span: SpanStyle | None,
    ) -> None:
        self.span = span
        self.font, self.bold, self.italic, self.tracking = font, bold, italic, tracking
        self.bare: dict[str, list[Word]] = {}
        self.spaced: dict[str, list[Word]] = {}  # with a space after them
        self.fonts: dict[str, Font] = {}
        # A token of these alone is one Word: one font, one script, and nowhere to break.
        self.unbroken = frozenset(filter(font.has, map(chr, range(32, 127)))) - {"-", "/"}


class _Unit(NamedTuple):
    """A cluster and its style. An icon has its file as well."""

    text: str
    style: _Style
    icon: str = ""


_Run = tuple[str, str, _Style]  # text, or the file of an icon


class Shaper:
    def __init__(self, library: Library, art: Callable[[str], Art]) -> None:
        self.library, self.art = library, art
        self._styles: dict[tuple[object, ...], _Style] = {}
        self._runs: dict[tuple[str, Font, int, bool, float], Word] = {}
        self._fallbacks: dict[str, Family | None] = {}
        self._installed: dict[Family, Problem] = {}
        self.warnings: dict[Font, Problem] = {}  # for wherever the font is drawn

    def font(self, look: Look) -> Font:
        return self._style(look, False, False).font

    def paragraphs(self, spans: Sequence[Span], look: Look) -> list[ShapedParagraph]:
        """Raises BadValue for an unknown font or icon, or a character that no font has."""
        whole, is_rich = "", any(_styling_of(look))
        for text, _, _, icon, own, kind in spans:
            whole += "" if icon else text
            is_rich = is_rich or bool(own) or kind in _BLOCKS
        if len(whole) > limits.TEXT_LENGTH or len(spans) > limits.TEXT_LENGTH:
            raise limits.exceeded("the text", limits.TEXT_LENGTH, "characters")
        if isinstance(look.font_size, RelativeSize):
            message = "a font_size in percent is for words within a text"
            raise BadValue(message, "give the box its font_size in points")
        is_complex = False
        if not (whole.isascii() and whole.isprintable()):
            spans = [Span(_clean(span.text), *span[1:]) for span in spans]
            is_complex = not whole.isascii() and unicode.is_complex(whole)
        shape = self._complex if is_complex else self._simple
        if is_rich:
            return self._styled(spans, look, shape)
        return shape([(s.text, s.icon, self._style(look, s.bold, s.italic)) for s in spans])

    def _simple(self, runs: list[_Run]) -> list[ShapedParagraph]:
        words: list[Word] = []
        paragraphs = [ShapedParagraph(words)]
        for text, icon, style in runs:
            if icon:
                words.append(styled(self._icon(icon, 0, False), style.span))
                continue
            if words and words[-1].text[-1] == "—" and not unicode.may_break("", "—", text[:1]):
                words[-1] = replace(words[-1], breaks=False)
            for index, line in enumerate(text.split("\n")):
                if index:
                    paragraphs.append(ShapedParagraph(words := []))
                tokens = line.split(" ")
                last = tokens.pop()
                for token in tokens:
                    words += style.spaced.get(token) or self._token(f"{token} ", style)
                if last:
                    words += style.bare.get(last) or self._token(last, style)
        return paragraphs

    def _styled(
        self,
        spans: Sequence[Span],
        look: Look,
        shape: Callable[[list[_Run]], list[ShapedParagraph]],
    ) -> list[ShapedParagraph]:
        """Text with styles of its own, lists or dividers."""
        parts: list[tuple[Span, list[_Run]]] = [(Span(""), [])]  # each after an item or a divider
        for span in spans:
            if span.kind in _BLOCKS:
                parts.append((span, []))
            else:
                parts[-1][1].extend(self._runs_of(span, look))
        markers = {
            span: tuple(self._simple(self._runs_of(span._replace(text=label), look))[0].words)
            for span, _ in parts
            if (label := span.text.strip())
        }
        widths = {span: sum(word.width for word in words) for span, words in markers.items()}
        paragraphs: list[ShapedParagraph] = []
        indents: dict[int, float] = {}  # of the last item at each depth
        for number, (span, runs) in enumerate(parts, 1):
            shaped = shape(runs)
            if span.kind == "divider":
                shaped[: not shaped[0].words] = [ShapedParagraph([], divider=True)]
            elif span.kind == "item":
                label = span.text.lstrip()
                alike = (w for s, w in widths.items() if s.text[-1] == label[-1])
                depth = len(span.text) - len(label)
                outer = indents.get(depth - 1, _NESTED * depth)
                indents[depth] = indent = outer + max(alike) + MARKER_GAP
                shaped[0] = shaped[0]._replace(marker=markers[span], indent=indent)
            last = shaped[-1]
            if number < len(parts) and not (last.words or last.marker or last.divider):
                shaped.pop()  # that line is the next part's
            paragraphs += shaped
        return [paragraph._replace(styled=True) for paragraph in paragraphs]

    def _runs_of(self, span: Span, box: Look) -> list[_Run]:
        own = style_of(box, span.look)
        font = self._style(own.look, span.bold, span.italic).font
        cased = in_capitals(span.text, own, font, self.library.markup.language)
        return [
            (text, span.icon, self._style(style.look, span.bold, span.italic, style))
            for text, style in ([(span.text, own)] if span.icon else cased)
        ]

    def _style(self, look: Look, bold: bool, italic: bool, span: SpanStyle | None = None) -> _Style:
        # Italic within italic is upright, as in any book.
        key = look.font, look.bold or bold, look.italic != italic, look.letter_spacing, span
        if (style := self._styles.get(key)) is None:
            fonts = self.library.fonts
            family = fonts.family(look.font)
            font = fonts.font(family, *key[1:3])
            heavy = key[1] or family.is_heavy or font.weight >= 600
            font = font.small_capitals if span and look.caps == "small" else font
            style = self._styles[key] = _Style(font, heavy, *key[2:])
        return style

    def _token(self, token: str, style: _Style) -> list[Word]:
        """Shapes it, and has the style keep it."""
        is_spaced = token[-1] == " "
        if style.unbroken.issuperset(token):
            words = [
                styled(shaped_word(token, style.font, 0, is_spaced, style.tracking), style.span)
            ]
        else:
            units = [_Unit(cluster, style) for cluster in unicode.clusters(token)]
            words = self._words(units, [0] * len(units), apart=False)
        (style.spaced if is_spaced else style.bare)[token.removesuffix(" ")] = words
        return words

    def _complex(self, runs: list[_Run]) -> list[ShapedParagraph]:
        lines: list[list[_Unit]] = [[]]
        for text, icon, style in runs:
            if icon:
                lines[-1].append(_Unit("\ufffc", style, icon))
                continue
            for index, line in enumerate(text.split("\n")):
                if index:
                    lines.append([])
                lines[-1] += (_Unit(cluster, style) for cluster in unicode.clusters(line))
        paragraphs: list[ShapedParagraph] = []
        for units in lines:
            texts = [unit.text for unit in units]
            bold = next((n for n, unit in enumerate(units) if not unit.style.bold), 0)
            levels, rtl = unicode.labeled_levels(texts, bold)
            tall = unicode.is_tall("".join(texts))
            words = self._words(units, levels, apart=True)
            paragraphs.append(ShapedParagraph(words, rtl, tall, any(levels)))
        return paragraphs

    def _words(self, units: list[_Unit], levels: list[int], apart: bool) -> list[Word]:
        """Cuts where the font, script or direction changes, or a line may break.

        With `apart`, a space is a Word of its own, so that it can be left off either end of a line.
        """
        texts = ["", *(unit.text for unit in units), ""]
        runs: list[tuple[object, ...]] = []
        fonts: list[Font | None] = []
        breaks = []
        script, serial = "", 0
        for index, (text, style, icon) in enumerate(units):
            fonts.append(None if icon else self._font_for(text, style))
            own = unicode.script(text)
            serial += (
                bool(own and script and own != script) or bool(icon) or (apart and text == " ")
            )
            runs.append((serial, fonts[-1], levels[index], style.span))
            breaks.append(unicode.may_break(*texts[index : index + 3]))
            serial += breaks[-1] or (apart and text == " ")
            script = own or script
        words = []
        for _, group in groupby(range(len(units)), runs.__getitem__):
            indexes = list(group)
            last = indexes[-1]
            font, style = fonts[last], units[last].style
            if font:
                text = "".join(units[index].text for index in indexes)
                key = text, font, levels[last], breaks[last], style.tracking
                if key not in self._runs:
                    self._runs[key] = shaped_word(*key)
                word = self._runs[key]
            else:
                word = self._icon(units[last].icon, levels[last], breaks[last])
            words.append(styled(word, style.span))
        return words

    def _icon(self, file: str, level: int, breaks: bool) -> Word:
        width = self.art(file).aspect * ICON_HEIGHT + 2 * ICON_SPACE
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
                language = self.library.markup.language
                font = self.library.fonts.font(family, style.bold, style.italic, language)
                style.fonts[cluster] = font
                if needed.isalpha() and unicode.script(needed) == "LATIN" and style.font.has("a"):
                    self._note_stand_in(needed, style.font, font)
                if family in self._installed:
                    self.warnings[style.fonts[cluster]] = self._installed[family]
        return style.fonts[cluster]

    def _note_stand_in(self, letter: str, wanted: Font, used: Font) -> None:
        """One letter of a word in another typeface is seldom what a designer wants."""
        message = f"the font {wanted.name} lacks {_named(letter)}, so it is set in {used.name}"
        note = Problem("note", "fallback-font", message, None, "use a font that has it")
        self.library.problems.add(note, (note.code, wanted.name))

    def _composing(self, emoji: str, style: _Style) -> Font | None:
        """The first font that makes one glyph of it. Having each of its parts is not enough."""
        fonts = self.library.fonts
        others = (
            fonts.font(family, style.bold, style.italic)
            for family in fonts.fallbacks(unicode.visible(emoji))
        )
        for font in chain([style.font], others):
            drawn = [g.id for g in font.shape(emoji) if not g.id or font.draws(g.id)]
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
        if unicode.is_cjk(chars):
            hint = f"{unicode.CJK_HINT}, or {hint}"
        if kind == "Cc" or chars == "\ufffd":
            hint = "the text was damaged or read in the wrong encoding: retype it, or set encoding"
        raise BadValue(f"no font has {_named(chars)}", hint, "missing-glyph")


def _clean(text: str) -> str:
    if not text.isprintable() and _ODD_SPACE.search(text):
        text = text.translate(_SPACES)
    return unicodedata.normalize("NFC", _FRENCH_SPACE.sub("\xa0", text))


def shaped_word(text: str, font: Font, level: int, breaks: bool, tracking: float) -> Word:
    if tracking and unicode.is_tall(text):  # spacing would tear joined letters apart
        tracking = 0
    glyphs = font.shape(text, level % 2 == 1, tracking)
    if font.blanks and (blank := next(filter(font.blanks.__contains__, glyphs), None)):
        message = f"{_named(blank.text)} draws nothing in the font {font.name}"
        raise BadValue(message, "set it in another font, or use an icon", "missing-glyph")
    tail = glyphs[-1].advance if text[-1] == " " else 0
    hyphen = shaped_word("-", font, level, True, tracking) if text[-1] == "\xad" else None
    return Word(text, font, glyphs, sum(map(_advance_of, glyphs)), tail, breaks, level, hyphen)


def _named(chars: str) -> str:
    codes = " ".join(f"U+{ord(char):04X}" for char in chars[:4])
    return f"{quoted(chars)} ({codes})"
