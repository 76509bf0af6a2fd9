"""No run loses a file: not another game's, not one edited by hand, and not by being killed."""

import json
import os
import random
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

import ppgen
from building import one_card
from examples import ROOT
from ppgen.commands import lock, swap
from ppgen.commands.impose.booklet import booklet
from ppgen.commands.ledger import OF_GAME
from ppgen.commands.output import writing
from ppgen.commands.printing.runs import pdf_runs
from ppgen.commands.proof import proof
from ppgen.commands.recovery import recover
from ppgen.model.problems import Problems

OUT = Path("output/game")
OLD, NEW = one_card("{text: Old}"), one_card("{text: New}")
PNG = ("--to", "png", "--dpi", "10")
RUNS = {
    "cards.pdf": ("build",),
    "cards-reprint.pdf": ("build", "--select", "1"),
    "proof.pdf": ("proof",),
}


def held(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("first", [("build",), ("export", *PNG)])
@pytest.mark.parametrize("second", [*RUNS.values(), ("export", *PNG)])
@pytest.mark.parametrize("other", ["game/more.yaml", "far/game/game.yaml"])
def test_two_games_never_share_a_folder(make_game, cli, first, second, other):
    make_game(NEW, name="far/game")
    cli(*first, make_game(OLD, {"more.yaml": f"format: 1\n{NEW}"}))
    before = held(OUT)
    said = cli(*second, other).stderr
    assert "error[shared-output]" in said and held(OUT) == before
    cure = said.partition("--out ")[2].partition(",")[0]
    assert cli(*second, other, "--out", cure).exit_code == 0 and held(OUT) == before


def test_a_game_that_was_moved_or_renamed_builds_as_before(make_game, cli):
    cli("build", make_game(OLD))
    os.renames("game", "far/game")
    os.rename("far/game/game.yaml", "far/game/base.yaml")
    result = cli("build", "far/game/base.yaml")
    assert (result.exit_code, result.stderr) == (0, "")


def test_an_export_follows_a_game_that_builds_have_followed(make_game, cli):
    cli("export", make_game(OLD), *PNG)
    os.renames("game", "far/game")
    cli("build", "far/game")
    make_game("title: Other\ncomponents: {deck: {size: poker, front: {text: A}}}", name="far/game")
    assert cli("build", "far/game").exit_code == 0
    assert cli("export", "far/game", *PNG).exit_code == 0


@pytest.mark.parametrize("run", [("build",), ("export", *PNG)])
def test_line_endings_that_git_changed_are_no_edit(make_game, cli, run):
    cli(*run, make_game(OLD))
    for path in (*OUT.rglob("*.json"), *OUT.rglob("*.csv")):
        data = path.read_bytes()
        path.write_bytes(data.replace(*((b"\r", b"") if b"\r" in data else (b"\n", b"\r\n"))))
    result = cli(*run, make_game(one_card("{text: New}", "count: 2")))
    assert (result.exit_code, result.stderr) == (0, "")


def test_an_emptied_folder_is_no_games(make_game, cli):
    cli("build", make_game(OLD))
    for path in OUT.glob("[!.]*"):
        path.unlink()
    assert cli("build", make_game(NEW, name="far/game")).exit_code == 0


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize("name", RUNS)
def test_only_an_untouched_file_is_replaced(make_game, cli, name, listed):
    """Without the ledger, the folder is as the first release left it."""
    cli(*RUNS[name], make_game(OLD))
    if not listed:
        (OUT / OF_GAME).unlink()
    old = (OUT / name).read_bytes()
    (OUT / name).write_bytes(old + b"1 0 obj\n(signed)\ntrailer\n<< /Prev 9 >>\n%%EOF\n")
    before = held(OUT)
    said = cli(*RUNS[name], make_game(NEW)).stderr
    assert "error[edited-file]" in said and name in said and held(OUT) == before
    (OUT / name).write_bytes(old)
    assert cli(*RUNS[name], "game").exit_code == 0 and (OUT / name).read_bytes() != old


def test_a_folder_with_only_a_manifest_is_not_taken_by_another_game(make_game, cli):
    cli("build", make_game(f"title: Base\n{OLD}"))
    (OUT / OF_GAME).unlink()
    other = make_game(f"title: More\n{NEW.replace('cards', 'extra')}", name="far/game")
    assert "error[shared-output]" in cli("build", other).stderr
    assert "note[renamed-game]" in cli("build", make_game(f"title: Basis\n{NEW}")).stderr


@pytest.mark.parametrize(
    ("title", "names", "text", "is_same"),
    [
        ("Space", "Ship, Moon, Star, Wolf", "{{ name }}", False),
        ("Forest", "Wolf, Owl, Fox, Bee", "{{ name }}!", True),
        ("Forest", "A, B, C, D", "{{ ['Wolf', 'Owl', 'Elk', 'Ant'][piece.row - 1] }}", True),
        ("Woods", "Ship, Moon", "{{ name }}", True),
    ],
)
@pytest.mark.parametrize(
    ("run", "listed"), [(("build",), True), (("build",), False), (("export", *PNG), False)]
)
def test_pieces_tell_a_new_title_from_another_game(
    make_game, cli, title, names, text, is_same, run, listed
):
    def game(title, names, text, name):
        card = one_card(f'{{text: "{text}"}}', f"data: [{names}]")
        return make_game(f"title: {title}\n{card}", name=name)

    cli("build", game("Woods", "Wolf, Owl, Elk, Ant", "{{ name }}", "game"))
    shutil.rmtree("game")
    if not listed:
        (OUT / OF_GAME).unlink()
    before, result = held(OUT), cli(*run, game(title, names, text, "far/game"))
    assert (result.exit_code == 0, held(OUT) != before) == (is_same, is_same)
    assert is_same or ("shared-output" in result.stderr and "renamed" not in result.stderr)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("game/manifest.json", ("build", "game")),
        ("game/cards.pdf", ("build", "game")),
        ("calibration.pdf", ("calibrate",)),
        ("cards-booklet.pdf", ("impose", "booklet", "in/game/cards.pdf")),
    ],
)
def test_a_file_of_the_users_is_not_overwritten(make_game, cli, name, command):
    cli("build", make_game(OLD), "--out", "in")
    OUT.mkdir(parents=True)
    (mine := Path("output", name)).write_text("mine")
    assert "error[edited-file]" in cli(*command).stderr and mine.read_text() == "mine"
    mine.unlink()
    assert [cli(*command, "--paper", paper).exit_code for paper in ("a4", "letter")] == [0, 0]


