"""Text once its markup is read, whether it was a card's or a rulebook's."""

from collections.abc import Mapping
from typing import NamedTuple

from ppgen.model.problems import BadValue, quoted, suggest

ICON = r":[^\W\d_][\w-]{0,60}:"


class Span(NamedTuple):
    """Text in one style, where a newline breaks the line; or, with `icon`, the art in that file."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: str = ""


def icon_span(token: str, icons: Mapping[str, str]) -> Span:
    name = token.strip(":").casefold()
    if name not in icons:
        hint = suggest(name, icons, "declare it under icons in game.yaml, or write \\: for a colon")
        raise BadValue(f"there is no icon {quoted(token)}", hint, "unknown-icon")
    return Span(token, icon=icons[name])
