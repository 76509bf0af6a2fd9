"""ppgen stats"""

import json
from collections.abc import Sequence
from typing import Any

import click

from ppgen.cli.flags import Command, flags
from ppgen.cli.report import echo, headline, plural

_BAR = 30


@click.command(cls=Command, headings={"Numbers": "--hand --where --json"})
@click.argument("game")
@click.option("--json", "as_json", is_flag=True, help="Print the numbers as JSON.")
@click.option("--hand", metavar="N", type=click.IntRange(min=1), help="Draw a hand of N pieces.")
@click.option("--where", metavar="EXPR", help='Count the pieces that match, as in "cost <= 2".')
@flags("only", "players", "lang", "root")
def stats(game: str, as_json: bool, **options: Any) -> None:
    """Count what the decks hold, and the odds of a hand.

    \b
    Examples:
      ppgen stats mygame
      ppgen stats mygame --only cards --hand 5 --where "cost <= 2"
    """
    from ppgen.commands.stats import stats

    result = stats(game, **options)
    if as_json:
        echo(json.dumps(result, indent=2))
    elif "deck" in result:
        _show_draw(result)
        for deck in result["components"]:
            if deck["name"] in result["deck"]:
                _show_continuations(deck)
    else:
        for deck in result["components"]:
            _show_deck(deck)


def _show_deck(deck: dict[str, Any]) -> None:
    headline(deck["name"], plural(deck["pieces"], "piece"))
    _show_continuations(deck)
    for column in deck["columns"]:
        echo(f"  {column['heading']}: {column['summary']}")
        most = max((count for _, count in column["bars"]), default=0) or 1
        bars = [[label, f"{n:,}", "#" * -(-_BAR * n // most)] for label, n in column["bars"]]
        _show_rows(bars, ragged=True)
    for table in deck["tables"]:
        echo(f"  {table['column']} by {table['by']}:")
        rows = [["", *(value or "(blank)" for value in table["values"]), "mean"]]
        for group, counts, mean in zip(
            table["groups"], table["counts"], table["means"], strict=True
        ):
            average = "" if mean is None else f"{mean:.2f}"
            rows.append([group or "(blank)", *(f"{count:,}" for count in counts), average])
        _show_rows(rows)


def _show_continuations(deck: dict[str, Any]) -> None:
    if more := deck.get("continuations"):
        echo(f"  Not counted: {plural(more, 'more piece')} in {deck['name']}, from overflow: next")


def _show_draw(result: dict[str, Any]) -> None:
    summary = plural(result["deck_size"], "piece")
    if "where" in result:
        summary += f", {result['matches']:,} with {result['where']}"
    headline(" and ".join(result["deck"]), summary)
    if "at_least" in result:
        echo(f"  In a hand of {result['hand']:,}:")
        chances = list(enumerate(result["at_least"]))[1 : result["matches"] + 1] or [(1, 0.0)]
        _show_rows([[f"at least {count}", _percent(chance)] for count, chance in chances])
    if "hand" in result:
        names = (card["name"] or f"#{card['number']}" for card in result["sample_hand"])
        echo(f"  A sample hand: {', '.join(names)}")


def _percent(chance: float) -> str:
    """Only what is certain shows as 0% or 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"


def _show_rows(rows: Sequence[Sequence[str]], ragged: bool = False) -> None:
    """The first column is set left, as is the last if it is `ragged`; the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
        echo("    " + "  ".join([*cells[:-1], row[-1]] if ragged else cells).rstrip())
