import pytest

import ppgen
from building import DOT, errors, laid_out, lines, the_error
from ppgen.model.fingerprint import Fingerprints
from reading import read

GAME = """
    title: Garden
    values: {prize: a rose, goal: 12, motto: Keep digging}
    translations:
      fr:
        title: Jardin
        values: {prize: une rose}
        text: {"Win {{ prize }}": "Gagnez {{ prize }}"}
    components:
      cards:
        size: poker
        data: cards.csv
        front:
          column:
            - text: "{{ game.title }} {{ name }}"
            - text: "Win {{ prize }}"
            - text: "{{ motto }}"
            - text: Discard
      book: {size: quarter-page, rules: rules.md}
"""
FILES = {
    "cards.csv": "name,Name (FR),notes\nSpade,Bêche,never printed\nRake,,\n",
    "rules.md": "Reach {{ goal }}",
}


@pytest.fixture
def french(make_game, tmp_path):
    return lambda files: ppgen.build(make_game(GAME, files), lang="fr", out=tmp_path / "out")


def test_columns_values_texts_and_rules_are_taken_where_they_exist(french):
    result = french(FILES | {"rules.fr.md": "Atteignez {{ goal }}"})
    assert result.folder.name == "game-fr"
    cards = read(result.folder / "cards.pdf")[0].text
    assert "Jardin Bêche" in cards and "Jardin Rake" in cards and "Gagnez une rose" in cards
    assert read(result.folder / "book.pdf")[0].text == "Atteignez 12"


def test_what_prints_untranslated_is_reported_and_nothing_else(french):
    assert sorted((str(p.place), p.message) for p in french(FILES).problems) == [
        ("cards.csv:3", '"name" is not translated in 1 row (3)'),
        ("game.yaml:19", '"Discard" is not translated'),
        ("game.yaml:20", '"rules.md" is not translated'),
        ("game.yaml:4", 'the value "motto" is not translated'),
    ]


def test_without_lang_nothing_changes(make_game, tmp_path):
    result = ppgen.build(make_game(GAME, FILES), out=tmp_path / "out")
    assert "Garden Spade" in read(result.folder / "cards.pdf")[0].text and not result.problems


def test_a_language_that_the_game_lacks_is_an_error(make_game):
    assert the_error(make_game(GAME, FILES), lang="de").code == "unknown-language"
    assert the_error(make_game(GAME, FILES), lang="../x").code == "bad-value"


def deck(text, rest="", top=""):
    """A game whose one box prints `text`."""
    front = f"    front:\n      text: >-\n        {text}\n"
    return f"{top}\ncomponents:\n  cards:\n    size: poker\n    data: c.csv\n    {rest}\n{front}"


def said(game, lang="fr"):
    return [" ".join(lines(piece.front)) for piece in laid_out(game, lang=lang)]


BEAST = {
    "c.csv": 'type,type_fr,tags,tags_fr,range,range_fr\nAnimal,Bête,"big, wild","gros, fou",a,b'
}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("type == 'Animal' and 'Animal' == type and type != 'Bête'", "yes"),
        ("type in ['Animal'] and 'nim' in type and type.startswith('An')", "yes"),
        ("type | lower == 'animal' and type ~ 's' == 'Animals'", "yes"),
        ("{'Animal': 'red'}[type] ~ (type | string in {'Animal': 1})", "redyes"),
        ("[row] | selectattr('type', 'eq', 'Animal') | map(attribute='type') | join", "Bête"),
        ("type | upper ~ type.lower() ~ (type + '!') ~ type * 2", "BÊTEbêteBête!BêteBête"),
        ("type | first ~ type[-1] ~ type[:2] ~ type | length", "BeBê4"),
        ("type | replace('t', 'b') | default('x')", "Bêbe"),
        ("[type, range]", "Bête, b"),
        ("'wild' in tags | split", "yes"),
        ("tags | split | last", "fou"),
    ],
)
def test_a_translation_prints_and_its_original_decides(make_game, code, expected):
    assert said(make_game(deck(f"{{{{ {code} }}}}"), BEAST)) == [expected]


def test_fields_check_the_original(make_game):
    fields = "fields: {type: {choices: [Animal]}, tags: {type: list, choices: [big, wild]}}"
    text = "{{ type }} {{ tags | join('+') }} {{ 'big' in tags }}"
    assert said(make_game(deck(text, fields), BEAST)) == ["Bête gros+fou yes"]
    short = {"c.csv": BEAST["c.csv"].replace("gros, ", "")}
    assert "list of 2" in errors(make_game(deck(text, fields), short), lang="fr")[0].message


