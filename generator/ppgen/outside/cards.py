"""From files and flags to a list of cards."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ppgen.model.face import Path
from ppgen.model.geometry import Rect
from ppgen.model.problems import Problem, error
from ppgen.model.units import CARDS, INCH, PAPERS, Size, millimeters
from ppgen.outside import framing
from ppgen.outside.backs import Pair, paired
from ppgen.outside.copies import copies_of
from ppgen.outside.corners import corner_patches
from ppgen.outside.flags import CardFlags
from ppgen.outside.framing import SLACK, Part, Trim, same_size, size_of
from ppgen.outside.sources import Sources
from ppgen.read.pdf.model import Original

if TYPE_CHECKING:
    from ppgen.outside.sheets import CardSheet

_SHAPE = 0.01  # shapes that differ by less are the same: 63 × 88 mm passes for poker
_USUAL_BLEED = 1.0, 6.5


class CardSide(NamedTuple):
    """The rectangle `area` of an original. `parts`, and `patches` over them, draw it on a card."""

    original: Original
    area: Rect
    parts: tuple[Part, ...]
    patches: tuple[Path, ...] = ()


class Card(NamedTuple):
    """Its sides reach `bleed` beyond `size`. Cards that have the same back share one side."""

    front: CardSide
    back: CardSide | None
    size: Size
    bleed: float
    copies: int


def read_cards(
    job: Sources,
    flags: CardFlags,
    bleed: float = 0,
    with_backs: bool = True,
    sheets: "list[CardSheet] | None" = None,
) -> list[Card]:
    """The cards, size by size. Raises InputError.

    With a grid, `sheets` gains what was found on each page, even if that ends in an error.
    """
    trim = "box" if flags.trim is None else flags.trim
    if flags.grid is not None:
        from ppgen.outside.split import split

        deck, trim = split(job, flags, [] if sheets is None else sheets), "box"
    else:
        deck = paired(job, flags.back, flags.back_pages)
    if not with_backs and (backs := [pair.back for pair in deck if pair.back]):
        hint = "--duplex fold prints them on one side of the paper"
        job.note("no-backs", "--duplex none leaves out the backs", backs[0], hint)
        deck = [Pair(pair.front) for pair in deck]
    copies = copies_of(job, deck, flags.copies)
    if not (deck := [pair for pair in deck if copies[pair.front]]):
        raise error("empty-input", "every card has 0 copies", None, "check --copies")
    cards = []
    for size, own in _by_size(job, deck, flags.size, trim).items():
        side = cache(_Fitter(job, size, trim, flags.crop, bleed, bool(flags.grid)).side)
        with job.problems.collecting(own[0].front.place):
            # A card that lies across the others turns one way and its back the other, so tops meet.
            fronts = [side(pair.front, 90) for pair in own]
            cards += [
                Card(face, side(back, -90) if back else None, size, bleed, copies[front])
                for face, (front, back) in zip(fronts, own, strict=True)
            ]
    return cards


def _by_size(
    job: Sources, deck: list[Pair], size: Size | None, trim: Trim
) -> dict[Size, list[Pair]]:
    """A size lies the way that its first card does."""
    if size:
        return {size.turned() if _lies_across(deck[0].front, size) else size: deck}
    decks: dict[Size, list[Pair]] = {}
    for card in deck:
        if not card.front.measured:
            hint = "give the size of a finished card, such as --size poker or --size 63x88"
            raise error("unknown-size", "the image states no size", card.front.place, hint)
        own = size_of(framing.trimmed(card.front, trim))
        alike = (key for key in decks if same_size(key, own) or same_size(key, own.turned()))
        # Rounded, so that nine cards still fit where a PDF's numbers are a hair over.
        key = next(alike, None) or Size(round(own.width, 2), round(own.height, 2))
        if decks and key not in decks:
            message = f"this card is {key} and the first is {next(iter(decks))}"
            hint = "each size gets its own sheets; --size makes them all one size"
            job.warn("mixed-sizes", message, card.front, hint)
        decks.setdefault(key, []).append(card)
    for key, held in decks.items():
        _doubt_bleed(job, held[0].front, key, trim)
    return decks


def _doubt_bleed(job: Sources, original: Original, size: Size, trim: Trim) -> None:
    """A file made for a print shop would otherwise come out a quarter inch too large."""
    upright = Size(*sorted(size))
    if trim != "box" or original.trim or any(same_size(upright, s) for s in CARDS.values()):
        return
    for name, known in CARDS.items():
        extra = (upright.width - known.width) / 2
        if 2.9 < extra < 3.3 and abs(upright.height - known.height - 2 * extra) < 0.1:
            message = f"{size} looks like a {name} card with bleed, and prints with it"
            hint = f"--trim {extra:.4g} cuts the bleed away; --trim 0 keeps it"
            job.warn("untrimmed-bleed", message, original, hint)
            return


class _Fitter(NamedTuple):
    """Fits originals to cards of one size. `split` ones were found on sheets."""

    job: Sources
    size: Size
    trim: Trim
    crop: bool
    bleed: float
    split: bool

    def side(self, original: Original, degrees: float) -> CardSide:
        job, size, across = self.job, self.size, _lies_across(original, self.size)
        if across:
            job.note("turned", "turned a quarter, to lie like the other cards", original)
        area, scale = self._fitted(original, size.turned() if across else size)
        bleed, degrees = self.bleed, (degrees if across else 0) + 180 * original.upside_down
        own = original.bleed if self.trim == "box" and original.bleed else original.whole
        part = Part(framing.centered(area, size, scale, degrees), own)
        edges = framing.mirrored_edges(part, Rect(0, 0, *size).grown(bleed)) if bleed else []
        patches = corner_patches(job, original, part, size, bleed) if edges else ()
        if patches:
            message = "its round corners are filled with the color of its edge"
            job.note("made-bleed", message, original)
        if edges:
            message = "the bleed that it lacks is made by mirroring its edges"
            job.note("made-bleed", message, original)
        return CardSide(original, area, (*edges, part), patches)

    def _fitted(self, original: Original, size: Size) -> tuple[Rect, float]:
        """The part of the original to center on the card, and its scale. Changes are reported."""
        if self.trim == "box":
            area, target = framing.trimmed(original, "box"), size
            if original.trim and not self.split:
                message = f"cut to its TrimBox, {size_of(area)}"
                self.job.note("trim-box", message, original, "--trim 0 keeps the whole page")
        else:  # the trim is measured on the printed card, so it holds at any resolution
            area, target = original.whole, size_of(Rect(0, 0, *size).grown(self.trim))
            if not _same_shape(size_of(area), target) and _same_shape(size_of(area), size):
                message = "not trimmed: it has the shape of a finished card"
                self.job.note("no-bleed", message, original)
                target = size
        own = size_of(area)
        if original.measured and same_size(own, target):
            return area, 1
        scale = max(target.width / own.width, target.height / own.height)
        if not _same_shape(own, target):
            if not self.crop:
                problem = _wrong_shape(original, own, size, target)
                self.job.problems.add(problem, problem.message)
                return area, scale
            self.job.note("cropped", f"cropped to the shape of {target}", original)
        if original.measured:
            dpi = round(original.pixels * INCH / original.size.width)
            stated = f"at its own {dpi} dpi the image is {own}" if dpi else f"the page is {own}"
            cure = _cure(original, own, size, target) or "leave out --size to keep its own size"
            message = f"{stated}, so it is scaled to {framing.percent(scale)}"
            self.job.warn("scaled", message, original, f"if that is not what you meant, {cure}")
        return area, scale


def _wrong_shape(original: Original, own: Size, size: Size, target: Size) -> Problem:
    fitting = Size(target.width, target.width * own.height / own.width)
    what = str(own) if original.measured else f"{fitting} at this width"
    message = f"it is {what}, which is not the shape of {target}"
    message += "" if target == size else " (the card and what --trim takes off)"
    other = f"--size {millimeters(fitting.width)}x{millimeters(fitting.height)}"
    hint = _cure(original, own, size, target) or f"use {other} to keep all of it"
    if not is_sheet(original, size):
        hint += "; or use --crop to fill the card and lose the rest"
    return Problem("error", "wrong-shape", message, original.place, hint)


def is_sheet(original: Original, size: Size) -> bool:
    """Whether it is a sheet of paper with room for several such cards."""
    width, height = sorted(original.size)
    is_paper = any(abs(width - w) + abs(height - h) < 10 for w, h in PAPERS.values())
    roomy = width * height > 3 * size.width * size.height
    return original.measured and not original.trim and is_paper and roomy


def _cure(original: Original, own: Size, size: Size, target: Size) -> str:
    """Advice, if a sheet of cards or an even bleed would account for its size or shape."""
    if is_sheet(original, size):
        return "use --grid auto to take a sheet of cards apart"
    extra, aspect = (own.width - size.width) / 2, own.width / own.height
    if not original.measured or abs(own.height - size.height - 2 * extra) > SLACK:
        if _same_shape(own, size) or abs(aspect - 1) < _SHAPE:
            return ""
        extra = (aspect * size.height - size.width) / (2 - 2 * aspect)
    least, most = _USUAL_BLEED
    if abs(extra - (target.width - size.width) / 2) < SLACK / 2:  # that is the trim that was given
        return ""
    return f"use --trim {extra:.4g} to cut away its bleed" if least <= extra <= most else ""


def _same_shape(one: Size, other: Size) -> bool:
    return abs(one.width * other.height / (one.height * other.width) - 1) <= _SHAPE


def _lies_across(original: Original, size: Size) -> bool:
    width, height = size_of(original.trim or original.whole)
    is_square = _same_shape(size, size.turned()) or width == height
    return not is_square and (width > height) != (size.width > size.height)
