"""Lists of a real length, with the columns and sheets that work on a game leaves in them."""

import json

import pytest

from ppgen.scaffold.reading import read_settled
from ppgen.scaffold.roles import RoleFinder
from ppgen.scaffold.sheets import not_cards
from workbooks import workbook

NAMES = [f"{a} {b}" for a in ("Old", "Red", "Wild", "Shy") for b in ("Elk", "Owl", "Fox", "Eel")]
DECK = [["Name", "Type", "Cost", "Text", "Qty"]] + [
    [name, ("Beast", "Spirit")[n % 2], n % 4, f"Draw {n + 2} cards.", 1]
    for n, name in enumerate(NAMES)
]


def found(tmp_path, name, text):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    return RoleFinder(read_settled(path, name, None), lambda cells: False)


def table(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("added", "left_out"),
    [
        ({"Owner": "Dana Raj"}, {"owner"}),
        ({"Hotovo": "ano ne", "Kdo": "Petr Jana"}, {"hotovo", "kdo"}),
        ({"Zork": "oui non", "Blim": "Luc Eve"}, {"zork", "blim"}),
        ({"Terrain": "Hill Marsh"}, set()),
        ({"Terrain": "Hill Marsh", "Unique": "yes no"}, set()),
    ],
)
def test_who_does_what_stays_off_the_cards(tmp_path, added, left_out):
    rows = [DECK[0] + list(added)]
    for n, row in enumerate(DECK[1:]):
        rows.append(row + [words.split()[n // 3 % 2] for words in added.values()])
    assert set(found(tmp_path, "a.csv", table(rows)).left_out) == left_out


def test_a_database_keeps_its_own_columns(tmp_path):
    rows = [
        {"uuid": f"{n:032x}", "name": name, "mana_cost": "{1}{G}", "colors": ["G"]}
        | {"type": f"{kind} Card", "frame": kind.lower(), "text": f"Draw {n} cards."}
        | {"power": n % 5, "life": n % 3, "gold": n % 4, "popularity": 1237 + 410 * n}
        | {"foil": n % 2 == 0, "unique": n % 3 == 0}
        for n, name in enumerate(NAMES)
        for kind in [("Spell", "Trap")[n % 2]]
    ]
    left_out = found(tmp_path, "a.json", json.dumps(rows)).left_out
    assert set(left_out) == {"uuid", "colors", "frame", "popularity", "foil"}


def test_sheets_about_the_deck_are_told_by_their_cells(tmp_path):
    about = {
        "A": [["Ne pas modifier les colonnes grises."], ["Demander à Luc"]],
        "B": [["Réglage", "Valeur"], ["Or de départ", 5], ["Tours", 8]],
        "C": [["Cost", "Cards", "Share"], *([n, 4, 25] for n in range(4))],
        "V": [["Versione", "Modifiche"], ["0.1", "Prima stesura."], ["0.2", "Meno carte."]],
        "D": [["Day", "What"], *([f"2024-05-{n + 10}", f"Changed {n} costs."] for n in range(9))],
    }
    decks = {
        "E": DECK,
        "F": [["Resource", "Qty"], ["Wood", 9], ["Ore", 6]],
        "G": [["Hero", "HP", "Speed"], ["Ann", 9, 2], ["Bo", 6, 3]],
        "H": [["Goal", "Reward"], ["Herd", "Score 3 for each Elk."], ["Flock", "Score 2 now."]],
    }
    (path := tmp_path / "a.ods").write_bytes(workbook(about | decks))
    assert set(not_cards([read_settled(path, "a.ods", s) for s in about | decks])) == set(about)


def test_choices_keep_their_alphabet_and_a_blank_answer_hides_none(new_from):
    rows = [[f"Где {n}?", f"Ока {n}", f"Дон {n}", f"Обь {n}", "БВ"[n % 2]] for n in range(6)]
    rows[5][4] = ""
    made = new_from(table([["Вопрос", "А", "Б", "В", "Верно"], *rows]))
    assert made.texts()[1] == "Где 1? А Ока 1 Б Дон 1 В Обь 1"
    assert made.texts(side="back")[:2] == ["Б Дон 0", "В Обь 1"]


def test_a_time_limit_is_no_choice(tmp_path):
    rows = [[f"Who is {n}?", *NAMES[n : n + 3], 30, n % 3 + 1] for n in range(8)]
    roles = found(
        tmp_path, "a.csv", table([["Question", "X", "Y", "Z", "Time", "Key"], *rows])
    ).roles
    assert [key for key in roles if roles[key] == "list"] == ["x", "y", "z"]


def test_an_anki_export_loses_no_note(new_from):
    notes = "#separator:tab\n#html:true\n#tags column:3\n<b>Peru</b>\tLima\ta::b\nCuba\tHavana\t\n"
    made = new_from(notes, "a.txt")
    assert (made.texts(), made.texts(side="back")) == (["Peru a::b", "Cuba"], ["Lima", "Havana"])


def test_an_attack_prints_with_its_list_of_costs(new_from):
    data = "- {name: Elk, attacks: [{name: Ram, text: Push., cost: [Leaf, Sun]}]}"
    assert new_from(data, "a.yaml").texts() == ["Elk Ram. Cost Leaf, Sun. Push."]


def test_names_of_languages_are_a_header(tmp_path):
    roles = found(tmp_path, "a.csv", "suomi,ruotsi\nkoira,hund\nkissa,katt\ntalo,hus\n").roles
    assert roles == {"suomi": "title", "ruotsi": "back"}


def test_each_of_several_questions_has_its_answer_on_the_back(new_from):
    made = new_from(
        "Art Q,Art A,Sums Q,Sums A\nWho?,Miro,Two and two?,4\nWhere?,Rome,Six less one?,5\n"
    )
    assert made.texts()[0] == "ART Who? SUMS Two and two?"
    assert made.texts(side="back")[0] == "ART Miro SUMS 4"


def test_a_title_over_a_numbered_list_is_no_card(new_from):
    made = new_from("Dares\n1. Hop\n2. Sing\n3. Spin\n", "a.txt")
    assert made.texts() == ["Hop", "Sing", "Spin"]
    assert '"Dares" was taken for the list\'s title' in made.said


def test_a_figure_that_the_text_states_prints_once(tmp_path):
    rows = [[name, f"+{n + 1} Cards. Rest.", n + 1, n % 3] for n, name in enumerate(NAMES)]
    made = found(tmp_path, "a.csv", table([["Name", "Text", "Cards", "Lore"], *rows]))
    assert (made.left_out, made.roles["lore"]) == ({"cards": 'it repeats "Text"'}, "stat")


def test_an_empty_list_has_no_label_and_a_nested_sentence_has_a_line(new_from):
    data = "- {name: Elk, allies: [], effect: {when: On play, do: Draw one.}}"
    assert new_from(data, "a.yaml").texts() == ["Elk When: On play Do: Draw one."]


def test_a_bonus_is_no_reference_number(tmp_path):
    roles = found(tmp_path, "a.csv", "Name,Fort,Ref,Will\nElk,+4,+2,+1\nOwl,+1,+6,+3\n").roles
    assert roles["ref"] == "stat"


def test_a_second_effect_says_which_it_is(new_from):
    made = new_from("name,main_effect,inherited_effect\nElk,Draw one.,Gain two.\n")
    assert made.texts() == ["Elk Main effect. Draw one. Inherited effect. Gain two."]


def test_many_words_with_as_many_others_each_are_a_card_each(new_from):
    made = new_from(json.dumps({n: [f"{n} {k}" for k in "xyz"] for n in NAMES[:10]}), "a.json")
    assert made.texts()[0] == "Old Elk Old Elk x Old Elk y Old Elk z"
    assert len(made.texts()) == 10


def test_a_heading_that_its_cells_finish_prints(new_from):
    made = new_from("Name,Then I can…\nSad,take three slow breaths in a row now and then again\n")
    assert made.texts()[0].startswith("Sad Then I can… take three")


def test_one_stray_zero_shifts_no_answer(new_from):
    rows = [[f"Who is {n}?", *NAMES[n : n + 3], key] for n, key in enumerate("1212130")]
    made = new_from(table([["Question", "A", "B", "C", "Answer"], *rows]))
    assert made.texts(side="back")[::6] == ["A Old Elk", "0"]
