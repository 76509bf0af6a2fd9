"""Texts that share a size, keep to a shape, run on, or follow a curve."""

import json
import math
import subprocess
from itertools import pairwise

import pypdfium2
import pytest

import ppgen
from building import laid_out, lines, one_card, texts, the_error
from ppgen.commands.reprint import choose_reprint
from ppgen.layout.expand import Expander
from ppgen.model.bounds import Bounds
from ppgen.model.face import Text, leaves
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.font import Font
from ppgen.model.page import page_of
from ppgen.model.paint import BLACK, Stroke
from ppgen.pipeline.job import open_job, prepare
from ppgen.preflight.difference import difference
from ppgen.preflight.letters import LetterPoints
from ppgen.render.pdf import pdf_bytes
from ppgen.render.png import face_bitmap
from ppgen.text.typesetter import Typesetter
from reading import tool


def words(count):
    return " ".join(f"w{n}" for n in range(count))


def said(*faces):
    return " ".join(line for face in faces for line in lines(face)).split()


def sizes(face):
    return sorted({text.size for text in texts(face)})


def ink_of(face):
    """Points on the letters."""
    return [
        matrix.apply(*point)
        for text, matrix, _ in leaves(face.items)
        if isinstance(text, Text)
        for letter in LetterPoints().outlines(text)
        for point in letter
    ]


@pytest.fixture
def deck(make_game):
    """Pieces of 40 mm, with a row for each number of words."""

    def make(front, *counts, rest="", more="", files=None):
        rows = [{"name": f"R{n}", "t": words(count)} for n, count in enumerate(counts)]
        rest = f"data: {json.dumps(rows)}, {rest}"
        return make_game(one_card(front.replace("T,", 'text: "{{ t }}",'), rest, 40) + more, files)

    return make


@pytest.mark.parametrize("height", ["auto", "20"])
def test_a_group_takes_the_largest_size_at_which_all_fit(deck, height):
    def front(size):
        keys = f"font_size: {size}, size_group: a"
        return f"{{column: [{{T, height: {height}, {keys}}}, {{text: Dry as a bone, {keys}}}]}}"

    long, short = laid_out(deck(front("12..5"), 45, 2))
    [size] = sizes(long.front)
    assert sizes(short.front) == [12] and 5 < size < 12
    assert the_error(deck(front(size + 0.25), 45)).code == "text-overflow"


def test_a_group_shrinks_to_make_room_for_a_text_that_cannot(deck):
    boxes = "{T, height: auto, font_size: 12..5, size_group: a}, {text: x, size_group: a}"
    [piece] = laid_out(deck(f"{{column: [{boxes}]}}", 45))
    assert said(piece.front) == [*words(45).split(), "x"] and sizes(piece.front)[1] == 10


def test_a_deck_has_one_size_whichever_row_comes_first(deck):
    [alone] = laid_out(deck("{T, font_size: 12..5}", 60))
    game = deck("{T, font_size: 12..5, size_scope: deck}", 2, 60, 30)
    assert [sizes(piece.front) for piece in laid_out(game)] == [sizes(alone.front)] * 3
    for index in (0, 2):
        job = open_job(game, {})
        [cards] = job.pieces
        [piece] = job.composer.lay_out(cards, cards.rows[index]).pieces
        assert sizes(piece.front) == sizes(alone.front)
    [[chosen]] = choose_reprint(prepare(game, {"select": "1"})).pieces.values()
    assert sizes(chosen.front) == sizes(alone.front)


@pytest.mark.parametrize("keys", ["", "rotate: 90", "valign: bottom", "align: justify"])
@pytest.mark.parametrize(("at", "center"), [("right", (31, 20)), ("center", (20, 20))])
def test_text_keeps_clear_of_a_badge(deck, keys, at, center):
    badge = f"{{at: {at}, width: 12, height: 12, shape: circle, fill: gold, keep_clear: 1}}"
    game = deck(f"{{layers: [{{T, font_size: 12..6, {keys}}}, {badge}]}}", 35, rest="safe: 3")
    face = laid_out(game)[0].front
    assert "".join(text.string for text in texts(face)).replace(" ", "") == words(35).replace(
        " ", ""
    )
    assert 6.9 < min(math.dist(point, center) for point in ink_of(face)) < 10
    assert not ppgen.check(game)


def test_a_text_is_not_kept_from_a_card_without_the_badge(deck):
    badge = "{if: t, at: top-left, width: 20, height: 9, keep_clear: 0}"
    pieces = laid_out(deck(f"{{layers: [{{text: Hi}}, {badge}]}}", 0, 1, 0, rest="safe: 3"))
    assert [round(texts(piece.front)[0].x) for piece in pieces] == [3, 23, 3]


def test_text_fills_a_circle_that_its_rectangle_could_not(deck):
    assert the_error(deck("{T, shape: circle, font_size: 7}", 46)).code == "text-overflow"
    front = "{T, shape: circle, font_size: 7, follow_shape: true}"
    face = laid_out(deck(front, 46, rest="safe: 3"))[0].front
    assert said(face) == words(46).split()
    assert max(math.dist(point, (20, 20)) for point in ink_of(face)) < 17
    assert "no room at 7 pt" in the_error(deck(front, 90)).message


