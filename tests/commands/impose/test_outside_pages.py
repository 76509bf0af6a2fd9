"""Pages of other programs print as a viewer shows them, or the command says why not."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import ImageChops, ImageStat
from pypdf import PdfReader, PdfWriter

from outside_files import PT, add, add_page, labeled, parsed, saved, stream, text
from reading import assert_sound, picture, read

SIZE = (100, 130)
# Unlike itself under any turn or shift, and reaching beyond the page.
SCENE = (
    "0.8 0.9 1 rg -99 -99 999 999 re f 1 0 0 rg 50 60 120 40 re f 0 0.5 0 rg 60 200 30 90 re f "
    "0 0 1 rg 200 240 40 40 re f "
)
RED, WHITE = (255, 0, 0), (255, 255, 255)


def printed(cli, writer, size=SIZE):
    """The page, cut out of the sheet that it was imposed on, and what the command reported."""
    saved(writer, "in.pdf")
    flags = "-o", "o.pdf", "--marks", "none", "--paper", f"{size[0] + 20}x{size[1] + 80}"
    result = cli("impose", "cards", "in.pdf", *flags)
    assert result.exit_code == 0, result.stderr
    assert_sound("o.pdf")
    box = 10, 40, 10 + size[0], 40 + size[1]
    return picture("o.pdf", dpi=72).crop([round(edge * PT) for edge in box]), result.stderr


def assert_as_shown(cli, writer, scale=1):
    shown = picture(saved(writer, "in.pdf"), dpi=72 * scale)
    page, report = printed(cli, writer, [side / PT for side in shown.size])
    assert max(ImageStat.Stat(ImageChops.difference(page, shown)).mean) < 2.5
    assert "annotation" not in report
    return page


def at(page, x, y):
    return page.getpixel((x, page.height - y))


@pytest.mark.parametrize("rotate", [0, 90, 180, 270, -90, 450])
@pytest.mark.parametrize(
    "boxes",
    [
        "",
        "/CropBox [40 50 250 300]",
        "/MediaBox [-40 30 260 330]",
        "/MediaBox [260 330 20 30] /CropBox [-100 50 250 900]",
    ],
)
def test_rotation_and_boxes(cli, rotate, boxes):
    writer = PdfWriter()
    add_page(writer, SIZE, SCENE, f"/Rotate {rotate} {boxes}")
    assert_as_shown(cli, writer)


def test_inherited_attributes(cli):
    writer = PdfWriter()
    page = add_page(
        writer, SIZE, SCENE + text("Kept", 99, 150), "/Rotate 90 /CropBox [40 50 250 300]"
    )
    for key in [key for key in page if key in ("/Rotate", "/CropBox", "/MediaBox", "/Resources")]:
        writer.root_object["/Pages"][key] = page.pop(key)
    assert assert_as_shown(cli, writer).size == (250, 210)
    assert read("o.pdf")[0].find("Kept")


def test_user_unit(cli):
    saved(labeled(["Big"], (40, 50), entries="/UserUnit 2"), "in.pdf")
    assert "80 × 100 mm" in cli("impose", "cards", "in.pdf", "-o", "o.pdf").stdout
    assert read("o.pdf")[0].find("Big")[0].size == 20


def test_content_in_several_streams_or_none(cli):
    writer = PdfWriter()
    parts = " ".join(stream(writer, code) for code in (SCENE + "q 0 g 0 0 99", "99 re f"))
    add_page(writer, SIZE, entries=f"/Contents [{parts}]")
    assert_as_shown(cli, writer)
    writer = PdfWriter()
    writer.add_blank_page(SIZE[0] * PT, SIZE[1] * PT)
    assert printed(cli, writer)[0].getextrema() == ((255, 255),) * 3


def test_transparency_keeps_its_group(cli):
    writer = PdfWriter()
    group = "/Group << /S /Transparency /CS /DeviceRGB /I true >>"
    state = "/ExtGState << /G << /ca 0.5 /BM /Multiply >> >>"
    add_page(writer, SIZE, SCENE + "/G gs 1 1 0 rg 0 0 200 300 re f", group, state)
    assert_as_shown(cli, writer)
    (form,) = PdfReader("o.pdf").pages[0]["/Resources"]["/XObject"].values()
    assert form["/Group"]["/CS"] == "/DeviceRGB"


@pytest.mark.parametrize("state", ["/OFF [{off}]", "/BaseState /OFF /ON [{on}]"])
def test_hidden_layers_stay_hidden(cli, state):
    writer = PdfWriter()
    on, off = (add(writer, "<< /Type /OCG /Name (Layer) >>") for _ in range(2))
    layers = f"<< /OCProperties << /OCGs [{on} {off}] /D << {state.format(on=on, off=off)} >> >> >>"
    writer.root_object.update(parsed(layers, writer))
    code = "1 0 0 rg /OC /On BDC 0 0 99 99 re f EMC /OC /Off BDC 0 100 99 99 re f EMC"
    note = f"<< /Subtype /Square /F 4 /Rect [0 200 99 299] /IC [1 0 0] /OC {off} >>"
    add_page(writer, SIZE, code, f"/Annots [{note}]", f"/Properties << /On {on} /Off {off} >>")
    page, _ = printed(cli, writer)
    assert [at(page, 50, y) for y in (50, 150, 250)] == [RED, WHITE, WHITE]


@pytest.mark.parametrize(("rotate", "flags"), [(0, 4), (90, 4), (90, 20)])
def test_appearances_are_flattened(cli, rotate, flags):
    writer = PdfWriter()
    form = "/Subtype /Form /BBox [10 10 30 50] /Matrix [0 1 -1 0 0 0]"
    look = stream(writer, "0 g 10 10 20 40 re f 1 1 0 rg 10 10 10 20 re f", form)
    stamp = f"<< /Subtype /Stamp /F {flags} /Rect [100 120 220 230] /AP << /N {look} >> >>"
    add_page(writer, SIZE, SCENE + "3 0 0 3 0 0 cm", f"/Rotate {rotate} /Annots [{stamp}]")
    assert_as_shown(cli, writer)


@pytest.mark.parametrize(
    "markup",
    [
        "/Highlight /QuadPoints [50 150 150 150 50 50 150 50]",
        "/Highlight /QuadPoints [50 50 150 50 150 150 50 150]",
        "/StrikeOut /QuadPoints [50 111.5 150 111.5 50 91.5 150 91.5]",
        "/Ink /InkList [[50 50 150 150]] /Border [0 0 6]",
        "/Line /L [50 50 150 150] /BS << /W 6 >>",
        "/Circle /IC [1 0 0]",
        "/Polygon /Vertices [50 50 150 50 100 150] /IC [1 0 0]",
    ],
)
def test_markup_without_an_appearance_is_drawn(cli, markup):
    writer = PdfWriter()
    note = f"<< /F 4 /C [1 0 0] /Rect [50 50 150 150] /Subtype {markup} >>"
    add_page(writer, SIZE, entries=f"/Annots [{note}]")
    page, report = printed(cli, writer)
    assert min(at(page, 100, y)[1] for y in range(99, 103)) < 140
    assert (at(page, 100, 200), report) == (WHITE, "")


def test_form_fields_keep_their_values(cli):
    writer = PdfWriter()
    states = " ".join(
        f"/{name} {stream(writer, f'{color} rg 0 0 9 9 re f', '/Subtype /Form /BBox [0 0 9 9]')}"
        for name, color in (("Yes", "1 0 0"), ("Off", "0 0 1"))
    )
    fields = " ".join(
        add(writer, f"<< /Type /Annot /Subtype /Widget /F 4 {own} >>")
        for own in (
            "/FT /Tx /T (name) /V (Alice) /DA (/Helv 12 Tf 0 g) /Rect [50 200 200 220]",
            f"/FT /Btn /T (box) /V /Yes /AS /Yes /Rect [50 50 90 90] /AP << /N << {states} >> >>",
        )
    )
    writer.root_object.update(parsed(f"<< /AcroForm << /Fields [{fields}] >> >>", writer))
    add_page(writer, SIZE, entries=f"/Annots [{fields}]")
    page, report = printed(cli, writer)
    assert (at(page, 70, 70), report) == (RED, "")
    assert read("o.pdf")[0].find("Alice")


def test_losses_are_reported_by_page(cli):
    writer = PdfWriter()
    notes = "/Link /F 4", "/Text /F 4", "/FreeText /F 4", "/Square /F 0", "/Square /F 6"
    for note in (*notes, "/Square /F 4 /Contents (Why?)"):
        add_page(writer, SIZE, entries=f"/Annots [<< /Rect [9 9 99 99] /Subtype {note} >>]")
    report = cli("impose", "booklet", saved(writer, "in.pdf")).stderr
    assert report.startswith("in.pdf:page 1: note[lost-link]")
    assert [line for line in report.splitlines()[1:] if "hint" not in line] == [
        f"in.pdf:page {number}: warning[lost-annotation]: left out: 1 {what}"
        for number, what in (
            (2, "sticky note, whose text shows only in a pop-up"),
            (3, "text comment, with no appearance stored"),
            (4, "square annotation, marked as not for printing"),
            (6, "comment, shown only in a pop-up"),
        )
    ]


def test_marks_lie_over_the_pages(cli):
    writer = PdfWriter()
    for _ in range(4):
        add_page(writer, (139.7, 215.9), "1 0 0 rg 0 0 999 999 re f")
    cli("impose", "booklet", saved(writer, "in.pdf"), "-o", "o.pdf")
    fold = picture("o.pdf", dpi=150).crop((0, 820, 70, 830))
    assert fold.getchannel("R").getextrema()[0] < 160


def shared_picture(pages):
    writer = PdfWriter()
    entries = "/Subtype /Image /Width 300 /Height 300 /BitsPerComponent 8 /ColorSpace /DeviceGray"
    noise = stream(writer, random.Random(1).randbytes(90_000), entries)
    for n in range(pages):
        code = f"q 99 0 0 99 0 0 cm /P Do Q {text(n, 120, 120)}"
        add_page(writer, SIZE, code, resources=f"/XObject << /P {noise} >>")
    return writer


def test_what_is_shared_is_stored_once_even_across_files(cli):
    saved(shared_picture(8), "a.pdf")
    saved(shared_picture(3), "b.pdf")
    cli("impose", "booklet", "a.pdf", "b.pdf", "a.pdf", "-o", "o.pdf")
    assert 90_000 < Path("o.pdf").stat().st_size < 110_000


def test_resources_that_refer_to_themselves(cli):
    writer = PdfWriter()
    shared = add(writer, "<< >>")
    form = stream(writer, SCENE, f"/Subtype /Form /BBox [0 0 999 999] /Resources {shared}")
    parsed(shared, writer).get_object().update(parsed(f"<< /XObject << /X {form} >> >>", writer))
    add_page(writer, SIZE, "/X Do", f"/Resources {shared}")
    assert_as_shown(cli, writer)


def test_another_process_writes_the_same_bytes(cli):
    saved(shared_picture(5), "in.pdf")
    cli("impose", "booklet", "in.pdf", "-o", "a.pdf")
    command = [sys.executable, "-m", "ppgen", "impose", "booklet", "in.pdf", "-o", "b.pdf"]
    subprocess.run(command, check=True, capture_output=True)
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_only_a_user_password_locks_a_file(cli, algorithm):
    for name, password in (("open.pdf", ""), ("locked.pdf", "secret")):
        writer = labeled(["Word"], SIZE)
        writer.encrypt(password, "owner", algorithm=algorithm)
        saved(writer, name)
    cli("impose", "booklet", "open.pdf", "-o", "o.pdf")
    assert read("o.pdf")[0].text == "Word"
    result = cli("impose", "booklet", "locked.pdf")
    assert result.exit_code == 1 and "locked.pdf: error[locked-pdf]" in result.stderr


def garbled(data):
    middle = len(data) // 2
    return data[:middle] + bytes(50) + data[middle + 50 :]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: b"", "the file is empty"),
        (lambda data: b"<html>Not found</html>", "not a PDF"),
        (lambda data: data[:-900], "its end is missing"),
        (lambda data: b"%PDF-1.4\nnothing\n%%EOF", "cannot be read"),
        (garbled, "page 1: error[damaged-pdf]"),
        (lambda data: data.replace(b"/Count 2", b"/Count 3"), "only 2 of its 3 pages"),
        (lambda data: data.replace(b"/Contents ", b"/Contents 9"), "content is missing"),
        (lambda data: saved(PdfWriter(), "none.pdf").read_bytes(), "has no pages"),
    ],
)
def test_a_damaged_file_is_refused(cli, damage, said):
    path = saved(shared_picture(2), "in.pdf")
    path.write_bytes(damage(path.read_bytes()))
    result = cli("impose", "booklet", path)
    assert result.exit_code == 1 and result.stderr.startswith("in.pdf")
    assert said in result.stderr and "hint:" in result.stderr
    assert not Path("output").exists()


def test_a_missing_picture_is_warned_of(cli):
    writer = PdfWriter()
    add_page(writer, SIZE, "/P Do", resources="/XObject << /P 1 0 R >>")
    path = saved(writer, "in.pdf")
    path.write_bytes(path.read_bytes().replace(b"/P 1 0 R", b"/P 9 0 R"))
    assert "page 1: warning[damaged-pdf]" in cli("impose", "booklet", path).stderr
