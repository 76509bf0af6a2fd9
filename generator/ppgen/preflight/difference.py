"""Where two faces differ: the areas, and the words."""

from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from ppgen.model.bounds import Bounds
from ppgen.model.face import DRAWINGS, Face
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Rect, merged
from ppgen.model.inside import PrintedWord
from ppgen.preflight.appearance import changed_areas
from ppgen.preflight.printed import printed_words

_CONTEXT = 2  # words on each side of an edit
_LARGE = 0.1  # of the face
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


def difference(old: Face, new: Face, prints: Fingerprints, bounds: Bounds) -> Difference:
    before, after = (_parts(face, prints, bounds) for face in (old, new))
    was, now = printed_words(old), printed_words(new)
    lacking = _lacking(before, after), _lacking(after, before)
    gone, come = (Marked(merged(areas, _NEAR), []) for areas in _narrowed(lacking, old, new))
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


def _edit(was: list[PrintedWord], old: slice, now: list[PrintedWord], new: slice) -> Edit:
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
    return areas


def _narrowed(lacking: tuple[list[Rect], ...], old: Face, new: Face) -> tuple[list[Rect], ...]:
    """A large part, such as a picture or a panel, is marked only where it prints differently."""

    def is_large(area: Rect) -> bool:
        return area.width * area.height > _LARGE * new.size.width * new.size.height

    if old.size != new.size or not any(is_large(area) for areas in lacking for area in areas):
        return lacking
    changed = changed_areas(old, new, _NEAR)

    def within(area: Rect) -> list[Rect]:
        return [on for spot in changed if (on := spot.overlap(area))]

    return tuple(
        [
            spot
            for area in areas
            for spot in (within(area) if changed and is_large(area) else [area])
        ]
        for areas in lacking
    )
