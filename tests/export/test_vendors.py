import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
from PIL import Image

from ppgen import InputError

FIGURES = tomllib.loads(files("ppgen.export").joinpath("vendors.toml").read_text("utf-8"))
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def framed(size, more=""):
    """Red through the bleed, and blue up to 5 mm from the trim."""
    return f"""
        title: Test
        components:
          cards:
            size: {size}
            safe: 5
            front: {{background: red, column: [{{fill: blue}}]}}
            {more}
        """


@pytest.mark.parametrize(
    ("target", "size", "trim", "pixels"),
    [
        ("tgc", "poker", (63.5, 88.9), (825, 1125)),
        ("tgc", "63x88", (63, 88), (825, 1125)),
        ("tgc", "bridge", (57.15, 88.9), (750, 1125)),
        ("tgc", "mini", (44.45, 63.5), (600, 825)),
        ("tgc", "tarot", (69.85, 120.65), (900, 1500)),
        ("tgc", "jumbo", (88.9, 139.7), (1125, 1725)),
        ("tgc", "square", (63.5, 63.5), (825, 825)),
        ("tgc", "2.75in", (69.85, 69.85), (900, 900)),
        ("tgc", "3.5in", (88.9, 88.9), (1125, 1125)),
        ("mpc", "poker", (63.5, 88.9), (822, 1122)),
        ("mpc", "euro-poker", (63, 88), (816, 1110)),
    ],
)
def test_exact_pixels_full_bleed_and_true_size(
    make_game, export, listing, opened, target, size, trim, pixels
):
    folder = export(make_game(framed(size, "bleed: 0")), target).folder
    image = opened(listing(folder)[0]["front"])
    assert (image.size, image.mode) == (pixels, "RGB")
    assert image.getchannel("G").getextrema() == (0, 0)  # no paper shows
    left, top, right, bottom = image.getchannel("B").getbbox()
    inner = [(side - 10) * 300 / 25.4 for side in trim]
    assert [right - left, bottom - top] == pytest.approx(inner, abs=2)
    assert (left + right, top + bottom) == pytest.approx(pixels, abs=1)


def test_a_card_without_a_back_gets_a_white_one(make_game, export, listing, opened):
    result = export(make_game(framed("poker")), "tgc")
    assert opened(listing(result.folder)[0]["back"]).getcolors() == [(825 * 1125, WHITE)]
    assert [problem.code for problem in result.problems] == ["blank-back"]


def test_a_landscape_card_has_both_tops_on_one_edge(make_game, export, listing, opened):
    game = make_game("""
        title: Test
        components:
          cards:
            size: poker
            landscape: true
            front: &side {column: [{fill: red}, {fill: blue}]}
            back: *side
        """)
    (row,) = listing(export(game, "tgc").folder)
    front, back = opened(row["front"]), opened(row["back"])
    assert front.size == back.size == (825, 1125)
    # Turning the card over swaps left and right.
    assert (front.getpixel((700, 500)), front.getpixel((125, 500))) == (RED, BLUE)
    assert (back.getpixel((125, 500)), back.getpixel((700, 500))) == (RED, BLUE)


MIXED = """
    title: Test
    components:
      cards: &card {size: poker, front: {fill: red}, back: {fill: blue}}
      rulebook: {size: poker, rules: rules.md}
      die: {size: 16, shape: cube, front: {fill: red}}
      coins: {size: square, shape: circle, front: {fill: red}}
      pad: {size: half-page, front: {fill: red}}
      mat: {size: a6, front: {fill: red}}
      poster: {size: a1, tile: true, front: {fill: red}}
    """


@pytest.mark.parametrize("target", ["tgc", "mpc", "dtc"])
def test_what_is_not_cards_is_skipped_unless_named(make_game, export, target):
    game = make_game(MIXED, {"rules.md": "Play."})
    result = export(game, target)
    assert list(result.files) == ["cards"]
    notes = [p.message.split('"')[1] for p in result.problems if p.code == "not-exported"]
    assert notes == ["rulebook", "die", "coins", "pad", "mat", "poster"]
    assert list(export(game, target, only=["rulebook"]).files) == ["rulebook"]
    with pytest.raises(InputError, match="the nearest is"):
        export(game, target, only=["mat"])
    with pytest.raises(InputError, match="cannot-export"):
        export(game, target, only=["die", "cards"])


@pytest.mark.parametrize("target", ["tgc", "mpc", "dtc"])
def test_a_size_that_the_vendor_lacks_is_refused(make_game, export, tmp_path, target):
    game = make_game("""
        title: Test
        components:
          cards: {size: poker, front: {fill: red}}
          odd: {size: 70x120, front: {fill: red}}
        """)
    with pytest.raises(InputError) as failure:
        export(game, target)
    (problem,) = failure.value.problems
    assert (problem.code, problem.place.line) == ("vendor-size", 6)
    assert "70 × 120 mm" in problem.message and "the nearest is tarot" in problem.message
    assert "--only cards" in problem.hint
    assert not (tmp_path / "out").exists()
    assert list(export(game, target, only=["cards"]).files) == ["cards"]


@pytest.mark.parametrize("target", ["tgc", "mpc", "dtc", "press"])
@pytest.mark.parametrize(("pixels", "warns"), [(250, True), (300, False)])
def test_a_vendor_is_stricter_than_check(make_game, export, cli, png_of, target, pixels, warns):
    game = make_game(
        """
        title: Test
        components:
          cards: {size: poker, front: {layers: [{image: a.png, width: 1in, height: 1in}]}}
        """,
        {"a.png": png_of(Image.new("RGB", (pixels, pixels), "red"))},
    )
    assert cli("check", game, "--strict").exit_code == 0
    assert ("low-resolution" in [p.code for p in export(game, target).problems]) == warns


def test_an_unconfirmed_size_warns(make_game, export):
    assert "unconfirmed-size" in [
        p.code for p in export(make_game(framed("tarot")), "mpc").problems
    ]


def test_every_figure_has_a_source_and_the_docs_give_its_status():
    docs = (Path(__file__).parents[2] / "docs/reference/exports.md").read_text("utf-8")
    for target in ("tgc", "mpc", "dtc", "press"):
        vendor = FIGURES[target]
        sizes = vendor.get("sizes", {}).values()
        for figure in [
            *sizes,
            *(v for k, v in vendor.items() if k not in ("name", "sizes", "others")),
        ]:
            assert figure["source"] in FIGURES["sources"]
            assert figure["status"] in ("confirmed", "second-hand", "unconfirmed")
        for size in sizes:
            row = "| `{}` | `{}` | {} × {} | {} |"
            assert row.format(target, size["trim"], *size["canvas"], size["status"]) in docs
