"""What ReportLab's own canvas gets wrong, checked by pixels in two renderers."""

import io
import subprocess

import pytest
from PIL import Image
from pypdf import PdfReader

import ppgen
from building import DOT, laid_out, one_card
from ppgen.model.font import Font
from ppgen.model.page import page_of
from ppgen.render.pdf import pdf_bytes
from reading import assert_sound, color_at, picture, read, tool

GRADIENT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><linearGradient id="g">'
    '<stop stop-color="#f00"/><stop offset="1" stop-color="#00f"/></linearGradient>'
    '<rect width="10" height="10" fill="url(#g)"/></svg>'
)


def png(mode, color):
    Image.new(mode, (600, 600), color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture(params=["pdfium", "poppler"])
def printed(request, make_game, tmp_path):
    """Prints nine copies, so that the card is a form; gives the color at a point of the first."""

    def build(front, files=None):
        game = make_game(one_card(front, "count: 9, safe: 0"), files)
        pdf = ppgen.build(game, out=tmp_path / "out", only=["cards"], marks="none").files[0]
        assert b"/Form" in pdf.read_bytes()
        assert_sound(pdf)
        page = picture(pdf)
        if request.param == "poppler":
            drawn = subprocess.run([tool("pdftoppm"), "-r", "100", pdf], capture_output=True)
            page = Image.open(io.BytesIO(drawn.stdout))
        return lambda x, y: pytest.approx(color_at(page, 12.7 + x, 6.35 + y), abs=12)

    return build


def test_transparency_survives_in_a_form(printed):
    at = printed('{background: blue, row: [{fill: "#ff000080"}, {fill: red, opacity: 0.25}]}')
    assert at(10, 40) == (128, 0, 127) and at(50, 40) == (64, 0, 191)


def test_opacity_applies_to_a_box_as_a_whole(printed):
    assert printed("{opacity: 0.5, layers: [{fill: red}, {fill: blue}]}")(30, 40) == (127, 127, 255)


def test_gradients_survive_in_a_form(printed):
    boxes = "{fill: [red, blue], gradient: right}, {image: g.svg, fit: stretch}, "
    boxes += "{fill: [red, blue], gradient: radial}"
    at = printed(f"{{column: [{boxes}]}}", {"g.svg": GRADIENT})
    for y in (15, 45):
        assert (
            at(1, y) == (255, 0, 0) and at(31.75, y) == (127, 0, 127) and at(62.5, y) == (0, 0, 255)
        )
    assert at(31.75, 74) == (255, 0, 0) and at(1, 62) == (0, 0, 255)


def test_a_form_does_not_clip_the_bleed(printed):
    assert printed("{background: red}")(-2.5, -2.5) == (255, 0, 0)


def test_a_form_inherits_neither_color_nor_alpha(printed):
    plain = DOT.replace(' fill="{}"', "")
    at = printed('{row: [{fill: "#ff000040"}, {image: a.svg, fit: stretch}]}', {"a.svg": plain})
    assert at(50, 40) == (0, 0, 0)


def test_alpha_and_sixteen_bits(printed):
    files = {"a.png": png("RGBA", (255, 0, 0, 128)), "b.png": png("I;16", 0x4000)}
    at = printed("{background: blue, row: [{image: a.png}, {image: b.png}]}", files)
    assert at(15, 44) == (128, 0, 127) and at(48, 44) == (64, 64, 64)


def test_outlined_text_has_its_line_outside_and_is_found_once(printed, tmp_path):
    at = printed(
        "{text: I, font_size: 150, align: center, valign: middle, "
        "color: yellow, outline: blue, outline_width: 2}"
    )
    assert at(31.75, 44) == (255, 255, 0) and at(35.3, 44) == (0, 0, 255)
    assert len(read(tmp_path / "out/game/cards.pdf")[0].find("I")) == 9


def test_fonts_are_embedded_subsets_and_art_is_stored_once_as_vectors(make_game, tmp_path):
    front = '{column: [{text: "**{{ n }}** a"}, {image: a.svg}, {image: b.png}]}'
    files = {"a.svg": DOT.format("red"), "b.png": png("RGB", "teal")}
    game = make_game(one_card(front, 'combine: {n: "range(20)"}'), files)
    pdf = ppgen.build(game, out=tmp_path / "out", only=["cards"]).files[0]
    data = pdf.read_bytes()
    assert (data.count(b"/Subtype /Form"), data.count(b"/Subtype /Image")) == (20 + 1, 1)
    assert b"Helvetica" not in data and b"ASCII85" not in data and len(data) < 30_000
    face, *_ = PdfReader(pdf).pages[0]["/Resources"]["/XObject"].values()
    for font in face["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]


def test_sheets_of_the_same_backs_share_their_content(make_game, tmp_path):
    game = make_game(one_card('{text: "{{ n }}"}', 'combine: {n: "range(19)"}, back: {text: B}'))
    pages = PdfReader(ppgen.build(game, out=tmp_path, only=["cards"]).files[0]).pages
    streams = [page.raw_get("/Contents").idnum for page in pages]
    assert streams[1] == streams[3] and len(set(streams)) == 5
    assert [page.extract_text().count("B") for page in pages[1::2]] == [9, 9, 1]


def test_two_fonts_that_are_alike_lose_no_letter(make_game):
    face = laid_out(make_game(one_card("{column: [{text: Hat}, {text: owl}]}")))[0].front
    first, second = face.items
    twin = second._replace(font=Font(second.font.data))
    pdf = pdf_bytes([page_of(face._replace(items=(first, twin)))])
    assert read(pdf)[0].text == "Hat owl"
