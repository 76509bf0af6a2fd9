"""The calibration sheet: gauges on its center lines, and the instructions between them."""

from collections.abc import Iterator, Sequence

from ppgen.documents.calibration.gauges import DASHES, END, RANGE, START, TRUE, Gauge, gauges
from ppgen.documents.column import Column
from ppgen.documents.pen import ACCENT, FIGURE, MUTED, RULE, Pen, style
from ppgen.documents.ruler import ruler
from ppgen.impose.settings import PrintSettings, mirror
from ppgen.impose.sheet import Placement, Sheet, Side
from ppgen.layout.blocks import Block, joined
from ppgen.model.face import Face, Item, Path
from ppgen.model.geometry import IDENTITY, Matrix, Rect, ellipse, line, rectangle, transformed
from ppgen.model.paint import BLACK, Stroke, gray
from ppgen.model.problems import BadValue
from ppgen.model.units import Size, paper_name
from ppgen.model.words import say
from ppgen.pipeline.printers import paper_text

_SMALLEST = Size(209, 275)
_MARGIN = 20.0  # for words, inside the marks that find the unprintable edge
_BESIDE_GAUGE = 25.0
_MOST_WIDTH = 200.0
_LINE = Stroke(BLACK, 0.25)
_DASH = 1.8
_RING = 13.0  # from the sheet's center
_EDGES = range(3, 14)
_BAR = 0.5
_COMMAND = style(9.5, bold=True)._replace(letter_spacing=0.03)


def calibration_sheet(settings: PrintSettings, name: str) -> Sheet:
    """Its command saves the printer as `name`. Raises BadValue if the paper is too small."""
    paper, pen = settings.paper, Pen()
    if not _SMALLEST.fits(paper):
        hint = "find the offset by trial, and keep it with --save NAME --paper SIZE --offset X,Y"
        message = f"the sheet needs Letter, A4 or larger paper, not {paper_name(paper)}"
        raise BadValue(message, hint, "too-large")
    front = [
        *(item for gauge in gauges(paper) for item in _dashes(pen, gauge)),
        *_rings(pen, paper, settings.duplex == "manual"),
        *_edge_marks(pen, paper),
        *_instructions(pen, settings, name),
    ]
    back = _side(paper, _back(pen, paper), settings.correction)
    return Sheet(_side(paper, front, IDENTITY), back)


def command(settings: PrintSettings, name: str) -> str:
    """It states the correction that the sheet already has, so typing it twice does no harm."""
    sides = "manual --backs-order ORDER" if settings.duplex == "manual" else "FLIP"
    x, y = settings.offset
    return (
        f"ppgen calibrate --save {name} --paper {paper_text(settings.paper)}"
        f" --readings A,B,C,D --duplex {sides} --margin EDGE"
        + f" --offset {x:g},{y:g}" * bool(x or y)
        + f" --skew {settings.skew:g}" * bool(settings.skew)
    )


def _side(paper: Size, items: Sequence[Item], matrix: Matrix) -> Side:
    face = Face(paper, tuple(items))
    return Side((Placement(face, matrix, rectangle(face.trim)),))


def _back(pen: Pen, paper: Size) -> list[Item]:
    """The same for every flip, so that the dot can tell which one the printer made."""
    lines = sum((gauge.lines for gauge in gauges(paper)), ())
    dot = Rect(paper.width / 2, paper.height / 2 - _RING, 0, 0).grown(2.5)
    return [
        Path(transformed(lines, mirror(paper.width)), stroke=_LINE),
        Path(ellipse(dot), BLACK),
        pen.label(say("calibration.back"), paper.width / 2 - 50, 13, style(7, color=MUTED)),
    ]


def _dashes(pen: Pen, gauge: Gauge) -> Iterator[Item]:
    numbers = range(1, DASHES + 1)
    ends = [(*gauge.dash(n, -_DASH / 2), *gauge.dash(n, _DASH / 2)) for n in numbers]
    yield Path(tuple(line(*end)[0] for end in ends), stroke=_LINE)
    for n in numbers:
        look = FIGURE._replace(bold=True, color=ACCENT) if n == TRUE else FIGURE
        yield pen.label(str(n), *gauge.dash(n, 0, 2.5 if n % 2 else -2.5), look)
    yield pen.label(gauge.name, *gauge.point(END + 3.5, 6.5), style(16, True, ACCENT))


def _rings(pen: Pen, paper: Size, by_hand: bool) -> Iterator[Item]:
    """The back's dot shows in the upper one after a long flip, and in the lower after a short."""
    names = ("long", "short")
    if by_hand:
        names = say("calibration.ring-right"), say("calibration.ring-wrong")
    x, y = paper.width / 2, paper.height / 2
    for name, way in zip(names, (-1, 1), strict=True):
        yield Path(ellipse(Rect(x, y + way * _RING, 0, 0).grown(7)), stroke=Stroke(ACCENT, 0.4))
        yield pen.label(name, x, y + way * 3.2, style(9, bold=True))