def test_a_stored_ledger_opens(make_game, cli):
    shutil.copytree(ROOT / "tests/stored/format-1/ledger", OUT)
    make_game(OLD)
    assert "error[shared-output]" in cli("build", make_game(NEW, name="far/game")).stderr
    assert cli("build", "game").exit_code == 0 and not (OUT / "gone.pdf").exists()


def test_a_new_letter_case_keeps_the_file_where_case_is_ignored(make_game, cli, monkeypatch):
    cli("build", make_game(OLD.replace("cards", "Cards")))
    listdir = os.listdir

    def on_disk(path):
        if isinstance(path, Path) and path.parent == OUT:
            return next((OUT / n for n in listdir(OUT) if n.lower() == path.name.lower()), path)
        return path

    def ignoring_case(real):
        return lambda *args, **more: real(*map(on_disk, args), **more)

    with monkeypatch.context() as patch:
        for name in ("stat", "lstat", "replace", "link", "unlink"):
            patch.setattr(os, name, ignoring_case(getattr(os, name)))
        patch.setattr(Path, "open", ignoring_case(Path.open))
        assert cli("build", make_game(NEW)).exit_code == 0
    assert [path.name for path in OUT.glob("?ards.pdf")] == ["cards.pdf"]


def snapshots(monkeypatch, folder, run):
    """Copies of the folder before each step of `run`: what a kill at that moment would leave."""
    copies, busy = [], []

    def copying(real):
        def step(*args, **more):
            if not busy:
                busy.append(True)
                copies.append(shutil.copytree(folder, f"{folder}-{len(copies)}"))
                busy.clear()
            return real(*args, **more)

        return step

    with monkeypatch.context() as patch:
        for name in ("mkdir", "replace", "link", "unlink", "rmdir"):
            patch.setattr(os, name, copying(getattr(os, name)))
        run(folder)
    return list(map(Path, copies))


def next_run(folder):
    with writing(folder):
        pass


