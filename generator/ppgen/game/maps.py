"""The boxes that are divided into cells: grids, tracks and maps, with the options of each."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

from ppgen.expr.expression import Formula, expression, is_template, structure, template
from ppgen.game import keys
from ppgen.game.drawings import count_of, path_of
from ppgen.game.keys import Key
from ppgen.game.parsers import DISTANCE, Parser, distance, either, nested, one_of, ref
from ppgen.model import limits
from ppgen.model.problems import BadValue, Problems, error, placed, quoted
from ppgen.model.tree import Map, Scalar, Tree, scalar
from ppgen.read.tables import is_data_file

B = TypeVar("B")

ROWS = nested({"type": ["string", "array"]})
_BOX = nested(either({"type": "string"}, ref("box")))
_COUNT = Parser(lambda text: count_of(text, 1, limits.BOXES))


def _size(text: str) -> float:
    if (size := distance(text)) < 0.5:
        raise BadValue(f"{quoted(text)} is too small", "sizes are in millimeters; use 0.5 or more")
    return size


# fmt: off
SQUARES = {
    "columns": Key(
        "`columns` sets how many cells the grid has across.", _COUNT),
    "rows": Key(
        "`rows` sets how many cells the grid has from top to bottom.", _COUNT),
    "size": Key(
        "`size` sets the distance from the center of one cell to the center of the next. Without "
        "it, the grid is as large as fits.",
        Parser(_size)),
    "numbering": Key(
        "`numbering` says how the cells are labeled. `0101` gives the column and then the row, "
        "`A1` gives the column a letter, and `1` counts the cells row by row.",
        one_of("0101", "a1", "1")._replace(schema={})),
    "data": Key(
        "`data` gives rows of data to the cells. Each row names its cells in the column `at`, and "
        "the `cell` box reads the row's other columns.", ROWS),
    "cell": Key(
        "`cell` gives the box that fills each cell. Write the box in place, or give the name of a "
        "layout.", _BOX),
    "rivers": Key(
        "`rivers` lists the rivers, which run along the sides of cells. Each row lists in its "
        "column `through` the sides that one river passes.", ROWS),
    "river": Key(
        "`river` gives the box of each river. Its `stroke`, `stroke_width`, `dash` and `arrow` "
        "draw the line.", _BOX),
    "roads": Key(
        "`roads` lists the roads, which run through the centers of cells. Each row lists in its "
        "column `through` the cells that one road passes.", ROWS),
    "road": Key(
        "`road` gives the box of each road. Its `stroke`, `stroke_width`, `dash` and `arrow` draw "
        "the line.", _BOX),
    "over": Key(
        "`over` gives a second box for each cell, which lies over the rivers and the roads.", _BOX),
}
HEXAGONAL = {
    "radius": Key(
        "`radius` makes the whole grid a hexagon, with this many rings of cells round the middle "
        "one. Give it in place of `columns` and `rows`.",
        Parser(lambda text: count_of(text, 0, 80))),
    "top": Key(
        "`top` says whether each hexagon has a `flat` top or a `pointed` top.",
        one_of("flat", "pointed"), "flat"),
    "shift": Key(
        "`shift` says whether the `even` or the `odd` columns lie lower. With pointed tops, it "
        "says which rows lie further right.", one_of("even", "odd"), "even"),
}
TRACK = {
    "course": Key(
        "`course` says whether the track runs round the `edge` of the box, round a `circle`, or "
        "to and fro as a `snake`. It is `edge` unless the track has a `path`.",
        one_of("edge", "circle", "snake")),
    "path": Key(
        "`path` makes the track follow a path. Give the path as SVG path data, in millimeters "
        "from the top left of the box.", Parser(path_of)),
    "spaces": Key(
        "`spaces` sets how many spaces the track has. Without it, the number comes from `columns` "
        "and `rows`, or from the `data`.",
        _COUNT),
    "columns": Key(
        "`columns` sets how many spaces an edge or a snake has across, counting its corners.",
        _COUNT),
    "rows": Key(
        "`rows` sets how many spaces an edge or a snake has from top to bottom, counting its "
        "corners.",
        _COUNT),
    "start": Key(
        "`start` sets the number of the first space.",
        Parser(lambda text: count_of(text, -100_000, 100_000)), "1"),
    "size": Key(
        "`size` sets how wide the band of the track is. Without it, the spaces are about square.",
        Parser(_size)),
    "facing": Key(
        "`facing` says which way the content of each space is turned. `up` keeps it upright. "
        "`out` turns it to be read from outside the track, and `in` from inside.",
        one_of("up", "out", "in"), "up"),
    "data": Key(
        "`data` gives rows of data to the spaces. Give one row for each space in order, or fewer "
        "rows that each name their spaces in the column `at`.", ROWS),
    "space": Key(
        "`space` gives the box that fills each space. Write the box in place, or give the name of "
        "a layout.", _BOX),
    "corner": Key(
        "`corner` gives another box for the corners of an edge and the turns of a snake. Without "
        "it, they take the `space` box.", _BOX),
}
MAP = {
    "places": Key(
        "`places` lists the places. Each row has a `name`, and an `x` and a `y` from the top left "
        "of the box, in lengths or percentages.", ROWS, required=True),
    "routes": Key(
        "`routes` lists the routes. Each row names the places that it runs `from` and `to`. It "
        "may add a `curve` in degrees, and a number of `spaces`.", ROWS),
    "size": Key(
        "`size` sets how wide each place is.", Parser(_size), "8"),
    "route_width": Key(
        "`route_width` sets how wide the spaces of a route are. It also sets how far apart two "
        "routes between the same places lie.",
        Parser(_size), "4"),
    "gap": Key(
        "`gap` sets the room between the spaces of a route.", DISTANCE, "0.8"),
    "place": Key(
        "`place` gives the box of each place. The box reads the columns of that place's row.",
        _BOX),
    "route": Key(
        "`route` gives the box of each route that has no `spaces`. Its `stroke`, `stroke_width`, "
        "`dash` and `arrow` draw the line.", _BOX),
    "space": Key(
        "`space` gives the box of each space of a route. The box reads the columns of that "
        "route's row.",
        _BOX),
    "over": Key(
        "`over` gives a second box for each place, which lies over everything else on the map.",
        _BOX),
}
OPTIONS = {"hexes": SQUARES | HEXAGONAL, "squares": SQUARES, "dots": SQUARES, "track": TRACK,
    "map": MAP}
MAPS = {
    kind: Key(help, nested(ref(kind)))
    for kind, help in {
        "hexes": "The box is divided into a [grid of hexagons](maps.md#grids).",
        "squares": "The box is divided into a grid of squares.",
        "dots": "The box is divided into a grid of squares, and shows a dot in the middle of each.",
        "track": "The box is divided into a [track](maps.md#tracks) of numbered spaces.",
        "map": "The box shows [places that are joined by routes](maps.md#places-and-routes).",
    }.items()
}

_EDGED = {"stroke": "black"}
_LABELED = {**_EDGED, "text": "{{ cell.label }}", "font_size": "10..4"}
_GRID = {"cell": _EDGED, "river": {"stroke": "#2b7bb9", "stroke_width": "1.2"},
    "road": {"stroke": "#7a4a21", "stroke_width": "0.8"}}
_USUAL_BOXES = {
    "hexes": _GRID,
    "squares": _GRID,
    "dots": _GRID | {"cell": {"shape": "circle", "width": "0.8", "height": "0.8", "fill": "black"}},
    "track": {"space": _LABELED},
    "map": {"place": {**_EDGED, "fill": "white"}, "route": {**_EDGED, "stroke_width": "0.6"},
        "space": {**_EDGED, "fill": "white"}},
}
# fmt: on


class MapOptions(NamedTuple, Generic[B]):
    """The boxes that fill the cells, and all else that is stated."""

    formulas: Mapping[str, Formula]
    boxes: Mapping[str, B]


def read_options(
    kind: str, tree: Tree, read_box: Callable[[Tree], B], problems: Problems
) -> MapOptions[B]:
    """Raises InputError."""
    declared = OPTIONS[kind]
    stated = keys.mapping(tree, kind, declared, problems)
    formulas, boxes = {}, {}
    for name, key in declared.items():
        if key.parser is _BOX and name in stated:
            boxes[name] = read_box(stated[name])
        elif usual := _USUAL_BOXES[kind].get(name):
            box = Map({scalar(k, tree.place): scalar(v, tree.place) for k, v in usual.items()})
            box.place = tree.place
            boxes[name] = read_box(box)
        elif key.parser is ROWS and name in stated:
            formulas[name] = _rows(stated[name])
        elif name in stated:
            formulas[name] = template(text := keys.single(stated[name], name))
            if not is_template(text):
                with placed(text.place):
                    key.parser(text)
        elif key.required:
            raise error("missing-key", f"{kind} needs {name}", tree.place, "name a table of them")
    return MapOptions(formulas, boxes)


def _rows(tree: Tree) -> Formula:
    """A bare name is a table's if the game has such a table."""
    if not isinstance(tree, Scalar):
        return structure(tree)
    if is_data_file(tree) and not is_template(tree):
        hint = f"add tables: {{NAME: {tree}}} to game.yaml, and write NAME here"
        raise error("bad-value", f"{quoted(tree)} is a file, and not a table", tree.place, hint)
    found = expression(tree, tree.place)
    return found._replace(
        evaluate=lambda scope: (
            tables[tree] if tree in (tables := scope["game"]["tables"]) else found.evaluate(scope)
        ),
        names=found.names | {"game"},
    )
