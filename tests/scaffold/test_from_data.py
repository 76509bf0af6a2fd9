import csv
import io
import random
from pathlib import Path

import pytest

import ppgen
from building import laid_out
from ppgen.model.face import Image, leaves
from ppgen.model.face import Path as Shape
from workbooks import workbook

SENTENCE = "Draw two cards, then give one of them to the player on your left. "
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def table(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def pictures(made):
    return [
        sum(isinstance(item, Image) for item, _, _ in leaves(piece.front.items))
        for piece in made.cards["cards"]
    ]


def test_columns_are_picked_by_name_and_all_are_accounted_for(new_from):
    made = new_from(
        table(
            ["ID", "Qty", "Card Name", "Mana Cost", "Type", "ATK", "DEF", "Rules", "Flavor",
             "Notes", "Rules (FR)", "Spare"],
            ["A1", 2, "Wolf", 3, "Beast", 4, 1, "Bite.", "Grr.", "too strong", "Mord.", ""],
            ["A2", "", "Crab", 0, "Fish", "X", 5, "Pinch.", "", "", "Pince.", ""],
            ["A3", 0, "Moth", 1, "Bug", 1, 1, "Flit.", "", "", "Vole.", ""],
        )
    )  # fmt: skip
    assert made.texts() == [
        "Wolf 3 Beast Bite. Grr. 4 ATK 1 DEF A1",
        "Crab 0 Fish Pinch. X ATK 5 DEF A2",
    ]
    assert [piece.copies for piece in made.cards["cards"]] == [2, 1]
    assert made.picked("number") == '"Mana Cost"'
    for left_out in ('"Notes"', '"Rules (FR)"', "1 row: the count is 0"):
        assert left_out in made.picked("left out")


def test_columns_are_picked_by_content(new_from):
    rows = [["Wolf", 3, SENTENCE, "w.png"], ["Crab", 1, SENTENCE * 2, "w.png"]]
    made = new_from(table(list("ABCD"), *rows), files={"w.png": (900, 600)})
    assert [made.picked(r) for r in ("title", "number", "text", "image")] == [
        '"A"',
        '"B"',
        '"C"',
        '"D"',
    ]
    assert pictures(made) == [1, 1]


@pytest.mark.parametrize(
    "heading",
    ["Duplication", "# of cards", "Anzahl", "Quantité", "Nombre", "Количество", "枚数", "수량"],
)
def test_the_count_goes_by_many_names(new_from, heading):
    made = new_from(table([heading, "Title"], [4, "Wolf"], ["", "Crab"]))
    assert [piece.copies for piece in made.cards["cards"]] == [4, 1]
    assert made.texts() == ["Wolf", "Crab"]


def test_a_count_may_be_written_with_an_x(new_from):
    made = new_from("Name,Qty\nA,x4\nB,2X\nC,× 3\n")
    assert [piece.copies for piece in made.cards["cards"]] == [4, 2, 3]


def test_no_count_is_said(new_from):
    made = new_from("Nombre,Coste\nLobo,3\n")
    assert made.picked("title") == '"Nombre"' and "one copy of each" in made.picked("count")


def test_a_quantity_that_is_no_count_is_printed(new_from):
    made = new_from("name,quantity\nFlour,two cups\nSalt,a pinch\n")
    assert made.texts() == ["Quantity: two cups Flour", "Quantity: a pinch Salt"]


def test_guesses_are_told_and_settled(new_from):
    rows = "Poção de cura;1800;;Cura é a ação.\nMaçã;1925;;Não há razão.\n"
    made = new_from(rows.encode("cp1252"))
    deck = made.spec["components"]["cards"]
    assert (deck["encoding"], deck["columns"]) == ("cp1252", ["title", "number", "", "text"])
    assert "guessed-encoding" in made.said and "guessed-header" in made.said
    assert made.texts() == ["Poção de cura 1800 Cura é a ação.", "Maçã 1925 Não há razão."]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (
            "My deck,,\n\nname,cost,text\nWolf,3,Bite.\nCrab,1,Nip.\n",
            ["Wolf 3 Bite.", "Crab 1 Nip."],
        ),
        (
            "My deck,,\n\nWolf,3,It bites.\nCrab,1,It nips.\n",
            ["Wolf 3 It bites.", "Crab 1 It nips."],
        ),
        ("Apple\nPear\nPlum\n", ["Apple", "Pear", "Plum"]),
        ('name,cost\nWolf,"1,200"\nCrab,3\n', ["1,200 Wolf", "3 Crab"]),
        ("value\n1\n2\n", ["1 1 1", "2 2 2"]),  # in the middle and in two corners
        ("Who goes there?\nWhy is it so?\n", ["Who goes there?", "Why is it so?"]),
    ],
)
def test_no_row_is_lost_or_gained(new_from, data, expected):
    assert new_from(data).texts() == expected


