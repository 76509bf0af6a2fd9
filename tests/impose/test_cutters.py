"""Sheets for a cutting machine and for pre-cut stock, and where ticks may lie."""

import ezdxf
import pytest

import ppgen
from ppgen.commands.export import export
from ppgen.impose.marks import FOLD
from ppgen.model.geometry import Rect, bounds
from ppgen.pipeline.job import prepare
from ppgen.pipeline.plan import plan_printing
from reading import picture, read

RED = "front: {background: red}, back: {background: blue}"


@pytest.fixture
def game(make_game):
    def make(keys, more=""):
        return make_game(f"title: T\ncomponents:\n  cards: {{{keys}, {RED}}}\n{more}")

    return make


def sheets(game, **options):
    job = prepare(game, options)
    plan = plan_printing(job)
    job.problems.raise_if_failed()
    return [sheet.shared.sheet for sheet in plan.game_sheets]


def trims(side):
    return [placed.matrix.bounds(placed.content.trim) for placed in side.placements]


def strokes(side):
    return [bounds((c,)) for mark in side.marks if mark.stroke != FOLD for c in mark.outline]


def words(path, page=0):
    return " ".join(word.text for word in read(path)[page].words)


@pytest.mark.parametrize(
    ("stock", "size", "count", "first", "last"),
    [
        ("avery-5371", "3.5x2in", 10, (19.05, 12.7), (107.95, 215.9)),
        ("8373", "2x3.5in", 8, (12.7, 19.05), (114.3, 209.55)),
        ("Avery 5388", "5x3in", 3, (44.45, 25.4), (44.45, 177.8)),
        ("avery-5389", "6x4in", 2, (31.75, 31.75), (31.75, 146.05)),
        ("avery-c32011", "85x54", 10, (15, 13.5), (110, 229.5)),
        ("avery-c32015", "54x85", 8, (17, 31.5), (108, 211.5)),
        ("avery-l7414", "90x52", 10, (15, 18.5), (105, 226.5)),
        ("2x3 of 60x40 gap 4,9 at 11,20", "60x40", 6, (11, 20), (75, 118)),
    ],
)
def test_pieces_and_backs_lie_on_the_stocks_cards(game, stock, size, count, first, last):
    [sheet] = sheets(game(f"size: {size}, count: {count}"), stock=stock)
    fronts, width = trims(sheet.front), 210 if stock.startswith(("avery-c", "avery-l")) else 215.9
    assert (*fronts[0][:2], *fronts[-1][:2]) == pytest.approx((*first, *last))
    assert not sheet.front.marks
    for front, back in zip(fronts, trims(sheet.back), strict=True):
        assert back == pytest.approx(front._replace(x=width - front.right))


@pytest.mark.parametrize(
    ("keys", "options", "says"),
    [
        ("size: poker", {"stock": "5371"}, "Avery 5371 are 88.9 × 50.8 mm"),
        ("size: 60, shape: circle", {"stock": "2x2 of 60"}, "no rectangle"),
        ("size: 60", {"stock": "5371", "paper": "a4"}, "Letter paper, not A4"),
        ("size: 60", {"stock": "5372"}, "there is no stock"),
        ("size: 60", {"stock": "4x2 of 60"}, "pass the margins"),
        ("size: 60", {"stock": "2x2 of 60", "duplex": "fold"}, "cannot be folded"),
        ("size: 60, two_sided: true", {"stock": "2x2 of 60 at 9,9", "duplex": "none"}, "center"),
    ],
)
def test_what_does_not_suit_the_stock_is_refused(game, keys, options, says):
    with pytest.raises(ppgen.InputError) as failure:
        sheets(game(keys), **options)
    assert any(says in problem.message for problem in failure.value.problems)


def test_the_guide_names_the_stock_and_no_knife(game, tmp_path):
    result = ppgen.build(game("size: 3.5x2in"), stock="5371", out=tmp_path)
    guide = words(result.folder / "print-and-play.pdf")
    assert "Avery 5371" in guide and "perforations" in guide
    assert "knife" not in guide and "scissors" not in guide


