"""Unicode's clusters, breaks and directions, and glyphs that are blank or in color."""

import io
import struct

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

import ppgen
from building import laid_out, lines, one_card, texts, the_error
from ppgen.game import fonts
from ppgen.text import unicode


def write(folder, front, rest="", top=""):
    (folder / "game.yaml").write_text(
        f"format: 1\n{top}\n{one_card(front, rest)}", encoding="utf-8"
    )
    return folder


def first_page(game):
    folder = ppgen.build(game, out=game / "out", only=["cards"]).folder
    return pypdfium2.PdfDocument((folder / "cards.pdf").read_bytes())[0]


def write_font(folder, kind):
    """Its die is a red square that only the color tables draw, and its 7 is blank."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in (0, 800), (800, 800), (800, 0):
        pen.lineTo(point)
    pen.closePath()
    blank = TTGlyphPen(None).glyph()
    glyphs = {".notdef": blank, "die": blank, "seven": blank, "square": pen.glyph()}
    builder = FontBuilder(1000, isTTF=kind != "CBDT")
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("🎲"): "die", ord("7"): "seven"})
    if kind != "CBDT":  # such a font has no outlines at all
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"psName": "Dice"})
    builder.setupPost()
    if kind == "CBDT":
        builder.setupMaxp()
        builder.font.sfntVersion = "\0\1\0\0"
    if kind == "CBDT":
        Image.new("RGB", (80, 80), "red").save(png := io.BytesIO(), "PNG")
        image = struct.pack(">5BI", 80, 80, 0, 80, 90, png.tell()) + png.getvalue()
        size = struct.pack(">4I24x2H4B", 56, 24, 1, 0, 1, 1, 100, 100, 32, 1)
        index = struct.pack(">2HI2H3I", 1, 1, 8, 1, 17, 4, 0, len(image))
        tables = {"CBDT": image, "CBLC": struct.pack(">I", 1) + size + index}
        for tag, data in tables.items():
            builder.font[tag] = table = DefaultTable(tag)
            table.data = struct.pack(">2H", 3, 0) + data
    elif kind == "sbix":
        Image.new("RGB", (400, 400), "red").save(png := io.BytesIO(), "PNG")
        builder.font["sbix"] = table = newTable("sbix")
        table.strikes[500] = strike = Strike(ppem=500)
        strike.glyphs["die"] = Glyph("die", graphicType="png ", imageData=png.getvalue())
    else:
        paint = {"Format": 10, "Glyph": "square", "Paint": (2, 199, 1.0)}
        boxes = {"die": (0, 0, 800, 800)} if kind == "paint" else None
        builder.setupCOLR({"die": paint if boxes else [("square", 199)]}, clipBoxes=boxes)
        builder.setupCPAL([[(0, 0, 1, 1)] * 199 + [(1, 0, 0, 1)]])  # emoji fonts have hundreds
    builder.save(folder / "dice.ttf")


@pytest.mark.parametrize("kind", ["layers", "paint", "sbix", "CBDT"])
def test_a_color_font_prints_in_color_and_can_be_searched(tmp_path, kind):
    write_font(tmp_path, kind)
    page = first_page(write(tmp_path, "{text: 🎲, font_size: 50}", top="fonts: {dice: dice.ttf}"))
    pixels = page.render().to_pil().convert("RGB")
    red = sum(n for n, color in pixels.getcolors(10**6) if color == (255, 0, 0))
    assert red == pytest.approx(40 * 40, rel=0.11)
    assert "🎲" in page.get_textpage().get_text_range()


def test_a_character_that_draws_nothing_is_an_error(tmp_path):
    write_font(tmp_path, "layers")
    problem = the_error(write(tmp_path, "{text: '7', font: dice}", top="fonts: {dice: dice.ttf}"))
    assert (problem.code, problem.message) == (
        "missing-glyph",
        '"7" (U+0037) draws nothing in the font Dice',
    )


def test_common_signs_are_bundled_and_the_hint_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_installed_files", list)
    monkeypatch.setattr(fonts, "_CJK", "not_installed")
    assert not ppgen.check(write(tmp_path, "{text: ★ ✓ ⇒}"))
    for word in ("山", "산"):
        assert "ppgen-tabletop[cjk]" in the_error(write(tmp_path, f"{{text: {word}}}")).hint


def test_a_letter_from_another_font_gets_a_note(tmp_path):
    [note] = ppgen.check(write(tmp_path, "{text: Việt, font: Fredoka One}"))
    assert (note.severity, note.code) == ("note", "fallback-font")


def test_clusters_are_unicodes():
    assert unicode.clusters("क्षत्रिय") == ["क्ष", "त्रि", "य"]
    assert unicode.clusters("é🇫🇷🇩🇪👍🏽") == ["é", "🇫🇷", "🇩🇪", "👍🏽"]


def test_quotes_and_emoji_hold_to_their_words(tmp_path):
    front = "{row: [{width: '{{ w }}', text: 'If I *were—*” or were—” pay 12🪙 for 🔥+2 now'}]}"
    for piece in laid_out(write(tmp_path, front, "combine: {w: 'range(13, 50, 1)'}")):
        words = " ".join(lines(piece.front)).split()
        assert words == ["If", "I", "were—”", "or", "were—”", "pay", "12🪙", "for", "🔥+2", "now"]


@pytest.mark.parametrize(
    ("text", "at_left"),
    [("Say: מה שלומך?", True), ("**Say** מה שלומך?", True), ("Is it שלום?", False)],
)
def test_text_after_a_label_keeps_its_direction(tmp_path, text, at_left):
    found = texts(laid_out(write(tmp_path, f'{{text: "{text}"}}'))[0].front)
    mark = next(run.x for run in found if "?" in run.string)
    assert (mark < min(run.x for run in found if "Hebrew" in run.font.name)) == at_left


def test_arabic_words_can_be_found(tmp_path):
    words = ["خذ", "ثلاث", "قطع", "ذهبية"]
    page = first_page(write(tmp_path, f"{{text: {' '.join(words)}}}"))
    assert page.get_textpage().get_text_range().split()[:4] == words


def test_an_icon_too_wide_for_its_box_is_named(tmp_path):
    (tmp_path / "bar.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 1"><path d="M0 0h90v1z"/></svg>'
    )
    game = write(tmp_path, "{text: ':bar: {{ t }}'}", "data: [{t: Hi}]", "icons: {bar: bar.svg}")
    assert the_error(game).message.startswith('the icon ":bar:" needs')
