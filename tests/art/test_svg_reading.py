"""Links, text, damage and limits."""

import base64
import gzip
import random
from contextlib import suppress
from pathlib import Path

import font_fredoka_one
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from ppgen.art.svg import css, pixels
from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue

RED = '<rect width="100" height="100" fill="red"/>'
IMAGE = '<image width="100" height="100" preserveAspectRatio="none" xlink:href="{}"/>'
TEXT = '<text y="60" font-size="40" {}>{}</text>'


def center(studio, content):
    return studio.printed(studio.load(content)).getpixel((100, 100))


def red_png(studio):
    return studio.encoded(Image.new("RGB", (4, 4), "red"), "PNG")


@pytest.mark.parametrize(
    "encode",
    [
        lambda svg: svg.encode("utf-8-sig"),
        lambda svg: svg.encode("utf-16"),
        lambda svg: gzip.compress(svg.encode()),
        lambda svg: f'\n<?xml version="1.0" encoding="windows-1252"?>{svg}'.encode("cp1252"),
        lambda svg: svg.replace('xmlns="http://www.w3.org/2000/svg"', ""),
    ],
)
def test_ways_of_saving(studio, encode):
    assert center(studio, encode(studio.svg(f"<title>Poção</title>{RED}"))) == (255, 0, 0)


def test_illustrators_entities(studio):
    svg = """<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
        <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY st0 "fill:red;">]>
        <svg xmlns="&ns_svg;" xmlns:i="urn:i" viewBox="0 0 9 9" i:viewOrigin="0 0">
        <rect width="9" height="9" style="&st0;"/><i:pgf>AAAA</i:pgf></svg>"""
    assert center(studio, svg) == (255, 0, 0)
    assert studio.codes() == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('<svg viewBox="0 0 9 9"><rect width="9" hei', "cut short"),
        ('<svg viewBox="0 0 9 9">\n<g></svg>', "line 2"),
        ("<!DOCTYPE html><html><body>", "a web page"),
        (f"<svg>{RED}</svg>", "no size"),
        ('<svg viewBox="0 0 0 9"/>', "viewBox"),
        ('<svg viewBox="0 0 9 9"><g id="a"><use href="#a"/></g></svg>', "refers to itself"),
        ('<svg viewBox="0 0 9 9"><image href="data:image/png;base64,iVBORw0KGgoA"/></svg>', "cut"),
        ('<svg viewBox="0 0 9 9"><image/></svg>', "names no picture"),
        ('<!DOCTYPE svg SYSTEM "x.dtd"><svg><text>&nbsp;</text></svg>', "nbsp"),
        ('<?xml version="1.0" encoding="nonsense"?><svg/>', "encoding"),
    ],
)
def test_damage(studio, content, words):
    fault = studio.refusal(content)
    assert fault.code == "bad-image"
    assert words in fault.message


