"""Booklets, read back from their PDF, then cut, folded and nested."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ppgen
from building import built
from paper import Paper, duplexed, folded, marks_of, nested, refed
from reading import read


def book(count, size="quarter-page", **options):
    rules = "\n\\pagebreak\n".join(f"P{number}" for number in range(1, count + 1))
    component = {"size": size, "rules": "rules.md", "page_numbers": False}
    return built({"book": component}, {"rules.md": rules}, booklet=True, **options)


def sheets_in(out, duplex):
    if duplex == "manual":
        return refed(read(out / "book-booklet-fronts.pdf"), read(out / "book-booklet-backs.pdf"))
    pages = read(out / "book-booklet.pdf")
    if duplex in ("long", "short"):
        return duplexed(pages, duplex)
    return [Paper(page.width, page.height, marks_of(page), []) for page in pages]


def leaves_of(sheets, four_up):
    return [leaf for sheet in sheets for leaf in (sheet.halves() if four_up else [sheet.turned()])]


def assert_reads_in_order(pages, count):
    expected = [[f"P{number}"] for number in range(1, count + 1)]
    assert [[mark.text for mark in page] for page in pages] == expected + [[]] * (
        len(pages) - count
    )
    assert {mark.angle for page in pages for mark in page} == {0}


@settings(max_examples=80)
@given(
    count=st.integers(1, 35),
    size=st.sampled_from(["quarter-page", "half-page", "a7", "120x170"]),
    paper=st.sampled_from(["letter", "a4", "legal"]),
    duplex=st.sampled_from(["long", "short", "manual"]),
    binding=st.sampled_from(["left", "right"]),
)
def test_a_booklet_reads_in_order_and_upright(count, size, paper, duplex, binding):
    four_up = size in ("quarter-page", "a7")
    with book(count, size, paper=paper, duplex=duplex, binding=binding) as out:
        sheets = sheets_in(out, duplex)
    assert len(sheets) == -(-count // (8 if four_up else 4))
    assert_reads_in_order(nested(leaves_of(sheets, four_up), binding == "right"), count)


@settings(max_examples=30)
@given(
    count=st.integers(1, 13),
    size=st.sampled_from(["quarter-page", "half-page"]),
    duplex=st.sampled_from(["fold", "none"]),
    binding=st.sampled_from(["left", "right"]),
)
def test_on_one_side_each_pair_of_pages_folds_into_a_leaf(count, size, duplex, binding):
    with book(count, size, duplex=duplex, binding=binding) as out:
        leaves = [
            folded(leaf) for leaf in leaves_of(sheets_in(out, duplex), size == "quarter-page")
        ]
    # The fold is the fore-edge, so the page to its left faces up when the spine is on the left.
    sides = [(leaf.front, leaf.back)[:: 1 if binding == "left" else -1] for leaf in leaves]
    assert_reads_in_order([page for pair in sides for page in pair], count)


def test_eight_quarter_pages_are_one_sheet():
    with book(8) as out:
        front, back = read(out / "book-booklet.pdf")
        in_order = read(out / "book.pdf")
    for page, order in ((front, "P8 P1 P6 P3"), (back, "P2 P7 P4 P5")):
        assert (
            " ".join(w.text for w in sorted(page.words, key=lambda w: (round(w.y), w.x))) == order
        )
    assert [page.text for page in in_order] == [f"P{number}" for number in range(1, 9)]
    assert (in_order[0].width, in_order[0].height) == pytest.approx((107.95, 139.7), abs=0.01)


def test_the_two_flips_differ_by_half_a_turn():
    backs = []
    for duplex in ("long", "short"):
        with book(8, duplex=duplex) as out:
            backs += read(out / "book-booklet.pdf")[1].find("P2")
    long, short = backs
    assert (long.angle, short.angle) == (0, 180)
    assert (long.x + short.x, long.y + short.y) == pytest.approx((215.9, 279.4), abs=0.05)


def test_creep_moves_inner_pages_toward_the_spine():
    places = []
    for creep in (0, 0.3):
        with book(16, creep=creep) as out:
            pages = nested(leaves_of(sheets_in(out, "long"), True))
        places.append([page[0].x for page in pages])
    leaves = [0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 2, 2, 1, 1, 0, 0]
    expected = [0.3 * leaf * (1 if index % 2 else -1) for index, leaf in enumerate(leaves)]
    assert [new - old for old, new in zip(*places, strict=True)] == pytest.approx(
        expected, abs=0.01
    )


def test_pages_too_large_to_fold_are_an_error():
    with pytest.raises(ppgen.InputError, match="half of Letter"), book(4, "page"):
        pass


@pytest.mark.parametrize("flip", ["long", "short"])
def test_without_booklet_each_leaf_has_the_next_page_behind_it(make_game, tmp_path, flip):
    rules = "\n\\pagebreak\n".join(f"P{number}" for number in range(1, 8))
    yaml = "components: {book: {size: quarter-page, rules: r.md, page_numbers: false}}"
    result = ppgen.build(make_game(yaml, {"r.md": rules}), out=tmp_path / "out", duplex=flip)
    sheet = duplexed(read(result.print_files[0]), flip)[-1]

    def quarter(x, y):
        return x < sheet.width / 2, y < sheet.height / 2

    behind = {quarter(*sheet.behind(mark)): mark.text for mark in sheet.back if mark.angle == 0}
    pages = [mark for mark in sheet.front if mark.text.startswith("P")]  # not the sheet's number
    pairs = [(mark.text, behind.get(quarter(mark.x, mark.y))) for mark in pages]
    assert sorted(pairs) == [("P1", "P2"), ("P3", "P4"), ("P5", "P6"), ("P7", None)]
