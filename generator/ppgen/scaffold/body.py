"""Writes the boxes for a card's words: its text, its list and its line of tags."""

import re
from math import sqrt
from statistics import median
from typing import Any

from ppgen.scaffold.boxes import ACCENT, DARK, GRAY, INK, PAPER, RULE, box, filled, shown
from ppgen.scaffold.columns import YES, length, sample
from ppgen.scaffold.deck import Deck
from ppgen.scaffold.draft import literal, reference, template
from ppgen.scaffold.fitting import Fit
from ppgen.scaffold.lists import are_wrong, separator
from ppgen.scaffold.names import is_usual, likelihood

# A letter takes about this many square millimeters at 1 pt, and text looks best on half its box.
_LETTER_AREA, _COVER, _TEXT_WIDTH = 0.078, 0.55, 52
_LONGEST_CENTERED = 170


def tags(deck: Deck, fit: Fit, columns: list[str]) -> list[str]:
    if not columns:
        return []
    tests = [
        _holds(deck, c) if deck.roles[c] == "flag" else f'{reference(c)} != ""' for c in columns
    ]
    return box(
        "A line of short facts",
        if_=template(" or ".join(tests)) if deck.columns("flag") else filled(*columns),
        height="auto",
        fill='"#e4dfd2"' if deck.in_use("image") else PAPER,
        pad="[0.9, 2.2]",
        text=_joined(deck, columns, "tag", "{}: ", " · "),
        font="Fira Sans Medium",
        font_size=fit.largest(7.5 if len(columns) > 2 else 8.5),
        color=DARK,
        align=None if deck.columns("number") else "center",
    )


def _holds(deck: Deck, flag: str) -> str:
    yes = {cell.lower() for cell in deck.reading.cells(flag)} & set(YES) or {"yes"}
    return f"{reference(flag)} | lower in [{', '.join(map(literal, sorted({*yes, 'true'})))}]"


def _joined(deck: Deck, columns: list[str], kind: str, form: str, between: str) -> str:
    """The filled columns in one text, each after its heading unless its value speaks for itself."""
    parts, nested = [], "".join(deck.nested.get(column, "") for column in columns)
    for column in (column for column in columns if column not in deck.nested):
        part, label = deck.texts[column], deck.label(column)
        is_the_text = kind == "text" and (
            (
                deck.in_use("text") == [column]
                and not any(c.usual > 20 for c in deck.samples("fact"))
            )
            or likelihood(column, "title") > 1
        )
        leads = column == deck.reading.table.columns[0] and sample(deck.reading, column).is_prose
        is_the_text = is_the_text or leads or (column == deck.colored_by and " " not in label)
        others = {cell for c in columns if c != column for cell in deck.reading.cells(c)} - {""}
        is_distinct = others.isdisjoint(deck.reading.cells(column))  # not so Low beside High
        is_plain = likelihood(column, kind) and is_distinct
        is_plain = _is_plain(deck, column) if kind == "text" else is_plain
        is_the_text = is_the_text and not label.endswith(("…", "..."))  # its cells finish it
        if deck.roles[column] == "flag":
            word = re.sub(r"(?i)^is |(?<=unique)ness$|\?$", "", label).capitalize()
            part = f'({literal(word)} if {_holds(deck, column)} else "")'
        elif label and not is_plain and not is_the_text:
            lead = re.sub(r"(\?|…|\.{3})[.:]", r"\1", form.format(label))
            part = f'({literal(lead)} ~ {part} if {part} != "" else "")'
        parts.append(part)
    if len(parts) > 1:
        parts = [f'[{", ".join(parts)}] | reject("eq", "") | join({literal(between)})']
    return template("".join(f"{{{{ {part} }}}}" for part in parts) + nested)


def _is_plain(deck: Deck, column: str) -> bool:
    """Whether its heading only says that it is text. Day effect and Night effect say more."""
    texts = [c for c in deck.in_use("text") if likelihood(c, "text") and c not in deck.nested]
    if not likelihood(column, "text") or texts in ([], [column]):
        return likelihood(column, "text") > 0
    plain = [c for c in texts if all(map(is_usual, re.findall(r"[^\W\d_]+", c)))]
    return column in plain[:1] or (column in plain and column[-1].isdigit())


def _lengths(deck: Deck) -> list[int]:
    """Of each card's text, shortest first."""
    rows = zip(*map(deck.reading.cells, deck.columns("text")), strict=True)
    return sorted(sum(map(length, cells)) for cells in rows if any(cells)) or [0]


def text_share(deck: Deck) -> float:
    """Of the height, beside a picture's 1.2. A short text leaves the rest to the picture."""
    longest = _lengths(deck)[-1]
    is_shared = deck.in_use("image") or is_table(deck)
    if not is_shared or deck.nested or deck.in_use("flavor") or deck.in_use("subtitle"):
        return 1
    lines = len(deck.in_use("text")) - 1
    return min(1, round(0.35 + longest / 300 + 0.15 * lines, 1))


