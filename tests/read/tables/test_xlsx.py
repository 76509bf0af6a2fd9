import io
import random
import zipfile

import pytest

from ppgen.model.problems import InputError, Place
from ppgen.read.tables import sheet_names
from ppgen.read.tables.formatting import PLAIN, as_html
from ppgen.read.tables.xlsx_fonts import amended

FILE = "cards.xlsx"
HEAD = ["name", "cost"]


def test_cell_types(read, xlsx):
    cells = [3, "3", 2.5, "007", '<c s="1"><v>7</v></c>', '<c s="2"><v>0.5</v></c>']
    cells += ['<c t="b"><v>0</v></c>', "<c><f>1+1</f><v>2</v></c>", '<c t="str"><f>""</f><v/></c>']
    cells += ['<c t="d" s="3"><v>2024-03-15T00:00:00Z</v></c>']
    reading = read(xlsx([HEAD, *(["A", cell] for cell in cells)], formats=["000", 9, "d/m"]), FILE)
    shown = [cost for _, cost in reading.rows]
    assert shown == ["3", "3", "2.5", "007", "007", "50%", "FALSE", "2", "", "15/3"]
    assert reading.problems == []


def test_shared_strings_with_runs_guides_and_escapes(read, xlsx):
    strings = (
        "<sst><si><r><t>Big </t></r>\n<r><rPr><b/></rPr><t>wolf</t></r></si><si><t/></si>"
        "<si><t>狼</t><rPh><t>オオカミ</t></rPh></si><si><t>a_x000D_\nb _x005F_x000D_</t>"
        "</si></sst>"
    )
    rows = [["name"], *([f'<c t="s"><v>{index}</v></c>'] for index in range(4))]
    reading = read(xlsx(rows, parts={"xl/sharedStrings.xml": strings}), FILE)
    assert reading.rows == [["Big wolf"], ["狼"], ["a\nb _x000D_"]]


def test_places_name_the_sheet_and_the_cell(read, xlsx):
    head = '<row r="3"><c r="AA3" t="str"><v>name</v></c><c t="str"><v>cost</v></c></row>'
    table = read(xlsx([head, '<row r="7"><c r="AB7"><v>1</v></c></row>']), FILE).table
    assert table.place(table.records[0], "cost") == Place(FILE, 7, "Cards!AB7")


@pytest.mark.parametrize("cell", ["<c><f>A1</f></c>", "<c><f>A1</f><v/></c>"])
def test_a_formula_without_a_result_names_its_cell(read, refusal, xlsx, cell):
    book = xlsx([HEAD, ["Wolf", cell]])
    problem = refusal(book, FILE)
    assert (problem.code, problem.place.cell) == ("formula-error", "Cards!B2")
    assert read(book, FILE, columns=("name", ""), header_row=1).rows == [["Wolf"]]


def test_the_zeros_that_scripts_store_for_formulas_are_no_results(read, refusal, xlsx):
    rows = [HEAD, ["Wolf", "<c><f>1+1</f><v>0</v></c>"]]
    assert (
        refusal(xlsx(rows, settings='<calcPr fullCalcOnLoad="1"/>'), FILE).code == "formula-error"
    )
    assert read(xlsx(rows), FILE).rows == [["Wolf", "0"]]


def test_a_date_in_the_computers_own_format_is_a_guess(read, xlsx):
    rows = [HEAD, ["Wolf", '<c s="1"><v>45366</v></c>']]
    reading = read(xlsx(rows, formats=[14]), FILE)
    assert (reading.rows, reading.codes) == ([["Wolf", "2024-03-15"]], ["guessed-format"])
    from_mac = xlsx(rows, formats=[14], settings='<workbookPr date1904="1"/>')
    assert read(from_mac, FILE).rows == [["Wolf", "2028-03-16"]]


def test_a_stated_decimal_comma_is_shown(read, xlsx):
    assert read(xlsx([HEAD, ["Wolf", 2.5]]), FILE, decimal=",").rows == [["Wolf", "2,5"]]


def test_merged_cells(read, xlsx):
    rows = [["suit", "Stats"], [None, "atk", "def"], ["Beasts"], ["Red", 1, 2], [None, 3, 4]]
    merges = "".join(f'<mergeCell ref="{ref}"/>' for ref in ("A1:A2", "B1:C1", "A3:C3", "A4:A5"))
    reading = read(xlsx(rows, after=merges), FILE)
    assert reading.table.columns == ("suit", "atk", "def")
    assert reading.rows == [["Red", "1", "2"], ["Red", "3", "4"]]
    assert reading.codes == ["guessed-header", "skipped-row"]


def test_hidden_rows_are_kept_with_a_warning(read, xlsx):
    reading = read(xlsx([HEAD, '<row hidden="1"><c><v>1</v></c></row>']), FILE)
    assert (reading.rows, reading.codes) == ([["1", ""]], ["hidden-row"])


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_choosing_a_sheet(read, refusal, request, tmp_path, kind):
    sheets = {
        "Old": [HEAD, ["Dodo", "0"]],
        "Empty": [],
        "Read me": [["Draft"]],
        "Beasts": [HEAD, ["Wolf", "3"]],
        "Fish": [HEAD, ["Eel", "1"]],
    }
    book, file = request.getfixturevalue(kind)(sheets=sheets, hidden=["Old"]), f"cards.{kind}"
    guessed = read(book, file)
    assert (guessed.rows, guessed.codes) == ([["Wolf", "3"]], ["guessed-sheet"])
    assert "`sheet: Beasts`" in guessed.problems[0].hint
    stated = read(book, file, sheet="fish")
    assert (stated.rows, stated.problems) == ([["Eel", "1"]], [])
    assert read(book, file, sheet="Old").rows == [["Dodo", "0"]]
    assert refusal(book, file, sheet="Beats").hint == 'did you mean "Beasts"?'
    assert sheet_names(tmp_path / file, file) == ["Read me", "Beasts", "Fish"]


