"""ppgen check"""

import json
from typing import Any

import click

from ppgen.cli.deck_flags import deck_flags
from ppgen.cli.flags import GAME, Command, flags
from ppgen.cli.report import echo, plural, progress_bar, show_problems


@click.command(cls=Command, headings={"Checking": "--strict --editorial --against --json"})
@click.argument("game")
@click.option("--json", "as_json", is_flag=True, help="Print the problems as JSON.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--against", metavar="FILE", help="Compare the pieces' words with this master list.")
@click.option("--editorial", is_flag=True, help="Also query spelling, terms, counts and odd rows.")
@flags(*GAME, "booklet", "duplex", "printer", "margin", "bleed")
@deck_flags
@click.pass_context
def check(ctx: click.Context, /, game: str, as_json: bool, strict: bool, **options: Any) -> None:
    """Report every problem, and write nothing.

    GAME may also be a PDF or a folder of pictures. The exit status is 1 if there is an error.

    \b
    Examples:
      ppgen check mygame --strict --editorial
      ppgen check cards.pdf --size poker --against cards.csv
    """
    import ppgen

    with progress_bar() as progress:
        problems = ppgen.check(game, progress=progress, **options)
    errors, warnings = (sum(p.severity == kind for p in problems) for kind in ("error", "warning"))
    if as_json:
        entries = [
            {
                "severity": problem.severity,
                "code": problem.code,
                "message": problem.message,
                "file": problem.place and problem.place.file,
                "line": problem.place and problem.place.line,
                "column": problem.place and problem.place.column,
                "cell": problem.place and problem.place.cell,
                "hint": problem.hint,
            }
            for problem in problems
        ]
        echo(json.dumps({"problems": entries}, indent=2))
    else:
        show_problems(problems, most=None, err=False)
        found = f"{plural(errors, 'error')}, {plural(warnings, 'warning')}"
        echo(found if errors or warnings else "No problems.")
    ctx.exit(int(bool(errors or (strict and warnings))))