def test_yaml_rows(new_from):
    made = new_from(
        "Wolf: {tags: [big, gray], more: {a: {b: 1}}}\nCrab: {tags: [red]}", "cards.yaml"
    )
    assert made.texts() == ["big, gray Wolf", "red Crab"]
    assert "nested" in made.picked("left out")


def test_any_heading_can_be_printed(new_from):
    headings = [
        "name",
        "2nd",
        "in",
        "game",
        "row",
        "Card Color",
        "a:b:c",
        "{{ x }}",
        "It's *so*",
        "players",
    ]
    cells = [f"v{letter}" for letter in "abcdefghij"]
    made = new_from(table(headings, cells, [cell.upper() for cell in cells]))
    assert set(cells) <= set(made.texts()[0].split())


@pytest.mark.parametrize(
    ("repeats", "size"), [(1, "poker"), (7, "poker"), (14, "tarot"), (25, "jumbo")]
)
def test_the_longest_text_fits_whole(new_from, repeats, size):
    text = (SENTENCE * repeats).strip()
    rows = table(["name", "image", "text"], ["Wolf", "w.png", "Bite."], ["Crab", "w.png", text])
    made = new_from(rows, files={"w.png": (900, 600)})
    assert made.spec["components"]["cards"]["size"] == size
    assert ("cards.csv:3: note[larger-card]" in made.said) == (size != "poker")
    assert made.texts() == ["Wolf Bite.", f"Crab {text}"]
    assert not {"small-text", "low-contrast"} & {p.code for p in ppgen.check("deck")}


def test_text_that_fits_no_card_is_an_error(cli, put):
    put({"cards.csv": table(["name", "text"], ["Wolf", "Bite."], ["Crab", SENTENCE * 250])})
    result = cli("new", "deck", "--from", "cards.csv")
    assert result.exit_code == 1
    assert "cards.csv:3: error[text-overflow]" in result.output
    assert not Path("deck").exists()


def test_pictures_keep_their_paths_and_absent_ones_are_told(new_from):
    cells = ["art\\Wolf.PNG", "art/gone.png", "", "art/bad.png", "C:\\Me\\owl.png", "art/s.svg"]
    files = {
        "in/art/wolf.png": (900, 600),
        "in/art/bad.png": "not a picture",
        "in/more/owl.png": (900, 600),
        "in/art/s.svg": SVG.format('<image href="in.png" width="9" height="9"/>'),
        "in/art/in.png": (9, 9),
        "in/art/unused.png": (9, 9),
    }
    rows = table(["name", "image"], *zip("abcdef", cells, strict=True))
    made = new_from(rows, "in/cards.csv", files)
    assert pictures(made) == [1, 0, 0, 0, 1, 1]
    copied = {path.as_posix() for path in Path("deck").glob("[am]*/*")}
    assert copied == {
        f"deck/{n}" for n in ("art/wolf.png", "art/s.svg", "art/in.png", "more/owl.png")
    }
    assert 'cards.csv:3: warning[missing-image]: "art/gone.png" was not found' in made.said
    assert '"art/bad.png" cannot be used' in made.said
    assert 'was taken to be "more/owl.png"' in made.said


def remade(made, **options):
    """The deck as its files are now."""
    return made._replace(cards={"cards": laid_out("deck", **options)})


@pytest.mark.parametrize(
    ("data", "files", "awaited"),
    [
        ("name,image\nWolf,\nCrab,c.png\nOwl,\n", [], "c.png"),
        ("name,art\nA,wolf\nB,crab\nC,owl\n", ["art/wolf.png", "art/owl.png"], "art/crab.png"),
        ("name,name_fr\nWolf,Loup\nCrab,Crabe\nOwl,\n", ["wolf.png", "owl.png"], "crab.png"),
    ],
)
def test_a_stand_in_is_told_until_its_picture_arrives(new_from, cli, put, data, files, awaited):
    made = new_from(data, files=dict.fromkeys(files, (900, 600)))
    assert pictures(made)[1] == 0
    for command in ("check", "build"):
        result = cli(command, "deck")
        assert result.exit_code == 0 and "cards.csv:3: warning[missing-image]" in result.output
    put({f"deck/{awaited}": (900, 600)})
    assert cli("check", "--strict", "deck").exit_code == 0
    assert pictures(remade(made, lang="fr" if "_fr" in data else None))[1] == 1


