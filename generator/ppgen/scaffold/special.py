"""Writes the fronts that need no frame: playing cards, numbers and finished pictures."""

import re
from collections.abc import Sequence
from typing import Any

from ppgen.scaffold.boxes import ACCENT, INK, bold_text, box, indented, shown
from ppgen.scaffold.deck import Deck
from ppgen.scaffold.draft import literal, template

_RANK = re.compile(r"(?i)\w\w?|ace|jack|queen|king|joker")


def is_playing_cards(deck: Deck) -> bool:
    is_pair = deck.texts == {"rank": "rank", "suit": "suit"} and not deck.pictures
    return is_pair and all(_RANK.fullmatch(cell) for cell in deck.reading.cells("rank"))


def whole_card(deck: Deck) -> str:
    """The data names finished cards, and nothing to print on them."""
    art = '"{{ card_art }}"'
    cell = deck.pictures[deck.columns("image")[0]]
    lines = ["with:", f"  card_art: {shown(cell)}"]
    keys: dict[str, Any] = {}
    if deck.whole and deck.whole.turned:
        lines.append(f"  card_turn: {shown(f'90 if {_among(cell, deck.whole.turned)} else 0')}")
        keys["rotate"] = shown("card_turn")
    margined = []
    if deck.whole and deck.whole.odd:
        is_odd = _among("card_art", deck.whole.odd)
        margined = box("These have another shape.", if_=template(is_odd), image=art, **keys)
        keys["if_"] = template(f"not ({is_odd})")
    comment = "The picture covers the card and its bleed."
    boxes = box(comment, image=art, fit="cover", bleed="true", **keys)
    boxes += unbled(deck, art, **keys) + margined + stand_in(f'"{deck.accent}"')
    return "\n".join([*lines, "layers:", *indented(boxes)]) + "\n"


def _among(picture: str, files: Sequence[str]) -> str:
    return f"({picture}) in [{', '.join(map(literal, files))}]"


def unbled(deck: Deck, picture: str, **keys: Any) -> list[str]:
    if not deck.whole or deck.whole.bled:
        return []
    width, height = deck.whole.millimeters
    comment = "It has no bleed, so it lies on top once more. Keep this at the card's size."
    return box(comment, image=picture, fit="cover", width=width, height=height, **keys)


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
    index: dict[str, Any] = bold_text(number, "22..7", color=INK) | {"pad": 1.5}
    return [
        *box(fill=ACCENT, radius=2.5),
        *box(width=42, height=42, shape="circle", fill="white", **bold_text(number, "72..7")),
        *box(at="top-left", width=13, height=12, **index),
        *box(at="bottom-right", width=13, height=12, rotate=180, **index),
    ]
