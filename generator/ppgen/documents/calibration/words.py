"""What the calibration sheet says."""

from typing import NamedTuple

from ppgen.documents.calibration.gauges import RANGE, TRUE
from ppgen.impose.settings import PrintSettings
from ppgen.pipeline.printers import paper_text


class Note(NamedTuple):
    """`number` is its place among the steps, or 0."""

    number: int
    heading: str
    text: str


class Wording(NamedTuple):
    """`rings` names the ring that the back's dot shows in after a long flip, and after a short."""

    printing: Note
    drift: Note
    flip: Note
    edge: Note
    aside: Note
    rings: tuple[str, str]
    blanks: tuple[str, ...]


_DRIFT = (
    "Hold the sheet to a bright window, this side toward you. At each of **A, B, C** and **D**, "
    "three lines show through, and one of them crosses the dashes. Note the "
    "number of **the dash that it runs straight through**. If several seem right, take the middle "
    "one. Ignore lines that cross numbers.\n"
)
_EDGE = (
    "Each edge of this sheet has numbered bars. At each, find the lowest number whose bar was "
    "printed. The **highest of those four** is your EDGE."
)
_TWO_SIDED = Wording(
    Note(
        1,
        "Print",
        "Print on both sides of plain paper, at **actual size**, from the tray that your games "
        "will use. The ruler below must be true.",
    ),
    Note(2, "Read the drift", _DRIFT),
    Note(
        3,
        "Read the flip",
        "A dot shows through one of the two rings below. The word by that ring is your FLIP. "
        "Print your games with the same two-sided setting as this sheet.",
    ),
    Note(4, "Read the unprintable edge", _EDGE),
    Note(
        0,
        "No two-sided printing?",
        "Run **ppgen calibrate --duplex manual** for a sheet that you feed twice by hand.",
    ),
    ("long", "short"),
    ("A", "B", "C", "D", "FLIP", "EDGE"),
)
_BY_HAND = _TWO_SIDED._replace(
    printing=Note(
        1,
        "Print twice",
        "Print the fronts file on plain paper at **actual size**; the ruler below must be true. "
        "Note which side is up as it comes out.\nPut it back so that the blank side will be "
        "printed, with this top edge going in first, and print the backs file. If both land on "
        "one side, start again with the other side up.",
    ),
    flip=Note(
        3,
        "Check the refeeding",
        "A dot must show through the ring marked “right”. If not, start again and feed the other "
        "end first. Did you **turn the sheet over** on its way back to the tray? Then your ORDER "
        "is **same**. If the same side stayed up, it is **reverse**.",
    ),
    aside=Note(
        0,
        "Keep this by the printer",
        "Circle what worked, and reload every stack that way.\n\nPrinted side:  **up**  /  **down**"
        "\n\nTop edge:  **toward me**  /  **away from me**",
    ),
    rings=("right", "wrong end first"),
    blanks=("A", "B", "C", "D", "ORDER", "EDGE"),
)
OUT_OF_RANGE = Note(
    0,
    "No line meets a dash?",
    f"Then backs are over {RANGE:.1f} mm off. Make this sheet again with a rough correction. "
    "If the lines lie:\nright of the dashes, add **--offset 5,0**\n"
    "left of them, **--offset -5,0**\n"
    "below them, **--offset 0,5**\nabove them, **--offset 0,-5**\n"
    "If the dot is in the lower ring, take the opposite one.",
)


def wording(settings: PrintSettings) -> Wording:
    words = _BY_HAND if settings.duplex == "manual" else _TWO_SIDED
    if _corrections(settings):
        aim = f"**This sheet is corrected**, so all four should read {TRUE - 1} to {TRUE + 1}."
    else:
        aim = f"A perfect printer reads {TRUE} at all four."
    return words._replace(drift=words.drift._replace(text=_DRIFT + aim))


def command(settings: PrintSettings, name: str) -> str:
    """It states the correction that the sheet already has, so typing it twice does no harm."""
    sides = "manual --backs-order ORDER" if settings.duplex == "manual" else "FLIP"
    parts = [
        f"ppgen calibrate --save {name} --paper {paper_text(settings.paper)}",
        f"--readings A,B,C,D --duplex {sides} --margin EDGE",
        *_corrections(settings),
    ]
    return " ".join(parts)


def _corrections(settings: PrintSettings) -> list[str]:
    x, y = settings.offset
    offset, skew = f"--offset {x:g},{y:g}", f"--skew {settings.skew:g}"
    return [offset] * bool(x or y) + [skew] * bool(settings.skew)
