"""The schemas, the reference docs and the loader know the same keys."""

import json
import runpy

import pytest
import yaml
from jsonschema import Draft7Validator

from examples import PAGES, ROOT, blocks, label
from ppgen.game import game_keys
from ppgen.game.nodes import BOX
from ppgen.game.schema import schema_files
from ppgen.game.styles import STYLE

GAME, LAYOUT = (json.loads(text) for text in schema_files().values())
ACCEPTED = {
    "game": game_keys.GAME,
    "component": game_keys.COMPONENT,
    "field": game_keys.FIELD,
    "font": game_keys.FONT,
    "panel": game_keys.PANEL,
    "translation": game_keys.TRANSLATION,
    "waiver": game_keys.WAIVER,
    "box": BOX,
    "style": STYLE,
}
FILES = sorted(
    path
    for pattern in ("content/*/game.yaml", "layouts/**/*.yaml", "generator/**/starter/**/*.yaml")
    for path in ROOT.glob(pattern)
)


class AsAnEditor(yaml.SafeLoader):
    """YAML 1.2, where `no` is a word."""


AsAnEditor.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda loader, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


def faults(text, schema):
    found = Draft7Validator(schema).iter_errors(yaml.load(text, AsAnEditor))
    leaves = (leaf for fault in found for leaf in deepest(fault))
    return [f"{leaf.json_path}: {leaf.message[:200]}" for leaf in leaves]


def deepest(fault):
    return [leaf for inner in fault.context for leaf in deepest(inner)] or [fault]


@pytest.mark.parametrize("schema", [GAME, LAYOUT], ids=["game", "layout"])
def test_the_schemas_are_valid(schema):
    Draft7Validator.check_schema(schema)


@pytest.mark.parametrize("kind", ACCEPTED)
def test_the_schema_has_the_accepted_keys_and_describes_each(kind):
    properties = (GAME if kind == "game" else GAME["definitions"][kind])["properties"]
    assert set(properties) == set(ACCEPTED[kind])
    assert all(value["description"] for value in properties.values())


def test_a_layout_file_is_a_box():
    assert set(LAYOUT["properties"]) == set(BOX)


def is_listed(name, key, text):
    return f"| `{name}` | {key.help}" in text or f"## `{name}`\n\n{key.help}" in text


def test_the_reference_is_current_and_lists_every_key():
    renewed = runpy.run_path(str(ROOT / "docs" / "reference.py"))["renewed"]
    pages = [page.read_text(encoding="utf-8") for page in PAGES]
    assert all(renewed(page) == page for page in pages), "run: make reference"
    whole = "".join(pages)
    for keys in {**ACCEPTED, "component": game_keys.DECK, "rules": game_keys.RULEBOOK}.values():
        assert [name for name, key in keys.items() if not is_listed(name, key, whole)] == []


def test_the_docs_hold_current_copies():
    for name, text in schema_files().items():
        copy = (ROOT / "docs" / "schemas" / name).read_text(encoding="utf-8")
        assert copy == text, "run: make reference"


@pytest.mark.parametrize("path", FILES, ids=label)
def test_bundled_files_validate(path):
    schema = GAME if path.name == "game.yaml" else LAYOUT
    assert faults(path.read_text(encoding="utf-8"), schema) == []


def test_the_examples_of_the_docs_validate():
    examples = [b for page in PAGES for b in blocks(page) if b.file.endswith(".yaml")]
    assert len(examples) > 5
    for block in examples:
        assert faults(block.text, LAYOUT if "layouts/" in block.file else GAME) == []


@pytest.mark.parametrize(
    "component",
    [
        "{sise: poker}",
        "{shape: triangle}",
        "{hidden: perhaps}",
        "{fields: {cost: integer}}",
        "{front: {column: [{font-size: 9}]}}",
        "{front: {align: flush}}",
        "{front: {text: [a, b]}}",
    ],
)
def test_mistakes_are_flagged(component):
    assert faults("format: 1\ncomponents: {cards: {size: poker}}", GAME) == []
    assert faults(f"format: 1\ncomponents: {{cards: {component}}}", GAME)
