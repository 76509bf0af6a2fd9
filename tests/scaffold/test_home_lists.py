"""Lists as teachers and parents type them."""

import pytest

from ppgen.model.problems import Problems
from ppgen.scaffold.from_pictures import picture_table


@pytest.mark.parametrize(
    ("name", "data", "front", "back"),
    [
        ("a.csv", "el sol,the sun\nla mar,the sea\nel pan,the loaf\n", "el sol", "the sun"),
        ("a.txt", "sun - el sol\nice-cream - el helado\n", "sun", "el sol"),
        ("a.txt", "Q: Who, then?\nA: Ann\n\nQ: When?\nA: May\n", "Who, then?", "Ann"),
        ("a.txt", "7 - 3 = 4\n9 - 1 = 8\n", "7 - 3", "4"),
        ("a.yaml", "- {q: Half of 8?, a: 4, type: Sum}\n", "Sum Half of 8?", "4"),
        ("a.json", '{"sun": "sol", "sea": "mar"}', "sun", "sol"),
        ("a.csv", "Hanzi,Pinyin,Meaning\nshui,shuǐ,water\nhuo,huǒ,fire\n", "shui", "water shuǐ"),
        (
            "a.csv",
            "Statement,Answer,Why\nIce sinks.,No,It is light.\n",
            "Ice sinks.",
            "No It is light.",
        ),
    ],
)
def test_an_answer_goes_on_the_back(new_from, name, data, front, back):
    made = new_from(data, name)
    assert (made.texts()[0], made.texts(side="back")[0]) == (front, back)


@pytest.mark.parametrize(
    ("name", "data", "first", "count"),
    [
        ("a.txt", "Stay up late\nA swim, then cake\nA story\nA film, my pick\n", "Stay up late", 4),
        ("a.txt", "- A feather\n- A red, round stone\n", "A feather", 2),
        ("a.txt", "Words for May\n\nthe\nand\nwas\n", "the", 3),
        ("a.csv", "What am I?,Clue 1,Clue 2\nCow,I moo.,I graze.\n", "Cow I moo. I graze.", 1),
        ("a.csv", "Fraction,Percent\n1/2,50%\n1/4,25%\n", "FRACTION 1/2 PERCENT 50%", 2),
        (
            "a.csv",
            "Do A,Get A,Do B,Get B\nDig,Ore,Nap,Rest\nRun,Far,Sit,Near\nHop,Up,Lie,Low\n",
            "DO A Dig GET A Ore DO B Nap GET B Rest",
            3,
        ),
        ("a.txt", "7 - 3\n9 - 1\n", "7 - 3", 2),
        ("a.csv", "Birds,Tools\nOwl,Saw\nWren,Axe\nRook,\n", "BIRDS Owl TOOLS Saw", 3),
        ("a.csv", "I have,Who has\n4,3 + 3?\n6,2 + 2?\n", "I HAVE 4 WHO HAS 3 + 3?", 2),
        (
            "a.csv",
            "Word,Definition,Unit\narid,Very dry.,3\ncoy,Shy.,4\n",
            "arid Very dry. Unit 3",
            2,
        ),
        ("a.csv", "First name,Surname,Mail\nAl,Day,a@b.test\nBo,Li,b@b.test\n", "Al Day", 2),
        ("a.csv", "name,topSpeed,legCount\nElk,60,4\n", "Elk 60 Top speed 4 Leg count", 1),
    ],
)
def test_the_first_card(new_from, name, data, first, count):
    texts = new_from(data, name).texts()
    assert (texts[0], len(texts)) == (first, count)


def test_a_header_of_a_few_unfamiliar_words_is_said_to_be_a_guess(new_from):
    assert "guessed-header" in new_from("Hund,Dog\nMaus,Mouse\nIgel,Urchin\n").said


def test_pictures_are_named_as_for_impose(put, tmp_path):
    stems = ("Elk[face,2]", "Elk[back]", "front_1", "back_1", "Strike", "Strike Back")
    put({tmp_path / "art" / f"{stem}.png": (5, 7) for stem in stems})
    assert sorted(picture_table(tmp_path / "art", problems := Problems())[1:]) == [
        ["1", "front_1.png", "1", "back_1.png"],
        ["Elk", "Elk[face,2].png", "2", "Elk[back].png"],
        ["Strike", "Strike.png", "1", ""],
        ["Strike Back", "Strike Back.png", "1", ""],
    ]
    assert [(p.code, "a pattern stands in" in p.message) for p in problems] == [
        ("unpaired-back", True)
    ]


def test_a_large_count_still_warns_after_new(put, cli):
    put({"a.csv": "name,count\nElk,1001\n"})
    assert "large-count" in cli("new", "deck", "--from", "a.csv").output
    assert "large-count" in cli("check", "deck").output