def _edge_marks(pen: Pen, paper: Size) -> Iterator[Item]:
    """Each bar begins as many millimeters from the edge as its number says."""
    width, height = paper
    # From (along the edge, in from it) to the sheet: top, right, bottom, left.
    edges = (
        Matrix(),
        Matrix(0, 1, -1, 0, width, 0),
        Matrix(-1, 0, 0, -1, width, height),
        Matrix(0, -1, 1, 0, 0, height),
    )
    for edge in edges:
        for place, depth in enumerate(_EDGES):
            along = _MARGIN + 5 * place
            yield Path(transformed(rectangle(Rect(along, depth, 3.6, _BAR)), edge), BLACK)
            yield pen.label(str(depth), *edge.apply(along + 1.8, depth + 2.5))


def _instructions(pen: Pen, settings: PrintSettings, name: str) -> Iterator[Item]:
    width, height = settings.paper
    whole = Column(pen, min(width - 2 * _MARGIN, _MOST_WIDTH), height, 0.6)
    left, right = (width - whole.width) / 2, width / 2 + _BESIDE_GAUGE
    corner, half = whole._replace(width=whole.width / 2 - _BESIDE_GAUGE), whole.split(1, 2)
    steps = ("print", "flip", "simplex")
    if settings.duplex == "manual":
        steps = ("print-twice", "refeed", "reminder")
    printing, flip, aside = steps
    is_corrected = any(settings.offset) or settings.skew
    key = "calibration.aim-corrected" if is_corrected else "calibration.aim"
    aim = say(key, reading=TRUE, least=TRUE - 1, most=TRUE + 1)
    title = corner.text(say("calibration.title"), style(17, bold=True))
    yield joined(title + _note(corner, printing, 1)).at(left, _MARGIN)
    drift = _note(corner, "drift", 2, aim=aim)
    yield joined([*drift, Block(2), _example(pen)]).at(right, START - 2)
    yield joined(whole.grid(half, [_note(half, flip, 3), _note(half, "edge", 4)])).at(left, END + 8)
    yield joined(_saving(whole, settings, name)).at(left, height / 2 + 23.5)
    foot = height - END + 1
    yield joined(_note(corner, aside)).at(left, foot)
    yield ruler(pen, corner.width + 1)[0].at(left, height - _MARGIN - 13)
    yield joined(_note(corner, "far-off", range=RANGE)).at(right, foot)


def _note(column: Column, name: str, step: int = 0, **values: object) -> list[Block]:
    heading, text = say(f"calibration.{name}-heading"), say(f"calibration.{name}-text", **values)
    return column.heading(heading, step) + column.text(text)


def _example(pen: Pen) -> Block:
    """Five dashes and a line, enlarged."""
    items: list[Item] = [Path(line(0, 3, 38, 3), stroke=Stroke(gray(0.7), 0.6))]
    for n in range(5):
        x, y, is_hit = 4 + 7.5 * n, 3 + 0.8 * (n - 2), n == 2
        items.append(Path(line(x - 2.2, y, x + 2.2, y), stroke=Stroke(BLACK, 0.6)))
        items.append(pen.label(str(25 + n), x, y + 2.8, FIGURE._replace(bold=is_hit)))
    items.append(Path(ellipse(Rect(15.2, 0.8, 7.6, 7.2)), stroke=Stroke(ACCENT, 0.3)))
    items.append(pen.label(say("calibration.example", reading=27), 41, 4.5, style(8), "left"))
    return Block(9, tuple(items))


def _saving(column: Column, settings: PrintSettings, printer: str) -> list[Block]:
    """Boxes to write the readings in, and the command that takes them."""
    items: list[Item] = []
    x = 0.0
    for name in (*"ABCD", "ORDER" if settings.duplex == "manual" else "FLIP", "EDGE"):
        box = Rect(x + column.pen.width(name, _COMMAND) + 1.2, 0, 9 if len(name) == 1 else 14, 6)
        items += column.pen.label(name, x, 3, _COMMAND, "left"), Path(rectangle(box, 1), None, RULE)
        x = box.right + 3
    rest = column.pen.lines(say("calibration.type-this"), style(7.5), column.width - x)
    # A flag must not break at its hyphens, so the lines are made here.
    lines = [""]
    for flag in command(settings, printer).replace(" --", "\n--").split("\n"):
        if lines[-1] and column.pen.width(f"{lines[-1]} {flag}", _COMMAND) > column.width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {flag}".strip()
    return [
        *column.heading(say("calibration.save"), 5),
        *column.row([[Block(6, tuple(items))], rest], x),
        Block(1.5),
        *column.text("\n".join(lines), _COMMAND),
    ]
