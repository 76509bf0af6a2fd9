"""Data as people keep it: in groups, with no header, with error values and with formatting."""

import pytest

from ppgen.model import limits

GROUPED = [
    "sky: {Kite: {cost: 1}, Owl: {cost: 2}}\nsea: {Eel: {cost: 3}}\nland:",
    "sky: [{name: Kite, cost: 1}, {name: Owl, cost: 2}]\nsea: [{name: Eel, cost: 3}]",
    "- sky: [{name: Kite, cost: 1}, {name: Owl, cost: 2}]\n- sea: {Eel: {cost: 3}}",
    "- {name: sky, cards: {Kite: {cost: 1}, Owl: {cost: 2}}}\n"
    "- {name: sea, cards: {Eel: {cost: 3}}}",
    "v: 1\ncards: {sky: {Kite: {cost: 1}, Owl: {cost: 2}}, sea: [{name: Eel, cost: 3}]}",
]


@pytest.mark.parametrize("text", GROUPED)
def test_a_group_becomes_a_column(read, text):
    reading = read(text, "a.yaml")
    assert reading.rows == [["Kite", "1", "sky"], ["Owl", "2", "sky"], ["Eel", "3", "sea"]]
    assert (reading.table.groups, reading.problems) == (("group",), [])


def test_groups_within_groups_can_be_named(read):
    text = "base: {sky: [{name: Kite}], sea: [{name: Eel}]}\nmore: {ice: {Seal: {hit: {n: 2}}}}"
    table = read(text, "a.yaml", groups=("Set", "home")).table
    assert table.records[2].cells == {
        "name": "Seal",
        "set": "more",
        "home": "ice",
        "hit": {"n": "2"},
    }
    text = "base: {sky: [{name: Kite}], sea: [{name: Eel}]}\nmore: {ice: [{name: Seal}]}"
    assert read(text, "a.yaml").rows[2] == ["Seal", "more", "ice"]


def test_nested_fields_that_a_layout_reads_are_no_groups(read):
    text = "Kite: {hit: {n: 1}}\nEel: {hit: {n: 2}}"
    reading = read(text, "a.yaml", in_game=True, read=frozenset({"hit"}))
    assert (reading.table.columns, reading.codes) == (("name", "hit"), [])
    assert read(text, "a.yaml", in_game=True).codes == ["guessed-groups"]
    assert read(text, "a.yaml", in_game=True, groups=()).table.columns == ("name", "hit")


def test_a_first_row_like_all_the_others_is_doubted(read):
    rest = "Sun,hot,day\nSnow,cold,white\nRain,wet,cloud\n"
    assert read("Wind,blow,kite\n" + rest).codes == ["guessed-header"]
    assert read("Weather,Feel,Sign\n" + rest).codes == []


def test_rows_with_no_header_may_be_ragged(read):
    reading = read("Ant\t1\tDig.\nBee\t2\tFly.\tSting.\nFly\t3\tBuzz.\n", "a.tsv")
    assert ([row[3] for row in reading.rows], reading.codes) == (
        ["", "Sting.", ""],
        ["guessed-header"],
    )


def test_an_error_value_costs_only_its_cell(read, xlsx, ods):
    failed = '<table:table-cell table:formula="of:=1/0"><text:p>Err:502</text:p></table:table-cell>'
    for file, content in {
        "a.csv": "name,cost\nAnt,#N/A\n",
        "a.xlsx": xlsx([["name", "cost"], ["Ant", '<c t="e"><f>A1</f><v>#REF!</v></c>']]),
        "a.ods": ods([["name", "cost"], ["Ant", failed]]),
    }.items():
        reading = read(content, file)
        [problem] = reading.problems
        assert reading.rows == [["Ant", ""]]
        assert (problem.severity, problem.code, problem.place.line) == (
            "warning",
            "formula-error",
            2,
        )


def test_hidden_columns_and_sheets_are_known(read, xlsx, ods):
    rows = [["name", "memo"], ["Ant", "x"]]
    book = xlsx(rows, after='<col min="2" max="9" hidden="1"/>', hidden=["Cards"])
    table = read(book, "a.xlsx", sheet="cards").table
    assert (table.hidden_columns, table.is_hidden) == ({"memo"}, True)
    columns = '<table:table-column/><table:table-column table:visibility="collapse"/>'
    assert read(ods([columns, *rows]), "a.ods").table.hidden_columns == {"memo"}


