"""ppgen impose"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from ppgen.cli.deck_flags import PAGE_FLAGS, card_flags, refuse_clash, with_flags
from ppgen.cli.flags import Command, F, flags, measure
from ppgen.cli.report import echo, headline, show_problems

if TYPE_CHECKING:
    from ppgen.commands.impose.job import Imposed

_PRINTING = (
    "paper",
    "out",
    "duplex",
    "backs_order",
    "printer",
    "offset",
    "margin",
    "marks",
    "tick_gap",
)


def _inputs(command: F) -> F:
    """The files, and the flags that every kind has."""
    command = with_flags(command, PAGE_FLAGS)
    for add in (
        click.option("-o", "--output", metavar="FILE", help="Write this PDF."),
        click.argument("files", metavar="FILE...", nargs=-1, required=True),
    ):
        command = add(command)
    return command


def _size(text: str) -> Callable[[F], F]:
    return click.option("--size", metavar="SIZE", callback=measure("parse_size"), help=text)


@click.group()
def impose() -> None:
    """Fold, lay out or tile anyone's PDF or images.

    \b
    Examples:
      ppgen impose booklet rules.pdf
      ppgen impose cards art/ --size poker --back back.png
      ppgen impose poster board.pdf --size 500x500
    """


@impose.command(cls=Command)
@_inputs
@click.option(
    "--binding",
    type=click.Choice(("left", "right", "top"), case_sensitive=False),
    help="Put the spine on this side. Right suits right-to-left text.",
)
@click.option("--split-spreads", is_flag=True, help="Make two pages of each double page.")
@click.option("--back-cover", is_flag=True, help="Keep the last page last, after any blanks.")
@flags(*_PRINTING, "creep", "max_dpi")
def booklet(**options: Any) -> None:
    """Make a booklet to fold and staple.

    Pages that fit a quarter of the sheet print four to a side. Pages too large for half of it are
    scaled down. Several files make one booklet.

    \b
    Examples:
      ppgen impose booklet rules.pdf --paper a4
      ppgen impose booklet cover.pdf rules.pdf --duplex manual -o booklet.pdf
    """
    from ppgen.commands.impose.booklet import booklet

    if options["binding"] == "top":
        options |= {"binding": None, "top_bound": True}
    _run(booklet, options)


@impose.command(cls=Command, headings={"Cards": "--size --back --back-pages --copies --crop"})
@_inputs
@card_flags
@flags(*_PRINTING, "bleed", "max_dpi")
def cards(**options: Any) -> None:
    """Lay out cards, each back behind its front.

    FILE is a picture, a folder of pictures, or a PDF with a card on each page. For a PDF with
    several cards on each page, add --grid.

    Among pictures, ace-back.png is the back of ace.png, and back.png is every other card's back.
    With --bleed, a card that has no bleed gets it from its own edges.

    \b
    Examples:
      ppgen impose cards art/ --size poker --back back.png
      ppgen impose cards sheets.pdf --grid auto --paper a4
    """
    refuse_clash(options)
    from ppgen.commands.impose.cards import cards
    from ppgen.outside.flags import CardFlags

    given = {name: options.pop(name) for name in CardFlags._fields}
    _run(cards, options | {"flags": CardFlags(**given)})


@impose.command(cls=Command, headings={"Poster": "--size --overlap"})
@_inputs
@_size("Scale it to fit a size such as a2 or 20x30in. The default is the file's own size.")
@click.option(
    "--overlap",
    metavar="MM",
    callback=measure("parse_length"),
    help="Lay each sheet this far over the next. The default is 10.",
)
@flags("paper", "out", "printer", "margin", "max_dpi")
def poster(**options: Any) -> None:
    """Spread a board over sheets that overlap.

    \b
    Example:
      ppgen impose poster board.pdf --size 500x500
    """
    from ppgen.commands.impose.poster import poster

    _run(poster, options)


def _run(job: Callable[..., "Imposed"], options: dict[str, Any]) -> None:
    if options["output"] is not None and options["out"] is not None:
        raise click.UsageError("use -o FILE or --out DIR, not both")
    result = job(**{name: value for name, value in options.items() if value is not None})
    show_problems(result.problems, most=None)
    headline(" and ".join(map(str, result.files)), result.summary)
    for number, step in enumerate(result.steps, 1):
        echo(f"  {number}. {step}")
