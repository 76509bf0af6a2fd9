import os
import re
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ppgen
from building import DOT, errors, laid_out, lines, one_card, the_error
from ppgen.game import game_keys as keys
from ppgen.game.nodes import BOX
from ppgen.model.units import parse_size

NAME = '{text: "{{ name }}"}'


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("Poker", (63.5, 88.9)),
        ("63x88", (63, 88)),
        ("2.5 × 3.5in", (63.5, 88.9)),
        ("2cm", (20, 20)),
        ("1inx30", (25.4, 30)),
    ],
)
def test_sizes(text, size):
    assert parse_size(text) == pytest.approx(size)


@pytest.mark.parametrize("heading", ["count", " QTY ", "Quantity", "copies"])
def test_the_count_column_is_found_by_name(make_game, heading):
    data = f"{heading},Name\n2,a\n,b\n0,c\n2 * players + 1,d\n"
    game = make_game("players: 2-4\n" + one_card(NAME, "data: c.csv"), {"c.csv": data})
    assert [(p.name, p.copies, p.number) for p in laid_out(game, players=3)] == [
        ("a", 2, 1),
        ("b", 1, 3),
        ("d", 7, 4),
    ]


def test_count_column_names_another(make_game):
    game = make_game(one_card(NAME, "count_column: Dup, data: [{name: a, dup: 3, count: 9}]"))
    assert laid_out(game)[0].copies == 3


@pytest.mark.parametrize("count", ["-1", "2.5", "many", "2y", "players / 2", "1,5", "yes"])
def test_a_bad_count_names_its_row(make_game, count):
    game = make_game(one_card(NAME, "data: c.csv"), {"c.csv": f'name,count\na,1\nb,"{count}"\n'})
    problem = the_error(game)
    assert (problem.code, str(problem.place)) == ("bad-count", "c.csv:3")


def test_a_misspelled_count_column_is_not_ignored_in_silence(make_game):
    [problem] = ppgen.check(make_game(one_card(NAME, "data: [{name: a, cuont: 3, cost: 1}]")))
    assert problem.code == "unused-count" and 'did you mean "count"?' in problem.hint


def test_combinations_cross_the_data(make_game):
    top = "players: 2\nvalues: {seats: [{name: red}, {name: blue}, {name: green}]}\n"
    rest = 'data: [a, b], combine: {seat: "seats[:players]", n: [1, 2]}, count: n'
    pieces = laid_out(make_game(top + one_card('{text: "{{ name }}{{ seat.name }}{{ n }}"}', rest)))
    assert [lines(p.front)[0] for p in pieces][:5] == [
        "ared1",
        "ared2",
        "ablue1",
        "ablue2",
        "bred1",
    ]
    assert [p.copies for p in pieces] == [1, 2] * 4 and pieces[2].name == "a blue 1"


def test_rows_from_a_value_keep_their_lines(make_game):
    top = "values:\n  deck:\n    - {name: a}\n    - {name: b, count: 2}\n"
    pieces = laid_out(make_game(top + one_card(NAME, 'data: "{{ deck }}"')))
    assert [(piece.place.line, piece.copies) for piece in pieces] == [(4, 1), (5, 2)]


def test_a_column_wins_over_a_built_in_name(make_game):
    names = "players", "game.players", "goal", "game.values.goal", "row.game"
    front = '{text: "' + " ".join(f"{{{{ {name} }}}}" for name in names) + '"}'
    top = 'players: 4\nvalues: {hand: 5, goal: "{{ hand * players }}"}\n'
    game = make_game(top + one_card(front, "data: [{players: all, goal: x, game: chess}]"))
    assert lines(laid_out(game)[0].front) == ["all 4 x 20 chess"]


def test_fields_give_types_and_defaults(make_game):
    fields = "{code: text, tags: list, rare: boolean, cost: {type: number, default: 1}}"
    front = """{text: "{{ 'T' if code }} {{ tags | length }} {{ 'R' if rare }} {{ cost + 1 }}"}"""
    game = make_game(
        one_card(front, f"fields: {fields}, data: [{{code: 0, tags: 'a, b', rare: N}}]")
    )
    assert lines(laid_out(game)[0].front) == ["T 2  2"]


