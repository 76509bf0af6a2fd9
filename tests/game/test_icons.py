"""Icons from layouts, folders, SVG sheets and Iconify's sets."""

import json

import pytest

import ppgen
from building import DOT, laid_out, lines, one_card, texts, the_error
from ppgen.ink.low_ink import low_ink_face
from ppgen.model.face import Image, Path, Text, leaves
from ppgen.model.paint import WHITE
from ppgen.pipeline.job import prepare
from ppgen.preview.files import Files
from ppgen.render.png import face_bitmap
from reading import color_at

RED, BLUE, PAPER = (255, 0, 0), (0, 0, 255), (255, 255, 255)
MANA = """icons:
  dot: dot.svg
  loop: {use: {text: ":loop:"}}
  tag: {use: {text: "{{ value }}", width: auto, font_size: 20, fill: gold}}
  mana: {use: {text: "{{ value }}", shape: circle, fill: navy, color: white, font_size: 16}}
"""
SET = {
    "prefix": "demo",
    "width": 20,
    "height": 20,
    "icons": {
        "corner": {"body": '<path fill="currentColor" d="M0 0h10v10H0z"/>'},
        "broken": {"body": "<path"},
    },
    "aliases": {
        "turned": {"parent": "corner", "rotate": 1},
        "both": {"parent": "turned", "vFlip": True},
        "circular": {"parent": "circular"},
    },
}
INFO = {
    "prefix": "demo",
    "name": "Demo",
    "author": {"name": "Ada"},
    "license": {"title": "CC BY 4.0", "url": "https://example.org/by"},
}
SHEET = """<svg xmlns="http://www.w3.org/2000/svg" style="display:none" fill="blue">
<style>.hot {fill: red}</style><filter id="f"><feOffset/></filter>
<symbol id="half" viewBox="0 0 4 4"><path class="hot" d="M0 0h2v4H0z"/></symbol>
<g transform="translate(50 70)"><g id="pair"><use href="#one"/><use href="#one" x="5" y="5"/></g>
<rect id="one" width="5" height="5"/></g>
<rect id="soft" x="100" y="100" width="200" height="200" filter="url(#f)"/></svg>"""
FILES = {
    "dot.svg": DOT.format("red"),
    "sheet.svg": SHEET,
    "set/icons.json": json.dumps(SET),
    "set/info.json": json.dumps(INFO),
    "art/Fire Ball.svg": DOT.format("red"),
    "art/3d.svg": DOT.format("blue"),
    "art/पानी.svg": DOT.format("blue"),
    "art/unused.png": "damaged",
}


@pytest.fixture
def game(make_game):
    return lambda icons, front: make_game(icons + "\n" + one_card(front, "safe: 10", 40), FILES)


def quarters(game):
    drawn = face_bitmap(laid_out(game)[0].front, 100)
    return [color_at(drawn, x, y) for y in (12, 28) for x in (12, 28)]


def test_a_figure_is_text_in_the_middle_of_its_icon(game):
    made = game(MANA, '{text: "Pay :mana(8):"}')
    assert not ppgen.check(made)
    face = laid_out(made)[0].front
    _, (disc, matrix, _), (figure, _, _) = leaves(face.items)
    assert isinstance(disc, Path) and isinstance(figure, Text) and figure.string == "8"
    assert figure.ink.center == pytest.approx((5, 5), abs=0.1)
    assert matrix.scale * 10 == pytest.approx(0.94 * 10 * 25.4 / 72)
    _, (disc, _, _), (figure, _, _) = leaves(low_ink_face(face).items)
    assert disc.fill == WHITE and figure.color.red < 0.3


def test_an_icon_may_grow_with_its_value(game):
    def after(value):
        return texts(laid_out(game(MANA, f'{{text: ":tag({value}):."}}'))[0].front)[-1].x

    assert after("1") == after("i") < after("1000") - 1


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (":mnaa(3):", "unknown-icon", "mana"),
        (":dot(3):", "unknown-icon", "takes no value"),
        (":mana(12345):", "text-overflow", 'in the icon ":mana(12345):" (game.yaml:6'),
        (":loop:", "bad-layout", "nested"),
    ],
)
def test_a_faulty_icon_is_named(game, text, code, words):
    fault = the_error(game(MANA, f'{{text: "{text}"}}'))
    assert fault.code == code and words in str(fault)


