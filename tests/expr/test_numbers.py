"""Amounts that are nearly numbers, the functions, and chance."""

import pytest

from ppgen import InputError, Place
from ppgen.expr.bilingual import Translatable, formatted
from ppgen.expr.expression import template, value_now
from ppgen.expr.values import Cell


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


@pytest.mark.parametrize(
    ("code", "words"),
    [("':star:' * b", "1.5 times"), ("b * [1]", "1.5 times"), ("a * 2", "Fire"), ("2 * a", "Fire")],
)
def test_a_word_or_a_fraction_is_not_repeated(code, words):
    with pytest.raises(InputError, match=words):
        filled(f"{{{{ {code} }}}}", a="Fire", b="1.5")


def test_the_hints_for_a_repeat_cure_it():
    assert filled('{{ (a ~ "") * 2 }} {{ "o" * b | int }}', a="Fire", b="1.5") == "FireFire o"
