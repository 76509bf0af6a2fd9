"""Opens a game whose components may be `pages`, or a PDF or a folder of pictures as a game."""

import os
from pathlib import Path

from ppgen.game.facts import Survey
from ppgen.game.library import FileOpener, Library
from ppgen.game.loader import find_game, game_of_decks, load_game
from ppgen.game.model import Game, LaidOutDeck
from ppgen.game.pages import Wanted
from ppgen.model.problems import BadValue, InputError, Problems, error
from ppgen.pipeline.options import Options, StrPath


def open_game(
    source: StrPath,
    problems: Problems,
    lang: str | None,
    options: Options,
    reader: FileOpener | None,
    takes_deck: bool,
    survey: Survey | None = None,
) -> Game:
    """Raises InputError if there is no game."""
    flags = options.get("deck") or {}
    if takes_deck and is_deck(source):
        from ppgen.outside.deck import read_decks

        decks = read_decks(
            Path(source), flags, problems, snapshot=bool(reader and reader.snapshots)
        )
        return game_of_decks(Path(source), decks, problems, lang, options)
    if flags:
        message = f"--{next(iter(flags)).replace('_', '-')} is for a PDF or a folder of pictures"
        find_game(source)
        raise error("bad-value", message, None, "in a game, state it under the component's pages")
    players, root = options.get("players"), options.get("root")
    return load_game(source, problems, players, lang, root, reader, options, read_deck, survey)


def is_deck(source: StrPath) -> bool:
    """Whether it names no game, but a PDF, a picture, or a folder that holds some."""
    try:
        find_game(source)
    except InputError:
        from ppgen.art.originals import holds_pages

        return holds_pages(Path(source))
    return False


def read_deck(wanted: Wanted, library: Library) -> LaidOutDeck:
    from ppgen.outside.deck import read_decks

    def label(path: Path) -> str:
        return library.folder.label(Path(os.path.abspath(path)))

    first, *others = read_decks(
        wanted.path, wanted.flags, library.problems, label, library.snapshots
    )
    if others:
        message = f"its pages are {first.size} and {others[0].size}, and a component has one size"
        raise BadValue(message, "make a component for each, with range under pages", "mixed-sizes")
    return first