def test_formatting_is_read_on_request_and_missed_otherwise(read, xlsx, ods):
    font = '<b/><vertAlign val="superscript"/><color rgb="FFCC0000"/>'
    cell = (
        f'<c t="inlineStr"><is><r><t>&lt;i&gt; 5</t></r><r><rPr>{font}</rPr><t>3</t></r></is></c>'
    )
    style = (
        '<a><style:style style:name="T"><style:text-properties fo:font-weight="bold" '
        'fo:color="#CC0000" style:text-position="super 58%"/></style:style></a>'
    )
    span = '&lt;i&gt; 5<text:span text:style-name="T">3</text:span>'
    for file, book in {
        "a.xlsx": xlsx([["name"], [cell]]),
        "a.ods": ods([["name"], [span]], parts={"styles.xml": style}),
    }.items():
        assert read(book, file).codes == ["lost-formatting"]
        reading = read(book, file, formatting=True)
        assert (reading.rows, reading.codes) == ([["<i> 53"]], [])
        html = '&lt;i> 5<font color="#cc0000"><b><sup>3</sup></b></font>'
        assert reading.table.records[0].html == {"name": html}


def test_formatting_never_divides_an_icon_or_a_value(read, xlsx):
    parts = ["Pay :", "mana(2)", ": for {{ ", "dmg", " }}: ", "now"]
    runs = "".join(
        f'<r><rPr>{"<b/>" * (n % 2)}</rPr><t xml:space="preserve">{part}</t></r>'
        for n, part in enumerate(parts)
    )
    book = xlsx([["name"], [f'<c t="inlineStr"><is>{runs}</is></c>']])
    [record] = read(book, "a.xlsx", formatting=True).table.records
    assert record.html == {"name": "Pay <b>:mana(2):</b> for <b>{{ dmg }}</b>: <b>now</b>"}


def test_a_minus_that_only_a_color_shows_is_missed(read, xlsx):
    book = xlsx([["name", "cost"], ["Ant", '<c s="1"><v>-3</v></c>']], formats=["0;[Red]0"])
    assert read(book, "a.xlsx").codes == ["lost-formatting"]


def test_too_many_values_are_refused_before_any_is_built(refusal, monkeypatch):
    monkeypatch.setattr(limits, "YAML_VALUES", 100)
    monkeypatch.setattr("ppgen.read.yaml._Builder", None)
    assert refusal("- {name: A}\n" * 50, "a.yaml").code == "limit-exceeded"


@pytest.mark.parametrize("value", ["#WERT!", "#¡REF!", "#N/D", "#CALC!", "Err:502"])
def test_error_values_are_known_in_other_languages(read, value):
    reading = read(f"name,cost\nAnt,{value}\nBee,2\n")
    assert (reading.rows, reading.codes) == ([["Ant", ""], ["Bee", "2"]], ["formula-error"])


@pytest.mark.parametrize(
    "data", ["{cards: [{name: Ant}, {name: Bee}]}", "{Ant: {n: 1}, Bee: {n: 2}}"]
)
def test_rows_are_found_inside_a_mapping_beside_facts(read, data):
    rows = read(f"meta: {{v: 1}}\ndata: {data}", "a.yaml").rows
    assert [row[0] for row in rows] == ["Ant", "Bee"]


@pytest.mark.parametrize("above", ["base: &b {cost: 1}", "kinds: {unit: &b {cost: 1}}"])
def test_defaults_that_rows_merge_are_no_row(read, above):
    reading = read(above + "\ncards: [{name: Ant, <<: *b}, {name: Bee, cost: 2}]", "a.yaml")
    assert [record.cells for record in reading.table.records] == [
        {"name": "Ant", "cost": "1"},
        {"name": "Bee", "cost": "2"},
    ]
    assert reading.codes == ["skipped-row"]


def test_a_group_may_keep_its_rows_under_any_key(read):
    text = "- {side: red, units: [{name: Ant}, {name: Bee}]}\n- {side: blue, units: [{name: Eel}]}"
    for options in ({"groups": ("side",)}, {"read": frozenset({"name", "side"})}):
        found = read(text, "a.yaml", **options).table.records
        assert [(row.cells["side"], row.cells["name"]) for row in found] == [
            ("red", "Ant"),
            ("red", "Bee"),
            ("blue", "Eel"),
        ]
    assert len(read(text, "a.yaml", read=frozenset({"name", "units"})).rows) == 2
    assert len(read(text.replace("side", "name"), "a.yaml", read=frozenset({"name"})).rows) == 2


