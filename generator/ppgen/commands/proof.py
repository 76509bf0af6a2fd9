"""`ppgen proof`: a PDF to sign off, of the whole game or of what has changed in it."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Unpack

from ppgen.commands.check import examine
from ppgen.commands.ledger import PROOFS, Ledger
from ppgen.commands.manifest import game_folder
from ppgen.commands.own_files import holds
from ppgen.commands.records import COMMENTS
from ppgen.commands.recovery import recover
from ppgen.documents.proof.book import Review
from ppgen.documents.proof.changed import change_pages
from ppgen.documents.proof.full import proof_pages
from ppgen.game.library import FileOpener
from ppgen.model.problems import InputError, Place, Problem, plural
from ppgen.model.review import Comment
from ppgen.pipeline.job import Job, prepare
from ppgen.pipeline.options import Options, StrPath
from ppgen.preflight.changes import Change, changes_between
from ppgen.preflight.contents import Contents, content_hash, contents_of
from ppgen.preflight.faults import located_errors
from ppgen.preflight.revision import Version, earlier
from ppgen.preflight.subjects import Subjects
from ppgen.render.pdf import pdf_document


class ProofResult(NamedTuple):
    """There is no `file` when nothing has changed. `problems` may hold errors."""

    title: str
    file: Path | None
    pages: int
    content_hash: str
    problems: tuple[Problem, ...]
    changes: Sequence[Change] = ()


def proof(
    game: StrPath,
    since: StrPath | None = None,
    *,
    round_number: int | None = None,
    **options: Unpack[Options],
) -> ProofResult:
    """A game with errors gets a proof too. Raises InputError if it has nothing to show."""
    recover(game, since)
    job = prepare(game, options)
    findings = examine(job)
    if not any(job.pieces.values()):
        job.problems.raise_if_failed()
    contents = contents_of(job, findings)
    digest = content_hash(contents)
    changes: Sequence[Change] = ()
    review = _review(job, contents, round_number, since)
    if since is None:
        problems = tuple(job.problems)  # setting the captions may add notes about fonts
        name, pages = "proof.pdf", proof_pages(job, contents, findings, review)
    else:
        root, others = options.get("root"), list(_flag_files(job).values())
        with earlier(
            os.fspath(since), job.game.file, Path(root) if root else None, others
        ) as version:
            old = _old_contents(job, version)
        changes = changes_between(old, contents)
        facts = {"since": version.label, "old-hash": content_hash(old), "new-hash": digest}
        name, problems = "proof-changes.pdf", tuple(job.problems)
        pages = change_pages(job, contents, changes, findings, facts, review) if changes else []
    with game_folder(job) as (ledger, _):
        if pages:
            on_page = job.progress(f"Writing {name}", len(pages))
            document = pdf_document(pages, f"{job.game.title}: proof {digest}", None, on_page)
            ledger.write([(PROOFS, name, document)])
    problems += tuple(problem for problem in job.problems if problem.code == "renamed-game")
    problems += tuple(_old_proofs(ledger, name, digest))
    file = job.folder / name if pages else None
    return ProofResult(job.game.title, file, len(pages), digest, problems, changes)


def _review(job: Job, contents: Contents, number: int | None, since: StrPath | None) -> Review:
    """With the comments on this language, but for those on components that are left out."""
    subjects = Subjects(contents)
    kept = [c for c in _comments(job, subjects, since) if c.language in ("", job.game.language)]
    left_out = set(job.game.components) - {component.name for component in contents}
    shown = [c for c in kept if not (c.subject and c.subject.component in left_out)]
    return Review(number or 1 + max((c.round for c in kept), default=0), subjects, shown)


def _comments(job: Job, subjects: Subjects, since: StrPath | None) -> list[Comment]:
    """An outside deck also has those of the file that it is compared with."""
    comments = Counter(COMMENTS.read(job))
    if job.game.is_deck and since and os.path.exists(since):
        comments = Counter(COMMENTS.read_file(COMMENTS.of_deck(Path(since).resolve()))) | comments
    for path, others in () if comments else COMMENTS.of_others(job):
        if subjects.has_most(comment.subject for comment in others):
            message = "these comments seem to be on this deck under another name, and are not shown"
            hint = f"if they are, rename the file to {COMMENTS.path(job).name}"
            job.problems.note("renamed-deck", message, Place(str(path)), hint)
    return list(comments.elements())


def _old_proofs(ledger: Ledger, name: str, digest: str) -> Iterator[Problem]:
    """They may have been marked up or signed, so they are named and never removed.

    A proof's title has its content hash, spelled in one of two ways, and marking up keeps that.
    """
    spellings = digest.encode(), digest.encode("utf-16-be").hex().encode()
    for other in ledger.others(ledger.written, "proof.pdf", "proof-changes.pdf"):
        path = ledger.folder / other
        with suppress(OSError):
            if other == name or not holds(path, *spellings):
                message = "this is left from an earlier run, and does not match this one"
                hint = "delete it, so that it is not signed by mistake"
                yield Problem("note", "stale-file", message, Place(str(path)), hint)


def _flag_files(job: Job) -> dict[str, Path]:
    """The files that go with an outside deck, by flag."""
    flags = job.options.get("deck") or {}
    named = {name: Path(str(flags[name])) for name in ("back", "copies") if flags.get(name)}
    return {name: path for name, path in named.items() if path.exists()}


def _old_options(job: Job, version: Version) -> Options:
    flags = dict(job.options.get("deck") or {})
    for name, path in _flag_files(job).items():
        if path in version.beside:
            flags[name] = str(version.beside[path])
        else:
            message = f"{version.label} has no --{name} file of its own, so a change to this one"
            hint = "keep each version with its files in a folder of its own, or in git"
            job.problems.warn("not-compared", f"{message} is not shown", Place(str(path)), hint)
    return {**job.options, "only": None, "root": version.root, "deck": flags}


def _old_contents(job: Job, version: Version) -> Contents:
    """Raises InputError if either version has an error that may have cost it whole pieces."""
    _raise_unless_comparable(job)
    try:
        opener = FileOpener(snapshots=True)  # a revision's files are gone before it is drawn
        old = prepare(version.file, _old_options(job, version), opener)
        _raise_unless_comparable(old)
    except InputError as failure:
        errors = [problem for problem in failure.problems if problem.severity == "error"]
        raise InputError(
            *(replace(p, message=f"in {version.label}: {p.message}") for p in errors)
        ) from None
    if errors := old.problems.errors:
        message = f"{version.label} has {plural(len(errors), 'error')}, so its pieces have gaps"
        job.problems.note("old-errors", message, None, f"the first: {errors[0].message}")
    chosen = {component.name for component in job.pieces}
    return {
        component: designs
        for component, designs in contents_of(old, located_errors(old)).items()
        if component.name in chosen or not job.options.get("only")
    }


def _raise_unless_comparable(job: Job) -> None:
    """A component that did not load would pass for one that was added or removed."""
    located = {finding.problem for finding in located_errors(job)}
    if any(problem.severity == "error" and problem not in located for problem in job.problems):
        raise InputError(*job.problems)
