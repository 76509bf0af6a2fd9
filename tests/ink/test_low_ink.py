import io

import pytest
from PIL import Image, ImageChops, ImageStat

import ppgen
from building import DOT, laid_out, one_card, texts
from ppgen.ink.low_ink import low_ink
from ppgen.model.face import Path, leaves
from ppgen.model.geometry import bounds
from ppgen.render.png import face_bitmap
from reading import picture, read


def coverage(image):
    """The mean of cyan, magenta and yellow, from 0 for bare paper to 1 for black."""
    return 1 - sum(ImageStat.Stat(image).mean) / 765


def spared(game):
    pieces = laid_out(game)
    return [face_bitmap(piece.front, 100) for piece in low_ink(pieces, pieces)]


def differ(a, b):
    return ImageChops.difference(a, b).getbbox() is not None


# Fewer pixels overstate the thin lines of low ink, which two of the decks can afford.
@pytest.mark.parametrize(
    ("game", "deck", "dpi"),
    [("scooped", "cards", 150), ("rack-up", "cards", 150), ("doodle-guess", "topic-cards", 300)],
)
def test_the_bundled_decks_take_70_percent_less_and_keep_their_words(tmp_path, game, deck, dpi):
    inks, words = [], []
    for low in (False, True):
        pdf = ppgen.build(game, out=tmp_path, only=[deck], low_ink=low).files[0].read_bytes()
        pages = read(pdf)
        fronts = range(0, len(pages), 8)  # every fourth sheet; all have the same back
        back = coverage(picture(pdf, 1, dpi).reduce(6))
        inks.append(sum(coverage(picture(pdf, n, dpi).reduce(6)) + back for n in fronts))
        words.append([page.text for page in pages])
    assert inks[1] <= 0.3 * inks[0] and words[0] == words[1]


def test_fills_become_outlines_and_light_text_dark(make_game):
    front = "{background: navy, pad: 5, column: [{fill: maroon, text: Hi, color: white}]}"
    pieces = laid_out(make_game(one_card(front)))
    [piece] = low_ink(pieces, pieces)
    image = face_bitmap(piece.front, 254)
    assert image.getpixel((20, 400)) == image.getpixel((300, 400)) == (255, 255, 255)
    red, green, _ = image.getpixel((80, 400))
    assert red > green + 40, "the outline keeps the fill's hue"
    assert texts(piece.front)[0].color.luminance < 0.1


@pytest.mark.parametrize(
    "front",
    [
        '{background: "{{ name }}"}',
        '{fill: "{{ name }}"}',
        '{image: "{{ name }}.svg"}',
        '{layers: [{image: "{{ name }}.svg", fit: tile}, {text: Same}]}',
    ],
)
def test_cards_that_differed_still_do(make_game, front):
    files = {f"{name}.svg": DOT.format(name) for name in ("pink", "lightblue")}
    assert differ(*spared(make_game(one_card(front, "data: [pink, lightblue]"), files)))


@pytest.mark.parametrize("front", ["{background: navy}", "{fill: navy}"])
@pytest.mark.parametrize("net", ["size: 30, shape: cube", "shape: tuck-box, holds: cards"])
def test_no_line_is_left_on_a_fold_or_beside_a_cut(make_game, net, front):
    game = make_game(
        f"components: {{net: {{{net}, safe: 0, front: {front}}},"
        " cards: {size: poker, count: 60, front: {fill: red}}}"
    )
    pieces = laid_out(game, only=["net"])
    face = low_ink(pieces, pieces)[0].front
    image = face_bitmap(face._replace(cut=None), 254).convert("L")
    for fold in face.folds:
        x, y = (round(10 * n) for n in bounds((fold,)).center)
        assert image.crop((x - 1, y - 1, x + 2, y + 2)).getextrema()[0] > 220
    if "background" in front:
        assert image.histogram()[235] > 5000, "glue tabs stay gray"


def test_a_pattern_stays_only_where_it_varies(make_game):
    files = {f"{name}.svg": DOT.format(name) for name in ("red", "blue")}

    def tiled(image):
        front = f'{{column: [{{image: "{image}.svg", fit: tile}}, {{text: "{{{{ name }}}}"}}]}}'
        game = make_game(one_card(front, "data: [red, blue]"), files)
        return [coverage(card.crop((20, 20, 230, 150))) > 0 for card in spared(game)]

    assert tiled("{{ name }}") == [True, True] and tiled("red") == [False, False]


def test_a_tokens_color_survives_as_a_ring(make_game):
    front = '{shape: circle, fill: "{{ name }}", stroke: black, stroke_width: 0.7}'
    images = spared(make_game(one_card(front, "data: [gold, skyblue]", size=25)))
    for image in images:
        colorful = sum(image.convert("HSV").getchannel("S").histogram()[80:])
        assert colorful > 0.05 * image.width * image.height


