"""From a component's data to what its pieces say."""

import pytest

import ppgen
from building import errors, laid_out, lines, one_card, the_error
from examples import ROOT, blocks

CSV = "name,cost,count\nOwl,10,2\nant,9,1\nÉel,X,1\nBee,,1\nYak,9,1\n"


@pytest.fixture
def said(make_game):
    def said(text, rest="data: c.csv", top="", files=None, **options):
        game = make_game(
            top + one_card(f'{{text: "{text}"}}', rest), {"c.csv": CSV, **(files or {})}
        )
        return [" ".join(lines(piece.front)) for piece in laid_out(game, **options)]

    return said


def codes(game):
    return [problem.code for problem in ppgen.check(game)]


def test_each_game_in_the_manual_has_no_problem(tmp_path):
    games = [block for block in blocks(ROOT / "docs/reference/data.md") if block.file]
    for block in games:
        (tmp_path / block.file).write_text(block.text, encoding="utf-8")
    assert [codes(tmp_path / block.file) for block in games] == [[]] * 4


def test_several_files_make_one_deck(said):
    files = {"d.yaml": "- {name: Fox, tail: long}"}
    found = said("{{ name }} {{ tail }}", "data: [c.csv, d.yaml]", files=files)
    assert (found[0], found[-1], len(found)) == ("Owl", "Fox long", 6)


def test_a_column_that_one_file_names_otherwise_is_told(make_game):
    files = {"a.csv": "name,text\nA,a", "b.csv": "name,rules\nB,b"}
    game = make_game(one_card('{text: "{{ name }} {{ text }}"}', "data: [a.csv, b.csv]"), files)
    assert codes(game) == ["missing-column"]


def test_rows_are_chosen_sorted_and_numbered(said):
    rest = "data: c.csv, where: name != 'Yak', sort: [cost, -name]"
    found = said("{{ name }} {{ piece.row }}/{{ piece.rows }}", rest)
    assert found == ["ant 1/4", "Owl 2/4", "Éel 3/4", "Bee 4/4"]
    assert said("{{ name }}", "data: c.csv, sort: -name") == ["Yak", "Owl", "Éel", "Bee", "ant"]


@pytest.mark.parametrize(
    ("rest", "code", "file"),
    [
        ("sort: cots", "unknown-field", "game.yaml"),
        ("where: cots", "unknown-field", "game.yaml"),
        ("where: cost > 2", "bad-value", "c.csv"),
        ("where: name == 'owl'", "empty-data", "game.yaml"),
    ],
)
def test_faults_of_where_and_sort(make_game, rest, code, file):
    first = ppgen.check(make_game(one_card("{text: a}", f"data: c.csv, {rest}"), {"c.csv": CSV}))[0]
    assert (first.code, first.place.file) == (code, file)


def test_cells_read_values_and_one_another(said):
    files = {"c.csv": "name,text,dmg\nImp,{{ name }} deals {{ dmg + 1 }},{{ dmg * 2 }}"}
    assert said("{{ text }}", top="markup: [values]\nvalues: {dmg: 3}\n", files=files) == [
        "Imp deals 7"
    ]


def test_cells_in_a_circle_are_refused(make_game):
    rest = "markup: values, data: [{a: '{{ b }}', b: '{{ a }}'}]"
    assert "a → b → a" in the_error(make_game(one_card('{text: "{{ a }}"}', rest))).message


def test_a_table_is_looked_up_or_printed(said):
    top = "tables: {zoo: c.csv, homes: {data: [{id: 1, is: sea}, {id: 0, is: sky}]}}\n"
    text = "{{ game.tables.zoo[pet].cost }} {{ game.tables.homes[home]['is'] }}"
    assert said(text, "data: [{pet: Owl, home: 1}]", top) == ["10 sea"]
    assert said("{{ game.tables.homes[n - 1]['is'] }}", "data: [{n: 2}]", top) == ["sea"]
    assert said("{{ name }}", "data: zoo, where: cost == 9", top) == ["ant", "Yak"]


def test_the_version_and_date_are_stated_or_given(said):
    text, top = "{{ game.version }} {{ game.date | default('undated') }}", "version: 1.10\n"
    assert said(text, "", top) == ["1.10 undated"]
    assert said(text, "", top, game_version="2", date="May") == ["2 May"]


def test_each_copy_draws_its_own_and_no_other_row_disturbs_it(said):
    text = "{{ range(50) | sample(5) }}"
    found = said(text, "data: [{name: A, count: 3}, {name: A}]")
    assert len(set(found)) == 4
    assert said(text, "data: [{name: B}, {name: A, count: 2}]")[1:] == found[:2]
    assert said(text, "data: [A]", "seed: 2\n") != found[:1]


