"""ppgen approve"""

from typing import Any

import click

from ppgen.cli.deck_flags import deck_flags
from ppgen.cli.flags import GAME, Command, flags
from ppgen.cli.report import echo, from_here, headline, plural, progress_bar, show_problems


@click.command(cls=Command, headings={"Approval": "--by --hash"})
@click.argument("game")
@click.option("--by", required=True, metavar="NAME", help="Name the person who approves it.")
@click.option(
    "--hash", "signed", metavar="HASH", help="Refuse unless the game has this content hash."
)
@flags(*GAME, "out", "margin", "bleed")
@deck_flags
def approve(game: str, by: str, signed: str | None, **options: Any) -> None:
    """Record who approved the game as it now prints.

    After that, ppgen export --approved refuses whatever has changed.

    \b
    Examples:
      ppgen approve mygame --by "Ada Byron"
      ppgen approve mygame --by "Ada Byron" --only cards
    """
    from ppgen.commands.approve import approve as record

    with progress_bar() as progress:
        result = record(game, by, signed, progress=progress, **options)
    show_problems(result.problems)
    count = plural(len(result.approvals), "component")
    headline(result.title, f"{count} approved, in {from_here(result.file)}")
    for approval in result.approvals:
        echo(f"  {approval.hash}  {approval.component} ({approval.edition})")
    echo(f"Content hash: {result.content_hash}")
