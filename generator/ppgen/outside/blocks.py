"""Cards from their frames and the gaps between them, where a page has no marks."""

from itertools import pairwise, product

import numpy as np

from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue
from ppgen.model.units import CARDS, Size
from ppgen.outside.marks import SMALLEST, Span, cells_of
from ppgen.outside.scan import PER_MM, Pixels, Scan, runs, sides, within

MOST_BLEED = 6.5
_CLOSE = 0.45
_ROUNDEST = 8.0  # of a frame's corners
_LARGEST = 155.0  # of a card's side; a block that is larger must divide


def block_cells(scan: Scan, size: Size | None) -> list[Rect]:
    """Equal rectangles of ink, divided where cards touch. Raises BadValue if that is in doubt."""
    rows = _bands(scan.solid, scan.ink)
    if not rows:
        return []
    used = slice(round(rows[0][0] * PER_MM), round(rows[-1][1] * PER_MM))
    columns = _bands(scan.solid[used].T, scan.ink[used].T)
    rows, columns = _sharpened(scan.dark, rows), _sharpened(scan.dark.T, columns)
    blocks = [b for b in cells_of(columns, rows) if within(scan.solid, b).mean() > 0.002]
    if not blocks or scan.outside([b.grown(1) for b in blocks]).sum() > 0.3 * scan.ink.sum():
        return []
    # The last row may be short, so of a block's sides only two need be whole.
    if not all(_whole_sides(scan, block) >= 2 for block in blocks):
        return []
    for spans in rows, columns:
        if any(c - b > d - c for (_, b), (c, d) in pairwise(spans)):
            raise BadValue("these shapes lie so far apart that they may be pictures on the cards")
    ways = []
    for across, down in product(_counts(scan, columns, rows), _counts(scan.across, rows, columns)):
        cells = cells_of(_divided(columns, across[0]), _divided(rows, down[0]))
        inked = [cell for cell in cells if within(scan.ink, cell.grown(-2)).mean() > 0.0005]
        if inked and all(_whole_sides(scan, cell) == 4 for cell in inked):
            ways.append((cells, across[1] and down[1]))
    return _chosen(ways, size) if ways else []


def bleed_around(cell: Size, card: Size, slack: float = _CLOSE) -> float | None:
    """The even bleed with which a card, either way up, would fill the cell."""
    for width, height in (card, card.turned()):
        across, down = cell.width - width, cell.height - height
        if abs(across - down) <= slack and -slack <= (across + down) / 2 <= 2 * MOST_BLEED:
            return max(0, (across + down) / 4)
    return None


def _chosen(ways: list[tuple[list[Rect], bool]], size: Size | None) -> list[Rect]:
    """Each way to divide the blocks comes with whether every one of its cuts shows as an edge."""

    def bleed(cells: list[Rect]) -> float | None:
        cards = [size] if size else CARDS.values()
        found = (bleed_around(Size(*cells[0][2:]), card, 0.8 if size else 0.3) for card in cards)
        return min((each for each in found if each is not None), default=None)

    plain = max((cells for cells, shown in ways if shown), key=len, default=[])
    fitting = [cells for cells, _ in ways if bleed(cells) is not None]
    exact = [cells for cells in fitting if (bleed(cells) or 0) < _CLOSE]
    choices = [plain] if plain in exact else exact or fitting
    if not size and len(plain) > 1 and max(plain[0][2:]) <= _LARGEST and plain not in exact:
        # Cards that stand apart, or differ at every edge, are not divided further on a guess.
        choices = [plain, *exact]
    if not choices and (size or len(ways) == 1) and plain and max(plain[0][2:]) <= _LARGEST:
        choices = [plain]
    if len(choices) != 1:
        if not choices and len(ways) == 1:
            return []
        sizes = " or ".join(str(Size(*cells[0][2:])) for cells in choices[:3])
        raise BadValue("the cards touch, and " + (f"may be {sizes}" if sizes else "no cut shows"))
    (cells,) = choices
    extra = bleed(cells) or 0
    if extra < _CLOSE:
        return cells
    if not size:
        whole, card = (Size(*cell[2:]) for cell in (cells[0], cells[0].grown(-extra)))
        raise BadValue(f"with no marks, these may be cards of {whole}, or of {card} with bleed")
    return [cell.grown(-extra) for cell in cells]


