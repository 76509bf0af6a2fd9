"""Load and lay out: the start of every job on a game."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ppgen.game.game_keys import NETS, OUTLINED
from ppgen.game.library import FileOpener
from ppgen.game.model import Component, Game
from ppgen.impose.settings import PrintSettings
from ppgen.layout.pieces import Composer
from ppgen.model.face import Piece
from ppgen.model.problems import Problems, error, quoted, suggest
from ppgen.model.units import Size, paper_name
from ppgen.model.words import Catalog, language_of
from ppgen.pipeline.decks import open_game
from ppgen.pipeline.language import words_for
from ppgen.pipeline.options import Options, StrPath, print_settings
from ppgen.pipeline.survey import Trial


class Job(NamedTuple):
    """`pieces` has the chosen components, in the game's order. Check `problems` before use.

    `words` are those of the guide and the sheet labels, where they are not the English ones.
    """

    game: Game
    options: Options
    settings: PrintSettings
    composer: Composer
    pieces: Mapping[Component, tuple[Piece, ...]]
    problems: Problems
    words: Catalog

    @property
    def is_untranslated(self) -> bool:
        """Whether only ppgen's own pages are in the language that was asked for."""
        own = self.game.language
        return language_of(self.options.get("lang") or own) != language_of(own)

    @property
    def version_and_date(self) -> tuple[str, str]:
        """As the game or the options state them; each is empty where neither does."""
        stated: Any = self.game.scope["game"]
        return str(stated.get("version") or ""), str(stated.get("date") or "")

    @property
    def folder(self) -> Path:
        """Where this game's output goes."""
        language, *region = re.split("[-_]", self.options.get("lang") or "")
        suffix = "-".join(["", language.lower(), *map(str.upper, region)]) if language else ""
        return Path(self.options.get("out") or "output") / f"{self.game.name}{suffix}"

    def progress(self, what: str, total: int) -> Callable[[], None]:
        """A function to call after each of `total` steps."""
        report, steps = self.options.get("progress"), iter(range(1, total + 1))
        return lambda: report(what, next(steps, total), total) if report else None


def open_job(
    source: StrPath, options: Options, reader: FileOpener | None = None, guided: bool = False
) -> Job:
    """A job whose components have no pieces yet. Raises InputError if there is no game.

    A `guided` job makes a guide, so it can use a language that only the guide speaks.
    """
    problems, lang = Problems(), options.get("lang")
    settings = print_settings(options, problems)
    if lang and not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", lang):
        raise error(
            "bad-value", f"{quoted(lang)} is not a language code", None, "write fr or pt-BR"
        )

    def load(lang: str | None, problems: Problems) -> Game:
        def copy() -> Composer:
            game = open_game(source, Problems(), lang, options, reader, not guided)
            return Composer(game, settings.paper, settings.margin, settings.bleed, settings.duplex)

        return open_game(source, problems, lang, options, reader, not guided, Trial(copy))

    game = load(lang, problems)
    words = words_for(game, problems)
    if guided and words and [p.code for p in problems.errors] == ["unknown-language"]:
        [fault], problems = problems.errors, Problems()
        print_settings(options, problems)
        game = load(None, problems)
        if language_of(game.language) != language_of(lang or ""):
            message = f"{fault.message}, so only the guide and the sheet labels are"
            problems.warn("untranslated", message, fault.place, fault.hint)
    elif guided and not words and language_of(game.language) != "en":
        message = f"the guide and the sheet labels are in English, not {quoted(game.language)}"
        hint = f"give their words in guide.{game.language}.toml"
        problems.note("english-guide", message, None, hint)
    composer = Composer(
        game, settings.paper, settings.margin, settings.bleed, settings.duplex, words
    )
    pieces = dict.fromkeys(_chosen(game, options, problems), ())
    return Job(game, options, settings, composer, pieces, problems, words)


