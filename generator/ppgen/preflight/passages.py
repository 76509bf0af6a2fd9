"""The text of a face, box by box, as a reader meets it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppgen.model.face import PICTURED, Face, Group, Item, Source, Text
from ppgen.model.geometry import IDENTITY, Matrix, Rect, union
from ppgen.model.units import POINT
from ppgen.preflight.printed import insides

ICON = "◆"


class Passage(NamedTuple):
    text: str
    area: Rect
    source: Source | None


def passages(face: Face) -> list[Passage]:
    """Lines are joined, and so are words that ppgen divided. An icon among the words is `ICON`."""
    found: list[Passage] = []
    last: Text | None = None
    icons, space = "", IDENTITY
    for item, matrix in _inline(face.items, IDENTITY):
        if isinstance(item, Group):
            icons += ICON
            continue
        if not (ink := item.ink):
            continue
        area = matrix.bounds(ink)
        reach = area.grown(2 * item.size * POINT * matrix.scale)
        if last and _box(last) == _box(item) and reach.overlap(found[-1].area):
            text, before, source = found.pop()
            joint = f" {icons} " if icons else _joint(last, item, matrix == space)
            text = text[:-1].rstrip("\xad") if _is_divided(last) and not icons else text + joint
            found.append(Passage(text + item.string, union([before, area]), source))
        else:
            found += [Passage(icons, area, None)] if icons else []
            found.append(Passage(item.string, area, item.source))
        last, icons, space = item, "", matrix
    found += [found[-1]._replace(text=icons, source=None)] if icons and found else []
    found += _in_pictures(face)
    return [passage._replace(text=" ".join(passage.text.split())) for passage in found]


def _in_pictures(face: Face) -> list[Passage]:
    """A PDF or an SVG has no boxes, so a passage is a run of words of one size that stand close."""
    found: list[Passage] = []
    size = 0.0
    for word in (word for inside in insides(face) for word in inside.words()):
        passage = Passage(word.text, word.area, word.source)
        is_near = found and word.area.grown(word.size * POINT).overlap(found[-1].area)
        if is_near and abs(word.size - size) < 0.1:
            text, area, source = found.pop()
            passage = Passage(f"{text} {word.text}", union([area, word.area]), source)
        found.append(passage)
        size = word.size
    return found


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


def _inline(items: Sequence[Item], matrix: Matrix) -> Iterator[tuple[Text | Group, Matrix]]:
    for item in items:
        if isinstance(item, Text) or (isinstance(item, Group) and item.role == "icon"):
            yield item, matrix
        elif isinstance(item, Group) and item.role not in PICTURED:
            yield from _inline(item.items, item.matrix.then(matrix))
