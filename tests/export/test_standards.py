"""What an export checks, and how it is tied to the proof."""

import json

import pytest
from PIL import Image

FULL = {"width": 63.5, "height": 88.9}


@pytest.fixture
def bare(make_game, export, png_of):
    def run(front, to="tgc", top="", **keys):
        spec = json.dumps({"cards": {"size": "poker", "front": front, **keys}})
        game = make_game(f"{top}\ncomponents: {spec}", {"a.png": png_of(Image.new("RGB", (5, 7)))})
        return [p.message for p in export(game, to).problems if p.code == "bare-bleed"]

    return run


@pytest.mark.parametrize("to", ["tgc", "mpc", "dtc", "press"])
def test_ink_that_stops_at_the_cut(bare, to):
    (message,) = bare({"fill": "navy"}, to, safe=0)
    assert message.startswith("the ink on cards stops at the cut along 30")
    assert not bare({"fill": "navy", "bleed": True}, to, safe=0)


@pytest.mark.parametrize(
    ("front", "keys", "warns"),
    [
        ({"image": "a.png", "fit": "stretch"}, {"safe": 0}, True),
        ({"layers": [{"fill": "navy", **FULL}]}, {}, True),
        ({"layers": [{"fill": "navy", "height": 9, "at": "top"}]}, {"safe": 0}, True),
        ({"fill": "navy"}, {"safe": 0, "size": 30, "shape": "circle"}, True),
        ({"background": "navy"}, {"size": 30, "shape": "circle"}, False),
        ({"background": "a.png"}, {}, False),
        ({"background": "navy", "layers": [{"fill": "red", **FULL}]}, {}, False),
        ({"fill": "navy"}, {"safe": 1}, False),
        ({"fill": "white"}, {"safe": 0}, False),
        ({"stroke": "black"}, {"safe": 0}, False),
    ],
)
def test_only_an_inked_edge_needs_an_inked_bleed(bare, front, keys, warns):
    assert len(bare(front, "press", **keys)) == warns


def test_a_bare_bleed_can_be_waived(bare):
    assert not bare({"fill": "navy"}, top="waive: [{code: bare-bleed, reason: meant}]", safe=0)


def test_an_export_prints_the_hash_of_the_proof(make_game, cli):
    game = make_game("components: {a: {size: poker, bleed: 1, front: {background: navy}}}")
    line = cli("proof", game).stdout.splitlines()[-1]
    assert line.startswith("Content hash: ")
    assert line in cli("export", game, "--to", "tgc").stdout.splitlines()


@pytest.mark.parametrize(
    ("box", "hint"),
    [
        ({}, "give cards safe: 3.2"),
        ({"offset": [-1, 0]}, "move its box"),
    ],
)
def test_a_wider_safe_area_is_offered_only_where_it_cures(make_game, export, box, hint):
    def hints(safe):
        front = {"layers": [{"text": "Hello", "font_size": 8, "align": "left", **box}]}
        spec = json.dumps({"cards": {"size": "poker", "safe": safe, "front": front}})
        problems = export(make_game(f"components: {spec}"), "tgc").problems
        return [p.hint for p in problems if p.code == "outside-safe-area"]

    (given,) = hints(2)
    assert given.startswith(hint) and bool(hints(3.2)) == bool(box)
