"""print-and-play.pdf: shared sheets, the order of stocks, numbers, and printing less."""

import json
import math
import random
import re
from itertools import combinations

import pytest
from PIL import ImageChops

import ppgen
from paper import Paper, duplexed, folded, marks_of, refed
from ppgen.model.geometry import Rect, bounds, encloses, transformed
from ppgen.pipeline.job import prepare
from ppgen.pipeline.plan import plan_printing
from reading import picture, read

MODES = ["long", "short", "manual", "fold", "none"]


def deck(first, count, size="poker", **more):
    """Each H lies in front of the O with its number."""

    def side(letter, at):
        box = {"at": at, "width": 10, "height": 5, "align": "center", "valign": "middle"}
        return {"layers": [{"text": f"{letter}{{{{ n }}}}{letter}", "font_size": 6, **box}]}

    rows = {"n": f"range({first}, {first + count})"}
    sides = {"front": side("H", "top-left"), "back": side("O", "top-right"), "two_sided": True}
    return {"size": size, "combine": rows, **sides, **more}


@pytest.fixture
def game(make_game):
    return lambda **components: make_game(f"components: {json.dumps(components)}")


def sheets_of(result, duplex):
    pages = read(result.print_files[0])
    if duplex == "manual":
        return refed(pages, read(result.print_files[1]))
    if duplex in ("long", "short"):
        return duplexed(pages, duplex)
    return [folded(Paper(page.width, page.height, marks_of(page), [])) for page in pages]


def registered(papers):
    """The numbers of the pieces whose backs lie behind their fronts."""
    found = []
    for paper in papers:
        fronts = {mark.text: mark for mark in paper.front}
        for mark in (mark for mark in paper.back if re.fullmatch(r"O\d+O", mark.text)):
            front = fronts[mark.text.replace("O", "H")]
            assert math.dist(paper.behind(mark), front[1:3]) < 0.2
            assert (front.angle + mark.angle) % 360 == 0
            found.append(int(mark.text[1:-1]))
    return sorted(found)


@pytest.mark.parametrize("duplex", MODES)
def test_decks_of_one_size_run_on(game, tmp_path, duplex):
    count, sheets = (4, 3) if duplex in MODES[:3] else (3, 4)
    folder = game(**{f"d{n}": deck(count * n, count) for n in range(5)})
    result = ppgen.build(folder, out=tmp_path, duplex=duplex)
    assert result.sheets == 1 + sheets
    assert registered(sheets_of(result, duplex)[1:]) == list(range(5 * count))
    own = result.components[1].files[0]
    alone = ppgen.build(folder, out=tmp_path / "alone", duplex=duplex, only="d1")
    assert own.read_bytes() == alone.components[0].files[0].read_bytes()


@pytest.mark.parametrize("duplex", MODES)
def test_different_pieces_share_a_sheet_that_straight_cuts_part(game, tmp_path, duplex):
    folder = game(a=deck(0, 2, "44x67"), b=deck(2, 3, "31"), c=deck(5, 2, "31", shape="circle"))
    result = ppgen.build(folder, out=tmp_path, duplex=duplex)
    [(shared, _)] = plan_printing(prepare(folder, {"duplex": duplex})).game_sheets
    areas = [bounds(mark.outline) for mark in shared.sheet.front.marks]
    cuts = [area.y for area in areas if area.width > 215 and not area.height]
    strips = sheets_of(result, duplex)[1].cut_apart(cuts)
    assert [registered([strip]) for strip in strips] == [[0, 1], [2, 3, 4], [5, 6]]
    assert "Sheet 2 Different parts" in " ".join(read(result.print_files[0])[0].text.split())


def test_any_mixture_keeps_each_piece_whole_apart_and_in_register(game):
    rng = random.Random(4)
    sizes = ["poker", "poker", "40", "25x70", "120x60", "150x200", "quarter-page"]
    for _ in range(12):
        counts = [rng.randint(1, 11) for _ in range(5)]
        folder = game(**{f"d{n}": deck(0, c, rng.choice(sizes)) for n, c in enumerate(counts)})
        options = {"duplex": rng.choice(MODES), "bleed": rng.choice([0, 2]), "offset": (1.0, -0.5)}
        plan = plan_printing(prepare(folder, options | {"paper": rng.choice(["a4", "letter"])}))
        settings, fronts = plan.job.settings, 0
        assert len(plan.game_sheets) <= sum(len(s.imposition.sheets) for s in plan.sections)
        for ((front, back), _, _), _ in plan.game_sheets:
            trims = [p.matrix.bounds(p.content.trim) for p in front.placements]
            fronts += sum(p.content is p.piece.front for p in front.placements)
            assert all(Rect(0, 0, *settings.paper).contains(trim) for trim in trims)
            assert not any(a.grown(-0.01).overlap(b) for a, b in combinations(trims, 2))
            flip = settings.flip.then(settings.correction)
            for trim, behind in zip(trims, back.placements, strict=True) if back else ():
                assert behind.matrix.bounds(behind.content.trim) == pytest.approx(flip.bounds(trim))
        assert fronts == sum(counts)


def test_a_hidden_deck_keeps_its_own_sheet_when_that_is_free(game):
    folder = game(a=deck(0, 4), secret=deck(0, 5, hidden=True), b=deck(0, 4))
    sheets = plan_printing(prepare(folder, {})).game_sheets
    assert [[s.component.name for s in own] for _, own in sheets] == [["a", "b"], ["secret"]]


