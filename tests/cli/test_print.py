import re
import shutil
from pathlib import Path

import click
import pypdfium2
import pytest
from click.testing import CliRunner
from reportlab.pdfgen.canvas import Canvas

from ppgen.cli import main
from private_cups import private_cups, wait_for

GAME = """
components:
  cards: {size: poker, combine: {n: "range(1, 11)"}, front: {text: "F{{ n }}"},
          back: {text: "B{{ n }}"}, two_sided: true}
  pad: {size: page, front: {text: Pad}, back: {text: Dap}, two_sided: true, throwaway: true}
"""
LONG, SHORT, ONE = b"two-sided-long-edge", b"two-sided-short-edge", b"one-sided"


@pytest.fixture(scope="module")
def server():
    with private_cups() as cups:
        yield cups


@pytest.fixture(autouse=True)
def opened(monkeypatch, tmp_path):
    """The files that a viewer would have shown. No test reaches one, or the system's CUPS."""
    files = []
    monkeypatch.setattr(click, "launch", lambda file: files.append(Path(file).name))
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-socket"))
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    monkeypatch.setenv("PPGEN_CONFIG_DIR", str(tmp_path / "settings"))
    monkeypatch.chdir(tmp_path)
    return files


@pytest.fixture
def cups(server, opened, monkeypatch):
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    for name in ("LPDEST", "PRINTER"):
        monkeypatch.delenv(name, raising=False)
    server.new_jobs()
    return server


def run(*args, answers=""):
    typed = "".join(f"{answer}\n" for answer in answers)
    return CliRunner().invoke(main, list(map(str, args)), input=typed, catch_exceptions=False)


def words(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def marks(job):
    """For each page: the guide, a side of the pad, its first card's side, or nothing."""
    found = [
        ["guide"] if "Actual size" in text else re.findall(r"[FB]1(?!\d)|[FB]10|Pad|Dap", text)
        for text in words(job.pdf)
    ]
    return " ".join("+".join(sorted(some)) or "-" for some in found)


def numbered(name="in.pdf", sizes=((595, 842),) * 5):
    canvas = Canvas(name)
    for number, size in enumerate(sizes, 1):
        canvas.setPageSize(size)
        canvas.drawString(100, 100, str(number))
        canvas.showPage()
    canvas.save()
    return name


@pytest.mark.parametrize(
    ("flags", "sides", "pages"),
    [
        ("long", LONG, ["guide - Pad Dap", "F1 B1 F10 B10"]),
        ("short", SHORT, ["guide - Pad Dap", "F1 B1 F10 B10"]),
        ("manual", ONE, ["guide Pad", "Dap -", "F1 F10", "B10 B1"]),
        ("manual --backs-order same", ONE, ["guide Pad", "- Dap", "F1 F10", "B1 B10"]),
        ("fold", ONE, ["guide Pad Dap", "B1+F1 - B10+F10"]),
        ("none", ONE, ["guide Pad Dap", "B1+F1 - B10+F10"]),
        ("manual --only cards,pad", ONE, ["Pad", "Dap", "F1 F10", "B10 B1"]),
    ],
)
def test_each_job_has_its_pages_and_settings(cups, make_game, flags, sides, pages):
    flags = ["--paper", "a4", "--duplex", *flags.split()]
    result = run("print", make_game(GAME), *flags, answers="y" * len(pages))
    jobs = cups.new_jobs()
    assert (result.exit_code, [marks(job) for job in jobs]) == (0, pages), result.output
    for job in jobs:
        stated = [job.option(name) for name in ("media", "sides", "print-scaling")]
        assert stated == [b"A4", sides, b"none"]
    assert result.output.count("Ready to print?") == len(pages)
    assert re.search(
        r"(?s)Load \d sheets? of A4 plain paper.*Load \d sheets of A4 card", result.output
    )


def test_no_paper_is_used_without_a_yes(cups, make_game):
    game = make_game(GAME)
    for answers in ("", "n"):
        assert run("print", game, answers=answers).exit_code == 1 and not cups.new_jobs()
    result = run("print", game, "--yes")
    assert result.exit_code == 1 and "--start 2" in result.output
    assert run("print", game, "--yes", "--start", 2).exit_code == 0
    assert [marks(job) for job in cups.new_jobs()] == ["guide - Pad Dap", "F1 B1 F10 B10"]


@pytest.mark.parametrize(("answers", "count"), [("yn", 1), ("yyyy", 3)])
def test_the_test_page_comes_first_and_alone(cups, make_game, answers, count):
    run("print", make_game(GAME), "--test-page", answers=answers)
    jobs = cups.new_jobs()
    assert (len(jobs), marks(jobs[0]), jobs[0].option("sides")) == (count, "guide", ONE)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--queue single --duplex long", "--duplex manual"),
        ("--queue singel", '"single"'),
        ("--paper letter", "wrong-paper"),
        ("--duplex fold", "ppgen impose"),
        ("--low-ink", "is for a game"),
        ("--start 2", "past the last step"),
    ],
)
def test_what_would_print_wrongly_is_refused(cups, flags, said):
    result = run("print", numbered(), "--yes", *flags.split())
    assert result.exit_code and said in result.output and not cups.new_jobs()


