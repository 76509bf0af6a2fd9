"""The flags that commands share. Each means the same wherever it appears."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


class Command(click.Command):
    """Its `--help` groups its flags: under its own `headings`, and then those that all share."""

    def __init__(self, *args: Any, headings: dict[str, str] | None = None, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self._headings = headings or {}

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from ppgen.cli.headings import write_flags

        write_flags(self, self._headings, ctx, formatter)


def measure(reader: str, *words: str, as_text: bool = False) -> Callable[..., Any]:
    """Reads a value, unless it is one of `words`, with a function of `ppgen.model.units`."""

    def read(ctx: click.Context, param: click.Parameter, value: str | None) -> Any:
        from ppgen.model import units
        from ppgen.model.problems import BadValue

        if value is None or value in words:
            return value
        if re.match(r"\s*-.*[1-9]", value):
            raise click.BadParameter(f"{value} is negative; use 0 or more")
        try:
            parsed = getattr(units, reader)(value)
        except BadValue as fault:
            raise click.BadParameter(f"{fault.message}; {fault.hint}") from None
        return value if as_text else parsed

    return read


def pair(
    ctx: click.Context, param: click.Parameter, value: str | None
) -> tuple[float, float] | None:
    """Reads `X,Y` as two lengths."""
    from ppgen.model.problems import BadValue
    from ppgen.model.units import parse_length

    if value is None:
        return None
    try:
        x, y = map(parse_length, value.split(","))
    except (BadValue, ValueError):
        raise click.BadParameter("write two lengths in mm, such as 1.5,-2") from None
    return x, y


def _names(ctx: click.Context, param: click.Parameter, value: tuple[str, ...]) -> list[str]:
    return [name.strip() for names in value for name in names.split(",") if name.strip()]


def _choice(*choices: str) -> dict[str, Any]:
    return {"type": click.Choice(choices, case_sensitive=False)}


_LENGTH: dict[str, Any] = {"metavar": "MM", "callback": measure("parse_length", as_text=True)}
_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "booklet": ("Print the rules as a booklet to fold and staple.", {"is_flag": True}),
    "paper": (
        "Use letter (the default), a4, a3, legal, tabloid, or a size such as 12x18in.",
        {"metavar": "SIZE", "callback": measure("parse_paper", as_text=True)},
    ),
    "players": (
        "Make enough for N players. The default is the most that the game takes.",
        {"metavar": "N", "type": click.IntRange(min=1)},
    ),
    "only": (
        "Take just this component. Repeat the flag for more.",
        {"metavar": "COMPONENT", "multiple": True, "callback": _names},
    ),
    "skip": (
        "Leave this component out, and keep the guide. Repeat the flag for more.",
        {"metavar": "COMPONENT", "multiple": True, "callback": _names},
    ),
    "starter": ("Print just enough for a first game.", {"is_flag": True}),
    "out": ("Write under DIR. The default is ./output.", {"metavar": "DIR"}),
    "lang": ("Use this language, such as fr.", {"metavar": "CODE"}),
    "game_version": ("Print this version in place of the game's own.", {"metavar": "TEXT"}),
    "date": ("Print this date in place of the game's own.", {"metavar": "TEXT"}),
    "root": (
        "Let the game read files anywhere under DIR.",
        {"metavar": "DIR", "type": click.Path(exists=True, file_okay=False)},
    ),
    "duplex": (
        "Say how backs are printed. Two-sided printers flip on the long edge (the default) or "
        "the short. With manual you reload the stack, with fold you fold backs behind their "
        "fronts, and none leaves decorative backs out.",
        _choice("long", "short", "manual", "fold", "none"),
    ),
    "backs_order": (
        "With --duplex manual, print the last sheet's back first (reverse, the default), or the "
        "first sheet's.",
        _choice("reverse", "same"),
    ),
    "printer": ("Use the settings saved by ppgen calibrate.", {"metavar": "NAME"}),
    "offset": (
        "Move backs right and up, in mm, as seen on the back.",
        {"metavar": "X,Y", "callback": pair},
    ),
    "margin": ("Keep pieces this far from the paper's edge. The default is 5.", _LENGTH),
    "bleed": ("Run each piece's art this far past its cut, and space pieces to suit.", _LENGTH),
    "marks": (
        "Choose the cut marks. The default is each component's own choice, or else ticks.",
        _choice("ticks", "lines", "crosses", "faint", "none", "silhouette"),
    ),
    "tick_gap": ("Start ticks this far from the pieces, and leave room for them.", _LENGTH),
    "stock": (
        'Print on pre-cut sheets, such as avery-5371 or "2x5 of 85x54 gap 10,0".',
        {"metavar": "NAME"},
    ),
    "binding": (
        "Put the spine on this side. Right suits right-to-left text.",
        _choice("left", "right"),
    ),
    "creep": ("Move inner pages toward the spine, for paper this thick, such as 0.1.", _LENGTH),
    "low_ink": (
        "Save ink: large fills become outlines, and light text turns dark.",
        {"is_flag": True},
    ),
    "grayscale": ("Print in grays, with no color.", {"is_flag": True}),
    "max_dpi": (
        "Reduce finer pictures to this, for a smaller file.",
        {"metavar": "DPI", "type": int},
    ),
    "select": (
        'Reprint the pieces with these numbers (1-3,7), or that meet a condition ("cost > 2").',
        {"metavar": "WHICH"},
    ),
    "changed_since": (
        "Reprint what differs from an earlier build's manifest.json.",
        {"metavar": "MANIFEST"},
    ),
}
ALL = tuple(_FLAGS)
GAME = ("paper", "players", "only", "lang", "game_version", "date", "root")


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def stated(options: dict[str, Any]) -> dict[str, Any]:
    """Without the flags that were left out. A stated 0 stays."""
    return {
        key: value for key, value in options.items() if value is not None and value is not False
    }


def flags(*names: str) -> Callable[[F], F]:
    """Adds the flags, which arrive as keywords named as in `pipeline.options.Options`."""

    def decorate(command: F) -> F:
        for name in reversed(names):
            text, settings = _FLAGS[name]
            command = click.option(flag(name), help=text, **settings)(command)
        return command

    return decorate
