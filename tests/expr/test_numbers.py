"""Amounts that are nearly numbers, the functions, and chance."""

import pytest

from building import lines, one_card
from ppgen import InputError, Place
from ppgen.expr.bilingual import Translatable, formatted
from ppgen.expr.expression import template, value_now
from ppgen.expr.values import Cell
from ppgen.pipeline.job import prepare


def filled(text, **cells):
    source = Translatable(text)
    source.place = Place("layout.yaml", 1)
    scope = {name: cell if isinstance(cell, Cell) else Cell(cell) for name, cell in cells.items()}
    return value_now(template(source), scope)


@pytest.mark.parametrize("cell", ["$4", "4 €", "40%", "X", "1/2", "½", "2d6", "3+", "?", "10 gp"])
@pytest.mark.parametrize("code", ["a * 2", "2 * a", "a + a", "a > b", "[a, b] | max"])
def test_an_amount_is_never_repeated_joined_or_put_in_alphabetical_order(cell, code):
    if cell in ("1/2", "½") and "b" in code:
        assert filled(f"{{{{ {code} }}}}", a=cell, b="7") in ("no", "7")
        return
    with pytest.raises(InputError, match=r"not a number|cannot be compared"):
        filled(f"{{{{ {code} }}}}", a=cell, b="7")


@pytest.mark.parametrize(
    ("code", "a", "b", "expected"),
    [
        ("a < b", "$8", "$12", "yes"),
        ("[a, b] | sort", "12%", "8%", "8%, 12%"),
        ("a | float * b", "$1,200.50", "2", "2401"),
        ("a * b", "–3", "2", "-6"),
        ("a + b", "2.5E+02", "1e-01", "250.1"),
        ("a * b", "\uff12\uff0e\uff15", "2", "5"),
        ("a > b", "", "-1", "yes"),
        ("a * b", ":d6:", "2", ":d6::d6:"),
        ("a * b", "★", "2", "★★"),
        ("'X' * b", "", "2", "XX"),
        ("a > b", "10 gold pieces", "9 gold pieces", "yes"),
        ("a + b", "Fire", "ball", "Fireball"),
        ("a < b", "2024-03-15", "2024-11-02", "yes"),
        ("[sin(a), cos(a * 2), tan(45), atan2(1, 0), sqrt(b)]", "30", "9", "0.5, 0.5, 1, 90, 3"),
        ("range(5) | batch(b) | map('join') | list", "", "2", "01, 23, 4"),
        ("range(9) | shuffle | sort | join", "", "", "012345678"),
    ],
)
def test_results(code, a, b, expected):
    assert filled(f"{{{{ {code} }}}}", a=a, b=b) == expected


@pytest.mark.parametrize(
    "code",
    ["sqrt(-1)", "tan(90)", "random(6, 1)", "random(0, 0.5)", "[1] | sample(2)", "[1] | batch(0)"],
)
def test_what_has_no_result_is_refused(code):
    with pytest.raises(InputError):
        filled(f"{{{{ {code} }}}}")


def test_a_die_shows_every_face_and_the_same_ones_each_time():
    text = "{% for n in range(60) %}{{ random(1, random) }}{% endfor %}"
    assert set(filled(text, random="6")) == set("123456")
    assert filled(text, random="6") == filled(text, random="6")


def test_a_namespace_outlasts_its_loop():
    text = "{% set ns = namespace(n=0) %}{% for n in [2, 3] %}{% set ns.n = ns.n + n %}{% endfor %}"
    assert filled(text + "{{ ns.n }}") == "5"


def test_a_formatted_cell_is_plain_to_logic():
    cell = formatted(Cell("12"), "<b>12</b>")
    text = "{{ a }} {{ a ~ '!' }} {{ a + 1 }} {{ a | length }} {{ a == 12 }} "
    text += "{{ a | replace('b', 'c') }}"
    assert filled(text, a=cell) == "<b>12</b> <b>12</b>! 13 2 yes 12"


@pytest.mark.parametrize("cell", ["2 per player", "$10 million each", "None", "–", "n/a", "(4)"])
def test_a_quantity_in_words_is_not_repeated(cell):
    with pytest.raises(InputError, match="not a number"):
        filled("{{ a * 2 }}", a=cell)


@pytest.mark.parametrize(
    ("code", "cells", "expected", "line"),
    [
        ("a * 2", "Fire Ice", "FireFire", None),
        ("2 * a", "Fire Ice 3", "FireFire", None),
        ("a * 2", "Fire 2 3", "FireFire", "a.csv:2"),
        ("a * 2 if a is number else a", "Fire 2 3", "Fire", None),
        ("(a ~ '') * 2", "Fire 2 3", "FireFire", None),
        ("'o' * a", "1.5 2", "o", "game.yaml:"),
        ("'o' * a | int", "1.5 2", "o", None),
    ],
)
def test_a_word_repeats_and_warns_only_if_a_sum_was_likely(make_game, code, cells, expected, line):
    card = one_card(f'{{text: "{{{{ {code} }}}}"}}', "data: a.csv, header_row: 1")
    job = prepare(make_game(card, {"a.csv": "\n".join(["a", *cells.split()])}), {})
    [pieces] = job.pieces.values()
    assert lines(pieces[0].front) == [expected]
    assert [p.code for p in job.problems] == ["doubtful-repeat"] * bool(line)
    assert all(line in str(p.place) for p in job.problems)


def test_the_hints_for_a_repeat_cure_it():
    assert filled('{{ (a ~ "") * 2 }} {{ "o" * b | int }}', a="Fire", b="1.5") == "FireFire o"


def test_two_counts_of_one_thing_are_not_joined():
    with pytest.raises(InputError, match="not a number"):
        filled("{{ a + b }}", a="10 gold pieces", b="1 gold piece")
