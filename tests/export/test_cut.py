"""Cut files are read with ezdxf and resvg, and laid over the sheets that `build` prints."""

import io
import math
from itertools import pairwise
from xml.etree import ElementTree

import ezdxf
import pytest
import resvg_py
from PIL import Image, ImageDraw

import ppgen
from reading import picture, read, region

SCALE = 10  # pixels to a millimeter


def strokes(dxf, layer, height=279.4):
    """Polylines, from the top left of the sheet."""
    document = ezdxf.readfile(dxf)
    assert document.header["$INSUNITS"] == 4 and not document.audit().has_errors
    found = []
    for entity in document.modelspace().query(f'POLYLINE[layer=="{layer}"]'):
        points = [(point.x, height - point.y) for point in entity.points()]
        found.append(points + points[:1] * entity.is_closed)
    return found


def length(polylines):
    return sum(math.dist(*edge) for points in polylines for edge in pairwise(points))


def colored(spec, count):
    """Each piece is one color up to its trim, and white beyond."""
    return f"""
        title: Test
        components:
          cards:
            {{{spec}, safe: 0, marks: none, back: {{fill: white}},
             front: {{fill: "{{{{ color }}}}", radius: {4 * ("radius" in spec)}}},
             data: [{", ".join(f'{{color: "#ff{n * 8:02x}00"}}' for n in range(count))}]}}
        """