def is_table(deck: Deck) -> bool:
    """Whether the figures and facts are the card's matter, with at most a line or two of text."""
    labels = [
        label for c in deck.columns("stat") + deck.columns("fact") if (label := deck.label(c))
    ]
    if not (deck.in_use("text") or deck.in_use("list")):
        return len(labels) > 2 or len(deck.in_use("fact")) > 1
    is_brief = _lengths(deck)[-1] <= 110 and not (deck.in_use("list") or deck.nested)
    stats = deck.samples("stat")
    is_many = len(stats) > 3 or (len(stats) == 3 and sum(c.longest for c in stats) > 16)
    is_terse = all(column.longest <= 20 for column in deck.samples("fact"))
    if is_brief and is_terse and not stats and len(labels) > 2 and _lengths(deck)[-1] <= 50:
        return True
    return is_brief and is_many and median(map(len, labels or [""])) > 5


def _largest(deck: Deck, is_alone: bool) -> float:
    """A size at which most cards' texts fill the room that the other parts leave them."""
    lengths, stats = _lengths(deck), len(deck.in_use("stat"))
    usual = lengths[(len(lengths) - 1) * 4 // 5] + 14 * len(deck.in_use("text"))
    taken = 4.3 * len(deck.in_use("fact")) + 10 * -(-stats // 5) + 5 * bool(deck.in_use("tag"))
    taken += 9 * len(deck.in_use("stats")) + 9 * len(deck.samples("flavor", "subtitle"))
    room, most = max(66 - taken, 12), 17.0
    if is_alone:
        most = 44 if lengths[-1] <= 10 else 28 if lengths[-1] <= 24 else 22
    if deck.in_use("image") or is_table(deck):
        room, most = room * text_share(deck) / (1.2 + text_share(deck)), 12
    elif deck.in_use("list"):
        room, most = room * 0.6, 17 if is_alone else 12
    elif (
        deck.nested
        or deck.in_use("fact")
        or deck.in_use("subtitle")
        or len(deck.in_use("text")) > 1
    ):
        most = 13
    fitting = sqrt(_COVER * _TEXT_WIDTH * room / (_LETTER_AREA * max(usual, 1)))
    return (
        min(most, max(9 if deck.in_use("image") else 10.5, fitting)) if deck.in_use("text") else 11
    )


def _are_panels(deck: Deck) -> bool:
    """Whether the texts are few, short and always there, and so can divide the card evenly."""
    texts = deck.columns("text")
    cells = [cell for column in texts for cell in deck.reading.cells(column)]
    is_crowded = (
        deck.nested
        or is_table(deck)
        or deck.in_use("image")
        or deck.in_use("fact")
        or deck.in_use("list")
    )
    plain = [c for c in texts if likelihood(c, "text") or likelihood(c, "title") > 1]
    is_labeled = all(map(deck.label, texts)) and plain != texts
    if is_crowded or len(deck.columns("stat")) > 4 or not is_labeled or not 1 < len(texts) < 6:
        return False
    is_filled = all(cells) or (any(cells) and not deck.columns("title"))
    return is_filled and max(map(len, cells)) <= {2: 130, 3: 80, 4: 30, 5: 24}[len(texts)]


def panels(deck: Deck, fit: Fit, texts: list[str]) -> list[str]:
    boxes = []
    longest = max(len(cell) for column in texts for cell in deck.reading.cells(column))
    is_words = longest <= (24 if len(texts) < 3 else 16)
    for column in texts:
        label = box(
            height="auto",
            text=template(deck.label(column).upper()),
            font="Fira Sans Medium",
            font_size=fit.largest(8),
            letter_spacing=0.08,
            color=GRAY,
            align="center",
        )
        text = box(
            text=shown(deck.texts[column]),
            font=None if deck.columns("title") else display_font(deck, column),
            font_size=fit.sizes(
                (16 if is_words else 13) if deck.columns("title") else 22 if is_words else 16
            ),
            size_group="panels",
            line_height=1.15,
            bold="true" if is_words else None,
            color=DARK,
            align="center",
            valign="middle",
        )
        lines = text if _is_plain(deck, column) else label + text
        boxes += box(if_=filled(column), pad="[2, 0, 1.5, 0]", column=lines)
    return box("A panel for each text", lines=RULE, column=boxes)


def display_font(deck: Deck, column: str) -> str:
    """The slab's figures rise and fall, which suits no sum; and it lacks Greek and Vietnamese."""
    text = "".join(deck.reading.cells(column))
    is_figures = sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))
    return "Fira Sans Medium" if is_figures or re.search("[ơưƠƯẠ-ỹǍ-ǜα-ω]", text) else "Zilla Slab"


