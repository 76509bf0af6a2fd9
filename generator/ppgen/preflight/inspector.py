"""The checks on one face: type size, contrast, covered text, the safe area, resolution, bleed."""

import math
from collections.abc import Hashable, Iterator

from ppgen.game.game_keys import DICE, NETS, OUTLINED
from ppgen.layout.folded import safe_in
from ppgen.model.face import Face, Image, Source, Text
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import IDENTITY, Outline, Point, Rect, bounds, rectangle, transformed
from ppgen.model.problems import quoted
from ppgen.model.units import INCH, POINT, millimeters
from ppgen.preflight.appearance import own_items
from ppgen.preflight.bleed import BleedChecker
from ppgen.preflight.contrast import ContrastMeter
from ppgen.preflight.covering import CoveredText, CoveredTextFinder, is_shadow
from ppgen.preflight.edges import Shape, ShapeCache, shape_of
from ppgen.preflight.findings import OVERHANG, OVERHANG_EMS, Flaw, Thresholds, Traits
from ppgen.preflight.ground import BackgroundSampler
from ppgen.preflight.icons import is_icon
from ppgen.preflight.inside import inside_flaws
from ppgen.preflight.letters import LetterPoints
from ppgen.preflight.scan import PlacedItem, scan
from ppgen.preflight.vision import hex_of


