"""`ppgen comments`: reads a marked proof, and keeps its comments for the next one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Unpack

from ppgen.commands.records import COMMENTS
from ppgen.commands.recovery import recover
from ppgen.model import limits
from ppgen.model.page_key import PageKey
from ppgen.model.problems import Place, Problem, error, placed, quoted
from ppgen.model.review import Comment
from ppgen.model.series import series_of
from ppgen.pipeline.job import Job, prepare
from ppgen.pipeline.options import Options, StrPath
from ppgen.preflight.contents import contents_of
from ppgen.preflight.faults import located_errors
from ppgen.preflight.subjects import Standing, Subjects, subject_under
from ppgen.read.folder import read_bytes
from ppgen.read.pdf.marks import ReviewMark, read_markup


class CommentsResult(NamedTuple):
    title: str
    file: Path
    comments: list[tuple[Comment, Standing]]
    problems: Sequence[
        Problem
    ]  # with the game's errors, which may make a piece seem changed or gone


def comments(game: StrPath, marked: StrPath, **options: Unpack[Options]) -> CommentsResult:
    """Raises InputError if either cannot be read, or the proof is another game's."""
    with placed(place := Place(str(marked))):
        data = read_bytes(Path(marked), limits.ASSET_BYTES)
    recover(game)
    marks, job = read_markup(data, Path(marked)), prepare(game, options)
    if not any(job.pieces.values()):
        job.problems.raise_if_failed()
    subjects = Subjects(contents_of(job, located_errors(job)))
    keys = [key for mark in marks for key in mark.keys]
    notes = list(_of_other_names(job, keys, subjects, place))
    found = list(map(_comment, marks))
    file = COMMENTS.update(job, lambda kept: [*kept, *(Counter(found) - Counter(kept)).elements()])
    listed = [(comment, subjects.standing(comment.subject)) for comment in found]
    return CommentsResult(job.game.title, file, listed, [*job.problems.errors, *notes])


def _of_other_names(
    job: Job, keys: Sequence[PageKey], subjects: Subjects, place: Place
) -> Iterator[Problem]:
    """An outside deck may have been renamed. Raises InputError for a proof of anything else."""
    game = job.game
    for name, title in dict.fromkeys(k[:2] for k in keys if not k.is_of(game.name, game.title)):
        if game.is_deck and series_of(name).casefold() == series_of(game.name).casefold():
            continue
        shown = (area.subject for key in keys if key.game == name for area in key.areas)
        if not (game.is_deck and subjects.has_most(shown)):
            message = f"this is a proof of {quoted(title)}, not of {quoted(game.title)}"
            raise error("wrong-game", message, place, "give the game that it was made from")
        message = f"this is a proof of {quoted(title)}, whose pieces {quoted(game.title)} has too"
        yield Problem("note", "renamed-deck", message, place)


def _comment(mark: ReviewMark) -> Comment:
    subject = subject_under(mark.spots, [area for key in mark.keys for area in key.areas])
    number, language = next(((key.round, key.language) for key in mark.keys), (0, ""))
    said = mark.kind, mark.author, mark.text, mark.quote, mark.reply_to
    return Comment(*said, mark.page, number, language, subject)