@pytest.mark.parametrize(("paper", "width", "height"), [("letter", 215.9, 279.4), ("a4", 210, 297)])
@pytest.mark.parametrize("keys", ["size: poker, count: 6", "size: 25, shape: circle, count: 40"])
def test_a_silhouettes_corners_hold_only_its_marks(game, paper, width, height, keys):
    [sheet] = sheets(game(keys), marks="silhouette", paper=paper)
    corners = [Rect(x, y, 20, 20) for x, y in ((10, 10), (width - 30, 10), (10, height - 30))]
    assert strokes(sheet.front) == [pytest.approx(r) for r in (Rect(10, 10, 5, 5), *corners[1:])]
    inked = [placed.matrix.bounds(bounds(placed.clip)) for placed in sheet.front.placements]
    assert not any(corner.grown(0.9).overlap(area) for corner in corners for area in inked)
    assert not sheet.back.marks


def test_each_sheet_names_the_cut_file_that_matches_it(game, tmp_path):
    more = f"  more: {{size: poker, {RED}}}\n  pad: {{size: half-page, front: {{text: A}}}}"
    folder, options = game("size: poker, count: 7", more), {"marks": "silhouette", "out": tmp_path}
    built, cut = ppgen.build(folder, **options), export(folder, "cut", **options)
    whole = built.folder / "print-and-play.pdf"
    assert "cut-by-hand" in [problem.code for problem in built.problems]
    assert set(cut.files) == {"cards", "more"}
    assert "inset 10" in words(whole) and "Cards · cut file 02" in words(whole, 6)
    drawing = ezdxf.readfile(cut.folder / "cards/sheet-02.dxf").modelspace()
    [card], [frame] = (drawing.query(f'POLYLINE[layer=="{name}"]') for name in ("CUT", "FRAME"))
    assert {(p.x, p.y) for p in frame.points()} == {(0, 0), (215.9, 0), (215.9, 279.4), (0, 279.4)}
    image = picture(whole, 6, 50.8).convert("RGB")
    for point in card.points():
        red, green, _ = image.getpixel((int(point.x * 2), int((279.4 - point.y) * 2)))
        assert red > 200 and green < 60


@pytest.mark.parametrize(("size", "gap"), [("15", 2.5), ("poker", 3), ("poker", 0)])
def test_ticks_keep_the_gap_that_was_asked_for(game, size, gap):
    side = sheets(game(f"size: {size}, count: 20"), bleed=2, tick_gap=gap)[0].front
    pieces, ticks = trims(side), [tick.grown(0.001) for tick in strokes(side)]
    assert not any(p.grown(gap - 0.01).overlap(tick) for p in pieces for tick in ticks)
    assert all(any(p.grown(gap + 0.01).overlap(tick) for p in pieces) for tick in ticks)
    assert all(Rect(0, 0, 215.9, 279.4).grown(-8.3).overlap(tick) for tick in ticks)


@pytest.mark.parametrize("marks", ["ticks", "crosses", "lines", "faint"])
@pytest.mark.parametrize("size", ["poker", "mini", "tarot", "30"])
def test_no_mark_lies_on_a_folded_sheets_backs(game, marks, size):
    side = sheets(game(f"size: {size}, count: 3, hidden: true"), duplex="fold", marks=marks)[
        0
    ].front
    pieces = trims(side)
    fronts, backs = pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]
    drawn = [stroke.grown(0.25) for stroke in strokes(side)]
    assert not any(back.grown(1).overlap(stroke) for back in backs for stroke in drawn)
    # The cuts that run toward the fold are still marked at that end.
    by_the_fold = [
        front for front, back in zip(fronts, backs, strict=True) if front.grown(5).overlap(back)
    ]
    assert all(any(front.grown(0.1).overlap(stroke) for stroke in drawn) for front in by_the_fold)