def test_a_misspelled_picture_gets_its_nearest(new_from):
    made = new_from("name,image\nA,art/tal.png\n", files={"art/tall.png": (900, 600)})
    assert 'did you mean "art/tall.png"?' in made.said


@pytest.mark.parametrize("filled", ["Text", "Rules"])
def test_blank_columns_work_once_they_are_filled_in(new_from, put, filled):
    head = ["Name", filled, "Copies", "Art", "Subtitle", "Cost", "Effect", "Flavor", "Odd"]
    first = ["Wolf", "It bites." * (filled == "Text"), *[""] * 7]
    made = new_from(table(head, first))
    assert made.texts() == [" ".join(first).strip()]
    later = ["Crab", "w1", "4", "c.png", "w2", "3", "w3", "w4", "w5"]
    put({"deck/cards.csv": table(head, first, later), "deck/c.png": (900, 600)})
    made = remade(made)
    assert [piece.copies for piece in made.cards["cards"]] == [1, 4]
    assert {"3", "w1", "w2", "w3", "w4", "w5"} <= set(made.texts()[1].split())
    assert pictures(made) == [0, 1]


def test_a_kind_keeps_its_color_in_translation_and_a_new_kind_has_its_own(new_from, put):
    def colors(made):
        faces = (piece.front for piece in made.cards["cards"])
        return [[i.fill for i, _, _ in leaves(f.items) if isinstance(i, Shape)] for f in faces]

    data = "Name,Type,Type (FR)\nWolf,Animal,Bête\nOak,Place,Lieu\n"
    made = new_from(data)
    assert colors(remade(made, lang="fr")) == colors(made)
    put({"deck/cards.csv": f"{data}Zap,Spell,Sort\n"})
    wolf, oak, zap = colors(remade(made))
    assert wolf != oak and zap not in (wolf, oak)


@pytest.mark.parametrize(("pixels", "width"), [((750, 1050), 63.5), ((825, 1125), 69.85)])
def test_a_finished_card_fills_the_card(new_from, cli, pixels, width):
    made = new_from("image,count\na.png,2\n", files={"a.png": pixels})
    drawn = [item for item, _, _ in leaves(made.cards["cards"][0].front.items)]
    assert all(isinstance(item, Image) for item in drawn)
    assert drawn[-1].rect.width == pytest.approx(width, abs=0.7)
    assert cli("check", "--strict", "deck").exit_code == 0


def test_a_subtitle_is_no_smaller_than_the_text(new_from):
    [runs] = new_from("name,subtitle,text\nWolf,Gray,Bite.\n").runs()
    sizes = {run.string: run.size for run in runs}
    assert sizes["Gray"] >= sizes["Bite."]


@pytest.mark.parametrize(
    "data",
    ["name,art\nA,wolf\nB,crab\n", "name,art\nA,wolf.png\nB,crab.png\n", "name\nWolf\nCrab\n"],
)
def test_pictures_are_found_by_a_bare_name(new_from, data):
    made = new_from(data, files={"art/wolf.png": (900, 600), "art/crab.png": (900, 600)})
    assert pictures(made) == [1, 1]
    assert "values" not in made.spec


def test_a_word_in_colons_is_an_icon_or_prints_as_typed(new_from):
    rows = "name,text\nWolf,Pay :gold: or :blood:.\n"
    made = new_from(rows, files={"icons/gold.svg": SVG.format('<circle r="5"/>')})
    assert made.spec["icons"] == {"gold": "icons/gold.svg"}
    assert made.texts() == ["Wolf Pay or :blood:."]
    assert 'cards.csv:2: warning[unknown-icon]: ":blood:"' in made.said


def test_a_character_that_no_font_has_is_told_and_marked(new_from):
    made = new_from("name,text\nWolf,Pay \U0010fffd now?\n")
    assert made.texts() == ["Wolf Pay [?] now?"]
    assert "cards.csv:2: warning[missing-glyph]" in made.said and "U+10FFFD" in made.said