def test_the_hint_for_guessed_groups_names_every_level(read):
    text = "red: {units: [{name: Ant}]}\nblue: {units: [{name: Bee}]}"
    guessed = read(text, "a.yaml", in_game=True, read=frozenset({"name"}))
    assert "`groups: [group, group_2]`" in guessed.problems[0].hint
    stated = read(text, "a.yaml", groups=("group", "group_2"))
    assert (stated.rows, stated.codes) == (guessed.rows, [])


@pytest.mark.parametrize(
    "text",
    [
        '{"meta": {"v": 1}, "cards": [{"name": "Ant"}, {"name": "Bee"}]}',
        '{"total": 2, "data": {"cards": [{"name": "Ant"}, {"name": "Bee"}]}}',
        '{"deck": {"title": "Bugs", "cards": [{"name": "Ant"}, {"name": "Bee"}]}}',
        '{"settings": {"size": "poker"}, "cards": {"Ant": {"n": 1}, "Bee": {"n": 2}}}',
    ],
)
def test_what_wraps_the_rows_is_no_row(read, text):
    reading = read(text, "a.json")
    assert ([row[0] for row in reading.rows], reading.codes) == (["Ant", "Bee"], [])


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("name: [Ant, Bee]\ncost: [1, 2]", ["guessed-groups"]),
        ("name: {0: Ant, 1: Bee}\nkind: {0: a, 1: b}", ["guessed-groups"]),
        ("name: [Ann, Bo]\nplace: [Rome, Oslo]", []),
        ("defaults: &d {n: 1}\nAnt: {<<: *d}", ["doubtful-row"]),
        ("tags: [a, b]\ncards: [{name: Ant}]", ["guessed-groups"]),
        ("meta: {v: 1}\nAnt: {n: 1}", ["skipped-row"]),
        ("Ant: &a {n: 1}\nnest: [{name: Grub, <<: *a}]", ["doubtful-row"]),
        ("meta: {n: 2}\nAnt: {n: 1}", []),
        ("people: [Ann]\nsettings: [Rome, Oslo]", []),
        ("Ant: &d {n: 1}\nBee: {<<: *d}", []),
    ],
)
def test_columns_and_defaults_do_not_pass_for_rows_unremarked(read, text, codes):
    assert read(text, "a.yaml").codes == codes


def test_a_stated_group_may_hold_plain_names_or_nothing(read):
    text = "sky: {ink: blue, cards: [Kite, Owl]}\nsea: {ink: teal, units: []}"
    assert read(text, "a.yaml", groups=("home",)).rows == [
        ["Kite", "sky", "blue"],
        ["Owl", "sky", "blue"],
    ]


def test_facts_beside_groups_are_no_row(read):
    reading = read("meta: {v: 1}\nsky: [{name: Kite}]\nsea: [{name: Eel}]", "a.yaml")
    assert (reading.rows, reading.codes) == ([["Kite", "sky"], ["Eel", "sea"]], ["skipped-row"])


@pytest.mark.parametrize("options", [{}, {"groups": ("home",)}])
def test_a_title_beside_several_lists_is_no_row(read, options):
    text = '{"title": "Zoo", "sky": [{"name": "Kite"}], "sea": [{"name": "Eel"}]}'
    reading = read(text, "a.json", **options)
    assert (reading.rows, reading.codes) == ([["Kite", "sky"], ["Eel", "sea"]], ["skipped-row"])


@pytest.mark.parametrize(
    "text",
    [
        "name: Zoo\ncards: [Kite, Eel]",
        "title: Zoo\nsky: [Kite]\nsea: [Eel]",
        "title: Zoo\nsky: {Kite: {n: 1}}\nsea: {Eel: {n: 2}}",
        "title: Zoo\ntags: [wild]\nsky: [{name: Kite}]\nsea: [{name: Eel}]",
    ],
)
def test_facts_stand_beside_rows_of_any_form(read, text):
    reading = read(text, "a.yaml")
    assert ([row[0] for row in reading.rows], {*reading.codes}) == (
        ["Kite", "Eel"],
        {"skipped-row"},
    )


def test_a_named_row_with_a_list_that_no_layout_reads_is_no_group(read):
    text = "Kite: {hp: 1, moves: [{name: Dive}]}\nEel: {hp: 2, moves: [{name: Zap}]}"
    rows = read(text, "a.yaml", read=frozenset({"name", "hp"})).rows
    assert [row[0] for row in rows] == ["Kite", "Eel"]
