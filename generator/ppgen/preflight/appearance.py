"""Faces by how they look in print, however their pictures and pages were saved."""

import math
from hashlib import sha256
from typing import NamedTuple

from ppgen.model.face import Face, Group, Image, Item
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Point, Rect, merged, onto
from ppgen.model.picture import Bitmap, Picture
from ppgen.preflight.printed import PlacedInside, insides, printed_words

_PER_MM = 6
_LONGEST_SIDE = 2400  # pixels
# Levels out of 255: between two drawings of one thing, in the same place on a page and in another.
_SAME, _MOVED = 3, 40
_PLAIN, _FAINT = 40, 5  # a change that shows in one pixel, and one that shows over a square


def page_on(face: Face) -> PlacedInside | None:
    """The PDF's page that is all there is to the face."""
    match own_items(face):
        case [Group(items=[Image()], role="", opacity=1, mask=())]:
            return next((placed for placed in insides(face) if placed.inside.draw), None)
    return None


def own_items(face: Face) -> tuple[Item, ...]:
    """Without shadows, and so without the bleed that was made for an outside card."""
    return tuple(i for i in face.items if not (isinstance(i, Group) and i.role == "shadow"))


def drawn(face: Face, bleed: float = 0, per_mm: float = _PER_MM) -> Bitmap:
    """A PDF's page is drawn straight from its file, and is white where the file has no bleed."""
    from PIL import Image as Pillow

    paper = face.trim.grown(bleed)
    per_mm = min(per_mm, _LONGEST_SIDE / max(paper[2:]))
    if not (page := page_on(face)) or not page.inside.draw:
        from ppgen.render.png import face_bitmap

        return face_bitmap(face, per_mm * 25.4, bleed)
    area = page.matrix.inverse().bounds(paper)
    size = [max(1, round(side * per_mm * page.matrix.scale)) for side in area[2:]]
    bitmap = page.inside.draw(area, (size[0], size[1]))
    if not page.inside.area.contains(area, 0.01):
        x, y, width, height = onto(area, Rect(0, 0, *size)).bounds(page.inside.area)
        box = math.ceil(x), math.ceil(y), math.floor(x + width), math.floor(y + height)
        bitmap, own = Pillow.new("RGB", bitmap.size, "white"), bitmap.crop(box)
        bitmap.paste(own, box[:2])
    turn = round(math.degrees(math.atan2(page.matrix.b, page.matrix.a)))
    return bitmap.rotate(-turn, expand=True) if turn else bitmap


def look_of(*faces: Face | None) -> str:
    """Equal for a PDF's pages that were exported again unchanged. Empty for any other faces.

    Another PDFium may draw other pixels, so this may excuse a change of digest, and proves none.
    """
    sides = [face for face in faces if face]
    if not sides or not all(map(page_on, sides)):
        return ""
    return sha256(b"".join(drawn(face).tobytes() for face in sides)).hexdigest()[:12]


def thumbnail(bitmap: Bitmap, side: int = 16) -> Bitmap:
    from PIL.Image import Resampling

    return bitmap.resize((side, side), Resampling.BOX)


class _Seen(NamedTuple):
    face: Face
    corner: Point
    thumbnail: Bitmap
    key: str


class Appearances(Fingerprints):
    """Equal for what prints alike. They come from pixels, so they hold for one run alone."""

    def __init__(self, with_bleed: bool = True) -> None:
        super().__init__()
        self._with_bleed = with_bleed
        self._pixels: dict[str, str] = {}
        self._pages: dict[object, list[_Seen]] = {}
        self._last: tuple[Face, Bitmap] | None = None

    def item(self, item: Item) -> str:
        if not isinstance(item, Image):
            return super().item(item)
        if (digest := item.picture.digest) not in self._pixels:
            self._pixels[digest] = _pixel_digest(item.picture)
        return " ".join(f"{length:.3f}" for length in item.rect) + self._pixels[digest]

    def _face(self, face: Face) -> str:
        if not (page := page_on(face)):
            return super()._face(face)
        words = "".join(sorted("".join(word.text for word in printed_words(face))))
        others = self._pages.setdefault((face.size, face.cut, words), [])
        bitmap, corner = self._drawn(face), page.matrix.inverse().bounds(face.trim)[:2]
        small = thumbnail(bitmap)
        for other in others:
            moved = math.dist(corner, other.corner) > 0.001
            if _apart(small, other.thumbnail) <= (8 if moved else _SAME):
                if not self._last or self._last[0] is not other.face:
                    self._last = other.face, self._drawn(other.face)
                if _apart(bitmap, self._last[1], moved) <= (_MOVED if moved else _SAME):
                    return other.key
        others.append(_Seen(face, corner, small, Fingerprints().face(face)))
        return others[-1].key

    def _drawn(self, face: Face) -> Bitmap:
        return drawn(face, face.bleed * self._with_bleed)


def _pixel_digest(picture: Picture) -> str:
    if picture.inside and picture.inside.draw:
        size = -(-picture.width // 3), -(-picture.height // 3)
        bitmap = picture.inside.draw(picture.inside.area, size)
    elif (bitmap := picture.bitmap()).mode == "RGBA":
        bitmap = bitmap.convert("RGBa")  # what lies under clear pixels does not print
    elif bitmap.mode == "L":
        bitmap = bitmap.convert("RGB")
    return sha256(f"{bitmap.size} {bitmap.mode}".encode() + bitmap.tobytes()).hexdigest()


def _apart(one: Bitmap, other: Bitmap, softly: bool = False) -> int:
    from PIL import ImageChops, ImageFilter

    if one.size != other.size:
        return 255
    if softly:
        one, other = (each.filter(ImageFilter.BoxBlur(2)) for each in (one, other))
    counts = ImageChops.difference(one, other).histogram()  # band after band
    return max(index % 256 for index, count in enumerate(counts) if count)


def changed_areas(old: Face, new: Face, gap: float) -> list[Rect]:
    """Where two faces of one size print differently. A JPEG's noise counts only if it is all."""
    import numpy as np

    before, after = (np.asarray(drawn(face), np.int16) for face in (old, new))
    if before.shape != after.shape:
        return []
    apart, side = np.abs(before - after).max(axis=2), _PER_MM
    rows, columns = (-(-length // side) for length in apart.shape)
    padded = np.pad(apart, [(0, -length % side) for length in apart.shape])
    squares = padded.reshape(rows, side, columns, side)
    most = squares.max(axis=(1, 3))
    changed = (most > _PLAIN) | (squares.mean(axis=(1, 3)) > _FAINT)
    changed = changed if changed.any() else most > 0
    step, runs = side * new.size.width / apart.shape[1], []
    for row, flags in enumerate(changed):
        ends = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
        spans = zip(ends[::2], ends[1::2], strict=True)
        runs += [Rect(a * step, row * step, (b - a) * step, step) for a, b in spans]
    return [on for area in merged(runs, gap) if (on := area.overlap(new.trim))]
