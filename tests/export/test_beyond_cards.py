"""Boards, tiles, tokens, standees and dice in the exports, and overprinted text."""

import json
import math
import subprocess
import tomllib
from collections import Counter
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

RED, BLUE = (255, 0, 0), (0, 0, 255)
SIDES = "front: {background: red}, back: {background: blue}"
OTHERS = tomllib.loads(files("ppgen.export").joinpath("vendors.toml").read_text())["tgc"]["others"]


@pytest.fixture
def run(make_game, export):
    def one(keys, to, **options):
        return export(make_game(f"title: T\ncomponents:\n  it: {{{keys}}}"), to, **options)

    return one


@pytest.fixture
def table(run):
    """The one object on the table, and a function from a URL to its file."""

    def load(keys, **options):
        result = run(keys, "tts", **options)
        assert "unconfirmed" in [problem.code for problem in result.problems]
        [state] = json.loads((result.folder / "game.json").read_text())["ObjectStates"]
        return state, lambda url: result.folder / url.rsplit("/", 1)[1]

    return load


def middle(image):
    return image.getpixel((image.width // 2, image.height // 2))[:3]


def test_a_board_is_one_sharp_locked_object_in_scale_with_the_cards(table, opened):
    board, file = table("size: 600x100, tile: true, front: {background: red}")
    assert (board["Name"], board["Locked"]) == ("Custom_Board", True)
    assert 4070 < opened(file(board["CustomImage"]["ImageURL"])).width <= 4096
    assert 23.4 * board["Transform"]["scaleZ"] / 3.1 == pytest.approx(100 / 88.9, abs=0.001)
    assert board["CustomImage"]["WidthScale"] == 6


def test_a_board_with_a_back_keeps_it_as_a_locked_tile(table, opened):
    board, file = table(f"size: 400x200, fold: half, {SIDES}", dpi=10)
    assert (board["Name"], board["Locked"]) == ("Custom_Tile", True)
    assert middle(opened(file(board["CustomImage"]["ImageSecondaryURL"]))) == BLUE
    assert 2 * board["Transform"]["scaleZ"] / 3.1 == pytest.approx(200 / 88.9, abs=0.001)


@pytest.mark.parametrize(("back", "named"), [("B", "back"), ("'{{ n }}'", "backs")])
def test_pictures_of_tiles_are_named_as_those_of_cards(run, back, named):
    keys = f"size: 20, data: [{{n: 1}}, {{n: 2}}], front: {{text: F}}, back: {{text: {back}}}"
    names = {file.name.rsplit("-", 1)[0] for file in run(keys, "tts", dpi=20).files["it"]}
    assert names == {"it-fronts", f"it-{named}"}


@pytest.mark.parametrize(("shape", "kind"), [("rectangle", 0), ("hexagon", 1), ("circle", 2)])
def test_tiles_come_in_a_bag_with_both_sides(table, opened, shape, kind):
    bag, file = table(f"size: 20, shape: {shape}, count: 3, {SIDES}", dpi=50)
    assert bag["Name"] == "Bag" and len(bag["ContainedObjects"]) == 3
    image = bag["ContainedObjects"][0]["CustomImage"]
    assert image["CustomTile"]["Type"] == kind
    assert [middle(opened(file(image[k]))) for k in ("ImageURL", "ImageSecondaryURL")] == [
        RED,
        BLUE,
    ]


def test_a_token_is_clear_outside_its_cut(table, opened):
    token, file = table("size: 30, cut: 'M0 0H30L15 30Z', front: {background: red}", dpi=50)
    image = opened(file(token["CustomImage"]["ImageURL"]))
    assert token["Name"] == "Custom_Token" and middle(image) == RED
    assert image.getpixel((2, image.height - 2))[3] == 0


def test_a_tokens_back_is_its_second_state(table, opened):
    token, file = table(f"size: 30, cut: 'M0 0H30L0 30Z', {SIDES}", dpi=50)
    back = token["States"]["2"]
    image = opened(file(back["CustomImage"]["ImageURL"]))
    assert back["Transform"] == token["Transform"]
    assert image.getpixel((image.width - 4, image.height - 12)) == (*BLUE, 255)


def test_a_standee_has_both_pictures_upright(table, opened):
    top = "{{background: white, column: [{{fill: {}, height: 10}}]}}"
    keys = f"size: 20x40, shape: standee, front: {top.format('red')}, back: {top.format('blue')}"
    figure, file = table(keys, dpi=25.4)
    assert figure["Name"] == "Figurine_Custom"
    for key, color in (("ImageURL", RED), ("ImageSecondaryURL", BLUE)):
        image = opened(file(figure["CustomImage"][key]))
        assert image.size == (20, 40) and image.getpixel((10, 7))[:3] == color


@pytest.mark.parametrize("shape", ["cube", "d4", "d8", "d10", "d12", "d20"])
def test_a_die_is_a_closed_solid_that_shows_each_face_unmirrored(table, opened, shape):
    front = '{background: "#{{ 10 + 4 * panel.number }}0000"}'
    die, file = table(f"size: 20, shape: {shape}, front: {front}", dpi=50)
    image = opened(file(die["CustomMesh"]["DiffuseURL"]))
    lines = [line.split() for line in file(die["CustomMesh"]["MeshURL"]).read_text().splitlines()]
    v, vt = (np.array([x[1:] for x in lines if x[0] == kind], float) for kind in ("v", "vt"))
    edges, shown = Counter(), set()
    for corners in (x[1:] for x in lines if x[0] == "f"):
        at = [int(corner.split("/")[0]) - 1 for corner in corners]
        (a, b, c), (p, q, r) = v[at], vt[at]
        assert np.cross(b - a, c - a) @ a > 0 and np.linalg.det([q - p, r - p]) > 0
        x, y = vt[at].mean(0)
        red = image.getpixel((int(x * image.width), int((1 - y) * image.height)))[0]
        assert f"{red:x}" == str(10 + 4 * int(corners[0].split("/")[2]))
        shown.add(red)
        same = [next(n for n, w in enumerate(v) if math.dist(w, u) < 0.001) for u in (a, b, c)]
        edges.update(zip(same, np.roll(same, 1), strict=True))
    assert len(shown) == (6 if shape == "cube" else int(shape[1:]))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())


@pytest.mark.parametrize(
    ("keys", "product", "pixels"),
    [
        ("size: 1in, shape: circle", "Large Circle Chit", (375, 375)),
        ("size: 0.75in", "Medium Square Chit", (300, 300)),
        ("size: 1.75x2in, shape: hexagon", "Small Hex Tile", (675, 600)),
        ("size: 8x4in", "Domino Board or Mat", (1275, 2475)),
        ("size: 4x6in", "Postcard Mat", (1875, 1275)),
        ("size: 1x2in", "Domino Chit", (375, 675)),
    ],
)
def test_the_game_crafters_other_products(run, opened, keys, product, pixels):
    result = run(f"{keys}, {SIDES}", "tgc")
    assert any(f"as {product};" in problem.message for problem in result.problems)
    front, back = (opened(file) for file in result.files["it"] if file.suffix == ".png")
    assert front.size == back.size == pixels
    assert front.getcolors() == [(math.prod(pixels), RED)]


def test_a_board_that_folds_has_no_back(run):
    result = run(f"size: 18x9in, fold: half, {SIDES}", "tgc")
    assert [file.suffix for file in result.files["it"]] == [".csv", ".png"]
    assert "no-back" in [problem.code for problem in result.problems]


def test_a_size_that_is_derived_is_a_warning(run):
    [problem] = [p for p in run(f"size: 2in, {SIDES}", "tgc").problems if p.severity == "warning"]
    assert problem.code == "unconfirmed-size" and "the Small Square Tile" in problem.message


def test_the_nearest_product_of_the_same_shape_is_named(make_game, export):
    text = f"components:\n  a: {{size: mini, {SIDES}}}\n  b: {{size: 24, shape: circle, {SIDES}}}"
    hints = [problem.hint for problem in export(make_game(text), "tgc").problems]
    assert any(hint.endswith("the Large Circle Chit, with size: 1x1in") for hint in hints)


def test_the_docs_give_every_other_product():
    docs = (Path(__file__).parents[2] / "docs/reference/exports.md").read_text("utf-8").splitlines()
    for name, size in OTHERS.items():
        [row] = [line for line in docs if line.startswith(f"| {name} | `{size['trim']}` |")]
        assert row.endswith("| {} × {} | {} |".format(*size["canvas"], size["status"]))


@pytest.mark.parametrize(
    ("color", "overprint", "kept"),
    [("black", True, True), ("black", False, False), ("gray", True, False)],
)
def test_only_black_text_overprints_and_only_when_asked(
    run, opened, tmp_path, color, overprint, kept
):
    front = f"{{background: yellow, color: {color}, text: H, font_size: 60}}"
    [pdf] = run(f"size: 40, front: {front}", "press", overprint=overprint).files["it"]
    plates = ["pdftoppm", "-overprint", "-tiff", "-r", "72", "-singlefile", pdf, tmp_path / "p"]
    subprocess.run(plates, check=True)
    inks = np.array(opened(tmp_path / "p.tif"), int)
    assert (np.median(inks[..., 2][inks[..., 3] > 100]) > 200) == kept


@pytest.mark.parametrize("shape", ["cube", "d4", "d8", "d10", "d12", "d20"])
def test_a_die_turned_to_a_value_shows_that_side(table, shape):
    die, file = table(f"size: 20, shape: {shape}, front: {{fill: red}}", dpi=10)
    mesh = die["CustomMesh"]
    assert mesh["ColliderURL"] == mesh["MeshURL"]
    lines = [line.split() for line in file(mesh["MeshURL"]).read_text().splitlines()]
    normals = [list(map(float, line[1:])) for line in lines if line[0] == "vn"]
    for number, (side, (x, y, z)) in enumerate(zip(die["RotationValues"], normals, strict=True), 1):
        pitch, roll = (math.radians(side["Rotation"][axis]) for axis in "xz")
        up = (-x * math.sin(roll) + y * math.cos(roll)) * math.cos(pitch) - z * math.sin(pitch)
        assert side["Value"] == str(number)
        assert up == pytest.approx(-1 if shape == "d4" else 1, abs=1e-4)


def test_the_values_of_a_die_are_its_words(table):
    text = "{{ ['Hit', 'Hit', 'Miss', '', '2', 'Run away'][panel.number - 1] }}"
    die, _ = table(f'size: 20, shape: cube, front: {{text: "{text}"}}', dpi=10)
    values = [side["Value"] for side in die["RotationValues"]]
    assert values == ["Hit", "Hit", "Miss", "side 4", "2", "Run away"]
