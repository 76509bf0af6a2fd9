"""What is said of a piece whose size is faulty, or too large for the paper."""

import pytest

from building import one_card, the_error


@pytest.mark.parametrize(
    ("size", "keys", "cures"),
    [
        (400, "fold: quad, back: {text: B}", "remove back so that it is tiled, or make it smaller"),
        (400, "back: {text: B}", "remove back and add tile: true to spread it over several sheets"),
        (90, "shape: d20", "add tile: true to spread it over several sheets, or make it smaller"),
        (400, "", "add tile: true to spread it over several sheets, or use size: page"),
    ],
)
def test_a_piece_that_is_too_large_is_offered_only_cures_that_it_can_take(
    make_game, size, keys, cures
):
    problem = the_error(make_game(one_card("{background: red}", keys, size)))
    assert problem.code == "too-large" and f"--margin, {cures}" in problem.hint


@pytest.mark.parametrize(
    ("shape", "size"), [("d20", "big"), ("d8", -3), ("dial", "30x50"), ("standee", "page")]
)
def test_a_faulty_size_is_the_only_error(make_game, shape, size):
    box = "  box: {shape: box, holds: cards, front: {background: red}}\n"
    problem = the_error(make_game(one_card("{text: A}", f"shape: {shape}", size) + box))
    assert problem.code == "bad-value" and "size" in problem.message
