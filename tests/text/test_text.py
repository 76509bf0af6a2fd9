import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops, ImageFilter

import ppgen
from building import DOT, errors, laid_out, lines, one_card, texts, the_error
from ppgen.game.look import Look
from ppgen.model.face import Path, leaves
from ppgen.model.geometry import Rect, bounds
from ppgen.model.span import Span
from ppgen.render.png import face_bitmap
from ppgen.text.lettering import plain_library
from ppgen.text.typesetter import Typesetter
from reading import read

TYPESETTER = Typesetter(plain_library())


def set_text(text, width=200, **look):
    return TYPESETTER.fit([Span(text)], Look(**look), width, 1000)


def from_cell(make_game, cell, keys="", extra=""):
    yaml = extra + one_card(f'{{text: "{{{{ rules }}}}", {keys}}}', "data: cards.csv")
    cell = cell.replace('"', '""')
    return make_game(
        yaml, {"cards.csv": f'name,rules\nMoon Jelly,"{cell}"\n', "dot.svg": DOT.format("red")}
    )


def test_pairs_are_kerned():
    assert set_text("AV").width < set_text("A").width + set_text("V").width - 0.03


@pytest.mark.parametrize("cell", ["one\ntwo", "one\\ntwo"])
def test_a_real_and_a_typed_line_break(make_game, cell):
    assert lines(laid_out(from_cell(make_game, cell))[0].front) == ["one", "two"]


@pytest.mark.parametrize(
    "cell",
    [
        'Say "go", then draw',
        "R&D <d6> {x} 1:2:3 2*3*4",
        "007",
        "office affix",
        "Poção Ελλάδα Жук ♥♠ 🎲",
    ],
)
def test_text_prints_and_reads_back_as_typed(make_game, tmp_path, cell):
    result = ppgen.build(from_cell(make_game, cell), out=tmp_path / "out", only=["cards"])
    assert read(result.folder / "cards.pdf")[0].text.startswith(cell)
    assert not result.problems


def test_bold_and_italic_take_their_own_fonts(make_game):
    [piece] = laid_out(from_cell(make_game, "a **b** *c* ***d***"))
    fonts = {text.string.strip(): text.font.name for text in texts(piece.front)}
    assert [fonts[letter].removeprefix("FiraSans-") for letter in "abcd"] == [
        "Regular",
        "Bold",
        "Italic",
        "BoldItalic",
    ]


@settings(max_examples=150)
@given(
    words=st.lists(st.text("abcWMfil-", min_size=1, max_size=9), min_size=1, max_size=40),
    width=st.floats(35, 90),
    align=st.sampled_from(["left", "center", "right"]),
)
def test_wrapping_keeps_every_word_and_stays_in_the_box(words, width, align):
    look, setting = Look(align=align), set_text(" ".join(words), width)
    box = Rect(0, 0, width, setting.height)
    drawn = TYPESETTER.draw(setting, look, box, None)
    assert "".join(text.string for text in drawn) == " ".join(words)
    assert all(box.contains(text.ink, 0.4) for text in drawn)


def test_text_shrinks_no_further_than_it_must(make_game):
    def size(words, keys="font_size: 12..6"):
        return texts(laid_out(from_cell(make_game, "word " * words, keys))[0].front)[0].size

    assert size(10) == 12
    assert 6 < (shrunk := size(200)) < 12
    assert errors(from_cell(make_game, "word " * 200, f"font_size: {shrunk + 0.25}"))


def test_forced_lines_that_cannot_fit_name_the_card_and_the_field(make_game):
    problem = the_error(from_cell(make_game, "x\\n" * 24 + "x", "font_size: 9..8"))
    assert str(problem) == (
        'cards.csv:2: error[text-overflow]: "rules" of "Moon Jelly" needs 84.7 mm at 8 pt; '
        "its box has 82.9 mm\n  box: game.yaml:3\n  hint: shorten the text, or lower font_size"
    )


def test_a_word_wider_than_its_box_is_an_error(make_game):
    assert "of width for" in the_error(from_cell(make_game, "W" * 40)).message


@pytest.mark.parametrize("align", ["left", "center", "right"])
@pytest.mark.parametrize("cell", [":dot:", "Gain :dot: now, and then " * 5])
def test_icons_keep_one_height_on_the_baseline_and_touch_nothing(make_game, align, cell):
    [piece] = laid_out(from_cell(make_game, cell, f"align: {align}", "icons: {dot: dot.svg}\n"))
    icons = [
        m.bounds(bounds(item.outline))
        for item, m, _ in leaves(piece.front.items)
        if isinstance(item, Path)
    ]
    runs = texts(piece.front)
    assert len(icons) == cell.count(":dot:")
    for icon in icons:
        assert icon.height == pytest.approx(3.316, abs=0.01)
        assert Rect(3, 3, 57.5, 82.9).contains(icon)
        assert not any(run.ink and icon.overlap(run.ink) for run in runs)
        assert not runs or min(abs(icon.bottom - run.y) for run in runs) == pytest.approx(
            0.423, abs=0.01
        )


