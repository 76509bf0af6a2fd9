"""What a build writes: a PDF for each component, one for the whole game, and the manifest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ppgen.commands import manifest
from ppgen.commands.ledger import MANIFEST, PROOFS, REPRINTS, Entry, Ledger
from ppgen.commands.result import BuildResult, ComponentSummary
from ppgen.model.item_map import Recoloring
from ppgen.model.problems import Place, plural
from ppgen.pipeline.job import Job
from ppgen.pipeline.plan import Section, plan_printing
from ppgen.pipeline.print_files import PrintFile
from ppgen.render.content import Painter
from ppgen.render.document import Document
from ppgen.render.pdf import pdf_document

# The files to write, by component; those of the whole game are under the empty name.
_Files = dict[str, Sequence[PrintFile]]


def write_game(job: Job) -> BuildResult:
    options = job.options
    _warn_of_short_decks(job)
    plan = plan_printing(job)
    job.problems.raise_if_failed()
    sections, sheets = plan.sections, 0
    wanted: _Files = {s.component.name: plan.files(s) for s in sections}
    if not options.get("only"):
        from ppgen.documents.guide import guide_sheets

        wanted[""], sheets = plan.whole_game(guide_sheets(plan))
    job.problems.raise_if_failed()
    with manifest.game_folder(job) as (ledger, earlier):
        ledger.write(_entries(job, wanted))
        current = manifest.new_manifest(job, sections, ledger.written, earlier)
        if options.get("only") and earlier and current["files"] and current != earlier:
            message = f"{', '.join(current['files'])} still holds the earlier version"
            job.problems.note("stale-file", message, None, "build without --only to renew it")
        ledger.write([(MANIFEST, manifest.NAME, manifest.manifest_bytes(current))])
        others = set(ledger.earlier) - {component.name for component in job.pieces}
        ledger.remove_stale(spared=others if options.get("only") else (PROOFS, REPRINTS))
    files = tuple(job.folder / name for names in ledger.written.values() for name in names)
    _note_old_reprints(job, ledger)
    for section in sections:
        if _is_reading_copy(job, section) and section.total > 2 * len(section.imposition.sheets):
            message = f"{section.component.name}.pdf is in reading order, a small page to a sheet"
            job.problems.note("not-imposed", message, None, "to print it, add --booklet")
    return replace(_result(job, sections, wanted), files=files, sheets=sheets)


def write_reprint(job: Job) -> BuildResult:
    """Touches neither the full PDFs nor the manifest."""
    from ppgen.commands.reprint import choose_reprint

    job.problems.raise_if_failed()
    with manifest.game_folder(job) as (ledger, _):  # the manifest to compare with may lie in it
        reprint = choose_reprint(job)
        plan = plan_printing(job, reprint.pieces)
        job.problems.raise_if_failed()
        sections = plan.sections
        wanted: _Files = {s.component.name: plan.files(s, "-reprint") for s in sections}
        ledger.write(_entries(job, {REPRINTS: [f for some in wanted.values() for f in some]}))
    _note_old_reprints(job, ledger)
    return replace(_result(job, sections, wanted), take_out=reprint.take_out)


def _note_old_reprints(job: Job, ledger: Ledger) -> None:
    """A reprint may be waiting to be printed, so it is named and never removed."""
    chosen = {component.name for component in job.pieces}
    old = [
        name
        for name in ledger.others(ledger.written, "*-reprint*.pdf")
        if (match := re.fullmatch(r"((.+)-reprint)(-fronts|-backs)?\.pdf", name))
        and match[1] not in job.game.components
        and (match[2] in chosen or not job.options.get("only"))
    ]
    if old:
        message = f"left from an earlier run, and not renewed by this one: {', '.join(old)}"
        hint = "delete a reprint once it is printed, so that it is not printed again by mistake"
        job.problems.note("stale-file", message, Place(str(job.folder)), hint)


def _is_reading_copy(job: Job, section: Section) -> bool:
    """Whether this run writes a rulebook only a page to a page, and imposes it in no file."""
    options = job.options
    is_plain = not options.get("booklet") and options.get("changed_since") is None
    return bool(section.component.rules and options.get("only") and is_plain)


def _warn_of_short_decks(job: Job) -> None:
    """The one preflight check that costs nothing, and whose miss ruins the evening."""
    waived = {waiver.component for waiver in job.game.waivers if waiver.code == "short-deck"}
    for deck in job.pieces:
        if deck.count < deck.at_least and not waived & {"", deck.name}:
            message = (
                f"{deck.name} has {plural(deck.count, 'piece')}, and play needs {deck.at_least}"
            )
            job.problems.warn("short-deck", message, deck.place, "add pieces, or lower at_least")


def _entries(job: Job, wanted: _Files) -> Iterator[Entry]:
    """Renders one file at a time, and each face once for them all."""
    painter, gray = Painter(), None
    if job.options.get("grayscale"):
        from ppgen.ink.recolor import grayscale

        gray = grayscale(page for some in wanted.values() for file in some for page in file.pages)
    for owner, files in wanted.items():
        yield from ((owner, file.name, _rendered(job, file, painter, gray)) for file in files)


def _rendered(job: Job, file: PrintFile, painter: Painter, gray: Recoloring | None) -> Document:
    pages = file.pages
    if gray:
        pages = [page._replace(items=gray.items(page.items)) for page in pages]
    if job.settings.max_dpi is not None:
        from ppgen.ink.resolution import within_dpi

        pages = within_dpi(pages, job.settings.max_dpi)
    on_page = job.progress(f"Writing {file.name}", len(pages))
    title = f"{job.game.title}: {file.name.removesuffix('.pdf')}"
    return pdf_document(pages, title, file.flip, on_page, painter)


def _result(job: Job, sections: Sequence[Section], wanted: _Files) -> BuildResult:
    paths = {owner: tuple(job.folder / f.name for f in some) for owner, some in wanted.items()}
    summaries = tuple(
        ComponentSummary(
            s.component.name,
            s.total,
            s.total if _is_reading_copy(job, s) else len(s.imposition.sheets),
            paths[s.component.name],
            bool(s.component.rules),
        )
        for s in sections
    )
    files = tuple(path for some in paths.values() for path in some)
    flips = {job.folder / f.name: f.flip for some in wanted.values() for f in some if f.flip}
    stocks = {job.folder / file.name: file.stocks for file in wanted.get("", ())}
    for section in () if stocks else sections:
        for file in wanted[section.component.name]:
            stocks[job.folder / file.name] = [(section.stock, range(1, len(file.pages) + 1))]
    whole, problems = paths.get("", ()), tuple(job.problems)
    return BuildResult(
        job.game.title, job.folder, files, summaries, problems, whole, _flips=flips, _stocks=stocks
    )
