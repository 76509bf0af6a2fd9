"""A font at one weight and slant, and the words that HarfBuzz shapes in it. Lengths are ems."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise, repeat
from operator import attrgetter
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import uharfbuzz as hb

from ppgen.model.geometry import Outline, OutlinePen, Rect, spanning

_id_of, _cluster_of = attrgetter("codepoint"), attrgetter("cluster")
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc"
_place_of = attrgetter("position")


class Glyph(NamedTuple):
    """`text` is its share of the characters, for search. `rise` points up."""

    id: int
    text: str
    advance: float
    shift: float
    rise: float


@dataclass(slots=True, eq=False, repr=False)
class Word:
    """The unit of line breaking: shaped once, then shared by every line that uses it.

    `glyphs` run left to right. `width` includes `tail`, the trailing space. `breaks` allows a new
    line after it, which shows its `hyphen`, and `level` is its bidi level. An icon has no font.
    The painter keeps its `code` here, where it is quickest to find.
    """

    text: str
    font: "Font | None"
    glyphs: tuple[Glyph, ...]
    width: float
    tail: float = 0
    breaks: bool = False
    level: int = 0
    hyphen: "Word | None" = None
    code: str = field(default="", init=False)


class Font:
    """`embolden` (a stroke width) and `slant` (a shear) stand in for styles that have no file.

    `feature` is one of OpenType's to turn on, and `language` chooses among regional letter forms.
    `blanks` are those of the glyphs shaped so far that should draw something, and do not.
    """

    def __init__(
        self,
        data: bytes,
        axes: Mapping[str, float] | None = None,
        embolden: float = 0,
        slant: float = 0,
        feature: str = "",
        language: str = "",
    ) -> None:
        self.data, self.embolden, self.slant = data, embolden, slant
        self.feature, self.language = feature, language
        self.face: Any = hb.Face(data)
        self.has_color = not {"COLR", "CBDT", "sbix"}.isdisjoint(self.face.table_tags)
        self.blanks: set[Glyph] = set()
        self.has_small_capital = cache(self._has_small_capital)
        self.shaper: Any = hb.Font(self.face)
        self.units: int = self.face.upem
        self.axes = {
            axis.tag: min(max(axes[axis.tag], axis.min_value), axis.max_value)
            for axis in self.face.axis_infos
            if axes and axis.tag in axes
        }
        if self.axes:
            self.shaper.set_variations(self.axes)
        self._glyph = cache(self._new_glyph)  # a few hundred serve for every word
        self.contours = cache(self._contours)
        self._extents, self._word_ink = cache(self._new_extents), cache(self._new_word_ink)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process makes it anew, and only once however often it is sent."""
        style = self.axes, self.embolden, self.slant, self.feature, self.language
        return _received, (self.digest, self.data, *style)

    @cached_property
    def name(self) -> str:
        """The PostScript name, in characters that a PDF name takes as they are."""
        name = self.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
        return re.sub(r"[^A-Za-z0-9-]", "", name)[:60] or "Font"

    @cached_property
    def digest(self) -> str:
        style = repr((sorted(self.axes.items()), self.embolden, self.slant))
        style += self.feature + self.language
        return hashlib.sha256(self.data + style.encode()).hexdigest()

    @cached_property
    def cap_height(self) -> float:
        capital = self.shaper.get_nominal_glyph(ord("H"))
        extents = self.shaper.get_glyph_extents(capital) if capital else None
        return float(extents.y_bearing / self.units) if extents and extents.y_bearing else 0.7

    @property
    def weight(self) -> float:
        return float(self.shaper.get_style_value(hb.StyleTag.WEIGHT))

    @property
    def has_outlines(self) -> bool:
        return any(table in self.face.table_tags for table in ("glyf", "CFF ", "CFF2"))

    def has(self, char: str) -> bool:
        return bool(self.shaper.get_nominal_glyph(ord(char)))

    @cached_property
    def small_capitals(self) -> "Font":
        return Font(self.data, self.axes, self.embolden, self.slant, "smcp", self.language)

    def _has_small_capital(self, char: str) -> bool:
        return self.small_capitals.shape(char)[0].id != self.shape(char)[0].id

    def in_color(self, glyph: int) -> bool:
        face = self.face
        return self.has_color and bool(
            face.glyph_has_color_paint(glyph)
            or face.get_glyph_color_layers(glyph)
            or (face.has_color_png and self.shaper.get_glyph_color_png(glyph))
        )

    def draws(self, glyph: int) -> bool:
        if self.has_color:  # the extents may be those of a picture that cannot be read
            return self.in_color(glyph) or bool(self.contours(glyph))
        extents = self.shaper.get_glyph_extents(glyph)
        return bool(extents and (extents.width or extents.height))

    def advance(self, glyph: int) -> float:
        return float(self.shaper.get_glyph_h_advance(glyph) / self.units)

    def shape(self, text: str, rtl: bool = False, tracking: float = 0) -> tuple[Glyph, ...]:
        """Shapes text of one script and direction, with kerning."""
        buffer = hb.Buffer()
        if text.isascii():  # then its clusters count characters too, in a third of the time
            buffer.add_str(text)
        else:
            buffer.add_codepoints(list(map(ord, text)))
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.guess_segment_properties()
        if self.language:
            buffer.language = self.language
        features = {"liga": False} if tracking else None
        if self.feature:
            features = {self.feature: True, "liga": False}
        hb.shape(self.shaper, buffer, features)
        infos = buffer.glyph_infos
        texts: Sequence[str] = text
        if rtl or len(infos) != len(text) or not text.isascii():
            clusters = list(map(_cluster_of, infos))
            texts = _share_out(text, clusters[::-1])[::-1] if rtl else _share_out(text, clusters)
        ids, places = map(_id_of, infos), map(_place_of, buffer.glyph_positions)
        return tuple(map(self._glyph, ids, texts, places, repeat(tracking)))

    def _new_glyph(self, id: int, text: str, place: tuple[int, ...], tracking: float) -> Glyph:
        shift, rise, advance, _ = (length / self.units for length in place)
        glyph = Glyph(id, text, advance and advance + tracking, shift, rise)
        own = is_visible(text) and id == self.shaper.get_nominal_glyph(ord(text[0]))
        if own and not self.draws(id):
            self.blanks.add(glyph)
        return glyph

    def ink(self, words: Sequence[Word]) -> Rect | None:
        """The bounds of the words' glyphs from the start of the baseline, y down."""
        xs: list[float] = []
        ys: list[float] = []
        pen = 0.0
        for word in words:
            if ink := self._word_ink(word):
                left, top, right, bottom = ink
                xs += pen + left, pen + right
                ys += top, bottom
            pen += word.width
        return spanning(xs, ys) if xs else None

    def _new_word_ink(self, word: Word) -> tuple[float, float, float, float] | None:
        """Its left, top, right and bottom."""
        xs: list[float] = []
        ys: list[float] = []
        pen = 0.0
        for id, _, advance, shift, rise in word.glyphs:
            left, top, width, height = self._extents(id)
            if width:
                x, y = pen + shift + left, -rise - top
                xs += x, x + width
                ys += y, y - height
            pen += advance
        if not xs:
            return None
        x, y, width, height = spanning(xs, ys)
        return x, y, x + width, y + height

    def _new_extents(self, glyph: int) -> tuple[float, ...]:
        box = self.shaper.get_glyph_extents(glyph) or (0, 0, 0, 0)
        return tuple(length / self.units for length in box)

    def outline(self, glyph: int) -> Outline:
        """What the glyph draws in the text's color: nothing, if it has colors of its own."""
        return () if self.in_color(glyph) else self.contours(glyph)

    def _contours(self, glyph: int) -> Outline:
        """In font units, y up."""
        pen = OutlinePen()
        self.shaper.draw_glyph_with_pen(glyph, pen)
        return pen.outline


_RECEIVED: WeakValueDictionary[str, Font] = WeakValueDictionary()


def _received(digest: str, *arguments: Any) -> Font:
    if (font := _RECEIVED.get(digest)) is None:
        font = _RECEIVED[digest] = Font(*arguments)
    return font


def is_visible(text: str) -> bool:
    """Whether it starts with a letter, figure or sign, and none that is meant as a blank."""
    return bool(text) and unicodedata.category(text[0])[0] in "LNPS" and text[0] not in _FILLERS


def _share_out(text: str, clusters: list[int]) -> Sequence[str]:
    """Deals each cluster's characters to its glyphs, so that all of them read back in order."""
    if clusters == list(range(len(text))):
        return text
    if clusters and clusters == sorted(set(clusters)):  # ligatures alone
        return [text[start:end] for start, end in pairwise([0, *clusters[1:], len(text)])]
    texts = []
    taken = 0
    for index, cluster in enumerate(clusters):
        end = next((later for later in clusters[index:] if later != cluster), len(text))
        last = index + 1 == len(clusters) or clusters[index + 1] != cluster
        stop = end if last else min(taken + 1, end)
        texts.append(text[taken:stop])
        taken = stop
    return texts