@pytest.mark.parametrize(("fill", "stays"), [("#e9f8f2", False), ("navy", True)])
def test_a_tone_on_tone_drawing_goes_with_its_ground(make_game, fill, stays):
    front = f'{{fill: "{fill}", image: a.svg, fit: cover}}'
    ray = '<svg viewBox="0 0 9 9"><path d="M0 0L9 9H7Z" fill="white"/></svg>'
    [image] = spared(make_game(one_card(front), {"a.svg": ray}))
    assert (coverage(image.crop((20, 20, 230, 330))) > 0) == stays


def test_a_tint_that_tells_pieces_apart_survives_as_a_ring(make_game):
    front = '{layers: [{width: 9, height: 45, image: a.svg, fit: stretch, tint: "{{ name }}"}]}'
    game = make_game(one_card(front, "data: [red, blue]"), {"a.svg": DOT.format("currentColor")})
    red, blue = ([image.getpixel((x, 175)) for x in range(105, 125)] for image in spared(game))
    assert sum(r > b + 80 for r, _, b in red) >= 3 and sum(b > r + 80 for r, _, b in blue) >= 3


@pytest.mark.parametrize("upper", ["fill: {}", "image: {}.svg, fit: stretch"])
@pytest.mark.parametrize("top", [10, 15], ids=["abutting", "overlapping"])
@pytest.mark.parametrize(("color", "shows"), [("pink", False), ("navy", True)])
def test_fills_of_one_color_have_no_line_between_them(make_game, upper, top, color, shows):
    front = (
        "{layers: [{at: [5, 30], width: 40, height: 30, fill: pink},"
        f" {{at: [15, {top}], width: 20, height: 20, {upper.format(color)}}}]}}"
    )
    [image] = spared(make_game(one_card(front), {f"{color}.svg": DOT.format(color)}))
    assert (coverage(image.crop((85, 100, 135, 200))) > 0) == shows
    assert coverage(image.crop((40, 100, 60, 200))) > 0, "the rest of that edge stays"


def test_white_on_bare_paper_has_no_edge(make_game):
    [image] = spared(make_game(one_card("{layers: [{width: 30, height: 30, fill: white}]}")))
    assert coverage(image) == 0


@pytest.mark.parametrize(("fill", "shows"), [("#f3dca6", False), ("#a5b592", True)])
def test_shading_in_a_drawing_is_not_outlined(make_game, fill, shows):
    svg = (
        '<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="#f0d494"/>'
        f'<circle cx="4.5" cy="4.5" r="2" fill="{fill}"/></svg>'
    )
    [image] = spared(make_game(one_card("{image: a.svg}"), {"a.svg": svg}))
    assert (coverage(image.crop((50, 100, 200, 250))) > 0) == shows


@pytest.mark.parametrize(("words", "color"), [("", (0x57, 0x3A, 0x28)), ("3", (255, 255, 255))])
def test_a_small_detailed_drawing_stays_whole_unless_words_lie_on_it(make_game, words, color):
    dots = "".join(f'<circle cx="{n}" cy="1" r=".4" fill="#30{n:02}00"/>' for n in range(1, 14))
    svg = f'<svg viewBox="0 0 14 14"><rect width="14" height="14" fill="#573a28"/>{dots}</svg>'
    figure = f'{{text: "{words}", color: white, align: center, valign: middle}}'
    front = f"{{layers: [{{width: 9, height: 9, image: a.svg}}, {figure}]}}"
    [image] = spared(make_game(one_card(front), {"a.svg": svg}))
    assert image.getpixel((135, 185)) == color


def test_a_masked_photograph_keeps_its_shape(make_game):
    Image.new("RGB", (400, 400), "navy").save(data := io.BytesIO(), "PNG")
    disk = '<svg viewBox="0 0 10 10"><circle cx="5" cy="5" r="4"/></svg>'
    front = "{layers: [{width: 30, height: 30, image: a.png, mask: m.svg}]}"
    [image] = spared(make_game(one_card(front), {"a.png": data.getvalue(), "m.svg": disk}))
    assert 0.25 < coverage(image.crop((115, 165, 135, 185))) < 0.45
    assert image.getpixel((72, 122)) == (255, 255, 255)


def test_body_text_stays_dark_and_pips_stay_solid(make_game):
    pip = "{width: 23, height: 23, image: pip.svg}"
    svg = '<svg viewBox="0 0 100 100"><circle cx="50" cy="50" r="9"/></svg>'
    front = f"{{layers: [{pip}, {{text: Body, font_size: 12, color: black}}]}}"
    pieces = laid_out(make_game(one_card(front), {"pip.svg": svg}))
    face = low_ink(pieces, pieces)[0].front
    assert texts(face)[0].color.luminance == 0
    assert face_bitmap(face, 254).convert("L").getpixel((317, 444)) < 100


def test_a_small_dark_badge_does_not_swallow_its_mark(make_game):
    svg = (
        '<svg viewBox="0 0 10 10"><circle cx="5" cy="5" r="5"/>'
        '<path d="M3 5H7" stroke="white"/></svg>'
    )
    front = "{layers: [{width: 4.5, height: 4.5, image: a.svg}]}"
    pieces = laid_out(make_game(one_card(front), {"a.svg": svg}))
    image = face_bitmap(low_ink(pieces, pieces)[0].front, 254).convert("L")
    assert image.getpixel((317, 434)) == 255 and image.getpixel((317, 444)) < 200


