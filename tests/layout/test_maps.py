"""Grids, tracks, routes and sectors."""

import math
from itertools import combinations, pairwise

import pytest

from building import laid_out, one_card, texts, the_error
from ppgen.ink.low_ink import low_ink_face
from ppgen.model.curves import heading
from ppgen.model.face import Path, Text, leaves
from ppgen.model.geometry import bounds, transformed

PLACES = "name,x,y\nAsh,10,50\nElm,90%,50%\n"


@pytest.fixture
def game(tmp_path):
    def write(front, size=100, **tables):
        for name, rows in tables.items():
            (tmp_path / f"{name}.csv").write_text(rows, encoding="utf-8")
        named = ", ".join(f"{name}: {name}.csv" for name in tables)
        card = one_card(f"{{{front}}}", "safe: 0, bleed: 3", size)
        (tmp_path / "game.yaml").write_text(f"format: 1\ntables: {{{named}}}\n{card}", "utf-8")
        return tmp_path

    return write


def face(game):
    return laid_out(game)[0].front


def outlines(game):
    found = leaves(face(game).items)
    return [transformed(leaf.outline, at) for leaf, at, _ in found if isinstance(leaf, Path)]


def centers(game):
    return [tuple(round(v, 2) for v in bounds(outline).center) for outline in outlines(game)]


@pytest.mark.parametrize("top", ["flat", "pointed"])
@pytest.mark.parametrize("shift", ["even", "odd"])
@pytest.mark.parametrize(
    ("extent", "cells", "sides"),
    [("columns: 4, rows: 4", 16, 33), ("radius: 2", 19, 42), ("radius: 3", 37, 90)],
)
def test_neighboring_hexes_share_their_edges(game, top, shift, extent, cells, sides):
    hexes = outlines(game(f"hexes: {{{extent}, top: {top}, shift: {shift}, size: 12}}"))
    shared = [
        sum(math.dist(a, b) < 0.01 for a in one[0].points() for b in other[0].points())
        for one, other in combinations(hexes, 2)
        if math.dist(bounds(one).center, bounds(other).center) < 18
    ]
    assert (len(hexes), shared) == (cells, [2] * sides)


@pytest.mark.parametrize(
    ("numbering", "at", "said"),
    [
        ("0101", "201", "0101 0201x 0102 0202"),
        ("A1", "b1 A2", "A1 B1x A2x B2"),
        ("1", "4", "1 2 3 4x"),
    ],
)
def test_a_cell_has_its_label_and_its_row(game, numbering, at, said):
    cell = "cell: {text: '{{ cell.label }}{{ mark }}'}"
    grid = f"hexes: {{columns: 2, rows: 2, numbering: {numbering}, data: land, {cell}}}"
    found = texts(face(game(grid, land=f"at,mark\n{at},x\n")))
    assert [text.string for text in found] == said.split()


def test_a_river_keeps_to_sides_and_a_road_to_centers_and_both_last_in_low_ink(game):
    ways = "rivers: [{through: 0201/nw 0203/0303}], roads: [{through: 0101 0201}]"
    board = game(f"hexes: {{columns: 3, rows: 3, size: 20, {ways}}}")
    *hexes, river, road = outlines(board)
    corners = [point for outline in hexes for point in outline[0].points()]
    points = river[0].points()
    assert all(min(math.dist(point, c) for c in corners) < 0.01 for point in points)
    assert {round(math.dist(*pair), 2) for pair in pairwise(points)} == {11.55}
    assert len(set(points)) == len(points) > 5
    assert road[0].points() == [pytest.approx(bounds(outline).center) for outline in hexes[:2]]
    widths = [leaf.stroke.width for leaf, _, _ in leaves(low_ink_face(face(board)).items)]
    assert widths[-3:] == [0.2, 1.2, 0.8]


def test_low_ink_keeps_a_tint_where_color_tells_cells_apart(game):
    cell = """cell: {fill: "{{ 'red' if cell.number == 2 else 'beige' }}", stroke: black}"""
    low = low_ink_face(face(game(f"hexes: {{columns: 3, rows: 1, {cell}}}")))
    fills = [leaf.fill[:3] for leaf, _, _ in leaves(low.items) if leaf.fill]
    assert fills[0] == fills[2] == (1, 1, 1)
    assert fills[1] == pytest.approx((1, 0.72, 0.72), abs=0.04)


