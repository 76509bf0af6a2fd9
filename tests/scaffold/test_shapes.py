"""Lists of many shapes each get a design of their own."""

import json
from pathlib import Path

import pytest

import ppgen
from building import laid_out
from ppgen.model.face import Image, leaves

SENTENCE = "Draw two cards, then give one of them to the player on your left. "


def sizes(made, card=0):
    return {run.string: run.size for run in made.runs()[card]}


def test_a_database_prints_each_thing_once_and_no_bookkeeping(new_from):
    rows = [
        {"code": f"0{n}", "pack_code": "core", "position": n, "stripped_title": name, "title": name,
         "stripped_text": f"Take {n} wood.", "text": f"Take **{n}** wood.", "is_unique": n == 1,
         "banned": False, "type_code": kind, "url": f"https://cards.test/{n}", "artist": "Ada"}
        for n, (name, kind) in enumerate([("Mill", "old-place"), ("Axe", "tool")], 1)
    ]  # fmt: skip
    made = new_from(json.dumps(rows), "cards.json")
    assert made.texts() == [
        "Mill Old Place · Unique Take 1 wood. Ada · 01",
        "Axe Tool Take 2 wood. Ada · 02",
    ]
    for column in ("pack_code", "position", "stripped_title", "stripped_text", "banned", "url"):
        assert f'"{column}":' in made.picked("left out")


@pytest.mark.parametrize(
    ("column", "cells", "printed"),
    [
        ("Version", ("0.1", "0.2"), False),
        ("Status", ("done", "needs art"), False),
        ("Status", ("Poisoned", "Asleep"), True),
        ("Position", ("Keeper", "Winger"), True),
        ("Label", ("ELK", "YAK"), False),
    ],
)
def test_a_column_is_judged_by_its_cells_too(new_from, column, cells, printed):
    made = new_from(f"Name,Text,{column}\nElk,It runs.,{cells[0]}\nYak,It sits.,{cells[1]}\n")
    assert (cells[0] in made.texts()[0]) == printed != (column in made.picked("left out"))


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ("word,no 1,no 2,no 3\nMoon,sky,night,full\nTea,cup,hot,\n", "cards.csv"),
        ('word,forbidden\nMoon,"sky, night, full"\nTea,"cup, hot"\n', "cards.csv"),
        ("Moon: {taboo: [sky, night, full]}\nTea: {taboo: [cup, hot]}", "cards.yaml"),
    ],
)
def test_a_word_list_is_the_body_one_to_a_line(new_from, data, name):
    made = new_from(data, name)
    assert [[run.string for run in runs] for runs in made.runs()] == [
        ["Moon", "sky", "night", "full"],
        ["Tea", "cup", "hot"],
    ]
    assert sizes(made)["Moon"] > sizes(made)["sky"] > 14


@pytest.mark.parametrize(
    ("data", "back"),
    [
        ("Question,A,B,C,Correct\nWhich flies?,Ant,Bat,Cod,b\n", "B Bat"),
        ("Question,Option 1,Option 2,Option 3,Answer\nWhich flies?,Ant,Bat,Cod,2\n", "B Bat"),
        ("Question,Answer,Wrong 1,Wrong 2\nWhich flies?,Bat,Cod,Ant\n", "Bat"),
    ],
)
def test_a_quiz_letters_its_choices_and_keeps_the_answer_for_the_back(new_from, data, back):
    made = new_from(data)
    assert made.texts() == ["Which flies? A Ant B Bat C Cod"]
    assert made.texts(side="back") == [back]


@pytest.mark.parametrize("head", ["French,English", "Event,Year"])
def test_a_pair_is_a_flash_card(new_from, head):
    made = new_from(f"{head}\nLe vol,1903\n")
    assert (made.texts(), made.texts(side="back")) == (["Le vol"], ["1903"])


def test_a_stat_block_keeps_its_abilities_in_one_row(new_from):
    made = new_from("Name,STR,DEX,CON,INT,WIS,CHA,AC,Text\nImp,1,2,3,4,5,6,13,It stings.\n")
    assert made.texts() == ["Imp It stings. 13 AC 1 STR 2 DEX 3 CON 4 INT 5 WIS 6 CHA"]


def test_facts_that_need_labels_get_a_line_each(new_from):
    made = new_from("Name,Casting time,Duration,Text\nMend,one action,until the dawn,It heals.\n")
    assert made.texts() == ["Mend Casting time one action Duration until the dawn It heals."]


def test_short_text_is_set_large(new_from):
    assert sizes(new_from("name,text\nElk,Run.\n"))["Run."] >= 15


def test_one_long_row_is_named_and_enlarges_no_other(new_from):
    rows = "".join(f"Spell {n},Take {n}.\n" for n in range(7))
    made = new_from(f'name,text\n{rows}Epic,"{SENTENCE * 20}"\n')
    assert made.spec["components"]["cards"]["size"] == "poker"
    assert 'cards.csv:9: warning[long-row]: "Epic"' in made.said
    assert made.texts()[-1] == f"Epic {SENTENCE * 20}".strip()
    assert sizes(made)["Take 0."] >= 15


def test_a_folder_of_finished_cards_keeps_its_order_copies_and_backs(cli, put):
    names = ("card10", "card2_x3", "card10-back", "back")
    put({f"art/{name}.png": (110 * n, 190 * n) for n, name in enumerate(names, 1)})
    assert "4 cards from cards.csv; tarot size" in cli("new", "deck", "--from", "art").output
    assert Path("deck/cards.csv").read_text("utf-8").splitlines()[1:] == [
        "card2,card2_x3.png,3,back.png",
        "card10,card10.png,1,card10-back.png",
    ]
    for piece in laid_out("deck"):
        for face in (piece.front, piece.back):
            assert {type(item) for item, _, _ in leaves(face.items)} == {Image}
    assert not [problem for problem in ppgen.check("deck") if problem.severity == "error"]


def test_other_pictures_get_a_frame_and_their_names(cli, put):
    put({"deck/art/red_fox.png": (90, 60), "empty/a.txt": ""})
    assert cli("new", "deck", "--from", "deck/art").exit_code == 0
    assert "red fox,red_fox.png,1" in Path("deck/cards.csv").read_text("utf-8")
    assert "missing-image" not in cli("check", "deck").output
    assert "empty-data" in cli("new", "other", "--from", "empty").output
