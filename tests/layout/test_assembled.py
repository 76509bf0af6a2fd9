import pytest

import ppgen
from building import laid_out, one_card, the_error
from ppgen.model.geometry import encloses
from ppgen.pipeline.job import prepare
from ppgen.pipeline.plan import plan_printing, seams_in

ELL = "cut: M0 0H20V20H40V40H0Z"


def test_a_cut_has_its_own_bleed_and_a_back_that_registers(make_game):
    job = prepare(make_game(one_card("{background: red}", f"{ELL}, back: {{}}", "40")), {})
    [sheet] = plan_printing(job).sections[0].imposition.sheets
    [front], [back] = sheet.front.placements, sheet.back.placements
    assert encloses(front.clip, (21, 10)) and not encloses(front.clip, (23, 10))

    def corners(placed, flip):
        points = (flip(*placed.matrix.apply(*p)) for p in placed.content.cut[0].points())
        return {(round(x, 2), round(y, 2)) for x, y in points}

    assert corners(front, job.settings.flip.apply) == corners(back, lambda *p: p)


def test_a_die_line_in_a_file_can_have_a_hole(make_game):
    game = make_game(one_card("{}", "cut: ring.svg", "40"))
    (game / "ring.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><g fill="none" stroke="red">'
        '<circle cx="4" cy="4" r="4"/><circle cx="4" cy="2" r="0.5"/></g></svg>'
    )
    cut = laid_out(game)[0].front.cut
    assert encloses(cut, (20, 20)) and not encloses(cut, (20, 10))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("cut: M0 0H9V9Z M20 0H29V9Z", "2 parts"),
        ("cut: M0 0H9", "nothing"),
        ("shape: divider", "needs a tab"),
        ("shape: dial, positions: 1", "from 3"),
        ("shape: circle, fold: half", "rectangular"),
    ],
)
def test_what_cannot_be_made_is_an_error(make_game, keys, words):
    assert words in the_error(make_game(one_card("{}", keys, "40"))).message


def test_a_standee_is_one_cut_with_four_folds(make_game):
    [piece] = laid_out(make_game(one_card("{}", f"shape: standee, {ELL}", "40")))
    assert (len(piece.front.cut), len(piece.front.folds), piece.back) == (1, 4, None)
    assert all(encloses(piece.front.cut, (10, y)) for y in (5, 107))


def test_tabs_step_along_and_are_mirrored_behind(make_game):
    keys = "shape: divider, tab: {}, back: {}, data: [{n: 1}, {n: 2}, {n: 3}]"
    for n, piece in enumerate(laid_out(make_game(one_card("{}", keys, "90x60")))):
        for face, at in (piece.front, n), (piece.back, 2 - n):
            assert [k for k in range(3) if encloses(face.cut, (15 + 30 * k, 4))] == [at]


def test_a_dial_has_a_window_and_two_pivots(make_game):
    disc, cover = (p.front.cut for p in laid_out(make_game(one_card("{}", "shape: dial", "60"))))
    assert encloses(disc, (30, 8)) and not encloses(cover, (30, 8))
    assert not encloses(disc, (30, 30)) and not encloses(cover, (30, 30))


@pytest.mark.parametrize(
    ("keys", "seam", "warns"), [("fold: half", 150, True), ("tile: true", None, False)]
)
def test_seams_keep_to_folds_and_else_avoid_small_text(make_game, keys, seam, warns):
    game = make_game(one_card("{text: Harbor, align: center}", keys, "300x240"))
    job = prepare(game, {})
    [(component, [piece])] = job.pieces.items()
    [x], ys = seams_in(job, component, piece.front)
    assert not ys and (x == seam if seam else 4 < abs(x - 150) < 10)
    assert [p.code for p in ppgen.check(game)] == ["split-text"] * warns
