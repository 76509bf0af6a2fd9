"""ppgen new"""

from typing import TYPE_CHECKING

import click

from ppgen.cli.report import show_problems

if TYPE_CHECKING:
    from ppgen.scaffold.draft import Choices


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--from",
    "data",
    metavar="FILE",
    help="Make a deck of your data: CSV, TSV, xlsx, ods, YAML or JSON.",
)
@click.option("--copy", metavar="GAME", help="Copy a bundled game, layouts included, to edit.")
def new(folder: str, data: str | None, copy: str | None) -> None:
    """Start a game that builds at once.

    With --from, the data and the pictures that it names are copied into DIR, and each sheet
    becomes a deck with a layout that fits its longest text. Nothing is ever overwritten.

    \b
    ppgen new mygame
    ppgen new mygame --from cards.xlsx
    ppgen new mygame --copy scooped
    """
    if data is not None and copy is not None:
        raise click.UsageError("use --from or --copy, not both")
    from ppgen.commands import new as job
    from ppgen.model.problems import plural

    result = job.new(folder, data, copy)
    show_problems(result.problems, most=None)
    for choices in result.choices:
        _summarize(choices)
    click.echo(f"Wrote {plural(len(result.files), 'file')} in {result.folder}")
    if result.choices and (data or "").replace("\\", "/").rpartition("/")[2] in result.files:
        click.echo(f"From now on, edit the copy of your data that is in {result.folder}")
    typed = f'"{folder}"' if " " in folder else folder
    click.echo(f"Next: ppgen build {typed}")


def _summarize(choices: "Choices") -> None:
    from ppgen.model.problems import plural

    click.echo(
        f"{click.style(choices.component, bold=True)}: {plural(choices.pieces, 'card')} "
        f"from {choices.source}; {choices.size} size, text of {choices.least_type:g} pt or more"
    )
    for role, columns in choices.columns:
        click.echo(f"  {role:<11}{columns}")
    for what, reason in choices.left_out:
        click.echo(f"  {'left out':<11}{what}: {reason}")
