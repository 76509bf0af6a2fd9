"""Shadows, fades, masks, frames and the rest, on their way through every stage."""

import io
import subprocess

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat
from pypdf import PdfReader, PdfWriter

import ppgen
from building import laid_out, one_card, texts, the_error
from outside_files import add_page, text
from ppgen.export.flatten import Flattener
from ppgen.export.inks import Separator
from ppgen.export.layers import Layers
from ppgen.export.separate import Separations
from ppgen.ink.low_ink import low_ink, low_ink_face
from ppgen.ink.recolor import grayscale
from ppgen.model.bounds import Bounds
from ppgen.model.face import Path, leaves
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import bounds
from ppgen.model.identity import distinct
from ppgen.model.page import page_of
from ppgen.preflight.difference import difference
from ppgen.render.pdf import pdf_bytes
from ppgen.render.png import face_bitmap
from reading import assert_sound, color_at, read, tool

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">{}</svg>'
DISC = '<circle cx="10" cy="10" r="10" fill="{}"/>'
CORNERS = '<path d="M0 0h20v20H0z" fill="blue"/><path d="M0 0h5v5H0zM15 15h5v5h-5z" fill="red"/>'
ICONS = """icons:
  pip: {use: {shape: circle, fill: "{{ value }}"}}
  mana: {use: {shape: circle, fill: blue, color: white, font_size: 16, text: "{{ value }}"}}
"""


def png(picture):
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture(scope="module")
def files():
    halves = Image.new("RGB", (1000, 500), "blue")
    halves.paste("red", (0, 0, 500, 500))
    cutout = Image.new("RGBA", (500, 500))
    cutout.paste("red", (0, 0, 250, 250))
    writer = PdfWriter()
    add_page(writer, (20, 20), "1 0 0 rg 0 0 60 60 re f")
    add_page(writer, (20, 20), text("Leaf", 5, 40) + "0 0 1 rg 0 0 60 28 re f")
    writer.write(pdf := io.BytesIO())
    return {
        "halves.png": png(halves),
        "cutout.png": png(cutout),
        "levels.png": png(halves.getchannel("R")),
        "disc.svg": SVG.format(DISC.format("green")),
        "corners.svg": SVG.format(CORNERS),
        "sheet.svg": SVG.format(
            '<path id="a" d="M0 0h5v5H0z"/><path id="b" d="M9 9h5v5H9z" fill="blue"/>'
        ),
        "art.pdf": pdf.getvalue(),
    }


@pytest.fixture
def game(make_game, files):
    """A piece of 40 mm, whose one box runs from 10 to 30 each way."""

    def make(keys, top="", rest=""):
        return make_game(
            ICONS + top + one_card(f"{{layers: [{{{keys}}}]}}", f"safe: 10, {rest}", 40), files
        )

    return make


def front(game):
    return laid_out(game)[0].front


def apart(one, other):
    size = tuple(map(min, one.size, other.size))
    soft = (each.crop((0, 0, *size)).filter(ImageFilter.BoxBlur(2)) for each in (one, other))
    return max(ImageStat.Stat(ImageChops.difference(*soft)).mean)


def ink(picture):
    return 255 - ImageStat.Stat(picture.convert("L")).mean[0]


