"""ppgen pull"""

import click

from ppgen.cli.report import echo


@click.command()
@click.argument("game")
def pull(game: str) -> None:
    """Fetch a game's sources, such as a shared Google Sheet.

    Each file under `sources` in game.yaml is saved in the game's folder, so that builds need no
    network. If one fails, or its copy was edited since the last pull, nothing is changed.

    \b
    Example:
      ppgen pull mygame
    """
    from ppgen.commands import pull as job

    result = job.pull(game, echo)
    for name in result.changed:
        echo(f"Saved {result.folder / name}")
    for name in result.unchanged:
        echo(f"{result.folder / name} is up to date")