def test_dots_are_evenly_spaced_and_a_background_stays_in_its_cell(game):
    assert centers(game("dots: {columns: 2, rows: 1, size: 10}")) == [(45, 50), (55, 50)]
    grid = game("squares: {columns: 2, rows: 1, cell: {background: red}}")
    assert [bounds(outline) for outline in outlines(grid)] == [(0, 25, 50, 50), (50, 25, 50, 50)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("spaces: 8, size: 20", [(10, 10), (50, 10), (90, 10), (90, 50), (90, 90), (50, 90)]),
        ("course: snake, columns: 2, rows: 2", [(25, 75), (75, 75), (75, 25), (25, 25)]),
        ("path: M 0 20 H 60, spaces: 3", [(10, 20), (30, 20), (50, 20)]),
    ],
)
def test_a_track_runs_its_course(game, options, expected):
    assert centers(game(f"track: {{{options}}}"))[: len(expected)] == expected


@pytest.mark.parametrize(
    ("facing", "turns"), [("up", [0] * 4), ("in", [0, 90, 180, 270]), ("out", [180, 270, 0, 90])]
)
def test_numbers_turn_round_a_circle(game, facing, turns):
    found = leaves(face(game(f"track: {{course: circle, spaces: 4, facing: {facing}}}")).items)
    ups = [(at.apply(0, 0), at.apply(0, -1)) for leaf, at, _ in found if isinstance(leaf, Text)]
    assert [round(heading(*up)) % 360 for up in ups] == turns


def test_a_track_along_a_path_keeps_its_width_at_a_corner(game):
    first, _ = outlines(game("track: {path: M 10 10 H 50 V 50, spaces: 2}"))
    corners = [(10, 5), (55, 5), (45, 15), (10, 15)]
    assert first[0].points() == [pytest.approx(corner, abs=0.01) for corner in corners]


@pytest.mark.parametrize("path", ["M 10 50 H 60", "M 10 10 L 40 50"])
def test_round_spaces_are_as_wide_as_the_track_at_any_slant(game, path):
    track = f"track: {{path: {path}, spaces: 5, size: 8, space: {{shape: circle, fill: red}}}}"
    assert [round(bounds(outline).width, 2) for outline in outlines(game(track))] == [8] * 5


def test_a_track_takes_its_rows_in_order_and_its_corners_apart(game):
    track = "track: {data: names, space: {text: '{{ name }}'}, corner: {text: '{{ name }}!'}}"
    found = texts(face(game(track, names="name\n" + "\n".join("abcdefgh"))))
    assert "".join(text.string for text in found) == "a!bc!de!fg!h"


def test_doubled_routes_lie_side_by_side_whichever_way_they_are_written(game):
    board = "map: {places: places, routes: routes, gap: 0, space: {fill: red}, place: {}}"
    found = centers(game(board, places=PLACES, routes="from,to,spaces\nAsh,Elm,2\nelm,Ash,2\n"))
    assert found == [(32, 48), (68, 48), (68, 52), (32, 52)]


@pytest.mark.parametrize(("curve", "y"), [(180, 10), (-180, 90)])
def test_a_curved_route_bows_to_its_left(game, curve, y):
    routes = f"from,to,spaces,curve\nAsh,Elm,1,{curve}\n"
    board = game("map: {places: places, routes: routes}", places=PLACES, routes=routes)
    assert centers(board)[0] == pytest.approx((50, y), abs=0.02)


def test_sectors_share_the_whole_of_a_round_box(game):
    boxes = "{width: 25%, fill: red}, {fill: red, rotate: 90}, {width: 2fr, fill: red}"
    areas = [bounds(outline) for outline in outlines(game(f"shape: circle, sectors: [{boxes}]"))]
    expected = (50, 0, 50, 50), (50, 50, 50, 50), (0, 0, 50, 100)
    assert areas == [pytest.approx(area, abs=0.01) for area in expected]


GRID = "hexes: {columns: 3, rows: 3, %s}"
MAP = "map: {places: places, routes: t}"


