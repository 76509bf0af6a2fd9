import random

import pytest

from ppgen.read.tables.number_format import NumberFormat

MONEY = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("code", "stored", "shown"),
    [
        ("General", "3.0", "3"),
        ("General", "0.30000000000000004", "0.3"),
        ("General", "0.3333333333333333", "0.3333333333"),
        ("General", "9780306406157", "9780306406157"),
        ("General", "-1E3", "-1000"),
        ("@", "2.5", "2.5"),
        ("000", "7", "007"),
        ("0", "2.5", "3"),
        ("0.00", "1.1", "1.10"),
        ("0.00", "2.675", "2.68"),
        ("0.00", "-0.004", "0.00"),
        ("0.0#", "1", "1.0"),
        ("0%", "0.5", "50%"),
        (r"0\%", "50", "50%"),
        ("+0;-0;0", "1", "+1"),
        ("+0;-0;0", "-2", "-2"),
        ("+0;-0;0", "0", "0"),
        ("+General", "1.5", "+1.5"),
        ("0;-0;", "0", ""),
        ("#,##0", "1234567", "1,234,567"),
        ('0,"k"', "12000", "12k"),
        ("00-00", "107", "01-07"),
        (r"#,##0.00\ [$€-40C]", "1234.5", "1,234.50 €"),
        (MONEY, "-3", "$(3.00)"),
        (MONEY, "0", "$-"),
        ('[Red]0 "days"', "-2", "-2 days"),
        ('[=1]0" card";0" cards"', "1", "1 card"),
        ('[=1]0" card";0" cards"', "0", "0 cards"),
        ("0.00E+00", "99999", "1.00E+05"),
        ("# ?/?", "1.5", "1 1/2"),
        ("# ?/8", "0.25", "2/8"),
        ("d/m/yy", "45366", "15/3/24"),
        ("dddd, mmmm d, yyyy", "45366", "Friday, March 15, 2024"),
        ("yyyy-mm-dd", "1", "1900-01-01"),
        ("h:mm", "0.0625", "1:30"),
        ("h:mm AM/PM", "0.5625", "1:30 PM"),
        ("[h]:mm", "1.0625", "25:30"),
        ("mm:ss.0", "0.001047453703", "01:30.5"),
    ],
)
def test_numbers_as_shown(code, stored, shown):
    text, sure = NumberFormat(code).number(stored)
    assert (text.strip(), sure) == (shown, True)


def test_a_decimal_comma_swaps_the_signs_of_the_number_only():
    assert NumberFormat('#,##0.00 "ea."', ",").number("1234.5")[0] == "1.234,50 ea."


@pytest.mark.parametrize(
    ("code", "stored"), [("[$-40C]d mmmm", "45366"), ("[$-F800]d/m", "45366"), ("d/m", "-1")]
)
def test_dates_that_other_computers_show_otherwise_are_unsure(code, stored):
    assert NumberFormat(code).number(stored)[1] is False


def test_any_code_shows_any_number():
    chance = random.Random(2)
    pieces = [*'00##??..,,%/;"\\_*@ dmyhs8[]', "E+", "[h]", "[>1]", "General", "AM/PM", "ſ"]
    for _ in range(4000):
        form = NumberFormat("".join(chance.choices(pieces, k=chance.randrange(9))))
        for stored in "0", "-1.5", "45366.7", "1e308", "5e-324":
            assert isinstance(form.number(stored)[0], str)
