import pytest

from ppgen.read.tables.formatting import CellFont
from ppgen.read.tables.ods import _Fonts

FILE = "cards.ods"
HEAD = ["name", "cost"]


def cell(attributes, content=""):
    return f"<table:table-cell {attributes}>{content}</table:table-cell>"


def repeated(times, cells):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def test_cells_are_read_as_shown(read, ods):
    percent = cell('office:value-type="percentage" office:value="0.5"', "<text:p>50%</text:p>")
    noted = cell(
        "",
        "<office:annotation><text:p>too strong?</text:p></office:annotation>"
        '<text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p>\n<text:p>c</text:p>',
    )
    bare = cell('office:value-type="float" office:value="3"')
    reading = read(ods([HEAD, [noted, percent], ["Wolf", bare]]), FILE)
    assert (reading.rows, reading.problems) == ([["a  b\nc", "50%"], ["Wolf", "3"]], [])


def test_repeats_are_spelled_out_unless_empty(read, ods):
    twice = cell('table:number-columns-repeated="2"', "<text:p>1</text:p>")
    empty = cell('table:number-columns-repeated="16384"')
    rows = [[*HEAD, empty], repeated(3, empty), repeated(2, twice), repeated(1_048_570, empty)]
    reading = read(ods(rows), FILE)
    assert reading.rows == [["1", "1"]] * 2
    assert reading.table.place(reading.table.records[1], "cost").cell == "Cards!B6"


def test_a_cell_merged_downward_fills_its_rows(read, ods):
    tall = cell('table:number-rows-spanned="2"', "<text:p>Wolf</text:p>")
    covered = "<table:covered-table-cell><text:p>old</text:p></table:covered-table-cell>"
    reading = read(ods([HEAD, [tall, "1"], [covered, "2"]]), FILE)
    assert reading.rows == [["Wolf", "1"], ["Wolf", "2"]]


def test_a_formula_without_a_result_names_its_cell(refusal, ods):
    problem = refusal(ods([HEAD, ["Wolf", cell('table:formula="of:=1/0"', "")]]), FILE)
    assert (problem.code, problem.place.cell) == ("formula-error", "Cards!B2")


@pytest.mark.parametrize(
    ("row", "limit"),
    [
        (repeated(10**9, cell("", "<text:p>a</text:p>")), "100,000 rows"),
        ([cell('table:number-columns-repeated="999999999"', "<text:p>a</text:p>")], "1,000 col"),
        (['a<text:s text:c="999999999"/>b'], "50,000,000 characters"),
    ],
)
def test_limits_are_named(refusal, ods, row, limit):
    assert limit in refusal(ods([HEAD, row]), FILE).message


def test_a_password_is_named(refusal, ods):
    parts = {"META-INF/manifest.xml": "<m><manifest:encryption-data/></m>"}
    assert "password" in refusal(ods(parts=parts), FILE).message


def test_struck_out_text_names_its_cell(read, ods):
    def style(name, line):
        look = f'<style:text-properties style:text-line-through-style="{line}"/>'
        return f'<style:style style:name="{name}">{look}</style:style>'

    def span(name):
        return f'<text:span text:style-name="{name}">a</text:span>'

    before = (
        f'{style("live", "none")}<style:style style:name="heir" style:parent-style-name="cut"/>'
        '<table:table-column/><table:table-column table:default-cell-style-name="cut"/>'
    )
    heir = cell('table:style-name="heir"', "<text:p>a</text:p>")
    rows = [before, HEAD, [f"b {span('cut')}"], ["b"], [heir], ["b", "c"], ["b", span("live")]]
    reading = read(ods(rows, parts={"styles.xml": style("cut", "solid")}), FILE)
    assert [(p.code, p.place.cell) for p in reading.problems] == [
        ("struck-text", f"Cards!{at}") for at in ("A2", "A4", "B5")
    ]


def test_a_picture_on_the_sheet_is_told(read, ods):
    frame = '<draw:frame><draw:image xlink:href="Pictures/a.png"/></draw:frame>'
    [tied] = read(ods([HEAD, ["Wolf", cell("", frame)]]), FILE).problems
    [loose] = read(ods([f"<table:shapes>{frame}</table:shapes>", HEAD, ["A", "1"]]), FILE).problems
    assert [(p.code, str(p.place)) for p in (tied, loose)] == [
        ("skipped-picture", "cards.ods:Cards!B2"),
        ("skipped-picture", "cards.ods:Cards"),
    ]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ({"text-underline-style": "solid"}, {"underline": True}),
        ({"text-underline-type": "double"}, {"underline": True}),
        ({"text-line-through-type": "single"}, {"strike": True}),
        ({"text-line-through-type": "single", "text-line-through-style": "none"}, {}),
        ({"use-window-font-color": "true"}, {"color": ""}),
    ],
)
def test_a_span_amends_the_font_of_its_cell(said, expected):
    fonts, red = _Fonts(), CellFont(color="#ff0000")
    fonts.note("style", {"name": "T1"})
    fonts.note("text-properties", said)
    assert fonts.of("T1", red) == red._replace(**expected)
