"""`ppgen comments`: reads a marked proof, and keeps its comments for the next one."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Unpack

from ppgen.commands.records import COMMENTS
from ppgen.model import limits
from ppgen.model.problems import Place, Problem, error, placed, quoted
from ppgen.model.review import Comment
from ppgen.pipeline.job import prepare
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
    errors: Sequence[Problem]  # the game's, which may make a piece seem changed or gone


def comments(game: StrPath, marked: StrPath, **options: Unpack[Options]) -> CommentsResult:
    """Raises InputError if either cannot be read, or the proof is another game's."""
    with placed(place := Place(str(marked))):
        data = read_bytes(Path(marked), limits.ASSET_BYTES)
    marks, job = read_markup(data, Path(marked)), prepare(game, options)
    if not any(job.pieces.values()):
        job.problems.raise_if_failed()
    for key in (key for mark in marks for key in mark.keys):
        if not key.is_of(job.game.name, job.game.title):
            message = f"this is a proof of {quoted(key.title)}, not of {quoted(job.game.title)}"
            hint = "give the game that it was made from; a PDF must keep its name between rounds"
            raise error("wrong-game", message, place, hint)
    found = list(map(_comment, marks))
    file = COMMENTS.update(job, lambda kept: [*kept, *(Counter(found) - Counter(kept)).elements()])
    subjects = Subjects(contents_of(job, located_errors(job)))
    listed = [(comment, subjects.standing(comment.subject)) for comment in found]
    return CommentsResult(job.game.title, file, listed, job.problems.errors)


def _comment(mark: ReviewMark) -> Comment:
    subject = subject_under(mark.spots, [area for key in mark.keys for area in key.areas])
    number, language = next(((key.round, key.language) for key in mark.keys), (0, ""))
    said = mark.kind, mark.author, mark.text, mark.quote, mark.reply_to
    return Comment(*said, mark.page, number, language, subject)
