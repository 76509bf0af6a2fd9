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
    "columns": Key("How many cells across.", _COUNT),
    "rows": Key("How many cells down.", _COUNT),
    "size": Key("From one cell's center to the next. Without it, the grid is as large as fits.",
        Parser(_size)),
    "numbering": Key("The labels: `0101` (column, then row), `A1` (a letter for the column) or `1` "
        "(counted row by row).", one_of("0101", "a1", "1")._replace(schema={})),
    "data": Key("Rows that each name their cells.", ROWS),
    "cell": Key("The box that fills each cell.", _BOX),
    "rivers": Key("Rows for lines along the cells' sides.", ROWS),
    "river": Key("The box of each river.", _BOX),
    "roads": Key("Rows for lines through the cells' centers.", ROWS),
    "road": Key("The box of each road.", _BOX),
    "over": Key("A second box for each cell, which lies over the rivers and roads.", _BOX),
}
HEXAGONAL = {
    "radius": Key("In place of `columns` and `rows`: a hexagon with so many rings round its middle "
        "cell.", Parser(lambda text: count_of(text, 0, 80))),
    "top": Key("`flat` or `pointed`.", one_of("flat", "pointed"), "flat"),
    "shift": Key("`even` or `odd`: the columns that lie lower, or if pointed, the rows that lie "
        "further right.", one_of("even", "odd"), "even"),
}
TRACK = {
    "course": Key("`edge`, `circle` or `snake`. It is `edge` unless there is a `path`.",
        one_of("edge", "circle", "snake")),
    "path": Key("SVG path data for the track to follow, in millimeters.", Parser(path_of)),
    "spaces": Key("How many there are. Without it, `columns` and `rows` or the `data` decide.",
        _COUNT),
    "columns": Key("Spaces across an edge or a snake, corners included.", _COUNT),
    "rows": Key("Spaces down, likewise.", _COUNT),
    "start": Key("The number of the first space.",
        Parser(lambda text: count_of(text, -100_000, 100_000)), "1"),
    "size": Key("How wide the track is. Without it, spaces are about square.", Parser(_size)),
    "facing": Key("`up` keeps each space upright. `out` turns it to be read from outside the "
        "track, and `in` from inside.", one_of("up", "out", "in"), "up"),
    "data": Key("A row for each space in order, or fewer rows that each name their spaces.", ROWS),
    "space": Key("The box that fills each space.", _BOX),
    "corner": Key("The box of an edge's corners and a snake's turns, if they differ.", _BOX),
}
MAP = {
    "places": Key("Rows with `name`, `x` and `y`.", ROWS, required=True),
    "routes": Key("Rows with `from` and `to`, and perhaps `curve` and `spaces`.", ROWS),
    "size": Key("How wide a place is.", Parser(_size), "8"),
    "route_width": Key("How wide a route's spaces are, and how far apart doubled routes lie.",
        Parser(_size), "4"),
    "gap": Key("The room between spaces.", DISTANCE, "0.8"),
    "place": Key("The box of each place.", _BOX),
    "route": Key("The box of each route that has no `spaces`.", _BOX),
    "space": Key("The box of each space of a route.", _BOX),
    "over": Key("A second box for each place, which lies over all the rest.", _BOX),
}
OPTIONS = {"hexes": SQUARES | HEXAGONAL, "squares": SQUARES, "dots": SQUARES, "track": TRACK,
    "map": MAP}
MAPS = {
    kind: Key(help, nested(ref(kind)))
    for kind, help in {
        "hexes": "A [grid of hexagons](maps.md#grids).",
        "squares": "A grid of squares.",
        "dots": "A grid of dots.",
        "track": "A [track](maps.md#tracks) of numbered spaces.",
        "map": "[Places joined by routes](maps.md#places-and-routes).",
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
