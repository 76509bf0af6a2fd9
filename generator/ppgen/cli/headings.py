"""The headings under which `--help` lists commands and flags. Only `--help` imports this."""

from collections.abc import Mapping

import click

Headings = Mapping[str, str]  # each heading, and the names under it with spaces between them

COMMANDS: Headings = {
    "Print a game": "list build print calibrate",
    "Make a game": "new preview check stats pull",
    "Publish a game": "proof comments approve export",
    "Work with anyone's PDF or pictures": "impose",
}
FLAGS: Headings = {
    "Which part of the game": "--players --only --skip --starter",
    "Paper and printer": "--paper --duplex --backs-order --printer --offset --margin",
    "Booklet": "--booklet --binding --creep --split-spreads --back-cover",
    "Cutting": "--bleed --marks --tick-gap --stock",
    "Ink": "--low-ink --grayscale",
    "Reprints": "--select --changed-since",
    "Edition": "--lang --game-version --date",
    "Reading a PDF or pictures": "--pages --trim --size --crop --back --back-pages --copies",
    "Taking sheets of cards apart": "--grid --grid-start --grid-gap --grid-flip",
    "Files": "--output --out --max-dpi --root",
}


def write_flags(
    command: click.Command, own: Headings, ctx: click.Context, formatter: click.HelpFormatter
) -> None:
    """The command's own headings come first, and a flag that they name is under no other."""
    rows = {
        max(param.opts, key=len): row
        for param in command.get_params(ctx)
        if isinstance(param, click.Option) and (row := param.get_help_record(ctx))
    }
    _write(rows, [*own.items(), *FLAGS.items()], "Other options", formatter)


def write_commands(commands: Mapping[str, click.Command], formatter: click.HelpFormatter) -> None:
    width = max(map(len, commands))
    rows = {
        name: (name.ljust(width), command.get_short_help_str(formatter.width))
        for name, command in commands.items()
    }
    _write(rows, list(COMMANDS.items()), "Other commands", formatter)


def _write(
    rows: dict[str, tuple[str, str]],
    headings: list[tuple[str, str]],
    rest: str,
    formatter: click.HelpFormatter,
) -> None:
    """Whatever no heading names comes last, under `rest`."""
    for heading, names in [*headings, (rest, " ".join(rows))]:
        if listed := [rows.pop(name) for name in names.split() if name in rows]:
            with formatter.section(heading):
                formatter.write_dl(listed)
