import pytest
from PIL import ImageChops

from building import DOT, laid_out, lines, one_card, texts, the_error
from ppgen.model.face import Path, leaves
from ppgen.model.geometry import bounds
from ppgen.render.png import face_bitmap


@pytest.fixture
def filled(make_game):
    """The rectangles of a layout's fills, on a piece of 100 × 60 mm with no safe area."""

    def rects(layout, rest="safe: 0", files=None):
        [piece] = laid_out(make_game(one_card(layout, rest, "100x60"), files))
        paths = [(item, m) for item, m, _ in leaves(piece.front.items) if isinstance(item, Path)]
        return [tuple(round(v, 2) for v in m.bounds(bounds(p.outline))) for p, m in paths if p.fill]

    return rects


def test_a_row_gives_lengths_first_and_shares_the_rest(filled):
    layout = "{gap: 2, row: [{width: 1cm, fill: red}, {fill: red}, "
    layout += "{width: 3fr, fill: red}, {width: 20%, fill: red}]}"
    assert filled(layout) == [(0, 0, 10, 60), (12, 0, 16, 60), (30, 0, 48, 60), (80, 0, 20, 60)]


def test_a_column_aligns_what_leaves_room_over(filled):
    layout = "{pad: [0, 0, 10, 0], align: center, valign: bottom, "
    layout += "column: [{width: 20, height: 10, fill: red}]}"
    assert filled(layout) == [(40, 40, 20, 10)]


def test_auto_is_as_large_as_the_content(filled):
    layout = (
        '{column: [{height: auto, pad: 1, fill: red, text: "a\\nb", font_size: 10}, {fill: red}]}'
    )
    assert filled(layout) == [(0, 0, 100, 10.47), (0, 10.47, 100, 49.53)]


def test_a_grid_fills_row_by_row(filled):
    layout = "{columns: [20, 1fr], gap: [4, 0], "
    layout += "grid: [{fill: red, height: 16}, {for: n in range(2), fill: red}]}"
    assert filled(layout) == [(0, 0, 20, 16), (20, 0, 80, 16), (0, 20, 20, 40)]


def test_layers_are_placed_by_name_or_by_coordinates(filled):
    box = "width: 10, height: 6, fill: red"
    layout = f"{{layers: [{{at: bottom-right, {box}}}, {{at: [5, 50%], {box}}}, "
    layout += f"{{rotate: 90, offset: [1, 0], {box}}}]}}"
    assert filled(layout) == [(90, 54, 10, 6), (5, 30, 10, 6), (46, 27, 10, 6)]


def test_content_starts_in_the_safe_area_and_backgrounds_fill_the_bleed(filled):
    layout = "{background: red, column: [{fill: blue, bleed: true, height: 10}, {fill: blue}]}"
    assert filled(layout, "bleed: 2") == [(-2, -2, 104, 64), (-2, -2, 104, 15), (3, 13, 94, 44)]


@pytest.mark.parametrize(
    ("fit", "rect"),
    [("contain", (20, 0, 60, 60)), ("cover", (0, -20, 100, 100)), ("stretch", (0, 0, 100, 60))],
)
def test_how_an_image_fits(filled, fit, rect):
    assert filled(f"{{image: a.svg, fit: {fit}}}", files={"a.svg": DOT.format("red")}) == [rect]


def test_use_passes_values_and_its_own_keys_win(make_game):
    files = {"layouts/tag.yaml": '{text: "{{ label }}!", font_size: 8, bold: true}'}
    game = make_game(one_card('{use: tag, with: {label: "{{ 2 * 3 }}"}, font_size: 20}'), files)
    [text] = texts(laid_out(game)[0].front)
    assert (text.string, text.size, text.font.name) == ("6!", 20, "FiraSans-Bold")


def test_each_row_may_choose_its_layout_its_style_and_its_picture(make_game):
    yaml = "styles: {small: {font_size: 7}, large: {font_size: 30}}\n" + one_card(
        '"{{ kind }}"',
        "data: [{kind: a, look: small, art: r.svg}, {kind: a, look: large, art: g.svg}, "
        "{kind: b, look: small, art: b.svg}]",
    )
    layout = '{layers: [{image: "{{ art }}"}, {text: %s, style: "{{ look }}"}]}'
    files = {f"{c[0]}.svg": DOT.format(c) for c in ("red", "green", "blue")}
    pieces = laid_out(make_game(yaml, files | {f"layouts/{k}.yaml": layout % k for k in "ab"}))
    assert [(t.string, t.size) for p in pieces for t in texts(p.front)] == [
        ("a", 7),
        ("a", 30),
        ("b", 7),
    ]
    colors = [face_bitmap(piece.front, 20).getpixel((25, 35)) for piece in pieces]
    assert colors == [(255, 0, 0), (0, 128, 0), (0, 0, 255)]


