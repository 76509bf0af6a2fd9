"""The codes by which a content stream shows words, whichever PDF it may go into.

Each pair of glyph and characters needs its own code, so that ligatures read back as typed. The
usual glyph of a common letter has a fixed one. Any other is spelled out between two `OPEN` marks,
and gets its code from each PDF that shows it.
"""

from functools import cache, partial
from operator import attrgetter

from ppgen.model.font import Font, Glyph, Word
from ppgen.model.lazy import lazy_pattern

OPEN = "|"
LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_COMMON = (*LIGATURES, *map(chr, range(32, 0x100)), *"–—‘’‚“”„•…€", *map(chr, range(0x100, 0x500)))
FIXED_CODES = dict(zip(_COMMON, range(1, len(_COMMON) + 1), strict=True))

_ASCII = bytes(range(128))
_text_of = attrgetter("text")
_RISE = lazy_pattern(r"\{(.*?)\}")

# One glyph of the font, or a drawing made of some, each moved by so many font units.
Shape = int | tuple[tuple[int, int, int], ...]


def usual_glyph(font: Font, text: str) -> int | None:
    """The glyph that the fixed code of the text stands for."""
    if font.has_color or text not in FIXED_CODES:
        return None
    if len(text) == 1:
        return font.shaper.get_nominal_glyph(ord(text)) or None
    first, *others = font.shape(text)
    return None if others else first.id


def letters_in(text: str) -> str:
    """Each once. Deleting bytes finds those of ASCII four times as fast as a set does."""
    data = text.encode("utf-8", "surrogatepass")
    plain = _ASCII.translate(None, _ASCII.translate(None, data)).decode()
    if text.isascii():
        return plain
    return plain + "".join(set(data.translate(None, _ASCII).decode("utf-8", "surrogatepass")))


def read_open_code(spelled: str) -> tuple[str, Shape, str, float]:
    """The name of its font, and its shape, characters and width."""
    font, text, width, *parts = spelled.split(" ")
    numbers = list(map(int, parts))
    drawing = tuple(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=False))
    shape = numbers[0] if len(numbers) == 1 else drawing
    return font, shape, bytes.fromhex(text).decode("utf-16-be"), float(width)


def with_rises(code: str, size: float) -> str:
    """A rise is stated in points, so it waits for the size."""
    return _RISE.sub(lambda rise: f"{float(rise[1]) * size:.3f}", code)


class GlyphCodes:
    """Of one font, which streams know by `name`."""

    def __init__(self, font: Font) -> None:
        self.font, self.name = font, f"F{font.digest[:12]}"
        self._usual = cache(partial(usual_glyph, font))
        self._glyph = cache(self._encode_glyph)

    def of_word(self, word: Word) -> str:
        """Its part of an open hex string in a TJ array. A rise is in ems, and in braces."""
        if all(map(_text_of, word.glyphs)):
            word.code = "".join(map(self._glyph, word.glyphs))
            return word.code
        # The dots of an Arabic letter stand for no character. Apart, they would spoil a search.
        step = -1 if word.level % 2 else 1
        letters: list[list[Glyph]] = []
        for glyph in word.glyphs[::step]:
            if glyph.text or not letters:
                letters.append([])
            letters[-1].append(glyph)
        word.code = "".join(self._encode_letter(letter[::step]) for letter in letters[::step])
        return word.code

    def _encode_letter(self, glyphs: list[Glyph]) -> str:
        if len(glyphs) == 1 or self.font.has_color:
            return "".join(map(self._glyph, glyphs))
        parts, pen, units = [], 0.0, self.font.units
        for glyph in glyphs:
            parts.append((glyph.id, round((pen + glyph.shift) * units), round(glyph.rise * units)))
            pen += glyph.advance
        numbers = [number for part in parts for number in part]
        return self._open_code(numbers, "".join(map(_text_of, glyphs)), pen)

    def _encode_glyph(self, glyph: Glyph) -> str:
        """Its part of an open hex string in a TJ array."""
        font, width = self.font, self.font.advance(glyph.id)
        if glyph.id == self._usual(glyph.text):
            code = f"{FIXED_CODES[glyph.text]:04x}"
        else:
            code = self._open_code([] if font.in_color(glyph.id) else [glyph.id], glyph.text, width)
        if glyph.rise:
            code = f">]TJ {{{glyph.rise}}} Ts[<{code}>]TJ 0 Ts[<"
        if glyph.shift:
            code = f">{-glyph.shift * 1000:.1f}<{code}"
        return _kerned(code, width + glyph.shift - glyph.advance)

    def _open_code(self, numbers: list[int], text: str, width: float) -> str:
        parts = self.name, text.encode("utf-16-be").hex(), repr(width), *map(str, numbers)
        return f"{OPEN}{' '.join(parts)}{OPEN}"


def _kerned(code: str, excess: float) -> str:
    kern = excess * 1000
    return f"{code}>{round(kern, 1):g}<" if abs(kern) > 0.05 else code
