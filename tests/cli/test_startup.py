"""Starting takes half of a small deck's time, so a command imports only what its game uses."""

import re
import subprocess
import sys

import pytest

from building import one_card

RUN = """
import atexit, sys
atexit.register(lambda: print(*sys.modules))
from ppgen.cli import main
main()
"""
UNUSED = re.compile(
    r"PIL\.Image|fontTools|jinja2|markdown_it|pypdf.*|numpy|logging|xml|subprocess"
    r"|ppgen\.(art\.svg|export|ink|outside|preview|game\.inline|text\.(curves|flowing))"
    r"|ppgen\.cli\.(export|headings|impose|preview)"
    r"|ppgen\.layout\.(cells\.plan|elements\.(cells|drawings|fitted_text|qr))"
)


def imported(folder, *command):
    front = '{column: [{text: "{{ name }}"}]}'
    game = "format: 1\n" + one_card(front, 'data: [{name: "A **b**"}]')
    (folder / "game.yaml").write_text(game, "utf-8")
    run = [sys.executable, "-c", RUN, *command, "."]
    done = subprocess.run(run, cwd=folder, capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("command", "also_unused"),
    [
        (
            ["build", "--only", "cards"],
            {"ppgen.impose.booklet", "ppgen.impose.sharing", "ppgen.impose.tiles"},
        ),
        (["check"], {"reportlab"}),
    ],
)
def test_a_plain_deck_imports_nothing_heavy_or_optional(tmp_path, command, also_unused):
    modules = imported(tmp_path, *command)
    assert "ppgen.layout.elements.text" in modules
    assert not {name for name in modules if UNUSED.fullmatch(name) or name in also_unused}
