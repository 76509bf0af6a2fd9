"""ppgen list"""

import click

from ppgen.cli.report import echo, headline, plural


@click.command("list")
def list_games() -> None:
    """Show the bundled games and their components.

    \b
    Example:
      ppgen list
    """
    from ppgen.game.loader import load_game, player_span
    from ppgen.model.problems import Problems
    from ppgen.read.bundled import CONTENT, bundled_games

    for name in bundled_games():
        game = load_game(CONTENT / name, Problems())
        players = player_span(game.player_range)
        facts = f", ages {game.age} and up" * bool(game.age)
        facts += f", {game.minutes} minutes" * bool(game.minutes)
        headline(name, f"{game.title}, for {players} players{facts}")
        echo(f"  {game.description}")
        for component in game.components.values():
            amount = "rules" if component.rules else plural(component.count, "piece")
            echo(f"    {component.name:<20}{amount}{' (optional)' * component.optional}")
