"""Embeds a font as a subset, with the map from glyphs back to characters that search needs."""

import hashlib
import io
import struct
from collections.abc import Iterable
from typing import Any

import uharfbuzz as hb

from ppgen.model.font import Font
from ppgen.render.document import Document
from ppgen.render.glyph_codes import FIXED_CODES, LIGATURES, Shape, letters_in, usual_glyph

_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"STAT", b"COLR", b"CPAL", b"SVG ", b"MATH", b"BASE")


class EmbeddedFont:
    """`letters` gathers the characters of all that is shown in it."""

    def __init__(self, font: Font, document: Document) -> None:
        self.font, self._document = font, document
        self.reference, self._entries = document.reserve()
        self.letters: list[str] = []
        self._codes: dict[int, tuple[Shape, str, float]] = {}

    def allot(self, shape: Shape, text: str, width: float) -> str:
        """A new code, after the fixed ones."""
        self._codes[code := len(FIXED_CODES) + len(self._codes) + 1] = shape, text, width
        return f"{code:04x}"

    def finish(self) -> None:
        font, document = self.font, self._document
        letters = set(letters_in("".join(self.letters)))
        for text in (*letters, *filter(letters.issuperset, LIGATURES)):
            if (usual := usual_glyph(font, text)) is not None:
                self._codes[FIXED_CODES[text]] = usual, text, font.advance(usual)
        self._codes = dict(sorted(self._codes.items()))
        widths = {shape: width for shape, _, width in self._codes.values()}
        glyphs = sorted({0, *(shape for shape in widths if isinstance(shape, int))})
        drawings = {shape: width for shape, width in widths.items() if not isinstance(shape, int)}
        if "glyf" in font.face.table_tags and not (drawings or font.has_color):
            program, new_ids = _subset(font, glyphs)
        else:
            program, new_ids = _converted(font, glyphs, drawings.items())
        # The tag comes from the content, so two fonts with one PostScript name stay apart.
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = f"/{tag}+{font.name}"
        ids = [0] * (max(self._codes, default=0) + 1)
        for code, (shape, _, _) in self._codes.items():
            ids[code] = new_ids[shape]
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": [-1000, -600, 2500, 1400],
            "ItalicAngle": 0,
            "Ascent": round(font.cap_height * 1000) + 100,
            "Descent": -200,
            "CapHeight": round(font.cap_height * 1000),
            "StemV": 80,
            "FontFile2": document.add_stream(program, {"Length1": len(program)}),
        }
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            "FontDescriptor": document.add(descriptor),
            "W": [f"{code} [{round(w * 1000, 2):g}]" for code, (_, _, w) in self._codes.items()],
            "CIDToGIDMap": document.add_stream(struct.pack(f">{len(ids)}H", *ids)),
        }
        self._entries |= {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": [document.add(descendant)],
            "ToUnicode": document.add_stream(self._to_unicode()),
        }

    def _to_unicode(self) -> bytes:
        # A glyph with no character of its own reads as a word joiner, which is invisible.
        pairs = [
            f"<{code:04x}> <{(text or chr(0x2060)).encode('utf-16-be').hex()}>"
            for code, (_, text, _) in self._codes.items()
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
        ]
        for start in range(0, len(pairs), 100):
            block = pairs[start : start + 100]
            lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
        lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
        return "\n".join(lines).encode()


def _subset(font: Font, glyphs: list[int]) -> tuple[bytes, dict[Shape, int]]:
    request: Any = hb.SubsetInput()
    request.glyph_set.update(glyphs)
    request.drop_table_tag_set.update(int.from_bytes(tag) for tag in _UNUSED_TABLES)
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NO_LAYOUT_CLOSURE
    for axis in font.face.axis_infos:
        request.pin_axis_location(font.face, axis.tag, font.axes.get(axis.tag, axis.default_value))
    try:
        plan = hb.SubsetPlan(font.face, request)
        new_ids = dict(plan.old_to_new_glyph_mapping.items())
        return bytes(plan.execute().blob.data), {glyph: new_ids[glyph] for glyph in glyphs}
    except (RuntimeError, MemoryError, KeyError):  # tables that draw, but will not subset
        return _converted(font, glyphs)


def _converted(
    font: Font, glyphs: list[int], drawings: Iterable[tuple[Shape, float]] = ()
) -> tuple[bytes, dict[Shape, int]]:
    """A TrueType font drawn from the glyphs' outlines, and from `drawings` with their widths."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    drawn: dict[str, Any] = {}
    widths: dict[Shape, float] = {glyph: font.advance(glyph) for glyph in glyphs}
    widths.update(drawings)
    for shape in widths:
        pen = TTGlyphPen(None)
        curves = Cu2QuPen(pen, 0.5, reverse_direction=True)
        for glyph, x, y in ((shape, 0, 0),) if isinstance(shape, int) else shape:
            font.shaper.draw_glyph_with_pen(glyph, TransformPen(curves, (1, 0, 0, 1, x, y)))
        # PDFium reads no text that has no extent, so a color glyph's stand-in has two bare points.
        for share in (0.45, 0.55) if shape == () else ():
            point = round(widths[shape] * share * font.units), round(0.7 * share * font.units)
            pen.moveTo(point)
            pen.lineTo(point)
            pen.lineTo(point)
            pen.closePath()
        drawn[f"g{len(drawn)}" if drawn else ".notdef"] = pen.glyph()
    builder = FontBuilder(font.units, isTTF=True)
    builder.updateHead(created=3_000_000_000, modified=3_000_000_000)
    builder.setupGlyphOrder(list(drawn))
    builder.setupCharacterMap({})
    builder.setupGlyf(drawn)
    builder.setupHorizontalMetrics(
        {
            name: (max(round(width * font.units), 0), getattr(drawing, "xMin", 0))
            for width, (name, drawing) in zip(widths.values(), drawn.items(), strict=True)
        }
    )
    builder.setupHorizontalHeader(ascent=font.units, descent=-font.units // 4)
    builder.setupPost(keepGlyphNames=False)
    program = io.BytesIO()
    builder.save(program)
    return program.getvalue(), {shape: index for index, shape in enumerate(widths)}
