import re
from dataclasses import fields
from pathlib import Path

import pytest

from ppgen.model.problems import Place
from ppgen.read.tables import ReadOptions, sheet_names

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


@pytest.mark.parametrize(
    ("file", "content", "hint"),
    [
        ("a.xls", COMPOUND, "save it as .xlsx"),
        ("a.xlsx", COMPOUND, "save it as .xlsx"),
        ("a.xlsx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "without the password"),
        ("a.numbers", b"PK\x03\x04", "Export To"),
        ("a.xlsx", b"name,cost\n", "rename it to end in .csv"),
        ("a.xlsx", b"PK\x03\x04 cut short", "save it again"),
        ("a.csv", b"PK\x03\x04", "rename it to end in .xlsx"),
        ("a.csv", b"<!DOCTYPE html><title>Sign in</title>", "export the sheet itself"),
        ("a.csv", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.doc", b"", "use one of .csv"),
    ],
)
def test_what_cannot_be_read_comes_with_its_cure(refusal, file, content, hint):
    problem = refusal(content, file)
    assert (problem.code, problem.place) == ("unreadable-file", Place(file))
    assert hint in problem.hint


@pytest.mark.parametrize(
    ("file", "stated"),
    [("a.csv", {"sheet": "A"}), ("a.yaml", {"header_row": 2}), ("a.csv", {"decimal": ";"})],
)
def test_a_key_that_cannot_apply_is_refused_where_it_is_stated(refusal, file, stated):
    place = Place("game.yaml", 5)
    assert refusal("name\n", file, place=place, **stated).place == place


@pytest.mark.parametrize("file", ["A.CSV", "a.yaml"])
def test_an_empty_file_is_an_empty_table(read, tmp_path, file):
    assert read("", file).rows == []
    assert sheet_names(tmp_path / file, file) == []


def test_the_manual_explains_every_key_and_its_examples_agree(read):
    manual = (Path(__file__).parents[3] / "docs/reference/data.md").read_text("utf-8")
    keys = {field.name for field in fields(ReadOptions)} - {
        "place",
        "formatting",
        "read",
        "in_game",
    }
    assert [key for key in keys if f"| `{key}` |" not in manual] == []
    examples = re.findall(r"(?s)```yaml\n(.*?)```", manual.partition("## YAML and JSON")[2])
    assert [read(text, "a.yaml").rows for text in examples] == [[["Wolf", "3"], ["Crab", ""]]] * 3