@pytest.mark.parametrize(
    ("field", "cell", "words"),
    [
        ("number", "3x", "must be a number"),
        ("boolean", "maybe", "neither true nor false"),
        ("color", "blu", 'did you mean "blue"?'),
        ("image", "nothing.png", "no file"),
        ("{required: true}", "", "is blank"),
        ("{choices: [rare, common]}", "rar", 'did you mean "rare"?'),
    ],
)
def test_a_cell_that_breaks_its_field(make_game, field, cell, words):
    game = make_game(
        one_card(NAME, f"fields: {{x: {field}}}, data: c.csv"), {"c.csv": f"name,x\na,{cell}\n"}
    )
    problem = the_error(game)
    assert str(problem.place) == "c.csv:2" and words in str(problem)


def test_every_misspelling_is_reported_in_one_run_with_its_cure(make_game):
    yaml = """
        titel: Typos
        styles: {body: {font_sise: 9}}
        icons: {heart: art/heart.svg}
        components:
          a: {size: pokre, front: crad}
          b: {size: poker, data: crads.csv, front: card}
          c: {size: poker, data: cards.csv, front: card}
    """
    layout = """\
        column:
          - {text: "{{ nmae }}"}
          - {text: ":haert:", style: bdoy}
          - {image: "{{ art }}", fill: gren}
          - {text: a, font: Fira Snas}
    """
    data = "name,art\na,art/heart.svg\nb,art\\HEART.svg\nc,art/haert.svg\nd,art/haert.svg\n"
    files = {"layouts/card.yaml": layout, "cards.csv": data, "art/heart.svg": DOT.format("red")}
    found = {
        (str(p.place), p.hint.removeprefix("did you mean ")) for p in errors(make_game(yaml, files))
    }
    assert found == {
        ("game.yaml:3", '"title"?'),
        ("game.yaml:4", '"font_size"?'),
        ("game.yaml:7", '"poker"?'),
        ("game.yaml:7", '"card"?'),
        ("game.yaml:8", '"cards.csv"?'),
        ("layouts/card.yaml:2", '"name"?'),
        ("layouts/card.yaml:3", '"body"?'),
        ("layouts/card.yaml:3", '"heart"?'),
        ("layouts/card.yaml:4", '"green"?'),
        ("layouts/card.yaml:5", '"Fira Sans"?'),
        ("cards.csv:4", '"art/heart.svg"?'),
    }


def test_one_cause_is_reported_once(make_game):
    rest = 'combine: {name: "range(50)"}'
    assert (
        the_error(make_game(one_card('{text: "{{ name }}{{ cost }}"}', rest))).code
        == "unknown-field"
    )
    rest = "data: c.csv"
    game = make_game(
        one_card('{column: [{height: 1, text: "{{ name }}"}]}', rest), {"c.csv": "name\na\nb\nc\n"}
    )
    assert the_error(game).message.endswith("(and 2 more places)")


def test_a_newer_format_is_refused_before_its_keys_are_judged(tmp_path):
    (tmp_path / "game.yaml").write_text("format: 2\nholograms: yes")
    problem = the_error(tmp_path)
    assert (problem.code, problem.hint) == ("newer-format", "upgrade ppgen")


def test_players_outside_the_range(make_game):
    assert (
        "2–4 players, not 7"
        in the_error(make_game("players: 2-4\n" + one_card("{}")), players=7).message
    )


@pytest.mark.parametrize("name", ["../x", "CON", "print-and-play", "cards-booklet", "a/b"])
def test_a_component_cannot_take_an_unsafe_name(make_game, name):
    assert the_error(make_game(one_card("{}").replace("cards", f'"{name}"'))).code == "bad-name"


