"""The page as a parent and a designer use it: at three widths, and by keyboard alone."""

import re
import shlex
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

import ppgen

WIDTHS = (375, 640, 1280)
TOO_LONG = "Swims on and on. " * 40


def assert_usable(page):
    """Nothing sticks out sideways at any width, and axe finds nothing."""
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in found] == []


def piece(page, name):
    return page.locator("main").get_by_role("button", name=re.compile(f"^{name}(,|$)"))


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("the keyboard does not reach it")


def test_from_the_shelf_to_a_pdf_by_keyboard_alone(page, start, pond, edit, monkeypatch):
    edit(pond / "cards.csv", "Leaps.", "It’s quite high.")
    edit(pond / "cards.csv", "Wades.", "High and quite.")
    edit(pond / "game.yaml", "rules.md}", "rules.md, optional: true}")
    monkeypatch.chdir(pond.parent)
    covers = []
    page.route("**/cover?*", lambda route: covers.append(route))  # never answered
    page.goto(start(afresh=True).url)
    press, closeup = page.keyboard.press, page.locator("#closeup")
    expect(page.locator("#games h2")).to_have_text(["In this folder", "Ready to print", "Gallery"])
    assert_usable(page)
    tab_to(page, page.locator(".game").first)
    press("Enter")
    expect(page.locator("#pdf")).to_have_text("Download PDF · 2 sheets of Letter")
    expect(page.locator("[data-component=rules] .tag")).to_be_visible()
    assert len(covers) == 1  # or the game would have waited behind the rest
    covers[0].abort()

    for search in ("it's", '"quite high"'):
        press("/")
        page.keyboard.type(search)
        expect(page.locator("main figcaption .name")).to_have_text(["Frog"])
        press("Escape")
        expect(piece(page, "Frog")).to_be_focused()
    press("Shift+G")
    expect(page.locator("#guides")).to_have_attribute("aria-pressed", "true")
    expect(piece(page, "Frog")).to_have_css("outline-style", "solid")
    press("Space")
    expect(closeup.get_by_role("button", name="Close", exact=True)).to_be_focused()
    press("Enter")
    expect(closeup).to_be_hidden()
    expect(piece(page, "Frog")).to_be_focused()

    press("p")
    press("ArrowDown")
    tab_to(page, page.locator("#modes :checked"))
    expect(page.locator("#sheet-count")).to_have_text("2 sheets of A4")
    press("ArrowUp")
    expect(page.locator("#command")).to_have_text("ppgen build game --paper a4 --duplex none")
    expect(page.locator(".sheets [data-component=cards] .trim")).to_have_count(3)
    assert_usable(page)
    press("Escape")
    press("Tab")
    with page.expect_download() as download:
        press("Enter")
    assert round(PdfReader(download.value.path()).pages[0].mediabox.width) == 595
    expect(page.locator("#pdf")).to_be_focused()


def test_the_close_up_shows_where_things_are_and_come_from(page, start, pond, edit):
    page.goto(start(pond, "--only", "cards").url)
    expect(piece(page, "Newt").locator("img")).to_have_count(1)
    edit(pond / "cards.csv", "Swims.", TOO_LONG)
    expect(page.locator("#status")).to_have_text("1 error")
    assert_usable(page)
    page.click("#status")
    page.click(".jump")
    expect(page.locator(".tile.chosen .name")).to_have_text("Newt")
    thumbnail, front = piece(page, "Newt").bounding_box(), page.locator("#stage .side").first
    page.keyboard.press("Enter")
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        page.keyboard.press("0")
        card, fault = front.bounding_box(), page.locator(".fault").bounding_box()
        assert thumbnail["width"] < card["width"] < width
        assert (fault["y"] - card["y"]) / card["height"] == pytest.approx(75.9 / 88.9, abs=0.01)
    expect(page.locator("#boxes button").first).to_be_attached()
    front.hover()
    expect(page.locator("#pointed")).to_have_text(
        re.compile(r"dot\.svg.*layouts/card\.yaml, line 5.*cards\.csv:3, under art")
    )
    page.keyboard.press("+")
    assert front.bounding_box()["width"] == pytest.approx(1.5 * card["width"], abs=1)
    assert_usable(page)
    page.keyboard.press("Escape")
    page.keyboard.press("3")
    expect(page.locator("#empty")).to_contain_text("left out")


def test_the_close_up_tells_of_trouble_and_keeps_to_its_card(page, start, pond, edit):
    page.goto((first := start(pond)).url)
    piece(page, "Frog").click()
    expect(page.locator("#stage img")).to_have_count(2)
    edit(pond / "game.yaml", "Pond", "[Pond")
    expect(page.locator("#closeup #banner")).to_contain_text("game.yaml")
    assert page.locator("#banner").bounding_box()["y"] < page.locator("#stage").bounding_box()["y"]
    page.click("#dismiss")
    expect(page.locator("#banner")).to_be_hidden()
    first.stop()
    expect(page.locator("#closeup #banner")).to_contain_text("has stopped")
    frog = page.locator("#stage img").first.get_attribute("src")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#stage .name")).to_have_text("Newt")
    assert page.locator(f'#stage img[src="{frog}"]').count() == 0
    edit(pond / "game.yaml", "[Pond", "Pond")
    toads = "".join(f"Toad {n},red,Sits.,dot.svg\n" for n in range(30))
    edit(pond / "cards.csv", "Frog,", f"{toads}Frog,")
    start(pond, "--port", first.port)
    expect(page.locator("#stage .detail")).to_have_text("#32")
    expect(page.locator("#stage .name")).to_have_text("Newt")

    page.keyboard.press("Escape")
    expect(piece(page, "Newt")).to_be_in_viewport()
    scroll = page.evaluate("scrollY")
    page.reload()
    page.wait_for_function("top => top > 500 && scrollY === top", arg=scroll)
    page.fill("#search", "toad")
    expect(piece(page, "Toad 0")).to_be_in_viewport()


