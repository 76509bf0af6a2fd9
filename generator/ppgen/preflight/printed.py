"""The words that a face prints, and their places: ppgen's own, and those of a PDF or an SVG."""

from collections.abc import Iterator
from typing import NamedTuple

from ppgen.model.face import PICTURED, Face, Group, Image, Source, Text, leaves
from ppgen.model.geometry import IDENTITY, Matrix, Rect, bounds, onto, union
from ppgen.model.inside import Inside, PrintedPicture, PrintedWord
from ppgen.model.units import POINT

_UNREAD = tuple(role for role in PICTURED if role != "art")


class PlacedInside(NamedTuple):
    """`matrix` takes what is inside a picture to the face, where `window` of it shows."""

    inside: Inside
    matrix: Matrix
    window: Rect
    source: Source | None

    def words(self) -> Iterator[PrintedWord]:
        for word in self.inside.read().words:
            area = self.matrix.bounds(word.area)
            if area.grown(0.01).overlap(self.window.grown(-0.1)):
                size = word.size * self.matrix.scale
                yield word._replace(area=area, size=size, source=self.source)

    def pictures(self) -> Iterator[PrintedPicture]:
        for area, pixels, dpi in self.inside.read().pictures:
            if shown := self.matrix.bounds(area).overlap(self.window.grown(-0.3)):
                yield PrintedPicture(shown, pixels, dpi / self.matrix.scale)


def printed_words(face: Face) -> list[PrintedWord]:
    """In the order of printing, in the face's millimeters, with the lines numbered from 1.

    Icons, patterns and the pictures of other pieces are not read, and pixels cannot be.
    """
    words: list[PrintedWord] = []
    line, last, spaced = 0, object(), True
    for leaf, matrix, groups in leaves(face.items, skip=_UNREAD):
        if isinstance(leaf, Text) and (curve := next((g for g in groups if g.reading), None)):
            line, is_begun, last = line + (curve is not last), curve is last and not spaced, curve
            spaced = leaf.string.isspace()
            for letter in _own_words(leaf, matrix, line):
                words.append(_joined(words.pop(), letter) if is_begun and words else letter)
        elif isinstance(leaf, Text):
            key = leaf.y, matrix, leaf.source and leaf.source.box
            line, last = line + (key != last), key
            words += _own_words(leaf, matrix, line)
        elif isinstance(leaf, Image) and (placed := _placed(leaf, matrix, groups, face)):
            last = None
            for word in placed.words():
                line, last = line + (word.line != last), word.line
                words.append(word._replace(line=line))
    return words


def insides(face: Face) -> Iterator[PlacedInside]:
    """The pictures on it that can be read."""
    for leaf, matrix, groups in leaves(face.items, skip=_UNREAD):
        if isinstance(leaf, Image) and (placed := _placed(leaf, matrix, groups, face)):
            yield placed


def _placed(
    image: Image, matrix: Matrix, groups: tuple[Group, ...], face: Face
) -> PlacedInside | None:
    if not (inside := image.picture.inside):
        return None
    window, outer, source = matrix.bounds(image.rect).overlap(face.trim), IDENTITY, image.source
    for group in groups:
        outer, source = group.matrix.then(outer), group.source or source
        if window and group.clip:
            window = window.overlap(outer.bounds(bounds(group.clip)))
    matrix = onto(inside.area, image.rect).then(matrix)
    return PlacedInside(inside, matrix, window, source) if window else None


def _joined(word: PrintedWord, letter: PrintedWord) -> PrintedWord:
    """Along a curve, each letter is a text of its own."""
    return word._replace(text=word.text + letter.text, area=union([word.area, letter.area]))


def _own_words(text: Text, matrix: Matrix, line: int) -> Iterator[PrintedWord]:
    em, x, start, letters = text.size * POINT, text.x, text.x, ""
    size = text.size * matrix.scale
    for count, word in enumerate(text.words, 1):
        letters += word.text
        x += word.width * em
        if word.text[-1:].isspace() or count == len(text.words):
            area = Rect(start, text.y - 0.8 * em, x - start - word.tail * em, em)
            if letters.strip():
                yield PrintedWord(letters.strip(), matrix.bounds(area), size, line, "", text.source)
            start, letters = x, ""
