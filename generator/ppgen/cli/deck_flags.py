"""The flags that say how files hold cards: for `impose cards`, and for checking such files."""

from functools import wraps
from typing import Any, cast

import click

from ppgen.cli.flags import F, flag, measure, pair, stated

_BACKS = ("even", "odd", "first", "last", "after", "reversed", "beside", "below", "fold", "none")
PAGE_FLAGS: dict[str, dict[str, Any]] = {
    "pages": {"metavar": "LIST", "help": "Take just these pages or pictures, as in 1-3,7,9-."},
    "trim": {
        "metavar": "MM|box",
        "callback": measure("parse_length", "box"),
        "help": "Cut this much bleed off each edge, or all outside the PDF's TrimBox.",
    },
}
CARD_FLAGS: dict[str, dict[str, Any]] = {
    "size": {
        "metavar": "SIZE",
        "callback": measure("parse_size"),
        "help": "Give a finished card's size, such as poker, 63x88 or 2.5x3.5in. The default is "
        "what the files state.",
    },
    "crop": {"is_flag": True, "help": "Let a picture of another shape fill the card."},
    "back": {
        "metavar": "FILE",
        "help": "Use this back, or a folder or PDF with one for each card.",
    },
    "back_pages": {
        "type": click.Choice(_BACKS, case_sensitive=False),
        "help": "Say which pages or pictures are backs, or with --grid where they lie.",
    },
    "copies": {
        "metavar": "N|FILE|none",
        "help": "Make N of each card, or read the counts from a list.",
    },
    "grid": {
        "metavar": "auto|3x3",
        "help": "Find the cards on each sheet, or give its columns and rows.",
    },
    "grid_start": {
        "metavar": "X,Y",
        "callback": pair,
        "help": "Give the first card's top left corner, in mm, or the grid is centered.",
    },
    "grid_gap": {
        "metavar": "X,Y",
        "callback": pair,
        "help": "Give the space between cards, in mm.",
    },
    "grid_flip": {
        "type": click.Choice(("side", "top", "none"), case_sensitive=False),
        "help": "Name the edge on which the file's sheets turn or fold to meet their backs.",
    },
}


def with_flags(command: F, declared: dict[str, dict[str, Any]]) -> F:
    for name, settings in reversed(declared.items()):
        command = click.option(flag(name), **settings)(command)
    return command


def card_flags(command: F) -> F:
    return with_flags(command, CARD_FLAGS)


def refuse_clash(given: dict[str, Any]) -> None:
    from ppgen.outside.flags import clash

    if message := clash(given):
        raise click.UsageError(message)


def deck_flags(command: F) -> F:
    """For a command that takes a PDF or pictures as its game. Those stated arrive in `deck`."""
    declared = PAGE_FLAGS | CARD_FLAGS

    @wraps(command)
    def gathering(*arguments: Any, **options: Any) -> Any:
        if deck := stated({name: options.pop(name) for name in declared}):
            refuse_clash(deck)
            options["deck"] = deck
        return command(*arguments, **options)

    return with_flags(cast(F, gathering), declared)
