"""`ppgen export`: a game's pieces, as the files that one target takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Unpack

from ppgen.commands.ledger import Ledger, keeping
from ppgen.commands.manifest import refuse_other_games_folder
from ppgen.commands.own_files import counted
from ppgen.commands.records import APPROVALS
from ppgen.commands.recovery import recover
from ppgen.export.profile import read_profile
from ppgen.export.request import Request
from ppgen.export.targets import MOST_DPI, TARGETS
from ppgen.model.problems import Place, Problem, Problems, error, plural, quoted, suggest
from ppgen.pipeline.job import Job, prepare
from ppgen.pipeline.options import Options, StrPath
from ppgen.preflight.approvals import unapproved
from ppgen.preflight.checks import preflight
from ppgen.preflight.contents import content_hash, contents_of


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
    overprint: bool = False,
    approved: bool = False,
    strict: bool = False,
    **options: Unpack[Options],
) -> ExportResult:
    """Raises InputError with every problem found, and then leaves earlier output untouched."""
    _check(to, dpi, base_url)
    press = None if profile is None else read_profile(Path(profile))
    recover(game)
    job = prepare(game, options)
    job.problems.raise_if_failed()
    if approved:
        _refuse_unapproved(game, job)
    request = Request(job, to, dpi, press, base_url, overprint and to == "press")
    folder, target = request.folder, import_module(f"ppgen.export.{TARGETS[to].module}")
    with keeping(job, folder, *([press.path] if press else [])) as ledger:
        if not ledger.owner:
            refuse_other_games_folder(job)
        ledger.write(target.files(request))
        written = ledger.written
        if not written and not job.problems.failed:
            message = f"{job.game.title} has nothing to export to {to}"
            job.problems.error("nothing-to-export", message, None, "try --to png or --to press")
        if strict:
            _warn_of_stray_files(job, ledger)
            _refuse_warnings(job)
        job.problems.raise_if_failed()
        # With `only`, the others keep their files, unless one file speaks for the whole game.
        others = set(job.game.components) - {component.name for component in job.pieces}
        ledger.remove_stale(spared=() if "" in written else others)
    _warn_of_stray_files(job, ledger)
    files = {owner: tuple(folder / name for name in names) for owner, names in written.items()}
    digest = content_hash(contents_of(job))
    return ExportResult(job.game.title, folder, files, tuple(job.problems), digest)


def _refuse_unapproved(game: StrPath, job: Job) -> None:
    """An approval is of the pieces as they are cut, so it holds with any `bleed`."""
    plain = prepare(game, {**job.options, "bleed": None}) if job.settings.bleed else job
    contents, approvals = contents_of(plain), APPROVALS.read(job)
    for path, others in () if approvals else APPROVALS.of_others(job):
        if not any(problem.severity == "error" for problem in unapproved(job, contents, others)):
            message = "this deck was approved under another name"
            job.problems.note("renamed-deck", message, Place(str(path)))
            approvals = others
            break
    for problem in unapproved(job, contents, approvals):
        job.problems.add(problem)
    job.problems.raise_if_failed()


def _refuse_warnings(job: Job) -> None:
    """Those of the target, and those of `ppgen check`, which not every target runs."""
    checked = job._replace(problems=Problems())
    preflight(checked)
    known = {(problem.code, problem.place) for problem in job.problems}
    for problem in checked.problems:
        if problem.severity == "warning" and (problem.code, problem.place) not in known:
            job.problems.add(problem)
    if count := sum(problem.severity == "warning" for problem in job.problems):
        message = f"nothing is exported, as --strict refuses {plural(count, 'warning')}"
        job.problems.error("strict", message, None, "correct each, or waive it in game.yaml")


def _check(to: str, dpi: float | None, base_url: str | None) -> None:
    if to not in TARGETS:
        raise error("bad-value", f"there is no target {quoted(to)}", None, suggest(to, TARGETS))
    if dpi is not None and not 1 <= dpi <= MOST_DPI:
        raise error("bad-value", f"dpi cannot be {dpi:g}", None, f"use 1 to {MOST_DPI}")
    if base_url is not None and not re.fullmatch(r"(?i)(https?|file)://[^\s?#]+", base_url):
        hint = "give the folder that will hold the files, such as https://example.com/mygame"
        raise error("bad-value", f"{quoted(base_url, 100)} is not a folder's URL", None, hint)


def _warn_of_stray_files(job: Job, ledger: Ledger) -> None:
    """Only of the kinds exported, since those might be uploaded with the rest."""
    kinds = {Path(name).suffix for files in ledger.current.values() for name in files}
    others = ledger.others(ledger.current, "*", "*/*")
    if names := sorted(n for n in others if Path(n).suffix.lower() in kinds):
        message = f"this folder also holds {counted(names, 'not of this export')}"
        hint = "ppgen removes only its own unchanged files; move the rest before you upload"
        job.problems.warn("stray-file", message, Place(str(ledger.folder)), hint)