LETTER = "text: I, font: Fira Sans Black, font_size: 40, align: center, valign: middle, color: blue"
# What the box states, what it states once it is edited, and the colors at some points.
EFFECTS = {
    "stops": ("fill: [red 0% 25%, blue 25%]", "25%", "50%", {(20, 14): RED, (20, 16): BLUE}),
    "fade": (
        "fill: [red 20%, transparent 80%]",
        "80%",
        "90%",
        {(20, 12): RED, (20, 20): (255, 128, 128), (20, 28): WHITE},
    ),
    "hard box": (
        "fill: red, shadow: blue, shadow_offset: [3, 3]",
        "blue",
        "green",
        {(31, 31): BLUE, (31, 11): WHITE},
    ),
    "hollow box": (
        "stroke: red, shadow: blue, shadow_offset: [3, 3]",
        "blue",
        "green",
        {(31, 31): BLUE, (20, 20): WHITE},
    ),
    "soft box": (
        "fill: red, shadow: black, shadow_offset: [5, 0], shadow_blur: 2",
        "blur: 2",
        "blur: 3",
        {(31, 20): BLACK, (35, 20): (128, 128, 128), (39, 20): WHITE},
    ),
    "hard text": (
        f"{LETTER}, shadow: red, shadow_offset: [6, 0]",
        "red",
        "gold",
        {(20, 20): BLUE, (26, 20): RED},
    ),
    "soft text": (f"{LETTER}, shadow: navy, shadow_blur: 1", "navy", "red", {(20, 20): BLUE}),
    "picture's shadow": (
        "image: cutout.png, shadow: blue, shadow_offset: [4, 4], shadow_blur: 1",
        "blue",
        "black",
        {(22, 22): BLUE, (30, 30): WHITE},
    ),
    "corners": (
        "fill: red, radius: [10, 0, 4, 0]",
        "4",
        "5",
        {(12, 12): WHITE, (29.5, 10.5): RED, (29.5, 29.5): WHITE, (28, 28): RED},
    ),
    "focus": (
        "image: halves.png, fit: cover, focus: [60%, 0%], zoom: 1.25",
        "60",
        "70",
        {(14, 20): RED, (16, 20): BLUE},
    ),
    "flip": ("image: halves.png, flip: horizontal", "horizontal", "none", {(12, 20): BLUE}),
    "flipped focus": (
        "image: halves.png, fit: cover, focus: left, flip: both",
        "left",
        "top",
        {(12, 20): RED, (28, 20): RED},
    ),
    "gradient mask": (
        "image: halves.png, fit: stretch, mask: [black 20%, transparent 80%]",
        "80",
        "90",
        {(12, 12): RED, (28, 20): (128, 128, 255), (12, 28): WHITE},
    ),
    "vector mask": (
        "fill: red, mask: disc.svg",
        "disc.svg",
        "cutout.png",
        {(11, 11): WHITE, (20, 20): RED},
    ),
    "alpha mask": (
        "fill: [blue 60%, transparent], mask: cutout.png",
        "cutout",
        "levels",
        {(15, 15): BLUE, (25, 15): WHITE},
    ),
    "gray mask": (
        "fill: blue, mask: levels.png, shadow: red, shadow_offset: [3, 0]",
        "levels",
        "cutout",
        {(15, 25): BLUE, (22, 25): RED, (25, 25): WHITE},
    ),
    "frame": (
        "background: corners.svg, fit: frame, slice_width: 3, height: 10",
        "width: 3",
        "width: 2",
        {(12.5, 17.5): RED, (13.5, 17): BLUE, (12, 18.5): BLUE, (28, 23): RED, (9, 20): WHITE},
    ),
    "pdf": ("image: art.pdf#2", "#2", "#1", {(20, 25): BLUE, (28, 12): WHITE}),
    "drawing by id": ("image: sheet.svg#b", "#b", "#a", {(11, 11): BLUE, (29, 29): BLUE}),
    "layout as a picture": ('image: ":pip(red):"', "red", "blue", {(20, 20): RED, (11, 11): WHITE}),
    "text with a layout icon": (
        'text: ":mana(I):", font_size: 40',
        "mana(I)",
        "pip(red)",
        {(13, 18): BLUE, (17.3, 18.5): WHITE},
    ),
    "curved text": (f"{LETTER}, curve: 30", "middle", "top", {(20, 20): BLUE}),
    "text along a path": (f"{LETTER}, along: M 5 0 V 20", "M 5", "M 6", {(20, 20): BLUE}),
    "text in a shape": (
        f"{LETTER}, shape: circle, follow_shape: true",
        "circle",
        "circle, pad: [1, 0, 0, 0]",
        {(20, 20): BLUE},
    ),
    "spin": ("height: 4, fill: red, spin: 90", "90", "45", {(20, 12): RED, (12, 20): WHITE}),
}


