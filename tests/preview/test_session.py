"""Every kind of save reaches the pictures, and every mistake its card."""

import os
import shutil

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import ppgen
from ppgen.commands import swap
from ppgen.game.fonts import Fonts


def codes(preview):
    return [[problem["code"] for problem in entry["problems"]] for entry in preview.entries()]


def redrawn(preview, save, component="cards"):
    """Whether each front is a new picture after `save`."""
    before = preview.until().fronts(component=component)
    save()
    preview.until(lambda: preview.fronts(component=component) != before)
    after = preview.fronts(component=component)
    return [old != new for old, new in zip(before, after, strict=True)]


def test_each_kind_of_file_is_followed(start, pond, edit):
    def font(name):
        shutil.copyfile(Fonts().family(name).regular, pond / "own.ttf")

    font("Kalam")
    edit(
        pond / "game.yaml",
        "title:",
        "fonts: {Own: own.ttf}\nstyles: {default: {font: Own}}\ntitle:",
    )
    preview, every = start(pond), [True] * 3
    assert redrawn(preview, lambda: edit(pond / "cards.csv", "Swims", "Dives")) == [0, 1, 0]
    assert redrawn(preview, lambda: edit(pond / "layouts/card.yaml", "10", "12")) == every
    assert redrawn(preview, lambda: edit(pond / "dot.svg", "#ff0", "#0ff")) == every
    assert redrawn(preview, lambda: font("Zilla Slab")) == every
    assert redrawn(preview, lambda: edit(pond / "rules.md", "Hop", "Skip"), "rules") == [True]


def test_a_file_that_an_svg_links_to_is_followed(start, pond, edit):
    def paint(color):
        Image.new("RGB", (9, 9), color).save(pond / "inner.png")

    paint("red")
    edit(pond / "layouts/card.yaml", 'art }}"', 'art }}", height: 5')  # it is drawn at 600 dpi
    edit(pond / "dot.svg", "<rect", '<image href="inner.png"')
    preview = start(pond)
    assert redrawn(preview, lambda: edit(pond / "cards.csv", "Swims", "Dives")) == [0, 1, 0]
    assert redrawn(preview, lambda: paint("blue")) == [True] * 3


def test_a_save_by_two_renames_is_followed(start, pond):
    def save_as_excel_does():
        (pond / "new.tmp").write_bytes(
            (pond / "cards.csv").read_bytes().replace(b"Leaps", b"Jumps")
        )
        (pond / "cards.csv").rename(pond / "old.tmp")
        (pond / "new.tmp").rename(pond / "cards.csv")
        (pond / "old.tmp").unlink()

    assert redrawn(start(pond), save_as_excel_does) == [1, 0, 0]


def test_a_missing_picture_is_seen_when_it_arrives(start, pond, edit):
    edit(pond / "cards.csv", "Swims.,dot.svg", "Swims.,art/new/newt.svg")
    preview = start(pond).until()
    assert codes(preview) == [[], ["missing-image"], []]
    assert not preview.entries()[1]["stale"]
    (pond / "art/new").mkdir(parents=True)
    shutil.copyfile(pond / "dot.svg", pond / "art/new/Newt.SVG")
    assert preview.until(lambda: not any(codes(preview))).records["status"]["counts"]["error"] == 0


@pytest.mark.parametrize("file", ["game.yaml", "cards.csv", "layouts/card.yaml", "rules.md"])
def test_a_file_may_go_and_come_back(start, pond, file):
    preview = start(pond).until()
    fronts = preview.fronts()
    (pond / file).rename(pond.parent / "aside")
    preview.until(lambda: preview.records["status"]["broken"])
    assert preview.fronts() == fronts
    assert preview.ask(f"/pictures/{fronts[0]}-50.png").status == 200
    (pond.parent / "aside").rename(pond / file)
    assert preview.until(lambda: not preview.records["status"]["broken"]).fronts() == fronts


def test_the_last_good_picture_follows_a_row_that_moves_or_is_renamed(start, pond, edit):
    preview = start(pond).until()
    frog, newt, heron = preview.fronts()
    edit(pond / "cards.csv", "Frog,red", "Toad,red,Sits.,dot.svg\nFrog,rde")
    assert preview.until(lambda: any(codes(preview))).fronts()[1:] == [frog, newt, heron]
    edit(pond / "cards.csv", "Newt", "Newt " * 60)
    assert preview.until(lambda: codes(preview)[2]).fronts()[1:] == [frog, newt, heron]
    assert [entry["stale"] for entry in preview.entries()] == [False, True, True, False]
    assert preview.ask(f"/pictures/{frog}-50.png").status == 200


def test_rows_that_share_a_faulty_face_each_hear_of_it(start, pond, edit):
    preview = start(pond).until()
    backs = [entry["tiles"] for entry in preview.entries()]
    edit(pond / "game.yaml", "{background: navy}", "{image: lost.png}")
    assert codes(preview.until(lambda: any(codes(preview)))) == [["missing-image"]] * 3
    assert [entry["tiles"] for entry in preview.entries()] == backs
    assert preview.records["status"]["counts"]["error"] == 1


def test_a_bad_cell_found_in_loading_stays_with_its_card(start, pond, edit):
    (pond / "cards.csv").write_text(
        "name,color,text,art,count\nA,red,a,dot.svg,1\nB,red,b,dot.svg,2"
    )
    preview = start(pond).until()
    edit(pond / "cards.csv", ",2", ",lots")
    assert codes(preview.until(lambda: any(codes(preview)))) == [[], ["bad-count"]]
    assert preview.records["status"]["broken"] == []


