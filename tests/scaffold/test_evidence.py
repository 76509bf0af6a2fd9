"""The cells decide, under headings that ppgen has never heard of."""

from pathlib import Path

import pytest

from building import laid_out
from ppgen.model.face import Image, leaves


@pytest.mark.parametrize(
    ("data", "front", "back"),
    [
        ("Kys,Vas\nWho is it?,Ann\nWhere is it?,Oslo\nWhy is it?,Luck\n", "Who is it?", "Ann"),
        ("Pyt,Xa,Xb,Xc,Pop\nWho flies?,Ant,Bat,Cod,B\n", "Who flies? A Ant B Bat C Cod", "B Bat"),
        ("Ero,Sos,La 1,La 2\nWho flies?,Bat,Cod,Ant\n", "Who flies? A Ant B Bat C Cod", "Bat"),
        ("Slo,Pre,Pri\nsun,sol,The sun set.\nsea,mar,A sea rose.\n", "sun", "sol The sun set."),
        ("Ar,Han\n1903,First flight\n1788,First fleet\n", "First flight", "1903"),
        ("Kys,Vas,Tark\nWho is it?,Ann,yes\nWhy is it?,Luck,no\n", "Who is it?", "Ann"),
        ("Lek,Lat,Deu\n1,sol,sun\n1,via,way\n2,rex,king\n", "sol 1 Lek", "sun"),
        ("Ero,Sos,La,La\nWho flies?,Bat,Cod,Ant\n", "Who flies? A Ant B Bat C Cod", "Bat"),
        ("Han,Ar\nFirst flight,1903\nFirst film,1788\n", "First flight", "1903"),
        (
            "Aff,Jug,Exp\nCod fly.,Myth,They swim.\nBats fly.,Fact,At night.\n",
            "Cod fly.",
            "Myth They swim.",
        ),
    ],
)
def test_two_sides(new_from, data, front, back):
    made = new_from(data)
    assert (made.texts()[0], made.texts(side="back")[0]) == (front, back)


@pytest.mark.parametrize(
    ("cells", "role"),
    [
        (("too strong?", "", "ask Jan first", ""), "left out"),
        (("2024-03-01", "2024-03-04", "2023-01-09", "2024-03-01"), "left out"),
        (("draft", "final", "final", "wip"), "left out"),
        (("big_elk", "old_yak", "owl", "sea_eel"), "left out"),
        (("“Run!”", "“Sit.”", "", "“Swim.”"), "flavor"),
        (("AB-01", "AB-02", "CD-01", "CD-02"), "id"),
        (("Wood", "Hill", "Wood", "Hill"), "color"),
        (("x2", "x3", "x2", "x2"), "count"),
        (("two red apples; a ripe pear; salt",) * 4, "list"),
    ],
)
def test_a_column_of_an_unknown_name(new_from, cells, role):
    rows = zip(("Elk", "Yak", "Owl", "Eel"), cells, strict=True)
    data = "".join(f"{name},2,The {name} moves on.,{cell}\n" for name, cell in rows)
    assert '"Zork"' in new_from(f"Nimi,Hinta,Teksti,Zork\n{data}").picked(role)


def test_a_usual_word_does_not_make_a_header(new_from):
    made = new_from("Keyboard,type,keys,desk\nBeach,sand,sea,sun\nPizza,ham,slice,oven\n")
    assert made.texts()[0] == "Keyboard type keys desk" and "guessed-header" in made.said


def test_a_row_of_units_joins_the_headings(new_from, cli):
    made = new_from("Planet,Width,Day\n,km,hours\nMars,6792,25\nEarth,12756,24\nIo,3643,42\n")
    assert made.texts()[0] == "Mars 6792 Width (km) 25 Day (hours)"
    assert len(made.texts()) == 3 and "taken for units" in made.said
    assert cli("check", "--strict", "deck").exit_code == 0


def test_a_code_becomes_its_picture_or_a_plate(new_from, cli):
    made = new_from("name,text\nElk,Pay 4[credit] or {T} or @[Gem].\n", files={"gem.png": (99, 99)})
    assert made.spec["replace"] == {
        "[credit]": ":symbol(credit):",
        "{T}": ":symbol(T):",
        "@[Gem]": ":gem:",
    }
    assert "[" not in made.texts()[0] and "guessed-symbol" in made.said
    assert cli("check", "--strict", "deck").exit_code == 0


def test_a_quiz_about_html_keeps_its_tags_and_is_not_told_to_lose_them(new_from, cli):
    made = new_from("question,answer\nWhat does <p> do?,It ends with </p>\n")
    assert made.texts() == ["What does <p> do?"] and "raw-markup" not in made.said
    assert cli("check", "--strict", "deck").exit_code == 0


def test_a_huge_count_under_an_odd_heading_prints_no_copies(new_from):
    made = new_from("name,Anzahl\nElk,2\nYak,900\nOwl,3\n")
    assert [piece.copies for piece in made.cards["cards"]] == [1, 1, 1]
    assert "large-count" in made.said and "add count_column: anzahl" in made.said


@pytest.mark.parametrize(
    ("sizes", "card"),
    [([(63, 88), (88, 63), (63, 88)], "poker"), ([(120, 90), (90, 120), (120, 90)], "63x84")],
)
def test_a_picture_that_lies_the_other_way_is_turned(put, cli, sizes, card):
    put({f"art/IMG_{n}.png": size for n, size in enumerate(sizes)})
    said = cli("new", "deck", "--from", "art").output
    assert "IMG_1.png: warning[odd-picture]" in said and f"{card} size" in said
    assert "IMG_1.png" in Path("deck/layouts/cards.yaml").read_text("utf-8")
    for piece in laid_out("deck"):
        drawn = [item for item, _, _ in leaves(piece.front.items)]
        assert {type(item) for item in drawn} == {Image}


def test_a_figure_that_may_be_the_copies_is_offered(new_from):
    made = new_from("Nimi,Teksti,Zork\nElk,It runs.,3\nYak,It sits.,1\n")
    assert "add count_column: zork" in made.picked("count")


def test_names_that_repeat_for_each_copy_are_titles(new_from):
    made = new_from("Nimi,Teksti\n" + "Elk,It runs.\n" * 3 + "Yak,It sits.\n" * 3)
    assert made.picked("title") == '"Nimi"'


def test_nested_flags_name_those_that_hold(new_from):
    made = new_from("- {name: Blur, needs: {voice: true, hands: false, salt: true}}", "a.yaml")
    assert made.texts() == ["Blur Needs: Voice, Salt"]
