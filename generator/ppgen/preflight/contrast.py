"""How well a text or an icon stands out from what is really beneath it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ppgen.model.face import Face, Group, Image, Item, Path, Text
from ppgen.model.geometry import rectangle
from ppgen.model.identity import by_identity
from ppgen.model.paint import BLACK, Color, linear
from ppgen.model.units import POINT
from ppgen.preflight.ground import BackgroundSampler, ColorRange, stack_face
from ppgen.preflight.icons import drawn_colors, picture_colors
from ppgen.preflight.letters import LetterPoints, spots_of
from ppgen.preflight.renderings import Pixel
from ppgen.preflight.scan import PlacedItem, Stack
from ppgen.preflight.vision import Rgb, difference, mixed

_THINNEST_OUTLINE = 0.1  # millimeters; a thinner one does not carry a letter
BACKDROP = 1.5  # text beneath counts if it is this much larger; else it is a shadow or a neighbor
_OTHER_HUE = 20  # CIEDE2000; an icon is a solid shape, and shows by its hue as well: gold on white
# What each level of a channel adds to the luminance.
_RED, _GREEN, _BLUE = (
    [weight * linear(level / 255) for level in range(256)]
    for weight in (Color(1, 0, 0).luminance, Color(0, 1, 0).luminance, Color(0, 0, 1).luminance)
)


class Contrast(NamedTuple):
    """`flat` says that the ground is that one color all over."""

    ratio: float
    ink: Rgb
    ground: Rgb
    flat: bool = False


@lru_cache(maxsize=4096)
def _light(color: Rgb) -> float:
    return Color(color[0], color[1], color[2]).luminance + 0.05


def ratio(one: Rgb, other: Rgb) -> float:
    """WCAG's contrast ratio, from 1 to 21."""
    quotient = _light(one) / _light(other)
    return max(quotient, 1 / quotient)


class _TextPaint(NamedTuple):
    """A text's paints, and the opacity of all the groups around it."""

    fill: Color
    outline: Color | None
    opacity: float

    def on(self, ground: Rgb, unfaded: Rgb) -> Contrast:
        """`unfaded` is the ground as it would be if those groups were opaque."""

        def printed(color: Rgb) -> Rgb:
            parts = zip(ground, color, unfaded, strict=True)
            return tuple([min(1, max(0, g + self.opacity * (c - u))) for g, c, u in parts])

        ink = printed(mixed(unfaded, self.fill[:3], self.fill.alpha))
        best = ratio(ink, ground)
        if self.outline:
            edge = printed(mixed(unfaded, self.outline[:3], self.outline.alpha))
            best = max(best, ratio(ink, edge), ratio(edge, ground))
        return Contrast(best, ink, ground)

    def ranking(self) -> Callable[[tuple[Pixel, Pixel]], float]:
        """The ratio on a pixel and its unfaded twin. Plain ink has a way five times as quick."""
        if self.outline or self.opacity < 1 or self.fill.alpha < 1:
            return lambda pixels: _on(self, *pixels).ratio
        ink = _light(self.fill[:3])

        def plain(pixels: tuple[Pixel, Pixel]) -> float:
            red, green, blue = pixels[0]
            light = _RED[red] + _GREEN[green] + _BLUE[blue] + 0.05
            return light / ink if light > ink else ink / light

        return plain

    def clears(self, ground: ColorRange, least: float) -> bool:
        """Whether it is sure to pass on any color in the range."""
        if self.opacity < 1 or self.fill.alpha < 1:
            return False
        fill, outline = self.fill[:3], self.outline
        if outline and outline.alpha == 1 and ratio(fill, outline[:3]) >= least:
            return True
        light = _light(fill)
        return light * least <= _light(ground.low) or light >= least * _light(ground.high)