def test_a_dropped_spreadsheet_its_numbers_and_a_dropped_pdf(page, start, pond, cli):
    page.goto(start(pond).url)
    expect(piece(page, "Frog")).to_be_visible()
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "owls.csv"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        "name,type,cost,count\nBarn,Owl,1,4\nSnowy,Owl,3,2\nKite,Hawk,2,3\nHobby,Hawk,5,1",
    )
    expect(piece(page, "Snowy")).to_be_visible()
    page.keyboard.press("4")
    page.fill("[name=hand]", "3")
    page.fill("[name=where]", "cost > 2")
    expect(page.locator("#chances .count")).to_have_text(["70.8%", "18.3%", "0.8%"])
    expect(page.locator("#cross tr").last.locator("td")).to_have_text(["4", "·", "2", "·", "1.67"])
    expect(page.locator("#hand img")).to_have_count(3)
    assert_usable(page)

    ppgen.build(pond, only=["cards"], duplex="none", out="out")
    page.set_input_files("#file", Path("out/game/cards.pdf").rename("cards.pdf"))
    expect(page.locator("#made")).to_have_text("1 page on 1 sheet")
    held = []
    page.route(re.compile(r"/impose\b"), lambda route: held.append(route), times=1)
    page.check("[value=sheets]")
    expect(page.locator("#impose-command")).to_be_hidden()  # it is still the booklet's
    while not held:
        page.evaluate("new Promise(requestAnimationFrame)")
    held[0].continue_()
    expect(page.locator("#made")).to_contain_text("3 cards of 63.5 × 88.9 mm")
    assert_usable(page)
    left, cell = float(page.input_value("[name=left]")), page.locator("#pages rect").first
    cell.hover(position={"x": 30, "y": 50})
    page.mouse.down()
    page.mouse.move(cell.bounding_box()["x"] + 35, cell.bounding_box()["y"] + 50)
    page.mouse.up()
    assert float(page.input_value("[name=left]")) > left + 1
    page.fill("[name=left]", str(left))
    page.keyboard.press("Tab")
    expect(page.locator("#impose-command")).to_contain_text(f"--grid-start {left:g},")
    with page.expect_download() as download:
        page.click("#save-imposed")
    assert cli(*shlex.split(page.inner_text("#impose-command"))[1:]).exit_code == 0
    assert download.value.path().read_bytes() == Path("output/cards-cards.pdf").read_bytes()


def test_a_saved_printer_brings_its_paper_and_its_mode(page, start, pond, cli, monkeypatch):
    monkeypatch.setenv("PPGEN_CONFIG_DIR", str(pond.parent))
    home = "home: {paper: a4, duplex: short, offset: [1.5, -1], margin: 6}"
    (pond.parent / "printers.yaml").write_text(f"format: 1\nprinters:\n  {home}\n")
    page.goto(start(pond, "--paper", "legal", "--duplex", "none").url)
    page.click("#print")
    page.select_option("#panel [name=printer]", "home")
    expect(page.locator("#sheet-count")).to_have_text("3 sheets of A4")
    expect(page.locator("#modes :checked")).to_have_value("short")
    expect(page.locator("#command")).to_have_text(re.compile(r"^ppgen build \S+ --printer home$"))
    with page.expect_download() as download:
        page.click("#pdf")
    assert cli(*shlex.split(page.inner_text("#command"))[1:]).exit_code == 0
    assert download.value.path().read_bytes() == Path("output/game/print-and-play.pdf").read_bytes()


def test_a_spread_can_be_enlarged_and_many_notes_can_be_scrolled(page, start, pond, edit):
    lost = "".join(f"  - {{image: lost{n}.png, height: 2}}\n" for n in range(14))
    edit(pond / "layouts/card.yaml", "column:\n", f"column:\n{lost}")
    edit(pond / "rules.md", "Hop about.", "Hop about.\n\n" * 40)
    page.goto(start(pond).url)
    piece(page, "Frog").click()
    notes, picture = page.locator("#about .note"), page.locator("#stage .side").first
    expect(notes).to_have_count(14)
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 600})
        for part in (notes.last, notes.first, picture, page.locator("#leave")):
            part.evaluate("part => part.scrollIntoView({block: 'center'})")
            expect(part).to_be_in_viewport(ratio=0.9)

    page.keyboard.press("Escape")
    page.keyboard.press("3")
    piece(page, "Pages? 2.*").click()
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 600})
        page.click("#fit")
        fitted = picture.bounding_box()["width"]
        page.click("#larger")
        page.click("#larger")
        assert picture.bounding_box()["width"] == pytest.approx(2 * fitted, abs=1)
        page.locator("#stage").evaluate("stage => stage.scrollTo(0, 0)")
        assert picture.bounding_box()["x"] >= 0


def test_a_choice_stays_while_the_news_of_it_is_on_its_way(page, start, pond):
    preview, held = start(pond).until(), []
    page.route(re.compile(r"/news\?run=\w"), lambda route: held.append(route))
    page.goto(preview.url)
    page.click("#print")
    expect(page.locator("#sheet-count")).to_have_text("3 sheets of Letter")
    for name in ("low_ink", "grayscale"):  # the second is sent once the first is answered
        with page.expect_response(re.compile("/choose")):
            page.click(f"[name={name}]")
    assert page.is_checked("[name=low_ink]")
    assert page.inner_text("#sheet-count") == "Counting…"
    page.unroute_all()
    page.reload()
    expect(page.locator("#command")).to_contain_text("--low-ink --grayscale")
