"""ppgen print"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from ppgen.cli.flags import ALL, Command, flag, flags, stated
from ppgen.cli.report import echo, headline, plural, progress_bar, show_problems

if TYPE_CHECKING:
    from ppgen.commands.printing.cups import Queue
    from ppgen.commands.printing.runs import Run
    from ppgen.pipeline.options import Options
    from ppgen.pipeline.printers import Printer

_FOR_A_PDF = {"paper", "duplex", "backs_order", "printer"}
_STOCKS = {"plain": "plain paper", "card": "card stock", "": "paper"}
_SIDES = {
    "long": "two-sided, flipping on the long edge",
    "short": "two-sided, flipping on the short edge",
    "simplex": "one-sided",
}


@click.command("print", cls=Command, headings={"Sending": "--queue --test-page --yes --start"})
@click.argument("source", metavar="GAME|PDF")
@click.option("--queue", metavar="NAME", help="Send it to this printer, as lpstat -e names it.")
@click.option("--yes", is_flag=True, help="Start without asking. It still waits for reloading.")
@click.option("--test-page", is_flag=True, help="Print the first page alone, to check it first.")
@click.option(
    "--start", metavar="STEP", type=click.IntRange(min=1), default=1, help="Resume at this step."
)
@flags(*ALL)
def print_(
    source: str, queue: str | None, yes: bool, test_page: bool, start: int, **given: Any
) -> None:
    """Print a game or a PDF, with no print dialog.

    It sets the paper, the flip and the scale, says what to load, and asks before it starts.
    Without CUPS, it opens the PDF and lists the settings. A game takes the flags of build.

    \b
    Examples:
      ppgen print scooped --booklet --test-page
      ppgen print cards.pdf --queue Office --duplex manual
    """
    from ppgen.commands.printing import cups
    from ppgen.model.problems import placed
    from ppgen.pipeline.options import chosen_printer

    options = cast("Options", stated({key: given[key] for key in given if given[key] != []}))
    with placed():
        printer, names = chosen_printer(options.get("printer")), cups.queue_names()
        wanted = queue or (printer.queue if printer else "")
        found = cups.find_queue(wanted, names) if names or queue else None
        runs = _runs(source, options, printer)
        if not runs:
            echo("There is nothing to print.")
            return
        if start > len(runs):
            raise click.UsageError(f"--start {start} is past the last step, {len(runs)}.")
        steps = list(enumerate(runs, 1))[start - 1 :]
        if not found:
            _open(steps, runs[0].test_page if test_page else None)
            return
        for _, run in steps:
            cups.job_options(run, found)  # refuses before any paper is used
        if printer:
            _match(printer, found, remember=bool(queue and options.get("printer")))
        sheets = sum(run.sheets for _, run in steps if run.side != "backs") + test_page
        headline(found.name, f"{plural(sheets, 'new sheet')}, at actual size")
        _list(steps)
        if test_page:
            _test(runs[0].test_page, found, yes)
        _send(steps, found, asks=test_page or not yes)


def _runs(source: str, options: "Options", printer: "Printer | None") -> list["Run"]:
    import ppgen
    from ppgen.commands.printing.runs import game_runs, pdf_runs
    from ppgen.model.problems import Problems
    from ppgen.pipeline.options import print_settings

    if source.lower().endswith(".pdf") and not Path(source).is_dir():
        for stray in sorted(set(options) - _FOR_A_PDF):
            raise click.UsageError(f"{flag(stray)} is for a game; a PDF is printed as it is.")
        runs = pdf_runs(Path(source), options, printer, problems := Problems())
        show_problems(problems)
        return runs
    with progress_bar() as progress:
        building: Options = {**options, "progress": progress}
        result = ppgen.build(source, **building)
    show_problems(result.problems)
    return game_runs(result, print_settings(options, Problems()).paper)


def _match(printer: "Printer", queue: "Queue", remember: bool) -> None:
    """A correction belongs to one machine, so a saved printer keeps to one queue."""
    from ppgen.commands.calibrate import save_printer
    from ppgen.model.problems import Problems

    problems = Problems()
    if remember and not printer.queue:
        save_printer(printer.name, {}, None, None, False, problems, queue.name)
        echo(f"{printer.name} now remembers the queue {queue.name}.")
    elif printer.queue and printer.queue.casefold() != queue.name.casefold():
        message = f"the settings of {printer.name} were saved for {printer.queue}, not {queue.name}"
        problems.warn("other-queue", message, None, "--printer none prints without them")
    show_problems(problems)


def _paper(run: "Run") -> str:
    from ppgen.model.units import paper_name

    return f"{plural(run.sheets, 'sheet')} of {paper_name(run.paper)} {_STOCKS[run.stock]}"


def _list(steps: Sequence[tuple[int, "Run"]]) -> None:
    for number, run in steps:
        first, last = run.pages[0], run.pages[-1]
        pages = f"page {first}" if first == last else f"pages {first}–{last}"
        if abs(run.pages.step) == 2 and first != last:
            pages = f"the {'odd' if first % 2 else 'even'} {pages}"
        paper = "The same sheets, reloaded" if run.side == "backs" else _paper(run)
        echo(f"  {number}. {paper}: {pages} of {run.file.name}, {_SIDES[run.flip]}")


def _loading(run: "Run") -> str:
    from ppgen.model.words import say

    return say("advice.reload") if run.side == "backs" else f"Load {_paper(run)}."


def _open(steps: Sequence[tuple[int, "Run"]], test: "Run | None") -> None:
    echo("CUPS has no printer here, so nothing was sent. Print from the PDF viewer instead.")
    echo('Choose actual size (100%, with "Fit to page" off) and one page per sheet.')
    if test:
        echo(f"First print page {test.pages[0]} of {test.file.name} alone, and check its size.")
    _list(steps)
    if backs := [run for _, run in steps if run.side == "backs"]:
        echo(f"{_loading(backs[0])} Print blank pages too.")
    for file in dict.fromkeys(run.file for _, run in steps):
        failed = click.launch(str(file.absolute()))
        # A launcher that starts may still find no viewer, and that is not reported back.
        echo(f"Open {file} yourself." if failed else f"If no viewer shows {file}, open it.")


def _agrees(question: str) -> bool:
    """No answer, as in a script, is a no."""
    try:
        return click.confirm(question, default=None)
    except click.Abort:
        echo("")
        return False


def _test(run: "Run", queue: "Queue", yes: bool) -> None:
    from ppgen.commands.printing.cups import send

    echo(f"Test page: {_loading(run)}")
    if not (yes or _agrees("Print it?")):
        raise click.ClickException("nothing was printed.")
    echo(f"Sent as {send(run, queue, f'{run.file.name}, test page')}.")
    if not _agrees("Is it whole and at its true size? A guide has a ruler to measure."):
        raise click.ClickException(
            "only the test page was printed. Turn off scaling on the printer itself, "
            "and check the paper in its tray."
        )


def _send(steps: Sequence[tuple[int, "Run"]], queue: "Queue", asks: bool) -> None:
    from ppgen.commands.printing.cups import send

    before = None
    for number, run in steps:
        if before and not before.side and not run.side and before.stock == run.stock:
            echo(f"Step {number} takes {_paper(run)} more.")
        else:
            wait = "Wait until the printer has finished. " if before else ""
            echo(f"Step {number}: {wait}{_loading(run)}")
            if (before or asks) and not _agrees("Ready to print?"):
                resume = f"To go on, run this again with --start {number}." * (number > 1)
                left = f"step {number} was not" if before else "nothing was"
                raise click.ClickException(f"{left} printed. {resume}".strip())
        echo(f"Sent as {send(run, queue, f'{run.file.name}, step {number}')}.")
        before = run