@pytest.mark.parametrize("key", ["image", "use", "background"])
def test_nothing_outside_the_folder_is_read_unless_root_allows_it(make_game, tmp_path, key):
    (tmp_path / "a.svg").write_text(DOT.format("red"))
    (tmp_path / "a.yaml").write_text("text: a")
    game = make_game(one_card(f"{{{key}: {'../../a' if key == 'use' else '../a.svg'}}}"))
    assert the_error(game).code == "outside-game"
    assert not errors(game, root=tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_nor_through_a_link_a_pipe_or_an_address(make_game, tmp_path):
    (tmp_path / "secret.csv").write_text("name\nsecret\n")
    game = make_game(one_card(NAME, "data: c.csv"))
    (game / "c.csv").symlink_to(tmp_path / "secret.csv")
    assert the_error(game).code == "outside-game"
    (game / "c.csv").unlink()
    os.mkfifo(game / "c.csv")
    assert the_error(game).code == "missing-file"
    for source in (tmp_path / "secret.csv", "https://cards.invalid/c.csv", r"C:\cards\c.csv"):
        assert the_error(make_game(one_card(NAME, f"data: '{source}'"))).code == "outside-game"


JUNK = st.sampled_from(
    re.split(
        r" ?\|\s*",
        """| 0 | -1 | 1e9 | nan | a | true | [] | [a] | [[1, 2]] | [1, 2] | {} | {a: b} | {a: [b]} |
        [{a: {b: c}}] | '{{ 1 }}' | '{{ game }}' | '{{' | auto | 0fr | 200% | circle | cube | net |
        tile | red | '5x5' | 4000 | 90""",
    )
)


@settings(max_examples=500, suppress_health_check=list(HealthCheck))
@given(
    top=st.dictionaries(st.sampled_from([*keys.GAME][1:]), JUNK, max_size=1),
    component=st.dictionaries(st.sampled_from([*keys.COMPONENT]), JUNK, max_size=2),
    box=st.dictionaries(st.sampled_from([*BOX]), JUNK, max_size=3),
    parent=st.sampled_from(["row", "column", "layers", "columns: 2, grid"]),
)
def test_any_value_under_any_key_builds_or_is_a_problem(
    make_game, tmp_path, top, component, box, parent
):
    def flow(entries):
        return "{" + ", ".join(f"{key}: {value}" for key, value in entries.items()) + "}"

    cards = {
        "size": "poker",
        "front": f"{{{parent}: [{flow(box)}, {flow({'text': 'a', **box})}]}}",
    } | component
    entries = {"components": flow({"cards": flow(cards)})} | top
    game = make_game("\n".join(f"{key}: {value}" for key, value in entries.items()))
    try:
        ppgen.build(game, out=tmp_path / "out", only=["cards"])
    except ppgen.InputError as failure:
        assert all(problem.message for problem in failure.problems)


@pytest.mark.parametrize(
    ("yaml", "hint"),
    [
        ("componets: {a: {size: poker, front: {}}}", '"components"'),
        ("components: {a: {sise: poker, front: {}}}", '"size"'),
        ("components: {a: {size: poker, layout: {}}}", '"front"'),
        ("components: {a: {size: poker, front: {}}, back: back-dots}", "indent it further"),
        ("components: {a: {size: poker, front: empty}}", "background: white"),
        (
            "components: {a: {size: poker, front: {}, data: gone.csv}, b: {size: a6, rules: r.md}}",
            "",
        ),
    ],
)
def test_a_slip_is_one_error_and_not_its_consequences_too(make_game, yaml, hint):
    files = {"layouts/empty.yaml": "", "r.md": "{{ game.counts.a }}\n\n![](piece:a/Ace)"}
    assert hint in the_error(make_game(yaml, files)).hint


def test_small_paper_is_named_as_the_cause(make_game):
    game = make_game(one_card("{row: [{width: 80}]}", size="quarter-page"))
    assert not ppgen.check(game)
    overflow, note = ppgen.check(game, paper="a5")
    assert (overflow.code, note.code) == ("box-overflow", "small-paper") and "A5" in note.message