def test_each_deck_numbers_its_own_copies(make_game):
    from ppgen.pipeline.job import prepare

    deck = '{size: poker, count: %d, front: {text: "{{ piece.number }}/{{ piece.total }}"}}'
    job = prepare(make_game(f"components: {{a: {deck % 3}, b: {deck % 5}}}"), {})
    printed = [lines(piece.front)[0] for pieces in job.pieces.values() for piece in pieces]
    assert printed == ["1/3", "2/3", "3/3", "1/5", "2/5", "3/5", "4/5", "5/5"]


def test_values_that_are_equal_as_numbers_still_print_as_typed(make_game):
    game = make_game(one_card('{text: "{{ N }}"}', "data: [{n: 7}, {n: 007}, {n: +7}]"))
    assert [lines(piece.front) for piece in laid_out(game)] == [["7"], ["007"], ["+7"]]


def test_a_layout_can_picture_a_piece(make_game):
    yaml = one_card('{image: "piece:tokens/two/back"}') + (
        '  tokens: {size: 20, data: [one, two], front: {}, back: {text: "{{ name }}"}}'
    )
    assert lines(laid_out(make_game(yaml))[0].front) == ["two"]


@pytest.mark.parametrize(
    ("layout", "code", "words"),
    [
        (
            "{column: [{height: 50}, {height: 50}]}",
            "box-overflow",
            "need 100 mm of height; it has 82.9",
        ),
        ("{row: [{height: 90}]}", "box-overflow", "need 90 mm"),
        ("{layers: [{text: Edge, at: [55, 0], width: 20}]}", "text-overflow", "cut off"),
        (
            "{pad: 20, column: [{clip: true, layers: [{text: Edge, offset: [-3, 0]}]}]}",
            "text-overflow",
            "cut off",
        ),
        ("{text: a, image: b.png}", "bad-layout", "text and image"),
        ("{row: [{at: top-left}]}", "bad-layout", "no effect"),
        ('{image: "piece:cards"}', "bad-value", "itself"),
        ("{pad: 40, text: a}", "text-overflow", "its box has"),
    ],
)
def test_what_cannot_be_laid_out_is_an_error(make_game, layout, code, words):
    problem = the_error(make_game(one_card(layout)))
    assert problem.code == code and words in problem.message and problem.hint


FRAME = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><path d="M0 0h40v30H0z" '
    'fill="navy"/><circle cx="12" cy="12" r="7" fill="gold"/></svg>'
)


@pytest.mark.parametrize("own", [0, 1])
@pytest.mark.parametrize(
    "front",
    [
        "{background: frame.svg}",
        "{background: frame.svg, fit: tile, tile_size: 7}",
        "{background: [navy, red], gradient: 30}",
        "{fill: [navy, red], bleed: true}",
        "{image: frame.svg, fit: cover, bleed: true}",
        "{image: frame.svg, fit: stretch, bleed: true, rotate: 90}",
        "{column: [{background: frame.svg, fit: tile, tile_size: 7}, {background: frame.svg}]}",
    ],
)
def test_more_bleed_is_filled_and_moves_nothing_within_the_trim(make_game, front, own):
    game = make_game(one_card(front, f"bleed: {own}", "40x30"), {"frame.svg": FRAME})
    proofed, bled = (laid_out(game, bleed=bleed)[0].front for bleed in (0, 4))
    moved = ImageChops.difference(face_bitmap(proofed, 127), face_bitmap(bled, 127))
    assert moved.crop((1, 1, 199, 149)).convert("L").getextrema()[1] < 12
    assert face_bitmap(bled, 127, 4).getchannel("B").getextrema()[1] < 160, "no paper shows"


def test_boxes_that_recur_follow_each_row(make_game):
    """What is kept from one card for the next must not outlive a difference between them."""
    front = """{row: [{width: auto, text: "{{ name }}"}, {text: "{{ n }}", color: "{{ ink }}"}]}"""
    rows = "[{name: i, n: 1, ink: red}, {name: WWW, n: 1, ink: red}, {name: i, n: 1, ink: blue}]"
    a, b, c = (texts(p.front)[1] for p in laid_out(make_game(one_card(front, f"data: {rows}"))))
    assert a.x == c.x < b.x and a.color == b.color != c.color
