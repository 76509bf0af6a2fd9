import pytest

from ppgen import InputError
from ppgen.model.problems import Problems
from ppgen.model.units import PAPERS
from ppgen.pipeline.options import print_settings
from reading import read

OFFICE = ("--paper", "a4", "--offset", "1.5,-2", "--skew", "0.2", "--margin", "4")


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("PPGEN_CONFIG_DIR", str(tmp_path / "settings"))
    return tmp_path / "settings" / "printers.yaml"


def applied(**options):
    problems = Problems()
    settings = print_settings(options, problems)
    return settings.offset, settings.skew, [problem.code for problem in problems]


def test_a_printer_supplies_what_flags_do_not(cli):
    cli("calibrate", "--save", "Office", *OFFICE, "--duplex", "manual", "--backs-order", "same")
    saved = print_settings({"printer": "office"})
    assert (saved.paper, saved.duplex, saved.margin) == (PAPERS["a4"], "manual", 4)
    assert (saved.backs_order, saved.printer) == ("same", "Office")
    stated = print_settings({"printer": "office", "margin": 0, "backs_order": "reverse"})
    assert (stated.margin, stated.backs_order, stated.offset) == (0, "reverse", (1.5, -2))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ((1.5, -2), 0.2, [])),
        ({"paper": "210x297"}, ((1.5, -2), 0.2, [])),
        ({"offset": (0, 0)}, ((0, 0), 0.2, [])),
        ({"duplex": "short"}, ((-1.5, 2), 0.2, ["other-flip"])),
        ({"duplex": "short", "offset": (1, 1)}, ((1, 1), 0.2, [])),
        ({"duplex": "manual"}, ((0, 0), 0, ["uncalibrated"])),
        ({"paper": "letter"}, ((0, 0), 0, ["uncalibrated"])),
        ({"paper": "letter", "offset": (1, 1)}, ((1, 1), 0, ["uncalibrated"])),
        ({"duplex": "fold"}, ((0, 0), 0, [])),
    ],
)
def test_a_correction_is_applied_only_where_it_holds(cli, options, expected):
    cli("calibrate", "--save", "office", *OFFICE)
    assert applied(printer="office", **options) == expected


def test_a_mismatch_that_cannot_be_warned_of_is_an_error(cli):
    cli("calibrate", "--save", "office", *OFFICE)
    with pytest.raises(InputError, match="uncalibrated"):
        print_settings({"printer": "office", "paper": "letter"})


def test_default_list_and_remove(cli, file):
    assert "No printers" in cli("calibrate", "--list").output and not file.parent.exists()
    cli("calibrate", "--save", "office", *OFFICE, "--default")
    cli("calibrate", "--save", "attic", "--paper", "12x18in")
    assert applied() == ((1.5, -2), 0.2, ["default-printer"])
    assert applied(printer="none") == ((0, 0), 0, [])
    office, attic, where = cli("calibrate", "--list").output.splitlines()
    assert office.endswith("--offset 1.5,-2 --skew 0.2 --margin 4 (default)")
    assert attic.startswith("attic: --paper 304.8x457.2") and where.endswith(str(file))
    cli("calibrate", "--printer", "none", "--default")
    assert print_settings({}).printer == ""
    cli("calibrate", "--printer", "attic", "--default")
    assert print_settings({}).printer == "attic"
    cli("calibrate", "--remove", "attic")
    assert print_settings({}).printer == "" and "attic" not in file.read_text()
    assert [path.name for path in file.parent.iterdir()] == ["printers.yaml"]


def test_saving_again_keeps_what_is_not_stated(cli):
    cli("calibrate", "--save", "office", *OFFICE, "--default")
    cli("calibrate", "--save", "office", "--margin", "6")
    assert applied() == ((1.5, -2), 0.2, ["default-printer"]) and print_settings({}).margin == 6


def test_a_new_sheet_does_not_offer_a_name_in_use(cli):
    cli("calibrate", "--save", "home", *OFFICE, "--default")
    assert "--save home-2 --paper letter" in cli("calibrate").output
    assert "--save home-2" in cli("calibrate", "--printer", "home", "--paper", "letter").output