@pytest.mark.parametrize(
    ("front", "rows", "words"),
    [
        (GRID % "data: t", "at,a\n0101,x\n0909,x", 'no cell "0909"'),
        (GRID % "data: 'game.tables.t | list'", "at,a\n0101,x\n0909,x", 'no cell "0909"'),
        (GRID % "data: t", "at,a\n0101,x\n101,x", "two rows"),
        (GRID % "data: t, cell: {fill: '{{ a }}'}", "at,a\n0101,red\n0102,rde", "not a color"),
        (GRID % "rivers: t", "through,a\n0101/s,x\n0101/0303,x", "not the side"),
        (GRID % "roads: t", "through,a\n0101 0102,x\n0101,x", "goes nowhere"),
        ("track: {spaces: 8, data: t}", "at,a\n1,x\n9,x", 'no space "9"'),
        (MAP, "from,to\nAsh,Elm\nAsh,Oak", 'no place "Oak"'),
        (MAP, "from,to\nAsh,Elm\nAsh,Ash", "no room"),
        (MAP, "from,to,spaces\nAsh,Elm,2\nAsh,Elm,90", "no room"),
        ("map: {places: t}", "name,x,y\nAsh,1,1\nElm,300,1", "outside the map"),
        ("map: {places: t}", "name,x,y\nAsh,1,1\nAsh,9,9", "two places"),
        ("map: {places: t}", "name,x,y\nAsh,9,5%\nElm,9,5%", 'same x and y as "Ash"'),
    ],
)
def test_a_faulty_row_is_an_error_at_that_row(game, front, rows, words):
    error = the_error(game(front, t=rows + "\n", places=PLACES))
    assert words in error.message
    assert str(error.place).endswith("t.csv:3")


@pytest.mark.parametrize(
    ("front", "words"),
    [
        ("hexes: {columns: 3}", "columns and rows"),
        (GRID % "size: 50", "the grid needs"),
        (GRID % "data: land.csv", "is a file"),
        (GRID % "cell: {width: 90}", "larger than its cell"),
        ("squares: {columns: 900, rows: 900}", "over the limit"),
        ("track: {spaces: 21}", "do not go round"),
        ("track: {course: snake, spaces: 9, columns: 2, rows: 2}", "do not fit"),
        ("sectors: [{width: 70%}, {width: 40%}]", "more than the circle"),
    ],
)
def test_a_plan_that_cannot_be_drawn_is_an_error(game, front, words):
    assert words in the_error(game(front)).message


def test_two_thousand_labeled_hexes_are_within_the_limits(game):
    grid = "hexes: {columns: 50, rows: 40, cell: {text: '{{ cell.label }}', font_size: 6}}"
    assert len({text.string for text in texts(face(game(grid, 700)))}) == 2000


def test_places_given_as_fractions_are_an_error(game):
    error = the_error(game("map: {places: t}", t="name,x,y\nAsh,0.1,0.25\nElm,0.9,1\n"))
    assert "25%" in error.hint


@pytest.mark.parametrize("size", [9, 24])
def test_low_ink_makes_light_text_dark_enough_for_a_tinted_cell(game, size):
    fill = """fill: "{{ 'navy' if cell.number == 2 else 'darkred' }}\""""
    cell = f"cell: {{{fill}, text: A, color: yellow, font_size: {size}}}"
    low = low_ink_face(face(game(f"squares: {{columns: 2, rows: 1, {cell}}}")))
    tints = [leaf.fill for leaf, _, _ in leaves(low.items) if isinstance(leaf, Path)]
    for tint, text in zip(tints, texts(low), strict=True):
        assert (tint.luminance + 0.05) / (text.color.luminance + 0.05) > 4.5


@pytest.mark.parametrize("color", ["white", "black", "gold"])
def test_in_low_ink_an_arrowhead_is_solid_and_matches_its_shaft(game, color):
    road = f"roads: [{{through: A1 B1}}], road: {{stroke: {color}, stroke_width: 2, arrow: end}}"
    low = low_ink_face(face(game(f"squares: {{columns: 2, rows: 1, {road}}}")))
    *_, shaft, head = (leaf for leaf, _, _ in leaves(low.items))
    assert head.fill == shaft.stroke.color and not head.stroke
