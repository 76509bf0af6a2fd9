"""The docs' examples run, and their links lead somewhere."""

import os
import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest

from examples import FENCE, PAGES, ROOT, blocks, label
from reading import read

TUTORIAL = ROOT / "docs/tutorials/first-deck.md"
REPLAYED = {TUTORIAL, ROOT / "docs/tutorials/sign-off.md"}  # that one by commands/test_sign_off.py
WITH_GAMES = [page for page in PAGES if page not in REPLAYED and any(b.file for b in blocks(page))]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_the_reference_pages_have_examples():
    assert {"game-format", "layouts", "rulebooks", "common-layouts"} <= {p.stem for p in WITH_GAMES}


@pytest.mark.parametrize("page", WITH_GAMES, ids=label)
def test_the_files_of_a_page_make_a_game_with_no_problem(page, cli):
    files = [block for block in blocks(page) if block.file]
    assert len({block.file for block in files}) == len(files), "a file is given twice"
    for art in (ROOT / "docs/art").iterdir():
        if f"art/{art.name}" in page.read_text(encoding="utf-8"):
            write(Path("example/art", art.name), art.read_text(encoding="utf-8"))
    for block in files:
        write(Path("example", block.file), block.text)
    for command in (["check", "--strict"], ["build"]):
        result = cli(*command, "example")
        assert result.exit_code == 0, result.output
    assert read("output/example/print-and-play.pdf")


def follow(tutorial, cli):
    """Writes its files and runs its commands, in order. Each must print what the page shows."""
    for block in blocks(tutorial):
        if block.file:
            write(Path(block.file), block.text)
        for command, shown in re.findall(r"(?m)^\$ ppgen (.*)\n((?:[^$].*\n)*)", block.text):
            result = cli(*shlex.split(command))
            assert result.exit_code == 0, result.output
            assert "warning[" not in result.output
            assert shown in result.output.replace(os.sep, "/")


def test_the_tutorial_runs_in_order_and_prints_what_it_shows(cli):
    follow(TUTORIAL, cli)
    words = [word.text for page in read("output/woodland/cards.pdf") for word in page.words]
    assert words.count("Ferret") == 4
    assert "14/14" in words


def test_printing_a_game_goes_as_its_tutorial_says(cli):
    follow(ROOT / "docs/tutorials/print-a-game.md", cli)
    guide = " ".join(word.text for word in read("output/scooped/print-and-play.pdf")[0].words)
    for words in ("Print pages 1–6.", "Print pages 7–22.", "about 30 minutes"):
        assert words in guide


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "code", prose(page))
    links = re.findall(r"\]\(([^)\s]+)", text) + re.findall(r'(?:src|href)="([^"]+)"', text)
    broken = []
    for link in links:
        if re.match(r"[a-z]+:", link):
            continue
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        is_page = target.suffix == ".md"
        if not target.exists() or (anchor and is_page and anchor not in anchors(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=label)
def test_relative_links_resolve(page):
    assert broken_links(page) == []


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {index.parent / name for name in re.findall(r"\]\(([^)#]+\.md)", prose(index))}
    assert [label(page) for page in set(index.parent.rglob("*.md")) - listed - {index}] == []


def test_a_broken_link_is_found(tmp_path):
    write(tmp_path / "a.md", "# A `b`\n[1](#a-b) [2](a.md#c) ![3](no.png) `[4](code.md)`\n")
    assert broken_links(tmp_path / "a.md") == ["a.md#c", "no.png"]
