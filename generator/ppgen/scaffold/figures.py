"""Writes the boxes for a card's labeled numbers, emblems and id."""

from ppgen.scaffold.boxes import GRAY, PAPER, bold_text, box, filled, shown
from ppgen.scaffold.deck import Deck
from ppgen.scaffold.draft import template
from ppgen.scaffold.fitting import Fit


def table(deck: Deck, fit: Fit) -> list[str]:
    """The numbers one above another, for a card that has little else."""
    rows = []
    for column in deck.columns("stat"):
        label = box(
            width="3fr",
            text=template(deck.label(column)),
            font_size=fit.sizes(9.5),
            line_height=1.1,
            color=GRAY,
            valign="middle",
        )
        value = box(width="2fr", **bold_text(deck.texts[column], fit.sizes(12), "right"))
        rows += box(gap=1, row=label + value)
    return box("A table of figures", pad="[1, 2.4]", lines='"#d5d8dd"', column=rows)


def foot(deck: Deck, fit: Fit, stats: list[str]) -> list[str]:
    cells = [line for column in stats for line in _figure(deck, column, fit)]
    for column in deck.columns("emblem"):
        cells += box(height=7, image=shown(deck.pictures[column]))
    columns = [*stats, *deck.columns("emblem")]
    longest = max((len(deck.label(column)) for column in stats), default=0)
    across = 2 if longest > 13 else 3 if longest > 9 or len(columns) in (5, 6, 9) else 4
    lines = []
    if columns:
        is_row = len(columns) <= across
        lines += box(
            "The figures at the foot",
            if_=filled(*columns),
            height="auto",
            fill=PAPER,
            pad=1,
            gap=0.8,
            columns=None if is_row else across,
            **{"row" if is_row else "grid": cells},
        )
    for column in deck.columns("id"):
        lines += box(
            height="auto",
            fill=PAPER if columns else None,
            pad="[0.3, 2.4, 1, 2.4]",
            text=shown(deck.texts[column]),
            font_size=fit.least,
            color=GRAY,
            align="right",
        )
    return lines


def _figure(deck: Deck, column: str, fit: Fit) -> list[str]:
    boxes = box(height=round(4.6 * fit.scale, 1), **bold_text(deck.texts[column], fit.sizes(11)))
    if label := deck.label(column):
        boxes += box(
            height="auto",
            text=template(label),
            font_size=fit.least,
            line_height=1.1,
            color=GRAY,
            align="center",
        )
    return box(if_=filled(column), height="auto", column=boxes)
