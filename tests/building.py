"""Small games for tests: written to a folder, then built or laid out."""

import json
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import ppgen
from examples import ROOT
from ppgen.model.face import Text, leaves
from ppgen.pipeline.job import prepare

DOT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">'
    '<rect width="10" height="10" fill="{}"/></svg>'
)


@contextmanager
def built(components, files=None, **options):
    """Builds components given as a dict in a folder of its own, and yields the output folder."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "in", "game")  # or each load would list all temporary files
        folder.mkdir(parents=True)
        game = json.dumps({"format": 1, "components": components})
        for name, text in {"game.yaml": game, **(files or {})}.items():
            (folder / name).write_text(text, encoding="utf-8")
        yield ppgen.build(folder, out=Path(scratch, "out"), only=list(components), **options).folder


def edited(name, tmp_path, changes):
    """A copy of a bundled game, with each text of `changes` replaced once in its game.yaml."""
    game = shutil.copytree(ROOT / "content" / name, tmp_path / "mine")
    shutil.copytree(ROOT / "layouts" / name, game / "layouts")
    source = (game / "game.yaml").read_text(encoding="utf-8")
    for old, new in changes.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    (game / "game.yaml").write_text(source, encoding="utf-8")
    return game


def one_card(front, rest="", size="poker"):
    """The game.yaml of one component, `cards`. `rest` is more of its keys, in flow style."""
    return f"components:\n  cards: {{size: {size}, front: {front}, {rest}}}\n"


def laid_out(game, **options):
    """The pieces of the game's first component. Any error fails the test."""
    job = prepare(game, options)
    job.problems.raise_if_failed()
    return next(iter(job.pieces.values()))


def texts(face):
    """The runs of text on a face, positioned on it."""
    return [
        item._replace(x=(at := matrix.apply(item.x, item.y))[0], y=at[1])
        for item, matrix, _ in leaves(face.items)
        if isinstance(item, Text)
    ]


def lines(face):
    """What each baseline of a face says."""
    found = {}
    for text in texts(face):
        found[round(text.y, 2)] = found.get(round(text.y, 2), "") + text.string
    return [line.strip() for line in found.values()]


def errors(game, **options):
    return [problem for problem in ppgen.check(game, **options) if problem.severity == "error"]


def the_error(game, **options):
    found = errors(game, **options)
    assert len(found) == 1, "\n".join(map(str, found))
    return found[0]
