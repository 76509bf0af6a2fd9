import pytest

TABLE = "name,cost,count\nWolf,3,2\nCrab,1,4\nEel,2,1\n"


def names(reading):
    return [row[0] for row in reading.rows]


def test_a_repeated_header_is_no_piece(read):
    reading = read(TABLE + "Name,Cost,Count\nGull,1,1\n")
    assert (names(reading), reading.codes) == (["Wolf", "Crab", "Eel", "Gull"], ["repeated-header"])


@pytest.mark.parametrize("row", ["Total,,7", "SUM:,6,7", ",,7", ",,\nTotal cards,,7"])
def test_a_totals_row_is_no_piece(read, row):
    reading = read(TABLE + row)
    assert (names(reading), reading.codes) == (["Wolf", "Crab", "Eel"], ["skipped-row"])


@pytest.mark.parametrize("row", ["Total,5,1", ",,\nPrices are a draft,,"])
def test_a_row_that_may_be_a_remark_is_kept_and_doubted(read, row):
    reading = read(TABLE + row)
    assert (len(reading.rows), reading.codes) == (4, ["doubtful-row"])


def test_a_piece_that_happens_to_be_the_sum_is_kept(read):
    reading = read(TABLE + "Whale,6,7")
    assert (len(reading.rows), reading.problems) == (4, [])


def test_a_row_of_units_is_doubted(read):
    assert read(TABLE.replace("Wolf", ",gold,copies\nWolf")).codes == ["doubtful-row"]
    assert read(TABLE.replace("Wolf", "Ghost,-,X\nWolf")).problems == []


@pytest.mark.parametrize(
    ("text", "decimal", "guessed"),
    [
        ("name;cost\nA;2,5\nB;1.200", ",", False),
        ("name;cost\nA;1.234,5 €", ",", False),
        ("name;cost\nA;2.5", ".", False),
        ("name;cost\nA;3", ".", False),
        ("name,cost\nA,1.250", ".", False),
        ('name,seats\nA,"1,2"\nB,"1,2,3"', ".", False),
        ('name,cost\nA,"1,200"\nB,2.5', ".", False),
        ('name,cost\nA,"1,200"', ".", True),
        ('name,cost\nA,"2,5"', ",", True),
        ("name;cost\nA;1.200", ",", True),
        ("name;cost\nA;2,5\nB;2.5", ",", True),
    ],
)
def test_the_decimal_sign(read, text, decimal, guessed):
    reading = read(text)
    assert (reading.table.decimal, reading.codes) == (decimal, ["guessed-decimal"] * guessed)
    stated = read(text, decimal=",")
    assert (stated.table.decimal, stated.rows, stated.problems) == (",", reading.rows, [])
