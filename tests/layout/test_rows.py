"""A row's pieces and problems are its own, whatever was laid out before it."""

import pytest

from building import laid_out, one_card, the_error
from examples import ROOT
from ppgen.model.face import Group, Path, leaves
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.paint import Gradient
from ppgen.pipeline.job import open_job, prepare
from ppgen.pipeline.plan import plan_printing

EVERY_ITEM = ROOT / "tests/stored/format-1/every-item"
ROWS = (
    "data: [{name: A, kind: bad}, {name: B, kind: low}, {name: C, kind: bad}, {name: D, kind: low}]"
)
LAYOUTS = {"layouts/bad.yaml": "colour: red", "layouts/low.yaml": "column: [{height: 1, text: Hi}]"}


def test_the_order_of_rows_changes_nothing(make_game):
    game = make_game(one_card('"{{ kind }}"', ROWS), LAYOUTS)

    def results(order):
        job = open_job(game, {})
        [deck] = job.pieces
        laid = {row.name: job.composer.lay_out(deck, row) for row in deck.rows[::order]}
        assert not job.problems.failed
        return {
            name: ([*map(Fingerprints().piece, pieces)], [problem.code for problem in problems])
            for name, (pieces, problems, _) in laid.items()
        }

    found = results(1)
    assert found == results(-1)
    assert [codes for _, codes in found.values()] == [["unknown-key"], ["text-overflow"]] * 2


def test_a_circle_of_layouts_is_named(make_game):
    files = {"layouts/a.yaml": "column: [{use: b}]", "layouts/b.yaml": "use: a"}
    problem = the_error(make_game(one_card("a"), files))
    assert "a → b → a" in problem.message
    assert problem.place.file.startswith("layouts/")


def test_every_item_knows_its_box():
    job = prepare(EVERY_ITEM, {"only": ["paths", "texts", "pictures", "rounded"]})
    faces = [face for [p] in job.pieces.values() for face in (p.front, p.back) if face]
    found = [(leaf, groups) for face in faces for leaf, _, groups in leaves(face.items)]
    assert len(found) > 50
    for leaf, groups in found:
        # The parts of a drawing are shared between boxes, so their group answers for them.
        source = leaf.source or next(g.source for g in groups if g.role in ("art", "icon"))
        assert source.box.line and source.box.column


@pytest.mark.parametrize("options", [{}, {"booklet": True}, {"duplex": "fold"}])
def test_a_placement_knows_its_piece(options):
    for section in plan_printing(prepare(EVERY_ITEM, options)).sections:
        sides = [side for sheet in section.imposition.sheets for side in sheet if side]
        placements = [placement for side in sides for placement in side.placements]
        assert {placement.piece for placement in placements} == set(section.pieces)
        for content, _, _, piece in placements:
            assert content is piece.front or content is piece.back
            assert piece.component == section.component.name


def test_a_note_is_painted_as_any_box_is(make_game):
    game = """
        styles: {rules-note: {fill: [red, blue], opacity: 0.3}}
        components: {book: {size: quarter-page, rules: r.md}}
    """
    [page] = laid_out(make_game(game, {"r.md": "> A note."}))
    [(path, _, groups)] = [found for found in leaves(page.front.items) if type(found[0]) is Path]
    assert isinstance(path.fill, Gradient)
    assert [group.opacity for group in groups if isinstance(group, Group)] == [1, 0.3]
