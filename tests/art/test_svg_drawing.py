"""Each SVG, printed, must look as resvg draws the untouched file."""

import random

import pytest

from ppgen.art.svg.pixels import pixel_size
from ppgen.model.face import Image, leaves
from ppgen.model.geometry import Rect
from ppgen.model.paint import Color

BOX = '<rect x="10" y="20" width="80" height="50" {}/>'
DISC = '<circle cx="50" cy="50" r="35" {}/>'
PEN = 'fill="none" stroke="navy" stroke-width="6"'
STOPS = '<stop offset=".1" stop-color="red"/><stop offset="90%" style="stop-color:blue"/>'
RING = "M10 10H90V90H10Z M30 30H70V70H30Z"
FILLED = BOX.format('fill="url(#g)"')
CLIPPED = DISC.format('clip-path="url(#c)"')
USER = 'gradientUnits="userSpaceOnUse"'


def linear(attributes="", stops=STOPS):
    return f'<linearGradient id="g" {attributes}>{stops}</linearGradient>'


def radial(attributes=""):
    return f'<radialGradient id="g" {attributes}>{STOPS}</radialGradient>'


VECTOR = {
    "arcs": f'<path d="M20 50A30 20 30 1 0 70 40a5 5 0 0120 30" {PEN}/>',
    "curves": '<path d="M5 50Q25 0 45 50T85 50c0 30-20 30-30 10s-30 40-50 10z"/>',
    "packed numbers": '<path d="m10.5.5 8e1,9-9.5.5-.5 70H1e1z"/>',
    "after close": f'<path d="M20 20h30v30zl0 60 40 0m10-10v-50" {PEN}/>',
    "open filled path": '<path d="M10 10L90 20L50 90" fill="gold" stroke="red" stroke-width="6"/>',
    "open polyline": '<polyline points="10,10 90,20 50,90"/>',
    "polygon": f'<polygon points="10,10 90,20 50,90" {PEN}/>',
    "even-odd": f'<path d="{RING}" fill-rule="evenodd"/>',
    "nonzero": f'<path d="{RING}"/>',
    "rounded": BOX.format('rx="60" ry="15"'),
    "one radius": BOX.format('ry="15"'),
    "ellipse": '<ellipse cx="50%" cy="40%" rx="45%" ry="5mm"/>',
    "dot": '<path d="M50 50h0M20 20z" stroke="red" stroke-width="20" stroke-linecap="round"/>',
    "caps": f'<line x1="20" y1="20" x2="80" y2="70" {PEN} stroke-linecap="square"/>',
    "miter limit": f'<path d="M40 90L50 40L60 90" {PEN}/>',
    "long miter": f'<path d="M40 90L50 40L60 90" {PEN} stroke-miterlimit="9"/>',
    "dashed circle": DISC.format(f'{PEN} stroke-dasharray="40 10 20" stroke-dashoffset="-15"'),
    "dashed box": BOX.format(f'{PEN} rx="9" stroke-dasharray="30,12"'),
    "paint order": DISC.format('fill="gold" stroke="red" stroke-width="16" paint-order="stroke"'),
    "transforms": '<g transform="translate(20) rotate(20,50,50)scale(.6 .9)">'
    + BOX.format('transform="skewX(15), skewY(-9) matrix(1 0 .1 1 -5 3)"')
    + "</g>",
    "classes": "<style>.a{fill:red}#b{fill:green}g>.a{stroke:blue;stroke-width:8}</style>"
    + BOX.format('class="a" id="b" fill="gold"')
    + "<g>"
    + DISC.format('class="x a" style="fill:teal"')
    + "</g>",
    "important": DISC.format('style="fill:red"') + "<style>circle{fill:lime!important}</style>",
    "colors": BOX.format('fill="hsl(200,80%,40%)"') + DISC.format('fill="rgba(255,0,0,.5)"'),
    "inheritance": '<g fill="red" color="green">'
    + BOX.format('fill="inherit"')
    + DISC.format('fill="currentColor"')
    + "</g>",
    "group opacity": f'<g opacity=".5">{BOX.format("")}{DISC.format("")}</g>',
    "shape opacity": DISC.format('fill="red" stroke="blue" stroke-width="20" opacity=".5"'),
    "part opacity": DISC.format(
        'fill="#f008" fill-opacity=".8" stroke="blue" stroke-width="20" stroke-opacity=".5"'
    ),
    "display": f'<g style="display:none">{BOX.format("")}<text>x</text></g>' + DISC.format(""),
    "visibility": '<g visibility="hidden">'
    + BOX.format("")
    + DISC.format('visibility="visible"')
    + "</g>",
    "clip": CLIPPED + f'<clipPath id="c" transform="rotate(9)">{BOX.format("")}</clipPath>',
    "clip by use": "<defs>"
    + BOX.format('id="b"')
    + f'</defs><clipPath id="c"><use xlink:href="#b" x="9"/></clipPath>{CLIPPED}',
    "clip of two": '<clipPath id="c"><path d="M0 0h40v99H0z"/><path d="M60 0v99h40V0z"/></clipPath>'
    + CLIPPED,
    "moved clip": f'<clipPath id="c">{BOX.format("")}</clipPath><defs><circle id="d" r="60"/>'
    '</defs><use href="#d" x="20" y="20" transform="scale(.9)" clip-path="url(#c)"/>',
    "use": '<use href="#d" x="30" y="20" fill="red"/><circle id="d" cx="30" cy="30" r="20"/>',
    "symbol": '<symbol id="s" viewBox="5 5 10 20"><circle cx="10" cy="15" r="8"/></symbol>'
    '<use href="#s" x="10" y="10" width="70" height="60"/>',
    "overflow": '<symbol id="s" viewBox="0 0 9 9" overflow="visible"><circle r="6"/></symbol>'
    '<use href="#s" x="50" y="50" width="40" height="40"/>',
    "inner svg": '<svg x="20" y="10" width="60" height="30" viewBox="0 0 100 100" '
    f'preserveAspectRatio="xMinYMax slice">{DISC.format("")}</svg>',
    "switch": '<switch><foreignObject requiredExtensions="x"/>'
    f"<a href='page.html'>{DISC.format('')}</a>{BOX.format('')}</switch>",
    "linear": FILLED + linear('x2="1" y2="100%"'),
    "linear in user space": linear(f'{USER} x1="20" x2="60%" y2="30"') + FILLED,
    "turned gradient": linear('gradientTransform="rotate(40)"') + FILLED,
    "gradient on a curve": linear('x2="0" y2="1"')
    + '<path d="M10 90C10 -30 90 -30 90 90" fill="url(#g)" stroke="lime" stroke-width="4"/>',
    "hard stop": linear(
        stops='<stop offset=".5" stop-color="red"/><stop offset=".2" stop-color="blue"/>'
    )
    + FILLED,
    "inherited stops": linear(USER) + '<radialGradient id="h" href="#g" r="30"/>'
    '<rect width="99" height="99" fill="url(#h)"/>',
    "radial": radial() + FILLED,
    "focus": radial(f'{USER} cx="50" cy="45" r="40" fx="30" fy="35"') + FILLED,
    "translucent gradient": DISC.format("")
    + linear()
    + BOX.format('fill="url(#g)" fill-opacity=".5"'),
    "unused filter": '<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>'
    + DISC.format('style="filter:none;marker:none;font-family:Arial;mix-blend-mode:normal"'),
}

