"""A deck against its master list."""

import subprocess
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

import ppgen
from outside_files import image
from reading import tool
from workbooks import workbook

LIST = """Name,Cost,Rules,Notes,Qty
Wolf,3,Deal **2** damage to a rival's :paw: beast.,too strong?,1
Bear,4,Block every attack<br>this turn. Gain +1 {food}.,ask Sam,1
Crow,1,"Look at the first ""hidden"" card, then discard it.",,2
Boar,2,Deal 2 damage to each other beast.,new art,1
Hare,5,Move twice.,,1
"""
CARDS = {
    "Wolf": ("3", "Deal 2 dam-", "age to a rival’s beast."),
    "Bear": ("4", "Block every attack this", "turn. Gain +1 ."),
    "Crow": ("1", "Look at the ﬁrst “hidden”", "card, then discard it."),
    "Boar": ("2", "Deal 2 damage to each", "other beast."),
    "Hare": ("5", "Move twice."),
}


def said(path, listed=LIST):
    (data := path.with_name("list.csv")).write_text(listed, encoding="utf-8")
    found = [p for p in ppgen.check(path, against=data) if p.severity != "note"]
    return [(p.code, p.place.line or p.place.cell, p.message) for p in found]


@pytest.fixture
def printed(deck):
    def write(*names, **edited):
        cards = CARDS | edited
        pages = [(name, *cards[name]) for name in names or reversed(cards)]
        return deck([{"name": n, "cost": cost, "lines": lines} for n, cost, *lines in pages])

    return write


def test_what_only_looks_different_raises_no_alarm(printed):
    assert said(printed()) == []
    assert said(printed(*CARDS, "Crow")) == []


@pytest.mark.parametrize(
    ("edit", "line", "ending"),
    [
        ({"Wolf": ("3", "Deal 3 damage to a", "rival's beast.")}, 2, 'has "3" for "2"'),
        ({"Boar": ("6", *CARDS["Boar"][1:])}, 5, 'has "6" for "2"'),
        ({"Boar": ("2", "Deal 2 damage to each beast.")}, 5, 'lacks "other"'),
        ({"Hare": ("5", "Move twice, then rest.")}, 6, 'adds "then rest"'),
        ({"Hare": ("5", "Move thrice.")}, 6, 'has "thrice" for "twice"'),
        ({"Bear": ("4", "Block every attack this turn.", "Gain -1.")}, 3, 'has "-1" for "+1"'),
    ],
)
def test_a_difference_has_its_page_row_and_words(printed, edit, line, ending):
    [(code, where, message)] = said(printed(**edit))
    page = 5 - list(CARDS).index(*edit)
    assert (code, where) == ("differs-from-data", line)
    assert message.endswith(f"page {page} of cards {ending}")


def test_columns_that_resemble_the_print_are_not_printed(printed):
    rows = "".join(f"{name},{name.lower()},{name}s\n" for name in CARDS)
    assert said(printed(), "Name,Key,Folder\n" + rows) == []


def test_a_misspelled_name_is_the_same_card(printed):
    [(_, line, message)] = said(printed("Wolf", "Bear", "Crow", "Baor", "Hare", Baor=CARDS["Boar"]))
    assert line == 5 and message.endswith('has "Baor" for "Boar"')


def test_missing_and_extra_pieces(printed):
    path = printed("Wolf", "Wolf", "Bear", "Crow", "Hare", "Newt", Newt=("9", "Swim away."))
    assert [found[:2] for found in said(path)] == [
        ("missing-piece", 5),
        ("extra-piece", "page 2"),
        ("extra-piece", "page 6"),
    ]
    [(_, _, message)] = said(printed(*CARDS, "Crow"), LIST.replace(",,2", ",,3"))
    assert message == 'the deck has 2 of "Crow", not 3'


def test_pictures_cannot_be_compared(tmp_path):
    assert said(image(tmp_path / "wolf.png", "white"))[0][0] == "unread-text"


