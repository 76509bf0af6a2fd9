"""Boxes as lines of YAML."""

from collections.abc import Iterable
from typing import Any

from ppgen.scaffold.draft import reference, template

DARK, GRAY, PAPER, RULE = '"#20242b"', '"#555b66"', '"#f3efe6"', '"#d5d8dd"'
ACCENT, INK = '"{{ card_color }}"', '"{{ card_ink }}"'


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def box(comment: str = "", **keys: str | float | list[str] | None) -> list[str]:
    """One item of a list of boxes. `if_` is the key `if`; a key with no value is left out."""
    lines = []
    for key, value in keys.items():
        if isinstance(value, list):
            lines += [f"{key}:", *indented(value)]
        elif value:
            lines.append(f"{key.rstrip('_')}: {value if isinstance(value, str) else f'{value:g}'}")
    return [*([f"# {comment}"] if comment else []), f"- {lines[0]}", *indented(lines[1:])]


def bold_text(
    text: str, size: str, align: str = "center", font: str = "", line: float = 1, color: str = DARK
) -> dict[str, Any]:
    """The keys of a title or a figure, in the middle of its box."""
    typeface = {"font": font, "font_size": size, "line_height": line, "bold": "true"}
    return {"text": shown(text), **typeface, "color": color, "align": align, "valign": "middle"}


def shown(expression: str) -> str:
    return template(f"{{{{ {expression} }}}}")


def filled(*columns: str) -> str:
    test = f'{reference(columns[0])} != ""'
    if len(columns) > 1:
        test = f'[{", ".join(map(reference, columns))}] | join != ""'
    return template(test) if "[" in test else test
