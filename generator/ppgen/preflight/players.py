"""The game at its other numbers of players: what fails to load, and which decks run short."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ppgen.game.library import Library
from ppgen.game.loader import load_game
from ppgen.game.model import Component, LaidOutDeck
from ppgen.game.pages import Wanted
from ppgen.model.problems import InputError, Problem, Problems, plural
from ppgen.pipeline.job import Job
from ppgen.preflight.findings import Finding


class PlayerCount(NamedTuple):
    """`errors` are those that the job's own number of players does not have."""

    players: int
    short: list[Component]
    errors: list[Problem]


def player_counts(job: Job, for_errors: bool) -> list[PlayerCount]:
    """Loading is the costly part, so only a game that states `at_least` is loaded for every number.

    Any other is loaded `for_errors` with the fewest and the most, where arithmetic fails first.
    """
    game, every = job.game, job.game.player_range
    stated = any(component.at_least for component in job.pieces)
    with suppress(OSError):  # it may come to 0 for this number of players alone
        stated = stated or (not game.is_deck and b"at_least" in game.file.read_bytes())
    ends = sorted({every[0], every[-1]}) if for_errors else []
    return [_loaded(job, players) for players in (every if stated else ends)]


def _loaded(job: Job, players: int) -> PlayerCount:
    game, problems = job.game, Problems()

    def read_deck(wanted: Wanted, library: Library) -> LaidOutDeck:
        """The same for any number of players."""
        if (known := job.game.components.get(wanted.component)) and known.pages:
            return known.pages
        raise InputError(*job.problems.errors)

    if players != game.players:
        with suppress(InputError):  # what it holds is in `problems` too
            game = load_game(
                game.file,
                problems,
                players,
                game.lang,
                job.options.get("root"),
                None,
                job.options,
                read_deck,
            )
    known = {(problem.code, problem.place) for problem in job.problems}
    errors = [p for p in problems if p.severity == "error" and (p.code, p.place) not in known]
    # A count that failed has a stand-in, so the totals would be made up.
    own = job.problems if players == job.game.players else problems
    is_counted = game.players == players and not errors and all(p.code != "bad-count" for p in own)
    short = [c for c in game.components.values() if is_counted and c.count < c.at_least]
    return PlayerCount(players, short, errors)


def other_errors(cases: Sequence[PlayerCount]) -> Iterator[Problem]:
    """Each once, in the words of the fewest players that have it."""
    found: dict[object, dict[int, Problem]] = {}
    for players, _, errors in cases:
        for problem in errors:
            found.setdefault((problem.code, problem.place), {}).setdefault(players, problem)
    for problems in found.values():
        (players, problem), *others = problems.items()
        message = f"with {plural(players, 'player')}, {problem.message}"
        if others:
            message += f" (it fails with {', '.join(str(count) for count, _ in others)} too)"
        yield replace(problem, message=message)


def short_decks(job: Job, every: Sequence[PlayerCount]) -> Iterator[Finding]:
    short: dict[str, list[tuple[int, Component]]] = {}
    for case in every:
        for component in case.short:
            short.setdefault(component.name, []).append((case.players, component))
    for component in job.pieces:
        if cases := short.get(component.name):
            players, worst = max(cases, key=lambda case: case[1].at_least - case[1].count)
            message = f"{component.name} has {plural(worst.count, 'piece')}"
            if len(job.game.player_range) > 1:
                message += f" with {plural(players, 'player')}"
            message += f"; play needs at least {worst.at_least:,}"
            if others := [str(count) for count, _ in cases if count != players]:
                message += f" (it is short with {', '.join(others)} too)"
            hint = f"add {plural(worst.at_least - worst.count, 'piece')}, or lower at_least"
            problem = Problem("warning", "short-deck", message, component.place, hint)
            yield Finding(problem, component)
