"""ppgen build"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from ppgen.cli.flags import ALL, Command, flags
from ppgen.cli.report import echo, headline, plural, progress_bar, show_problems
from ppgen.model.garbage import not_collecting

if TYPE_CHECKING:
    from ppgen.commands.result import BuildResult

_SIDES = {
    "long": "two-sided, flipping on the long edge",
    "short": "two-sided, flipping on the short edge",
    "simplex": "one-sided",
    "manual": "one-sided; reload the stack unsorted, top edge first, and print its -backs.pdf on "
    "the blank sides",
}


@click.command(cls=Command, headings={"Which games": "--all"})
@click.argument("games", metavar="GAME...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Build every bundled game.")
@flags(*ALL)
@click.pass_context
def build(ctx: click.Context, /, games: tuple[str, ...], everything: bool, **options: Any) -> None:
    """Make the PDFs of a game.

    Print print-and-play.pdf: it opens with a guide, and holds the whole game. Each component
    also gets a PDF of its own. Lengths are millimeters, or carry a unit: 1/8in.

    \b
    Examples:
      ppgen build scooped --booklet
      ppgen build mygame --paper a4 --players 3 --duplex manual
    """
    import ppgen
    from ppgen.read.bundled import CONTENT, bundled_games

    if not games and not everything:
        raise click.UsageError(f"name a game, or use --all. Bundled: {', '.join(bundled_games())}")
    ctx.with_resource(not_collecting())
    failed = False
    bundled = [(name, str(CONTENT / name)) for name in bundled_games() if everything]
    for name, game in [(game, game) for game in games] + bundled:
        try:
            with progress_bar() as progress:
                result = ppgen.build(game, progress=progress, **options)
        except ppgen.InputError as failure:
            show_problems(failure.problems)
            is_dots = not name.strip("./\\")
            echo(f"Nothing was written{'' if is_dots else f' for {name}'}.", err=True)
            failed = True
        else:
            show_problems(result.problems)
            _summarize(result)
            if result.take_out:
                echo("Take out of the box:")
            for component, name, copies in result.take_out:
                echo(f"  {copies} × {f'{name} ({component})' if name else component}")
    if not failed and not (options["paper"] or options["stock"]):
        _note_paper(options["printer"])
    ctx.exit(int(failed))


def _note_paper(printer: str | None) -> None:
    from ppgen.cli.locale_paper import a4_note
    from ppgen.model.problems import Problems
    from ppgen.pipeline.options import print_settings

    if (note := a4_note()) and not print_settings({"printer": printer}, Problems()).printer:
        show_problems(note)


def _summarize(result: "BuildResult") -> None:
    if not result.files:
        echo(f"{result.title}: {'nothing to print' if result.take_out else 'no changes'}.")
        return
    headline(result.title, f"{plural(len(result.files), 'file')} in {result.folder}")
    width = max((len(component.name) for component in result.components), default=0)
    for component in result.components:
        pieces = plural(component.pieces, "page" if component.is_rulebook else "piece")
        sheets = plural(component.sheets, "sheet")
        files = ", ".join(file.name for file in component.files)
        echo(f"  {component.name.ljust(width)}  {pieces:>13}  {sheets:>11}  {files}")
    if result.print_files:
        files = ", then ".join(map(str, result.print_files))
        sheets = plural(result.sheets, "sheet")
        echo(f"Print {files} at actual size ({sheets}). Its first page is a guide.")
    else:
        for line in _how_to_print(result):
            echo(line)


def _how_to_print(result: "BuildResult") -> Iterator[str]:
    """For a build that has no guide: a line for each way that its files go through the printer."""
    ways: dict[str, list[str]] = {}
    for component in result.components:
        printed = [(f.name, result._flips[f]) for f in component.files if f in result._flips]
        if printed:
            name, flip = printed[0]
            ways.setdefault("manual" if len(printed) == 2 else flip, []).append(name)
    for way, names in ways.items():
        each = "each of " if way == "manual" and len(names) > 1 else ""
        yield f"Print {each}{', '.join(names)} at actual size (100%), {_SIDES[way]}."
