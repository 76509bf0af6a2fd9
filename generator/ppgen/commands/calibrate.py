"""`ppgen calibrate`: the test sheet, and the changes to the saved printers."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ppgen.commands.output import writing
from ppgen.commands.own_files import write_own_pdf
from ppgen.documents.calibration.gauges import corrected
from ppgen.impose.settings import PrintSettings
from ppgen.model.problems import BadValue, Problems, placed, quoted
from ppgen.model.words import LANGUAGES, catalog_for, language_of, speaking
from ppgen.pipeline.options import Options, settings_for, suits
from ppgen.pipeline.printers import (
    MOST_OFFSET,
    MOST_SKEW,
    NO_PRINTER,
    Printer,
    Printers,
    printer_name,
    printers_bytes,
    printers_path,
    queue_name,
    read_printers,
)

_STEM = "calibration"
_FIRST_NAME = "home"


class Printout(NamedTuple):
    """`command` is the one that the sheet bears."""

    files: tuple[Path, ...]
    command: str


@placed()
def write_sheet(options: Options, skew: float | None, problems: Problems) -> Printout:
    """Only a printer that the options name corrects the sheet; the default one does not."""
    from ppgen.documents.calibration.sheet import calibration_sheet, command
    from ppgen.pipeline.print_files import print_files
    from ppgen.render.pdf import pdf_bytes
    from ppgen.text.lettering import Letterer

    printers, name = read_printers(printers_path()), options.get("printer") or NO_PRINTER
    printer = None if name.casefold() == NO_PRINTER else printers.named(name)
    settings = _skewed(settings_for(printer, options, problems), skew)
    if not settings.prints_both_sides:
        message = f"--duplex {settings.duplex} prints one side, so it has no drift to measure"
        raise BadValue(message, "use --duplex long, short or manual")
    name = printer.name if printer and suits(printer, settings) else _unused_name(printers)
    lang = options.get("lang") or "en"
    if not catalog_for(lang) and language_of(lang) != "en":
        hint = f"choose from en, {', '.join(LANGUAGES)}"
        raise BadValue(f"the sheet is not translated into {quoted(lang)}", hint, "unknown-language")
    with speaking(catalog_for(lang)):
        sheet = calibration_sheet(settings, name)
    with writing(Path(options.get("out") or "output")) as output:
        for file in print_files(_STEM, [sheet], settings, Letterer()):
            write_own_pdf(
                output, file.name, pdf_bytes(file.pages, "Printer calibration", file.flip)
            )
    return Printout(output.files, command(settings, name))


@placed()
def save_printer(
    name: str,
    options: Options,
    skew: float | None,
    readings: Sequence[int] | None,
    as_default: bool,
    problems: Problems,
    queue: str | None = None,
) -> Printer:
    """A printer of that name keeps what is not stated, except that readings replace its correction.

    With `readings`, the stated offset and skew are those that the sheet was printed with.
    """
    printers, key = read_printers(printers_path()), printer_name(name).casefold()
    earlier = printers.saved.get(key)
    if earlier and readings:
        earlier = earlier._replace(offset=(0.0, 0.0), skew=0.0)
    settings = _skewed(settings_for(earlier, options, problems), skew)
    is_corrected = earlier and (any(earlier.offset) or earlier.skew)
    if earlier and is_corrected and "offset" not in options and not suits(earlier, settings):
        raise BadValue(
            f"{earlier.name} was measured with another paper or duplex, and would lose its offset",
            "save under another name, or add --offset 0,0 to drop it",
        )
    if readings:
        settings = corrected(settings, readings)
    if max(map(abs, settings.offset)) > MOST_OFFSET or abs(settings.skew) > MOST_SKEW:
        raise BadValue("the correction is too large to be right", "run ppgen calibrate again")
    printer = Printer(name, *(getattr(settings, field) for field in Printer._fields[1:-1]))
    if queue is None:
        queue = earlier.queue if earlier else ""
    printer = printer._replace(queue=queue_name(queue))
    _store(Printers({**printers.saved, key: printer}, key if as_default else printers.default))
    return printer


@placed()
def remove_printer(name: str) -> Printer:
    printers = read_printers(printers_path())
    printer = printers.named(name)
    kept = {key: other for key, other in printers.saved.items() if other is not printer}
    _store(Printers(kept, printers.default if printers.default in kept else ""))
    return printer


@placed()
def set_default(name: str) -> Printer | None:
    printers = read_printers(printers_path())
    printer = None if name.casefold() == NO_PRINTER else printers.named(name)
    default = printer.name.casefold() if printer else ""
    if default != printers.default:
        _store(printers._replace(default=default))
    return printer


def _skewed(settings: PrintSettings, skew: float | None) -> PrintSettings:
    if skew is not None and not abs(skew) <= MOST_SKEW:
        raise BadValue(f"a skew is at most {MOST_SKEW:g}° each way", "copy it from the sheet")
    return settings if skew is None else replace(settings, skew=skew)


def _unused_name(printers: Printers) -> str:
    """So that typing a new sheet's command never replaces another printer."""
    names = [_FIRST_NAME, *(f"{_FIRST_NAME}-{n + 2}" for n in range(len(printers.saved)))]
    return next(name for name in names if name not in printers.saved)


def _store(printers: Printers) -> None:
    path = Path(os.path.realpath(printers_path()))  # a linked file stays linked
    with writing(path.parent) as output:
        output.write(path.name, printers_bytes(printers))
