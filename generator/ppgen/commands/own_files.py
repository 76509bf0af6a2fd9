"""Tells ppgen's own PDFs where no ledger lists them, and words the refusal to overwrite others."""

from pathlib import Path

from ppgen.commands.output import Output
from ppgen.model.problems import InputError, Place, Problem, plural

_BLOCK = 1 << 20


def write_own_pdf(output: Output, name: str, data: bytes) -> None:
    output.write(name, data)
    refuse_others_pdf(output, name)


def refuse_others_pdf(output: Output, name: str) -> None:
    """For a folder that has no ledger. Raises InputError if another's file has the staged name."""
    path = output.folder / name
    if not path.is_file() or is_own_pdf(path, rewritten=True):
        return
    import filecmp

    if not filecmp.cmp(path, output.path(name), shallow=False):
        raise InputError(would_overwrite(output.folder, [name]))


def holds(path: Path, *texts: bytes) -> bool:
    """Whether any of them is in the file, which may be too large to read at once."""
    overlap, before = max(map(len, texts)), b""
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            if any(text in before + block for text in texts):
                return True
            before = block[-overlap:]
    return False


def is_own_pdf(path: Path, rewritten: bool = False) -> bool:
    """Whether a PDF that no ledger lists is as ppgen wrote it, as far as the file can tell.

    An editor either adds to the end, which links back with /Prev, or writes the file anew, without
    ReportLab's mark. So does ppgen when it places outside pages, which `rewritten` allows for.
    """
    with path.open("rb") as file:
        head = file.read(200)
        file.seek(max(0, path.stat().st_size - _BLOCK))
        _, has_trailer, trailer = file.read().rpartition(b"\ntrailer")
    return bool(
        (rewritten or b"ReportLab" in head)
        and has_trailer
        and b"/Prev" not in trailer
        and trailer.count(b"%%EOF") == 1
        and trailer.rstrip().endswith(b"%%EOF")
        and holds(path, b"/Producer (ppgen")
    )


def counted(names: list[str], which: str) -> str:
    return f"{plural(len(names), 'file')} {which}: {', '.join(names[:5])}{', …' * (len(names) > 5)}"


def would_overwrite(folder: Path, names: list[str]) -> Problem:
    message = f"this would overwrite {counted(names, 'changed or added by hand')}"
    hint = "move or delete what is named, or write somewhere else with --out"
    return Problem("error", "edited-file", message, Place(str(folder)), hint)
