"""`ppgen impose cards`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from ppgen.commands.impose.advice import how_to_cut
from ppgen.commands.impose.job import Imposed, OutsideJob
from ppgen.commands.recovery import recover
from ppgen.impose.cards import CutSpec, impose_cards
from ppgen.impose.sheet import Cutout, Imposition, Printable
from ppgen.model.identity import by_identity
from ppgen.model.problems import BadValue, InputError, plural
from ppgen.model.units import Size
from ppgen.outside.cards import Card, CardSide, read_cards
from ppgen.outside.flags import CardFlags
from ppgen.pipeline.options import Options, StrPath
from ppgen.read.pdf.model import place_of

if TYPE_CHECKING:
    from ppgen.outside.sheets import CardSheet


def cards(
    files: Sequence[StrPath],
    flags: CardFlags,
    output: StrPath | None = None,
    pages: str | None = None,
    **options: Unpack[Options],
) -> Imposed:
    """The cards in the files. Each size gets sheets of its own. Raises InputError."""
    recover(flags.back)
    job = OutsideJob(files, output, pages, options)
    found: list[CardSheet] = []
    try:
        deck = read_cards(job, flags, job.settings.bleed, job.settings.duplex != "none", found)
    except InputError as failure:
        if not found:
            raise
        _show(job, found)
        raise InputError(*dict.fromkeys([*job.problems, *failure.problems])) from None
    _show(job, found)
    decks: dict[Size, list[Card]] = {}
    for card in deck:
        decks.setdefault(card.size, []).append(card)
    imposed, made = [], []
    for size, own in decks.items():
        with job.problems.collecting(own[0].front.original.place):
            imposed.append(_imposed(job, own))
        made.append(f"{plural(sum(card.copies for card in own), 'card')} of {size}")
    sheets = [sheet for each in imposed for sheet in each.sheets]
    steps = how_to_cut([each.assembly for each in imposed], job.settings)
    return job.finish("cards", " and ".join(made), sheets, steps)


def _imposed(job: OutsideJob, deck: Sequence[Card]) -> Imposition:
    @by_identity
    def printable(side: CardSide) -> Printable:
        return job.printable(side.original, deck[0].size, side.parts, deck[0].bleed, side.patches)

    fronts = [printable(card.front) for card in deck]
    cutouts: list[Cutout] = []
    for front, card in zip(fronts, deck, strict=True):
        cutouts += [Cutout(front, printable(card.back) if card.back else None)] * card.copies
    try:
        return impose_cards(cutouts, CutSpec(job.name), job.settings)
    except BadValue as fault:
        hint = (
            "take a sheet of cards apart with --grid auto, give a card's size with --size, "
            "use a larger --paper or a smaller --margin, or tile it with ppgen impose poster"
        )
        raise BadValue(fault.message, hint, fault.code) from None


def _show(job: OutsideJob, found: "Sequence[CardSheet]") -> None:
    if found:
        from ppgen.outside.overview import overview

        path = job.write_beside("cards", "-found.png", overview(found))
        hint = "look at it before you print: fronts are outlined in green, and backs in blue"
        job.problems.note("found-cards", "this picture shows what was found", place_of(path), hint)
