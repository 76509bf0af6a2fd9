"""How the text of a key is read, and how an editor may check it.

ppgen reads every value as text, while an editor takes `3` for a number and `true` for a boolean,
so the schema of a single value allows any of these.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from ppgen.expr.values import Flag, Value
from ppgen.model.paint import Color, parse_color
from ppgen.model.problems import BadValue, quoted, suggest
from ppgen.model.units import parse_length

T = TypeVar("T")
Palette = Mapping[str, Color]
Schema = dict[str, Any]

SINGLE: Schema = {"type": ["string", "number", "boolean", "null"]}
TEMPLATE: Schema = {"type": "string", "pattern": r"\{[{%]"}
_SYNONYMS = {
    "centre": "center",
    "middle": "center",
    "round": "circle",
    "hex": "hexagon",
    "d6": "cube",
    "rect": "rectangle",
    "square": "rectangle",
    "top-center": "top",
    "bottom-center": "bottom",
}


class Parser(NamedTuple, Generic[T]):
    """`read` raises BadValue. It takes the text, and the game's colors too if `takes_palette`.

    A list in the YAML arrives as its items joined by ", ".
    """

    read: Callable[..., T]
    schema: Schema = SINGLE
    takes_palette: bool = False

    def __call__(self, text: str, palette: Palette | None = None) -> T:
        return self.read(text, palette) if self.takes_palette else self.read(text)

    def offering(self, *examples: object) -> "Parser[T]":
        """Editors offer the examples, and accept whatever they did before."""
        return self._replace(schema=self.schema | {"examples": [*examples]})


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def enum(choices: Iterable[object]) -> Schema:
    return {"enum": [*choices]}


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def one_or_more(item: Schema = SINGLE) -> Schema:
    return either(item, {"type": "array", "items": item})


def number(text: str, least: float, most: float) -> float:
    try:
        value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise BadValue(f"{quoted(text)} is not a number", "write a number such as 1.5") from None
    if not least <= value <= most:
        raise BadValue(f"{quoted(text)} is out of range", f"use {least:g} to {most:g}")
    return value


def distance(text: str) -> float:
    if (length := parse_length(text)) < 0:
        raise BadValue(f"{quoted(text)} is negative", "use a length of 0 or more")
    return length


def flag(text: str) -> bool:
    if text.strip().casefold() not in Flag.TRUE + Flag.FALSE:
        raise BadValue(f"{quoted(text)} is neither true nor false", "write true or false")
    return bool(Flag(text.strip()))


def choice(text: str, choices: Sequence[str]) -> Value:
    word = text.strip().lower().replace("_", "-").replace(" ", "-")
    for candidate in (word, _SYNONYMS.get(word), "middle" if word == "center" else None):
        if candidate and candidate in choices:
            return candidate
    raise BadValue(f"{quoted(text)} is not one of {', '.join(choices)}", suggest(word, choices))


def parts(text: str, counts: Sequence[int], example: str) -> list[str]:
    words = re.split(r"\s*,\s+|\s+(?![a-z])|,(?=.*,)", text.strip(), flags=re.IGNORECASE)
    if len(words) == 1 and 1 not in counts:
        words = text.split(",")
    if len(words) not in counts:
        raise BadValue(f"{quoted(text)} has the wrong number of parts", f"write it like {example}")
    return words


def _ink(text: str, palette: Palette) -> Color | None:
    return None if text.strip().lower() in ("none", "transparent") else parse_color(text, palette)


def between(least: float, most: float) -> Parser[float]:
    return Parser(lambda text: number(text, least, most))


def one_of(*choices: str) -> Parser[str]:
    return Parser(lambda text: choice(text, choices), enum(choices))


def nested(schema: Schema) -> Parser[str]:
    """For a key that holds more than a single value, which its user reads from the tree."""
    return Parser(str, schema)


def named(item: Schema | bool = True) -> Parser[str]:
    """A mapping whose keys are the designer's own."""
    return nested({"type": ["object", "null"], "additionalProperties": item})


TEXT = Parser(str)
LIST = nested(one_or_more())
DISTANCE = Parser(distance)
FLAG = Parser(flag, either({"type": "boolean"}, enum(("yes", "no"))))
INK = Parser(_ink, takes_palette=True)
