"""The label that gives a sheet its number in the whole game."""

from ppgen.impose import marks
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Assembly, Label, Sheet
from ppgen.model.face import Path
from ppgen.model.geometry import Rect, bounds, rectangle, union
from ppgen.model.paint import WHITE
from ppgen.model.words import say

_SIZE = 6.0
_LENGTH, _HEIGHT = 22.0, 2.4
_ON_PIECE = 4.9  # from the paper's edge: outside every safe area, and within most printers' reach


def numbered(
    sheet: Sheet, assembly: Assembly, name: str, number: str, settings: PrintSettings, secret: bool
) -> Sheet:
    """With `name` and `number` in the waste, or else the number alone by the paper's edge.

    A `secret` side shows hidden backs, and bears nothing unless it has waste.
    """
    front = sheet.front
    if assembly == "tiles":
        first, *rest = front.labels
        labels = (first._replace(text=f"{first.text} · {number}"), *rest)
        return sheet._replace(front=front._replace(labels=labels))
    has_folds = assembly == "fold" or any(placed.content.folds for placed in front.placements)
    text = " · ".join([name, *[say("label.folds")] * has_folds, number])
    # A blank label marks a free place that has room for the number only.
    labels = tuple(label._replace(text=text if label.text else number) for label in front.labels)
    if not labels and assembly != "fold":
        inked = [placed.matrix.bounds(bounds(placed.clip)) for placed in front.placements]
        labels = marks.sheet_label(text, inked or [Rect(0, 0, 0, 0)], 0, settings)
    if labels:
        return sheet._replace(front=front._replace(labels=labels))
    label, patch = _by_the_edge(sheet, number, settings)
    if secret and not patch:
        return sheet
    return sheet._replace(front=front._replace(marks=patch + front.marks, labels=(label,)))


def _by_the_edge(
    sheet: Sheet, number: str, settings: PrintSettings
) -> tuple[Label, tuple[Path, ...]]:
    """Near the top left, which is never a back. In waste, a white patch clears the bleed for it."""
    trims = [p.matrix.bounds(Rect(0, 0, *p.content.size)) for p in sheet.front.placements]
    used = union(trims or [Rect(0, 0, *settings.paper)])
    waste, along = max(used.x, used.y), min(used.x, used.y) + marks.LOST + _LENGTH / 2
    depth = min(waste - 0.5, max(settings.margin, marks.LOST) + _HEIGHT) - _HEIGHT / 2
    if waste < _ON_PIECE:
        return Label(number, marks.LOST + _LENGTH / 2, _ON_PIECE, _LENGTH, _SIZE), ()
    if used.y >= used.x:
        label, size = Label(number, along, depth, _LENGTH, _SIZE), (_LENGTH, _HEIGHT)
    else:
        label, size = Label(number, depth, along, _LENGTH, _SIZE, 270), (_HEIGHT, _LENGTH)
    return label, (Path(rectangle(Rect(label.x, label.y, 0, 0).centered(*size)), WHITE),)