def test_a_deck_from_chromium_against_a_workbook(tmp_path):
    rows = [
        ("Name", "Rules", "Artist"),
        (
            "Fire Drake",
            "Inflict five on the first in\xadde\xadpend\xadent officer.",
            "Kim",
        ),
        ("Old Mill", "Gain 2 flour.", "Lee"),
        ("Ford", "Cross the river.", "Kim"),
    ]
    cards = "".join(f"<div><h1>{name}</h1><p>{rules}</p></div>" for name, rules, _ in rows[1:])
    style = """@page {size: 63mm 88mm; margin: 0} body {margin: 0; font: 10pt serif}
        div {break-after: page; padding: 6mm} div:last-child {break-after: auto}
        div:last-child p {font-size: 5pt}
        h1 {font-size: 12pt; text-transform: uppercase; letter-spacing: .3em}
        div:nth-child(2) h1 {letter-spacing: 0; transform: rotate(180deg); font-family: sans-serif}
        div:nth-child(2) p {transform: rotate(180deg); font-variant-ligatures: none}
        div:first-child p {font-variant: small-caps; text-shadow: .6px .6px gray}"""
    body = cards.replace("2 flour", "3 flour")
    page = f"<!doctype html><meta charset=utf-8><style>{style}</style><body>{body}"
    (tmp_path / "deck.html").write_text(page, encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    flags += [f"--user-data-dir={tmp_path / 'profile'}", "--print-to-pdf=deck.pdf", "deck.html"]
    subprocess.run([tool("chromium"), *flags], cwd=tmp_path, check=True, capture_output=True)
    (data := tmp_path / "cards.ods").write_bytes(workbook({"Sheet": rows}))
    found = ppgen.check(tmp_path / "deck.pdf", against=data)
    assert [(p.code, p.place.cell) for p in found] == [
        ("compared-columns", None),
        ("small-text", "page 3"),
        ("differs-from-data", "Sheet!B3"),
    ]
    assert found[0].message == "compared Name, Rules; taken as not printed: Artist"


def test_a_column_of_numbers_that_is_wrong_on_every_piece(printed):
    dearer = {name: (str(int(cost) + 10), *lines) for name, (cost, *lines) in CARDS.items()}
    found = said(printed(**dearer))
    assert sorted(line for _, line, _ in found) == [2, 3, 4, 5, 6]
    assert found[0][2] == 'Cost of "Hare": page 1 of cards has "15" for "5"'


def test_a_column_of_words_that_slipped_by_a_row(printed):
    names = list(CARDS)
    slipped = {n: (CARDS[n][0], *CARDS[names[i - 1]][1:]) for i, n in enumerate(names)}
    found = said(printed(**slipped))
    assert sorted(line for _, line, _ in found) == [2, 3, 4, 5, 6]
    assert all(message.startswith("Rules of") for _, _, message in found)


def test_a_running_number_is_not_taken_for_a_column(deck):
    path = deck([{"name": n, "cost": str(i), "lines": []} for i, n in enumerate(CARDS, 11)])
    rows = "".join(f"{name},{cost}\n" for name, (cost, *_) in CARDS.items())
    assert said(path, "Name,Rating\n" + rows) == []


@pytest.mark.parametrize(
    ("listed", "text", "endings"),
    [
        ("Move if < 3.", "Move if > 3.", ['has ">" for "<"']),
        ("Move if <=3.", "Move if < 3.", ['has "<" for "<="']),
        ("Move if &lt;3.", "Move if < 3.", []),
        ("Move -> 3 <run>.", "> Move 3 run.", []),
    ],
)
def test_a_comparison_must_agree(printed, listed, text, endings):
    found = said(printed(Hare=("5", text)), LIST.replace("Move twice.", listed))
    assert [message.partition("of cards ")[2] for _, _, message in found] == endings


@pytest.mark.parametrize("cell", ["art/{}.png", "ask Sam whether {} is too strong"])
def test_an_unprinted_cell_does_not_hide_the_name_that_it_holds(printed, cell):
    rows = "".join(f"{n},{' '.join(c[1:])!r},{cell.format(n)}\n" for n, c in CARDS.items())
    listed = "Name,Rules,Art\n" + rows.replace("'", '"')
    path = printed("Wolf", "Bear", "Crow", "Baor", "Hare", Baor=CARDS["Boar"])
    [(_, _, message)] = said(path, listed)
    assert message.endswith('has "Baor" for "Boar"')


STATS = {"Wolf": (3, 1), "Bear": (4, 6), "Crow": (1, 2), "Boar": (2, 5)}
OTHER = [
    "Summon twin pups now.",
    "Sleep through all winter.",
    "Steal shiny things.",
    "Dig up roots.",
]


def stats_said(deck, lines, heading="Rules"):
    path = deck([{"name": name, "lines": lines(name, *STATS[name])} for name in STATS])
    rows = "".join(f'{n},{a},{d},"{" ".join(CARDS[n][1:])}"\n' for n, (a, d) in STATS.items())
    return [message for _, _, message in said(path, f"Name,Attack,Defense,{heading}\n{rows}")]


@pytest.mark.parametrize("form", ["ATK {} DEF {}", "{} ATK {} DEF", "Attack: {}|Defense: {}"])
def test_labels_show_that_two_columns_changed_places(deck, form):
    def lines(order):
        return lambda name, *stats: [*CARDS[name][1:], "", *form.format(*stats[::order]).split("|")]

    assert stats_said(deck, lines(1)) == []
    [message] = stats_said(deck, lines(-1))
    assert message.startswith('Attack of "Wolf": page 1 of cards has "1", which is its Defense')
    assert message.endswith("(and 3 more pieces: page 2; page 3; page 4)")


def test_numbers_without_labels_are_shown_in_their_places(deck, tmp_path):
    path = deck([{"name": n, "cost": str(a), "lines": [str(d)]} for n, (a, d) in STATS.items()])
    rows = "".join(f"{name},{a},{d}\n" for name, (a, d) in STATS.items())
    (data := tmp_path / "list.csv").write_text("Name,Attack,Defense\n" + rows)
    [note] = [p for p in ppgen.check(path, against=data) if p.code == "compared-columns"]
    assert note.hint.endswith("Attack 3 (top right), Defense 1 (middle left)")


@pytest.mark.parametrize("heading", ["Rules", "Wording"])
def test_a_column_that_was_wholly_rewritten(deck, heading):
    other = dict(zip(STATS, OTHER, strict=True))
    [message] = stats_said(deck, lambda name, a, d: [other[name], "", f"{a} {d}"], heading)
    assert message.startswith(f'{heading} is not on the pieces: page 1 of cards has "Summon twin')


def test_rules_that_were_left_out_are_missed_and_notes_are_not(deck):
    assert len(stats_said(deck, lambda _, a, d: [f"{a} {d}"])) == 1
    assert stats_said(deck, lambda _, a, d: ["Made by Fen Games", "", f"{a} {d}"], "Notes") == []


@pytest.mark.parametrize("text", ["Flying", "Move twice."])
def test_words_where_the_list_has_a_blank(printed, text):
    [(_, line, message)] = said(printed(Hare=("5", text)), LIST.replace("Move twice.", ""))
    assert line == 6 and message.endswith(f'adds "{text.strip(".")}"')


def test_words_added_to_a_card_of_many_copies(printed):
    path = printed(*CARDS, "Crow", Crow=(*CARDS["Crow"], "Then fly off."))
    assert [message[-19:] for _, _, message in said(path)] == ['adds "Then fly off"'] * 2


def test_a_count_that_is_no_number_takes_any_copies(printed):
    assert said(printed(*CARDS, "Crow", "Crow"), LIST.replace(",,2", ",,2 per player")) == []


@pytest.mark.parametrize(
    "listed",
    [
        "gallery/deck-builder/cards.csv",
        "gallery/collectible-card/cards.yaml",
        "content/scooped/cards.csv",
    ],
)
def test_a_game_agrees_with_its_own_list(listed):
    file = Path(__file__).parents[2] / listed
    assert {p.severity for p in ppgen.check(file.parent, against=file)} == {"note"}


def test_a_label_without_its_value(deck):
    [message] = stats_said(
        deck, lambda name, attack, _: [*CARDS[name][1:], "", f"ATK {attack}", "", "Defense:"]
    )
    assert message == 'Defense is not on the pieces: page 1 of cards lacks "1"'


def test_a_number_in_the_place_of_a_blank_one(deck):
    cards = [{"name": n, "cost": str(a), "lines": [str(d)]} for n, (a, d) in STATS.items()]
    rows = "".join(f"{name},{a},{d}\n" for name, (a, d) in STATS.items())
    [(_, _, message)] = said(
        deck([*cards, {"name": "Hare", "lines": ["8"]}]), f"Name,Attack,Defense\n{rows}Hare,8,\n"
    )
    assert message == 'Defense of "Hare": page 5 of cards adds "8"'


@pytest.mark.parametrize(("cell", "endings"), [("{2}", ['lacks "2"']), ("{{ speed + 2 }}", [])])
def test_the_number_of_an_icon_must_agree(printed, cell, endings):
    listed = LIST.replace("**2**", "{2}").replace("Deal 2", "Deal {2}").replace("twice", cell)
    found = said(printed(Hare=("5", "Move 3.")), listed)
    assert [message.partition("of cards ")[2] for _, _, message in found] == endings


KINDS = dict(
    zip([*CARDS, "Newt"], ["Hunter", "Giant", "Hunter", "Giant", "Hunter", "Giant"], strict=True)
)
TEXTS = {name: " ".join(card[1:]) for name, card in CARDS.items()} | {"Newt": "Swim far away."}
SAYINGS = dict(zip(KINDS, [*OTHER, "Never stands still.", "Cold to touch."], strict=True))


def column_said(deck, heading, listed, shown, added=lambda name: ""):
    """Of a deck whose list has one more column, and whose pieces have one more line."""
    cards = [{"name": n, "lines": [TEXTS[n][:22] + added(n), "", "", shown(n)]} for n in KINDS]
    rows = "".join(f'{name},"{TEXTS[name][:22]}",{listed(name)}\n' for name in KINDS)
    return [message for _, _, message in said(deck(cards), f"Name,Rules,{heading}\n{rows}")]


@pytest.mark.parametrize(
    ("shown", "count", "ending"),
    [
        ({"Hunter": "Stalker", "Giant": "Titan"}, 6, 'has "Stalker" for "Hunter"'),
        ({"Hunter": "Hunter", "Giant": "Hunter"}, 3, 'has "Hunter" for "Giant"'),
    ],
)
def test_a_short_column_that_is_wrong_throughout(deck, shown, count, ending):
    found = column_said(deck, "Clan", KINDS.get, lambda name: shown[KINDS[name]])
    assert len(found) == count and found[0].endswith(ending)


def test_a_letter_that_is_the_same_on_every_piece(deck):
    found = column_said(
        deck, "Age", lambda n: "I" if n in ("Wolf", "Crow") else "II", lambda _: "I"
    )
    assert len(found) == 4


def test_a_column_that_most_pieces_have_lost(deck):
    found = column_said(deck, "Quote", SAYINGS.get, lambda n: SAYINGS[n] * (n in ("Wolf", "Bear")))
    assert len(found) == 4 and found[0].endswith('lacks "Steal shiny things"')


@pytest.mark.parametrize(
    ("heading", "listed", "shown"),
    [
        ("Notes", lambda name: f"ask Sam about number {len(TEXTS[name])}", SAYINGS.get),
        ("Bemerkung", lambda name: "noch zu stark im Test", SAYINGS.get),
        ("Clan", lambda name: KINDS[name][0], KINDS.get),
        ("Weight", lambda name: len(TEXTS[name]), lambda name: str(ord(name[0]) % 4)),
        ("Layout", KINDS.get, lambda name: SAYINGS[name] * (KINDS[name] == "Giant")),
    ],
)
def test_an_unprinted_column_is_not_taken_for_what_the_list_lacks(
    deck, tmp_path, heading, listed, shown
):
    assert column_said(deck, heading, listed, shown) == []
    found = ppgen.check(tmp_path / "deck.pdf", against=tmp_path / "list.csv")
    assert any("in no column" in problem.message for problem in found)


def test_the_same_words_added_to_several_pieces(deck):
    def found(*names):
        return column_said(deck, "Clan", KINDS.get, KINDS.get, lambda n: " Rest." * (n in names))

    assert [message[-11:] for message in found("Wolf", "Crow")] == ['adds "Rest"'] * 2
    assert found(*KINDS) == []


def test_a_zero_where_other_blanks_print_nothing(deck):
    costs = {"Wolf": "3", "Bear": "4", "Crow": "1", "Boar": "", "Hare": ""}
    listed = "Name,Cost\n" + "".join(f"{name},{cost}\n" for name, cost in costs.items())
    for zeros, lines in (({"Hare": "0"}, [6]), ({"Hare": "0", "Boar": "0"}, [])):
        path = deck([{"name": name, "cost": cost} for name, cost in (costs | zeros).items()])
        assert [line for _, line, _ in said(path, listed)] == lines


@pytest.mark.parametrize("field", ["{{ name }}", "CARDNAME"])
def test_a_cell_may_name_its_card(printed, field):
    listed = LIST.replace("Move twice.", f"Move {field} twice.")
    assert said(printed(Hare=("5", "Move Hare twice.")), listed) == []
    [(_, _, message)] = said(printed(Hare=("5", "Move Wolf twice.")), listed)
    assert message.endswith('has "Wolf" for "Hare"')


@pytest.mark.parametrize("filler", ["#N/A", "Saying goes here"])
def test_a_filler_on_every_piece_whose_cell_is_blank(deck, filler):
    sayings = {name: SAYINGS[name] for name in list(KINDS)[:3]}
    found = column_said(
        deck, "Quote", lambda n: sayings.get(n, ""), lambda n: sayings.get(n, filler)
    )
    assert len(found) == 3 and all(message.startswith("Quote of") for message in found)


def test_codes_that_are_all_wrong(deck):
    codes = {name: f"C{number:03}" for number, name in enumerate(KINDS)}
    assert len(column_said(deck, "ID", codes.get, lambda n: codes[n].replace("C", "D"))) == 6


def test_a_banner_for_one_value_is_asked_only_of_its_pieces(deck):
    def found(*names):
        rare = ("Wolf", "Bear", "Crow", "Boar")
        return column_said(
            deck,
            "Rarity",
            lambda n: "Rare" if n in rare else "Common",
            lambda n: "Rare" * (n in names),
        )

    assert found("Wolf", "Bear", "Crow", "Boar") == []
    [message] = found("Wolf", "Bear", "Crow")
    assert message.endswith('lacks "Rare"')


def test_a_part_of_the_name_in_an_unprinted_column(deck):
    names = ["Ash Wolf", "Bog Bear", "Elm Crow"]
    rows = "".join(f"{n},{n[:3]},A {n[4:]} that stands in the {n[:3]}\n" for n in names)
    assert said(deck([{"name": name} for name in names]), "Name,Realm,Scene\n" + rows) == []


@pytest.mark.parametrize(("text", "ending"), [("Flying 5", '"5"'), ("<b>Flying</b>", '"b"')])
def test_a_little_that_is_added_to_a_keyword(printed, text, ending):
    [(_, _, message)] = said(printed(Hare=("5", text)), LIST.replace("Move twice.", "Flying"))
    assert message.endswith(f"adds {ending}")


@pytest.mark.parametrize(
    ("listed", "text", "ending"),
    [
        ("Move a ship to port.", "Move a shipto port.", 'has "shipto" for "ship to"'),
        ("Move. Then rest.", "Move.Then rest.", 'has "Move.Then" for "Move. Then"'),
        ("Always move twice.", "Al ways move twice.", 'has "Al ways" for "Always"'),
        ("Move on 4+ only.", "Move on 4 only.", 'has "4 only." for "4+ only."'),
        ("Move 1*", "Move 1", 'has "1" for "1*"'),
        ("Move 1", "Move 1?", 'has "1?" for "1"'),
        ("Move 1-3 steps.", "Move 1/3 steps.", 'has "1/3" for "1-3"'),
        ("Move twice.", "Move twice..", 'has "twice.." for "twice."'),
        ("A rival's move.", "A rivals’ move.", """has "rivals'" for "rival's\""""),
        ("**Go** twice.", "**Go** twice.", 'has "**Go**" for "Go"'),
        ("Move :paw: twice.", "Move :paw: twice.", 'adds ":paw:"'),
        ("Pay $2 to move.", "Pay €2 to move.", 'has "Pay €2" for "Pay $2"'),
        ("?", "", 'lacks "?"'),
        ("Move twice.", '"Move twice."', 'has ""Move" for "Move"; has "twice."" for "twice."'),
        ("Play F# now.", "Play F now.", 'has "F now." for "F# now."'),
        ("Move 2 \\* 3.", "Move 2 * 3.", None),
        ("?", "?", None),
        ("*Move* 'far' -- now...", "Move “far” — now…", None),
        ("- Move twice.", "• Move twice.", None),
        ("Pay 2 ♥ to move.", "Pay 2 to move.", None),
        ("Move twice", "(Move twice.)", None),
        ("Move twice.", "M o v e  t w i c e .", None),
    ],
)
def test_marks_and_spaces_must_agree(printed, listed, text, ending):
    found = said(printed(Hare=("5", text)), LIST.replace("Move twice.", listed))
    assert [message.partition("of cards ")[2] for _, _, message in found] == [ending] * bool(ending)


@pytest.mark.parametrize(
    ("listed", "shown"),
    [("2", "$2"), ("Fast; Shy", "Fast / Shy"), ("*", "*/*"), ("Fast", "~Fast~")],
)
def test_marks_that_the_layout_gives_to_a_whole_column(deck, listed, shown):
    assert column_said(deck, "Mark", lambda _: listed, lambda _: shown) == []


def test_a_column_that_has_only_marks(deck):
    def stars(name):
        return "*" * (1 + len(TEXTS[name]) % 3)

    [message] = column_said(deck, "Rank", stars, lambda n: stars(n) + "*" * (n == "Boar"))
    assert message.startswith('Rank of "Boar"')


def test_icons_are_said_to_be_uncompared(printed, tmp_path):
    said(path := printed(), LIST.replace("twice", "twice ♥"))
    notes = [p.message for p in ppgen.check(path, against=tmp_path / "list.csv")]
    assert "icons are not compared: :paw: {food} ♥" in notes


def test_a_cost_that_every_piece_has_lost(printed):
    [(_, _, message)] = said(printed(**{n: ("", *card[1:]) for n, card in CARDS.items()}))
    assert message == 'Cost is not on the pieces: page 5 of cards lacks "3"'


def test_a_credit_is_not_taken_for_an_unprinted_description(deck):
    cards = [{"name": n, "lines": [f"Art: Kim {SAYINGS[n].split()[0]}"]} for n in KINDS]
    rows = "".join(f"{name},A beast that stands in the {name} wood\n" for name in KINDS)
    assert said(deck(cards), "Name,Description\n" + rows) == []


def test_a_label_beneath_a_long_name_is_no_part_of_it(tmp_path):
    names = ["Old Grey Wolf", "Bear", "Crow", "Boar"]
    pen = Canvas(str(path := tmp_path / "deck.pdf"), (180, 252))
    for cost, name in enumerate(names):
        pen.setFont("Fira", 12)
        pen.drawString(18, 222, name)
        pen.drawString(110, 204, f"Cost: {cost}")
        pen.showPage()
    pen.save()
    rows = "".join(f"{name},{cost}\n" for cost, name in enumerate(names))
    assert said(path, "Name,Price\n" + rows) == []


def test_a_question_mark_in_the_place_of_a_blank(printed):
    [(_, _, message)] = said(printed(Hare=("?", "Move twice.")), LIST.replace("Hare,5", "Hare,-"))
    assert message == 'Cost of "Hare": page 1 of cards adds "?"'