def test_a_missing_script_asks_for_a_font_and_then_takes_it(cli, put, new_from):
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    runes = "".join(map(chr, range(0xF0000, 0xF0014)))
    put({"cards.csv": f"name\n{runes}\n"})
    result = cli("new", "deck", "--from", "cards.csv")
    assert result.exit_code == 1
    assert "font that has them beside cards.csv" in result.output

    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0)), pen.lineTo((0, 600)), pen.lineTo((400, 0)), pen.closePath()
    font.setupGlyphOrder([".notdef", "rune"])
    font.setupCharacterMap(dict.fromkeys(map(ord, runes), "rune"))
    font.setupGlyf(dict.fromkeys([".notdef", "rune"], pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "rune"], (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.save("runes.ttf")
    made = new_from(f"name\n{runes}\n")
    assert made.picked("font") == "runes.ttf"
    assert made.texts() == [runes]


def test_a_card_of_figures_is_a_table(new_from):
    made = new_from("Car,Speed,Weight,Seats\nComet,310,900 kg,2\nBee,140,800 kg,4\n")
    assert made.texts()[0] == "Comet Speed 310 Weight 900 kg Seats 2"


def test_ranks_and_suits_are_playing_cards(new_from):
    assert new_from("Rank,Suit\nAce,Hearts\n7,Spades\n").texts() == ["A A", "7 7"]


def test_pale_colors_get_dark_lettering(new_from, cli):
    new_from("name,color,text\nSun,Yellow,Shine.\nSea,#123456,Roll.\nFog,,Hide.\n")
    assert cli("check", "--strict", "deck").exit_code == 0


def test_an_answer_goes_on_the_back(new_from):
    made = new_from("question,answer\nWhat has keys?,A piano\nWhat has legs?,A table\n")
    assert made.texts() == ["What has keys?", "What has legs?"]
    assert made.texts(side="back") == ["A piano", "A table"]
    assert made.spec["components"]["cards"]["two_sided"]


def test_a_picture_goes_on_the_back(new_from):
    made = new_from("name,back image\nWolf,b.png\nCrab,gone.png\n", files={"b.png": (700, 980)})
    assert made.texts(side="back") == ["", "Deck"]
    assert any(isinstance(item, Image) for item, _, _ in leaves(made.cards["cards"][0].back.items))


def test_a_column_that_a_common_back_would_misread(new_from):
    made = new_from("name,back color,back image\nWolf,Sun,\nCrab,Moon,\n")
    assert made.texts() == ["Back color: Sun Wolf", "Back color: Moon Crab"]


def test_sheets_become_components(new_from):
    sheets = {
        "Read me": [["Version two"], ["Keep it secret"]],
        "Big Beasts": [["name", "cost", "text"], ["Wolf", 3, "Bite."]],
        "Proof": [["title", "count"], ["Alibi", 2]],
        "Later": [["name", "text"]],
    }
    made = new_from(workbook(sheets), "book.ods")
    assert {name: made.texts(name) for name in made.cards} == {
        "big-beasts": ["Wolf 3 Bite."],
        "deck-2": ["Alibi"],
    }
    assert made.texts("big-beasts", "back") == ["Big Beasts"]
    assert '"Read me" was left out' in made.said and '"Later" was left out' in made.said


def test_notes_settings_and_lookups_are_no_decks(new_from):
    cards = [["name", "rarity", "text"], ["Elk", "Rare", "Run."], ["Yak", "Common", "Sit."]]
    sheets = {
        "Cards": cards,
        "Rarities": [["rarity", "rank"], ["Common", 1], ["Rare", 2]],
        "Sheet3": [["setting", "value"], ["hand", 5]],
        "Design notes": [["idea"], ["More yaks"]],
        "To print": cards[:2],
        "Cards old": [["name", "count"], ["Gnu", 2]],
        "Events": [["name", "text"], ["Rain", "All hide."]],
    }
    made = new_from(workbook(sheets), "book.ods")
    assert list(made.cards) == ["cards", "events"]
    assert made.said.count("warning[skipped-sheet]") == 5


@pytest.mark.parametrize("seed", range(12))
def test_every_cell_is_printed_or_its_column_is_reported(new_from, seed):
    chance = random.Random(seed)
    names = [
        "title",
        "cost",
        "type",
        "text",
        "effect",
        "flavor",
        "id",
        "subtitle",
        "hp",
        "x",
        "y",
        "é z",
    ]
    headings = ["name", *chance.sample(names, chance.randint(1, 9))]
    kinds = [
        lambda: str(chance.randint(0, 999)),
        lambda: f"w{chance.randint(0, 999)}",
        lambda: " ".join(f"w{chance.randint(0, 999)}" for _ in range(chance.randint(1, 25))),
        lambda: chance.choice(["", "0", "no"]),
    ]
    makers = [kinds[1], *(chance.choice(kinds) for _ in headings[1:])]
    rows = [[make() for make in makers] for _ in range(4)]
    made = new_from(table(headings, *rows))
    for row, printed in zip(rows, made.texts(), strict=True):
        for heading, cell in zip(headings, row, strict=True):
            assert cell in printed or f'"{heading}"' in made.picked("left out")
