"""How a row, a column or a grid divides a length among its boxes, and the rules between them."""

from collections.abc import Callable, Sequence

from ppgen.game.look import Extent, Look
from ppgen.model.geometry import Outline, Rect, line
from ppgen.model.problems import BadValue
from ppgen.model.units import millimeters
from ppgen.text.typesetter import ALIGN

_SLACK = 0.01


def divide(
    extents: Sequence[Extent], wanted: Callable[[int], float], room: float, gap: float, what: str
) -> list[float]:
    """Lengths first; then `auto` boxes, squeezed if they must be; and shares take the rest."""
    lengths, shares, autos = [], 0.0, 0.0
    for index, (amount, unit) in enumerate(extents):
        if unit == "fr":
            shares += amount
            lengths.append(0.0)
        elif unit == "auto":
            lengths.append(wanted(index))
            autos += lengths[-1]
        else:
            lengths.append(amount if unit == "mm" else amount * room / 100)
    free = room - sum(lengths) - gap * (len(extents) - 1)
    check_room(room - free - autos, room, what)
    squeeze = max(0, 1 + free / autos) if free < 0 and autos else 1
    return [
        max(free, 0) * amount / shares
        if unit == "fr"
        else length * (squeeze if unit == "auto" else 1)
        for (amount, unit), length in zip(extents, lengths, strict=True)
    ]


def check_room(needed: float, room: float, what: str) -> None:
    if needed > room + _SLACK:
        raise BadValue(
            f"the boxes in this one need {millimeters(needed)} mm of {what}; "
            f"it has {millimeters(room)} mm",
            f"lower a {what} or the gap, or let one box take what is left with {what}: 1fr",
            "box-overflow",
        )


def starts_of(
    lengths: Sequence[float], gap: float, start: float, room: float, align: str
) -> list[float]:
    if align:
        start += (room - sum(lengths) - gap * (len(lengths) - 1)) * ALIGN[align]
    starts = []
    for length in lengths:
        starts.append(start)
        start += length + gap
    return starts


def rules(look: Look, lefts: Sequence[float], tops: Sequence[float], area: Rect) -> Outline:
    down, across = (gap / 2 for gap in look.gap)
    return (
        *(line(x - across, area.y, x - across, area.bottom)[0] for x in lefts[1:]),
        *(line(area.x, y - down, area.right, y - down)[0] for y in tops[1:]),
    )
