"""The kinds of value that the schemas are made of.

ppgen reads every value as text, while an editor takes `3` for a number and `true` for a boolean,
so a single value may be any of these.
"""

from collections.abc import Iterable
from typing import Any

Schema = dict[str, Any]

SINGLE: Schema = {"type": ["string", "number", "boolean", "null"]}
TEMPLATE: Schema = {"type": "string", "pattern": r"\{[{%]"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def either(description: str, *schemas: Schema) -> Schema:
    return {"description": description, "anyOf": list(schemas)}


def single(description: str, *examples: object) -> Schema:
    """Editors offer the examples, and accept anything."""
    return {"description": description, **SINGLE} | ({"examples": [*examples]} if examples else {})


def several(description: str, item: Schema = SINGLE) -> Schema:
    """A list, where one item may stand alone."""
    return either(description, item, {"type": "array", "items": item})


def choice(description: str, choices: Iterable[object], *others: Schema) -> Schema:
    return either(description, {"enum": [*choices]}, *others)


def flag(description: str, *others: Schema) -> Schema:
    return either(description, {"type": "boolean"}, {"enum": ["yes", "no"]}, *others)


def named(description: str, item: Schema | bool = True) -> Schema:
    """A mapping whose keys are the designer's own."""
    return {"description": description, "type": ["object", "null"], "additionalProperties": item}


def keyed(properties: dict[str, Schema], *required: str) -> Schema:
    schema = {"type": ["object", "null"], "properties": properties, "additionalProperties": False}
    schema["patternProperties"] = {r"^(\$schema|<<)$": True}
    return schema | ({"required": [*required]} if required else {})
