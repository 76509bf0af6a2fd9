"""What a reviewer's comment is, and how it names its piece from one proof to the next."""

from typing import NamedTuple

from ppgen.model.problems import Place


class Subject(NamedTuple):
    """A piece as a proof showed it, with enough to know it again after an edit.

    `neighbors` is a hash of the names of the rows before and after its own, and `same_name` counts
    the rows of its name. Where a row's copies differ, as numbered ones do, `copy` counts them from
    0. A `side` of "shared" is a back that several have, with its own digest.

    A PDF's page has only its position for a name, and a digest that moves with the file's fonts.
    So it also has a `look`, and short hashes of its `words`, of which no other page had more than
    `common`. A row that shares its name has the `words` that set it apart from the others.
    """

    component: str
    piece: str
    side: str
    digest: str
    neighbors: str
    same_name: int
    file: str | None
    line: int | None
    cell: str | None
    look: str = ""
    words: str = ""
    common: int = 0
    copy: int = 0

    @property
    def place(self) -> Place | None:
        return Place(self.file, self.line, self.cell) if self.file else None

    def at(self, place: Place | None) -> "Subject":
        return self._replace(file=place.file, line=place.line, cell=place.cell) if place else self


class Comment(NamedTuple):
    """`quote` has the words under a mark. `reply_to` is the text of the comment that it answers.

    It has no `subject` if it lies on no one piece. `round` is 0 if its page is no proof's.
    """

    kind: str
    author: str
    text: str
    quote: str
    reply_to: str | None
    page: int
    round: int
    language: str
    subject: Subject | None