@pytest.fixture(scope="module")
def separator():
    return Separator(None, None)


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_goes_through_every_stage(game, tmp_path, separator, name):
    keys, old, new, colors = EFFECTS[name]
    in_helvetica = ["unembedded-font"] if "art.pdf" in keys else []
    assert [problem.code for problem in ppgen.check(game(keys))] == in_helvetica
    face = front(game(keys))
    drawn = face_bitmap(face, 100)
    for at, color in colors.items():
        assert color_at(drawn, *at) == pytest.approx(color, abs=16), at

    def poppler(face):
        (pdf := tmp_path / "face.pdf").write_bytes(pdf_bytes([page_of(face, 0)]))
        run = subprocess.run([tool("pdftoppm"), "-r", "100", pdf], capture_output=True)
        assert run.stderr == b""
        return Image.open(io.BytesIO(run.stdout))

    assert apart(poppler(face), drawn) < 2.5
    words = [word.text for word in read(tmp_path / "face.pdf")[0].words]
    assert words == (["I"] if "text" in name else ["Leaf"] if name == "pdf" else [])

    assert apart(face_bitmap(grayscale().face(face), 100), drawn.convert("L").convert("RGB")) < 1.5
    assert ink(face_bitmap(low_ink_face(face), 100)) < 0.7 * ink(drawn)

    separations = Separations(separator, lambda picture: picture.derived(separator.pixels))
    plates = Flattener(separator.most, 100).face(separations.face(face))
    assert not any(map(Layers().is_translucent, plates.items))
    assert not any(
        getattr(leaf, "picture", None) and leaf.picture.mode != "CMYK"
        for leaf, _, _ in leaves(plates.items)
    )
    assert apart(face_bitmap(plates, 100).convert("L"), drawn.convert("L")) < 12

    prints = Fingerprints()
    assert prints.face(front(game(keys))) == prints.face(face)
    edited = front(game(keys.replace(old, new)))
    assert prints.face(edited) != prints.face(face)
    found = difference(face, edited, prints, Bounds())
    assert found.new.areas and found.new.areas != [face.trim]
    assert [edit.old for edit in found.edits] == (["Leaf"] if "art.pdf" in keys else [])


@pytest.mark.parametrize(
    "keys", ['text: "{{ n }}", fill: white', 'image: halves.png, fit: cover, zoom: "{{ n }}"']
)
def test_a_soft_shadow_is_made_and_stored_once(game, monkeypatch, keys):
    from ppgen.render import png as rendering

    made = []
    monkeypatch.setattr(rendering, "face_bitmap", lambda *a: made.append(a) or face_bitmap(*a))
    keys += ", radius: 2, shadow: black, shadow_blur: 1"
    pieces = laid_out(game(keys, rest="data: [{n: 1}, {n: 2}, {n: 3}]"))
    pdf = pdf_bytes([page_of(piece.front, 0) for piece in pieces])
    assert (len(made), pdf.count(b"/SMask")) == (1, 1)


def test_a_soft_shadow_is_hashed_by_what_casts_it_and_not_by_its_pixels(game, monkeypatch):
    def hashed(blur):
        return Fingerprints().face(front(game(f"text: Dusk, shadow: navy, shadow_blur: {blur}")))

    before = hashed(1)
    monkeypatch.setattr(ImageFilter, "GaussianBlur", ImageFilter.BoxBlur)
    assert hashed(1) == before != hashed(1.01)


def test_a_pdf_page_stays_vector_and_keeps_its_own_colors(game, tmp_path):
    face = front(game("image: art.pdf#2, fill: red"))
    (pdf := tmp_path / "out.pdf").write_bytes(pdf_bytes([page_of(face, 0)]))
    assert_sound(pdf)
    assert not PdfReader(pdf).pages[0].images
    assert min(face_bitmap(face, 200).crop((90, 90, 220, 150)).getchannel("R").tobytes()) < 50


@pytest.mark.parametrize(
    ("keys", "top", "said"),
    [
        ("image: art.pdf", "", "has 2 pages"),
        ("background: art.pdf#3", "", "has no page 3"),
        ("image: halves.png#1", "", "only a PDF has pages"),
        ("fill: [red 60%, blue 20%]", "", "go backward"),
        ("fill: red, mask: black", "", "is one color"),
        ("fill: red, mask: gone.png", "", "gone.png"),
        ("image: disc.svg, focus: [3, 4]", "", "percentages"),
        ("image: disc.svg, slice: 50%", "", "no middle"),
        ("width: 10px", "", "no dpi"),
        ("style: a", "styles: {a: {style: b}, b: {style: a}}\n", "a → b → a"),
        ("style: a", "styles: {a: {style: c}}\n", 'no style "c"'),
    ],
)
def test_what_cannot_be_drawn_is_an_error(game, keys, top, said):
    assert said in the_error(game(keys, top)).message


