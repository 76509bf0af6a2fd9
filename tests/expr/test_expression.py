import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppgen import InputError, Place
from ppgen.expr.expression import expression, template, value_now
from ppgen.expr.values import Cell, CommaCell
from ppgen.model.tree import scalar

PLACE = Place("layout.yaml", 4)
ROW = {
    name: Cell(text)
    for name, text in {
        "cost": "+2",
        "blank": "",
        "card_name": "Ace",
        "code": "007",
        "range": "3",
    }.items()
}
SCOPE = ROW | {
    "row": ROW,
    "price": CommaCell("1.234,5"),
    "numbers": [Cell("10"), Cell("9"), Cell("-1")],
    "deck": [{"name": Cell("A"), "n": Cell("2")}, {"name": Cell("B"), "n": Cell("10")}],
    "bonus": {Cell("3"): Cell("+5")},
}


def filled(text):
    return value_now(template(scalar(text, PLACE)), SCOPE)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("cost", "+2"),
        ("code", "007"),
        ("Card_Name", "Ace"),
        ("row['Card Name']", "Ace"),
        ("cost + code", "9"),
        ("cost + '1'", "3"),
        ("blank + 1", "1"),
        ("-cost", "-2"),
        ("0.1 + 0.2", "0.3"),
        ("6 / cost", "3"),
        ("price * 2", "2469"),
        ("card_name + '!'", "Ace!"),
        ("cost ~ (4 / 2)", "+22"),
        ("':x:' * cost", ":x::x:"),
        ("numbers | sort", "-1, 9, 10"),
        ("numbers | max", "10"),
        ("numbers[cost]", "-1"),
        ("numbers[:cost] | join('/')", "10/9"),
        ("deck | sum(attribute='n')", "12"),
        ("deck | selectattr('n', 'gt', 9) | map(attribute='name') | first", "B"),
        ("bonus[1 + 2]", "+5"),
        ("blank | default('none')", "none"),
        ("absent | default(1)", "1"),
        ("'x' if absent is defined", ""),
        ("(-2) | signed ~ cost | signed", "−2+2"),
        ("2.5 | round", "3"),
        ("2095 | thousands", "2,095"),
        ("card_name.upper()", "ACE"),
        ("range(range) | list", "0, 1, 2"),
    ],
)
def test_values(code, expected):
    assert filled(f"{{{{ {code} }}}}") == expected


@pytest.mark.parametrize(
    ("cell", "condition", "expected"),
    [
        *[(text, "x", False) for text in ("", "0", "0.0", "no", "NO", "False")],
        *[(text, "x", True) for text in ("yes", "1", "-1", "none", "north")],
        ("0", 'x != ""', True),
        ("", 'x != ""', False),
        ("10", "x > 9", True),
        ("10", "x > '9'", True),
        ("3.0", "x == 3", True),
        ("3", "x in [1, 3]", True),
        ("", "x == 0", False),
        ("yes", "x == true", True),
        ("no", "not x", True),
    ],
)
def test_conditions(cell, condition, expected):
    assert bool(value_now(expression(condition, PLACE), {"x": Cell(cell)})) is expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{{ cots }}", 'did you mean "cost"?'),
        ("{{ cots + 1 }}", 'did you mean "cost"?'),
        ("{{ row.cots }}", 'did you mean "cost"?'),
        ("{% if cots %}x{% endif %}", 'did you mean "cost"?'),
        ("{{ cots is odd }}", 'did you mean "cost"?'),
        ("{{ cost | uper }}", 'did you mean "upper"?'),
        ("{{ card_name + 1 }}", '"Ace" is not a number'),
        ("{{ card_name > 1 }}", '"Ace" is not a number'),
        ("{{ 1 / blank }}", "divides by zero"),
        ("{{ numbers[7] }}", "has no part"),
        ("{{ deck | sum(attribute='m') }}", "no column or value"),
        ("{{ row }}", "mapping"),
        ("{{ cost.__class__ }}", "has no part"),
        ("{{ cost.format(1) }}", "has no part"),
        ("{{ lipsum() }}", "no column or value"),
        ("{{ self }}", "no column or value"),
        ("{% include 'x' %}", "not available"),
        ("{{ cost", "cannot read"),
    ],
)
def test_faults(text, words):
    with pytest.raises(InputError) as raised:
        filled(text)
    assert words in str(raised.value) and raised.value.problems[0].place == PLACE


@pytest.mark.parametrize(
    "code",
    [
        *(f"card_name {sign} Animal" for sign in ("==", "!=", "<", "in", "not in", "+", "*", "~")),
        *(f"Animal {sign} cost" for sign in ("==", "!=", ">=", "in", "-")),
        "Animal in []",
        "cost in [Animal, 2]",
        "cost in (2, Animal)",
        "{'a': Animal} | length",
        "[Animal] | length",
        "Animal is number",
        "cost is eq Animal",
        "cost is in [Animal]",
        "[] | select('eq', Animal)",
        "[] | join(separator=Animal)",
        "card_name.startswith(Animal)",
        "bonus[Animal] | default(1)",
        "cost == row.Animal",
        "cost == (Animal if cost else 1)",
        "deck | selectattr('Animal', 'number')",
        "cost in deck | map(attribute='Animal')",
    ],
)
def test_an_undefined_name_is_an_error_wherever_it_stands(code):
    with pytest.raises(InputError, match='no column or value named "Animal"'):
        value_now(expression(code, PLACE), SCOPE)


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("card_name == Animal", 'put text in quotes: "Animal"'),
        ("card_name in [Animal]", 'put text in quotes: "Animal"'),
        ("code == cots", 'did you mean "cost"? Else put text in quotes'),
        ("{{ cost }} > 5", "drop the braces: cost > 5"),
    ],
)
def test_hints_for_conditions(code, hint):
    with pytest.raises(InputError) as raised:
        value_now(expression(code, PLACE), SCOPE)
    assert raised.value.problems[0].hint.startswith(hint)


def test_a_column_named_range_is_among_the_names_read():
    assert expression("range + 1", PLACE).names == {"range"}
    assert expression("range(2)", PLACE).names == set()


@settings(max_examples=500)
@given(
    st.lists(
        st.sampled_from(
            [
                *SCOPE,
                *"+-*/%~<()[],.:",
                "**",
                "1",
                "0.5",
                "1e400",
                "'a'",
                "none",
                " if ",
                " in ",
                " not ",
            ]
            + [
                f"|{name}"
                for name in ("sum", "sort", "first", "map", "round", "join", "pad", "int")
            ]
        ),
        min_size=1,
        max_size=7,
    )
)
def test_anything_is_text_or_a_problem(parts):
    with contextlib.suppress(InputError):
        assert "object at 0x" not in filled("{{ " + " ".join(parts) + " }}")