ROOTS = [
    'viewBox="-20 10 150 75"',
    'width="127mm" height="63.5mm"',
    'width="2in" height="72pt" viewBox="0 0 100 100"',
    'width="200" height="100" viewBox="0 0 100 100" preserveAspectRatio="none"',
    'width="200" height="100" viewBox="0 0 100 100" preserveAspectRatio="xMaxYMin"',
    'width="200" height="100" viewBox="10 0 100 100" preserveAspectRatio="xMidYMax slice"',
    'width="100%" height="100%" viewBox="0,0,50,100" fill="red" opacity=".5"',
    'viewBox="0 0 100 100" style="background-color:gold"',
]

RASTERIZED = {
    '"mask"': '<mask id="m">'
    + BOX.format('fill="gray"')
    + "</mask>"
    + DISC.format('mask="url(#m)"'),
    '"filter"': '<filter id="f"><feOffset dx="6" dy="6"/></filter>'
    + DISC.format('style="filter:url(#f)"'),
    "<pattern>": '<pattern id="g" width="20" height="20" patternUnits="userSpaceOnUse">'
    f'<rect width="10" height="10"/></pattern>{FILLED}',
    '"marker-start"': '<marker id="m"><rect width="3" height="3" fill="red"/></marker>'
    f'<path d="M10 10L60 60" {PEN} style="marker:url(#m)"/>',
    "on a stroke": linear() + BOX.format('stroke="url(#g)" stroke-width="14"'),
    "fades": linear(stops='<stop/><stop offset="1" stop-opacity="0"/>') + FILLED,
    "repeating": linear('x2=".5" spreadMethod="reflect"') + FILLED,
    "mix-blend-mode": BOX.format('fill="gold"')
    + DISC.format('fill="cyan" style="mix-blend-mode:multiply"'),
    "even-odd clip": f'<clipPath id="c"><path d="{RING}" clip-rule="evenodd"/></clipPath>{CLIPPED}',
    "overlapping": '<clipPath id="c"><path d="M0 0h60v60H0z"/><path d="M40 0v99h60V0z"/>'
    f"</clipPath>{CLIPPED}",
    "objectBoundingBox": '<clipPath id="c" clipPathUnits="objectBoundingBox">'
    f'<rect width=".5" height="1"/></clipPath>{CLIPPED}',
    "a mistake": '<path d="M10 10H90V90L5 ! 60z"/>',
    '"3em"': '<circle cx="50" cy="50" r="3em"/>',
    '"transform-origin"': BOX.format('transform="rotate(30)" transform-origin="50 50"'),
    '"not-yet-invented"': DISC.format('style="not-yet-invented:1"'),
}