def test_a_style_builds_on_one_written_after_it(game):
    top = "styles: {a: {style: b, font_size: 7}, b: {style: c, color: blue}, c: {color: red}}\n"
    [run] = texts(front(game("text: x, style: a", top)))
    assert (run.size, run.color[:3]) == (7, (0, 0, 1))


@pytest.mark.parametrize(("origin", "x"), [("safe", 12.54), ("trim", 2.54), ("bleed", -0.635)])
def test_pixels_count_from_the_origin(make_game, origin, x):
    layer = '{at: [30px, 0], width: "{{ w }}px", fill: red}'
    card = one_card(
        f"{{origin: {origin}, pad: 1, layers: [{layer}]}}", "safe: 10, data: [{w: 60}]", "600x900px"
    )
    face = laid_out(make_game("dpi: 300\n" + card), bleed=5)[0].front
    area = bounds(face.items[0].outline)
    assert (*face.size, area.x, area.width) == pytest.approx((50.8, 76.2, x, 5.08))


GLOW = "background: darkgray, shadow: black, shadow_offset: [0, 0], shadow_blur: 0.5"
TITLE = "text: Dusk, font_size: 16"


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        (f"fill: navy, layers: [{{{TITLE}, offset: [0.4, 0.4]}}, {{{TITLE}, color: gold}}]", []),
        (f"fill: navy, layers: [{{{TITLE}, offset: [0.4, 0.4]}}, {{{TITLE}}}]", ["low-contrast"]),
        (
            f"fill: navy, layers: [{{width: 1q, fill: white}}, {{{TITLE}, color: white}}]",
            ["bad-value"],
        ),
        (f"{TITLE}, shadow: black, shadow_offset: [0.2, 0.2]", []),
        (f"{TITLE}, color: white, {GLOW}", []),
        (f"{TITLE}, color: white, shadow: ivory", ["low-contrast"]),
        (f"{TITLE}, mask: [transparent 50%, black]", ["low-contrast"]),
        (f"{TITLE}, mask: [black 50%, transparent]", []),
        (
            f"layers: [{{fill: [transparent 50%, black]}}, {{{TITLE}, color: white}}]",
            ["low-contrast"],
        ),
        (f"layers: [{{{TITLE}}}, {{fill: [transparent 50%, black]}}]", []),
        (f"layers: [{{{TITLE}}}, {{fill: red, mask: [transparent 50%, black]}}]", []),
        ("width: 18, height: 1, fill: red, rotate: 90", ["unused-key"]),
        ("background: halves.png, fit: stretch", ["unused-key"]),
        ("width: 9, height: 9, background: red, radius: 2", ["unused-key"]),
    ],
)
def test_the_checks_judge_what_prints(game, keys, codes):
    found = [p.code for p in ppgen.check(game(keys)) if p.code != "low-resolution"]
    assert found == codes


def test_a_diagram_has_no_bleed(make_game):
    files = {
        "r.md": "![](layout:bar){width=30 height=9}",
        "layouts/bar.yaml": "{fill: red, bleed: [left]}",
    }
    face = front(make_game("components: {r: {rules: r.md, size: a6}}", files))
    [bar] = [p for p, _, _ in leaves(face.items) if isinstance(p, Path) and p.fill[:3] == (1, 0, 0)]
    assert bounds(bar.outline).width == pytest.approx(30)


def svg_face(make_game, body, keys=""):
    card = one_card(f"{{image: a.svg, {keys}}}", "safe: 10", 40)
    return face_bitmap(front(make_game(card, {"a.svg": SVG.format(body)})), 100)


def test_a_hard_stop_at_either_end_keeps_its_color(make_game):
    stops = [(0, "red"), (0, "black"), (1, "black"), (1, "blue")]
    body = "".join(f'<stop offset="{at}" stop-color="{color}"/>' for at, color in stops)
    body = f'<linearGradient id="g" x1=".3" x2=".7">{body}</linearGradient>'
    drawn = svg_face(make_game, body + '<rect width="20" height="20" fill="url(#g)"/>')
    assert [color_at(drawn, x, 20) for x in (15.5, 16.5, 23.5, 24.5)] == [RED, BLACK, BLACK, BLUE]