def test_a_white_symbol_on_a_dark_card_does_not_vanish(make_game):
    front = "{background: black, layers: [{image: a.svg, width: 2, height: 2}]}"
    assert coverage(spared(make_game(one_card(front), {"a.svg": DOT.format("white")}))[0]) > 0


def test_a_picture_becomes_a_sketch(make_game):
    photo = Image.new("RGB", (500, 700), "navy")
    photo.paste("darkred", (150, 200, 350, 500))
    photo.save(data := io.BytesIO(), "PNG")
    [image] = spared(make_game(one_card("{background: a.png}"), {"a.png": data.getvalue()}))
    assert coverage(image) < 0.15 and image.convert("L").getextrema()[0] < 150


def test_a_picture_of_few_pixels_is_not_all_outline(make_game):
    art = Image.new("RGB", (3, 3), "red")
    art.putpixel((1, 1), (0, 0, 255))
    art.putpixel((0, 2), (0, 200, 0))
    art.save(data := io.BytesIO(), "PNG")
    [image] = spared(make_game(one_card("{image: a.png}"), {"a.png": data.getvalue()}))
    assert coverage(image) < 0.15 and image.convert("L").getextrema()[0] < 150


def test_grayscale_leaves_no_color_on_any_page(make_game, tmp_path):
    Image.new("RGBA", (600, 600), (0, 200, 0, 200)).save(data := io.BytesIO(), "PNG")
    front = "{background: [red, blue], column: [{image: a.png}, {text: a, color: gold}]}"
    game = make_game(one_card(front), {"a.png": data.getvalue()})
    [pdf] = ppgen.build(game, out=tmp_path / "out", grayscale=True).print_files
    for index in (0, 2):
        page = picture(pdf, index, 40)
        assert coverage(page) > 0.005 and page.convert("HSV").getchannel("S").getextrema()[1] == 0


@pytest.mark.parametrize(
    ("keys", "spot"),
    [
        ("shape: standee", (0.5, 0.2)),
        ("shape: cube", (0.5, 0.4)),
        ("shape: d4", (0.5, 0.5)),
        ("shape: divider, tab: {}", (0.5, 0.6)),
    ],
)
def test_a_panel_keeps_a_tint_of_the_color_that_sets_it_apart(make_game, keys, spot):
    def inked(colors):
        rows = ", ".join(f"{{c: {color}, n: {n}}}" for n, color in enumerate(colors))
        game = one_card('{background: "{{ c }}"}', f"{keys}, data: [{rows}]", "30")
        pieces = laid_out(make_game(game))
        image = face_bitmap(low_ink(pieces, pieces)[0].front, 50).convert("RGB")
        return image.getpixel((int(spot[0] * image.width), int(spot[1] * image.height)))

    red, green, blue = inked(["red", "blue"])
    assert red == 255 and 170 < green == blue < 230
    assert inked(["red", "red"]) == (255, 255, 255)


def test_a_spinners_arrow_has_no_frame(make_game):
    pieces = laid_out(make_game(one_card("{background: red}", "shape: spinner", "60")))
    assert [piece.front.items for piece in low_ink(pieces, pieces)] == [(), ()]


@pytest.mark.parametrize("sides", [4, 8, 10, 12, 20])
def test_every_face_of_a_color_die_keeps_its_tint(make_game, sides):
    front = """{background: "{{ 'red' if panel.number % 2 else 'blue' }}"}"""
    pieces = laid_out(make_game(one_card(front, f"shape: d{sides}", "16")))
    paths = [p for p, _, _ in leaves(low_ink(pieces, pieces)[0].front.items) if isinstance(p, Path)]
    assert sum(bool(p.fill and p.fill.red != p.fill.blue) for p in paths) == sides


def test_a_translucent_panel_clears_the_art_beneath_its_words(make_game):
    def card(beneath, words):
        panel = f'{{fill: "#ffffffb0", height: 20, at: center, text: "{words}"}}'
        return spared(make_game(one_card(f"{{layers: [{beneath}, {panel}]}}")))[0]

    art = "{line: [[5, 35], [50, 45]]}"
    assert not differ(card(art, "Draw"), card("{}", "Draw"))
    assert differ(card(art, ""), card("{}", ""))
    assert differ(card("{text: Seen, valign: middle}", "Draw"), card("{}", "Draw"))


def test_a_pale_icon_is_darkened(make_game):
    front = '{text: ":sun:", font_size: 12}'
    game = make_game("icons: {sun: sun.svg}\n" + one_card(front), {"sun.svg": DOT.format("#fd6")})
    assert spared(game)[0].convert("L").getextrema()[0] < 120


def test_a_wide_arrow_keeps_its_shaft(make_game):
    pieces = laid_out(make_game(one_card("{line: [[5, 9], [50, 9]], arrow: end, stroke_width: 3}")))
    shaft, head = (leaf for leaf, _, _ in leaves(low_ink(pieces, pieces)[0].front.items))
    assert (shaft.stroke.width, shaft.stroke.color) == (3, head.fill)
