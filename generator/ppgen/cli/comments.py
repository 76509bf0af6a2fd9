"""ppgen comments"""

import json
from typing import TYPE_CHECKING, Any

import click

from ppgen.cli.deck_flags import deck_flags
from ppgen.cli.flags import GAME, Command, flags
from ppgen.cli.report import echo, from_here, headline, plural, progress_bar, show_problems

if TYPE_CHECKING:
    from ppgen.model.review import Comment
    from ppgen.preflight.subjects import Standing

_STATES = {"changed": " (changed since)", "gone": " (removed, or changed too much to find)"}


@click.command(cls=Command, headings={"Listing": "--json"})
@click.argument("game")
@click.argument("marked", metavar="MARKED.pdf")
@click.option("--json", "as_json", is_flag=True, help="Print the comments as JSON.")
@flags(*(name for name in GAME if name != "only"), "out", "margin", "bleed")
@deck_flags
def comments(game: str, marked: str, as_json: bool, **options: Any) -> None:
    """List the comments on a marked proof, by piece, file and line.

    They are kept in the game's folder, and the next proof shows each beside its piece.

    \b
    Example:
      ppgen comments mygame marked.pdf
    """
    from ppgen.commands.comments import comments as read_comments

    with progress_bar() as progress:
        result = read_comments(game, marked, progress=progress, **options)
    show_problems(result.problems)
    if as_json:
        echo(json.dumps({"comments": [_entry(*pair) for pair in result.comments]}, indent=2))
        return
    for pair in result.comments:
        _show(*pair)
    if result.comments:
        count = plural(len(result.comments), "comment")
        headline(result.title, f"{count}, kept in {from_here(result.file)}")
    else:
        headline(result.title, f"{marked} has no comments. Printing to a PDF flattens them.")


def _entry(comment: "Comment", standing: "Standing") -> dict[str, object]:
    subject, place = comment.subject, standing.place
    piece = standing.design.piece.name if standing.design else subject and subject.piece
    is_shared = subject and subject.side == "shared"
    return {
        "component": subject and subject.component,
        "piece": "shared back" if is_shared else piece,
        "side": "back" if is_shared else subject and subject.side,
        "file": place and place.file,
        "line": place and place.line,
        "cell": place and place.cell,
        "state": standing.state,
        **{name: getattr(comment, name) for name in comment._fields[:-2]},
    }


def _show(comment: "Comment", standing: "Standing") -> None:
    if comment.subject:
        piece, component = _entry(comment, standing)["piece"], comment.subject.component
        name = f'"{piece}" in {component}' if piece else component
        name = f"the back of {name}" if comment.subject.side == "back" else name
        where = f"{standing.place}: {name}{_STATES.get(standing.state, '')}"
    else:
        why = "it is on no one piece" if comment.round else "this page is not from a proof"
        where = f"page {comment.page}: not placed, as {why}"
    by = f" by {comment.author}" if comment.author else ""
    on = f' on "{comment.quote}"' if comment.quote else ""
    echo(" ".join(f"{where}: {comment.kind}{by}{on}".split()))
    for line in comment.text.splitlines():
        echo(f"  | {line}")
