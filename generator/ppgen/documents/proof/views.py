"""The pieces as color-blind players see them, and as a black-and-white printer prints them."""

import zlib
from collections.abc import Collection, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from ppgen.documents.proof.book import LABEL, SMALL, Book, look
from ppgen.documents.proof.pieces import ShownDesign, shown_of
from ppgen.documents.proof.plates import plate
from ppgen.ink.recolor import grayscale, recolorer
from ppgen.layout.blocks import Block, joined
from ppgen.model.face import Face, Image, Leaf, Piece, colors_of, leaves
from ppgen.model.identity import by_identity
from ppgen.model.item_map import Recoloring
from ppgen.model.paint import Color
from ppgen.model.picture import Picture, encoded_picture, picture_of
from ppgen.model.words import say
from ppgen.preflight.contents import Contents
from ppgen.preflight.vision import DEFICIENCIES, simulated

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

_LABELS, _GAP, _HIGHEST, _WIDEST = 23.0, 1.5, 20.0, 38.0
_MOST_STRIPS = 3
_TITLE = look(8, bold=True)
_PIXELS = 320


class _Run(NamedTuple):
    """Faces of one component, side by side in a strip from `x`."""

    title: str
    faces: list[Face]
    scale: float
    x: float
    width: float


def add_views(book: Book, contents: Contents, urgent: Collection[Piece]) -> None:
    """`urgent` are the pieces to show first."""
    reduce = _reducer()
    views = {"designed": Recoloring()}
    for name in DEFICIENCIES:
        color, pixels = partial(simulated, deficiency=name), partial(_seen, deficiency=name)
        views[name] = recolorer(color, pixels)
    views["grayscale"] = grayscale()
    for runs in _strips(book, contents, urgent):
        runs = [run._replace(faces=[reduce.face(face) for face in run.faces]) for run in runs]
        titles = [book.line(run.title, _TITLE, run.width).at(run.x, 0) for run in runs]
        rows = [_row(book, name, view, runs) for name, view in views.items()]
        strip = joined([Block(3.5, tuple(titles)), *rows], _GAP)
        book.standard_section("vision", strip.height)
        book.add(strip, gap=5)


def _strips(book: Book, contents: Contents, urgent: Collection[Piece]) -> list[list[_Run]]:
    strips: list[list[_Run]] = []
    x = book.width
    for component, designs in contents.items():
        if not designs:
            continue
        size = designs[0].piece.front.size
        scale = min(_HIGHEST / size.height, _WIDEST / size.width, 1)
        pitch = size.width * scale + _GAP
        most = int((book.width - _LABELS + _GAP) // pitch) * _MOST_STRIPS
        faces, total = _chosen(shown_of(book, component, designs), urgent, most)
        title = component.title
        if len(faces) < total:
            title = say("proof.sample", name=title, count=len(faces), total=total)
        least = min(book.measure(title, _TITLE) + _GAP + 0.1, 45)
        while faces:
            if x + max(pitch, least) > book.width + _GAP:
                strips.append([])
                x = _LABELS
            count = min(len(faces), int((book.width + _GAP - x) // pitch))
            width = max(count * pitch, least) - _GAP
            strips[-1].append(_Run(title, faces[:count], scale, x, width))
            faces, x = faces[count:], x + width + 4
    return strips


def _row(book: Book, name: str, view: Recoloring, runs: list[_Run]) -> Block:
    lines = enumerate(say(f"view.{name}").splitlines())
    label = joined([book.line(text, SMALL if index else LABEL, _LABELS) for index, text in lines])
    height = max(7, *(run.faces[0].size.height * run.scale for run in runs))
    items = [
        plate(book, view.face(face), run.scale).at(
            run.x + index * (face.size.width * run.scale + _GAP), 0
        )
        for run in runs
        for index, face in enumerate(run.faces)
    ]
    return Block(height, (label.at(0, (height - label.height) / 2), *items))


def _chosen(
    shown: Sequence[ShownDesign], urgent: Collection[Piece], most: int
) -> tuple[list[Face], int]:
    """One face for each set of colors, and the number of all faces.

    If those are too many: the urgent ones, and then each that adds the most colors.
    """
    faces = [(each.designs[-1], face) for each in shown for _, face in each.sides]
    paints = by_identity(_paints)
    firsts: dict[frozenset[object], int] = {}
    for key, (_, face) in enumerate(faces):
        palette = frozenset().union(*(paints(leaf) for leaf, _, _ in leaves(face.items)))
        firsts.setdefault(palette, key)
    waiting = {key: palette for palette, key in firsts.items() if palette}
    chosen = [key for key, (design, _) in enumerate(faces) if design.piece in urgent][:most]
    seen: set[object] = set().union(*(waiting.pop(key, ()) for key in chosen))
    while waiting and len(chosen) < most:
        chosen.append(max(waiting, key=lambda key: len(waiting[key] - seen)))
        seen |= waiting.pop(chosen[-1])
    return [faces[key][1] for key in sorted(chosen)], len(faces)


def _paints(leaf: Leaf) -> set[object]:
    """Its picture, or its colors other than grays."""
    if isinstance(leaf, Image):
        return set() if leaf.picture.mode == "L" else {leaf.picture}
    return {color for color in colors_of(leaf) if max(color[:3]) - min(color[:3]) > 0.04}


def _reducer() -> Recoloring:
    """Thumbnails need few pixels, and each is stored five times."""

    @cache
    def small(picture: Picture) -> Picture:
        try:
            bitmap = picture.bitmap()
            bitmap.thumbnail((_PIXELS, _PIXELS))
            return picture_of(bitmap)
        except (OSError, ValueError):  # damaged pixels, of which a PDF viewer shows what it can
            return encoded_picture((1, 1), "L", "zlib", zlib.compress(b"\x80"))

    return Recoloring(picture=small)


def _seen(bitmap: "Bitmap", deficiency: str) -> "Bitmap":
    from PIL import ImageFilter

    return bitmap.filter(ImageFilter.Color3DLUT(17, _table(deficiency)))


@cache
def _table(deficiency: str) -> list[float]:
    steps = [step / 16 for step in range(17)]
    colors = (Color(red, green, blue) for blue in steps for green in steps for red in steps)
    return [channel for color in colors for channel in simulated(color, deficiency)[:3]]
