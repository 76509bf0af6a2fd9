import functools
import io
import json
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml
from jsonschema import Draft7Validator
from PIL import Image

from ppgen.commands.check import examine
from ppgen.model.face import Text, leaves
from ppgen.pipeline.job import prepare

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@functools.cache
def validate(schema, text):
    Draft7Validator(json.loads(schema)).validate(yaml.load(text, LOADER))


class Made(NamedTuple):
    """`said` is the command's output; `spec` is game.yaml; `cards` has each deck's pieces."""

    said: str
    spec: dict
    cards: dict

    def texts(self, deck="cards", side="front"):
        """What each card prints, with its words joined by single spaces."""
        return [
            " ".join(" ".join(t.string for t in runs).split()) for runs in self.runs(deck, side)
        ]

    def runs(self, deck="cards", side="front"):
        faces = (getattr(piece, side) for piece in self.cards[deck])
        return [[item for item, _, _ in leaves(f.items) if isinstance(item, Text)] for f in faces]

    def picked(self, role):
        lines = (line[13:] for line in self.said.splitlines() if line.startswith(f"  {role:<11}"))
        return "; ".join(lines)


@pytest.fixture
def put(cli):
    """Writes files in the working folder. A pair of numbers stands for a PNG of that size."""

    def write(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, tuple):
                Image.new("RGB", content, "teal").save(buffer := io.BytesIO(), "PNG")
                content = buffer.getvalue()
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write


@pytest.fixture
def new_from(cli, put):
    """Runs `new --from`, and holds the game to the promise: it has no error, and no guess."""

    def run(data, name="cards.csv", files=None, folder="deck"):
        put({name: data, **(files or {})})
        result = cli("new", folder, "--from", name)
        assert result.exit_code == 0, result.output
        examine(job := prepare(folder, {}), any_players=True)  # as `check` does
        problems = job.problems
        assert [str(p) for p in problems if p.severity == "error" or "guessed" in p.code] == []
        for path in [Path(folder, "game.yaml"), *Path(folder).glob("layouts/*.yaml")]:
            text = path.read_text(encoding="utf-8")
            schema = path.parent / text.partition("\n")[0].partition("$schema=")[2]
            validate(schema.read_bytes(), text)
        cards = {deck.name: pieces for deck, pieces in job.pieces.items()}
        return Made(result.output, yaml.safe_load(Path(folder, "game.yaml").read_bytes()), cards)

    return run