def test_a_million_formatted_rows_count_for_nothing(read, xlsx):
    blank = b'<row r="9" spans="1:2"><c r="A9" s="1"/><c r="B9" s="1"/></row>' * 1024
    sheet = [b'<worksheet><sheetData><row r="1"><c t="str"><v>name</v></c></row>', *[blank] * 1023]
    sheet.append(b'<row r="1048576"><c><v>5</v></c></row></sheetData></worksheet>')
    [record] = read(xlsx(parts={"xl/r0.xml": sheet}), FILE).table.records
    assert (record.cells, record.place.line) == ({"name": "5"}, 1_048_576)


@pytest.mark.parametrize(
    ("sheet", "limit"),
    [
        ([b"<a>", *[b" " * 1_000_000] * 51], "50 MB"),
        ([b"<a>", b"<row><c><v>1</v></c></row>" * 100_100], "100,000 rows"),
        ('<a><row><c r="XFD1"><v>1</v></c></row></a>', "1,000 columns"),
        ('<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><v>&d;</v>', "XML entities"),
    ],
    ids=["bytes", "rows", "columns", "entities"],
)
def test_limits_are_named(refusal, xlsx, sheet, limit):
    if isinstance(sheet, list):
        sheet = [*sheet, b"<c><v>1</v></c></a>"]
    assert limit in refusal(xlsx(parts={"xl/r0.xml": sheet}), FILE).message


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_damage_gives_a_table_or_an_input_error(read, request, kind):
    cell = {
        "xlsx": '<c r="B2" s="1" t="n"><f>1</f><v>45366.5</v></c>',
        "ods": '<table:table-cell table:number-columns-repeated="2" table:number-rows-spanned="2">'
        '<text:p>a<text:s text:c="2"/>b</text:p></table:table-cell>',
    }[kind]
    book = request.getfixturevalue(kind)([HEAD, ["Wolf", cell]])
    source = zipfile.ZipFile(io.BytesIO(book))
    chance = random.Random(3)

    def damaged(data):
        at = chance.randrange(len(data))
        patch = chance.choice([chance.randbytes(1), b"", b"9", b"-", b"999999999", b"e999"])
        return data[:at] + patch + data[at + 1 :]

    def damaged_within():
        stream, victim = io.BytesIO(), chance.choice(source.namelist())
        with zipfile.ZipFile(stream, "w") as archive:
            for name in source.namelist():
                archive.writestr(name, (damaged if name == victim else bytes)(source.read(name)))
        return stream.getvalue()

    outcomes = set()
    for turn in range(600):
        try:
            outcomes.add(bool(read(damaged(book) if turn % 2 else damaged_within(), f"a.{kind}")))
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_struck_out_text_names_its_cell(read, xlsx):
    def run(text, look=""):
        return f"<r><rPr>{look}</rPr><t>{text}</t></r>"

    runs = [run("a", "<strike/>") + run("b"), run("c", '<strike val="0"/>'), "<t>d</t>"]
    parts = {
        "xl/sharedStrings.xml": f"<sst>{''.join(f'<si>{text}</si>' for text in runs)}</sst>",
        "xl/styles.xml": "<s><fonts><font/><font><strike/></font></fonts><cellXfs><xf/>"
        '<xf fontId="1"/></cellXfs><dxfs><dxf><font><strike/></font></dxf></dxfs></s>',
    }
    cells = [f'<c t="s" s="{style}"><v>{n}</v></c>' for style in (0, 1) for n in range(3)]
    cells += [f'<c t="inlineStr"><is>{runs[0]}</is></c>', "e", '<c s="1"><v>3</v></c>']
    reading = read(xlsx([HEAD, *(["A", cell] for cell in cells)], parts=parts), FILE)
    assert [(p.code, p.place.cell) for p in reading.problems] == [
        ("struck-text", f"Cards!B{line}") for line in (2, 5, 7, 8, 10)
    ]


def test_a_picture_on_the_sheet_names_its_cell(read, xlsx):
    def anchor(row, kind):
        ends = f"<x:from><x:col>1</x:col><x:row>{row}</x:row></x:from><x:to><x:row>9</x:row></x:to>"
        return f"<x:twoCellAnchor>{ends}<x:{kind}/></x:twoCellAnchor>"

    parts = {
        "xl/_rels/r0.xml.rels": '<a><Relationship Id="d" Type="x/drawing" Target="d.xml"/></a>',
        "xl/d.xml": f"<a>{anchor(0, 'pic')}{anchor(2, 'graphicFrame')}{anchor(3, 'pic')}</a>",
    }
    [floating] = read(xlsx([[], HEAD, ["Wolf", 1], ["Eel", 2]], parts=parts), FILE).problems
    assert (floating.code, floating.place.cell) == ("skipped-picture", "Cards!B4")
    [within] = read(xlsx([HEAD, ["Wolf", '<c t="e" vm="1"><v>#VALUE!</v></c>']]), FILE).problems
    assert (within.code, within.place.cell) == ("skipped-picture", "Cards!B2")


@pytest.mark.parametrize(("own", "html"), [({}, "<u>a</u>"), ({"val": "none"}, "a")])
def test_underline_is_read(own, html):
    assert as_html([("a", amended(PLAIN, "u", own, []))], Place(FILE)) == html
