"""JSON Schemas of game and layout files, which give editors completion and help."""

import json

from ppgen.game.schema.box import BOX_DEFINITIONS
from ppgen.game.schema.game import GAME, GAME_DEFINITIONS

# The newest draft that every release of the YAML language server reads.
_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}


def schema_files() -> dict[str, str]:
    """The text of each schema, by file name. Each stands alone."""
    game = {"title": "ppgen game", **GAME, "definitions": GAME_DEFINITIONS | BOX_DEFINITIONS}
    layout = {"title": "ppgen layout", **BOX_DEFINITIONS["box"], "definitions": BOX_DEFINITIONS}
    return {
        f"{name}.schema.json": json.dumps(_DRAFT | schema, indent=1, ensure_ascii=False) + "\n"
        for name, schema in (("game", game), ("layout", layout))
    }
