"""The words that a game's guide and sheet labels use: ppgen's, under the game's own."""

import re

from ppgen.game.model import Game
from ppgen.model.problems import Place, Problems
from ppgen.model.words import Catalog, catalog_for, read_catalog
from ppgen.read.folder import read_bytes


def words_for(game: Game, problems: Problems) -> Catalog:
    """Empty for English, and for a language that has no words. `pt-BR` builds on `pt`."""
    lang = game.language
    words = dict(catalog_for(lang))
    for end in (part.end() for part in re.finditer(r"[^-_]+", lang)):
        name = f"guide.{lang[:end]}.toml"
        with problems.collecting(Place(name)):
            if path := game.library.folder.look_for(name):
                words |= read_catalog(read_bytes(path))
    return words