class TestLinks:
    @pytest.mark.parametrize("link", ["../shared/a b.png", "..\\Shared\\A%20B.png"])
    def test_a_picture_in_the_game(self, studio, link):
        studio.write(red_png(studio), "shared/a b.png")
        assert center(studio, studio.svg(IMAGE.format(link))) == (255, 0, 0)

    @pytest.mark.parametrize("kind", ["PNG", "TIFF", "JPEG"])
    def test_an_embedded_picture(self, studio, kind):
        data = base64.encodebytes(studio.encoded(Image.new("RGB", (4, 4), "red"), kind)).decode()
        svg = studio.svg(IMAGE.format(f"data:image/png;base64,{data}"))
        assert center(studio, svg) == pytest.approx((255, 0, 0), abs=2)

    def test_through_two_more_svgs(self, studio):
        studio.write(red_png(studio), "parts/red.png")
        studio.write(studio.svg(IMAGE.format("red.png")), "parts/inner.svg")
        studio.write(studio.svg(IMAGE.format("inner.svg")), "parts/outer.svg")
        assert center(studio, studio.svg(IMAGE.format("../parts/outer.svg"))) == (255, 0, 0)

    def test_missing(self, studio):
        fault = studio.refusal(studio.svg(IMAGE.format("gone.png")))
        assert fault.code == "missing-image"
        assert "gone.png" in fault.message

    def test_a_hidden_layer_needs_no_file(self, studio):
        svg = studio.svg(f'<g display="none">{IMAGE.format("gone.png")}</g>{RED}')
        assert center(studio, svg) == (255, 0, 0)

    @pytest.mark.parametrize(
        "body",
        [
            IMAGE,
            '<use href="{}#a"/>',
            '<rect width="9" height="9" fill="url({}#a)"/>',
            "<style>g{{filter:URL('{}#a')}}</style><g/>",
            '<style>@import "{}";</style>',
            "<style>@font-face{{src:url({})}}</style>",
            '<?xml-stylesheet href="{}"?>',
            '<filter id="f"><feImage href="{}"/></filter><g filter="url(#f)"/>',
            f'<g display="none"><g id="a">{IMAGE}</g></g><use href="#a"/>',
        ],
    )
    def test_outside_the_game(self, studio, body):
        outside = studio.write(red_png(studio), "../outside.png")
        absolute = outside.as_posix(), outside.as_uri()  # in CSS a backslash is an escape
        for link in ("../../outside.png", *absolute, "https://art.invalid/a.png"):
            assert studio.refusal(studio.svg(body.format(link))).code == "outside-game"

    def test_outside_through_an_embedded_svg(self, studio):
        studio.write(red_png(studio), "../outside.png")
        inner = base64.b64encode(studio.svg(IMAGE.format("../../outside.png")).encode()).decode()
        svg = studio.svg(IMAGE.format(f"data:image/svg+xml;base64,{inner}"))
        assert studio.refusal(svg).code == "outside-game"

    def test_a_fragment_is_never_opened_as_a_file(self, studio, monkeypatch):
        studio.write(red_png(studio), "#a")
        monkeypatch.chdir(studio.base)
        body = '<filter id="f"><feImage href="#a"/></filter><g filter="url(#f)">'
        svg = studio.svg(body + RED.replace("red", "blue") + "</g>")
        assert center(studio, svg) != (255, 0, 0)

    def test_external_entity(self, studio):
        svg = '<!DOCTYPE svg [<!ENTITY x SYSTEM "../../notes.txt">]><svg><text>&x;</text></svg>'
        assert studio.refusal(svg).code == "outside-game"

    def test_a_part_of_another_file(self, studio):
        studio.write(studio.svg(RED), "art/parts.svg")
        assert "another file" in studio.refusal(studio.svg('<use href="parts.svg#a"/>')).message


class TestText:
    def printed(self, studio, attributes, text="Wig"):
        return studio.printed(studio.load(studio.svg(TEXT.format(attributes, text))))

    def test_bundled_fonts(self, studio):
        plain = self.printed(studio, "")
        bold = self.printed(studio, 'font-family="fira sans" font-weight="bold"')
        assert plain.getextrema()[0][0] == 0
        assert studio.differing(plain, bold) > 0
        assert self.printed(studio, "style=\"font-family:'FiraSans-Bold'\"") == bold
        assert self.printed(studio, 'style="font:bold 40px sans-serif"') == bold
        assert studio.codes() == ["rasterized-svg"]

    def test_the_games_font(self, studio):
        font = TTFont(Path(font_fredoka_one.__file__).parent / "files/FredokaOne-Regular.ttf")
        for record in font["name"].names:
            record.string = "Harbor"
        font.save(studio.write(b"", "fonts/harbor.ttf"))
        expected = self.printed(studio, 'font-family="Fredoka One"')
        assert self.printed(studio, 'font-family="Harbor"') == expected != self.printed(studio, "")
        assert "missing-font" not in studio.codes()

    def test_an_installed_font_is_not_used(self, studio):
        assert self.printed(studio, 'font-family="DejaVu Sans"') == self.printed(studio, "")
        (warning,) = (each for each in studio.problems if each.code == "missing-font")
        assert "DejaVu Sans" in warning.message

    def test_a_character_that_no_font_has(self, studio):
        self.printed(studio, "", "a龍")
        (error,) = (each for each in studio.problems if each.code == "missing-glyph")
        assert "U+9F8D" in error.message

    def test_fallback_among_bundled_fonts(self, studio):
        assert self.printed(studio, "", "שלום").getextrema()[0][0] == 0
        assert studio.codes() == ["rasterized-svg"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("", "blank-image"),
        ('<rect x="500" width="9" height="9"/>', "blank-image"),
        ('<mask id="m"/><rect width="9" height="9" mask="url(#m)"/>', "blank-image"),
        (RED + '<use href="#gone"/>', "incomplete-svg"),
        (RED + "<flowRoot><flowPara>Draw two</flowPara></flowRoot>", "incomplete-svg"),
        (f'<g style="transform-box:fill-box" transform="rotate(9)">{RED}</g>', "incomplete-svg"),
        (RED + "<foreignObject/>", "incomplete-svg"),
        (RED.replace("red", "oklch(60% .2 30)"), "incomplete-svg"),
    ],
)
def test_a_loss_is_never_silent(studio, body, code):
    studio.load(studio.svg(body)).draw(Rect(0, 0, 5, 5), None, None)
    assert code in studio.codes()


