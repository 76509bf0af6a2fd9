"""ppgen calibrate"""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from ppgen.cli.flags import Command, flag, flags, stated
from ppgen.cli.report import echo, show_problems

if TYPE_CHECKING:
    from ppgen.pipeline.printers import Printer

_SETTINGS = {"paper", "duplex", "offset", "skew"}
# The flag that picks each task, and the others that go with it. With none, it makes the sheet.
_TASKS = {
    "list": set(),
    "remove": set(),
    "save": _SETTINGS | {"readings", "margin", "backs_order", "queue", "default"},
    "default": {"printer"},
    "": _SETTINGS | {"printer", "out", "lang"},
}


def _readings(ctx: click.Context, param: click.Parameter, value: str | None) -> list[int] | None:
    if value is None:
        return None
    parts = re.split(r"[,\s]+", value.strip())
    if len(parts) != 4 or not all(re.fullmatch(r"[0-9]{1,4}", part) for part in parts):
        raise click.BadParameter("write the whole numbers at A, B, C and D, such as 36,32,35,31")
    return [int(part) for part in parts]


@click.command(
    cls=Command,
    headings={
        "The test sheet": "--paper --duplex --printer --lang --out",
        "Saving a printer": "--save --readings --backs-order --margin --offset --skew --queue",
        "Saved printers": "--list --default --remove",
    },
)
@flags("paper", "duplex", "printer", "out", "lang")
@click.option("--save", metavar="NAME", help="Save a printer, or change a saved one.")
@click.option(
    "--readings", metavar="A,B,C,D", callback=_readings, help="Give the sheet's four readings."
)
@flags("margin", "backs_order", "offset")
@click.option("--skew", metavar="DEGREES", type=float, help="Turn backs clockwise.")
@click.option("--queue", metavar="NAME", help="Have ppgen print send its jobs to this queue.")
@click.option("--default", is_flag=True, help="Use the printer of --save or --printer by default.")
@click.option("--list", is_flag=True, help="Show the saved printers.")
@click.option("--remove", metavar="NAME", help="Forget a printer.")
def calibrate(**options: Any) -> None:
    """Measure where a printer puts backs, and correct it.

    Print the test sheet, read it against the light, and type the command that it shows. To
    verify a saved printer, print the sheet again with --printer.

    \b
    Examples:
      ppgen calibrate --paper a4
      ppgen calibrate --save home --paper a4 --readings 36,32,35,31 --duplex long --default
      ppgen calibrate --printer home
      ppgen calibrate --printer none --default
    """
    given = stated(options)
    task = _task(given)
    from ppgen.commands import calibrate as job
    from ppgen.model.problems import Problems
    from ppgen.pipeline.options import Options

    settings = cast(Options, {key: given[key] for key in given if key in Options.__annotations__})
    problems, skew, readings = Problems(), given.get("skew"), given.get("readings")
    if task == "list":
        _list()
    elif task == "remove":
        echo(f"Removed {_described(job.remove_printer(given['remove']))}")
    elif task == "default":
        printer = job.set_default(given["printer"])
        echo(f"The default is {_described(printer)}" if printer else "There is no default.")
    elif task == "save":
        as_default = "default" in given
        name, queue = given["save"], given.get("queue")
        printer = job.save_printer(name, settings, skew, readings, as_default, problems, queue)
        show_problems(problems)
        _show_saved(printer, as_default, bool(readings))
    else:
        printout = job.write_sheet(settings, skew, problems)
        show_problems(problems)
        _show_steps(*printout)


def _task(given: dict[str, Any]) -> str:
    task = next((name for name in _TASKS if name in given), "")
    for stray in sorted(set(given) - _TASKS[task] - {task}):
        if task in ("", "default") and stray in _TASKS["save"]:
            raise click.UsageError(f"{flag(stray)} needs --save NAME.")
        raise click.UsageError(f"{flag(stray)} does not go with --{task}.")
    if task == "default" and "printer" not in given:
        raise click.UsageError("--default needs --save NAME or --printer NAME.")
    if "readings" in given and not (
        "paper" in given and given.get("duplex") in ("long", "short", "manual")
    ):
        raise click.UsageError(
            "--readings needs --paper, and --duplex long, short or manual, as the sheet shows."
        )
    return task


def _show_steps(files: tuple[Path, ...], command: str) -> None:
    if len(files) == 1:
        echo(f"Print {files[0]} on both sides of plain paper, at actual size.")
    else:
        echo(f"Print {files[0]} at actual size. Note which side is up as it comes out.")
        echo(f"Refeed the sheet as it explains, and print {files[1]}.")
    echo(f"Read it against the light. Then, with your readings for the capitals:\n  {command}")


def _show_saved(printer: "Printer", as_default: bool, is_measured: bool) -> None:
    echo(f"Saved {_described(printer)}")
    if as_default:
        echo("It is the default: every build uses it, except with --printer none.")
    else:
        echo(f"Use it with: ppgen build GAME --printer {printer.name}")
    if is_measured:
        echo(f"Verify it with: ppgen calibrate --printer {printer.name}")


def _list() -> None:
    from ppgen.pipeline.printers import printers_path, read_printers

    path = printers_path()
    printers = read_printers(path)
    for key, printer in printers.saved.items():
        echo(_described(printer) + " (default)" * (key == printers.default))
    echo(f"Saved in {path}" if printers.saved else "No printers; run ppgen calibrate.")


def _described(printer: "Printer") -> str:
    """In flags, so that a printer can be saved again from what was shown."""
    from ppgen.pipeline.printers import paper_text

    queue = f" --queue {printer.queue}" * bool(printer.queue)
    order = f" --backs-order {printer.backs_order}" * (printer.duplex == "manual")
    return (
        f"{printer.name}: --paper {paper_text(printer.paper)} --duplex {printer.duplex}{order} "
        f"--offset {printer.offset[0]:g},{printer.offset[1]:g} --skew {printer.skew:g} "
        f"--margin {printer.margin:g}{queue}"
    )
