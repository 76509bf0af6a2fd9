"""ppgen new"""

import click

from ppgen.cli.flags import Command
from ppgen.cli.report import echo, headline, plural, show_problems


@click.command(cls=Command, headings={"What to start from": "--from --copy"})
@click.argument("folder", metavar="DIR")
@click.option(
    "--from",
    "data",
    metavar="FILE",
    help="Make a deck of your data: CSV, TSV, xlsx, ods, YAML, JSON, a folder of pictures, "
    "or the link to a Google Sheet.",
)
@click.option(
    "--copy", metavar="GAME", help="Copy a bundled game, or one from the gallery, to edit."
)
def new(folder: str, data: str | None, copy: str | None) -> None:
    """Start a game that builds at once.

    With --from, the data and the pictures that it names are copied into DIR, and each sheet
    of cards becomes a deck with a layout that fits its longest text. With neither flag, you get a
    small sample game. Nothing is ever overwritten.

    \b
    Examples:
      ppgen new mygame
      ppgen new mygame --from cards.xlsx
      ppgen new mygame --copy scooped
    """
    if data is not None and copy is not None:
        raise click.UsageError("use --from or --copy, not both")
    from ppgen.commands import new as job

    result = job.new(folder, data, copy, echo)
    show_problems(result.problems, most=None)
    for choices in result.choices:
        source = f"{plural(choices.pieces, 'card')} from {choices.source}"
        sizes = f"{choices.size} size, text of {choices.least_type:g} pt or more"
        headline(choices.component, f"{source}; {sizes}")
        left_out = [("left out", f"{what}: {reason}") for what, reason in choices.left_out]
        for role, columns in (*choices.columns, *left_out):
            echo(f"  {role:<11}{columns}")
    echo(f"Wrote {plural(len(result.files), 'file')} in {result.folder}")
    typed = f'"{folder}"' if " " in folder else folder
    if "://" in (data or ""):
        echo(f"Go on editing the sheet, and fetch it again with: ppgen pull {typed}")
    elif result.choices and (data or "").replace("\\", "/").rpartition("/")[2] in result.files:
        echo(f"From now on, edit the copy of your data that is in {result.folder}")
    echo(f"Next: ppgen build {typed}")
