"""Lists of many shapes each get a design of their own."""

import json
from pathlib import Path

import pytest

import ppgen
from building import laid_out
from ppgen.model.face import Image, leaves
from workbooks import workbook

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
        "Card2,card2_x3.png,3,back.png",
        "Card10,card10.png,1,card10-back.png",
    ]
    for piece in laid_out("deck"):
        for face in (piece.front, piece.back):
            assert {type(item) for item, _, _ in leaves(face.items)} == {Image}
    assert not [problem for problem in ppgen.check("deck") if problem.severity == "error"]


def test_other_pictures_get_a_frame_and_their_names(cli, put):
    put({"deck/art/red_fox.png": (90, 60), "empty/a.txt": ""})
    assert cli("new", "deck", "--from", "deck/art").exit_code == 0
    assert "Red Fox,red_fox.png,1" in Path("deck/cards.csv").read_text("utf-8")
    assert "missing-image" not in cli("check", "deck").output
    assert "empty-data" in cli("new", "other", "--from", "empty").output


def test_columns_of_equal_rank_share_the_card(new_from):
    made = new_from("Easy word,Tough one\nDog,Gravity\nSun,Irony\n")
    assert made.texts()[0] == "EASY WORD Dog TOUGH ONE Gravity"
    assert sizes(made)["Dog"] == sizes(made)["Gravity"]


def test_html_and_other_codes_in_cells_are_read(new_from, cli):
    made = new_from("name,text\nElk,<b>Run</b> &amp; hide.%nRest.\n")
    assert made.texts() == ["Elk Run & hide. Rest."]
    assert cli("check", "--strict", "deck").exit_code == 0


def test_a_value_in_a_cell_is_a_column_or_is_asked_for(new_from):
    made = new_from("name,cost,text\nZap,2,Pay {{ cost }} for {{ harm }}.\n")
    assert made.texts() == ["Zap 2 Pay 2 for ?."]
    assert 'cards.csv:2: warning[missing-value]: no column gives "harm"' in made.said


def test_a_code_that_only_the_designer_can_explain_is_told(new_from):
    assert "cards.csv:2: warning[raw-markup]" in new_from("name,text\nElk,${harm}: Run.\n").said


def test_an_absurd_count_is_told(new_from):
    assert "cards.csv:3: warning[large-count]" in new_from("name,count\nElk,4\nYak,900\n").said


def test_groups_become_the_kinds_of_card(new_from):
    made = new_from("wood: {Elk: {text: Run.}}\nsea: {Eel: {text: Swim.}}\n", "cards.yaml")
    assert made.texts() == ["Elk wood Run.", "Eel sea Swim."]


@pytest.mark.parametrize(
    ("data", "first"),
    [
        ("Moon,sky,night,full\nTea,cup,hot,leaf\nBee,hive,sting,buzz\n", "Moon sky night full"),
        ("ELK\t1\tIt runs.\nOWL\t1\tIt looks.\tIt flies.\nEEL\t2\tIt swims.\n", "ELK 1 It runs."),
    ],
)
def test_a_list_with_no_header_keeps_every_row(new_from, data, first):
    texts = new_from(data, "cards.txt").texts()
    assert (len(texts), texts[0]) == (3, first)


def test_nested_figures_and_actions_print(new_from):
    imp = "{stats: {hit_points: 3, armor: 1}, actions: [{text: It stings., name: Tail}]}"
    made = new_from(f"- {{name: Imp, {imp[1:]}\n- {{name: Cod}}\n", "cards.yaml")
    assert made.texts() == ["Imp Tail. It stings. 3 Hit points 1 Armor", "Cod"]


def test_a_workbook_keeps_its_formatting_and_its_secrets_and_survives_an_error(new_from):
    hidden = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    raised = 'Gain 5<text:span text:style-name="up">3</text:span>'
    failed = '<table:table-cell table:formula="of:=NA()"><text:p>#N/A</text:p></table:table-cell>'
    cards = [hidden, ["name", "plan", "text"], ["Elk", "weaken", raised], ["Yak", "cut", failed]]
    made = new_from(workbook({"Cards": cards, "Ranks": [["rarity", "rank"], ["Rare", 1]]}), "a.ods")
    assert list(made.cards) == ["cards"] and made.texts() == ["Elk Gain 5 3", "Yak"]
    assert sizes(made)["3"] < sizes(made)["Gain 5"]
    assert "hidden" in made.picked("left out") and "warning[formula-error]" in made.said


def test_an_explanation_stays_with_its_answer(new_from):
    made = new_from("Statement,True or false,Explanation\nCod fly.,False,They swim.\n")
    assert (made.texts(), made.texts(side="back")) == (["Cod fly."], ["False They swim."])