def test_nets_interlock_without_touching(game):
    folder = game(dice={"shape": "cube", "size": 27, "count": 10, "front": {"fill": "red"}})
    plan = plan_printing(prepare(folder, {"paper": "a4"}))
    assert (len(plan.sections[0].imposition.sheets), len(plan.game_sheets)) == (3, 2)
    placed = plan.game_sheets[0].shared.sheet.front.placements
    cuts = [transformed(p.content.cut, p.matrix) for p in placed]
    assert all(Rect(5, 5, 200, 287).contains(bounds(cut)) for cut in cuts)
    for cut, other in (
        (c, p) for c, own in zip(cuts, placed, strict=True) for p in placed if p is not own
    ):
        ink = transformed(other.clip, other.matrix)
        assert not any(encloses(ink, point) for point in cut[0].points())


@pytest.mark.parametrize(
    ("options", "stocks"),
    [
        ({}, [[range(1, 5), range(5, 9)]]),
        ({"duplex": "manual"}, [[range(1, 3), range(3, 5)], [range(3, 5), range(1, 3)]]),
        ({"duplex": "manual", "backs_order": "same"}, [[range(1, 3), range(3, 5)]] * 2),
    ],
)
def test_plain_sheets_come_first_and_each_has_its_number(game, tmp_path, options, stocks):
    folder = game(cards=deck(0, 10), mat=deck(99, 1, "page"))
    result = ppgen.build(folder, out=tmp_path, **options)
    for file, (plain, card) in zip(result.print_files, stocks, strict=True):
        assert result._stocks[file] == [("plain", plain), ("card", card)]
        pages = [(n, page) for n, page in enumerate(read(file), 1) if not page.find("guide")]
        assert {n for n, page in pages if re.search(r"\b[HO]\d[HO]", page.text)} == set(card)
    fronts = read(result.print_files[0])[:: 1 if options else 2]
    assert all(f"Sheet {n} of 4" in page.text for n, page in enumerate(fronts, 1))


def test_a_hidden_back_bears_no_number(game, tmp_path):
    result = ppgen.build(game(a=deck(0, 1, "page", hidden=True)), out=tmp_path, duplex="fold")
    assert read(result.print_files[0])[-1].text == "O0O"


@pytest.mark.parametrize(("two_sided", "sides"), [(True, ["H0H", "O0O"]), (False, ["H0H"])])
def test_a_throwaway_pad_is_never_glued(game, tmp_path, two_sided, sides):
    folder = game(pad=deck(0, 1, "half-page", throwaway=True, two_sided=two_sided))
    guide, sheet = read(ppgen.build(folder, out=tmp_path, duplex="fold").print_files[0])
    assert re.findall("[HO]0[HO]", sheet.text) == sides
    assert "First" not in guide.text and ("nothing to glue" in guide.text) == two_sided


@pytest.mark.parametrize(("duplex", "page"), [("long", 1), ("fold", 0)])
def test_the_faint_line_marks_no_back(game, tmp_path, duplex, page):
    def backs(marks):
        result = ppgen.build(game(a=deck(0, 4)), out=tmp_path, duplex=duplex, marks=marks, only="a")
        image = picture(result.files[0], page, dpi=60)
        return image.crop((image.width // 2 + 2, 0, *image.size))

    assert ImageChops.difference(backs("faint"), backs("none")).getbbox() is None


def test_skip_keeps_the_guide_which_names_what_is_missing(game, tmp_path):
    folder = game(cards=deck(0, 9), extras=deck(9, 9))
    result = ppgen.build(folder, out=tmp_path, skip=["extras"])
    assert result.sheets == 2 and "Left out: Extras." in read(result.print_files[0])[0].text
    for skip, says in (("extra", "no component"), (["cards", "extras"], "every component")):
        with pytest.raises(ppgen.InputError, match=says):
            ppgen.build(folder, out=tmp_path, skip=skip)


def test_a_starter_is_completed_by_a_reprint(game, tmp_path):
    folder = game(cards=deck(0, 20, starter="3 * 3"), extras=deck(20, 2, starter=0))
    assert "--starter" in read(ppgen.build(folder, out=tmp_path).print_files[0])[0].text
    first = ppgen.build(folder, out=tmp_path, starter=True)
    assert "starter set" in read(first.print_files[0])[0].text
    assert registered(sheets_of(first, "long")) == list(range(9))
    rest = ppgen.build(folder, out=tmp_path, changed_since=first.folder / "manifest.json")
    assert registered(p for f in rest.files for p in duplexed(read(f))) == list(range(9, 22))


def test_doodle_guess_has_a_starter_of_13_sheets():
    plan = plan_printing(prepare("doodle-guess", {"starter": True}))
    assert len(plan.game_sheets) == 12 and plan.job.problems.is_empty


@pytest.mark.parametrize(
    ("name", "flags", "noted"),
    [
        ("de_DE.UTF-8", [], True),
        ("de_DE.UTF-8", ["--paper", "letter"], False),
        ("es_MX.UTF-8", [], False),
        ("C.UTF-8", [], False),
    ],
)
def test_a_locale_that_uses_a4_is_noted(game, cli, monkeypatch, name, flags, noted):
    monkeypatch.setenv("LC_ALL", name)
    assert ("--paper a4" in cli("build", game(a=deck(0, 1)), *flags).output) == noted
