"""Colors as color-blind people see them, and how different two colors look."""

import math
from collections.abc import Sequence
from functools import lru_cache

from ppgen.model.paint import Color, linear

Rgb = tuple[float, ...]
Lab = tuple[float, float, float]

# Machado, Oliveira and Fernandes (2009), at full severity. Each acts on linear RGB.
DEFICIENCIES = {
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
# Linear sRGB to XYZ, each row divided by that of the D65 white.
_XYZ = ((0.43395, 0.37621, 0.18984), (0.21267, 0.71515, 0.07218), (0.01776, 0.10948, 0.87276))


def hex_of(color: Sequence[float]) -> str:
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in color[:3])


def mixed(under: Rgb, over: Rgb, opacity: float) -> Rgb:
    return tuple([a + (b - a) * opacity for a, b in zip(under, over, strict=True)])


def on_white(color: Color) -> Color:
    if color.alpha == 1:
        return color
    red, green, blue = mixed((1, 1, 1), color[:3], color.alpha)
    return Color(red, green, blue)


def simulated(color: Color, deficiency: str) -> Color:
    red, green, blue = map(_encoded, _through(DEFICIENCIES[deficiency], color))
    return Color(red, green, blue, color.alpha)


def _through(matrix: Sequence[Sequence[float]], color: Color) -> list[float]:
    red, green, blue = linear(color.red), linear(color.green), linear(color.blue)
    return [min(1, max(0, r * red + g * green + b * blue)) for r, g, b in matrix]


def _encoded(light: float) -> float:
    return 12.92 * light if light <= 0.0031308 else float(1.055 * light ** (1 / 2.4) - 0.055)


@lru_cache(maxsize=4096)
def _lab(color: Color, deficiency: str) -> Lab:
    """On white paper."""
    seen = on_white(color)
    x, y, z = (
        part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116
        for part in _through(_XYZ, simulated(seen, deficiency) if deficiency else seen)
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@lru_cache(maxsize=65536)
def difference(one: Color, other: Color, deficiency: str = "") -> float:
    """How different two colors look to someone with the deficiency, or with none."""
    return delta_e(_lab(one, deficiency), _lab(other, deficiency))


def delta_e(one: Lab, other: Lab) -> float:
    """CIEDE2000: about 1 for colors just told apart side by side, and 100 for black and white."""
    (l1, a1, b1), (l2, a2, b2) = one, other
    stretch = 1.5 - _vividness((math.hypot(a1, b1) + math.hypot(a2, b2)) / 2) / 2
    c1, c2 = math.hypot(a1 * stretch, b1), math.hypot(a2 * stretch, b2)
    h1, h2 = math.degrees(math.atan2(b1, a1 * stretch)), math.degrees(math.atan2(b2, a2 * stretch))
    swing = (h2 - h1 + 180) % 360 - 180
    hue, chroma, off_middle = (h1 + swing / 2) % 360, (c1 + c2) / 2, ((l1 + l2) / 2 - 50) ** 2
    waves = ((-0.17, 1, -30), (0.24, 2, 0), (0.32, 3, 6), (-0.2, 4, -63))
    weight = 1 + sum(size * math.cos(math.radians(n * hue + phase)) for size, n, phase in waves)
    by_light = (l2 - l1) / (1 + 0.015 * off_middle / math.sqrt(20 + off_middle))
    by_chroma = (c2 - c1) / (1 + 0.045 * chroma)
    by_hue = 2 * math.sqrt(c1 * c2) * math.sin(math.radians(swing / 2))
    by_hue /= 1 + 0.015 * chroma * weight
    blue = math.sin(math.radians(60 * math.exp(-(((hue - 275) / 25) ** 2))))
    twist = -2 * _vividness(chroma) * blue * by_chroma * by_hue
    return math.sqrt(by_light**2 + by_chroma**2 + by_hue**2 + twist)


def _vividness(chroma: float) -> float:
    return math.sqrt(chroma**7 / (chroma**7 + 25**7))
