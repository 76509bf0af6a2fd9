"""The words that a face prints, and their places: ppgen's own, and those of a PDF or an SVG."""

from collections.abc import Iterator
from typing import NamedTuple

from ppgen.model.face import PICTURED, Face, Group, Image, Leaf, Source, Text, leaves
from ppgen.model.geometry import IDENTITY, Matrix, Rect, bounds, onto, union
from ppgen.model.inside import Inside, PrintedPicture, PrintedWord
from ppgen.model.units import POINT

ICON = "◆"
_UNREAD = tuple(role for role in PICTURED if role != "art")
_NEVER_READ = tuple(role for role in _UNREAD if role != "icon")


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


class Passage(NamedTuple):
    text: str
    area: Rect
    source: Source | None


def printed_words(face: Face, icons: bool = False) -> list[PrintedWord]:
    """In the order of printing, in the face's millimeters, with the lines numbered from 1.

    Patterns and the pictures of other pieces are not read, and pixels cannot be. With `icons`,
    each icon among ppgen's words is a word too, whose text is its lettering, if it has any.
    """
    reader = _Reader()
    for leaf, matrix, groups in leaves(face.items, skip=_NEVER_READ if icons else _UNREAD):
        if icon := next((group for group in groups if group.role == "icon"), None):
            reader.add_icon(icon, leaf, matrix)
        elif isinstance(leaf, Text):
            reader.add_text(leaf, matrix, next((g for g in groups if g.reading), None))
        elif isinstance(leaf, Image) and (placed := _placed(leaf, matrix, groups, face)):
            reader.add_picture(placed)
    return reader.words


def passages(face: Face) -> list[Passage]:
    """Its words box by box, with lines and divided words joined. An icon among them is `ICON`."""
    found: list[Passage] = []
    icons, last = "", None
    for word in printed_words(face, icons=True):
        if word.is_icon:
            icons += ICON
            continue
        if last and word.joint is not None:
            text, area, source = found.pop()
            if last.divided and not icons:
                text = text[:-1].rstrip("\xad")
            else:
                text += f" {icons} " if icons else word.joint
            found.append(Passage(text + word.text, union([area, word.area]), source))
        else:
            found += [Passage(icons, word.area, None)] if icons else []
            found.append(Passage(word.text, word.area, word.source))
        icons, last = "", word
    found += [Passage(icons, found[-1].area, None)] if icons and found else []
    return [passage._replace(text=" ".join(passage.text.split())) for passage in found]


class _Reader:
    """Gives each word its line, and its joint with the word before."""

    def __init__(self) -> None:
        self.words: list[PrintedWord] = []
        self._line, self._line_key = 0, object()
        self._icon: tuple[Group, Leaf] | None = None  # the last, and its first leaf
        self._text: tuple[Text, Matrix] | None = None  # the last that had a word
        self._is_spaced = True
        self._passage: Rect | None = None

    def add_text(self, text: Text, matrix: Matrix, curve: Group | None) -> None:
        """Along a curve, each letter is a text of its own."""
        key = curve or (text.y, matrix, text.source and text.source.box)
        is_begun = curve and key == self._line_key and not self._is_spaced
        self._on_line(key)
        for count, word in enumerate(_own_words(text, matrix, self._line)):
            if is_begun and self.words:
                self.words.append(_joined(self.words.pop(), word))
                self._passage = union([self._passage or word.area, word.area])
            elif count:
                self._add(word, " ")
            elif self._text and _box(self._text[0]) == _box(text) and self._is_near(word, 2):
                last, space = self._text
                is_spaced = self._is_spaced or text.string[:1].isspace()
                self._add(word, " " if is_spaced else _joint(last, text, space == matrix))
            else:
                self._add(word, None)
            self._text = text, matrix
        self._is_spaced, self._icon = text.string[-1:].isspace(), None

    def add_picture(self, placed: PlacedInside) -> None:
        """A PDF or an SVG has no boxes: a passage is words of one size that stand close."""
        self._line_key = self._text = self._passage = self._icon = None
        for word in placed.words():
            self._on_line(word.line)
            goes_on = self._is_near(word, 1) and abs(word.size - self.words[-1].size) < 0.1
            self._add(word._replace(line=self._line), " " if goes_on else None)

    def add_icon(self, icon: Group, leaf: Leaf, matrix: Matrix) -> None:
        """It comes leaf by leaf, and its first leaf comes again if the icon is repeated."""
        if not self._icon or self._icon[0] is not icon or self._icon[1] is leaf:
            self._icon = icon, leaf
            area = Rect(*matrix.apply(0, 0), 0, 0)
            self.words.append(PrintedWord("", area, 0, self._line, is_icon=True))
        for word in _own_words(leaf, matrix, self._line) if isinstance(leaf, Text) else ():
            letters = f"{self.words[-1].text} {word.text}".lstrip()
            self.words[-1] = word._replace(text=letters, is_icon=True)

    def _on_line(self, key: object) -> None:
        self._line, self._line_key = self._line + (key != self._line_key), key

    def _is_near(self, word: PrintedWord, ems: float) -> bool:
        reach = word.area.grown(ems * word.size * POINT)
        return bool(self._passage and reach.overlap(self._passage))

    def _add(self, word: PrintedWord, joint: str | None) -> None:
        before = [self._passage] if self._passage and joint is not None else []
        self._passage = union([*before, word.area])
        self.words.append(word._replace(joint=joint))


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
    return word._replace(text=word.text + letter.text, area=union([word.area, letter.area]))


def _own_words(text: Text, matrix: Matrix, line: int) -> Iterator[PrintedWord]:
    em, x, start, letters = text.size * POINT, text.x, text.x, ""
    size, font = text.size * matrix.scale, text.font.name + "-Oblique" * bool(text.font.slant)
    for count, word in enumerate(text.words, 1):
        letters += word.text
        x += word.width * em
        if word.text[-1:].isspace() or count == len(text.words):
            area = Rect(start, text.y - 0.8 * em, x - start - word.tail * em, em)
            if letters.strip():
                own = letters.strip(), matrix.bounds(area), size, line, font, text.source
                yield PrintedWord(*own, divided=count == len(text.words) and _is_divided(text))
            start, letters = x, ""


def _is_divided(text: Text) -> bool:
    """Whether it ends in a hyphen that ppgen added, to divide a word."""
    return bool(text.words[1:] and text.words[-2].hyphen and text.words[-1].text == "-")


def _box(text: Text) -> object:
    return text.source and (text.source.box, text.source.box.column)


def _joint(last: Text, text: Text, in_one_space: bool) -> str:
    em = last.size * POINT
    end = last.x + sum(word.width for word in last.words) * em
    if in_one_space and abs(text.y - last.y) < em / 2:
        return "" if abs(text.x - end) < em / 8 else " "
    return "" if last.string[-2:-1].isalpha() and last.string.endswith(("-", "\xad")) else " "
