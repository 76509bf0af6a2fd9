"""A key that a box states and cannot use is reported."""

import pytest

import ppgen
from building import DOT, one_card

FILES = {
    "dot.svg": DOT.format("red"),
    "layouts/words.yaml": "text: Hi",
    "layouts/tiled.yaml": "{fit: tile, text: Hi}",
    "layouts/plain.yaml": "fill: red",
    "layouts/badge.yaml": "{width: 9, fill: red}",
    "layouts/stack.yaml": "column: [{text: Hi}]",
}


def unused(make_game, front):
    game = make_game("styles: {big: {font_size: 20}}\n" + one_card(front), FILES)
    return [problem for problem in ppgen.check(game) if problem.code == "unused-key"]


@pytest.mark.parametrize(
    ("front", "keys"),
    [
        ("{font_size: 30, color: red, column: [{text: Hi}]}", ["font_size", "color"]),
        ("{text: Hi, gap: 2, fit: cover}", ["gap", "fit"]),
        ("{image: dot.svg, bold: true}", ["bold"]),
        ("{layers: [{text: Hi}], align: center}", ["align"]),
        ("{row: [{text: Hi}], columns: 2}", ["columns"]),
        ("{fill: red, lines: black}", ["lines"]),
        ("{use: stack, italic: true}", ["italic"]),
        ("{use: plain, italic: true}", ["italic"]),
        ("{text: Hi, width: 20, height: auto}", ["width", "height"]),
        ("{text: Hi, at: top}", ["at"]),
        ("{text: Hi, width: 100%}", []),
        ("badge", ["width"]),
        ("{layers: [{use: badge}]}", []),
        ("{use: tiled, background: dot.svg}", []),
        ("{use: words, italic: true}", []),
        ("{use: \"{{ 'stack' }}\", italic: true}", []),
        ("{style: big, column: [{text: Hi}]}", []),
        ("{background: dot.svg, fit: tile, tile_size: 5, text: Hi, tint: red}", []),
    ],
)
def test_which_keys_are_reported(make_game, front, keys):
    assert [problem.message.split()[0] for problem in unused(make_game, front)] == keys


@pytest.mark.parametrize(
    ("icons", "back"),
    [
        ("{b: {use: badge}}", "words"),
        ("{}", "{row: [{use: badge}]}"),
        ("{}", "{row: [{use: \"{{ 'badge' }}\"}]}"),
    ],
)
def test_a_front_keeps_the_size_that_it_needs_elsewhere(make_game, icons, back):
    yaml = f"icons: {icons}\ncomponents: {{a: {{size: 30, front: badge, back: {back}}}}}"
    assert not ppgen.check(make_game(yaml, FILES))


def test_it_is_a_warning_at_the_key(make_game):
    [problem] = unused(make_game, "{column: [{text: Hi}], bold: true}")
    assert (problem.severity, problem.place.line, problem.place.column) == ("warning", 4, 54)
    assert "inherit nothing" in problem.hint


@pytest.mark.parametrize(
    ("paint", "warns"),
    [
        ("fill: [red, none]", True),
        ("background: 'none, red, blue'", True),
        ("fill: [\"{{ 'red' }}\", none]", True),
        ("fill: [red, \"{{ 'none' }}\"]", False),
        ("fill: [red, none 80%]", False),
        ("fill: [red, transparent]", False),
        ("fill: none", False),
    ],
)
def test_none_that_is_typed_into_a_gradient_is_reported(make_game, paint, warns):
    found = unused(make_game, f"{{text: Hi, {paint}}}")
    assert ["write transparent" in problem.hint for problem in found] == [True] * warns
