"""Every cell prints on its own card, with its meaning, or `new` names what it left out."""

import csv
import io
import json
import random
import re
import zipfile
from pathlib import Path

import pytest

from workbooks import workbook

NAMES = [f"{a} {b}" for a in ("Old", "Shy") for b in ("Elk", "Owl", "Fox")]
TOWNS = ["Lima", "Oslo", "Cairo", "Hanoi", "Accra", "Rabat"]
# By heading, the cell of a row. The figures differ from column to column.
COLUMNS = {
    "Wood cost": lambda n: 20 + n % 3,
    "Stone cost": lambda n: 30 + n % 2,
    "Power": lambda n: 40 + n * n,
    "Day effect": lambda n: f"Draw {n + 2} cards.",
    "Night effect": lambda n: f"Lose {n + 50} gold.",
    "Rarity": lambda n: ("Scarce", "Usual")[n % 2],
    "Status": lambda n: ("draft", "done")[n % 2],
    "Flavor": lambda n: f"It came from {TOWNS[n]}.",
}


def table(rows):
    csv.writer(text := io.StringIO()).writerows([list(rows[0]), *(r.values() for r in rows)])
    return text.getvalue()


def has(text, words):
    return bool(re.search(rf"(?i)(?<!\w){re.escape(str(words))}(?!\w)", text))


def unaccounted(made, rows):
    """The headings of cells that are not on their own card, nor named as left out."""
    cards = zip(rows, made.texts(), made.texts(side="back"), strict=True)
    lost = {h for row, *sides in cards for h, v in row.items() if not has(" ".join(sides), v)}
    return {heading for heading in lost if f'"{heading}"' not in made.picked("left out")}


@pytest.mark.parametrize("seed", range(5))
def test_each_cell_is_on_its_card_or_named(new_from, seed):
    headings = random.Random(seed).sample(list(COLUMNS), 6)
    rows = [{"Name": name} | {h: COLUMNS[h](n) for h in headings} for n, name in enumerate(NAMES)]
    made = new_from(table(rows))
    assert unaccounted(made, rows) == set()
    for pair in ({"Wood cost", "Stone cost"}, {"Day effect", "Night effect"}):
        assert not pair <= set(headings) or all(has(made.texts()[0], h) for h in pair)


@pytest.mark.parametrize(
    "extra",
    [
        {"Why": "{} is the seat of government.", "Answer": "{}"},
        {"A": "Rome", "B": "{}", "C": "Bern", "Correct": "B", "Spelled": "It is {}."},
    ],
)
def test_nothing_on_the_front_gives_the_answer_away(new_from, extra):
    rows = [
        {"Question": f"Where is {name}?"} | {h: v.format(town) for h, v in extra.items()}
        for name, town in zip(NAMES, TOWNS, strict=True)
    ]
    made = new_from(table(rows))
    assert made.texts()[0].count("Lima") == ("B" in extra)
    assert made.texts(side="back")[0].count("Lima") == 2


@pytest.mark.parametrize(
    ("header", "row", "code", "heading"),
    [
        ("Fråga,Svar", "Var bor {name}?,{either}", "guessed-answer", "Svar"),
        ("Svar,Fråga", "{town},Var bor {name}?", "guessed-answer", "Svar"),
        ("Clue,Response", "{name} lives here.,What is {town}?", "guessed-answer", "Response"),
        ("Name,Critical", "{name},x{few}", "guessed-count", "Critical"),
    ],
)
def test_a_doubtful_column_is_named(new_from, header, row, code, heading):
    lines = [
        row.format(name=name, town=TOWNS[n], either=TOWNS[n % 2], few=2 + n % 2)
        for n, name in enumerate(NAMES)
    ]
    assert f'[{code}]: "{heading}"' in new_from("\n".join([header, *lines])).said


def test_nested_entries_keep_their_labels(new_from):
    entries = {"actions": [{"name": "Bite", "damage": 3}], "loot": [{"min": 1, "max": 4}]}
    made = new_from(json.dumps([{"name": name, **entries} for name in NAMES]), "cards.json")
    assert made.texts()[0] == "Old Elk ACTIONS Bite. Damage 3. LOOT Min 1. Max 4."


def test_a_choice_prints_and_its_feedback_is_named(new_from):
    choices = [{"text": t, "correct": t == "Oslo", "feedback": "Look at a map."} for t in TOWNS[:2]]
    rows = [{"question": f"Where is {name}?", "answers": choices} for name in NAMES]
    made = new_from(json.dumps(rows), "cards.json")
    assert made.texts()[0] == "Where is Old Elk? A Lima B Oslo"
    assert "answers.feedback" in made.picked("left out")


def test_each_file_of_a_folder_is_used_or_named(cli, put):
    pictures = ["all[back].png", "elk[face,2].png", "owl.png", "set/rare/fox.png"]
    put({f"art/{name}": (50, 70) for name in pictures} | {"art/yak.psd": "x"})
    said = cli("new", "deck", "--from", "art").output
    assert Path("deck/cards.csv").read_text(encoding="utf-8").splitlines()[1:] == [
        'Elk,"elk[face,2].png",2,all[back].png',
        "Owl,owl.png,1,all[back].png",
    ]
    assert 'on no card: "yak.psd", "set/rare/fox.png"' in said and "unpaired-back" in said


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [
        ("cards.txt", "", "Where is {name}? {town}"),
        ("cards.csv", "Question,Right,Wrong 1,Wrong 2", "Where is {name}?,{town},A{town},B{town}"),
    ],
)
def test_the_answer_is_on_the_back(new_from, name, header, row):
    lines = [row.format(name=n, town=town) for n, town in zip(NAMES, TOWNS, strict=True)]
    assert new_from("\n".join([header, *lines]).strip(), name).texts(side="back") == TOWNS


def test_a_hidden_sheet_is_named(new_from):
    book = zipfile.ZipFile(io.BytesIO(workbook({s: [["name"], [s]] for s in ("Elk", "Promo")})))
    style = (
        '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    )
    text = book.read("content.xml").decode().replace("<table:table ", f"{style}<table:table ", 1)
    with zipfile.ZipFile(hidden := io.BytesIO(), "w") as changed:
        changed.writestr("content.xml", text.replace('"Promo"', '"Promo" table:style-name="h"'))
    assert '"Promo" was left out: it is hidden' in new_from(hidden.getvalue(), "cards.ods").said