class Inspector:
    """Keeps what is worth keeping between faces."""

    def __init__(
        self,
        thresholds: Thresholds,
    ) -> None:
        self._least, prints = thresholds, Fingerprints()
        self._shapes, self._letters = ShapeCache(), LetterPoints()
        sampler = BackgroundSampler(self._shapes, prints)
        self._meter = ContrastMeter(sampler, self._letters, thresholds.contrast)
        self._covered_text = CoveredTextFinder(sampler, self._letters)
        self._bleeds = BleedChecker(self._shapes, prints)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process starts with nothing kept."""
        return Inspector, (self._least,)

    def flaws(self, face: Face, component: Traits) -> Iterator[Flaw]:
        cut, safe = self._shapes.of(face.outline), component.safe
        legible = []
        scanned = list(scan(face, self._shapes))
        for after, placed in enumerate(scanned, 1):
            item = placed.item
            if isinstance(item, Text):
                yield from self._size(item, placed, component)
            if isinstance(item, Text) or is_icon(item):
                if faint := self._contrast(placed, component, face):
                    marks = (
                        p for p in scanned[after:] if isinstance(p.item, Text) or is_icon(p.item)
                    )
                    if not any(is_shadow(placed, later) for later in marks):
                        yield faint
                else:
                    legible.append(placed)
            if isinstance(item, Image):
                yield from self._resolution(item, placed, component)
                continue
            if component.shape not in NETS:
                yield from self._safety(placed, component, cut, safe)
            elif component.shape in (*DICE, "standee"):
                if outline := _outlined_panel(placed):
                    own = safe_in(outline, safe)
                    yield from self._safety(placed, component, shape_of(outline), own)
            elif panel := _panel(placed):
                own = min(safe, min(panel.width, panel.height) / 6)
                yield from self._safety(placed, component, shape_of(rectangle(panel)), own)
        for found in self._covered_text.covered(face, legible):
            yield _covered(found, component)
        yield from inside_flaws(face, component, cut, self._least)
        needs_bleed = self._least.bleeds or component.is_for_a_press
        if needs_bleed and component.shape not in NETS:  # a net's tabs are bare by design
            yield from self._bleed(face, component)

    def _size(self, text: Text, placed: PlacedItem, component: Traits) -> Iterator[Flaw]:
        full = text.size / (text.source.reduced if text.source else 1)
        size, least = round(full * placed.matrix.scale, 2), self._least.font_size
        if size >= least:
            return
        box = text.source and text.source.box
        asked = text.source.font_size if text.source else 0
        predicate, hint = f"is {size:g} pt", "raise font_size"
        if asked >= least:
            predicate = f"shrinks from {asked:g} pt to {size:g} pt"
            hint = "shorten the text, or make its box larger"
        predicate += f"; the least is {least:g} pt"
        cause = _origin(text.source, component)
        yield Flaw("small-text", _subject(placed), predicate, hint, placed.area, box, cause, size)

    def _contrast(self, placed: PlacedItem, component: Traits, face: Face) -> Flaw | None:
        item = placed.item
        if isinstance(item, Text):
            found = self._meter.shortfall(item, placed, face)
            hint = "make the text or what is beneath it darker or lighter, or add an outline"
        else:
            found = self._meter.icon_shortfall(item, placed, face)
            hint = "give its box a tint, or make what is beneath it darker or lighter"
        if not found:
            return None
        ground = hex_of(found.ground)
        colors = f"{hex_of(found.ink)} on {ground}{'' if found.flat else ' at its worst'}"
        predicate = (
            f"has a contrast of {math.floor(found.ratio * 10 + 1e-6) / 10:g}:1 ({colors}); "
            f"the least is {self._least.contrast:g}:1"
        )
        box, subject = item.source and item.source.box, _subject(placed)
        ink = hex_of(item.color[:3] if isinstance(item, Text) else found.ink)
        cause = _origin(item.source, component), ink, found.flat and ground
        return Flaw("low-contrast", subject, predicate, hint, placed.area, box, cause, found.ratio)

    def _bleed(self, face: Face, component: Traits) -> Iterator[Flaw]:
        own = face._replace(items=own_items(face)[:1]) if component.is_outside else face
        if found := self._bleeds.bare(own):
            length, area = found
            predicate = f"stops at the cut along {length:.0f} mm, and the bleed there is bare"
            hint = (
                "a cut that strays will show white: make it the background, give its box "
                "bleed: true, or use a picture that goes on into the bleed"
            )
            if component.is_outside:
                hint = "export it with bleed; until then, ppgen mirrors its edges to make some"
            yield Flaw("bare-bleed", "the ink", predicate, hint, area, None, component, -length)

    def _safety(
        self, placed: PlacedItem, component: Traits, cut: Shape, own: float
    ) -> Iterator[Flaw]:
        item, safe = placed.item, max(own, self._least.safe)
        em = item.size * POINT if isinstance(item, Text) else placed.extent.height
        least = safe - OVERHANG - OVERHANG_EMS * em
        if not cut.crosses(placed.area.grown(least)) and cut.holds(placed.area.center):
            return
        is_convex = component.shape not in (*OUTLINED, "standee")
        corners = placed.extent.corners
        depth = (
            self._depth(cut, placed, corners, is_convex)
            if is_convex or not isinstance(item, Text)
            else -math.inf
        )
        if depth < least and isinstance(item, Text):  # the corners of its bounds may be empty
            points = tuple(point for letter in self._letters.outlines(item) for point in letter)
            depth = self._depth(cut, placed, points or corners, is_convex)
        if depth < least:
            edge = "its panel's edge" if component.shape in NETS else "the cut"
            where = f"is {millimeters(depth)} mm from" if depth > 0 else "crosses"
            predicate = f"{where} {edge}; the least is {millimeters(safe)} mm"
            hint = f"move its box {math.ceil((safe - depth) * 10) / 10:g} mm inward"
            box, cause = item.source and item.source.box, _origin(item.source, component)
            code = "outside-safe-area"
            yield Flaw(code, _subject(placed), predicate, hint, placed.area, box, cause, depth)

    @staticmethod
    def _depth(cut: Shape, placed: PlacedItem, points: tuple[Point, ...], is_convex: bool) -> float:
        """Only the outermost points can be the nearest to a convex cut."""
        on_face = [placed.matrix.apply(x, y) for x, y in points]
        if is_convex and len(on_face) > 16:
            ways = [(math.cos(n * math.pi / 8), math.sin(n * math.pi / 8)) for n in range(16)]
            on_face = [max(on_face, key=lambda at: at[0] * u + at[1] * v) for u, v in ways]
        return min(map(cut.depth, on_face))

    def _resolution(self, image: Image, placed: PlacedItem, component: Traits) -> Iterator[Flaw]:
        picture, least, scale = image.picture, self._least.dpi, placed.matrix.scale
        rect = image.rect
        if placed.groups[-1].group.role == "pattern":
            rect = rect.grown(-0.02)  # tiles overlap by a hair
        width, height = rect.width * scale / INCH, rect.height * scale / INCH
        dpi = round(min(picture.width / max(width, 1e-9), picture.height / max(height, 1e-9)))
        if dpi >= least or picture.original or picture.width == picture.height == 1:
            return
        source = image.source
        name = quoted(source.field, 80) if source and "." in source.field else "an icon"
        name = "the picture" if component.is_outside else name
        predicate = f"prints at {dpi} dpi; the least is {least:g} dpi"
        hint = (
            f"it has {picture.width} × {picture.height} pixels, and needs "
            f"{math.ceil(width * least - 0.01)} × {math.ceil(height * least - 0.01)} at this size"
        )
        box = source and source.box
        cause = (component, dpi) if component.is_outside else picture.digest
        yield Flaw("low-resolution", name, predicate, hint, placed.area, box, cause, dpi)


def _covered(found: CoveredText, component: Traits) -> Flaw:
    placed, lost, total, by = found
    predicate = "is hidden by a later box or picture"
    hint = "later layers lie on top: put this one last, or move one of them"
    if by:
        predicate = f"is overprinted by {quoted(by.string, 30)}"
        hint = "move one of them, or put both in a column"
    if lost < total:
        predicate += f", in {lost} of its {total} letters"
    source = placed.item.source
    box, cause = source and source.box, (_origin(source, component), by is None)
    return Flaw("covered-text", _subject(placed), predicate, hint, placed.area, box, cause, -lost)


def _subject(placed: PlacedItem) -> str:
    if curve := next((group.reading for group, _ in placed.groups if group.reading), None):
        return quoted("".join(text.string for text in curve), 30)
    return quoted(placed.item.string, 30) if isinstance(placed.item, Text) else "an icon"


def _origin(source: Source | None, component: Traits) -> Hashable:
    """The box of a layout. Running text has none: it all takes its look from a few styles."""
    return source.box if source and source.font_size else component


def _outlined_panel(placed: PlacedItem) -> Outline:
    """Such a panel is a group within the net's, whose clip starts with its outline."""
    if len(placed.groups) < 3 or not (clip := placed.groups[2].group.clip):
        return ()
    return transformed(clip[:1], placed.groups[1].group.matrix)


def _panel(placed: PlacedItem) -> Rect | None:
    """A net's panel is clipped to two rectangles, which bleed in one direction each."""
    matrix = IDENTITY
    for group, _ in placed.groups:
        matrix = group.matrix.then(matrix)
        if group.clip and len(group.clip) == 2:
            panel = bounds(group.clip[:1]).overlap(bounds(group.clip[1:]))
            return panel and matrix.bounds(panel)
    return None
