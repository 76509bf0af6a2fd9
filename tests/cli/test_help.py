"""Every `--help` groups what it lists, and shows examples that would run."""

import re
import shlex

import click
import pytest

from ppgen.cli import main

COMMANDS = {
    "": main,
    **main.commands,
    **{f"impose {name}": command for name, command in main.commands["impose"].commands.items()},
}


def sections(text):
    """The names that are listed under each heading."""
    found = re.findall(r"(?m)^(\S.*):\n((?:  .*\n)+)", text)
    return {heading: re.findall(r"(?m)^  (?:-\w, )?(\S+)", rows) for heading, rows in found}


def parse(words):
    """Reads the flags as a run would, and runs nothing. Gives the name of the command."""
    name = next(name for name in (" ".join(words[:2]), words[0]) if name in COMMANDS)
    COMMANDS[name].make_context(name, words[len(name.split()) :])
    return name


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_parse_and_show_their_own_command(cli, name):
    shown = cli(*name.split(), "--help").stdout
    [block] = re.findall(r"(?m)^  Examples?:\n((?:    .*\n)+)", shown)
    for program, *words in map(shlex.split, block.splitlines()):
        assert program == "ppgen"
        assert parse(words).startswith(name)


@pytest.mark.parametrize("example", ["build x --papr a4", "impose cards x --size huge", "pull"])
def test_a_wrong_example_is_found(example):
    with pytest.raises(click.UsageError):
        parse(example.split())


@pytest.mark.parametrize("name", [n for n in COMMANDS if not isinstance(COMMANDS[n], click.Group)])
def test_every_flag_is_listed_once_under_a_heading(cli, name):
    listed = sections(cli(*name.split(), "--help").stdout)
    assert listed.popitem()[1] == ["--help"]
    flags = [param.opts[-1] for param in COMMANDS[name].params if isinstance(param, click.Option)]
    assert sorted(flag for under in listed.values() for flag in under) == sorted(flags)


def test_the_own_heading_of_a_command_wins(cli):
    assert "--size" in sections(cli("impose", "poster", "--help").stdout)["Poster"]
    assert "--size" in sections(cli("check", "--help").stdout)["Reading a PDF or pictures"]


def test_every_command_is_listed_once_under_a_heading(cli):
    listed = sections(cli("--help").stdout)
    del listed["Options"]
    assert "Other commands" not in listed
    assert listed["Print a game"] == ["list", "build", "print", "calibrate"]
    assert sorted(name for under in listed.values() for name in under) == sorted(main.commands)