@pytest.mark.parametrize("has_links", [True, False])
def test_a_kill_at_any_step_leaves_the_old_set_or_the_new(tmp_path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(swap, "_linked", lambda *names: False)
    seeded, names = random.Random(has_links), ["a", "b", "c/d", "c/e", "f/g"]
    old, new = ({n: seeded.randbytes(4) for n in seeded.sample(names, 3)} for _ in "12")

    def write(folder, files=new):
        with writing(folder) as output:
            for name, data in files.items():
                output.write(name, data)
            for name in old.keys() - files.keys():
                output.remove(name)

    write(folder := tmp_path / "out", old)
    before, killed = held(folder), snapshots(monkeypatch, folder, write)
    unfinished = [copy for copy in killed if any(map(swap.is_unfinished, swap.stagings(copy)))]
    killed_again = [
        again for copy in unfinished for again in snapshots(monkeypatch, copy, next_run)
    ]
    assert len(unfinished) > len(new)
    found = [next_run(copy) or held(copy) for copy in killed + killed_again]
    assert all(files in (before, held(folder)) for files in found)
    assert before in found and held(folder) in found and before != held(folder)


def test_an_export_killed_at_any_step_can_be_repeated(make_game, cli, monkeypatch):
    def deck(*colors):
        rows = json.dumps([{"name": color} for color in colors])
        return make_game(one_card('{background: "{{ name }}"}', f"data: {rows}"))

    cli("export", deck("red", "blue"), *PNG)
    game = deck("red", "lime")
    killed = snapshots(monkeypatch, Path("output"), lambda _: cli("export", game, *PNG))
    assert len(killed) > 8
    for out in killed:
        result = cli("export", game, *PNG, "--out", out)
        assert (result.exit_code, result.stderr, held(out)) == (0, "", held(Path("output")))


@pytest.mark.parametrize(
    "reader",
    [
        lambda out: ppgen.build("game", changed_since=out / "game", out="other"),
        lambda out: ppgen.check(out / "game/cards-fronts.pdf"),
        lambda out: proof("game", since=out / "game/cards-fronts.pdf", out="other"),
        lambda out: pdf_runs(out / "game/cards-fronts.pdf", {}, None, Problems()),
        lambda out: booklet([out / "game/cards-fronts.pdf"], out="other"),
    ],
)
def test_a_command_that_reads_a_killed_runs_folder_finds_one_set(
    make_game, cli, monkeypatch, reader
):
    def build(text):
        game = make_game(one_card(f"{{text: {text}}}", f"back: {{text: {text}}}"))
        cli("build", game, "--duplex", "manual", "--only", "cards")

    build("Old")
    before, killed = held(OUT), snapshots(monkeypatch, Path("output"), lambda _: build("New"))
    fronts = Path("cards-fronts.pdf")
    mixed = next(out for out in killed if held(out / "game")[fronts] != before[fronts])
    reader(mixed)
    assert held(mixed / "game") == before


def test_a_folder_within_a_killed_export_is_put_back_and_no_other(make_game, cli, monkeypatch):
    cli("export", make_game(OLD), *PNG)
    before, game = held(OUT), make_game(NEW)
    killed = snapshots(monkeypatch, Path("output"), lambda _: cli("export", game, *PNG))
    mixed = [out / "game" for out in killed if list(out.glob("game/png/.*/journal.json"))][-1]
    recover(mixed / "png/mine/a.png")
    assert held(mixed) != before
    recover(mixed / "png/cards")
    assert held(mixed) == before


def test_a_failed_build_of_this_folder_ends_in_a_sentence(make_game, cli, monkeypatch):
    monkeypatch.chdir(make_game(one_card("{txet: a}")))
    assert cli("build", ".").stderr.endswith("\nNothing was written.\n")


def test_a_late_ctrl_c_says_what_was_written(make_game, cli, monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr(swap, "_prune", interrupt)
    result = cli("build", make_game(OLD))
    assert result.stderr.strip() == f"Interrupted. The new files in {OUT} are complete."


def test_a_run_waits_for_another_whose_lock_dies_with_it(make_game, tmp_path, monkeypatch):
    game, out = make_game(OLD), tmp_path / "out"
    holder = (
        "import pathlib, sys; from ppgen.commands.output import writing\n"
        "with writing(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    command, pipe, waits = [sys.executable, "-c", holder, out / "game"], subprocess.PIPE, count()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as other:
        other.stdout.readline()
        with monkeypatch.context() as patch, pytest.raises(ppgen.InputError, match="busy-folder"):
            patch.setattr(lock, "PATIENCE", 0)
            ppgen.build(game, out=out)

        def progress(what, done, total):
            if what.startswith("Waiting") and next(waits) == 1:
                other.kill()

        ppgen.build(game, out=out, progress=progress)
    assert next(waits) > 1 and [path.name for path in out.glob("game/.*")] == [OF_GAME]
