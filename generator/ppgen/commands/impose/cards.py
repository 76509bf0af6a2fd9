"""`ppgen impose cards`"""

from collections.abc import Sequence
from typing import NamedTuple, Unpack

from ppgen.commands.impose import framing
from ppgen.commands.impose.advice import how_to_cut
from ppgen.commands.impose.backs import BackPages, Card, paired
from ppgen.commands.impose.framing import SLACK, Part, Trim, same_size, size_of
from ppgen.commands.impose.job import Imposed, OutsideJob
from ppgen.impose.cards import CutSpec, impose_cards
from ppgen.impose.sheet import Assembly, Cutout, Imposition, Printable, Sheet
from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue, Problem, error, plural
from ppgen.model.units import CARDS, INCH, Size, millimeters
from ppgen.pipeline.options import Options, StrPath
from ppgen.read.pdf.model import Original

_SHAPE = 0.01  # shapes that differ by less are the same: 63 × 88 mm passes for poker
_USUAL_BLEED = 1.0, 6.5


def cards(
    files: Sequence[StrPath],
    output: StrPath | None = None,
    pages: str | None = None,
    trim: Trim | None = None,
    size: Size | None = None,
    crop: bool = False,
    back: StrPath | None = None,
    back_pages: BackPages | None = None,
    **options: Unpack[Options],
) -> Imposed:
    """A card of each page or image. Each size gets sheets of its own. Raises InputError."""
    job = OutsideJob(files, output, pages, options)
    deck, trim = paired(job, back, back_pages), "box" if trim is None else trim
    if job.settings.duplex == "none" and (backs := [card.back for card in deck if card.back]):
        hint = "--duplex fold prints them on one side of the paper"
        job.note("no-backs", "--duplex none leaves out the backs", backs[0], hint)
        deck = [Card(card.front) for card in deck]
    decks = _by_size(job, deck, size, trim)
    sheets: list[Sheet] = []
    assemblies: list[Assembly] = []
    for own_size, own in decks.items():
        with job.problems.collecting(own[0].front.place):
            imposition = _Imposer(job, own_size, trim, crop).impose(own)
            sheets += imposition.sheets
            assemblies.append(imposition.assembly)
    made = " and ".join(f"{plural(len(own), 'card')} of {key}" for key, own in decks.items())
    return job.finish("cards", made, sheets, how_to_cut(assemblies, job.settings))


def _by_size(
    job: OutsideJob, deck: list[Card], size: Size | None, trim: Trim
) -> dict[Size, list[Card]]:
    """A size lies the way that its first card does."""
    if size:
        return {size.turned() if _lies_across(deck[0].front, size) else size: deck}
    decks: dict[Size, list[Card]] = {}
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


def _doubt_bleed(job: OutsideJob, original: Original, size: Size, trim: Trim) -> None:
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


class _Imposer(NamedTuple):
    """Fits originals to cards of one size, and puts those on sheets."""

    job: OutsideJob
    size: Size
    trim: Trim
    crop: bool

    def impose(self, deck: Sequence[Card]) -> Imposition:
        # A card that lies across the others turns one way and its back the other, so tops meet.
        fronts = {o: self._side(o, 90) for o in dict.fromkeys(card.front for card in deck)}
        backs = {o: self._side(o, -90) for o in dict.fromkeys(card.back for card in deck) if o}
        cutouts = [Cutout(fronts[front], backs[back] if back else None) for front, back in deck]
        try:
            return impose_cards(cutouts, CutSpec(self.job.name), self.job.settings)
        except BadValue as fault:
            hint = (
                "give a card's size with --size, use a larger --paper or a smaller --margin, "
                "or tile it with ppgen impose poster"
            )
            raise BadValue(fault.message, hint, fault.code) from None

    def _side(self, original: Original, degrees: float) -> Printable:
        job, size, across = self.job, self.size, _lies_across(original, self.size)
        if across:
            job.note("turned", "turned a quarter, to lie like the other cards", original)
        area, scale = self._fitted(original, size.turned() if across else size)
        bleed = self.job.settings.bleed
        own = original.bleed if self.trim == "box" and original.bleed else original.whole
        part = Part(framing.centered(area, size, scale, degrees if across else 0), own)
        edges = framing.mirrored_edges(part, Rect(0, 0, *size).grown(bleed)) if bleed else []
        if edges:
            message = "the bleed that it lacks is made by mirroring its edges"
            job.note("made-bleed", message, original)
        return job.printable(original, size, [*edges, part], bleed)

    def _fitted(self, original: Original, size: Size) -> tuple[Rect, float]:
        """The part of the original to center on the card, and its scale. Changes are reported."""
        if self.trim == "box":
            area, target = framing.trimmed(original, "box"), size
            if original.trim:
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
            cure = _trim_cure(original, own, size) or "leave out --size to keep its own size"
            message = f"{stated}, so it is scaled to {framing.percent(scale)}"
            self.job.warn("scaled", message, original, f"if that is not what you meant, {cure}")
        return area, scale


def _wrong_shape(original: Original, own: Size, size: Size, target: Size) -> Problem:
    fitting = Size(target.width, target.width * own.height / own.width)
    what = str(own) if original.measured else f"{fitting} at this width"
    message = f"it is {what}, which is not the shape of {target}"
    message += "" if target == size else " (the card and what --trim takes off)"
    other = f"--size {millimeters(fitting.width)}x{millimeters(fitting.height)}"
    hint = _trim_cure(original, own, size) or f"use {other} to keep all of it"
    hint += "; or use --crop to fill the card and lose the rest"
    return Problem("error", "wrong-shape", message, original.place, hint)


def _trim_cure(original: Original, own: Size, size: Size) -> str:
    """Advice, if an even bleed around the card would account for the original's size or shape."""
    extra, aspect = (own.width - size.width) / 2, own.width / own.height
    if not original.measured or abs(own.height - size.height - 2 * extra) > SLACK:
        if _same_shape(own, size) or abs(aspect - 1) < _SHAPE:
            return ""
        extra = (aspect * size.height - size.width) / (2 - 2 * aspect)
    least, most = _USUAL_BLEED
    return f"use --trim {extra:.4g} to cut away its bleed" if least <= extra <= most else ""


def _same_shape(one: Size, other: Size) -> bool:
    return abs(one.width * other.height / (one.height * other.width) - 1) <= _SHAPE


def _lies_across(original: Original, size: Size) -> bool:
    width, height = size_of(original.trim or original.whole)
    is_square = _same_shape(size, size.turned()) or width == height
    return not is_square and (width > height) != (size.width > size.height)
