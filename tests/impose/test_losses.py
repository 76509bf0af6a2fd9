import pytest

import ppgen
from building import one_card
from ppgen.model.geometry import around, bounds
from ppgen.pipeline.job import prepare
from ppgen.pipeline.plan import plan_printing
from reading import read


def codes(game, tmp_path, **options):
    result = ppgen.build(game, out=tmp_path / "out", only=["cards"], **options)
    return [problem.code for problem in result.problems]


@pytest.mark.parametrize(
    ("size", "options", "warns"),
    [
        ("poker", {"offset": (3, 2)}, False),
        ("poker", {"offset": (30, 0)}, True),
        ("poker", {"offset": (0, -3)}, True),
        ("poker", {"offset": (0, -3), "paper": "a4"}, False),
        ("poker", {"offset": (0, -3), "margin": 7}, False),
        ("poker", {"offset": (30, 0), "duplex": "fold"}, False),
        ("page", {"offset": (2, 2)}, False),
        ("page", {"offset": (-5, 0), "duplex": "manual"}, True),
    ],
)
def test_an_offset_that_runs_backs_off_the_page_warns(make_game, tmp_path, size, options, warns):
    game = make_game(one_card("{text: a}", "count: 9, back: {text: b}", size))
    assert codes(game, tmp_path, **options) == ["off-page"] * warns


@pytest.mark.parametrize(
    ("front", "marks", "warns"),
    [
        ("{fill: red, text: a}", "none", True),
        ("{fill: red, text: a}", "lines", False),
        ("{background: white}", "none", True),
        ("{background: red}", "none", False),
    ],
)
def test_pieces_with_no_marks_and_no_edge_warn(make_game, tmp_path, front, marks, warns):
    assert codes(make_game(one_card(front)), tmp_path, marks=marks) == ["no-cut-marks"] * warns


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("size", ["poker", "64x124", "tarot", "32", "50x100"])
def test_the_label_keeps_off_the_fold(make_game, tmp_path, paper, size):
    game = make_game(one_card("{fill: red}", "back: {fill: blue}", size))
    result = ppgen.build(game, out=tmp_path / "out", only=["cards"], duplex="fold", paper=paper)
    [page] = read(result.files[0])
    assert "fold dashed ones" in page.text
    [section] = plan_printing(prepare(game, {"duplex": "fold", "paper": paper})).sections
    fold = bounds(section.imposition.sheets[0].front.marks[-1].outline)
    words = around(corner for word in page.words for corner in (word.box[:2], word.box[2:]))
    assert not words.overlap(fold.grown(1))


@pytest.mark.parametrize("marks", ["ticks", "faint"])
def test_a_tick_gap_without_ticks_is_said(make_game, tmp_path, cli, marks):
    game = make_game(one_card("{background: red}"))
    result = cli("build", game, "--marks", marks, "--tick-gap", 5, "--out", tmp_path / "out")
    assert ("note[no-ticks]" in result.stderr) == (marks != "ticks")