def test_a_one_color_icon_takes_the_color_of_its_text(make_game):
    game = from_cell(make_game, ":dot:", "color: blue", "icons: {dot: dot.svg}\n")
    (game / "dot.svg").write_text(DOT.format("currentColor"))
    [(path, _, _)] = leaves(laid_out(game)[0].front.items)
    assert path.fill[:3] == (0, 0, 1)


def visual(text):
    return [word.text for word in set_text(text).lines[0].words if word.text != " "]


def test_hebrew_runs_right_to_left_with_its_numbers_in_order():
    assert visual("קח 12 קלפים") == ["קלפים", "12", "קח"]
    assert visual("Draw שני קלפים now") == ["Draw", "קלפים", "שני", "now"]
    [word] = set_text("שלום").lines[0].words
    assert [glyph.text for glyph in word.glyphs] == list("םולש")


def test_brackets_face_their_content_in_mixed_text():
    assert visual("קח abc (def)") == ["abc", "(def)", "קח"]


def test_arabic_letters_join_and_the_line_starts_at_the_right():
    [word] = set_text("ببب").lines[0].words
    assert len({glyph.id for glyph in word.glyphs if glyph.advance}) == 3
    drawn = TYPESETTER.draw(set_text("خذ 25 بطاقة"), Look(), Rect(0, 0, 100, 10), None)
    assert drawn[-1].ink.right == pytest.approx(100, abs=0.5)
    assert visual("خذ 25 بطاقة") == ["بطاقة", "25", "خذ"]


def test_devanagari_is_shaped_and_still_searchable():
    [word] = set_text("कि").lines[0].words
    assert word.glyphs[1].id == set_text("क").lines[0].words[0].glyphs[0].id, "the vowel goes first"
    [conjunct] = set_text("क्ष").lines[0].words
    assert [glyph.text for glyph in conjunct.glyphs] == ["क्ष"]


@pytest.mark.parametrize("emoji", ["👩‍🚀", "👍🏽", "❤️", "1️⃣"])
def test_an_emoji_sequence_is_one_picture(emoji):
    [word] = set_text(emoji).lines[0].words
    assert sum(bool(glyph.advance) for glyph in word.glyphs) == 1
    assert "Emoji" in word.font.name and all(glyph.id for glyph in word.glyphs)


@pytest.mark.parametrize("char", ["\ue123", "\x07", "\ufffd", "\U000e0fff"])
def test_a_character_that_no_font_has_is_an_error(make_game, char):
    problem = the_error(from_cell(make_game, f"a{char}b"))
    assert (problem.code, str(problem.place)) == ("missing-glyph", "cards.csv:2")
    assert f"U+{ord(char):04X}" in problem.message


def test_a_soft_hyphen_or_a_joiner_prints_nothing():
    assert set_text("ab\xadc\u200b").width == pytest.approx(set_text("abc").width, abs=0.05)


def test_a_soft_hyphen_shows_only_where_the_line_breaks():
    def broken(width):
        setting = set_text("Die Donau\xaddampf\xadschiff fährt", width, font_size=(10, 10))
        assert setting.width <= width
        return ["".join(w.text for w in line.words).replace("\xad", "") for line in setting.lines]

    assert broken(200) == ["Die Donaudampfschiff fährt"]
    whole = set_text("Die Donaudampf", font_size=(10, 10)).width
    assert broken(whole + 2) == ["Die Donaudampf-", "schiff fährt"]
    assert broken(whole + 0.3)[0] == "Die Donau-", "the hyphen must fit too"


@pytest.mark.parametrize("text", ["انظر إلى البطاقة", "שָׁלוֹם עוֹלָם", "कार्ड खींचें", "AVA office"])
def test_letters_print_where_they_were_set(make_game, text):
    """A white outline is drawn from the glyphs' paths, and the black text must lie on it."""
    front = f"{{text: {text}, font_size: 24, background: red, outline: white, outline_width: 0.3}}"
    [piece] = laid_out(make_game(one_card(front)))
    red, green, _ = face_bitmap(piece.front, 300).split()
    letters = red.point(lambda v: 255 * (v < 100))
    ground = ImageChops.subtract(red, green).point(lambda v: 255 * (v > 150))
    assert letters.getbbox()
    assert not ImageChops.multiply(letters.filter(ImageFilter.MaxFilter(3)), ground).getbbox()


def test_french_punctuation_stays_with_its_word():
    broken = set_text("Répétez : « vite ! » ?", width=1).lines
    assert ["".join(w.text for w in line.words).split() for line in broken] == [
        ["Répétez", ":"],
        ["«", "vite", "!", "»", "?"],
    ]
