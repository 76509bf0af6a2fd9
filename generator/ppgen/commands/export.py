"""`ppgen export`: a game's pieces, as the files that one target takes."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Unpack

from ppgen.commands import ledger
from ppgen.commands.ledger import Ledger
from ppgen.commands.output import Output, writing
from ppgen.export.profile import read_profile
from ppgen.export.target import File, Request
from ppgen.model.fingerprint import file_hash
from ppgen.model.problems import Place, Problem, error, plural, quoted, suggest
from ppgen.pipeline.job import prepare
from ppgen.pipeline.options import Options, StrPath
from ppgen.preflight.contents import content_hash, contents_of

# Each target's module in `ppgen.export`, which has `files(request)`.
_MODULES = {
    "png": "png",
    "tgc": "canvases",
    "mpc": "canvases",
    "dtc": "dtc",
    "press": "press",
    "tts": "tts",
    "cut": "cut",
}
_MOST_DPI = 4800


@dataclass(frozen=True)
class ExportResult:
    """`files` are by component; those of the whole game are under the empty name.

    `content_hash` is that of a proof made with the same options.
    """

    title: str
    folder: Path
    files: Mapping[str, tuple[Path, ...]]
    problems: tuple[Problem, ...]
    content_hash: str


def export(
    game: StrPath,
    to: str,
    *,
    dpi: float | None = None,
    profile: StrPath | None = None,
    base_url: str | None = None,
    **options: Unpack[Options],
) -> ExportResult:
    """Raises InputError with every problem found, and then leaves earlier output untouched."""
    _check(to, dpi, base_url)
    press = None if profile is None else read_profile(Path(profile))
    job = prepare(game, options)
    job.problems.raise_if_failed()
    request = Request(job, to, dpi, press, base_url)
    folder = job.folder / to
    inputs = {*job.game.library.folder.inputs, *([press.path] if press else [])}
    with writing(folder, inputs) as output:
        written = _write(import_module(f"ppgen.export.{_MODULES[to]}").files(request), output)
        if not written and not job.problems.failed:
            message = f"{job.game.title} has nothing to export to {to}"
            job.problems.error("nothing-to-export", message, None, "try --to png or --to press")
        earlier = ledger.read_ledger(folder)
        _refuse_to_overwrite(request, folder, ledger.edited(folder, earlier, written))
        job.problems.raise_if_failed()
        current, stale = _reconciled(request, folder, earlier, written)
        for name in stale:
            output.remove(name)
        output.write(ledger.NAME, ledger.ledger_bytes(current))
    for emptied in {(folder / name).parent for name in stale} - {folder}:
        with suppress(OSError):
            emptied.rmdir()
    _warn_of_strangers(request, folder, current)
    files = {owner: tuple(folder / name for name in names) for owner, names in written.items()}
    digest = content_hash(contents_of(job))
    return ExportResult(job.game.title, folder, files, tuple(job.problems), digest)


def _check(to: str, dpi: float | None, base_url: str | None) -> None:
    if to not in _MODULES:
        raise error("bad-value", f"there is no target {quoted(to)}", None, suggest(to, _MODULES))
    if dpi is not None and not 1 <= dpi <= _MOST_DPI:
        raise error("bad-value", f"dpi cannot be {dpi:g}", None, f"use 1 to {_MOST_DPI}")
    if base_url is not None and not re.fullmatch(r"(?i)(https?|file)://[^\s?#]+", base_url):
        hint = "give the folder that will hold the files, such as https://example.com/mygame"
        raise error("bad-value", f"{quoted(base_url, 100)} is not a folder's URL", None, hint)


def _write(files: Iterable[File], output: Output) -> Ledger:
    written: Ledger = {}
    for owner, name, data in files:
        output.write(name, data)
        written.setdefault(owner, {})[name] = file_hash(data)
    return written


def _reconciled(
    request: Request, folder: Path, earlier: Ledger, written: Ledger
) -> tuple[Ledger, list[str]]:
    """The new list, and the files of earlier exports to remove: those that nobody has changed.

    With `only`, other components keep their files, unless one file speaks for the whole game.
    """
    job = request.job
    chosen = {component.name for component in job.pieces}
    spared = set() if "" in written else set(job.game.components) - chosen
    fresh = {name for files in written.values() for name in files}
    current = dict(written)
    stale: list[str] = []
    for owner, files in earlier.items():
        old = {name: digest for name, digest in files.items() if name not in fresh}
        if owner in spared:
            current[owner] = old
        else:
            stale += (n for n in old if file_hash((folder / n).read_bytes()) == old[n])
    return current, stale


def _refuse_to_overwrite(request: Request, folder: Path, names: list[str]) -> None:
    if names:
        count = plural(len(names), "file")
        message = f"this would overwrite {count} changed or added by hand: {_listed(names)}"
        hint = "move or delete what is named, or export somewhere else with --out"
        request.job.problems.error("edited-file", message, Place(str(folder)), hint)


def _listed(names: list[str]) -> str:
    return ", ".join(names[:5]) + (", …" if len(names) > 5 else "")


def _warn_of_strangers(request: Request, folder: Path, current: Ledger) -> None:
    if names := ledger.strangers(folder, current):
        count = plural(len(names), "file")
        message = f"this folder also holds {count} not of this export: {_listed(names)}"
        hint = "ppgen removes only its own unchanged files; move the rest before you upload"
        request.job.problems.warn("stray-file", message, Place(str(folder)), hint)