def layered(template, levels=9):
    return "".join(template.format(this=level + 1, last=level) for level in range(levels))


TENFOLD = '<g id="a{this}">' + '<use href="#a{last}"/>' * 10 + "</g>"
PATTERN = '<pattern id="a{this}"><g fill="url(#a{last})">' + "<rect/>" * 10 + "</g></pattern>"
BOMBS = {
    "use": f'<defs><g id="a0">{RED}</g>{layered(TENFOLD)}</defs><use href="#a9"/>',
    "pattern": f'<pattern id="a0"/>{layered(PATTERN)}<rect fill="url(#a9)"/>',
    "nesting": "<g>" * 5000 + "</g>" * 5000,
    "chain": '<g id="a0"/>' + layered('<use id="a{this}" href="#a{last}"/>', 5000),
    "own link": IMAGE.format("picture"),
    "elements": "<g/>" * 200_001,
    "long CSS": "<style>" + "g{}" * 700_000 + "</style>",
    "brackets": "<style>g{fill:" + "(" * 5000 + "}</style>",
}


@pytest.mark.parametrize("name", BOMBS)
def test_limits(studio, name):
    assert studio.refusal(studio.svg(BOMBS[name])).code == "limit-exceeded"


@pytest.mark.parametrize(
    "entities",
    ['<!ENTITY a0 "x">' + layered('<!ENTITY a{this} "' + "&a{last};" * 10 + '">'), None],
    ids=["nested", "long"],
)
def test_entity_bombs(studio, entities):
    entities = entities or f'<!ENTITY a9 "{"x" * 100_000}">'
    svg = f"<!DOCTYPE svg [{entities}]><svg><text>{'&a9;' * 1000}</text></svg>"
    assert studio.refusal(svg).code == "limit-exceeded"


def test_zip_bomb(studio):
    assert studio.refusal(gzip.compress(b"<svg>" + b" " * 51_000_000, 1)).code == "limit-exceeded"


def test_selector_bomb(studio, monkeypatch):
    monkeypatch.setattr(css, "STEPS", 50_000)
    body = f"<style>x {'g ' * 20}{{fill:red}}</style>" + "<g>" * 45 + "</g>" * 45
    assert studio.refusal(studio.svg(body)).code == "limit-exceeded"


@pytest.mark.parametrize("limit", ["SECONDS", "TRIAL_SECONDS"])
def test_a_filter_that_never_ends_is_stopped(studio, monkeypatch, limit):
    monkeypatch.setattr(pixels, limit, 0.3)
    noise = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="99999999"/></filter>'
    art = studio.load(studio.svg(f'{noise}<g filter="url(#f)">{RED}</g>'))
    with pytest.raises(BadValue) as raised:
        art.draw(Rect(0, 0, 50, 50), None, None)
    assert raised.value.code == "limit-exceeded"


def test_odd_values_never_crash(studio):
    dice = random.Random(1)
    template = """<style>.a{{{}:{}}}</style><linearGradient id="g" {}="{}"><stop/>
        <stop offset="1" stop-color="red" {}="{}"/></linearGradient>
        <clipPath id="c" {}="{}"><circle r="40"/></clipPath>
        <symbol id="s" {}="{}"><rect class="a" width="9" height="9" fill="url(#g)"/></symbol>
        <use href="#s" stroke="red" {}="{}"/><path clip-path="url(#c)" {}="{}"/>"""
    names = """d x r rx width viewBox transform gradientTransform href fill stroke opacity color
        stroke-width stroke-dasharray clip-path points font preserveAspectRatio paint-order"""
    values = [
        *("", "0", "-1", "1e999", "1e-320", "nan", "50%", "none", "inherit", "#c", "#g", "#", "x"),
        *("url(#g)", "url(#s)", "url(", "url()", "scale(0)", "scale(1e-200)", "0 0 1e-8 1e9"),
        *("M0 0", "M0 0zzL1 1", "M0 0A1e-9 1e99 0 1 1 0 0", "M1 1A5 5 0 0 0 1 1", "rgb(", "٣"),
        *("currentColor", "hsl(1e999,0%,0%)", "rgb(0 0 0/none)", "var(--x)", "1 " * 9, "%00"),
    ]
    loaded = 0
    for _ in range(400):
        pairs = [(dice.choice(names.split()), dice.choice(values)) for _ in range(7)]
        pairs = [pair if dice.random() < 0.4 else ("lang", "") for pair in pairs]
        with suppress(BadValue):
            art = studio.load(studio.svg(template.format(*sum(pairs, ()))))
            loaded += art.aspect == 1
    assert loaded > 200
