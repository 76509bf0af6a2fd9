"""ppgen export"""

from typing import TYPE_CHECKING, Any

import click

from ppgen.cli.flags import GAME, flags
from ppgen.cli.report import progress_bar, show_problems

if TYPE_CHECKING:
    from ppgen.commands.export import ExportResult

_SHEETS = ("booklet", "duplex", "marks", "binding", "creep", "offset", "backs_order")
_ALWAYS = (*GAME, "out", "margin", "printer")
# The flags that each target takes, besides those above.
_TAKES = {
    "png": ("dpi", "bleed"),
    "tgc": (),
    "mpc": (),
    "dtc": ("dpi", "profile"),
    "press": ("dpi", "bleed", "profile"),
    "tts": ("dpi", "base_url"),
    "cut": ("bleed", *_SHEETS),
}
_NEXT = {
    "tgc": "Each .csv gives the copies and the back of every picture.",
    "mpc": "Each .csv gives the copies and the back of every picture.",
    "tts": "Copy the .json, and the .png of the same name, to Tabletop Simulator's Saved Objects.",
    "cut": "These match the sheets that ppgen build makes with the same flags.",
}


@click.command()
@click.argument("game")
@click.option(
    "--to",
    "target",
    required=True,
    type=click.Choice(list(_TAKES), case_sensitive=False),
    help="What the files are for.",
)
@click.option(
    "--dpi",
    type=click.FloatRange(1, 4800),
    metavar="N",
    help="For png (by default, 300) and tts; for dtc and press, that of what is flattened (600).",
)
@click.option("--profile", metavar="FILE.icc", help="For dtc and press: the press's CMYK profile.")
@click.option("--base-url", metavar="URL", help="For tts: where you will put the files to share.")
@flags(*_ALWAYS, "bleed", *_SHEETS)
def export(game: str, target: str, **options: Any) -> None:
    """Make files for a card printer, a press, a simulator or a cutting machine.

    \b
    png    a picture of each distinct face; --bleed is the bleed to include
    tgc    pictures for The Game Crafter
    mpc    pictures for MakePlayingCards
    dtc    a PDF/X-1a of each deck, for DriveThruCards
    press  a PDF/X-1a of each component; --bleed is the least bleed
    tts    sheets and a saved object for Tabletop Simulator
    cut    SVG and DXF outlines; give it the flags that you gave build

    \b
    ppgen export mygame --to png --dpi 600 --bleed 1/8in
    ppgen export mygame --to press --profile coated.icc
    """
    for name, value in options.items():
        if value is not None and value is not False and name not in _ALWAYS + _TAKES[target]:
            takers = ", ".join(other for other, names in _TAKES.items() if name in names)
            flag = f"--{name.replace('_', '-')}"
            raise click.UsageError(f"{flag} has no effect with --to {target}; it is for {takers}")
    from ppgen.commands.export import export as export_game

    with progress_bar() as progress:
        result = export_game(game, target, progress=progress, **options)
    show_problems(result.problems)
    _summarize(result)
    click.echo(f"Content hash: {result.content_hash}")
    if target in _NEXT:
        click.echo(_NEXT[target])


def _summarize(result: "ExportResult") -> None:
    from ppgen.model.problems import plural

    total = sum(map(len, result.files.values()))
    click.echo(
        f"{click.style(result.title, bold=True)}: {plural(total, 'file')} in {result.folder}"
    )
    width = max(map(len, result.files))
    for owner, files in result.files.items():
        names = [file.relative_to(result.folder).as_posix() for file in files]
        listed = ", ".join(names if len(names) <= 3 else [*names[:2], "…"])
        click.echo(f"  {owner.ljust(width)}  {plural(len(files), 'file'):>11}  {listed}")