@pytest.mark.parametrize(
    ("spec", "count", "flags"),
    [
        ("size: poker", 11, {}),
        ("size: poker", 7, {"paper": "a4", "bleed": 3, "margin": 8}),
        ("size: tarot, landscape: true", 4, {"duplex": "short"}),
        ("size: poker", 3, {"duplex": "fold"}),
        ("size: 150x200", 2, {"duplex": "fold"}),
        ("size: poker, radius: 4", 5, {}),
        ("size: 30, shape: circle", 8, {}),
        ("size: 30, shape: hexagon", 8, {"paper": "a4"}),
    ],
)
def test_cuts_lie_on_the_printed_trim(make_game, export, tmp_path, spec, count, flags):
    game = make_game(colored(spec, count))
    files = export(game, "cut", **flags).files["cards"]
    pdf = ppgen.build(game, out=tmp_path, only=["cards"], **flags).components[0].files[0]
    seen = set()
    for dxf in (file for file in files if file.suffix == ".dxf"):
        sheet = int(dxf.stem.removeprefix("sheet-")) - 1
        page = sheet if flags.get("duplex") == "fold" else 2 * sheet
        printed = picture(pdf, page, 25.4 * SCALE * 2)
        cuts = strokes(dxf, "CUT", read(pdf)[page].height)

        def color(x, y, printed=printed):
            return printed.getpixel((int(x * SCALE * 2), int(y * SCALE * 2)))

        # 0.1 mm to either side of a cut lie two different flat colors, or a color and an outline.
        for (x1, y1), (x2, y2) in (edge for points in cuts for edge in pairwise(points)):
            step = 0.1 / math.dist((x1, y1), (x2, y2))
            x, y, dx, dy = x1 + (x2 - x1) * 0.47, y1 + (y2 - y1) * 0.47, y2 - y1, x1 - x2
            one, other = color(x + dx * step, y + dy * step), color(x - dx * step, y - dy * step)
            assert one != other and min(one[2], other[2]) < 30
        # And nothing is left uncut: each piece's region holds no other color.
        regions = Image.new("L", (printed.width // 10, printed.height // 10))
        for points in cuts:
            ImageDraw.Draw(regions).line([(x * 2, y * 2) for x, y in points], 255, 3)
        small = printed.resize(regions.size, Image.Resampling.NEAREST)
        for _, shade in small.getcolors(10**6):
            spot = next_inside(small, regions, shade) if shade[::2] == (255, 0) else None
            if spot:
                assert sum(n > 0 for n in small.histogram(region(regions, spot))) == 3
                seen.add(shade)
        assert_same_drawing(dxf.with_suffix(".svg"), cuts, read(pdf)[page])
    assert len(seen) == count


def next_inside(image, lines, color):
    spots = ((x, y) for y in range(0, image.height, 8) for x in range(0, image.width, 8))
    return next((s for s in spots if image.getpixel(s) == color and not lines.getpixel(s)), None)


def assert_same_drawing(svg, cuts, page):
    root = ElementTree.parse(svg).getroot()
    assert [
        float(root.get(key).removesuffix("mm")) for key in ("width", "height")
    ] == pytest.approx(page[:2], abs=0.01)
    png = resvg_py.svg_to_bytes(svg_string=svg.read_text(), dpi=25.4 * SCALE)
    image = Image.open(io.BytesIO(bytes(png)))
    for x, y in (point for points in cuts for point in points):
        left, top = round(x * SCALE), round(y * SCALE)
        assert image.crop((left - 1, top - 1, left + 1, top + 1)).getextrema()[0][1] == 255


def test_a_shared_cut_is_made_once_in_one_stroke(make_game, export):
    game = make_game(colored("size: poker", 9))
    cuts = strokes(export(game, "cut").files["cards"][1], "CUT")
    assert (len(cuts), length(cuts)) == (8, pytest.approx(12 * 63.5 + 12 * 88.9))
    apart = strokes(export(game, "cut", bleed=3).files["cards"][1], "CUT")
    assert all(len(points) == 5 and points[0] == points[-1] for points in apart)


def test_the_papers_edge_is_not_cut(make_game, export):
    game = make_game("""
        title: Test
        components:
          pads: {size: quarter-page, front: {text: Pad}, data: [{count: 4}]}
          board: {size: page, front: {text: Board}}
          poster: {size: a2, tile: true, front: {text: Poster}}
        """)
    result = export(game, "cut")
    assert sorted(strokes(result.files["pads"][1], "CUT")) == [
        [(0, 139.7), (215.9, 139.7)],
        [(107.95, 0), (107.95, 279.4)],
    ]
    assert [problem.code for problem in result.problems] == ["not-exported"] * 2


def test_folds_have_a_layer_of_their_own(make_game, export):
    game = make_game("""
        title: Test
        components:
          die: {size: 20, shape: cube, front: {fill: red}}
        """)
    svg, dxf = export(game, "cut").files["die"]
    folds, (outline,) = strokes(dxf, "FOLD"), strokes(dxf, "CUT")
    assert [length([fold]) for fold in folds] == pytest.approx([20] * 12)  # a cube's edges
    assert all(min(math.dist(end, p) for p in outline) < 0.01 for fold in folds for end in fold)
    assert {g.get("id"): len(g) for g in ElementTree.parse(svg).getroot()} == {"cut": 1, "fold": 12}


def test_a_booklet_is_cut_across_and_folded_down_the_middle(make_game, export):
    game = make_game(
        "title: Test\ncomponents: {rulebook: {size: quarter-page, rules: rules.md}}",
        {"rules.md": "Play."},
    )
    _, dxf = export(game, "cut", booklet=True).files["rulebook"]
    assert strokes(dxf, "CUT") == [[(0, 139.7), (215.9, 139.7)]]
    folds = strokes(dxf, "FOLD")
    assert ({x for fold in folds for x, _ in fold}, length(folds)) == ({107.95}, 279.4)


def test_a_sheet_folded_for_its_backs_has_that_fold(make_game, export):
    _, dxf = export(make_game(colored("size: poker", 1)), "cut", duplex="fold").files["cards"]
    assert strokes(dxf, "FOLD") in (
        [[(0, 139.7), (215.9, 139.7)]],
        [[(107.95, 0), (107.95, 279.4)]],
    )
    assert length(strokes(dxf, "CUT")) == pytest.approx(2 * (63.5 + 88.9))
