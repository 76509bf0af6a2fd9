import csv
import io
import random
import subprocess
import sys

import pytest

from ppgen.model.problems import InputError, Place

CARDS = [["Wolf", "3", "Howl, then hunt"], ["Crab", "007", "Pinch; run"]]


@pytest.mark.parametrize(
    "text",
    [
        'name,cost,text\nWolf,3,"Howl, then hunt"\nCrab,007,Pinch; run',
        'name;cost;text\r\nWolf;3;Howl, then hunt\r\nCrab;007;"Pinch; run"\r\n',
        "name\tcost\ttext\rWolf\t3\tHowl, then hunt\rCrab\t007\tPinch; run\r",
        "Name | COST | Text\nWolf | 3 | Howl, then hunt\nCrab | 007 | Pinch; run",
        "\ufeffsep=~\nname~cost~text\nWolf~3~Howl, then hunt\nCrab~007~Pinch; run",
        'name, cost, text\nWolf, 3, "Howl, then hunt" \nCrab, 007, Pinch; run',
        ',,,,\n,name,,cost,text\n,Wolf,,3,"Howl, then hunt"\n\n,,,,\n,Crab,,007,Pinch; run\n,,,,\n',
        'name,cost,text\nWolf,3,"Howl, then hunt",\nCrab,007,Pinch; run,\n',
        '```csv\nname,cost,text\nWolf,3,"Howl, then hunt"\nCrab,007,Pinch; run\n```\n',
    ],
)
def test_ways_of_saving_give_the_same_cards(read, text):
    reading = read(text)
    assert reading.table.columns == ("name", "cost", "text")
    assert (reading.rows, reading.problems) == (CARDS, [])


def test_quotes_and_line_breaks(read):
    reading = read(
        'name,text\nA,"Say ""go"", then draw"\nB,"one\r\ntwo"\nC,"Go," she said\nD,a 6" ruler\n'
    )
    texts = [text for _, text in reading.rows]
    assert texts == ['Say "go", then draw', "one\ntwo", '"Go," she said', 'a 6" ruler']
    assert [record.place.line for record in reading.table.records] == [2, 3, 5, 6]
    assert reading.problems == []


@pytest.mark.parametrize("later", ["C,fine\n", 'C,"quoted, fine"\n', "C,fine\n" * 30_000])
def test_an_unclosed_quote_is_named_where_it_opens(refusal, later):
    problem = refusal(f'name,text\nA,fine\nB,"Draw two\n{later}')
    assert (problem.code, problem.place) == ("unclosed-quote", Place("cards.csv", 3))


def test_a_quote_closed_by_a_later_inch_mark_is_doubted(read):
    assert read('name,text\nA,"Draw\nB,Move 6"\nC,Rest\n').codes == ["unclosed-quote"]


@pytest.mark.parametrize("row", ["B,Draw, then discard,2", "B,Draw, then discard,"])
def test_an_unquoted_comma_never_shifts_cells(refusal, row):
    problem = refusal(f"name,text,cost\nA,Rest,1\n{row}\nC,Run,3\n")
    assert (problem.code, problem.place.line) == ("ragged-row", 3)


def test_an_unquoted_comma_in_a_single_column_is_refused(refusal):
    assert refusal("text\nDraw, then discard\nRest\nRun, then hide\n").place.line == 2


def test_short_rows_are_padded_with_one_warning(read):
    reading = read("name,text,cost\nA,Rest\nB\nC,Run,3\n")
    assert reading.rows == [["A", "Rest", ""], ["B", "", ""], ["C", "Run", "3"]]
    assert reading.codes == ["ragged-row"]


def test_two_fitting_delimiters_are_a_guess(read):
    text = "name;cost, in gold\nWolf;2,5\nCrab;1,5\n"
    assert read(text).codes == ["guessed-delimiter"]
    assert (
        read(text).rows
        == read(text, delimiter="semicolon").rows
        == [["Wolf", "2,5"], ["Crab", "1,5"]]
    )
    assert read(text, delimiter=";").problems == []


def test_a_tsv_file_of_one_column_keeps_its_commas(read):
    assert read("text\nDraw, rest\nRun, hide\n", "a.tsv").rows == [["Draw, rest"], ["Run, hide"]]


def test_a_bad_delimiter_is_reported_where_it_is_stated(refusal):
    place = Place("game.yaml", 4)
    assert refusal("a,b", delimiter="commas", place=place).place == place


@pytest.mark.parametrize("blank", ["\n", ",,,,\r\n", '"",""\n'])
def test_a_million_empty_rows_at_the_end(read, blank):
    assert read("name,cost\nWolf,3\n" + blank * 1_048_574).rows == [["Wolf", "3"]]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (lambda: "name\n" + "a\n" * 100_001, "100,000 rows"),
        (lambda: "name" + ",a" * 1_000 + "\nb" + ",c" * 1_000, "1,000 columns"),
        (lambda: "name" + ",a" * 900 + "\nb" * 5_000, "3,000,000 cells"),
        (lambda: "name\n" + "a" * 200_000, "131,072 characters"),
        (lambda: b"a" * 50_000_001, "50 MB"),
    ],
)
def test_limits_are_named(refusal, text, limit):
    assert limit in refusal(text()).message


def test_round_trips(read):
    chance = random.Random(4)
    pieces = ["a", "Z", " ", ",", ";", "\t", '"', '""', "\n", "é", "狼", "'", "\\", "|", "7"]
    for _ in range(300):
        rows = [
            [("".join(chance.choices(pieces, k=chance.randrange(6)))).strip() for _ in range(3)]
            for _ in range(chance.randrange(1, 6))
        ]
        stream = io.StringIO()
        quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        writer = csv.writer(stream, delimiter=chance.choice(",;\t"), quoting=quoting)
        writer.writerows([["name", "text", "cost"], *rows])
        reading = read(stream.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))
        if "skipped-row" not in reading.codes:
            assert reading.rows == [row for row in rows if any(row)], stream.getvalue()


def test_garbage_gives_a_whole_table_or_an_input_error(read):
    chance = random.Random(5)
    pieces = [*',,;\t""\n\n\r a1.#', "name", "total", "sep=", "1,5", "#REF!", "é", "\u200b", "²"]
    stated = [{}, {}, {"header_row": 2}, {"columns": ("a", "", "b")}, {"columns": ()}]
    read_well = 0
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=chance.randrange(40)))
        try:
            table = read(text, **chance.choice(stated)).table
        except InputError:
            continue
        read_well += 1
        assert all(tuple(record.cells) == table.columns for record in table.records)
    assert read_well > 100


def test_a_plain_file_imports_no_workbook_reader(tmp_path):
    (tmp_path / "a.csv").write_text("name\nPoção\n", "utf-8")
    script = (
        "import sys, pathlib, ppgen.read.tables as t, ppgen.model.problems as p;"
        "t.read_table(pathlib.Path('a.csv'), 'a.csv', t.ReadOptions(), p.Problems());"
        "print({'pyexpat', 'ppgen.read.tables.sheets', 'ppgen.read.code_pages'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output.strip() == "set()"
