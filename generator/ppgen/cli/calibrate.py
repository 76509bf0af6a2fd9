"""ppgen calibrate"""

import re
from typing import TYPE_CHECKING, Any, cast

import click

from ppgen.cli.flags import flags
from ppgen.cli.report import show_problems

if TYPE_CHECKING:
    from ppgen.pipeline.options import Options
    from ppgen.pipeline.printers import Printer

_SETTINGS = {"paper", "duplex", "offset", "skew"}
# The flag that picks each task, and the others that go with it. With none, it makes the sheet.
_TASKS = {
    "list": set(),
    "remove": set(),
    "save": _SETTINGS | {"readings", "margin", "backs_order", "default"},
    "default": {"printer"},
    "": _SETTINGS | {"printer", "out"},
}


def _readings(ctx: click.Context, param: click.Parameter, value: str | None) -> list[int] | None:
    if value is None:
        return None
    parts = re.split(r"[,\s]+", value.strip())
    if len(parts) != 4 or not all(re.fullmatch(r"[0-9]{1,4}", part) for part in parts):
        raise click.BadParameter("write the whole numbers at A, B, C and D, such as 36,32,35,31")
    return [int(part) for part in parts]


@click.command()
@flags("paper", "duplex", "printer", "out")
@click.option("--save", metavar="NAME", help="Save a printer, or change a saved one.")
@click.option("--readings", metavar="A,B,C,D", callback=_readings, help="From the sheet's gauges.")
@flags("margin", "backs_order", "offset")
@click.option("--skew", metavar="DEGREES", type=float, help="Turn backs clockwise.")
@click.option("--default", is_flag=True, help="Make the --save or --printer one the default.")
@click.option("--list", is_flag=True, help="Show the saved printers.")
@click.option("--remove", metavar="NAME", help="Forget a printer.")
def calibrate(**stated: Any) -> None:
    """Measure where a printer puts backs, and correct it.

    Print the test sheet, read it against the light, and type the command that it shows. With
    --printer, the sheet is corrected, which verifies a saved printer.

    \b
    ppgen calibrate --paper a4
    ppgen calibrate --save home --paper a4 --readings 36,32,35,31 --duplex long --default
    ppgen calibrate --printer home
    ppgen calibrate --printer none --default
    """
    stated = {
        key: value for key, value in stated.items() if value is not None and value is not False
    }
    task = _task(stated)
    if task == "list":
        _list()
    elif task == "remove":
        from ppgen.commands.calibrate import remove_printer

        click.echo(f"Removed {_described(remove_printer(stated['remove']))}")
    elif task == "default":
        from ppgen.commands.calibrate import set_default

        printer = set_default(stated["printer"])
        click.echo(f"The default is {_described(printer)}" if printer else "There is no default.")
    else:
        (_save if task else _sheet)(stated)


def _task(stated: dict[str, Any]) -> str:
    task = next((name for name in _TASKS if name in stated), "")
    for stray in sorted(set(stated) - _TASKS[task] - {task}):
        flag = f"--{stray.replace('_', '-')}"
        if task in ("", "default") and stray in _TASKS["save"]:
            raise click.UsageError(f"{flag} needs --save NAME.")
        raise click.UsageError(f"{flag} does not go with --{task}.")
    if task == "default" and "printer" not in stated:
        raise click.UsageError("--default needs --save NAME or --printer NAME.")
    if "readings" in stated and not (
        "paper" in stated and stated.get("duplex") in ("long", "short", "manual")
    ):
        raise click.UsageError(
            "--readings needs --paper, and --duplex long, short or manual, as the sheet shows."
        )
    return task


def _options(stated: dict[str, Any]) -> "Options":
    from ppgen.pipeline.options import Options

    return cast(Options, {key: stated[key] for key in stated if key in Options.__annotations__})


def _sheet(stated: dict[str, Any]) -> None:
    from ppgen.commands.calibrate import write_sheet
    from ppgen.model.problems import Problems

    problems = Problems()
    files, command = write_sheet(_options(stated), stated.get("skew"), problems)
    show_problems(problems)
    if len(files) == 1:
        click.echo(f"Print {files[0]} on both sides of plain paper, at actual size.")
    else:
        click.echo(f"Print {files[0]} at actual size. Note which side is up as it comes out.")
        click.echo(f"Refeed the sheet as it explains, and print {files[1]}.")
    click.echo(
        f"Read it against the light. Then, with your readings for the capitals:\n  {command}"
    )


def _save(stated: dict[str, Any]) -> None:
    from ppgen.commands.calibrate import save_printer
    from ppgen.model.problems import Problems

    problems, name, as_default = Problems(), stated["save"], "default" in stated
    printer = save_printer(
        name, _options(stated), stated.get("skew"), stated.get("readings"), as_default, problems
    )
    show_problems(problems)
    click.echo(f"Saved {_described(printer)}")
    if as_default:
        click.echo("It is the default: every build uses it, except with --printer none.")
    else:
        click.echo(f"Use it with: ppgen build GAME --printer {name}")
    if "readings" in stated:
        click.echo(f"Verify it with: ppgen calibrate --printer {name}")


def _list() -> None:
    from ppgen.pipeline.printers import printers_path, read_printers

    path = printers_path()
    printers = read_printers(path)
    for key, printer in printers.saved.items():
        click.echo(_described(printer) + " (default)" * (key == printers.default))
    click.echo(f"Saved in {path}" if printers.saved else "No printers; run ppgen calibrate.")


def _described(printer: "Printer") -> str:
    """In flags, so that a printer can be saved again from what was shown."""
    from ppgen.pipeline.printers import paper_text

    order = f" --backs-order {printer.backs_order}" * (printer.duplex == "manual")
    return (
        f"{printer.name}: --paper {paper_text(printer.paper)} --duplex {printer.duplex}{order} "
        f"--offset {printer.offset[0]:g},{printer.offset[1]:g} --skew {printer.skew:g} "
        f"--margin {printer.margin:g}"
    )
