"""A game's own fonts, made here: each glyph is a square of a known size."""

import io
import sys

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

import ppgen
from building import laid_out, lines, one_card, texts, the_error
from reading import assert_sound, picture, read


def font(chars, side=600, cff=False, flavor=None, variable=False):
    names = {ord(char): f"u{ord(char):04X}" for char in chars}
    order = [".notdef", *names.values()]
    builder = FontBuilder(1000, isTTF=not cff)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    pens = {name: T2CharStringPen(1000, None) if cff else TTGlyphPen(None) for name in order}
    for pen in pens.values():
        pen.moveTo((0, 0))
        for point in ((0, side), (side, side), (side, 0)):
            pen.lineTo(point)
        pen.closePath()
    if cff:
        builder.setupCFF(
            "Squares", {}, {name: pen.getCharString() for name, pen in pens.items()}, {}
        )
    else:
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Squares", "styleName": "Regular", "psName": "Squares"})
    builder.setupOS2()
    builder.setupPost()
    if variable:  # at weight 700 the square is 900 wide
        builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
        deltas = [(0, 0), (0, 0), (300, 0), (300, 0), *[(0, 0)] * 4]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, deltas)] for name in order})
    builder.font.flavor = flavor
    builder.save(data := io.BytesIO())
    return data.getvalue()


def inked_width(game, tmp_path):
    """In ems, at 100 pt."""
    pdf = ppgen.build(game, out=tmp_path / "out", only=["cards"], marks="none").folder / "cards.pdf"
    assert_sound(pdf)
    assert read(pdf)[0].text.startswith("A")
    box = picture(pdf, dpi=72).getchannel("G").point(lambda v: 255 * (v < 40)).getbbox()
    return (box[2] - box[0]) / 100


def with_font(make_game, data, keys="", text="A", file="own.ttf"):
    front = f"{{text: {text}, font: own, color: red, {keys or 'font_size: 100'}}}"
    return make_game(f"fonts: {{own: {file}}}\n" + one_card(front), {file: data})


@pytest.mark.parametrize(
    ("file", "how"),
    [
        ("own.ttf", {}),
        ("own.otf", {"cff": True}),
        ("own.woff", {"flavor": "woff"}),
        ("own.woff2", {"flavor": "woff2", "cff": True}),
        ("own.ttf", {"variable": True}),
    ],
)
def test_each_format_is_embedded(make_game, tmp_path, file, how):
    game = with_font(make_game, font("A", **how), file=file)
    assert inked_width(game, tmp_path) == pytest.approx(0.6, abs=0.02)


@pytest.mark.parametrize(("variable", "width"), [(True, 0.9), (False, 0.635)])
def test_bold_comes_from_the_weight_axis_or_a_stroke(make_game, tmp_path, variable, width):
    game = with_font(make_game, font("A", variable=variable), "font_size: 100, bold: true")
    assert inked_width(game, tmp_path) == pytest.approx(width, abs=0.02)


def test_two_fonts_with_one_name_stay_apart(make_game, tmp_path):
    boxes = (f"{{text: A, font: {name}, font_size: 100, color: red}}" for name in "ab")
    yaml = "fonts: {a: a.ttf, b: b.ttf}\n" + one_card(f"{{layers: [{', '.join(boxes)}]}}")
    game = make_game(yaml, {"a.ttf": font("A", 300), "b.ttf": font("A", 800)})
    assert inked_width(game, tmp_path) == pytest.approx(0.8, abs=0.02)


def test_japanese_wraps_without_spaces_and_no_line_starts_with_a_stop(make_game):
    text = "カードを引く。山札を混ぜる、そして一枚捨てる。" * 2
    game = with_font(make_game, font(set(text)), "font_size: 23", text)
    found = lines(laid_out(game)[0].front)
    assert "".join(found) == text and len(found) > 5
    assert not any(line[0] in "。、ー" for line in found)


def test_a_missing_character_comes_from_the_games_fonts_before_the_bundled(make_game):
    game = make_game("fonts: {own: own.ttf}\n" + one_card("{text: a♥♠}"), {"own.ttf": font("♥")})
    names = [text.font.name for text in texts(laid_out(game)[0].front)]
    assert names[:2] == ["FiraSans-Regular", "Squares"] and names[2].startswith("Noto")


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="uses the XDG font folders")
def test_an_installed_font_is_the_last_resort_and_is_named(make_game, tmp_path, monkeypatch):
    for name in ("XDG_DATA_DIRS", "XDG_DATA_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    game = make_game(one_card("{text: 山札}"))
    assert the_error(game).code == "missing-glyph"
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts" / "Kanji.ttf").write_bytes(font("山札"))
    [problem] = ppgen.check(game)
    assert (problem.severity, problem.code) == ("warning", "installed-font")
    assert "Kanji.ttf" in problem.message and str(problem.place) == "game.yaml:3"


@pytest.mark.parametrize("data", [b"", b"not a font", b"wOFF" + bytes(60), font("A")[:200]])
def test_a_damaged_font_is_an_error(make_game, data):
    assert the_error(with_font(make_game, data)).code == "bad-font"


@pytest.mark.parametrize("emoji", ["1\ufe0f\u20e3", "👩\u200d🔧"])
def test_a_font_with_only_the_parts_of_an_emoji_is_passed_over(make_game, emoji):
    game = with_font(make_game, font("1\u20e3👩🔧"), "font_size: 10", emoji)
    assert [text.font.name[:9] for text in texts(laid_out(game)[0].front)] == ["NotoEmoji"]


def test_a_letter_that_a_heavy_font_lacks_is_bold(make_game):
    [piece] = laid_out(make_game(one_card("{text: ať, font: Fredoka One}")))
    assert texts(piece.front)[1].font.name == "FiraSans-Bold"
