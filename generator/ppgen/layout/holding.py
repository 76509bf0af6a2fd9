"""How much room the contents of a box take."""

import math
from collections.abc import Callable, Sequence

from ppgen.game.game_keys import DICE
from ppgen.game.model import Component, Contents
from ppgen.layout.nets import standee_foot
from ppgen.model.units import Size

# How wide a die is at its widest, in edges.
_ACROSS = {"cube": 1.0, "d4": 1.0, "d8": 1.42, "d10": 1.5, "d12": 2.81, "d20": 1.91}
_PACKED = 0.7  # of a layer, that loose pieces can fill
_RULEBOOK = 2.0
_FASTENER = 3.0


def room_for(
    held: Sequence[Component],
    holds: Contents,
    paper: Size,
    duplex: str,
    count: Callable[[Component], int],
) -> tuple[Size, float]:
    """The floor, upright, and the depth. What is flat makes one stack, and the rest lies on it."""
    sizes = [_lying(component, paper) for component in held]
    floor = Size(*map(max, zip(*map(sorted, sizes), strict=True)))
    stack, covered, tallest = 0.0, 0.0, 0.0
    for component, size in zip(held, sizes, strict=True):
        if component.rules:
            stack += _RULEBOOK
        elif component.shape in ("cube", *DICE, "standee"):
            covered += component.count * size.width * size.height
            stands = component.shape == "standee"
            tallest = max(tallest, 2 * standee_foot(size) if stands else size.width)
        else:
            one = holds.thickness + holds.backing * _is_glued(component, duplex)
            if component.shape in ("dial", "spinner"):
                one = 2 * one + _FASTENER
            stack += count(component) * one * {"": 1, "half": 2, "quad": 4}[component.fold]
    return floor, stack + tallest * math.ceil(covered / (_PACKED * floor.width * floor.height))


def _lying(component: Component, paper: Size) -> Size:
    size = component.size_on(paper)
    if component.shape in _ACROSS:
        return Size(*[min(size) * _ACROSS[component.shape]] * 2)
    if component.shape == "divider":
        return Size(size.width, size.height + component.tab_height)
    if component.fold:
        return Size(max(size) / 2, min(size) / (2 if component.fold == "quad" else 1))
    return size


def _is_glued(deck: Component, duplex: str) -> bool:
    return deck.has_backs and (duplex == "fold" or (duplex == "none" and deck.two_sided))