def _bands(solid: Pixels, ink: Pixels) -> list[Span]:
    """The equal stretches down the page that have solid ink. Headings and rules are passed over."""
    straight, inked = solid.sum(axis=1) > 1, ink.sum(axis=1) > 0
    for (a, b), (c, d) in pairwise(runs(straight)):
        # A round corner leads from a frame's thin top to its long sides.
        thin, long = sorted((b - a, d - c))
        is_corner = c - b < _ROUNDEST * PER_MM and thin < 2 * PER_MM and long >= SMALLEST * PER_MM
        is_seam = c - b == 1  # between two fills that touch
        straight[b:c] = is_seam or (is_corner and inked[b:c].all())
    found = [(a / PER_MM, b / PER_MM) for a, b in runs(straight) if b - a >= SMALLEST * PER_MM]
    size = max((end - start for start, end in found), default=0)
    return [(start, end) for start, end in found if end - start > size - 1]


def _sharpened(dark: Pixels, bands: list[Span]) -> list[Span]:
    """Blur and a JPEG's ripples spread ink outward. The edge is where it is half as dark."""

    def inset(lines: Pixels) -> float:
        levels = np.percentile(lines, 85, axis=1)
        first = int(np.argmax(levels >= min(levels.max() / 2, 16)))
        rise = levels[first : first + 3]
        peak = int(np.argmax(rise))
        return float(first + peak - rise[:peak].sum() / max(rise[peak], 1)) / PER_MM

    return [
        (start + inset(band[:12]), end - inset(band[::-1][:12]))
        for start, end in bands
        for band in [dark[round(start * PER_MM) : round(end * PER_MM)]]
    ]


def _whole_sides(scan: Scan, cell: Rect) -> int:
    """A line that two cards share may lie a pixel or two outside one of them."""
    rings = (cell.grown(n / PER_MM) for n in range(-3, 3))
    around = (sides(scan.ink, ring) for ring in rings)
    shares = ([float(side.mean()) for side in four] for four in around if len(four) == 4)
    return sum(max(side) > 0.6 for side in zip(*shares, strict=False))


def _divided(spans: list[Span], count: int) -> list[Span]:
    cuts = (np.linspace(start, end, count + 1).tolist() for start, end in spans)
    return [(each[n], each[n + 1]) for each in cuts for n in range(count)]


def _counts(scan: Scan, columns: list[Span], rows: list[Span]) -> list[tuple[int, bool]]:
    """Into how many cards each column could divide, and whether every cut then shows as an edge.

    A cut that does not show must at least run through one plain color, as between two borders.
    """
    start, end = columns[0]
    band = slice(round(rows[0][0] * PER_MM) + 2, round(rows[-1][1] * PER_MM) - 2)
    counts = [(1, True)]
    for count in range(2, int((end - start) / SMALLEST) + 1):
        shown = True
        for n, (x, _) in enumerate(_divided(columns, count)):
            if n % count == 0:
                continue
            at = round(x * PER_MM)
            strip = scan.colors[band, at - 3 : at + 3].astype(int)
            inked = scan.ink[band, at - 3 : at + 3].any(axis=1)
            steps = np.abs(strip[:, 2:] - strip[:, :-2]).max(axis=(1, 2))
            if inked.any() and (steps[inked] > 14).mean() > 0.7 and inked.mean() > 0.3:
                continue
            shown = False
            changes = np.abs(strip[2:] - strip[:-2]).max(axis=(1, 2)) > 24
            if inked.mean() < 0.3 or changes.mean() > 0.04:
                break
        else:
            counts.append((count, shown))
    return counts
