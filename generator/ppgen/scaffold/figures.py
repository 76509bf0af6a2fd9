"""Writes the boxes for a card's labeled numbers and facts, emblems and small print."""

from ppgen.scaffold.boxes import DARK, GRAY, PAPER, RULE, bold_text, box, filled, shown
from ppgen.scaffold.deck import Deck
from ppgen.scaffold.draft import literal, reference, template
from ppgen.scaffold.fitting import Fit
from ppgen.scaffold.names import likelihood


def table(deck: Deck, fit: Fit) -> list[str]:
    """The numbers one above another, for a card that has little else."""
    rows, columns = [], [c for c, role in deck.roles.items() if role in ("stat", "fact")]
    for column in columns:
        label = box(
            text=template(deck.label(column)),
            font_size=fit.sizes(10.5 if len(columns) < 7 else 9),
            line_height=1.1,
            color=GRAY,
            valign="middle",
        )
        size = fit.sizes(14 if deck.roles[column] == "stat" and len(columns) < 7 else 11)
        rows += box(gap=1, row=label + box(**bold_text(deck.texts[column], size, "right")))
    return box("A table of figures", pad="[1, 2.8]", lines=RULE, column=rows)


def facts(deck: Deck, fit: Fit) -> list[str]:
    """Short values that need their labels."""
    rows, size = [], fit.largest(7.5)
    columns = deck.columns("fact")
    width = min(24, 2 + 1.45 * max((len(deck.label(c)) for c in columns), default=0)) * fit.scale
    for column in columns:
        label = box(
            width=round(width), text=template(deck.label(column)), font_size=size, color=GRAY
        )
        value = box(
            text=shown(deck.texts[column]), font="Fira Sans Medium", font_size=size, color=DARK
        )
        rows += box(if_=filled(column), height="auto", pad="[0.45, 0]", gap=1, row=label + value)
    if not rows:
        return []
    return box("Labeled facts", height="auto", pad="[1, 2.4, 0, 2.4]", lines=RULE, column=rows)


def foot(deck: Deck, fit: Fit, stats: list[str]) -> list[str]:
    rows = []
    abilities = [column for column in stats if likelihood(column, "ability")]
    others = [column for column in stats if column not in abilities] + deck.columns("emblem")
    for group in (others, abilities) if len(abilities) > 3 else (stats + deck.columns("emblem"),):
        for columns in _in_rows(deck, group):
            cells = [line for column in columns for line in _figure(deck, column, fit)]
            rows += box(if_=filled(*columns), height="auto", pad="[0.8, 1]", gap=0.8, row=cells)
    comment = "The figures at the foot"
    lines = box(comment, height="auto", fill=PAPER, lines=RULE, column=rows) if rows else []
    if columns := deck.columns("credit") + deck.columns("id"):
        parts = ", ".join(_small_print(deck, column) for column in columns)
        lines += box(
            "The small print",
            height="auto",
            pad="[0.6, 2.4, 1, 2.4]",
            text=shown(f'[{parts}] | reject("eq", "") | join(" · ")' if columns[1:] else parts),
            font_size=min(fit.least, 6.5),
            color=GRAY,
            align="right",
        )
    return lines


def _small_print(deck: Deck, column: str) -> str:
    if not likelihood(column, "reference"):
        return deck.texts[column]
    label = literal(f"{deck.label(column)} ")
    return f'({label} ~ {deck.texts[column]} if {reference(column)} != "" else "")'


def _in_rows(deck: Deck, columns: list[str]) -> list[list[str]]:
    """As few rows as the labels allow, of even lengths."""
    labels = [len(deck.label(column)) for column in columns if deck.roles[column] == "stat"]
    longest = max(labels, default=0)
    across = (
        2 if longest > 13 else 3 if longest > 9 else 4 if longest > 6 else 5 if longest > 3 else 6
    )
    count = -(-len(columns) // across)
    return [
        columns[len(columns) * n // count : len(columns) * (n + 1) // count] for n in range(count)
    ]


def _figure(deck: Deck, column: str, fit: Fit) -> list[str]:
    if deck.roles[column] == "emblem":
        return box(height=7, image=shown(deck.pictures[column]))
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