class ContrastMeter:
    def __init__(self, sampler: BackgroundSampler, letters: LetterPoints, least: float) -> None:
        self._sampler, self._letters, self._least = sampler, letters, least
        self._drawn_colors = by_identity(drawn_colors)

    def shortfall(self, text: Text, placed: PlacedItem, face: Face) -> Contrast | None:
        """The contrast of the text's worst letter, if that is too low.

        A shadow may rescue a text, as a dark glow does, but never counts against it.
        """
        bare = _beneath(placed, text.size)
        found = self._shortfall(text, placed, face, bare)
        if found and (shadowed := _beneath(placed, text.size, shadows=True)) != bare:
            helped = self._shortfall(text, placed, face, shadowed)
            return helped and max(found, helped)
        return found

    def _shortfall(
        self, text: Text, placed: PlacedItem, face: Face, layers: Stack
    ) -> Contrast | None:
        edge = text.outline
        outline = edge.color if edge and edge.width / 2 >= _THINNEST_OUTLINE else None
        paint = _TextPaint(text.color, outline, placed.opacity)
        if is_masked := any(group.mask for group, _, _ in layers):
            shown = self._unmasked(text, placed, face, layers)
            fill = text.color._replace(alpha=text.color.alpha * shown)
            outline = outline and outline._replace(alpha=outline.alpha * shown)
            paint = _TextPaint(fill, outline, placed.opacity)
        ground, unfaded = self._ranges(layers)
        if not is_masked and paint.clears(ground, self._least):
            return None
        if not is_masked and ground.low == ground.high and unfaded.low == unfaded.high:
            found = paint.on(ground.low, unfaded.low)._replace(flat=True)
        else:
            found = self._rendered(text, placed, paint, face, layers)
        return found if found.ratio < self._least else None

    def _unmasked(self, text: Text, placed: PlacedItem, face: Face, layers: Stack) -> float:
        """How much the masks around a text leave of its weakest letter, from 0 to 1."""
        (group, area, _), *outer = layers
        stack: Stack = [(group, area, [Path(rectangle(area.grown(1)), BLACK)])]
        stack += [(group, area, []) for group, area, _ in outer]
        shown = self._sampler.rendered(stack_face(face, stack, faded=False), placed.area)
        hidden = (
            sum(red / 255 for red, _, _ in shown.pixels(letter, placed.matrix)) / len(letter)
            for letter in self._letters.samples(text)
        )
        return 1 - max(hidden, default=0)

    def icon_shortfall(
        self, icon: Image | Group, placed: PlacedItem, face: Face
    ) -> Contrast | None:
        """The contrast of the icon's best color, if none shows on most of its ground."""
        layers = _beneath(placed, placed.extent.height / POINT)
        if isinstance(icon, Image):
            colors = picture_colors(icon.picture)
        else:
            drawn = self._drawn_colors(icon.items)
            colors = tuple(color._replace(alpha=color.alpha * icon.opacity) for color in drawn)
        paints = tuple(_TextPaint(color, None, placed.opacity) for color in colors)
        ground, unfaded = self._ranges(layers)
        if not paints or any(paint.clears(ground, self._least) for paint in paints):
            return None
        if ground.low == ground.high and unfaded.low == unfaded.high:
            found = _faint(paints, ground.low, unfaded.low, self._least)
            return found and found._replace(flat=True)
        spots = spots_of(placed.extent)
        both = (
            self._sampler.rendered(stack_face(face, layers, f), placed.area) for f in (True, False)
        )
        shown, solid = (map(_rgb, each.pixels(spots, placed.matrix)) for each in both)
        under = zip(shown, solid, strict=True)
        failed = [found for pair in under if (found := _faint(paints, *pair, self._least))]
        return min(failed) if 2 * len(failed) > len(spots) else None

    def _ranges(self, layers: Stack) -> tuple[ColorRange, ColorRange]:
        """The ground, and the same with the groups around the text made opaque."""
        unfaded = self._sampler.range(layers[-1][2], layers[-1][1])
        backdrops = []
        for group, area, items in layers[-2::-1]:
            backdrops.append((unfaded, group.opacity))
            unfaded = self._sampler.range(items, area, unfaded)
        ground = unfaded
        for backdrop, opacity in reversed(backdrops):
            ground = backdrop.under(ground, opacity)
        return ground, unfaded

    def _rendered(
        self, text: Text, placed: PlacedItem, paint: _TextPaint, face: Face, layers: Stack
    ) -> Contrast:
        """A letter is as weak as the worst third of its edge, so a thin line does not count."""
        shown = unfaded = self._sampler.rendered(stack_face(face, layers, True), placed.area)
        if paint.opacity < 1:
            unfaded = self._sampler.rendered(stack_face(face, layers, False), placed.area)
        worst = Contrast(21, (), ())
        if paint.clears(ColorRange(*map(_rgb, shown.extremes(placed.area))), self._least):
            return worst
        rank = paint.ranking()
        for letter in self._letters.samples(text):
            under = shown.pixels(letter, placed.matrix)
            solid = under if unfaded is shown else unfaded.pixels(letter, placed.matrix)
            around = sorted(zip(under, solid, strict=True), key=rank)
            worst = min(worst, _on(paint, *around[len(around) // 3]))
        return worst


@lru_cache(maxsize=4096)
def _on(paint: _TextPaint, ground: Pixel, unfaded: Pixel) -> Contrast:
    return paint.on(_rgb(ground), _rgb(unfaded))


@lru_cache(maxsize=4096)
def _faint(
    paints: tuple[_TextPaint, ...], ground: Rgb, unfaded: Rgb, least: float
) -> Contrast | None:
    found = [paint.on(ground, unfaded) for paint in paints]
    behind = Color(ground[0], ground[1], ground[2])
    apart = (difference(Color(ink[0], ink[1], ink[2]), behind) for _, ink, _, _ in found)
    return max(found) if max(found).ratio < least and max(apart) < _OTHER_HUE else None


def _rgb(pixel: Pixel) -> Rgb:
    return tuple([channel / 255 for channel in pixel])


def _beneath(placed: PlacedItem, size: float, shadows: bool = False) -> Stack:
    """What counts as the ground of type of this size."""
    least = BACKDROP * size

    def counts(item: Item) -> bool:
        if isinstance(item, Text):
            return item.size >= least
        return shadows or not (isinstance(item, Group) and item.role == "shadow")

    return placed.overlapping(False, counts)
