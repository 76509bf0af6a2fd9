"""The print panel: what can be chosen, what is, and the command that does the same."""

import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from ppgen.game.model import Game
from ppgen.model.problems import InputError, Problems, error
from ppgen.model.units import PAPERS, paper_name
from ppgen.pipeline.options import Options, print_settings
from ppgen.pipeline.printers import paper_text, printers_path, read_printers
from ppgen.preview.shelf import ShelvedGame
from ppgen.preview.store import Record

_KINDS = {
    "paper": str,
    "duplex": str,
    "printer": str,
    "players": int,
    "booklet": bool,
    "low_ink": bool,
    "grayscale": bool,
    "starter": bool,
    "skip": list,
}
_PAPERS = ("letter", "a4", "legal", "a3", "tabloid")
_OF_ONE_GAME = ("players", "only", "skip", "starter", "lang", "root", "game_version", "date")


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    """None takes a choice back. Raises InputError for what the panel cannot have sent."""
    for name, value in changes.items():
        is_known = name in _KINDS and (value is None or type(value) is _KINDS[name])
        if not is_known or (name == "skip" and not all(type(v) is str for v in value or ())):
            raise error("bad-value", f"{name} cannot be chosen so", None, "reload the page")
    result = cast(Options, {**options, **({"only": None} if "skip" in changes else {}), **changes})
    print_settings(result, Problems())
    return result


def for_any_game(options: Options) -> Options:
    return cast(Options, {k: v for k, v in options.items() if k not in _OF_ONE_GAME})


def as_flags(options: Mapping[str, Any]) -> Iterator[str]:
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            yield flag
        elif isinstance(value, list | tuple):
            yield from (flag, ",".join(map(str, value))) if value else ()
        elif value is not None and value is not False:
            yield from (flag, str(value))


def command_line(*commands: Sequence[str]) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return " && ".join(join(command) for command in commands if command)


def build_command(listed: ShelvedGame, options: Options) -> str:
    return command_line(listed.first, ["ppgen", "build", listed.argument, *as_flags(options)])


def printer_record(options: Options) -> Record:
    """The paper and the mode are those in force, which may be a saved printer's."""
    settings, printers = print_settings(options, Problems()), []
    with suppress(InputError):  # a damaged file does not matter with --printer none
        printers = [printer.name for printer in read_printers(printers_path()).saved.values()]
    papers = dict.fromkeys([*(PAPERS[name] for name in _PAPERS), settings.paper])
    return {
        "paper": paper_text(settings.paper),
        "papers": [[paper_text(paper), paper_name(paper)] for paper in papers],
        "duplex": settings.duplex,
        "printer": settings.printer or "none",
        "printers": printers,
    }


def game_record(listed: ShelvedGame, options: Options, game: Game | None) -> Record:
    """`game` is the last that loaded."""
    only, skip = options.get("only"), options.get("skip") or ()
    components = list(game.components.values()) if game else []
    switches = ("booklet", "low_ink", "grayscale", "starter")
    return {name: bool(options.get(name)) for name in switches} | {
        "command": build_command(listed, options),
        "players": options.get("players") or (game and game.players),
        "player_range": list(game.player_range) if game else [],
        "has_starter": any(component.starter is not None for component in components),
        "components": [
            {
                "name": c.name,
                "title": c.title,
                "optional": c.optional,
                "rules": bool(c.rules),
                "chosen": c.name not in skip and (not only or c.name in only),
            }
            for c in components
        ],
    }
