"""Keeps the clipped words of a PDF's page off a proof.

They would lie unseen over other pieces, where a viewer finds, selects and highlights them.
"""

import io
import math
from functools import cache, partial

from ppgen.model.face import Face, Item
from ppgen.model.item_map import Recoloring
from ppgen.model.picture import Picture, encoded_picture
from ppgen.preflight.appearance import own_items, page_on

_BLEED_PER_MM, _CARD_PER_MM = 4, 12
_SLUG = 15.0  # millimeters: a file's name among the crop marks is no reason to give up vectors
_LONGEST_SIDE = 4000  # pixels


def without_unseen_words(face: Face) -> tuple[Item, ...]:
    """Mirrored bleed becomes pixels, and so does a card that shares its page with other words."""
    if not (page := page_on(face)):
        return face.items
    area, own = page.inside.area.grown(_SLUG), own_items(face)
    is_alone = all(word.area.overlap(area) for word in page.inside.read().words)
    per_mm = (_BLEED_PER_MM if is_alone else _CARD_PER_MM) * page.matrix.scale
    pixels = Recoloring(picture=cache(partial(_in_pixels, per_mm=per_mm)))
    return tuple(
        item if is_alone and item in own else pixels.face(Face(face.size, (item,))).items[0]
        for item in face.items
    )


def _in_pixels(picture: Picture, per_mm: float) -> Picture:
    if not (picture.inside and picture.inside.draw):
        return picture
    area, data = picture.inside.area, io.BytesIO()
    per_mm = min(per_mm, _LONGEST_SIDE / max(area[2:]))
    size = math.ceil(area.width * per_mm), math.ceil(area.height * per_mm)
    picture.inside.draw(area, size).convert("RGB").save(data, "JPEG", quality=90, subsampling=0)
    return encoded_picture(size, "RGB", "jpeg", data.getvalue())