def test_warnings_are_those_of_check(start, pond, edit):
    edit(pond / "layouts/card.yaml", "fill: white", "fill: white, font_size: 4")
    preview = start(pond).until()
    expected = [problem.message for problem in ppgen.check(pond)]
    assert expected
    assert [problem["message"] for problem in preview.records["status"]["others"]] == expected
    assert all("small-text" in own for own in codes(preview))


def test_pieces_too_large_for_the_paper_are_shown_under_a_banner(start, pond, edit):
    edit(pond / "game.yaml", "poker", "400x400")
    preview = start(pond, "--only", "cards").until()
    assert [problem["code"] for problem in preview.records["status"]["broken"]] == ["too-large"]
    assert [group["name"] for group in preview.records["pieces"]["groups"]] == ["cards"]
    assert all(preview.fronts())


@pytest.mark.parametrize("binding", ["left", "right"])
def test_spreads_open_as_the_book_is_bound(start, pond, edit, binding):
    edit(pond / "rules.md", "Hop about.", "Hop about.\n\n" * 80)
    preview = start(pond, "--binding", binding).until()
    pages = preview.fronts(component="rules")
    spreads = [entry["tiles"][0]["sides"] for entry in preview.entries("booklet", "rules")]
    order = 1 if binding == "left" else -1
    pictures = [[side["picture"] for side in spread[::order]] for spread in spreads]
    assert pictures[:2] == [[None, pages[0]], [pages[1], pages[2]]]


def test_every_row_of_a_broken_layout_keeps_its_picture(start, pond, edit):
    edit(pond / "game.yaml", "front: card", "front: {use: \"{{ 'card' if name }}\"}")
    preview = start(pond).until()
    fronts = preview.fronts()
    edit(pond / "layouts/card.yaml", "column:", "column: [")
    assert codes(preview.until(lambda: any(codes(preview)))) == [["yaml-syntax"]] * 3
    assert (preview.fronts(), preview.records["status"]["others"]) == (fronts, [])


@pytest.mark.parametrize("row", ["Toad,lime,Sits.,toad.svg", "Toad,blue,Swims.,toad.svg"])
def test_a_new_row_does_not_take_the_picture_of_the_one_it_replaces(start, pond, edit, row):
    preview = start(pond).until()
    newt = preview.fronts()[1]
    edit(pond / "cards.csv", "Newt,blue,Swims.,dot.svg", row)
    toad = preview.until(lambda: any(codes(preview))).entries()[1]
    assert (toad["stale"], preview.fronts()[1] == newt) == (False, False)


def test_a_font_that_an_svg_asks_for_is_seen_when_it_arrives(start, pond, edit):
    edit(pond / "dot.svg", "<rect", '<text y="5" font-family="Pond Hand">A</text><rect')
    (pond / "fonts").mkdir()
    preview = start(pond).until()
    [asked] = [p for p in preview.records["status"]["others"] if "Pond Hand" in p["message"]]
    assert (asked["code"], preview.records[asked["entry"]]["id"]) == (
        "missing-font",
        "cards/Frog/0",
    )
    font = TTFont(Fonts().family("Kalam").regular)
    font["name"].setName("Pond Hand", 16, 3, 1, 0x409)
    font.save(pond / "fonts/hand.ttf")
    preview.until(lambda: "Pond Hand" not in str(preview.records["status"]))
    assert "missing-font" not in codes(preview)[0]


def test_problems_lead_to_their_page_their_side_or_their_component(start, pond, edit):
    def lead(code):
        status = preview.records["status"]
        return next((p for p in status["errors"] + status["others"] if p["code"] == code), None)

    edit(pond / "rules.md", "Hop about.", "Hop about.\n\n" * 70 + "Last.")
    edit(pond / "game.yaml", "{background: navy}", "{text: Pond, font_size: 3}, at_least: 9")
    preview = start(pond).until()
    assert (lead("small-text")["side"], lead("short-deck")["component"]) == (1, "cards")
    last = len(preview.fronts(component="rules")) - 1
    edit(pond / "rules.md", "Last.", "![](lost.png)")
    preview.until(lambda: lead("missing-image"))
    assert lead("missing-image")["tile"] == last > 1
    edit(pond / "rules.md", "![](lost.png)", "Last.")
    edit(pond / "game.yaml", "text: Pond, font_size: 3", "image: gone.png")
    preview.until(lambda: "gone.png" in str(lead("missing-image")))
    assert lead("missing-image")["side"] == 1


def test_half_of_a_killed_pull_is_put_back(start, pond):
    before = (pond / "cards.csv").read_bytes()
    (staging := pond / f"{swap.PREFIX}killed").mkdir()
    (staging / "new-0").write_text("name\nHalf\n")
    with pytest.raises(OSError), pytest.MonkeyPatch.context() as patch:
        patch.setattr(swap.os, "unlink", lambda path: os.rmdir(path))  # fails, as the last step
        swap.swap(staging, {"cards.csv": staging / "new-0"})
    assert (pond / "cards.csv").read_bytes() != before
    assert len(start(pond).until().fronts()) == 3
    assert (pond / "cards.csv").read_bytes() == before