def test_a_text_runs_on_to_more_cards(deck):
    front = (
        '{column: [{text: "{{ piece.part }}/{{ piece.parts }}", height: 5}, {T, overflow: next}]}'
    )
    game = deck(front, 70, 3, rest="count: 2, back: {fill: red}, starter: 1")
    *parts, _, _, _, short = laid_out(game)
    assert [said(piece.front)[0] for piece in (*parts, short)] == ["1/3", "2/3", "3/3", "1/1"]
    assert [word for piece in parts for word in said(piece.front)[1:]] == words(70).split()
    assert {piece.back for piece in parts} == {short.back} and short.copies == 2
    assert len(laid_out(game, starter=True)) == 3
    assert [problem.code for problem in ppgen.check(game)] == ["run-on"]


def test_added_cards_are_counted_in_the_rules(deck):
    more, files = "  r: {rules: r.md, size: a6}", {"r.md": "\\components"}
    game = deck("{T, overflow: next}", 50, 3, rest="count: 2", more=more, files=files)
    assert [piece.copies for piece in laid_out(game)] == [2, 2, 2]
    assert lines(laid_out(game, only=["r"])[0].front) == ["•6 × Cards"]


@pytest.mark.parametrize("back", ["", 'back: {text: "{{ t }}", overflow: back, pad: 1}'])
def test_a_text_runs_on_to_the_back(deck, back):
    long, short = laid_out(deck("{T, overflow: back}", 50, 3, rest=back))
    assert said(long.front, long.back) == words(50).split()
    assert not texts(short.back) if back else short.back is None


@pytest.mark.parametrize(
    ("front", "count", "rest", "why"),
    [
        ("{T, overflow: back}", 50, "back: {fill: red}", "no box there"),
        ("{T, overflow: back}", 50, "back: {fill: red}, hidden: true", "hidden deck"),
        ("{T, overflow: back}", 150, "", "can run on"),
        ("{T, overflow: next, height: 2, font_size: 120}", 5, "", "no room"),
        (
            '{text: "{{ piece.part }} {{ t }}", overflow: next, if: piece.part < 2}',
            50,
            "",
            "no box",
        ),
        ("{T, curve: 90}", 20, "", "its curve has"),
        ("{layers: [{T, curve: 180, height: 5}]}", 7, "", "of height"),
    ],
)
def test_text_that_has_nowhere_to_go_is_an_error(deck, front, count, rest, why):
    fault = the_error(deck(front, count, rest=rest))
    assert fault.code == "text-overflow" and why in fault.message


@pytest.mark.parametrize(
    "keys", ["curve: 330, shape: circle", "curve: -200", "along: M 3 4 C 60 0 0 34 34 30"]
)
def test_curved_words_can_be_found(deck, tmp_path, keys):
    game = deck(f"{{text: To AVAST fluffy otters, italic: true, font_size: 11, {keys}}}", 1)
    assert not ppgen.check(game)
    (pdf := tmp_path / "a.pdf").write_bytes(pdf_bytes([page_of(laid_out(game)[0].front, 0)]))
    poppler = subprocess.run([tool("pdftotext"), pdf, "-"], capture_output=True, text=True).stdout
    pdfium = pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()
    assert poppler.strip() == pdfium == "To AVAST fluffy otters"


def test_the_straight_copy_of_curved_words_leaves_no_ink(deck):
    face = laid_out(deck("{text: Round we go, curve: 200}", 1))[0].front
    [curve] = face.items
    text = curve.reading[0]
    bold = text._replace(font=Font(text.font.data, embolden=0.05), outline=Stroke(BLACK, 1))
    shown = (curve._replace(reading=(copy,)) for copy in (bold, text._replace(x=-100)))
    here, away = (face_bitmap(face._replace(items=(group,)), 100) for group in shown)
    assert here == away


@pytest.mark.parametrize("degrees", [300, -300])
def test_letters_keep_their_spacing_on_a_circle(deck, degrees):
    face = laid_out(deck(f"{{text: HHHHHHHH, shape: circle, curve: {degrees}}}", 1))[0].front
    em, letters = 10 * 25.4 / 72, [(text, matrix) for text, matrix, _ in leaves(face.items)]
    width = letters[0][0].words[0].width * em
    middles = [matrix.apply(text.x + width / 2, -0.3 * em) for text, matrix in letters]
    assert [math.dist(*pair) for pair in pairwise(middles)] == pytest.approx([width] * 7, 0.01)
    assert len({round(math.dist(middle, (20, 20)), 1) for middle in middles}) == 1
    assert middles[0][0] < middles[-1][0] and (middles[0][1] < 20) == (degrees > 0)


def test_a_proof_shows_the_word_that_changed_on_a_curve(deck):
    old, new = (laid_out(deck(f"{{text: One {w} coin, curve: 90}}", 1))[0] for w in ("gold", "tin"))
    [edit] = difference(old.front, new.front, Fingerprints(), Bounds()).edits
    assert edit[1:] == ("One", "gold", "tin", "coin")


