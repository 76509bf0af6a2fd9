import pytest

from ppgen.model.columns import column_key
from ppgen.model.problems import Place

TABLE = "animal,home,legs\nWolf,forest,4\nCrab,shore,10\n"
ROWS = [["Wolf", "forest", "4"], ["Crab", "shore", "10"]]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("  Card Name ", "card_name"),
        ("Name (FR)", "name_fr"),
        ("Größe", "grösse"),
        ("Cou\u0302t\xa0total\u200b", "coût_total"),
        ("कार्ड नाम", "कार्ड_नाम"),
        ("#", "number"),
        ("♥\ufe0f", "black_heart_suit"),
        (" ", ""),
    ],
)
def test_column_keys(name, key):
    assert column_key(name) == column_key(key) == key


@pytest.mark.parametrize(
    "title",
    [
        "My game\n",
        "My game,,\n,,\n",
        "My game\nVersion,3\n\n",
        "My game, second draft\n\n",
        "# Exported from the design sheet, by hand, today\n",
    ],
)
def test_title_rows_are_skipped_with_the_key_that_settles_it(read, title):
    line = title.count("\n") + 1
    reading = read(title + TABLE)
    [warning] = reading.problems
    assert reading.rows == ROWS
    assert warning.code == "guessed-header"
    assert f"`header_row: {line}`" in warning.hint
    stated = read(title + TABLE, header_row=line)
    assert (stated.rows, stated.problems) == (ROWS, [])


@pytest.mark.parametrize("line", [0, 4, 10**30])
def test_a_header_row_that_is_not_there(refusal, line):
    assert refusal(TABLE, header_row=line).code == "bad-header"


def test_a_first_row_of_data_is_kept_however_sparse(read):
    text = "Wheel;-3500;;\nPaper;105;;\nPress;1440;Europe;tool\nRadio;1895;Europe;tool\n"
    reading = read(text)
    assert [row[0] for row in reading.rows] == ["Wheel", "Paper", "Press", "Radio"]
    assert reading.table.columns == ("column_1", "column_2", "column_3", "column_4")
    assert reading.codes == ["guessed-header"]
    stated = read(text, columns=("Name", "year", "", "kind"))
    assert stated.table.records[2].cells == {"name": "Press", "year": "1440", "kind": "tool"}
    assert stated.problems == []


@pytest.mark.parametrize(
    "text", ["Wolf\nCrab\n", "Wolf,beast\nBear,beast\n", "Wolf,Draw two cards.\nCrab,Rest.\n"]
)
def test_a_header_that_may_be_data_is_doubted(read, text):
    assert read(text).codes == ["guessed-header"]
    assert read(text, header_row=1).problems == []


def test_numbers_may_name_columns(read):
    reading = read("name,2,3\nWolf,1,2\n")
    assert (reading.table.columns, reading.problems) == (("name", "2", "3"), [])


def test_stated_columns_and_a_header(read):
    text = "Title,Qty\nWolf,2\n"
    assert read(text, columns=("name", "count")).codes == ["guessed-header"]
    replaced = read(text, columns=("name", "count"), header_row=1)
    assert (replaced.rows, replaced.problems) == ([["Wolf", "2"]], [])
    assert read(text, columns=("title", "qty")).rows == [["Wolf", "2"]]


def test_duplicate_and_unnamed_columns_lose_nothing(read):
    reading = read("name,Cost,cost,,cost_2\nWolf,1,2,3,4\n")
    assert reading.table.records[0].cells == {
        "name": "Wolf",
        "cost": "1",
        "cost_3": "2",
        "column_4": "3",
        "cost_2": "4",
    }
    assert reading.table.headings["cost"] == "Cost"
    assert reading.codes == ["duplicate-column", "unnamed-column"]


def test_a_name_stated_twice_is_refused(refusal):
    place = Place("game.yaml", 7)
    assert refusal("Wolf,1\n", columns=("a", "A"), place=place).place == place
