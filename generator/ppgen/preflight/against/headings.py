"""What a column's heading says of whether it prints. Only what the pieces leave open is asked."""

import re

_TEXT = r"(card_?)?(rules?(_?text)?|text|effects?|quote|abilit(y|ies)|flavou?r(_?text)?)"
_LINE = r"(card_?)?((sub_?)?(types?|title)(_?line)?|keywords?|traits?)"
_STAT = (
    r"(\w+_)?(cost|price|mana|power|strength|attack|atk|defen[cs]e|def|toughness|armou?r|health|hp"
    r"|life|damage|range|speed|move(ment)?|initiative|save|points|vp)"
)
_ASIDE = (
    r"(\w+_)?(notes?|comments?|remarks?|feedback|to_?do|status|changes|brief|prompt"
    r"|layout|template|art|image|file|folder|key)(_\w+)?"
)


def is_text(column: str) -> bool:
    return bool(re.fullmatch(_TEXT, column))


def is_quiz(column: str) -> bool:
    return bool(re.fullmatch(r"(question|answer|hint|clue)(_?\d)?", column))


def is_short_line(column: str) -> bool:
    return bool(re.fullmatch(_LINE, column))


def is_stat(column: str) -> bool:
    return bool(re.fullmatch(_STAT, column))


def is_aside(column: str) -> bool:
    """For the makers of the game, and not its players."""
    return bool(re.fullmatch(_ASIDE, column))
