import pytest

import ppgen
from building import DOT, laid_out, lines, the_error
from ppgen.game.loader import load_game
from ppgen.model.face import Path, leaves
from ppgen.model.problems import Problems


@pytest.fixture
def book(make_game):
    def make(rules, top=""):
        yaml = f"{top}\ncomponents:\n  book: {{size: a5, rules: text/r.md, page_numbers: false}}\n"
        yaml += "styles: {rules-bullet: {bold: false}}"
        return make_game(yaml, {"text/r.md": rules, "text/dot.svg": DOT.format("red")})

    return make


def printed(game):
    return [line for piece in laid_out(game) for line in lines(piece.front)]


def parts(game):
    return load_game(game, Problems()).components["book"].rules.blocks


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("[Push]: Move\n\n[Pull]: Drag (once)", ["[Push]: Move", "[Pull]: Drag (once)"]),
        ("[//]: # (unseen)\n\n[a]\n\n[a]: http://a.example", ["a (http://a.example)"]),
        ("#\xa0Start\n\n1.\xa0Deal\n2.\xa0Play\n\n-\xa0Win", ["Start", "1.Deal", "2.Play", "•Win"]),
        ("1. A\n   <!-- x\n   y --> b\n2. C", ["1.A b", "2.C"]),
        ("|A|\n|-|\n<!-- |x|\n|y| -->\n|b|", ["A", "b"]),
        ("`<!-- a -->`\n\n```\n\\pagebreak\n```", ["<!-- a -->", "\\pagebreak"]),
        ("[Write](mailto:a@b.example)", ["Write (a@b.example)"]),
        ("![](dot.svg) {width=9}", []),
    ],
)
def test_lines_print_as_meant(book, rules, expected):
    game = book(rules)
    assert printed(game) == expected and not list(ppgen.check(game))


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        *((typed, "raw-markup") for typed in (
            '<div class="x"/>', "a\n{:.hint}", "##Start", "**Deal **two", "|a|b|\n|c|d|", "[TOC]",
            "![](my dot.svg)", "<!-- open", "```\nnever closed", "    **deep**", "see \\toc",
        )),
        ("one\\ntwo", "raw-markup"),
        ("Deal {dmg}.", "raw-markup"),
        ("Deal <<dmg>>.", "raw-markup"),
        ("Pay [Gold](2).", "unprinted-text"),
        ("[Site]: http://a.example", "unprinted-text"),
        ("+ 2 points", "unprinted-text"),
        ("1. a\n2. b\n6. c", "renumbered-list"),
        ("# " + "Wort" * 12, "broken-word"),
    ],
)  # fmt: skip
def test_a_surprise_is_reported_on_its_line(book, rules, code):
    found = ppgen.check(book(f"Words <!-- a\nb -->\n\n{rules}\n"))
    assert [(problem.code, problem.place.line) for problem in found] == [(code, 4)]


def test_a_note_taller_than_a_page_has_a_box_on_each(book):
    pieces = laid_out(book("> " + "word " * 1200))
    assert len(pieces) > 1
    for piece in pieces:
        assert sum(isinstance(leaf, Path) for leaf, _, _ in leaves(piece.front.items)) == 1


@pytest.mark.parametrize(
    "rules", ["[a" * 490_000, ("[a" * 5000 + "\n\n") * 90], ids=["one", "many"]
)
def test_endless_brackets_are_refused(book, rules):
    assert the_error(book(rules)).code == "limit-exceeded"


def test_simple_html_is_read_when_asked_for(book):
    game = book(
        '<h2>Start</h2>\n<p>\n    <img src="dot.svg"\n width="96" title="Dot">\n</p>\n'
        "<ol>\n  <li>One\n<ul><li>in</li></ul></li>\n  <li><b>Two</b></li>\n</ol>\n"
        "<table>\n<tr><th>A</th><th>B</th></tr>\n<tr><td>c|</td>\n<td>d</td></tr></table>\n"
        '<a href="http://a.example">Go</a><img src="dot.svg" width="16">\n',
        "markup: [html]",
    )
    assert printed(game) == [
        "Start",
        "Dot",
        "1.One",
        "•in",
        "2.Two",
        "AB",
        "c|d",
        "Go (http://a.example)",
    ]
    assert parts(game)[1].figures[0].width == (25.4, False) and parts(game)[-1].place.line == 15
    assert not list(ppgen.check(game))


def test_rules_share_the_markup_of_cards(book):
    top = 'markup: [html, spans, quotes]\nkeywords: {Haste: red}\nreplace: {"%n": "\\n"}'
    [paragraph] = parts(book('~~old~~ <u>new</u> [blue]{blue} Haste%n"a" `"b" Haste`', top))
    looks = {span.text: [key for key, _ in span.look] for span in paragraph.spans if span.look}
    assert looks == {"old": ["strike"], "new": ["underline"], "blue": ["color"], "Haste": ["color"]}
    assert "".join(span.text for span in paragraph.spans).endswith('\n“a” "b" Haste')