def test_a_row_with_a_blank_back_has_none(make_game):
    rest = "back: '{{ other }}', data: [{name: A}, {name: B, other: plain}]"
    game = make_game(one_card("{text: a}", rest), {"layouts/plain.yaml": "text: b"})
    assert [piece.back is None for piece in laid_out(game)] == [True, False]


def test_a_count_that_looks_like_something_else_is_told(make_game):
    rows = "data: [{name: A, count: 1969}]"
    assert codes(make_game(one_card("{text: a}", rows))) == ["large-count"]
    assert codes(make_game(one_card("{text: a}", f"{rows}, count_column: count"))) == []


def test_names_may_have_vowel_signs(make_game):
    game = "values: {मूल्य: 3}\ncomponents:\n  पत्ते: {size: 40, title: A, front: {text: '{{ मूल्य }}'}}"
    assert lines(laid_out(make_game(game))[0].front) == ["3"]


def test_a_later_name_of_with_reads_an_earlier_new_one(make_game):
    front = (
        "{with: {n: '{{ n + 1 }}', a: '{{ n * 2 }}', b: '{{ a + 1 }}'}, text: '{{ [n, a, b] }}'}"
    )
    [piece] = laid_out(make_game(one_card(front, "data: [{n: 5}]")))
    assert lines(piece.front) == ["6, 10, 11"]


def test_results_print_with_the_decimal_comma_but_measure_with_a_point(make_game):
    front = (
        "{layers: [{at: ['{{ a * 3 }}', 0], text: '{{ a * 3 }} {{ a * 2 / 4 }} {{ a | signed }}'}]}"
    )
    game = make_game(one_card(front, "data: c.csv"), {"c.csv": "name;a\nA;2,5"})
    assert lines(laid_out(game)[0].front) == ["7,5 1,25 +2,5"]


def test_a_set_that_a_loop_loses_is_told(make_game):
    text = "{% set t = 0 %}{% for n in [1] %}{% set t = n %}{% endfor %}{{ t }}"
    assert codes(make_game(one_card(f"{{text: '{text}'}}"))) == ["lost-set"]


@pytest.mark.parametrize(
    ("top", "front", "rest"),
    [
        ("values: {ink: bleu}", "{text: a, color: '{{ ink }}'}", ""),
        (
            "values: {ink: {Owl: bleu}}",
            "{text: a, color: '{{ ink[name] | default(\"red\") }}'}",
            "",
        ),
        ("values: {art: gone.svg}", "{text: a, mask: '{{ art }}'}", ""),
        ("values: {art: gone.png}", "{image: '{{ art }}'}", ""),
        ("values: {art: gone.png}", "{background: '{{ art }}'}", ""),
        (f"title: {'Long ' * 30}Title", "{column: [{text: 'Of {{ game.title }}', height: 5}]}", ""),
    ],
)
def test_a_value_of_the_game_is_blamed_where_it_is_written(make_game, top, front, rest):
    game = make_game(f"{top}\n" + one_card(front, f"data: c.csv, {rest}"), {"c.csv": CSV})
    problem = the_error(game)
    assert (str(problem.place), "more place" in problem.message) == ("game.yaml:2", False)


@pytest.mark.parametrize(
    ("field", "condition", "is_noted"),
    [
        ("{default: no}", "flying", True),
        ("{default: 0}", "not Flying", True),
        ("{default: no}", "row.flying and name", True),
        ("{default: 0}", "flying == 0", True),
        ("{default: 0}", "flying == piece.number - 1", True),
        ("{default: no}", "\"flying in ['no', 'never']\"", False),
        ("{default: no}", "flying == 'yes'", False),
        ("{default: 0}", "flying | int > 0", False),
        ("{default: no}", "name", False),
        ("{default: high}", "flying", False),
        ("{default: no, type: text}", "flying", False),
        ("{default: no, type: boolean}", "flying", False),
    ],
)
def test_a_no_that_counts_as_true_is_noted(make_game, field, condition, is_noted):
    front = f"{{column: [{{text: a, if: {condition}}}]}}"
    game = make_game(one_card(front, f"data: c.csv, fields: {{flying: {field}}}"), {"c.csv": CSV})
    assert ("untyped-field" in {problem.code for problem in ppgen.check(game)}) == is_noted


