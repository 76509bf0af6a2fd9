"""Writes the layout of a deck's fronts, as commented YAML."""

import re
from statistics import median

from ppgen.model.units import parse_size
from ppgen.scaffold.boxes import DARK, GRAY, PAPER, bold_text, box, filled, indented, shown
from ppgen.scaffold.deck import Deck
from ppgen.scaffold.draft import literal, reference, template
from ppgen.scaffold.figures import foot, table
from ppgen.scaffold.fitting import FULL_ART, Fit
from ppgen.scaffold.names import likelihood

_RANK = re.compile(r"(?i)\w\w?|ace|jack|queen|king|joker")


def front_layout(deck: Deck, fit: Fit) -> str:
    if _is_playing_cards(deck):
        return (
            "# A layout that comes with ppgen. It reads rank and suit.\nuse: common/playing-card\n"
        )
    if deck.whole and set(deck.roles.values()) <= {"image", "back image", "count"}:
        return _whole_card(deck)
    is_plain = not (deck.in_use("text") or deck.in_use("image"))
    is_table = is_plain and sum(bool(deck.label(c)) for c in deck.columns("stat")) > 2
    is_bare = is_plain and not is_table
    boxes = [
        *_band(deck, fit, is_bare),
        *_picture(deck, fit),
        *_tags(deck, fit),
        *(_headline(deck, fit) if is_bare else ()),
        *_body(deck, fit),
        *(table(deck, fit) if is_table else ()),
        *foot(deck, fit, [] if is_table else deck.columns("stat")),
    ]
    lines = [
        "# The front of each card: boxes, from top to bottom. Lengths are millimeters.",
        "# {{ name }} prints a column. font_size: 9..7 shrinks text, in points, until it fits.",
        "# A box with height: auto takes what it needs; those with a share (1fr) divide the rest.",
        "with:",
        f"  card_color: {template(deck.accent)}",
        f"  card_ink: {template(deck.ink) if deck.ink else 'white'}",
        *(f"  card_art: {shown(deck.pictures[c])}" for c in deck.columns("image")),
    ]
    lines += ['stroke: "{{ card_color }}"', "stroke_width: 0.6", "radius: 2.5", "clip: true"]
    return "\n".join([*lines, "column:", *indented(boxes)]) + "\n"


def _is_playing_cards(deck: Deck) -> bool:
    is_pair = deck.texts == {"rank": "rank", "suit": "suit"} and not deck.pictures
    return is_pair and all(_RANK.fullmatch(cell) for cell in deck.reading.cells("rank"))


def _whole_card(deck: Deck) -> str:
    """The data names finished cards, and nothing to print on them."""
    art = '"{{ card_art }}"'
    comment = "The picture covers the card and its bleed."
    boxes = box(comment, image=art, fit="cover", bleed="true")
    if deck.whole == "trimmed":
        comment = "It has no bleed, so it lies on top once more. Keep this at the card's size."
        width, height = parse_size("poker")
        boxes += box(comment, image=art, fit="cover", width=width, height=height)
    boxes += _stand_in(f'"{deck.accent}"')
    lines = ["with:", f"  card_art: {shown(deck.pictures[deck.columns('image')[0]])}", "layers:"]
    return "\n".join([*lines, *indented(boxes)]) + "\n"


def _stand_in(tint: str) -> list[str]:
    return box(
        "A card without a picture shows this.",
        if_='card_art == ""',
        image="common/art/landscape.svg",
        tint=tint,
        fit="cover",
    )


def _longest(deck: Deck, column: str) -> int:
    return max(map(len, deck.reading.cells(column)))


def _band(deck: Deck, fit: Fit, is_bare: bool) -> list[str]:
    titles, numbers = deck.columns("title"), deck.columns("number")
    if is_bare:  # the title, or else the number, is the headline
        titles, numbers = [], numbers if titles else []
    height = 13 if any(_longest(deck, column) > 34 for column in titles) else 11
    boxes = []
    for column in titles:
        size = fit.sizes(15 if _longest(deck, column) <= 24 else 13)
        align, ink = "" if numbers else "center", '"{{ card_ink }}"'
        boxes += box(**bold_text(deck.texts[column], size, align, "Zilla Slab", 1.05, ink))
    for column in numbers:
        is_wide = _longest(deck, column) > 3
        boxes += box(
            if_=filled(column),
            width=round((13 if is_wide else 8.6) * fit.scale, 1),
            height=round((7 if is_wide else 8.6) * fit.scale, 1),
            shape="rounded" if is_wide else "circle",
            radius=3 if is_wide else None,
            pad="[0, 0.8]" if is_wide else None,
            fill="white",
            **bold_text(deck.texts[column], fit.sizes(11 if is_wide else 14)),
        )
    if not boxes:
        return box("A stripe of the card's color", height=4, fill='"{{ card_color }}"')
    return box(
        "The band at the top",
        height=round(height * fit.scale, 1),
        fill='"{{ card_color }}"',
        pad="[1, 2]",
        gap=1.5,
        align=None if titles else "right",
        valign="middle",
        row=boxes,
    )