def test_a_game_without_such_icons_prints_their_forms_as_typed(game):
    face = laid_out(game("icons: {dot: dot.svg}", '{text: ":f(3): :3d:"}'))[0].front
    assert lines(face) == [":f(3): :3d:"]


@pytest.mark.parametrize(
    ("icons", "name", "colors"),
    [
        ("{a: {folder: art}}", "a-fire-ball", [RED] * 4),
        ('{"*": {folder: art}}', "3d", [BLUE] * 4),
        ('{"*": {folder: art}, fire-ball: art/3d.svg}', "Fire-Ball", [BLUE] * 4),
        ("{a: sheet.svg#half}", "a", [RED, PAPER, RED, PAPER]),
        ("{a: sheet.svg#pair}", "a", [BLUE, PAPER, PAPER, BLUE]),
        ("{a: sheet.svg#soft}", "a", [BLUE] * 4),
    ],
)
def test_pictures_come_from_folders_and_sheets(game, icons, name, colors):
    assert quarters(game(f"icons: {icons}", f'{{image: ":{name}:"}}')) == colors


@pytest.mark.parametrize(("name", "quarter"), [("corner", 0), ("turned", 1), ("both", 0)])
def test_a_set_has_aliases_that_turn_and_flip(game, name, quarter):
    made = game("icons: {d: {set: set/icons.json}}", f'{{image: ":d-{name}:", tint: red}}')
    assert quarters(made) == [RED if n == quarter else PAPER for n in range(4)]


@pytest.mark.parametrize(
    ("icons", "name", "words"),
    [
        ("{d: {set: set/icons.json}}", "d-conrer", '"d-corner"'),
        ("{d: {set: set/icons.json}}", "d-broken", '"broken" in set/icons.json'),
        ("{d: {set: set/icons.json}}", "d-circular", "damaged icon"),
        ("{d: {set: set/info.json}}", "d-x", "Iconify's format"),
        ("{a: sheet.svg#pairr}", "", '"pair"'),
        ("{a: {folder: nowhere}}", "", "no folder"),
        ("{a: {folder: ..}}", "", "outside the game"),
        ("{a: {folder: art, use: x}}", "", "one of use, folder and set"),
    ],
)
def test_a_faulty_source_is_named(game, icons, name, words):
    front = f'{{text: "{name and f":{name}:"}"}}'
    assert words in str(the_error(game(f"icons: {icons}", front)))


def test_a_rulebook_has_icons_and_their_credits(make_game):
    rules = (
        ":mana(7): :d-corner: :पानी: :आगि:\n\n{% for c in game.credits %}\n{{ c }}\n{% endfor %}"
    )
    icons = '  d: {set: set/icons.json}\n  "*": {folder: art, credit: By me}\n  आगि: dot.svg\n'
    made = make_game(
        MANA + icons + "components: {r: {rules: r.md, size: a5}}", FILES | {"r.md": rules}
    )
    face = laid_out(made)[0].front
    words = " ".join(lines(face))
    assert "7" in words and ":mana" not in words and "By me" in words
    assert "Demo © Ada, CC BY 4.0 (https://example.org/by)" in words
    drawn = [leaf for leaf, _, within in leaves(face.items) if "icon" in [g.role for g in within]]
    assert len(drawn) == 5 and not any(isinstance(leaf, Image) for leaf in drawn)


def test_the_preview_sees_a_new_picture_in_a_folder(game):
    made, files = game('icons: {"*": {folder: art}}', '{text: ":new:"}'), Files()
    assert prepare(made, {}, files).problems.failed
    (made / "art/new.svg").write_text(DOT.format("red"))
    assert files.changed()


@pytest.mark.parametrize(("text", "credits"), [("x", []), (":d-{{ 'corner' }}:", ["Demo"])])
def test_only_sets_that_are_used_are_credited(make_game, text, credits):
    icons = "icons:\n  d: {set: set/icons.json}\n  e: {folder: art, credit: Unused}\n"
    rules = "Credits\n\n{% for c in game.credits %}\n{{ c[:4] }}\n\n{% endfor %}"
    yaml = icons + one_card(f'{{text: "{text}"}}') + "  r: {rules: r.md, size: a5}"
    [page] = laid_out(make_game(yaml, FILES | {"r.md": rules}), only=["r"])
    assert lines(page.front) == ["Credits", *credits]