@pytest.mark.parametrize(
    ("front", "rest", "is_noted"),
    [
        ("""{text: "{{ 'a' if flying else 'b' }}"}""", "", True),
        ("{text: 'a{% if flying %}b{% endif %}'}", "", True),
        ("""{text: a, fill: "{{ 'red' if row['flying'] else 'tan' }}"}""", "", True),
        ("{with: {up: '{{ flying }}'}, column: [{text: a, if: up}]}", "", True),
        ("{with: {flying: yes}, if: flying, text: a}", "", True),
        ("{text: a}", "where: flying", True),
        ("{text: a}", "count: 2 if flying else 1", True),
        ("{text: a}", "where: flying != 'yes'", False),
        ("{text: '{{ flying if name }}'}", "", False),
        ("{with: {flying: yes}, column: [{text: a, if: flying}]}", "", False),
    ],
)
def test_every_kind_of_condition_notes_an_untyped_field(make_game, front, rest, is_noted):
    rest = f"data: c.csv, fields: {{flying: {{default: no}}}}, {rest}"
    found = [p.code for p in ppgen.check(make_game(one_card(front, rest), {"c.csv": CSV}))]
    assert set(found) - {"duplicate-piece"} == ({"untyped-field"} if is_noted else set())


@pytest.mark.parametrize(
    ("top", "field"),
    [
        ("""styles: {default: {color: "{{ 'navy' if flying else 'black' }}"}}""", ""),
        ("", """word: {default: "{{ 'up' if flying else 'down' }}"}"""),
    ],
)
def test_an_if_in_a_default_notes_an_untyped_field(make_game, top, field):
    card = one_card("{text: a}", f"data: c.csv, fields: {{flying: {{default: no}}, {field}}}")
    game = make_game(f"{top}\n{card}", {"c.csv": CSV})
    assert "untyped-field" in {problem.code for problem in ppgen.check(game)}


def test_a_bad_default_is_blamed_once(make_game):
    rest = "data: c.csv, fields: {ink: {type: color, default: bleu}}"
    found = errors(make_game(one_card("{text: a}", rest), {"c.csv": CSV}))
    assert [problem.place.file for problem in found] == ["game.yaml"]


@pytest.mark.parametrize("layout", ["text: [", "colour: red", "text: '{{ nmae }}'", "use: gone"])
def test_a_broken_layout_that_rows_choose_is_all_that_is_told(make_game, layout):
    rest = "hidden: true, back: '{{ kind }}', data: "
    rest += "[{name: A, kind: bad}, {name: B, kind: bad}, {name: C, kind: good}]"
    files = {"layouts/bad.yaml": layout, "layouts/good.yaml": "text: C"}
    found = ppgen.check(make_game(one_card("'{{ kind }}'", rest), files))
    assert [(p.severity, p.place.file) for p in found] == [("error", "layouts/bad.yaml")]


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ("count: qty", ["squared-count"]),
        ("count: '{{ 2 * qty }}'", ["squared-count"]),
        ("count: row.qty", ["squared-count"]),
        ("count: qty | int if name else 0", ["squared-count"]),
        ("count: '[qty, 4] | min'", ["squared-count"]),
        ("count: qty + 1", ["squared-count"]),
        ("count: '[0, 1, 1, 2][qty]'", []),
        ("count: qty, count_column: none", []),
        ("count: 1 if qty > 2 else 0", []),
    ],
)
def test_a_count_that_repeats_the_count_column_is_a_warning(make_game, keys, found):
    deck = f"{{size: poker, data: [{{name: A, qty: 3}}], front: {{text: a}}, {keys}}}"
    assert codes(make_game(f"components:\n  cards: {deck}")) == found


def test_in_finds_the_name_of_a_row(said):
    text = "{{ 'yes' if name in game.tables.t else 'no' }}"
    assert said(text, "data: [Owl, Elk]", "tables: {t: c.csv}\n") == ["yes", "no"]


def test_a_batch_can_be_filled_up(said):
    assert said("{{ range(4) | batch(3, 'x') | last }}", "count: 1") == ["3, x, x"]


def test_the_default_style_may_read_a_column(said):
    top = 'styles: {default: {caps: "{{ caps }}"}}\n'
    assert said("go", "data: [{caps: all}, {caps: none}]", top) == ["GO", "go"]


@pytest.mark.parametrize(("most", "found"), [(2, ["same-draw"]), (10**6, [])])
def test_copies_that_draw_alike_are_noted(make_game, most, found):
    assert (
        codes(make_game(one_card(f'{{text: "{{{{ random(1, {most}) }}}}"}}', "count: 3"))) == found
    )


def test_a_count_of_one_is_not_squared(make_game):
    rows = "[{name: A, qty: 1}, {name: B, qty: 0}]"
    deck = f"{{size: poker, data: {rows}, front: {{text: a}}, count: qty * 2}}"
    assert codes(make_game(f"components:\n  cards: {deck}")) == []