def test_all_but_the_words_is_the_same_in_each_language(make_game):
    game = """
        icons: {animal: Animal.svg}
        styles: {Animal: {radius: 3}}
        components:
          cards:
            size: poker
            data: [{type: Animal, type_fr: Bête, color: red, color_fr: rouge}]
            front:
              with: {file: "{{ type }}.svg"}
              column:
                - {fill: "{{ color }}", style: "{{ type }}"}
                - {image: "{{ file }}"}
                - {image: "{{ type ~ '.svg' }}", if: type == "Animal"}
                - {text: ":{{ type }}: {{ ':' ~ type | lower ~ ':' }}"}
    """
    folder = make_game(game, {"Animal.svg": DOT.format("red")})
    [french], [english] = laid_out(folder, lang="fr"), laid_out(folder)
    assert Fingerprints().piece(french) == Fingerprints().piece(english)


def test_a_picture_may_have_its_own_translation(make_game):
    game = "components: {c: {size: poker, data: c.csv, front: {image: '{{ art }}'}}}"
    folder = make_game(game, {"c.csv": "art,art_fr\na.svg,b.svg", "a.svg": DOT.format("red")})
    assert "b.svg" in the_error(folder, lang="fr").message


def test_rows_that_differ_only_in_translation_do_not_share_a_face(make_game):
    files = {"c.csv": "a,a_fr\nBat,Batte\nBat,Chauve-souris\nStick,Batte"}
    text = "{{ a }} {{ a == 'Bat' }}"
    assert said(make_game(deck(text), files)) == ["Batte yes", "Chauve-souris yes", "Batte no"]


def test_values_print_translated_and_compare_as_the_original(make_game):
    top = "values: {kinds: [Animal], best: 'an {{ kinds[0] }}'}\ntranslations: {fr: {values: %s}}"
    text = "{{ best }} {{ type == kinds[0] }} {{ best == 'an Animal' }}"
    game = deck(text, top=top % "{kinds: [Fauve], best: 'un {{ kinds[0] }}'}")
    assert said(make_game(game, BEAST)) == ["un Fauve yes yes"]
    game = deck(text, top=top % "{kinds: [a, b]}")
    assert "list of 1" in the_error(make_game(game, BEAST), lang="fr").message


def test_select_goes_by_the_original(make_game, tmp_path):
    game = make_game(deck("{{ a }}"), {"c.csv": "a,a_fr\nOak,Chêne\nElm,Orme"})
    result = ppgen.build(game, lang="fr", select="a == 'Elm'", out=tmp_path / "out")
    text = read(result.folder / "cards-reprint.pdf")[0].text
    assert "Orme" in text and "Chêne" not in text


def test_a_region_falls_back_to_its_language(make_game, tmp_path):
    game = GAME.replace("      fr:", "      fr-CA: {title: Potager}\n      fr:")
    files = {
        "cards.csv": "name,name_fr,name_fr_ca\nSpade,Bêche,Pelle\nRake,Râteau,",
        "rules.md": "Reach",
        "rules.fr.md": "Gagnez {{ prize }}",
    }
    result = ppgen.build(make_game(game, files), lang="fr-CA", out=tmp_path / "out")
    cards = read(result.folder / "cards.pdf")[0].text
    assert "Potager Pelle" in cards and "Potager Râteau" in cards and "Gagnez une rose" in cards
    assert read(result.folder / "book.pdf")[0].text == "Gagnez une rose"


def test_a_playing_card_keeps_its_suit_and_takes_its_initial(make_game):
    row = "{rank: King, rank_fr: Roi, suit: Hearts, suit_fr: Cœur}"
    game = make_game(f"components: {{c: {{size: poker, front: playing-card, data: [{row}]}}}}")
    assert set(said(game)[0].split()) == {"R"}


@pytest.mark.parametrize(("lang", "folder"), [("FR", "game-fr"), ("fr_ca", "game-fr-CA")])
def test_a_language_has_one_folder_however_it_is_typed(make_game, tmp_path, lang, folder):
    assert ppgen.build(make_game(GAME, FILES), lang=lang, out=tmp_path).folder.name == folder
