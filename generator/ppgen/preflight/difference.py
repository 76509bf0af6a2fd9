"""Where two faces differ: the areas, and the words."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ppgen.model.bounds import Bounds
from ppgen.model.face import DRAWINGS, PICTURED, Face, Source, Text, leaves
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Rect, merged
from ppgen.model.units import POINT

_CONTEXT = 2  # words on each side of an edit
_NEAR = 2.0  # areas this many millimeters apart are marked as one


class Marked(NamedTuple):
    """On one face: all that the other lacks, and the words among it."""

    areas: list[Rect]
    words: list[Rect]


class Edit(NamedTuple):
    """`field` is the name that the text's box shows, if it shows just one."""

    field: str
    before: str
    old: str
    new: str
    after: str


class Difference(NamedTuple):
    old: Marked
    new: Marked
    edits: list[Edit]


class _Word(NamedTuple):
    text: str
    area: Rect
    source: Source | None


def difference(old: Face, new: Face, prints: Fingerprints, bounds: Bounds) -> Difference:
    before, after = (_parts(face, prints, bounds) for face in (old, new))
    was, now = list(_words(old)), list(_words(new))
    gone, come = Marked(_lacking(before, after), []), Marked(_lacking(after, before), [])
    if not gone.areas and not come.areas:  # the same parts, in another order or another shape
        gone, come = Marked([old.trim], []), Marked([new.trim], [])
    edits = []
    matcher = SequenceMatcher(None, [w.text for w in was], [w.text for w in now], False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            gone.words.extend(word.area for word in was[start:end])
            come.words.extend(word.area for word in now[new_start:new_end])
            edits.append(_edit(was, slice(start, end), now, slice(new_start, new_end)))
    return Difference(gone, come, edits)


def _edit(was: list[_Word], old: slice, now: list[_Word], new: slice) -> Edit:
    """With a few of the words around it, from the same box."""
    sources = {word.source for word in now[new] or was[old]}
    words, span = (now, new) if now[new] else (was, old)
    before = words[max(0, span.start - _CONTEXT) : span.start]
    after = words[span.stop : span.stop + _CONTEXT]
    near = [[word for word in side if word.source in sources] for side in (before, after)]
    parts = near[0], was[old], now[new], near[1]
    source = words[span.start].source
    field = source.field if source and len(sources) == 1 else ""
    return Edit(field, *(" ".join(word.text for word in part) for part in parts))


def _words(face: Face) -> Iterator[_Word]:
    for text, matrix, _ in leaves(face.items, skip=PICTURED):
        if not isinstance(text, Text):
            continue
        em, x, start, letters = text.size * POINT, text.x, text.x, ""
        for count, word in enumerate(text.words, 1):
            letters += word.text
            x += word.width * em
            if word.text[-1:].isspace() or count == len(text.words):
                area = Rect(start, text.y - 0.8 * em, x - start - word.tail * em, em)
                if letters.strip():
                    yield _Word(letters.strip(), matrix.bounds(area), text.source)
                start, letters = x, ""


def _parts(face: Face, prints: Fingerprints, bounds: Bounds) -> list[tuple[str, Rect]]:
    """Each leaf and each drawing, as its fingerprint and its place on the face."""
    parts = bounds.parts(face.items, lambda group: group.role in DRAWINGS)
    return [(prints.item(item), on) for item, _, area in parts if (on := area.overlap(face.trim))]


def _lacking(parts: list[tuple[str, Rect]], others: list[tuple[str, Rect]]) -> list[Rect]:
    spare = Counter(key for key, _ in others)
    areas = []
    for key, area in parts:
        spare[key] -= 1
        if spare[key] < 0:
            areas.append(area)
    return merged(areas, _NEAR)
