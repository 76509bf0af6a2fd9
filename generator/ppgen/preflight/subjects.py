"""Which piece a comment is about: on the page that was marked, and in the game as it is now."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from ppgen.game.model import Component
from ppgen.model.face import Face
from ppgen.model.fingerprint import Fingerprints, file_hash
from ppgen.model.geometry import Rect
from ppgen.model.identity import by_identity
from ppgen.model.page_key import KeyedArea
from ppgen.model.problems import Place
from ppgen.model.review import Subject
from ppgen.preflight.appearance import look_of
from ppgen.preflight.contents import Contents, Design
from ppgen.preflight.printed import printed_words

_CLEAR = 0.7  # one piece's share of what a mark covers of all pieces
_MOST_WORDS, _MOST_TWIN_WORDS = 24, 8


def subject_under(spots: Sequence[Rect], areas: Sequence[KeyedArea]) -> Subject | None:
    """None unless the mark is clearly on one piece. Of that piece's areas, the smallest wins."""
    pieces: dict[tuple[str, str, str], list[tuple[float, KeyedArea]]] = {}
    for area in areas:
        if share := sum(_size(spot.overlap(area.rect)) for spot in spots):
            piece = area.subject.component, area.subject.piece, area.subject.digest
            pieces.setdefault(piece, []).append((share, area))
    covered = {piece: max(share for share, _ in found) for piece, found in pieces.items()}
    for piece, most in covered.items():
        if most >= _CLEAR * sum(covered.values()):
            near = (area for share, area in pieces[piece] if share >= most / 2)
            return min(near, key=lambda area: _size(area.rect)).subject
    return None


def _size(rect: Rect | None) -> float:
    return rect.width * rect.height if rect else 0


Listed = list[tuple[Subject, Design]]


class Standing(NamedTuple):
    """What has become of a piece since it was commented on. `place` is where it stands now."""

    state: Literal["unchanged", "changed", "gone", "unplaced"]
    design: Design | None = None
    place: Place | None = None


