"""The options that jobs share. Each is the command-line flag of the same name."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Literal, TypedDict, get_args

from ppgen.impose.precut import paper_of, parse_stock
from ppgen.impose.settings import Duplex, Marks, PrintSettings
from ppgen.model.problems import BadValue, Problems, placed, quoted
from ppgen.model.units import paper_name, parse_length, parse_paper
from ppgen.pipeline.printers import (
    MOST_OFFSET,
    NO_PRINTER,
    Printer,
    paper_text,
    printers_path,
    read_printers,
)

StrPath = str | PathLike[str]
# Called as work goes on, with what is being done, how much of it is done, and the total.
Progress = Callable[[str, int, int], None]


class Options(TypedDict, total=False):
    """Lengths are millimeters, or text with a unit. None is the same as leaving an option out."""

    out: StrPath | None
    paper: str | None
    players: int | None
    lang: str | None
    game_version: str | None
    date: str | None
    root: StrPath | None
    only: Sequence[str] | None
    skip: Sequence[str] | None
    starter: bool | None
    booklet: bool | None
    binding: Literal["left", "right"] | None
    creep: float | str | None
    duplex: Duplex | None
    backs_order: Literal["reverse", "same"] | None
    bleed: float | str | None
    margin: float | str | None
    marks: Marks | Literal["silhouette"] | None
    tick_gap: float | str | None
    stock: str | None
    offset: tuple[float, float] | None
    printer: str | None
    low_ink: bool | None
    grayscale: bool | None
    max_dpi: float | None
    select: str | None
    changed_since: StrPath | None
    deck: Mapping[str, Any] | None  # for a PDF or pictures: the flags of `impose cards`
    progress: Progress | None


_CHOICES = {
    "duplex": get_args(Duplex),
    "marks": (*get_args(Marks), "silhouette"),
    "binding": ("left", "right"),
    "backs_order": ("reverse", "same"),
}


def print_settings(options: Options, problems: Problems | None = None) -> PrintSettings:
    """The options, over the named or default printer's settings.

    `problems` hears what became of the printer's correction; without it, a correction that does
    not suit the run is an error. Raises TypeError for an option that does not exist, and
    InputError for a bad value.
    """
    if unknown := set(options) - set(Options.__annotations__):
        raise TypeError(f"unexpected option {sorted(unknown)[0]!r}")
    with placed():
        printer = chosen_printer(options.get("printer"))
        if printer and problems is not None and not options.get("printer"):
            message = f"using the default printer, {printer.name}"
            problems.note("default-printer", message, None, f"--printer {NO_PRINTER} uses none")
        return settings_for(printer, options, problems)


def settings_for(
    printer: Printer | None, options: Options, problems: Problems | None
) -> PrintSettings:
    """As `print_settings`, for a printer in hand. Raises BadValue."""
    if printer is None:
        return _settings(options, PrintSettings())
    name, paper, duplex, _, _, margin, backs_order, _ = printer
    saved = PrintSettings(paper, duplex, margin, backs_order=backs_order, printer=name)
    settings = _settings(options, saved)
    offset, skew = _correction(printer, settings, bool(options.get("offset")), problems)
    return replace(settings, offset=options.get("offset") or offset, skew=skew)


def suits(printer: Printer, settings: PrintSettings) -> bool:
    """Drift belongs to one paper on one path through the printer. Both flips take the same path."""
    paths = {printer.duplex, settings.duplex}
    same_paper = math.dist(printer.paper, settings.paper) < 0.5
    return same_paper and (len(paths) == 1 or paths == {"long", "short"})


def chosen_printer(name: str | None) -> Printer | None:
    if name and name.casefold() == NO_PRINTER:
        return None
    printers = read_printers(printers_path())
    return printers.named(name) if name else printers.saved.get(printers.default)


def _correction(
    printer: Printer, settings: PrintSettings, replaced: bool, problems: Problems | None
) -> tuple[tuple[float, float], float]:
    """The saved offset and skew, as far as they hold. The offset may be `replaced`."""
    (x, y), skew = (0.0, 0.0) if replaced else printer.offset, printer.skew
    if not (settings.prints_both_sides and (x or y or skew)):
        return (0.0, 0.0), 0.0
    measured, wanted = (
        f"--paper {paper_text(s.paper)} --duplex {s.duplex}" for s in (printer, settings)
    )
    if not suits(printer, settings):
        lost = "its skew is not corrected" if replaced else "backs are not corrected"
        message = f"{printer.name} was measured with {measured}, so with {wanted} {lost}"
        hint = f"run ppgen calibrate {wanted}, and save another printer; or use --printer none"
        if problems is None:
            raise BadValue(message, hint, "uncalibrated")
        problems.warn("uncalibrated", message, None, hint)
        return (0.0, 0.0), 0.0
    if settings.duplex == printer.duplex or not (x or y):
        return (x, y), skew
    # For the other flip the printer turns the back's image half around, and its drift with it.
    if problems is not None:
        message = f"{printer.name} was measured with {measured}; its offset is turned to suit"
        hint = f"confirm it with ppgen calibrate --printer {printer.name} {wanted}"
        problems.note("other-flip", message, None, hint)
    return (0.0 - x, 0.0 - y), skew


def _settings(options: Options, printer: PrintSettings) -> PrintSettings:
    """What the options state, over what the printer's settings do."""
    for name, choices in _CHOICES.items():
        if options.get(name) not in (None, *choices):
            raise BadValue(
                f"{name} cannot be {quoted(options.get(name))}", f"choose from {', '.join(choices)}"
            )
    stock, marks, tick_gap = options.get("stock"), options.get("marks"), options.get("tick_gap")
    paper, offset = (
        options.get("paper") or paper_of(stock or ""),
        options.get("offset") or printer.offset,
    )
    if not all(math.isfinite(part) and abs(part) <= MOST_OFFSET for part in offset):
        raise BadValue("an offset is at most 50 mm each way", "measure it with ppgen calibrate")
    if (max_dpi := options.get("max_dpi")) is not None and not 30 <= max_dpi <= 10_000:
        raise BadValue(f"max_dpi cannot be {quoted(max_dpi)}", "use 30 to 10000, such as 300")
    settings = replace(
        printer,
        max_dpi=max_dpi,
        paper=parse_paper(paper) if paper else printer.paper,
        duplex=options.get("duplex") or printer.duplex,
        backs_order=options.get("backs_order") or printer.backs_order,
        marks=None if marks == "silhouette" else marks,
        silhouette=marks == "silhouette",
        tick_gap=None if tick_gap is None else _length("tick_gap", tick_gap, 0, 25),
        offset=offset,
        margin=_length("margin", options.get("margin"), printer.margin, 50),
        bleed=_length("bleed", options.get("bleed"), 0, 25),
        creep=_length("creep", options.get("creep"), 0, 1),
    )
    if settings.paper.width - 2 * settings.margin < 20:
        message = f"the margins leave no room on {paper_name(settings.paper)} paper"
        raise BadValue(message, "paper sizes are in millimeters; for inches, write 12x18in")
    if stock:
        settings = replace(settings, precut=parse_stock(stock, settings.paper, settings.margin))
    _check_cutting(settings)
    return settings


def _check_cutting(settings: PrintSettings) -> None:
    if settings.silhouette and settings.precut:
        raise BadValue("--stock is cut already, so it takes no --marks silhouette", "choose one")
    if (settings.silhouette or settings.precut) and settings.duplex == "fold":
        flag = "--stock" if settings.precut else "--marks silhouette"
        hint = "use --duplex manual, or --duplex none"
        raise BadValue(f"sheets for {flag} cannot be folded, as --duplex fold asks", hint)


def _length(name: str, value: float | str | None, default: float, most: float) -> float:
    length = default if value is None else parse_length(value) if isinstance(value, str) else value
    if not 0 <= length <= most:
        raise BadValue(f"{name} cannot be {quoted(value)}", f"use 0 to {most} mm")
    return float(length)