def test_only_backs_move_and_the_guide_names_the_printer(cli, make_game, tmp_path):
    game = make_game("components: {a: {size: poker, front: {text: F}, back: {text: B}}}")
    cli("calibrate", "--save", "office", "--offset", "3,1", "--default")
    cli("build", game, "--printer", "none", "--out", "plain")
    cli("build", game)
    plain, moved = (read(tmp_path / out / "game/print-and-play.pdf") for out in ("plain", "output"))
    assert plain[2].words == moved[2].words
    before, after = plain[3].words[0], moved[3].words[0]
    assert (after.x - before.x, after.y - before.y) == pytest.approx((3, -1), abs=0.01)
    assert "printer office" in moved[0].text and "3 mm right and 1 mm up" in moved[0].text
    assert "printer office" not in plain[0].text


def test_a_file_may_be_edited(file):
    file.parent.mkdir()
    text = "format: 1\r\ndefault: büro\r\nprinters:\r\n  Büro: {offset: '0.1in, 0', paper: A4}\r\n"
    file.write_text(text, "utf-8-sig")
    assert applied() == ((2.54, 0), 0, ["default-printer"])


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("format: 2\nwhatever: 1", "newer-format"),
        ("", "states no format"),
        ("\0\1\2", "error["),
        ("format: 1\nprinters: [", "yaml-syntax"),
        ("format: 1\nprinters: [a]", "must be a mapping"),
        ("format: 1\nprinters:\n  a:\n    ofset: [1, 2]", 'did you mean "offset"'),
        ("format: 1\nprinters:\n  a:\n    offset: [1]", "printers.yaml:4"),
        ("format: 1\nprinters: {a: {skew: nan}}", "out of range"),
        ("format: 1\nprinters: {a: {duplex: lung}}", 'did you mean "long"'),
        ("format: 1\nprinters: {a: {}, A: {}}", "given twice"),
        ("format: 1\ndefault: gone", 'no printer "gone"'),
    ],
)
def test_a_damaged_or_newer_file_is_an_error_and_is_kept(cli, file, text, says):
    file.parent.mkdir()
    file.write_text(text)
    for command in (("--save", "a"), ("--remove", "a"), ("--list",)):
        result = cli("calibrate", *command)
        assert result.exit_code == 1 and says in result.output
    assert file.read_text() == text
    with pytest.raises(InputError, match="--printer none"):
        print_settings({})
    assert print_settings({"printer": "none"}).offset == (0, 0)


@pytest.mark.parametrize(
    ("command", "status", "says"),
    [
        ("--printer ofice", 1, 'did you mean "office"'),
        ("--remove ofice", 1, 'did you mean "office"'),
        ("--save office --paper letter", 1, "would lose its offset"),
        ("--save office --duplex fold", 1, "would lose its offset"),
        ("--save none", 1, "cannot name a printer"),
        ("--save a/b", 1, "cannot name a printer"),
        ("--save a --skew nan", 1, "at most 5"),
        ("--save a --paper a4 --duplex long --readings 32,32,32,64", 1, "from 1 to 63"),
        ("--save a --paper a4 --duplex long --readings 42,32,22,32", 1, "disagree"),
        ("--save a --paper a4 --duplex long --readings A,B,C,D", 2, "whole numbers"),
        ("--save a --paper a4 --readings 32,32,32,32", 2, "--duplex long, short or manual"),
        ("--readings 32,32,32,32", 2, "needs --save"),
        ("--default", 2, "needs --save NAME or --printer"),
        ("--list --remove office", 2, "does not go with"),
        ("--paper a5", 1, "Letter, A4 or larger"),
        ("--duplex fold", 1, "no drift to measure"),
    ],
)
def test_mistakes_change_nothing(cli, file, command, status, says):
    cli("calibrate", "--save", "office", *OFFICE)
    before = file.read_bytes()
    result = cli("calibrate", *command.split())
    assert result.exit_code == status and says in result.output
    assert file.read_bytes() == before
