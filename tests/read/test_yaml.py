import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppgen import InputError
from ppgen.read.yaml import parse_yaml


def test_values_stay_as_typed_and_know_their_line():
    typed = ["no", "1:30", "010", "+1", "1.10", "2024-13-02", "null", "~"]
    tree = parse_yaml("".join(f"- {text}\n" for text in typed), "a.yaml")
    assert tree == typed
    assert [str(value.place) for value in tree] == [f"a.yaml:{n}" for n in range(1, 9)]


def test_aliases_and_merges():
    assert parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}", "f")["b"] == {"x": "1", "y": "3"}


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("text: {{ x }}", '"{{ name }}"'),
        ("text: {{ x }} points", '"{{ name }}"'),
        ("box: {text: Gain {{ x }}}", "needs quotes"),
        ("fill: #c00", '"#c00"'),
        ("box: {fill: #c00}", '"#c00"'),
        ("text: Gain #1 prize", '"Gain #1 prize"'),
        ("text: Card #{{ n }}", '"Card #{{ n }}"'),
        ("text: #{{ n }}", '"#{{ n }}"'),
        ("text: Cost: {{ n }}", '"Cost: {{ cost }}"'),
        ("text: *bold*", '"*bold* text"'),
        ("text: **bold** move", '"*bold* text"'),
        ("text: Draw: two", '"Draw: two"'),
        ("text: !boom now", "needs quotes"),
        ("text: &more of it", "needs quotes"),
        ('image: "art\\cards\\x.png"', "single quotes"),
        ("\ttext: a", "not tabs"),
        ("first: 2", "remove or rename"),
        ("text: a\x01", "remove it"),
        ("```", "```"),
        ("text:\xa0a", "no-break space"),
    ],
)
def test_each_trap_has_its_line_and_its_hint(line, hint):
    with pytest.raises(InputError) as raised:
        parse_yaml(f"first: 1\n{line}\nlast: 1\n", "a.yaml")
    [problem] = raised.value.problems
    assert str(problem.place) == "a.yaml:2" and hint in problem.hint


def test_real_comments_pass():
    text = "a: 1  # one\nb: x # 2 of them\nc: #add more\n  - d\ne: 'f #1'\ng: 2  #3 was too many"
    assert parse_yaml(text, "f") == {"a": "1", "b": "x", "c": ["d"], "e": "f #1", "g": "2"}


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"a1 \n\t:-,[]{}#&*!|>'\"%?\\é\u2028", ": ", "- ", "<<", "---"])))
def test_anything_is_a_tree_or_a_problem(parts):
    with contextlib.suppress(InputError):
        assert parse_yaml("".join(parts), "f").place.line >= 1


@pytest.mark.parametrize(
    ("text", "hint"),
    [('// saved\n[\n {\n  "a": 1}]', "starts with #"), ("- a:\xa0x\n  b: 2", "no-break space")],
)
def test_a_slip_is_found_above_the_line_that_it_trips(text, hint):
    with pytest.raises(InputError) as caught:
        parse_yaml(text, "f")
    [problem] = caught.value.problems
    assert problem.place.line == 1 and hint in problem.hint