def test_a_text_that_follows_a_sector_keeps_its_pad_from_the_rim_and_the_hole(make_game):
    sector = f"{{text: {words(40)}, follow_shape: true, font_size: 14..5, pad: 2}}"
    front = f"{{inner: 15, sectors: [{sector}, {{}}]}}"
    face = laid_out(make_game(one_card(front, "safe: 5", 80)))[0].front
    assert said(face) == words(40).split()
    radii = [math.dist(point, (40, 40)) for point in ink_of(face)]
    assert 16.8 < min(radii) < 19
    assert 31 < max(radii) < 33.2


@pytest.mark.parametrize("front", ["{T, overflow: next}", "\"{{ 'long' }}\""])
def test_game_counts_has_the_added_cards(deck, front):
    text = "{{ game.counts.cards }} cards"
    more = f'  r: {{rules: r.md, size: a6}}\n  aid: {{size: mini, front: {{text: "{text}"}}}}'
    files = {"r.md": text, "layouts/long.yaml": '{text: "{{ t }}", overflow: next}'}
    game = deck(front, 50, 3, rest="count: 2", more=more, files=files)
    for name in "r", "aid":
        assert said(laid_out(game, only=[name])[0].front) == ["6", "cards"]
    (game / "r.md").write_text(f"The game has {text}.")
    codes = {problem.code for problem in ppgen.check(game, editorial=True)}
    assert "run-on" in codes and not codes & {"wrong-count", "stated-count"}


@pytest.mark.parametrize(("total", "warnings"), [("piece.total", 1), ("piece.rows", 0)])
def test_a_total_that_leaves_out_added_cards_is_a_warning(deck, total, warnings):
    front = f'{{column: [{{text: "{{{{ {total} }}}}", height: 5}}, {{T, overflow: next}}]}}'
    codes = [problem.code for problem in ppgen.check(deck(front, 50, 60, 3))]
    assert codes.count("wrong-count") == warnings


def test_a_count_that_changes_itself_is_a_warning(make_game):
    front = "{text: \"{{ 'word ' * (60 if game.counts.cards == 1 else 1) }}\", overflow: next}"
    [problem] = ppgen.check(make_game(one_card(front, size=40)))
    assert problem.code == "wrong-count" and "which has 1" in problem.message


@pytest.mark.parametrize(
    "text", ["{T, height: auto}", "{height: auto, column: [{T, valign: middle, pad: 1}]}"]
)
def test_height_auto_allows_for_what_is_kept_clear(deck, text):
    badge = "{at: top-right, width: 14, height: 14, fill: gold, keep_clear: 1}"
    front = f"{{layers: [{{column: [{text}, {{text: end}}]}}, {badge}]}}"
    face = laid_out(deck(front, 14))[0].front
    *body, end = texts(face)
    assert said(face) == [*words(14).split(), "end"] and len(sizes(face)) == 1
    assert 3 < end.y - body[-1].y < 8
    assert not any(x > 22 and y < 17 for x, y in ink_of(face))
    assert {problem.code for problem in ppgen.check(deck(front, 60))} == {"text-overflow"}


SHRINKS = "{text: '{{ t }}', size_group: g, font_size: 12..6, height: 20}"


def test_the_tries_at_a_piece_share_their_work(deck, monkeypatch):
    expanded, widths = [], []
    expand, set_lines = Expander.expand, Typesetter.set
    monkeypatch.setattr(Expander, "expand", lambda *a: expanded.append(a[1]) or expand(*a))
    monkeypatch.setattr(Typesetter, "set", lambda *a: widths.append(a[3:]) or set_lines(*a))
    [piece] = laid_out(deck(f"{{column: [{SHRINKS}]}}", 30))
    assert sizes(piece.front)[0] < 12
    assert len(widths) == len(set(widths))
    assert len(expanded) == 2 * len(set(expanded))  # without a Fitting, and with one


@pytest.mark.parametrize("side", ["front", "back"])
def test_a_text_that_is_cut_off_is_found_on_a_piece_that_took_several_tries(deck, side):
    stray = "{text: Astray, offset: [-12, 0]}"
    front, back = (stray, "{}") if side == "front" else ("{}", stray)
    game = deck(f"{{layers: [{SHRINKS}, {front}]}}", 30, rest=f"back: {{layers: [{back}]}}")
    assert "cut off" in the_error(game).message


@pytest.mark.parametrize(
    ("shape", "x", "y", "is_cut"),
    [
        ("radius: 10", 0.5, 0, True),
        ("radius: 10", 15, 0, False),
        ("shape: circle", 3, 3, True),
        ("shape: circle", 7, 7, False),
        ("shape: hexagon", 3, 3, True),
        ("shape: hexagon", 19, 18, False),
    ],
)
def test_a_text_is_cut_off_only_by_the_pieces_own_shape(make_game, shape, x, y, is_cut):
    front = f"{{origin: trim, layers: [{{text: H, at: [{x}, {y}]}}]}}"
    game = make_game(one_card(front, shape, 40))
    if is_cut:
        assert "cut off" in the_error(game).message
    else:
        assert said(laid_out(game)[0].front) == ["H"]
