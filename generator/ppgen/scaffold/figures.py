"""Writes the boxes for a card's labeled numbers and facts, emblems and small print."""

from itertools import pairwise

from ppgen.scaffold.boxes import DARK, GRAY, PAPER, RULE, bold_text, box, filled, shown
from ppgen.scaffold.columns import sample
from ppgen.scaffold.deck import Deck
from ppgen.scaffold.draft import literal, reference, template
from ppgen.scaffold.fitting import Fit
from ppgen.scaffold.names import likelihood


def table(deck: Deck, fit: Fit) -> list[str]:
    """The numbers one above another, for a card that has little else."""
    rows, columns = [], [c for c, role in deck.roles.items() if role in ("stat", "fact")]
    is_roomy = len(columns) < 7 and not (deck.in_use("image") or deck.in_use("text"))
    for column in columns:
        longest = sample(deck.reading, column).longest
        share = round(min(2.5, max(0.5, 1.3 * longest / max(len(deck.label(column)), 4))), 1)
        label = box(
            text=template(deck.label(column)),
            font_size=fit.sizes(10.5 if is_roomy else 9),
            line_height=1.1,
            color=GRAY,
            valign="middle",
        )
        size = fit.sizes(11 if not is_roomy else 15 if len(columns) < 5 else 13)
        value = box(width=f"{share:g}fr", **bold_text(deck.texts[column], size, "right"))
        rows += box(if_=filled(column), gap=1, row=label + value)
    height = f"{0.2 * len(columns):g}fr" if deck.in_use("image") else None
    return box("A table of figures", height=height, pad="[1, 2.8]", lines=RULE, column=rows)


def facts(deck: Deck, fit: Fit) -> list[str]:
    """Short values that need their labels."""
    points = 8.5 if _is_airy(deck) else 7.5
    rows, size = [], fit.largest(points)
    columns = deck.columns("fact")
    width = (
        min(25, 2 + 0.2 * points * max((len(deck.label(c)) for c in columns), default=0))
        * fit.scale
    )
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


def _is_airy(deck: Deck) -> bool:
    """Whether the card has room to spare."""
    longest = sum(column.longest for column in deck.samples("text", "flavor", "list"))
    return longest < 200 and not deck.in_use("image")


def foot(deck: Deck, fit: Fit, stats: list[str]) -> list[str]:
    rows = []
    abilities = [column for column in stats if likelihood(column, "ability")]
    others = [column for column in stats if column not in abilities] + deck.columns("emblem")
    for group in (others, abilities) if len(abilities) > 3 else (stats + deck.columns("emblem"),):
        for columns in _in_rows(deck, group):
            cells = [line for column in columns for line in _figure(deck, column, fit)]
            rows += box(if_=filled(*columns), height="auto", pad="[0.8, 1]", gap=0.8, row=cells)
    for column in deck.columns("stats"):
        rows += _nested(deck, column, fit)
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
    is_sign = deck.roles[column] == "id" and len(deck.label(column)) < 4
    is_sign = is_sign and not (deck.label(column).isalpha() and deck.label(column).isupper())
    is_bare = is_sign or likelihood(column, "id")
    needs_label = column.endswith("_by") or sample(deck.reading, column).is_figures
    if is_bare or not (needs_label and deck.label(column)):
        return deck.texts[column]
    label = literal(f"{deck.label(column)} ")
    return f'({label} ~ {deck.texts[column]} if {reference(column)} != "" else "")'


def _in_rows(deck: Deck, columns: list[str]) -> list[list[str]]:
    """As few rows as the labels allow, of even lengths."""
    for count in range(1, len(columns) + 1):
        ends = [len(columns) * n // count for n in range(count + 1)]
        rows = [columns[start:end] for start, end in pairwise(ends)]
        if all(len(row) <= _across(deck, row) for row in rows):
            return rows
    return []


def _across(deck: Deck, columns: list[str]) -> int:
    longest = max((len(deck.label(c)) for c in columns if deck.roles[c] == "stat"), default=0)
    return 6 - sum(longest > most for most in (3, 6, 9, 16))


def _figure(deck: Deck, column: str, fit: Fit) -> list[str]:
    if deck.roles[column] == "emblem":
        return box(height=7, image=shown(deck.pictures[column]))
    label = deck.label(column)
    boxes = _labeled(deck, deck.texts[column], label and template(label), fit)
    return box(if_=filled(column), height="auto", column=boxes)


def _nested(deck: Deck, column: str, fit: Fit) -> list[str]:
    """A row with a figure for each key, after the column's own name if that says anything."""
    name = 'entry | replace("_", " ")'
    label = shown(f"{name} | upper if entry | length < 4 else {name} | capitalize")
    figure = _labeled(deck, f"{reference(column)}[entry]", label, fit)
    repeat = {"for": template(f"entry in {reference(column)}")}
    cells = box("", **repeat, height="auto", column=figure)
    if not likelihood(column, "nested"):
        heading = template(deck.label(column))
        cells = (
            box(
                width="auto",
                height="auto",
                pad="[0, 1]",
                text=heading,
                font_size=fit.least,
                color=GRAY,
            )
            + cells
        )
    return box(
        if_=template(reference(column)), height="auto", pad="[0.8, 1]", valign="middle", row=cells
    )


def _labeled(deck: Deck, figure: str, label: str, fit: Fit) -> list[str]:
    is_few = len(deck.columns("stat")) + 3 * len(deck.columns("stats")) < 5
    is_few = (
        is_few
        and max((c.longest for c in deck.samples("stat")), default=0) * len(deck.in_use("stat"))
        < 17
    )
    size = 16 if _is_airy(deck) and is_few else 11
    boxes = box(height=round(0.42 * size * fit.scale, 1), **bold_text(figure, fit.sizes(size)))
    if label:
        boxes += box(
            height="auto",
            text=label,
            font_size=fit.least,
            line_height=1.1,
            color=GRAY,
            align="center",
        )
    return boxes
