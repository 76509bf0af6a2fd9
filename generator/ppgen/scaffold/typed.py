"""A list that was typed as notes are, as a table of cards."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from ppgen.model.problems import InputError, Place, Problems, quoted
from ppgen.model.tree import Map
from ppgen.read.decoding import decode
from ppgen.read.folder import read_bytes
from ppgen.read.yaml import parse_yaml

Rows = Sequence[Sequence[str]]

_BULLET = re.compile(r"(?:[-*•–]|\d{1,3}[.)])\s+(?:\[[ x]\]\s+)?")
_QUESTION = re.compile(r"(?i)q(?:uestion)? ?\d*[:.]\s*")
_ANSWER = re.compile(r"(?i)a(?:nswer)? ?\d*[:.]\s*")
_BETWEEN = (" = ", " - ", " – ", " — ", ": ")
_SUM = re.compile(r"\d [-–—] \d")


def typed_rows(path: Path, problems: Problems) -> Rows:
    """With a header first. Empty if the file is a table already, or is for the reader to refuse."""
    suffix, found = path.suffix.lower(), Problems()
    if suffix not in (".txt", ".json", ".yaml", ".yml"):
        return []
    try:
        text = decode(read_bytes(path), path.name, found)
        rows = (
            _of_lines(text, path.name, found) if suffix == ".txt" else _of_mapping(text, path.name)
        )
    except (InputError, csv.Error):
        return []
    for problem in found if rows else ():
        problems.add(problem)
    return rows


def _of_mapping(text: str, file: str) -> Rows:
    tree = parse_yaml(text, file) if len(text) < 1_000_000 else None
    if isinstance(tree, Map) and len(tree) > 1 and not {"name", "title", "text"} & set(tree):
        lists = [v for v in tree.values() if isinstance(v, list) and all(map(_is_word, v))]
        if (
            len(lists) == len(tree) > 9
            and len(sizes := {*map(len, lists)}) == 1
            and 2 < max(sizes) < 8
        ):
            header = ["name", *(f"word {n + 1}" for n in range(max(sizes)))]  # as in Taboo
            return [header, *([key, *words] for key, words in zip(tree, lists, strict=True))]
        pairs = [(key, value) for key, value in tree.items() if isinstance(value, str) and value]
        return _two_sided(pairs) if len(pairs) == len(tree) else []
    return []


def _is_word(cell: object) -> bool:
    return isinstance(cell, str) and len(cell) <= 24


def _of_lines(text: str, file: str, problems: Problems) -> Rows:
    if text.startswith("#separator:tab"):
        return _of_anki(text)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) < 2 or "\t" in text:
        return []
    if (
        is_titled := len(lines) > 3
        and not _BULLET.match(lines[0])
        and all(map(_BULLET.match, lines[1:]))
    ):
        message = f"{quoted(lines.pop(0))} was taken for the list's title, and is on no card"
        problems.warn(
            "guessed-header", message, Place(file, 1), "if it is a card, add it to cards.csv"
        )
    is_listed = is_titled or all(map(_BULLET.match, lines))
    lines = [_BULLET.sub("", line, 1) for line in lines] if is_listed else lines
    asked, answered = lines[::2], lines[1::2]
    is_quiz = all(map(_QUESTION.match, asked)) and all(map(_ANSWER.match, answered))
    if is_quiz and len(asked) == len(answered):
        pairs = zip(asked, answered, strict=True)
        bare = ((_QUESTION.sub("", q, 1), _ANSWER.sub("", a, 1)) for q, a in pairs)
        return [("question", "answer"), *bare]
    for mark in _BETWEEN[:1] if any(map(_SUM.search, lines)) else _BETWEEN:
        halves = [line.split(mark, 1) for line in lines]
        fronts = {half[0] for half in halves if len(half) == 2 and not re.search("[,;|]", half[0])}
        if len(fronts) == len(lines) and all(any(map(str.isalnum, back)) for _, back in halves):
            return _two_sided(halves)
    if all(found := [re.fullmatch(r"(.+\?) +([^?]+)", line) for line in lines]):
        return [("question", "answer"), *(match.groups() for match in found if match)]
    return [(_heading(lines),), *((line,) for line in lines)] if is_listed else []


def _of_anki(text: str) -> Rows:
    """Its opening lines say which columns are not the notes' own fields."""
    named = {int(n) - 1: name for name, n in re.findall(r"(?m)^#(\w+) column:(\d+)", text)}
    notes = re.sub(r"\A(#[\w ]+:.*\n)+", "", text)
    rows = [row for row in csv.reader(io.StringIO(notes, newline=""), delimiter="\t") if row]
    width = max(map(len, rows), default=0)
    fields = iter(["front", "back", *(f"column_{n + 3}" for n in range(width))])
    header = [named.get(n) or next(fields) for n in range(width)]
    return [header, *rows] if rows else []


def _two_sided(pairs: Rows) -> Rows:
    """Sentences say what a card does, and stay on its front; a word or two is an answer."""
    is_rules = sum(back.endswith(".") for _, back in pairs) * 2 > len(pairs)
    heading = _heading([front for front, _ in pairs])
    return [(heading, "text" if is_rules and heading == "name" else "back"), *pairs]


def _heading(cells: Sequence[str]) -> str:
    return "name" if all(len(c) <= 40 and not c.endswith((".", "?")) for c in cells) else "text"