def test_a_paused_queue_is_refused(cups):
    cups.run("cupsdisable", "single")
    result = run("print", numbered(), "--yes", "--queue", "single")
    cups.run("cupsenable", "single")
    assert "single is paused" in result.output and not cups.new_jobs()


def test_any_pdf_can_be_reloaded_by_hand(cups):
    run("print", numbered(), "--queue", "single", "--duplex", "manual", answers="yy")
    assert [words(job.pdf) for job in cups.new_jobs()] == [["1", "3", "5"], ["", "4", "2"]]


def test_a_built_file_is_printed_as_it_asks(cups, make_game):
    for duplex in ("short", "manual"):
        run("build", make_game(GAME), "--only", "cards", "--duplex", duplex, "--out", duplex)
    assert "upside down" in run("print", "short/game/cards.pdf", "--duplex", "long").output
    run("print", "short/game/cards.pdf", "--yes")
    run("print", "manual/game/cards-fronts.pdf", answers="yy")
    sent = [(marks(job), job.option("sides")) for job in cups.new_jobs()]
    assert sent == [("F1 B1 F10 B10", SHORT), ("F1 F10", ONE), ("B10 B1", ONE)]


def test_the_printer_gets_our_settings_over_its_defaults(cups):
    defaults = ("number-up=2", "Duplex=DuplexNoTumble", "PageSize=Legal", "fit-to-page", "copies=2")
    cups.run("lpoptions", "-p", "duplex", *(word for one in defaults for word in ("-o", one)))
    result = run("print", numbered(sizes=[(595, 842)] * 2), "--yes", "--duplex", "short")
    cups.run("lpoptions", "-x", "duplex")
    cups.run("lp", "-i", re.search(r"duplex-\d+", result.output)[0], "-H", "resume")
    printed = cups.folder / "duplex.ps"
    wait_for(lambda: printed.exists() and b"%%EOF" in printed.read_bytes()[-40:])
    features = set(re.findall(rb"%%BeginFeature: \*(\w+ \w+)", printed.read_bytes()))
    assert b"Duplex DuplexTumble" in features
    assert re.findall(rb"%%PageBoundingBox: (.*)", printed.read_bytes()) == [b"0 0 595 842"] * 2


def test_a_saved_printer_remembers_its_queue(cups):
    run("calibrate", "--save", "home", "--default")
    run("print", numbered(), "--yes", "--printer", "home", "--queue", "single")
    run("calibrate", "--save", "home", "--margin", 6)
    assert "--margin 6 --queue single" in run("calibrate", "--list").output
    assert "Sent as single-" in run("print", "in.pdf", "--yes").output
    assert "other-queue" in run("print", "in.pdf", "--queue", "duplex").output
    run("calibrate", "--save", "home", "--queue", "")
    assert "Sent as duplex-" in run("print", "in.pdf", "--yes").output


def test_a_stored_queue_is_used(cups, make_game):
    shutil.copytree(Path(__file__).parents[1] / "stored/format-1/with-queue", "settings")
    run("print", make_game(GAME), "--only", "cards", "--yes")
    [job] = cups.new_jobs()
    assert (job.option("media"), job.option("sides")) == (b"A4", SHORT)


@pytest.mark.parametrize("installed", [False, True])
def test_without_cups_the_pdf_opens_beside_its_settings(make_game, opened, monkeypatch, installed):
    if not installed:
        monkeypatch.setenv("PATH", "")
    result = run("print", make_game(GAME))
    assert result.exit_code == 0 and opened == ["print-and-play.pdf"]
    assert "2 sheets of Letter card stock: pages 5–8" in result.output
    assert "long edge" in result.output and "actual size" in result.output
    assert "If no viewer shows" in result.output