def has_pixels(art):
    item = art.draw(Rect(0, 0, 20 * art.aspect, 20), None, None)
    return any(isinstance(leaf, Image) for leaf, _, _ in leaves([item]))


def assert_right(studio, art, svg):
    expected = studio.reference(svg)
    assert expected.getextrema() != ((255, 255),) * 3
    slack = 10 if has_pixels(art) else 0  # PDFium snaps an image's edges to whole pixels
    assert studio.differing(studio.printed(art), expected) <= slack


@pytest.mark.parametrize("name", VECTOR)
def test_stays_vector(studio, name):
    svg = studio.svg(VECTOR[name])
    art = studio.load(svg)
    assert list(studio.problems) == []
    assert not has_pixels(art)
    assert_right(studio, art, svg)


@pytest.mark.parametrize("extra", ["", 'style="not-yet-invented:1"'])
@pytest.mark.parametrize("root", ROOTS)
def test_viewport(studio, root, extra):
    svg = studio.svg(BOX.format(extra) + DISC.format('fill="teal"'), root)
    art = studio.load(svg)
    assert has_pixels(art) == bool(extra)
    assert_right(studio, art, svg)


@pytest.mark.parametrize("feature", RASTERIZED)
def test_goes_through_resvg_with_a_note(studio, feature):
    svg = studio.svg(RASTERIZED[feature])
    art = studio.load(svg)
    assert has_pixels(art)
    (note,) = studio.problems
    assert (note.severity, note.code) == ("note", "rasterized-svg")
    assert feature in note.message
    assert_right(studio, art, svg)


def test_the_comparison_sees_a_small_fault(studio):
    plain, mitered = (studio.svg(VECTOR[name]) for name in ("miter limit", "long miter"))
    assert studio.differing(studio.printed(studio.load(plain)), studio.reference(mitered)) > 0


