"""A guess at what was meant is offered only for a likely slip."""

import pytest

from ppgen.model.problems import BadValue, closest
from ppgen.read.folder import Folder

NAMES = ["holds", "rectangle", "color", "font_size", "description", "card1", "x", "Épée"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(word, None) for word in ("fold", "triangle", "card7", "y", "font_color", "")],
        ("colour", "color"),
        ("hlods", "holds"),
        ("Font Size", "font_size"),
        ("rectangel", "rectangle"),
        ("discriptoin", "description"),
        ("desc", "description"),
        ("card01", "card1"),
        ("epee", "Épée"),
    ],
)
def test_names(typed, meant):
    assert closest(typed, NAMES) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cards.csv", None),
        ("art/wolf2.png", None),
        ("wolf.png", "art/wolf.png"),
        ("art/wolf.jpg", "art/wolf.png"),
        ("art/wlof.png", "art/wolf.png"),
        ("art/wolf.pgn", "art/wolf.png"),
    ],
)
def test_files(make_game, typed, meant):
    with pytest.raises(BadValue) as raised:
        Folder(make_game("", {"layouts/cards.yaml": "", "art/wolf.png": ""})).find(typed)
    assert raised.value.hint.startswith(f'did you mean "{meant}"' if meant else "paths start")
