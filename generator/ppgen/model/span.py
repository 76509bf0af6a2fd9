"""Text once its markup is read, whether it was a card's or a rulebook's."""

import unicodedata
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from ppgen.model.problems import BadValue, quoted, suggest

ICON = r":[^\W\d_][\w-]{0,60}:"
SPAN_END = r"\]\{\s*[#\w][\w #(),.%-]{0,60}\}"
# How other tools name an icon or a value: @[Coin], [[Coin]], ${dmg}, %dmg%, {dmg} and <<dmg>>.
PLACEHOLDER = (
    r"@\[\w[^\[\]\n]{0,60}\]|\[\[[^\W\d_][^\[\]\n]{1,60}\]\]"
    r"|\$\{[^\W\d][\w. ]{1,60}\}|(?<![\w%])%[^\W\d]\w{1,60}%(?!\w)"
    r"|(?<![{$\]\\])\{[^\W\d]\w{1,40}\}(?!\})|(?<!<)<<[^\W\d]\w{1,40}>>(?!>)"
    r"|\{@[a-z]{1,20} [^{}\n]{1,200}\}|%\([a-z_]\w{0,40}\)[sd]"
)
# An expression with a brace too few, or a space between two: { dmg }}, {{ dmg } and { { dmg } }.
# It stands within no other braces, since those of {a, {b}} or x^{2^{n}} are paired.
_NAMED = r" *[^\W\d][^{}\n]{0,100}"
MISTYPED = (
    rf"^(?:[^{{]|\{{[^{{}}]*\}})*?(?P<slip>\{{{_NAMED}(?:\}}\}}|%\}}))"
    rf"|(?P<unclosed>\{{\{{{_NAMED}\}}?)(?=[^}}]{{0,2000}}$)"
    r"|(?P<spaced>\{ \{ *[^\W\d][\w.]{1,60} *\} ?\}|(?<![{$\]\\])\{ [a-z][a-z_]{1,40} \}(?!\}))"
)
MISTYPED_HINT = "write an expression between {{ and }}, or a statement between {% and %}"
# The look keys that some words may have apart from their box.
SPAN_KEYS = (
    "font", "font_size", "bold", "italic", "color", "letter_spacing", "outline", "outline_width",
    "tint", "underline", "strike", "script", "caps",
)  # fmt: skip
SpanLook = tuple[tuple[str, Any], ...]


class Span(NamedTuple):
    """Text in one style, where a newline breaks the line; or, with `icon`, the art in that file.

    `look` holds keys of SPAN_KEYS with their parsed values; later ones win. No markup is sought in
    a "literal". An "item" is the bullet or number that starts a line of a list, after a space for
    each list around that one. A "divider" is a line of its own.
    """

    text: str
    bold: bool = False
    italic: bool = False
    icon: str = ""
    look: SpanLook = ()
    kind: Literal["", "literal", "item", "divider"] = ""


def icon_parts(token: str) -> tuple[str, str | None]:
    """The folded name and the value of `:mana(3):`."""
    name, bracket, value = token[1:-1].partition("(")
    return unicodedata.normalize("NFC", name).casefold(), value[:-1].strip() if bracket else None


def icon_span(token: str, icons: Mapping[str, str]) -> Span:
    name, value = icon_parts(token)
    if name not in icons:
        hint = suggest(name, icons, "declare it under icons in game.yaml, or write \\: for a colon")
        raise BadValue(f"there is no icon {quoted(token)}", hint, "unknown-icon")
    return Span(token, icon=icons[name] if value is None else token)
