"""Writes the fronts that need no frame: playing cards, numbers and finished pictures."""

import re

from ppgen.model.units import CARDS
from ppgen.scaffold.boxes import ACCENT, INK, bold_text, box, indented, shown
from ppgen.scaffold.deck import Deck

_RANK = re.compile(r"(?i)\w\w?|ace|jack|queen|king|joker")


def is_playing_cards(deck: Deck) -> bool:
    is_pair = deck.texts == {"rank": "rank", "suit": "suit"} and not deck.pictures
    return is_pair and all(_RANK.fullmatch(cell) for cell in deck.reading.cells("rank"))


def whole_card(deck: Deck) -> str:
    """The data names finished cards, and nothing to print on them."""
    art = '"{{ card_art }}"'
    boxes = box("The picture covers the card and its bleed.", image=art, fit="cover", bleed="true")
    boxes += unbled(deck, art) + stand_in(f'"{deck.accent}"')
    lines = ["with:", f"  card_art: {shown(deck.pictures[deck.columns('image')[0]])}", "layers:"]
    return "\n".join([*lines, *indented(boxes)]) + "\n"


def unbled(deck: Deck, picture: str) -> list[str]:
    if not deck.whole or deck.whole.bled:
        return []
    width, height = sorted(CARDS[deck.whole.size], reverse=deck.whole.landscape)
    comment = "It has no bleed, so it lies on top once more. Keep this at the card's size."
    return box(comment, image=picture, fit="cover", width=width, height=height)


def stand_in(tint: str) -> list[str]:
    return box(
        "A card without a picture shows this.",
        if_='card_art == ""',
        image="common/art/landscape.svg",
        tint=tint,
        fit="cover",
    )


def number_card(deck: Deck) -> list[str]:
    """The layers of a card that is only a number, which must show in a fanned hand too."""
    if len(deck.texts) != 1 or deck.pictures or not (columns := deck.columns("number")):
        return []
    number = deck.texts[columns[0]]
    if {"6", "9"} <= set(deck.reading.cells(columns[0])):
        number = f'{number} ~ ("." if {number} | string in ["6", "9"] else "")'
    index = bold_text(number, "22..7", color=INK)
    return [
        *box(fill=ACCENT, radius=2.5),
        *box(width=42, height=42, shape="circle", fill="white", **bold_text(number, "72..7")),
        *box(at="top-left", width=13, height=12, **index),
        *box(at="bottom-right", width=13, height=12, rotate=180, **index),
    ]
