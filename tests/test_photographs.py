"""Decks with more pictures than memory would hold, scaled down."""

import io
import random
import tracemalloc
from unittest.mock import Mock

import pytest
from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader, PdfWriter

from ppgen import InputError, build
from ppgen.art.raster import load_raster
from ppgen.commands.export import export
from ppgen.commands.impose import job
from ppgen.commands.impose.booklet import booklet
from ppgen.commands.impose.cards import cards
from ppgen.commands.proof import proof
from ppgen.export import cmyk_pictures, raster
from ppgen.export.inks import Separator
from ppgen.ink import conversions
from ppgen.ink.recolor import grayscale
from ppgen.ink.resolution import resized
from ppgen.model import workers
from ppgen.model.face import Image as Placed
from ppgen.model.geometry import Rect
from ppgen.model.units import Size
from ppgen.outside.flags import CardFlags
from ppgen.render import weight
from ppgen.render.png import page_band

GAME = """
    title: Album
    components:
      cards: {size: 20x20, data: cards.csv, front: {background: "{{ art }}"}}
"""


def photo(seed, side=300, padding=0):
    """`padding` makes the file larger, and no slower to decode."""
    rng, size = random.Random(seed), (side, side)
    wash = Image.frombytes("RGB", (3, 3), rng.randbytes(27)).resize(size, Image.BICUBIC)
    grain = Image.frombytes("L", size, rng.randbytes(side * side)).convert("RGB")
    Image.blend(wash, grain, 0.2).save(saved := io.BytesIO(), "JPEG", quality=90)
    return saved.getvalue()[:-2] + bytes(padding) + b"\xff\xd9"


@pytest.fixture
def album(make_game):
    def make(count, side=300, padding=0, size="20x20"):
        files = {f"art/{n}.jpg": photo(n, side, padding) for n in range(count)}
        return make_game(
            GAME.replace("20x20", size), {**files, "cards.csv": "\n".join(["art", *files])}
        )

    return make


def images_of(pdf):
    reader = PdfReader(pdf)
    found = map(reader.get_object, range(1, reader.trailer["/Size"]))
    return [each for each in found if isinstance(each, dict) and each.get("/Subtype") == "/Image"]


