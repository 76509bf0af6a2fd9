"""sRGB to cyan, magenta, yellow and black, within a limit on the ink in one spot."""

from collections.abc import Sequence
from typing import Any

from ppgen.export.profile import Profile
from ppgen.model.paint import Color
from ppgen.model.picture import Bitmap

Inks = tuple[float, float, float, float]

_STEPS = 33  # of the table, along each channel
_ROUNDING = 0.01  # what four channels can gain on their way to eight bits
_STRIP = 256  # rows that are worked on at once, as sums take four bytes a pixel
_RICH_BLACK = (0.6, 0.4, 0.4, 1.0)
_DARK = 0.25  # from here down, a plain conversion leans toward rich black
_SOLID = 0.2  # a gray this dark is meant as black


class Separator:
    """Flat colors and pixels go through one table, so a picture matches the fill beside it.

    Every entry is within `limit` (a percentage), and so is whatever lies between entries.
    `most` is the ink of the heaviest entry, where one solid ink is 1.
    """

    def __init__(self, profile: Profile | None, limit: int | None) -> None:
        from PIL import Image, ImageFilter

        levels = [step / (_STEPS - 1) for step in range(_STEPS)]
        grid = [(red, green, blue) for blue in levels for green in levels for red in levels]
        table = _profiled(profile, grid) if profile else [_plain(*color) for color in grid]
        table[-1] = 0, 0, 0, 0  # white is the paper
        if limit:
            table = [_limited(inks, limit / 100 - _ROUNDING) for inks in table]
        self.most = max(map(sum, table))
        flat = [amount for inks in table for amount in inks]
        self._table = ImageFilter.Color3DLUT(_STEPS, flat, 4, "CMYK")
        # How light each amount of black ink prints.
        self._tints: Sequence[int] = range(255, -1, -1)
        if profile:
            ramp = bytes(amount for black in range(256) for amount in (0, 0, 0, black))
            shown = profile.show.apply(Image.frombytes("CMYK", (256, 1), ramp))
            self._tints = shown.convert("L").tobytes()

    def pixels(self, bitmap: Bitmap) -> Bitmap:
        return bitmap.convert("RGB").filter(self._table)

    def process(self, colors: Sequence[Color]) -> list[Color]:
        """The colors in all four inks. One call costs the same for many colors as for one."""
        from PIL import Image

        samples = bytes(round(255 * channel) for color in colors for channel in color[:3])
        inks = _inks(self.pixels(Image.frombytes("RGB", (len(colors), 1), samples)).tobytes())
        return [color._replace(inks=own) for color, own in zip(colors, inks, strict=True)]

    def black_only(self, color: Color) -> Color:
        """The tint of black ink that is as light as the color."""
        level = sum(color[:3]) / 3
        nearest = min(range(256), key=lambda black: abs(self._tints[black] - 255 * level))
        return color._replace(inks=(0, 0, 0, 1 if level <= _SOLID else nearest / 255))


def thinned(inks: Bitmap, most: float) -> Bitmap:
    """The CMYK bitmap, with the three colors thinned wherever all four inks pass `most`."""
    from PIL import Image, ImageMath

    cap = int(255 * most)

    def kept(band: str, bands: dict[str, Bitmap]) -> Bitmap:
        def thin(v: dict[str, Any]) -> Any:
            colors = v["max"](v["c"] + v["m"] + v["y"], 1)
            return v[band] * v["min"](v["max"](cap - v["k"], 0), colors) / colors

        result: Bitmap = ImageMath.lambda_eval(thin, **bands).convert("L")
        return result

    result = inks.copy()
    for top in range(0, inks.height, _STRIP):
        strip = inks.crop((0, top, inks.width, min(top + _STRIP, inks.height)))
        bands = dict(zip("cmyk", strip.split(), strict=True))
        total = ImageMath.lambda_eval(lambda v: v["c"] + v["m"] + v["y"] + v["k"], **bands)
        if total.getextrema()[1] > cap:
            colors = [kept(band, bands) for band in "cmy"]
            result.paste(Image.merge("CMYK", (*colors, bands["k"])), (0, top))
    return result


def is_neutral(color: Color) -> bool:
    """Gray, or so near to black that its hue cannot be seen."""
    lightest, darkest = max(color[:3]), min(color[:3])
    return lightest - darkest <= (0.07 if lightest <= _SOLID else 0.01)


def _inks(samples: bytes) -> list[Inks]:
    channels = (samples[start::4] for start in range(4))
    return [(c / 255, m / 255, y / 255, k / 255) for c, m, y, k in zip(*channels, strict=True)]


def _profiled(profile: Profile, colors: Sequence[tuple[float, float, float]]) -> list[Inks]:
    from PIL import Image

    samples = bytes(round(255 * channel) for color in colors for channel in color)
    bitmap = Image.frombytes("RGB", (len(colors), 1), samples)
    return _inks(profile.separate.apply(bitmap).tobytes())


def _plain(red: float, green: float, blue: float) -> Inks:
    """Black ink for all the gray in a color. Alone it prints weak, so the darkest get more."""
    light = max(red, green, blue)
    if not light:
        return _RICH_BLACK
    rich = max(0, 1 - light / _DARK)
    cyan, magenta, yellow = (
        (1 - channel / light) * (1 - rich) + under * rich
        for channel, under in zip((red, green, blue), _RICH_BLACK, strict=False)
    )
    return cyan, magenta, yellow, 1 - light


def _limited(inks: Inks, limit: float) -> Inks:
    """First trades equal parts of the three colors for black, then thins what is left of them."""
    cyan, magenta, yellow, black = inks
    excess = sum(inks) - limit
    if excess <= 0:
        return inks
    gray = min(cyan, magenta, yellow, 1 - black, excess / 2)
    cyan, magenta, yellow, black = cyan - gray, magenta - gray, yellow - gray, black + gray
    share = min(1, (limit - black) / (cyan + magenta + yellow))
    return cyan * share, magenta * share, yellow * share, black