def test_a_switch_draws_its_english_text(make_game):
    words = '<text systemLanguage="fr" y="15" fill="red">M</text>'
    words += '<text systemLanguage="en-GB" y="15" fill="blue">M</text>'
    colors = {
        color for _, color in svg_face(make_game, f"<switch>{words}</switch>").getcolors(9999)
    }
    assert BLUE in colors and RED not in colors


def test_clear_pixels_leave_no_dark_fringe(make_game):
    body = DISC.format("#ddd") + '<text x="8" y="12" font-size="4">1</text>'
    drawn = svg_face(make_game, body, 'background: "#ddd"').convert("L")
    assert drawn.crop((0, 0, 157, 60)).getextrema()[0] >= 0xDD - 3


def test_an_animation_says_that_it_is_cut_to_one_frame(make_game):
    first, second = (Image.new("RGB", (1, 1), color) for color in ("red", "blue"))
    first.save(gif := io.BytesIO(), "GIF", save_all=True, append_images=[second])
    game = make_game(one_card("{image: a.gif}"), {"a.gif": gif.getvalue()})
    assert [problem.code for problem in ppgen.check(game)] == ["first-frame"]


def test_in_low_ink_a_fade_clears_the_art_beneath_it_and_has_no_edge(game):
    keys = 'layers: [{image: halves.png, fit: cover}, {fill: ["{{ c }} 50%", transparent]}]'
    face = low_ink_face(front(game(keys, rest="data: [{c: black}]")))
    drawn = face_bitmap(face, 100)
    assert color_at(drawn, 15, 12) == WHITE != color_at(drawn, 15, 29)

    pieces = laid_out(game(keys, rest="data: [{c: red}, {c: blue}]"))
    faces = [piece.front for piece in low_ink(pieces, pieces)]
    assert not any(getattr(leaf, "stroke", None) for leaf, _, _ in leaves(faces[0].items))
    red, blue = (color_at(face_bitmap(face, 100), 15, 12) for face in faces)
    assert red[0] > red[2] > 150 < blue[0] < blue[2]


def test_in_low_ink_words_on_a_tinted_fade_are_dark_and_the_tint_keeps_its_hue(game):
    keys = 'layers: [{fill: ["{{ c }} 50%", transparent]}, {text: I, color: "#f8f0da"}]'
    pieces = laid_out(game(keys, rest='data: [{c: "#3a1018"}, {c: "#0a1c3c"}]'))
    face = low_ink(pieces, pieces)[0].front
    [text] = (leaf for leaf, _, _ in leaves(face.items) if hasattr(leaf, "color"))
    red, green, _ = color_at(face_bitmap(face, 100), 25, 12)
    assert max(text.color[:3]) < 0.25 and green > 200 and red - green > 12


def test_in_low_ink_a_rule_that_fades_stays(game):
    face = front(game("height: 0.6, gradient: right, fill: [transparent, black, transparent]"))
    assert max(color_at(face_bitmap(low_ink_face(face), 100), 20, 20)) < 200


@pytest.mark.parametrize("file", ["veil.svg", "veil.png"])
def test_a_translucent_frame_has_no_seams_in_either_viewer(make_game, tmp_path, file):
    files = {
        "veil.svg": SVG.format('<path d="M0 0h20v20H0z" fill-opacity="0.5"/>'),
        "veil.png": png(Image.new("RGBA", (200, 200), (0, 0, 0, 128))),
    }
    front = f"{{background: {file}, fit: frame, slice_width: 4}}"
    face = laid_out(make_game(one_card(front, size="40x30"), files))[0].front
    (tmp_path / "a.pdf").write_bytes(pdf_bytes([page_of(face)]))
    command = [tool("pdftoppm"), "-r", "110", "-png", tmp_path / "a.pdf"]
    poppler = Image.open(io.BytesIO(subprocess.run(command, capture_output=True).stdout))
    for shown in poppler, face_bitmap(face, 110):
        darkest, lightest = shown.convert("L").crop((22, 22, 151, 108)).getextrema()
        assert 125 <= darkest <= lightest <= 130


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_frame_of_pixels_is_turned_and_flipped_as_a_picture_is(make_game, orientation):
    picture = Image.new("RGB", (80, 80), "blue")
    picture.paste("red", (0, 0, 20, 10))
    (exif := Image.Exif())[274] = orientation
    picture.save(file := io.BytesIO(), "PNG", exif=exif)
    shown = []
    for fit in "frame", "contain":
        front = f"{{image: a.png, fit: {fit}, flip: horizontal}}"
        game = make_game(one_card(front, size=30), {"a.png": file.getvalue()})
        shown.append(face_bitmap(laid_out(game)[0].front, 50))
    assert max(ImageStat.Stat(ImageChops.difference(*shown)).mean) < 1