def apart(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


COMMANDS = {
    "proof": lambda game, pdf, out: proof(game, out=out),
    "png": lambda game, pdf, out: export(game, "png", dpi=20, out=out),
    "booklet": lambda game, pdf, out: booklet([pdf], out=out),
    "deck": lambda game, pdf, out: export(pdf, "png", dpi=10, out=out),
    "both": lambda game, pdf, out: booklet([pdf, game / "art"], out=out),
    "cards": lambda game, pdf, out: cards([game / "art"], CardFlags(size=Size(20, 20)), out=out),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_no_command_holds_all_the_pictures(album, tmp_path, name):
    game, out = album(12, 60, 2_600_000, "a5"), tmp_path / "out"
    pdf = build(game, only=["cards"], out=tmp_path / "built").files[0]
    COMMANDS[name](game, pdf, out)  # for its imports, and a file to replace
    tracemalloc.start()
    try:
        COMMANDS[name](game, pdf, out)
        assert tracemalloc.get_traced_memory()[1] < 12 * 2_600_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("locked", [False, True])
def test_pictures_left_in_a_pdf_are_copied_whole(album, tmp_path, locked):
    pdf = build(album(3, padding=400_000), only=["cards"], out=tmp_path).files[0]
    if locked:
        writer = PdfWriter(clone_from=pdf)
        writer.encrypt("", "owner", algorithm="AES-128")
        writer.write(pdf)
    pdf.write_bytes(b"junk\n" + pdf.read_bytes())
    (made,) = booklet([pdf], out=tmp_path).files
    assert {each.get_data() for each in images_of(made)} == {
        photo(n, padding=400_000) for n in range(3)
    }


def test_a_pdf_that_changes_before_it_is_copied_is_an_error(album, tmp_path, monkeypatch):
    pdf = build(album(3, padding=400_000), only=["cards"], out=tmp_path).files[0]
    monkeypatch.setattr(job, "off_page", lambda *_: pdf.write_bytes(b"%PDF-") and None)
    with pytest.raises(InputError) as raised:
        booklet([pdf], out=tmp_path / "made")
    assert [(p.code, p.place.file) for p in raised.value.problems] == [("changed-file", str(pdf))]
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(("target", "way"), [("tts", "page_band"), ("cricut", "page_bitmap")])
def test_a_sheet_drawn_in_parts_has_the_same_pixels(album, tmp_path, monkeypatch, target, way):
    def pictures(game):
        files = export(game, target, dpi=60, out=tmp_path).files["cards"]
        if way == "page_bitmap":  # bands are compressed in another way, but parts are not
            return [file.read_bytes() for file in files]
        return [(it.mode, it.size, it.info, it.tobytes()) for it in map(Image.open, files)]

    whole = pictures(game := album(5, size="poker"))
    for module in (weight, raster):
        monkeypatch.setattr(module, "HEAVY", 700_000)
    monkeypatch.setattr(raster, "processes_for", lambda seconds: 1)
    monkeypatch.setattr(raster, way, spy := Mock(wraps=getattr(raster, way)))
    assert pictures(game) == whole and spy.called


def test_a_heavy_sheet_is_held_one_row_of_cards_at_a_time(album, tmp_path, monkeypatch):
    def drawing(*arguments):
        for earlier in bands:
            with pytest.raises(ValueError, match="closed image"):
                earlier.load()
        bands.append(page_band(*arguments))
        return bands[-1]

    bands = []
    monkeypatch.setattr(raster, "HEAVY", 700_000)
    monkeypatch.setattr(raster, "processes_for", lambda seconds: 1)
    monkeypatch.setattr(raster, "page_band", drawing)
    files = export(album(5, size="poker"), "tts", dpi=60, out=tmp_path).files["cards"]
    with Image.open(next(file for file in files if "fronts" in file.name)) as sheet:
        assert sheet.size == (300, 630) and [band.size for band in bands] == [(300, 210)] * 3
        sheet.verify()


def test_a_press_gets_the_same_inks_by_any_way(album, tmp_path, monkeypatch):
    game = album(3, 400)
    result = export(game, "press", out=tmp_path)
    alone = (pdf := result.files["cards"][0]).read_bytes()
    inks = Separator(None, 280).pixels(Image.open(io.BytesIO(photo(0, 400))))
    assert images_of(pdf)[0].get_data() == inks.tobytes()
    assert "reduced-picture" not in {problem.code for problem in result.problems}
    monkeypatch.setattr(cmyk_pictures, "_REPAYS_A_TABLE", 0)
    monkeypatch.setattr(conversions, "processes_for", lambda seconds: 2)
    monkeypatch.setattr(workers, "can_fork", lambda: False)
    assert export(game, "press", out=tmp_path).files["cards"][0].read_bytes() == alone


def test_a_press_gets_fewer_pixels_only_of_a_jpeg(make_game, tmp_path):
    Image.open(io.BytesIO(photo(1))).save(png := io.BytesIO(), "PNG")
    files = {"a.jpg": photo(1), "b.png": png.getvalue(), "cards.csv": "art\na.jpg\nb.png"}
    result = export(make_game(GAME, files), "press", dpi=100, out=tmp_path)
    assert [each["/Width"] for each in images_of(result.files["cards"][0])] == [104, 300]
    (note,) = (problem for problem in result.problems if problem.code == "reduced-picture")
    assert note.message == "1 JPEG of over 150 dpi is reduced to 100 dpi"


def test_a_jpeg_that_is_reduced_in_bands_has_no_seams():
    picture = load_raster(photo(1, 700), "a.jpg").picture
    whole = picture.bitmap().resize((531, 531), Image.LANCZOS)
    difference = ImageChops.difference(resized(picture, (531, 531)), whole)
    rows = (difference.crop((0, y, 531, y + 1)) for y in range(531))
    assert all(max(ImageStat.Stat(row).mean) < 0.5 for row in rows)  # each way rounds differently


def test_a_jpeg_in_gray_or_decoded_coarsely_looks_the_same():
    picture = load_raster(photo(1, 403), "a.jpg").picture
    (gray,) = grayscale().items((Placed(picture, Rect(0, 0, 1, 1)),))
    assert gray.picture.length < picture.length
    assert apart(gray.picture.bitmap(), picture.bitmap().convert("L")) < 0.5
    assert apart(resized(picture, (50, 50)), picture.bitmap().resize((50, 50), Image.LANCZOS)) < 1
