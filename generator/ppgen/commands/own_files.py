"""Tells ppgen's own PDFs where no ledger lists them, and words the refusal to overwrite others."""

import re
from pathlib import Path

from ppgen.commands.output import Output
from ppgen.model.problems import InputError, Place, Problem, plural


def write_own_pdf(output: Output, name: str, data: bytes) -> None:
    """For a folder that has no ledger. Raises InputError if another's file has the name."""
    output.write(name, data)
    path = output.folder / name
    if path.is_file() and not is_own_pdf(path, rewritten=True) and path.read_bytes() != data:
        raise InputError(would_overwrite(output.folder, [name]))


def is_own_pdf(path: Path, rewritten: bool = False) -> bool:
    """Whether a PDF that no ledger lists is as ppgen wrote it, as far as the file can tell.

    An editor either adds to the end, which links back with /Prev, or writes the file anew, without
    ReportLab's mark. So does ppgen when it places outside pages, which `rewritten` allows for.
    """
    data = path.read_bytes()
    trailer = data[max(data.rfind(b"\ntrailer"), 0) :]
    return bool(
        (rewritten or b"ReportLab" in data[:200])
        and re.search(rb"/Producer \(ppgen", data)
        and b"/Prev" not in trailer
        and trailer.count(b"%%EOF") == 1
        and trailer.rstrip().endswith(b"%%EOF")
    )


def counted(names: list[str], which: str) -> str:
    return f"{plural(len(names), 'file')} {which}: {', '.join(names[:5])}{', …' * (len(names) > 5)}"


def would_overwrite(folder: Path, names: list[str]) -> Problem:
    message = f"this would overwrite {counted(names, 'changed or added by hand')}"
    hint = "move or delete what is named, or write somewhere else with --out"
    return Problem("error", "edited-file", message, Place(str(folder)), hint)
