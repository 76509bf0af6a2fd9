import json
import re
import subprocess
import sys

import pytest

import ppgen
from building import one_card
from ppgen.cli import main, report


def test_version(cli):
    assert cli("--version").stdout == f"ppgen {ppgen.__version__}\n"


@pytest.mark.parametrize("command", list(main.commands))
def test_every_command_has_help(cli, command):
    assert command in cli("--help").stdout
    assert cli(command, "--help").stdout.startswith("Usage:")


def test_help_loads_none_of_the_engine():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "ppgen", "--help"],
        capture_output=True,
        text=True,
    )
    assert "click" in run.stderr
    assert not [
        name for name in ("yaml", "reportlab", "jinja2", "uharfbuzz", "PIL") if name in run.stderr
    ]
    loaded = set(re.findall(r"ppgen\.(?!cli)(\w+\.\w+)", run.stderr))
    assert loaded == {"export.targets", "model.garbage", "model.lazy", "model.version"}


def test_list_shows_the_four_games_and_their_components(cli):
    shown = cli("list").stdout
    for name in ("scooped", "rack-up", "doodle-guess", "doodlerama", "cones", "topic-cards"):
        assert name in shown


def test_build_ends_with_a_summary_and_is_quiet_in_a_pipe(cli, make_game):
    result = cli("build", make_game(one_card("{text: a}", "count: 10")))
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines()[1].split() == [
        "cards",
        "10",
        "pieces",
        "2",
        "sheets",
        "cards.pdf",
    ]


def test_slow_work_shows_progress_on_a_terminal(monkeypatch, capsys):
    clock = iter([0, 0.5, 1.5])
    monkeypatch.setattr(report.time, "monotonic", lambda: next(clock))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with report.progress_bar() as progress:
        progress("Early", 1, 4)
        progress("Late", 2, 4)
    shown = capsys.readouterr().err
    assert "Early" not in shown and "Late [############------------] 2/4" in shown


@pytest.mark.parametrize(
    "args",
    [
        [],
        ["scooped", "--paper", "huge"],
        ["scooped", "--offset", "1"],
        ["scooped", "--bleed", "-1"],
        ["scooped", "--players", "0"],
    ],
)
def test_wrong_usage_exits_2(cli, args):
    assert cli("build", *args).exit_code == 2


def test_one_bad_game_does_not_stop_the_next(cli, make_game, tmp_path):
    result = cli("build", "scoped", make_game(one_card("{text: a}")))
    assert result.exit_code == 1 and 'did you mean "scooped"?' in result.stderr
    assert (tmp_path / "output/game/cards.pdf").is_file()


def test_check_prints_json_and_writes_nothing(cli, make_game, tmp_path):
    result = cli("check", make_game(one_card("{txet: a}")), "--json")
    [problem] = json.loads(result.stdout)["problems"]
    assert [problem[key] for key in ("severity", "code", "file", "line")] == [
        "error",
        "unknown-key",
        "game.yaml",
        3,
    ]
    assert result.exit_code == 1 and not (tmp_path / "output").exists()
