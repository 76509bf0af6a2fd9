"""Writes the layout of a deck's fronts, as commented YAML."""

from ppgen.scaffold import body, special
from ppgen.scaffold.boxes import ACCENT, INK, PAPER, bold_text, box, filled, indented, shown
from ppgen.scaffold.columns import sample
from ppgen.scaffold.deck import Deck
from ppgen.scaffold.draft import reference, template
from ppgen.scaffold.figures import facts, foot, table
from ppgen.scaffold.fitting import FULL_ART, Fit
from ppgen.scaffold.names import likelihood


def front_layout(deck: Deck, fit: Fit) -> str:
    if special.is_playing_cards(deck):
        return (
            "# A layout that comes with ppgen. It reads rank and suit.\nuse: common/playing-card\n"
        )
    if deck.whole:
        return special.whole_card(deck)
    lines = [
        "# The front of each card: boxes, from top to bottom. Lengths are millimeters.",
        "# {{ name }} prints a column. font_size: 9..7 shrinks text, in points, until it fits.",
        "# A box with height: auto takes what it needs; those with a share (1fr) divide the rest.",
        "with:",
        f"  card_color: {template(deck.accent)}",
        f"  card_ink: {template(deck.ink) if deck.ink else 'white'}",
        *(f"  card_art: {shown(deck.pictures[c])}" for c in deck.columns("image")),
    ]
    if layers := special.number_card(deck):
        return "\n".join([*lines, "layers:", *indented(layers)]) + "\n"
    lines += [f"stroke: {ACCENT}", "stroke_width: 0.6", "radius: 2.5", "clip: true"]
    return "\n".join([*lines, "column:", *indented(_boxes(deck, fit))]) + "\n"


def _boxes(deck: Deck, fit: Fit) -> list[str]:
    is_wordy = bool(deck.in_use("text") or deck.in_use("list"))
    is_table = body.is_table(deck)
    is_bare = not (is_wordy or is_table or deck.in_use("image"))
    tags = deck.columns("tag") + deck.columns("flag")
    titles, numbers = deck.columns("title"), deck.columns("number")
    if is_bare:  # the title, or else the number, is the headline
        titles, numbers = [], numbers if titles else []
    if not titles:  # the card's kind heads it instead
        titles = [c for c in deck.in_use("tag") if likelihood(c, "tag") or c == deck.colored_by]
        titles = [column for column in titles if _longest(deck, column) < 32]
        titles = [deck.colored_by] if deck.colored_by in titles else titles[:1]
    return [
        *_band(deck, fit, titles, numbers),
        *_picture(deck, fit),
        *body.tags(deck, fit, [column for column in tags if column not in titles]),
        *(_headline(deck, fit) if is_bare else ()),
        *(() if is_table else facts(deck, fit)),
        *_words_and_list(deck, fit),
        *(table(deck, fit) if is_table else ()),
        *foot(deck, fit, [] if is_table else deck.columns("stat")),
    ]


def _words_and_list(deck: Deck, fit: Fit) -> list[str]:
    """In the order of their columns, as ingredients come before a method; but a question leads."""
    words, listed = body.words(deck, fit), body.listed(deck, fit)
    first = next((role for role in deck.roles.values() if role in ("text", "list")), "")
    return listed + words if first == "list" and not deck.is_quiz else words + listed


def _longest(deck: Deck, column: str) -> int:
    return sample(deck.reading, column).longest


def _band(deck: Deck, fit: Fit, titles: list[str], numbers: list[str]) -> list[str]:
    height = 13 if any(_longest(deck, column) > 34 for column in titles) else 11
    # Over a list of words, the title is what the players must read from afar.
    is_large = bool(deck.in_use("list") and deck.columns("title")) and not deck.in_use("text")
    height = 19 if is_large else height
    boxes = []
    for column in titles:
        longest = _longest(deck, column)
        size = fit.sizes(22 if is_large else 18 if longest <= 13 else 15 if longest <= 24 else 13)
        align = "" if numbers else "center"
        boxes += box(
            **bold_text(deck.texts[column], size, align, body.display_font(deck, column), 1.05, INK)
        )
    for column in numbers:
        is_wide = _longest(deck, column) > 3
        boxes += box(
            if_=filled(column),
            width=round((max(13, 1.9 * _longest(deck, column)) if is_wide else 8.6) * fit.scale, 1),
            height=round((7 if is_wide else 8.6) * fit.scale, 1),
            shape="rounded" if is_wide else "circle",
            radius=3 if is_wide else None,
            pad="[0, 0.8]" if is_wide else None,
            fill="white",
            **bold_text(deck.texts[column], fit.sizes(11 if is_wide else 14)),
        )
    if not boxes:
        return box("A stripe of the card's color", height=4, fill=ACCENT)
    return box(
        "The band at the top",
        height=round(height * fit.scale, 1),
        fill=ACCENT,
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
    stand_in = special.stand_in(ACCENT)
    is_all = not (deck.crop or deck.in_use("text"))  # a tint would show as two bars
    return box(comment, height=height, fill=None if is_all else PAPER, layers=[*picture, *stand_in])


def _headline(deck: Deck, fit: Fit) -> list[str]:
    for column in deck.columns("title") or deck.columns("number"):
        longest = _longest(deck, column)
        is_number = deck.roles[column] == "number" or longest <= 3
        rule = box(height=3, image="common/art/divider.svg", tint=ACCENT)
        size, font = (
            (72, "")
            if is_number
            else (
                36 if longest <= 8 else 28 if longest <= 30 else 23,
                body.display_font(deck, column),
            )
        )
        text = box(**bold_text(deck.texts[column], fit.sizes(size), font=font, line=1.1))
        return box("The headline", pad="[5, 3]", column=[*rule, *text, *rule])
    return []
