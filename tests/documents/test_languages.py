"""ppgen's own pages in other languages."""

from importlib.resources import files
from itertools import combinations

import pytest

import ppgen
from ppgen.model.geometry import Rect
from ppgen.model.words import LANGUAGES, bundled_catalog, read_catalog
from reading import read

GAME = "age: 8+\nminutes: 20-30\ncomponents: {cards: {size: poker, front: {text: Hello}}}\n"
SPOKEN = "common label guide contents tool printing shift drawing stock making method binding"


@pytest.fixture
def build(make_game, tmp_path):
    def run(more="", files=None, **options):
        result = ppgen.build(make_game(GAME + more, files), out=tmp_path / "out", **options)
        text = " ".join(word for page in read(result.print_files[0]) for word in page.text.split())
        return text, [problem.code for problem in result.problems]

    return run


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_bundled_language_has_every_sentence(lang):
    own = read_catalog(files("ppgen.model.words").joinpath(f"{lang}.toml").read_bytes())
    wanted = {
        k for k in bundled_catalog("en") if k.split(".")[0] in f"{SPOKEN} calibration".split()
    }
    assert wanted - set(own) == {"label.glue"}  # which is part of a piece, and so of its hash


def test_the_guide_gives_the_age_the_times_and_the_version(build):
    text, _ = build("version: 1.10")
    assert "Version 1.10" in text
    assert "Ages 8 and up · 20–30 minutes to play" in text and "Allow about 5 minutes" in text


def test_an_untranslated_game_gets_a_translated_guide_that_says_so(build, tmp_path):
    text, codes = build(lang="de")
    assert "Nur diese Anleitung ist übersetzt" in text and codes == ["untranslated"]
    assert "63,5 × 88,9 mm" in text and "Blatt 2 von 2" in text and "Hello" in text
    assert (tmp_path / "out" / "game-de").is_dir()


@pytest.mark.parametrize("lang", [None, "fr"])
def test_the_guide_follows_the_games_own_language(build, lang):
    text, codes = build("language: fr-CA", lang=lang)
    assert "Feuille 2 sur 2" in text and "traduit" not in text and codes == []


def test_a_game_can_supply_a_language(build):
    assert build("language: it")[1] == ["english-guide"]
    text, codes = build("language: it", {"guide.it.toml": '[label]\nnumber = "Foglio {number}"'})
    assert "Foglio 2" in text and "Make the pieces" in text and codes == []


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("[label", "cannot be read"),
        ('number = "x"', "cannot be read"),
        ('[label]\nnumbr = "x"', "no sentence"),
        ('[label]\nnumber = "{page}"', "no placeholder"),
        ('[label]\nnumber = "{number"', "no placeholder"),
        ('[label]\nnumber = {one = "a", other = "b"}', "must be text"),
    ],
)
def test_faulty_words_are_refused(build, words, says):
    with pytest.raises(ppgen.InputError, match=says) as failure:
        build("language: it", {"guide.it.toml": words})
    assert failure.value.problems[0].place.file == "guide.it.toml"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("paper", "duplex"), [("a4", "long"), ("letter", "manual")])
def test_no_words_collide_on_the_calibration_sheet(cli, tmp_path, lang, paper, duplex):
    cli("calibrate", "--lang", lang, "--paper", paper, "--duplex", duplex)
    page = read(max((tmp_path / "output").glob("*.pdf")))[0]
    assert bundled_catalog(lang)["calibration.title"] in page.text
    boxes = [Rect(a, b, c - a, d - b).grown(-0.3) for a, b, c, d in (w.box for w in page.words)]
    assert not any(a.overlap(b) for a, b in combinations(boxes, 2))