def words(deck: Deck, fit: Fit) -> list[str]:
    columns = [*deck.columns("subtitle"), *deck.columns("text"), *deck.columns("flavor")]
    if not columns:
        return []
    texts, written = deck.columns("text"), deck.in_use("text")
    is_alone = not (deck.columns("title") or deck.in_use("subtitle") or deck.in_use("image"))
    is_brief = median(_lengths(deck)) < (140 if is_alone else 90)
    is_single = len(written) < 2 or _lengths(deck)[-1] < 50
    is_centered = is_brief and is_single and not deck.nested
    align = "center" if is_centered else None
    if is_centered and _lengths(deck)[-1] > _LONGEST_CENTERED:
        test = f"{reference(written[0])} | length > {_LONGEST_CENTERED}"
        align = template(f'{{{{ "left" if {test} else "center" }}}}')
    most = _largest(deck, is_alone)
    has_paragraphs = any(".\n" in cell for c in deck.samples("text") for cell in c.cells)
    boxes = []
    for column in deck.columns("subtitle"):
        boxes += box(
            if_=filled(column),
            height="auto",
            text=shown(deck.texts[column]),
            font_size=fit.largest(most),
            line_height=1.15,
            bold="true",
            color=DARK,
            align=align,
        )
    if _are_panels(deck):
        boxes += panels(deck, fit, texts)
    elif texts:
        boxes += box(
            # Several columns share one box, so that they shrink together.
            text=_joined(deck, texts, "text", "**{}.** ", "\n"),
            font=display_font(deck, texts[0]) if is_alone else None,
            font_size=f"{fit.largest(most):g}..{fit.tightest or fit.least:g}",
            paragraph_gap=1.2 if written[1:] or has_paragraphs else None,
            color=DARK,
            align=align,
            valign="middle" if align or is_alone or _lengths(deck)[-1] < 200 else None,
        )
    for column in deck.columns("flavor"):
        boxes += box(
            if_=filled(column),
            height="auto",
            text=shown(deck.texts[column]),
            font="Zilla Slab",
            font_size=fit.least + (2 if most > 12 else 1 if fit.least == 7 else 0.5),
            line_height=1.1,
            italic="true",
            color=GRAY,
            align=align,
        )
    return box(
        "The words",
        if_=filled(*columns)
        if (deck.columns("image") or not written) and not deck.nested
        else None,
        height=f"{text_share(deck):g}fr" if texts else "auto",
        pad="[2, 3.4]" if most > 12 and not fit.tightest else "[2, 2.4]",
        gap=1.4,
        column=boxes,
    )


def choices_of(deck: Deck) -> tuple[str, int]:
    """The expression that gives a card's list, and the most entries that one has."""
    columns = deck.columns("list")
    entries, most = f"[{', '.join(deck.texts[column] for column in columns)}]", len(columns)
    if len(columns) == 1:
        cells = deck.reading.cells(columns[0])
        mark = separator(cells)
        entries = f'{deck.texts[columns[0]]} | split({literal(mark)}) | map("trim") | list'
        if any(isinstance(r.cells[columns[0]], list) for r in deck.reading.table.records):
            entries = reference(columns[0])
        most = max(cell.count(mark) for cell in cells) + 1
    right = deck.samples("back")
    if right and deck.is_quiz and deck.in_use("list") and are_wrong(deck.samples("list"), right[0]):
        # Sorted, so that the right answer has no place of its own.
        return f"(({entries}) + [{deck.texts[right[0].key]}]) | sort", most + 1
    return entries, most


def listed(deck: Deck, fit: Fit) -> list[str]:
    """One entry to a line. The choices of a question get letters."""
    if not deck.columns("list"):
        return []
    entries, most = choices_of(deck)
    is_all = not (deck.in_use("text") or deck.in_use("image"))
    longest = max(len(cell) for c in deck.columns("list") for cell in deck.reading.cells(c))
    size = (17 if most < 6 and longest < 60 else 13) if is_all else 12
    entry: dict[str, Any] = {
        "text": shown("entry"),
        "font_size": fit.sizes(size),
        "line_height": 1.1,
    }
    entry |= {"color": DARK, "valign": "middle"}
    repeat = {"for": template(f"entry in {entries}"), "if": 'entry != ""'}
    if deck.is_quiz and most <= len(deck.letters):
        letter = box(
            width=5.6,
            height=5.6,
            shape="circle",
            fill=ACCENT,
            text=shown(f'"{deck.letters[: max(most, 8)]}"[loop.index0]'),
            font_size=9,
            line_height=1,
            bold="true",
            color=INK,
        )
        line = box("", **repeat, gap=2, valign="middle", row=letter + box("", **entry))
    else:
        line = box("", **repeat, **entry, font="Fira Sans Medium", align="center")
    height = None if is_all else f"{most * 0.3:g}fr"
    return box("The list", height=height, pad="[1.5, 3.4]", lines=RULE, column=line)
