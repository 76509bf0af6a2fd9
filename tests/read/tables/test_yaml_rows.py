import json
import random

import pytest

from ppgen.model.problems import Place

FILE = "cards.yaml"


@pytest.mark.parametrize(
    "text",
    [
        "- {Name: Wolf, cost: 007}\n- {name: ' no '}",
        "- {name: Wolf, Cost: 007}\n- no\n-",
        "Wolf: {cost: 007}\nno:",
        "cards:\n  - {name: Wolf, cost: 007}\n  - no",
    ],
)
def test_shapes_give_the_same_rows(read, text):
    reading = read(text, FILE)
    assert reading.table.columns == ("name", "cost")
    assert (reading.rows, reading.problems) == ([["Wolf", "007"], ["no", ""]], [])


def test_a_keyed_row_with_its_own_name_keeps_both(read):
    [record] = read("w1: {name: Wolf}", FILE).table.records
    assert record.cells == {"key": "w1", "name": "Wolf"}


def test_cells_keep_their_lists_and_lines(read):
    table = read("- name: Wolf\n  tags: [wild, gray]\n  text: |\n    Howl\n", FILE).table
    [record] = table.records
    assert record.cells == {"name": "Wolf", "tags": ["wild", "gray"], "text": "Howl"}
    assert table.place(record, "text") == Place(FILE, 3)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("- [Wolf, 3]", "bad-data"),
        ("name: Wolf\ncost: 3", "bad-data"),
        ("- {Cost: 1, cost: 2}", "duplicate-column"),
    ],
)
def test_other_shapes_are_errors(read, text, code):
    assert [(p.severity, p.code) for p in read(text, FILE).problems] == [("error", code)]


def test_json_round_trips(read):
    chance = random.Random(6)
    pieces = ["a", "null", '"', "\\", "/", "🐺", "é", "\\ud83d", " #1", ": ", "\n"]
    for _ in range(150):
        texts = ["".join(chance.choices(pieces, k=chance.randrange(5))).strip() for _ in range(3)]
        rows = [{"name": "A", "text": text or None} for text in texts]
        saved = json.dumps(rows, indent=chance.choice([None, 2, "\t"]))
        assert read(saved, "cards.json").rows == [["A", text] for text in texts]


@pytest.mark.parametrize(
    ("second", "hint"),
    [
        *((f"{{name: B, {key}: b}}", '"text"?') for key in ("txet", "tex", "textt", "Test")),
        ("{name: B, text: Draw, then discard}", '"Draw, then discard"'),
        ("{name: B, text: Draw, discard}", '"Draw, discard"'),
        ("{name: B, text: 1,200}", '"1,200"'),
    ],
)
def test_a_slip_that_makes_a_column_is_told(read, second, hint):
    [problem] = read(f"- {{name: A, text: a}}\n- {second}", FILE).problems
    assert (problem.code, problem.place.line) == ("doubtful-row", 2) and hint in problem.hint


@pytest.mark.parametrize(
    "text",
    [
        "- {name: A, gold: 1}\n- {name: B, cold: 1, gold: ''}",
        "- {name: A, cost1: 1, x: 1}\n- {name: B, cost2: 1, y: 1}",
        "- {name: A, flavor: ''}\n- {name: B, flavor: }",
        "- name: A\n  card text:\n- name: B",
    ],
)
def test_rows_may_differ_in_their_keys(read, text):
    assert read(text, FILE).problems == []
