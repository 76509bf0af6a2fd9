"""Lists whose shorthand, wrapping or odd rows must not reach the cards unsaid."""

import pytest

QUIZ = "- {q: Red planet, choices: [Io, Mars, Sol], answer: %d}\n"


@pytest.mark.parametrize(
    ("name", "data", "texts"),
    [
        ("a.json", '{"meta": {"total": 1}, "data": [{"title": "Elk"}]}', ["Elk"]),
        ("a.yaml", "deck: {name: Woods, by: Me}\ncards: [{name: Elk}]", ["Elk"]),
        ("a.yaml", "elk-cow: {name: Elk, text: Runs., rank: 2}", ["Elk 2 Runs."]),
        ("a.csv", "animal,lifespan\nElk,20\n", ["Elk 20 Lifespan"]),
        ("a.csv", "name,Anzahl\nOslo,7000\n", ["Oslo 7000 Anzahl"]),
        ("a.yaml", "- {text: Why me}\n- A goose", ["Why me", "A goose"]),
        (
            "a.yaml",
            "- {name: Rat, saves: {will: +1}, uses: [{name: Bite, bonus: +2, reach: 5}]}",
            ["Rat Bite. Bonus +2. Reach 5. Saves +1 Will"],
        ),
        ("a.csv", "Question,A,B,Answer\nBold?,<b>,<p>,A\n", ["Bold? A <b> B <p>"]),
        ("a.csv", "Frage,A,B,Richtig\nRot?,Io,Mars,2\n", ["Rot? A Io B Mars"]),
    ],
)
def test_the_fronts(new_from, name, data, texts):
    assert new_from(data, name).texts() == texts


@pytest.mark.parametrize(
    ("name", "data", "code", "count"),
    [
        ("a.yaml", "- Jaws\n- Alien: Covenant\n- Up", '"Alien: Covenant" was read as a name', 3),
        ("a.yaml", "v: 1\ncards: [{name: Elk}]\ntokens: [{name: Gem}]", "skipped-row", 1),
        ("a.csv", "Category,Word\nPets,cat\n,dog\nFood,egg\n,rice\n", "doubtful-row", 4),
        (
            "a.csv",
            "Pie,ham,Italy,oven\nSea,sand,sun,wave\nOak,leaf,bark,nut\n",
            "guessed-header",
            3,
        ),
    ],
)
def test_a_doubt_is_said(new_from, name, data, code, count):
    made = new_from(data, name)
    assert code in made.said
    assert len(made.texts()) == count


@pytest.mark.parametrize(
    ("answers", "backs", "is_guess"),
    [
        ((1, 0), ["B Mars", "A Io"], False),
        ((2, 3), ["B Mars", "C Sol"], False),
        ((1, 2), ["B Mars", "C Sol"], True),
    ],
)
def test_an_answer_may_be_a_position(new_from, answers, backs, is_guess):
    made = new_from("".join(QUIZ % answer for answer in answers), "a.yaml")
    assert (made.texts(side="back"), "guessed-answer" in made.said) == (backs, is_guess)


def test_a_picture_of_another_shape_is_named(put, cli):
    put({"art/a.png": (63, 88), "art/b.png": (63, 88), "art/map.png": (50, 50)})
    assert "map.png: warning[odd-picture]" in cli("new", "deck", "--from", "art").output


def test_the_mark_of_a_right_choice_stays_off_the_front(new_from):
    made = new_from("- {q: Red, answers: [{text: Io}, {text: Mars, ok: true}]}", "a.yaml")
    assert (made.texts(), made.texts(side="back")) == (["Red A Io B Mars"], ["B Mars"])
