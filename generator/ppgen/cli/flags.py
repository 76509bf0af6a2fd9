"""The flags that commands share. Each means the same wherever it appears."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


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
    "booklet": ("Impose the rules as a booklet to fold and staple.", {"is_flag": True}),
    "paper": (
        "letter (the default), a4, a3, legal, tabloid, or a size such as 12x18in.",
        {"metavar": "SIZE", "callback": measure("parse_paper", as_text=True)},
    ),
    "players": (
        "Make enough for N players; by default, the most.",
        {"metavar": "N", "type": click.IntRange(min=1)},
    ),
    "only": (
        "Just this component; may be repeated.",
        {"metavar": "COMPONENT", "multiple": True, "callback": _names},
    ),
    "skip": (
        "Leave this component out, and keep the guide; may be repeated.",
        {"metavar": "COMPONENT", "multiple": True, "callback": _names},
    ),
    "starter": ("Print just enough for a first game.", {"is_flag": True}),
    "out": ("Write under DIR; by default, ./output.", {"metavar": "DIR"}),
    "lang": ("The language to print in, such as fr.", {"metavar": "CODE"}),
    "game_version": ("Print this as game.version.", {"metavar": "TEXT"}),
    "date": ("Print this as game.date.", {"metavar": "TEXT"}),
    "root": (
        "Let the game read files anywhere under DIR.",
        {"metavar": "DIR", "type": click.Path(exists=True, file_okay=False)},
    ),
    "duplex": (
        "How backs are printed: flipped on the long edge (the default) or the short, refed by "
        "hand, folded behind the fronts, or not at all.",
        _choice("long", "short", "manual", "fold", "none"),
    ),
    "backs_order": (
        "With --duplex manual: the last sheet first (the default), or the first.",
        _choice("reverse", "same"),
    ),
    "printer": ("Use the settings saved by ppgen calibrate.", {"metavar": "NAME"}),
    "offset": (
        "Move backs right and up, in mm, as seen on the back.",
        {"metavar": "X,Y", "callback": pair},
    ),
    "margin": ("Keep pieces this far from the paper's edge; by default, 5.", _LENGTH),
    "bleed": ("Open gutters, with this much bleed around each piece.", _LENGTH),
    "marks": (
        "Cut marks. By default, those that the game chooses for each component, or else ticks.",
        _choice("ticks", "lines", "crosses", "faint", "none", "silhouette"),
    ),
    "tick_gap": ("Start ticks this far from the pieces, and leave room for them.", _LENGTH),
    "stock": (
        'Print cards on pre-cut sheets: a name such as avery-5371, or "2x5 of 85x54 gap 10,0".',
        {"metavar": "NAME"},
    ),
    "binding": ("The booklet's spine; right is for right-to-left text.", _choice("left", "right")),
    "creep": ("Make up for creep in a booklet on paper this thick, such as 0.1.", _LENGTH),
    "low_ink": ("Outlines for large fills, and dark text.", {"is_flag": True}),
    "grayscale": ("No color.", {"is_flag": True}),
    "max_dpi": (
        "Reduce finer pictures to this, for a smaller file.",
        {"metavar": "DPI", "type": int},
    ),
    "select": (
        'Reprint some pieces: numbers (1-3,7) or a condition ("cost > 2").',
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