def _picture(deck: Deck, fit: Fit) -> list[str]:
    if not deck.columns("image"):
        return []
    height, comment = f"{fit.art:g}fr", "The picture"
    if fit.short:
        length = f"[{', '.join(map(reference, deck.columns('text')))}] | join | length"
        height = template(f"{{{{ {FULL_ART} if {length} < {fit.short} else {fit.art} }}}}fr")
        comment += ", which gives way to a long text"
    picture = box(
        "fit: cover fills the box, and crops; contain shows the whole picture.",
        image='"{{ card_art }}"',
        fit="cover" if deck.crop else "contain",
        pad=None if deck.crop else 1,
    )
    if not deck.in_use("image"):
        return box(comment, if_='card_art != ""', height=height, fill=PAPER, layers=picture)
    stand_in = _stand_in('"{{ card_color }}"')
    return box(comment, height=height, fill=PAPER, layers=[*picture, *stand_in])


def _joined(deck: Deck, columns: list[str], kind: str, form: str, separator: str) -> str:
    """The filled columns in one text, each after its heading unless its value speaks for itself."""
    parts = []
    for column in columns:
        part, label = deck.texts[column], deck.label(column)
        is_the_text = kind == "text" and deck.in_use("text") == [column]
        if label and not likelihood(column, kind) and not is_the_text:
            part = f'({literal(form.format(label))} ~ {part} if {reference(column)} != "" else "")'
        parts.append(part)
    if len(parts) == 1:
        return shown(parts[0])
    return shown(f'[{", ".join(parts)}] | reject("eq", "") | join({literal(separator)})')


def _tags(deck: Deck, fit: Fit) -> list[str]:
    if not (columns := deck.columns("tag")):
        return []
    return box(
        "A line of short facts",
        if_=filled(*columns),
        height="auto",
        fill='"#e4dfd2"' if deck.in_use("image") else PAPER,
        pad="[0.9, 2.2]",
        text=_joined(deck, columns, "tag", "{}: ", " · "),
        font="Fira Sans Medium",
        font_size=f"{max(7 * fit.scale // 0.5 / 2, fit.least):g}",
        color=DARK,
        align=None if deck.columns("number") else "center",
    )


def _headline(deck: Deck, fit: Fit) -> list[str]:
    for column in deck.columns("title") or deck.columns("number"):
        is_number = deck.roles[column] == "number" or _longest(deck, column) <= 3
        rule = box(height=3, image="common/art/divider.svg", tint='"{{ card_color }}"')
        size, font = (72, "") if is_number else (24, "Zilla Slab")
        text = box(**bold_text(deck.texts[column], fit.sizes(size), font=font, line=1.1))
        return box("The headline", pad="[5, 3]", column=[*rule, *text, *rule])
    return []


def _body(deck: Deck, fit: Fit) -> list[str]:
    columns = [*deck.columns("subtitle"), *deck.columns("text"), *deck.columns("flavor")]
    if not columns:
        return []
    texts, written = deck.columns("text"), deck.in_use("text")
    usual = median([len(c) for c in deck.reading.cells(written[0]) if c]) if written else 0
    align = "center" if usual < 70 and len(written) < 2 else None
    is_alone = not (deck.columns("title") or deck.in_use("subtitle") or deck.in_use("image"))
    most = 16 if is_alone else 9.5 if deck.in_use("image") else 11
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
    if texts:
        boxes += box(
            # Several columns share one box, so that they shrink together.
            text=_joined(deck, texts, "text", "**{}** ", "\n"),
            font="Zilla Slab" if is_alone else None,
            font_size=fit.sizes(most),
            color=DARK,
            align=align,
            valign="middle" if align or is_alone else None,
        )
    for column in deck.columns("flavor"):
        boxes += box(
            if_=filled(column),
            height="auto",
            text=shown(deck.texts[column]),
            font="Zilla Slab",
            font_size=f"{fit.least + 0.5:g}",
            line_height=1.1,
            italic="true",
            color=GRAY,
            align=align,
        )
    return box(
        "The words",
        if_=filled(*columns) if deck.columns("image") or not written else None,
        height="1fr" if texts else "auto",
        pad="[2, 2.4]",
        gap=1.4,
        column=boxes,
    )