class Subjects:
    """The pieces of one version of a game."""

    def __init__(self, contents: Contents) -> None:
        self._prints = Fingerprints()
        self._look, self._words = by_identity(look_of), by_identity(_words)
        self._unnumbered = by_identity(_unnumbered_words)
        self._components = {component.name: component for component in contents}
        self._listed = {c.name: self._list(c, designs) for c, designs in contents.items()}
        every = (pair for listed in self._listed.values() for pair in listed)
        self._of = {piece: subject for subject, design in every for piece in design.pieces}

    def of(self, design: Design, side: str = "front") -> Subject:
        subject = self._of[design.piece]._replace(side=side)
        if side != "shared" or not (back := design.piece.back):
            return subject
        return subject._replace(digest=self._prints.face(back), look=self._look(back))

    def standing(self, subject: Subject | None) -> Standing:
        """By how it prints; else by its name; else, renamed, by the pieces on each side of it.

        A PDF's page goes by its words instead of its name, and so do rows that share a name.
        """
        if not subject:
            return Standing("unplaced")
        listed = self._listed.get(subject.component, [])
        sides = [self.of(design, subject.side) for _, design in listed]
        same = [
            pair
            for pair, now in zip(listed, sides, strict=True)
            if subject.digest == now.digest or (subject.look and subject.look == now.look)
        ]
        named = [(now, design) for now, design in listed if now.piece == subject.piece]
        if same:
            found = [pair for pair in same if pair in named][:1] or same[:1]
        elif named and subject.same_name > 1:
            found = self._twin(subject, named)
        elif subject.words and subject.same_name == 1:
            found = self._worded_like(subject, listed)
        elif not named:
            # Removing a row can leave a twin between the names that the row had beside it.
            single = [(s, d) for s, d in listed if s.same_name == 1]
            found = _copies(
                subject, [(s, d) for s, d in single if s.neighbors == subject.neighbors]
            )
        elif named[0][0].same_name == 1:
            found = _copies(subject, named)
        else:
            found = []
        if len(found) != 1:
            return Standing("gone", None, subject.place)
        [(now, design)] = found
        # A paragraph's line, and a shared back's layout, are known only from the proof.
        is_own = subject.side == "shared" or self._components[subject.component].rules
        return Standing(
            "unchanged" if same else "changed", design, subject.place if is_own else now.place
        )

    def has_most(self, subjects: Iterable[Subject | None]) -> bool:
        """Whether most of these fronts are here, by their look or their words and not by name."""
        fronts = {s.digest: s for s in subjects if s and s.side == "front"}.values()
        states = [(self.standing(subject).state, subject.words) for subject in fronts]
        found = sum(s == "unchanged" or (s == "changed" and bool(words)) for s, words in states)
        return 2 * found > len(states)

    def _twin(self, subject: Subject, named: Listed) -> Listed:
        """The row with most of the words that set it apart; else the one that has not moved."""
        words, rows = set(subject.words.split()), _copies(subject, named)
        worded = [(s, d) for s, d in rows if 2 * len(words & self._unnumbered(d)) > len(words)]
        if len(worded) == 1:
            return worded
        stood = subject.place, subject.neighbors, subject.same_name
        return [(s, d) for s, d in worded or rows if (s.place, s.neighbors, s.same_name) == stood]

    def _with_twin_words(self, listed: Listed) -> Listed:
        """Gives rows that share a name the words that no other row of that name prints."""
        rows: dict[tuple[str, Place | None], set[str]] = {}
        for subject, design in listed:
            if subject.same_name > 1:
                rows.setdefault(_row(design), self._unnumbered(design))
        spread = Counter((name, word) for (name, _), words in rows.items() for word in words)
        own = {
            row: " ".join(sorted(w for w in words if spread[row[0], w] == 1)[:_MOST_TWIN_WORDS])
            for row, words in rows.items()
        }
        return [(s._replace(words=own.get(_row(d), "")), d) for s, d in listed]

    def _worded_like(self, subject: Subject, listed: Listed) -> Listed:
        """The one with most of its words: on the same page, or with more than another had."""
        words = set(subject.words.split())
        counts = [len(words & self._words(design.piece.front)) for _, design in listed]
        most = max(counts, default=0)
        best = [pair for pair, count in zip(listed, counts, strict=True) if count == most]
        if 3 * most < len(words):
            return []
        stayed = [pair for pair in best if pair[0].piece == subject.piece]
        return stayed or (best if most > subject.common else [])

    def _list(self, component: Component, designs: Sequence[Design]) -> Listed:
        listed = _listed(component, designs)
        if not component.pages:
            return self._with_twin_words(listed)
        if not component.pages.is_paged:
            return listed
        every = [self._words(design.piece.front) for design in designs]
        spread = Counter(word for words in every for word in words)
        for index, (subject, design) in enumerate(listed):
            rare = set(sorted(every[index], key=lambda word: (spread[word], word))[:_MOST_WORDS])
            common = max((len(rare & o) for n, o in enumerate(every) if n != index), default=0)
            look = look_of(design.piece.front, design.piece.back)
            known = subject._replace(look=look, words=" ".join(sorted(rare)), common=common)
            listed[index] = known, design
        return listed


def _words(face: Face) -> set[str]:
    return {_short_hash(word.text) for word in printed_words(face)}


def _unnumbered_words(design: Design) -> set[str]:
    """Without those that hold the piece's number, which passes to another row when rows move."""
    number = re.compile(rf"(?<!\d)0*{design.piece.number}(?!\d)")
    texts = (word.text for word in printed_words(design.piece.front))
    return {_short_hash(text) for text in texts if not number.search(text)}


def _short_hash(word: str) -> str:
    return file_hash(ascii(word).encode())[:4]


def _copies(subject: Subject, listed: Listed) -> Listed:
    """Of each row, the subject's copy, or the last if the row now has fewer."""
    rows = [list(row) for _, row in groupby(listed, lambda pair: _row(pair[1]))]
    return [row[min(subject.copy, len(row) - 1)] for row in rows]


def _row(design: Design) -> tuple[str, Place | None]:
    return design.piece.name, design.piece.place


def _listed(component: Component, designs: Sequence[Design]) -> Listed:
    rows = [list(row) for _, row in groupby(designs, _row)]
    names = ["", *(row[0].piece.name for row in rows), ""]
    counts, listed = Counter(names[1:-1]), []
    for before, row, after in zip(names, rows, names[2:], strict=False):
        name, neighbors = row[0].piece.name, file_hash(ascii((before, after)).encode())[:8]
        place = row[0].piece.place or component.place
        for copy, design in enumerate(row):
            known = component.name, name, "front", design.digest, neighbors, counts[name]
            listed.append((Subject(*known, *place)._replace(copy=copy), design))
    return listed
