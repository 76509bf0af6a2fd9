import math

import pytest

from building import laid_out, one_card, texts, the_error
from ppgen.model.geometry import bounds


def length(outline):
    return sum(math.dist(*c.points()) for c in outline)


def test_a_cube_has_twelve_folds_and_one_cut(make_game):
    [piece] = laid_out(make_game(one_card('{text: "{{ panel.number }}"}', "shape: cube", "20")))
    face = piece.front
    assert length(face.folds) == pytest.approx(12 * 20), "five between panels, seven at tabs"
    assert len(face.cut) == 1 and bounds(face.cut) == pytest.approx(face.trim, abs=0.001)
    assert sorted(text.string for text in texts(face)) == [*"123456", *["glue"] * 7]


def box(make_game, count, more="", **options):
    yaml = one_card(
        '{text: "{{ panel.name }} {{ panel.width }} {{ panel.height }}", font_size: 4}',
        f"shape: tuck-box, holds: deck, {more}",
    )
    pieces = laid_out(
        make_game(yaml + f"  deck: {{size: poker, count: {count}, front: {{}}}}"), **options
    )
    words = [text.string.split() for piece in pieces for text in texts(piece.front)]
    return pieces, {name: sorted(map(float, size)) for name, *size in words if size}


def test_a_tuck_box_is_sized_from_its_deck(make_game):
    [piece], panels = box(make_game, 100, "thickness: 0.3")
    assert panels["front"] == panels["back"] == [64.5, 89.9]
    assert panels["left"] == panels["right"] == [31, 89.9]
    assert panels["top"] == panels["bottom"] == [31, 64.5]
    assert [contour.closed for contour in piece.front.cut] == [True, False, False], "two slits"


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_box_too_large_for_the_paper_comes_in_two_parts(make_game, paper):
    pieces, panels = box(make_game, 108, "sleeved: true", paper=paper)
    assert len(pieces) == 2 and panels["left"] == [55, 92.9] and len(panels) == 6
    assert all(max(piece.front.size) < 269 and min(piece.front.size) < 200 for piece in pieces)


def test_panels_fold_only_where_they_meet(make_game):
    panels = "[{at: [0, 0], size: 40x30}, {at: [10, 30], size: 20x10, tabs: bottom}]"
    [piece] = laid_out(make_game(one_card("{}", f"shape: net, panels: {panels}")))
    assert length(piece.front.folds) == pytest.approx(20 + 20)


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ("at: [10, 10]", "overlaps"),
        ("at: [30, 0]", "falls apart"),
        ("at: [20, 0], tabs: left", "glue tab lies on"),
    ],
)
def test_a_net_that_could_not_be_made_is_an_error(make_game, second, words):
    panels = f"[{{at: [0, 0], size: 20}}, {{size: 20, {second}}}]"
    assert words in the_error(make_game(one_card("{}", f"shape: net, panels: {panels}"))).message


def test_a_box_holds_several_decks_and_keeps_text_out_of_its_notch(make_game):
    decks = "  a: {size: poker, count: 40, front: {}}\n  b: {size: tarot, count: 10, front: {}}"
    keys = "shape: tuck-box, holds: [a, b], thickness: 0.4"
    front = """{if: panel.name == 'left', text: "{{ panel.width }} {{ panel.height }}"}"""
    [piece] = laid_out(make_game(one_card(front, keys) + decks), paper="a3")
    assert texts(piece.front)[0].string == "121.65 21"
    front = "{if: panel.name == 'front', text: A long title, font_size: 20, align: center}"
    assert "cut off" in the_error(make_game(one_card(front, keys) + decks), paper="a3").message


@pytest.mark.parametrize(
    ("deck", "box", "duplex", "depth"),
    [
        ("back: {}", "", "long", 17),
        ("back: {}", "", "fold", 33),
        ("back: {}", "", "none", 17),
        ("back: {}, two_sided: true", "", "none", 33),
        ("", "", "fold", 17),
        ("back: {}", "thickness: 0.4", "fold", 21),
    ],
)
def test_a_box_is_deeper_for_cards_that_are_glued(make_game, deck, box, duplex, depth):
    front = """{if: panel.name == 'left', text: "{{ panel.height }}"}"""
    yaml = one_card(front, f"shape: tuck-box, holds: deck, {box}")
    yaml += f"  deck: {{size: poker, count: 50, front: {{}}, {deck}}}"
    pieces = laid_out(make_game(yaml), duplex=duplex, paper="a3")
    assert float(texts(pieces[0].front)[0].string) == depth


@pytest.mark.parametrize("shape", ["box", "tuck-box"])
def test_a_box_that_holds_itself_is_an_error_and_is_not_left_out(make_game, shape):
    yaml = one_card("{}") + f"  case: {{shape: {shape}, holds: case, front: {{}}}}"
    assert 'cannot hold the box "case"' in the_error(make_game(yaml)).message