@pytest.mark.parametrize("seed", range(25))
def test_random_path_data(studio, seed):
    dice = random.Random(seed)
    counts = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 2, "Z": 0}
    data = "M10 10L90 20 50 50"
    for letter in dice.choices([*counts, *map(str.lower, counts)], k=8):
        data += letter
        for _ in range(dice.randint(1, 2)):
            if letter in "Aa":
                data += " {} {} {} {} {}".format(*map(dice.randrange, (60, 60, 360, 2, 2)))
            low, high = (0, 100) if letter.isupper() else (-30, 30)
            for _ in range(counts[letter.upper()]):
                data += f" {dice.uniform(low, high):.1f}"
    svg = studio.svg(f'<path d="{data}" fill-rule="evenodd"/>')
    art = studio.load(svg)
    assert not has_pixels(art)
    assert_right(studio, art, svg)


@pytest.mark.parametrize(
    "body",
    [
        DISC.format('style="fill:#f00;fill:color(display-p3 .9 .2 .1)"'),
        DISC.format('fill="#FF0000 icc-color(coated, 0, 1, 1, 0)"'),
        "<style>svg{--ink:red}circle{fill:var(--ink,blue)}</style>" + DISC.format(""),
        "<style>@media print{circle{fill:red}}@media screen{circle{fill:blue}}</style>"
        + DISC.format(""),
        linear(stops='<stop stop-color="red"/>') + DISC.format("fill='URL( \"#g\" )'"),
    ],
)
def test_css_that_resvg_alone_would_miss(studio, body):
    assert studio.printed(studio.load(studio.svg(body))).getpixel((100, 100)) == (255, 0, 0)


def test_a_fill_without_area_leaves_no_hairline(studio):
    art = studio.load(studio.svg('<path d="M0 0L50 50L99 99"/>' + BOX.format("")))
    assert studio.printed(art).crop((0, 0, 30, 30)).getextrema() == ((255, 255),) * 3


@pytest.mark.parametrize("extra", ["", 'style="not-yet-invented:1"'])
class TestTint:
    red = Color(1, 0, 0)

    def colors(self, studio, body, tint):
        printed = studio.printed(studio.load(studio.svg(body)), tint)
        return [printed.getpixel(at) for at in ((24, 44), (100, 100), (4, 4))]

    def test_only_current_color_takes_it(self, studio, extra):
        body = BOX.format(f'fill="blue" {extra}') + DISC.format('fill="currentColor"')
        assert self.colors(studio, body, self.red) == [(0, 0, 255), (255, 0, 0), (255, 255, 255)]
        assert self.colors(studio, body, None)[1] == (0, 0, 0)

    def test_it_beats_the_files_own_color(self, studio, extra):
        body = DISC.format(f'color="lime" fill="currentColor" {extra}')
        assert self.colors(studio, body, self.red)[1] == (255, 0, 0)

    def test_silhouette(self, studio, extra):
        body = linear() + FILLED + DISC.format(f'fill="white" {extra}')
        assert self.colors(studio, body, self.red) == [(255, 0, 0), (255, 0, 0), (255, 255, 255)]

    def test_translucent_silhouette_is_even(self, studio, extra):
        body = BOX.format("") + DISC.format(extra)
        single, overlapped, _ = self.colors(studio, body, Color(1, 0, 0, 0.5))
        assert single == overlapped == pytest.approx((255, 127, 127), abs=2)

    def test_items_are_shared(self, studio, extra):
        art = studio.load(studio.svg(DISC.format(extra)))
        first, second = (art.draw(Rect(x, 0, 9, 9), self.red, None) for x in (0, 5))
        assert first.items is second.items
        assert first.role == "art"
        assert art.draw(Rect(0, 0, 9, 9), None, None).items is not first.items


def test_pixels_suit_the_placed_size(studio):
    art = studio.load(studio.svg(RASTERIZED['"mask"']))
    (image,) = art.draw(Rect(0, 0, 25.4, 12.7), None, None).items
    assert (image.picture.width, image.picture.height) == (600, 300)


def test_pixels_are_bounded():
    assert pixel_size(Rect(0, 0, 5000, 5000)) == pytest.approx((4000, 4000), abs=1)