@pytest.mark.parametrize(
    "keys",
    [
        "text: Waffle *AV* ye",
        "text: Tight, letter_spacing: -0.2, bold: true",
        "text: السَّلام عليكم",
        "text: Round, curve: 90, width: 20",
        "text: Slanted, font: Fira Sans Black, italic: true",
        'text: Clear, color: "#ffffff80"',
        'text: "Pay :mana(3):", underline: true',
        "text: Edge, outline: red",
        f"text: {'m' * 60}, width: 220, at: center, shadow_blur: 0.3",
    ],
)
def test_the_soft_shadow_of_letters_is_that_of_their_paths(make_game, monkeypatch, keys):
    def alpha():
        box = f"{{layers: [{{style: soft, {keys}}}]}}"
        top = "styles: {soft: {shadow: black, shadow_blur: 0.8, font_size: 11}}\n"
        face = front(make_game(ICONS + top + one_card(box, "safe: 2", "230x90mm")))
        [image] = (leaf for leaf, _, _ in leaves(face.items) if hasattr(leaf, "picture"))
        return image.picture.bitmap().getchannel("A")

    quick = alpha()
    monkeypatch.setattr("ppgen.render.letters.is_plain_letters", lambda item: False)
    assert quick.getextrema()[1] > 30
    assert ImageChops.difference(quick, alpha()).getextrema()[1] <= 4


def test_the_hard_shadow_of_a_letter_is_stored_once(game):
    rows = "data: [{t: ab}, {t: b a}, {t: aab}]"
    pieces = laid_out(game('text: "{{ t }}", shadow: black', rest=rows))
    paths = [leaf for p in pieces for leaf, _, _ in leaves(p.front.items) if isinstance(leaf, Path)]
    assert (len(paths), len(distinct(paths))) == (7, 2)


@pytest.mark.parametrize(
    "keys", ["text: H I l - H, font: Noto Sans", 'text: سلحفاة, color: "#00000080"']
)
def test_the_hard_shadow_of_a_text_is_that_of_its_outline(game, keys):
    face = front(game(f"{keys}, font_size: 14, shadow: black, shadow_offset: [0, 0]"))
    [shadow, text] = face.items
    drawn = (
        face_bitmap(face._replace(items=(item,)), 150)
        for item in (shadow, Path(text.contours, text.color))
    )
    assert ImageChops.difference(*drawn).convert("L").getextrema()[1] <= 2


@pytest.mark.parametrize("font", ["Kalam", "Fredoka One"])
def test_a_translucent_shadow_of_outlined_letters_is_whole(game, font):
    def covered(shadow):
        keys = f"text: quick lazy both, font: {font}, bold: true, italic: true, outline: gold"
        face = front(game(f'{keys}, font_size: 9, shadow: "{shadow}"'))
        return face_bitmap(face._replace(items=face.items[:1]), 300).convert("L")

    half = covered("#000000").point(lambda level: 127 + level // 2)
    assert ImageChops.difference(half, covered("#00000080")).getextrema()[1] <= 4


@pytest.mark.parametrize("blur", [0, 0.5])
def test_a_justified_line_does_not_get_the_shadow_of_a_ragged_one(game, blur):
    def last(rows):
        keys = f'text: ex-pat a Mmmm, align: "{{{{ a }}}}", shadow_blur: {blur}'
        pieces = laid_out(game(f"{keys}, font_size: 12, shadow: red", rest=f"data: [{rows}]"))
        return face_bitmap(pieces[-1].front, 100).tobytes()

    assert last("{a: left}, {a: justify}") == last("{a: justify}") != last("{a: left}")
