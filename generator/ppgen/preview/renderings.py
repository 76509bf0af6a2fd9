"""Faces and sheets, named by their content and drawn when a browser asks."""

import io
import math
from collections.abc import Callable, Container
from functools import partial
from hashlib import sha256

from ppgen.impose.sheet import Side
from ppgen.model.face import Face, Group
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.page import Page, page_of
from ppgen.model.units import INCH, Size
from ppgen.pipeline.print_files import side_items
from ppgen.preview.boxes import PicturedFace
from ppgen.render.pdf import pdf_bytes
from ppgen.render.png import pdf_bitmaps
from ppgen.text.lettering import Letterer

_MOST_PIXELS = 16_000_000


def in_gray(page: Page) -> Page:
    from ppgen.ink.recolor import grayscale

    return page._replace(items=grayscale().items(page.items))


class Renderings:
    """A name stands for one picture for good, so a browser never fetches it twice.

    `salt` keeps the names apart from those of an earlier preview at the same address.
    `shown` has the faces in each side of each tile, by `entry/tile/side`.
    """

    def __init__(self, salt: str, gray: bool) -> None:
        self._salt, self.gray = salt, gray
        self.shown: dict[str, list[PicturedFace]] = {}
        self._prints = Fingerprints()
        self._pages: dict[str, tuple[Callable[[], Page], bool]] = {}

    def face(self, face: Face) -> str:
        """The name of its picture, which includes the bleed."""
        name = self._name(self._prints.face(face), face.bleed)
        self._pages[name] = partial(page_of, face, face.bleed), self.gray
        return name

    def side(self, side: Side, paper: Size, letterer: Letterer) -> str:
        placed = [
            self.face(face) + self._prints.item(Group((), matrix, clip))
            for face, matrix, clip, _ in side.placements
            if isinstance(face, Face)
        ]
        name = self._name(placed, self._prints.item(Group(side.marks)), side.labels, paper)
        self._pages[name] = (lambda: Page(paper, side_items(side, letterer))), self.gray
        return name

    def _name(self, *parts: object) -> str:
        return sha256(ascii((self._salt, self.gray, parts)).encode()).hexdigest()[:20]

    def keep(self, names: Container[str], entries: Container[str]) -> None:
        """Forgets all but these pictures, and what these entries show."""
        self.shown = {at: s for at, s in self.shown.items() if at.rsplit("/", 2)[0] in entries}
        self._pages = {name: page for name, page in self._pages.items() if name in names}
        self._prints = Fingerprints()

    def png(self, name: str, width: int) -> bytes | None:
        """`width` is in pixels. None if there is no such picture."""
        if name not in self._pages:
            return None
        make, gray = self._pages[name]
        page = in_gray(make()) if gray else make()
        scale = min(width / page.size.width, math.sqrt(_MOST_PIXELS / math.prod(page.size)))
        [bitmap] = pdf_bitmaps(pdf_bytes([page]), scale * INCH)
        file = io.BytesIO()
        bitmap.save(file, "PNG", compress_level=1)
        return file.getvalue()
