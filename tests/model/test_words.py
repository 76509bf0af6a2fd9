import ast
import re
from pathlib import Path

import ppgen
from ppgen.model.words import _english, bundled_catalog, listed, say, speaking
from reading import read

ENGLISH = bundled_catalog("en")
SECTIONS = {key.split(".")[0] for key in ENGLISH}
SOURCES = [path.read_text("utf-8") for path in Path(ppgen.__file__).parent.rglob("*.py")]
NODES = [
    node
    for source in SOURCES
    if "ppgen.model.words" in source or "def say(" in source
    for node in ast.walk(ast.parse(source))
]
CALLS = [n for n in NODES if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "say"]
GAME = """
title: Harbor
components:
  cards: {size: poker, front: {text: FRONT}, back: {text: BACK}, data: [{count: 10}]}
  rulebook: {size: quarter-page, rules: rules.md}
"""


def spelled(node):
    """A string in the source, with * for each part that is filled in; or else None."""
    if isinstance(node, ast.JoinedStr):
        return "".join(spelled(part) or "*" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def keys_named():
    """Each string that is given to `say` or looks like a key, with the keys that it can be."""
    parts = {part for node in NODES if isinstance(node, ast.JoinedStr) for part in node.values}
    strings = {spelled(node) or "" for node in NODES if node not in parts}
    names = {s for s in strings if re.fullmatch(r"[\w-]+\.[\w*-]+", s)}
    names = {name for name in names if name.split(".")[0] in SECTIONS}
    names |= {spelled(call.args[0]) for call in CALLS} - {None}
    patterns = {name: re.escape(name).replace(r"\*", ".+") for name in names}
    return {name: {k for k in ENGLISH if re.fullmatch(p, k)} for name, p in patterns.items()}


def forms(entry):
    return [entry] if isinstance(entry, str) else list(entry.values())


def test_every_key_that_is_used_exists():
    assert [name for name, keys in keys_named().items() if not keys] == []


def test_every_key_is_used():
    assert set(ENGLISH) == set().union(*keys_named().values())


def test_every_placeholder_is_filled():
    for call in CALLS:
        given = {keyword.arg for keyword in call.keywords}
        if (entry := ENGLISH.get(spelled(call.args[0]))) and None not in given:
            assert set(re.findall(r"{(\w+)", "".join(forms(entry)))) <= given, entry


def test_plurals_have_both_forms():
    assert {tuple(e) for e in ENGLISH.values() if not isinstance(e, str)} == {("one", "other")}
    assert [say("common.pages", count=n) for n in (1, 1200)] == ["1 page", "1,200 pages"]


def test_a_catalog_falls_back_on_english_and_ends_with_its_block():
    with speaking({"common.and": "{most} & {last}"}):
        assert listed(["a", "b", "c"]) == "a, b & c"
        assert say("label.glue") == "glue"
    assert listed(["a", "b"]) == "a and b"


def test_the_guide_does_not_read_its_own_words(make_game, tmp_path):
    game = make_game(GAME, {"rules.md": "\n\n\\pagebreak\n\n".join("ABCDEFGH")})
    with speaking({"binding.staple-leaves-left": "Fasten it."}):
        guide = read(ppgen.build(game, out=tmp_path / "out").print_files[0])[0]
    words = {word.text for word in guide.words}
    assert {"Fasten", "stapler."} <= words
    assert "Staple" not in words


def test_english_read_a_table_at_a_time_is_the_whole_catalog():
    assert {key: entry for name in SECTIONS for key, entry in _english(name).items()} == ENGLISH
