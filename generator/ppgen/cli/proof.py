"""ppgen proof"""

from typing import Any

import click

from ppgen.cli.deck_flags import deck_flags
from ppgen.cli.flags import GAME, Command, flags
from ppgen.cli.report import echo, headline, plural, progress_bar, show_problems


@click.command(cls=Command, headings={"Proof": "--since --round"})
@click.argument("game")
@click.option(
    "--since", metavar="OLD", help="Show only what differs from a game folder or a git revision."
)
@click.option(
    "--round",
    "round_number",
    type=click.IntRange(1, 9999),
    metavar="N",
    help="Number this round. The default follows the last round whose comments were read.",
)
@flags(*GAME, "out", "margin", "bleed")
@deck_flags
@click.pass_context
def proof(ctx: click.Context, /, game: str, since: str | None, **options: Any) -> None:
    """Make a PDF to proofread and sign off.

    It shows each distinct piece once, with every problem outlined where it occurs.

    \b
    Examples:
      ppgen proof mygame
      ppgen proof mygame --since v1.0
    """
    from ppgen.commands.proof import proof as make_proof
    from ppgen.documents.proof.changed import tally

    with progress_bar() as progress:
        result = make_proof(game, since, progress=progress, **options)
    show_problems(result.problems)
    if result.changes:
        echo(f"Since {since}: {tally(result.changes)}.")
    if result.file:
        headline(result.title, f"{result.file} ({plural(result.pages, 'page')})")
    else:
        headline(result.title, f"no changes since {since}, so nothing was written.")
    echo(f"Content hash: {result.content_hash}")
    ctx.exit(int(any(problem.severity == "error" for problem in result.problems)))