def prepare(
    source: StrPath,
    options: Options,
    reader: FileOpener | None = None,
    guided: bool = False,
    painted: bool = False,
    meanwhile: Callable[[], object] | None = None,
) -> Job:
    """Raises InputError only when there is no game to go on with.

    Long decks can come `painted`, which is quicker if their faces will be printed as they are.
    `meanwhile` is called if workers paint one, once they have begun.
    """
    began, job = time.time(), open_job(source, options, reader, guided)
    progress = options.get("progress")
    pieces = {}
    for component in job.pieces:
        made, total = [], component.count
        lay_out = job.composer.pieces
        if painted and is_long_deck(component):
            from ppgen.pipeline.painting import DeckPainter

            reopen = partial(_reopened, source, options | {"progress": None}, guided, began)
            lay_out = partial(DeckPainter(job.composer, reopen).pieces, meanwhile=meanwhile)
        for piece in lay_out(component):
            made.append(piece)
            if progress and total:
                progress(f"Laying out {component.name}", piece.number, total)
        pieces[component] = to_print(component, made, options)
    _blame_small_paper(pieces, job.settings.paper, job.problems)
    return job._replace(pieces=pieces)


def is_long_deck(component: Component) -> bool:
    """Whether there is much to lay out, and imposition needs only the outlines of the pieces."""
    is_plain = not (component.tile or component.fold or component.shape in (*NETS, *OUTLINED))
    return bool(component.front) and is_plain and len(component.rows) > 48


def _reopened(source: StrPath, options: Options, guided: bool, began: float) -> Composer:
    """In a worker, which must give up if it may have read another version than its parent did."""
    job = open_job(source, options, None, guided)
    states = [path.stat() for path in job.game.library.folder.inputs if path.is_file()]
    if any(max(state.st_mtime, state.st_ctime) >= began for state in states):
        raise OSError("the game was changed")
    return job.composer


def to_print(component: Component, pieces: Iterable[Piece], options: Options) -> tuple[Piece, ...]:
    """All the pieces, or those of the starter set."""
    is_cut_short = options.get("starter") and component.starter and not component.rules
    return tuple(_first(pieces, component.starter or 0) if is_cut_short else pieces)


def _first(pieces: Iterable[Piece], count: int) -> Iterator[Piece]:
    """The parts of a piece share its number, and stay together."""
    for piece in pieces:
        if piece.number <= count:
            yield replace(piece, copies=min(piece.copies, count - piece.number + 1))


def _blame_small_paper(components: Iterable[Component], paper: Size, problems: Problems) -> None:
    names = [component.name for component in components if component.divides_paper]
    is_small = paper.width < 210 or paper.height < 279  # than both Letter and A4
    if names and is_small and any(p.code.endswith("-overflow") for p in problems):
        message = (
            f"the size of {', '.join(names)} follows the paper, and {paper_name(paper)} is small"
        )
        problems.note("small-paper", message, None, "try --paper letter or --paper a4")


def _chosen(game: Game, options: Options, problems: Problems) -> list[Component]:
    only, skip = _names(options.get("only")), _names(options.get("skip"))
    for name in (*only, *skip):
        if name not in game.components and not problems.failed:
            message = f"{game.title} has no component {quoted(name)}"
            problems.error("unknown-component", message, None, suggest(name, game.components))
    chosen = [c for c in game.components.values() if c.name in (only or game.components)]
    chosen = [component for component in chosen if component.name not in skip]
    if options.get("starter"):
        _check_starter(chosen, options, problems)
        chosen = [component for component in chosen if component.starter != 0]
    if not chosen and not problems.failed:
        problems.error("bad-value", "every component is left out", None, "leave out fewer")
    return chosen


def _names(stated: Sequence[str] | None) -> Sequence[str]:
    return [stated] if isinstance(stated, str) else stated or ()


def _check_starter(chosen: Sequence[Component], options: Options, problems: Problems) -> None:
    if options.get("select") is not None or options.get("changed_since") is not None:
        hint = "after a starter set, --changed-since alone prints the rest of the game"
        problems.error("bad-value", "--starter does not go with a reprint", None, hint)
    if all(component.starter is None for component in chosen):
        hint = "give a component starter: 9 to print only its first 9 pieces"
        problems.note("no-starter", "there is no starter set, so all is printed", None, hint)
    for deck in chosen:
        if deck.starter is not None and deck.starter < deck.at_least:
            message = (
                f"the starter has {deck.starter} of {deck.name}, and play needs {deck.at_least}"
            )
            problems.warn("short-deck", message, deck.place, "raise starter, or lower at_least")
