"""Load and lay out: the start of every job on a game."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ppgen.game.library import FileOpener
from ppgen.game.loader import load_game
from ppgen.game.model import Component, Game
from ppgen.impose.settings import PrintSettings
from ppgen.layout.pieces import Composer
from ppgen.model.face import Piece
from ppgen.model.problems import Problems, error, quoted, suggest
from ppgen.model.units import Size, paper_name
from ppgen.pipeline.options import Options, StrPath, print_settings


class Job(NamedTuple):
    """`pieces` has the chosen components, in the game's order. Check `problems` before use."""

    game: Game
    options: Options
    settings: PrintSettings
    composer: Composer
    pieces: Mapping[Component, tuple[Piece, ...]]
    problems: Problems

    @property
    def folder(self) -> Path:
        """Where this game's output goes."""
        language, *region = re.split("[-_]", self.game.lang or "")
        suffix = "-".join(["", language.lower(), *map(str.upper, region)]) if language else ""
        return Path(self.options.get("out") or "output") / f"{self.game.name}{suffix}"

    def progress(self, what: str, total: int) -> Callable[[], None]:
        """A function to call after each of `total` steps."""
        report, steps = self.options.get("progress"), iter(range(1, total + 1))
        return lambda: report(what, next(steps, total), total) if report else None


def open_job(source: StrPath, options: Options, reader: FileOpener | None = None) -> Job:
    """A job whose components have no pieces yet. Raises InputError if there is no game."""
    problems, lang = Problems(), options.get("lang")
    settings = print_settings(options, problems)
    if lang and not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", lang):
        raise error(
            "bad-value", f"{quoted(lang)} is not a language code", None, "write fr or pt-BR"
        )
    game = load_game(
        source, problems, options.get("players"), lang, options.get("root"), reader, options
    )
    composer = Composer(game, settings.paper, settings.margin, settings.bleed, settings.duplex)
    pieces = dict.fromkeys(_chosen(game, options, problems), ())
    return Job(game, options, settings, composer, pieces, problems)


def prepare(source: StrPath, options: Options, reader: FileOpener | None = None) -> Job:
    """Raises InputError only when there is no game to go on with."""
    job = open_job(source, options, reader)
    progress = options.get("progress")
    pieces = {}
    for component in job.pieces:
        made, total = [], component.count
        for piece in job.composer.pieces(component):
            made.append(piece)
            if progress and total:
                progress(f"Laying out {component.name}", piece.number, total)
        pieces[component] = tuple(made)
    _blame_small_paper(pieces, job.settings.paper, job.problems)
    return job._replace(pieces=pieces)


def _blame_small_paper(components: Iterable[Component], paper: Size, problems: Problems) -> None:
    names = [component.name for component in components if component.divides_paper]
    is_small = paper.width < 210 or paper.height < 279  # than both Letter and A4
    if names and is_small and any(p.code.endswith("-overflow") for p in problems):
        message = (
            f"the size of {', '.join(names)} follows the paper, and {paper_name(paper)} is small"
        )
        problems.note("small-paper", message, None, "try --paper letter or --paper a4")


def _chosen(game: Game, options: Options, problems: Problems) -> list[Component]:
    only = options.get("only") or ()
    names = [only] if isinstance(only, str) else only
    for name in names:
        if name not in game.components and not problems.failed:
            message = f"{game.title} has no component {quoted(name)}"
            problems.error("unknown-component", message, None, suggest(name, game.components))
    return [component for name, component in game.components.items() if not names or name in names]
