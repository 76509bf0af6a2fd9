"""JSON Schemas of game and layout files, which give editors completion and help."""

import json
import re
from collections.abc import Mapping

from ppgen.game import game_keys
from ppgen.game.keys import Key
from ppgen.game.look import LOOK
from ppgen.game.maps import OPTIONS
from ppgen.game.nodes import BOX
from ppgen.game.parsers import TEMPLATE, Schema, either
from ppgen.game.styles import STYLE

# The newest draft that every release of the YAML language server reads.
_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
_PARTS = (
    "component",
    "field",
    "font",
    "icon_source",
    "keyword",
    "pages",
    "panel",
    "translation",
    "waiver",
)


def schema_files() -> dict[str, str]:
    """The text of each schema, by file name. Each stands alone."""
    boxes = {"box": _mapping(BOX), "style": _mapping(STYLE)}
    boxes |= {kind: _mapping(options) for kind, options in OPTIONS.items()}
    parts = {name: _mapping(getattr(game_keys, name.upper())) for name in _PARTS}
    game = {"title": "ppgen game", **_mapping(game_keys.GAME), "definitions": parts | boxes}
    layout = {"title": "ppgen layout", **boxes["box"], "definitions": boxes}
    return {
        f"{name}.schema.json": json.dumps(_DRAFT | schema, indent=1, ensure_ascii=False) + "\n"
        for name, schema in (("game", game), ("layout", layout))
    }


def _mapping(keys: Mapping[str, Key]) -> Schema:
    required = [name for name, key in keys.items() if key.required]
    return {
        "type": ["object", "null"],
        "properties": {name: _value(key, key is LOOK.get(name)) for name, key in keys.items()},
        "additionalProperties": False,
        "patternProperties": {r"^(\$schema|<<)$": True},
    } | ({"required": required} if required else {})


def _value(key: Key, may_vary: bool) -> Schema:
    help = re.sub(r"\[([^][]+)\]\([^)]+\)", r"\1", key.help).replace("`", "")
    schema = key.parser.schema
    if may_vary and "type" not in schema:
        schema = either(schema, TEMPLATE)
    return {"description": help + (f" Default: {key.default}." if key.default else ""), **schema}
