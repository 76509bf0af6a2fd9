"""The page in headless Chromium, used as a designer would."""

import os
import re

import pytest
from playwright.sync_api import expect

import ppgen

RED, BLUE, LIME, NAVY = [255, 0, 0], [0, 0, 255], [0, 255, 0], [0, 0, 128]
TOO_LONG = "Swims on and on. " * 40

# Whether a picture has the color, at those shares of its width and height.
HAS_COLOR = """([tile, side, across, down, color]) => {
    const image = tile.querySelectorAll("img")[side];
    if (!image) return false;
    const [width, height] = [image.naturalWidth, image.naturalHeight];
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0, width, height);
    const pixel = canvas.getImageData(width * across, height * down, 1, 1).data;
    return color.every((value, channel) => Math.abs(pixel[channel] - value) < 3);
}"""


def tile(page, name):
    return page.locator("main .tile").filter(has=page.get_by_text(name, exact=True))


def shows(page, name, color, across=0.07, down=0.5, side=0):
    found = tile(page, name).first.element_handle()
    page.wait_for_function(HAS_COLOR, arg=[found, side, across, down, color])


def rested(page):
    expect(page.locator("#status")).not_to_have_attribute("data-busy", "")


def test_edit_update_break_recover(page, start, pond, edit):
    page.goto(start(pond).url)
    shows(page, "Newt", BLUE)
    shows(page, "Back", NAVY)
    page.evaluate("window.sameDocument = true")

    edit(pond / "cards.csv", "Newt,blue", "Newt,lime")
    shows(page, "Newt", LIME)

    edit(pond / "cards.csv", "lime,Swims.", f"red,{TOO_LONG}")
    expect(tile(page, "Newt")).to_contain_text(re.compile("cards.csv:3.*text-overflow"))
    expect(tile(page, "Newt")).to_contain_text("last good picture")
    expect(page.locator("#status")).to_have_text("1 error")
    rested(page)
    shows(page, "Newt", LIME)
    expect(page.locator("main .note")).to_have_count(1)
    expect(page.locator("#banner")).to_be_hidden()

    edit(pond / "cards.csv", TOO_LONG, "Swims.")
    shows(page, "Newt", RED)
    expect(page.locator("main .note")).to_have_count(0)
    expect(page.locator("#status")).to_have_text("No problems")
    assert page.evaluate("window.sameDocument")


@pytest.mark.parametrize("file", ["game.yaml", "layouts/card.yaml"])
def test_a_broken_game_is_a_banner_over_the_last_good_state(page, start, pond, edit, file):
    page.goto(start(pond).url)
    shows(page, "Newt", BLUE)
    good = (pond / file).read_text()
    (pond / file).write_text(good + "\nstray: [")
    expect(page.locator("#banner")).to_contain_text(re.compile(f"last version.*{file}"))
    edit(pond / "cards.csv", "Newt,blue", "Newt,lime")
    shows(page, "Newt", BLUE)
    (pond / file).write_text(good)
    expect(page.locator("#banner")).to_be_hidden()
    shows(page, "Newt", LIME)


def test_starts_on_a_broken_game(page, start, pond, edit):
    edit(pond / "game.yaml", "title: Pond", "title: [Pond")
    page.goto(start(pond).url)
    expect(page.locator("#banner")).to_contain_text("game.yaml")
    expect(page.locator("#banner")).not_to_contain_text("last version")
    edit(pond / "game.yaml", "[Pond", "Pond")
    shows(page, "Frog", RED)
    expect(page.locator("#banner")).to_be_hidden()


def test_a_big_deck_keeps_its_place_and_redraws_only_the_edit(page, start, pond):
    def save(*lime):
        rows = [
            f"Card {n},{'lime' if n in lime else 'red'},{'odd' if n % 2 else 'even'},dot.svg"
            for n in range(300)
        ]
        (pond / "saving.tmp").write_text("\n".join(["name,color,text,art", *rows]))
        os.replace(pond / "saving.tmp", pond / "cards.csv")

    save()
    preview, asked = start(pond).until(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(preview.url)
    page.fill("#search", "odd")
    expect(page.locator("main .tile")).to_have_count(150)
    tile(page, "Card 151").evaluate("tile => tile.scrollIntoView({block: 'center'})")
    page.wait_for_function("""() => [...document.querySelectorAll(".side")].every(side => {
        const {top, bottom} = side.getBoundingClientRect();
        return bottom < -150 || top > innerHeight + 100 || side.querySelector("img");
    })""")
    scroll, before = page.evaluate("scrollY"), len(asked)
    assert scroll > 1000
    assert all(url.startswith(preview.url) for url in asked)
    assert sum("/pictures/" in url for url in asked) < 60

    old = preview.fronts()
    save(151, 299)
    shows(page, "Card 151", LIME)
    new = preview.until(lambda: preview.fronts()[299] != old[299]).fronts()
    rested(page)
    assert re.findall(r"/pictures/(\w+)", " ".join(asked[before:])) == [new[151]]
    assert page.evaluate("scrollY") == scroll
    expect(page.locator("#search")).to_have_value("odd")
    expect(page.locator("main .tile")).to_have_count(150)


def test_game_text_stays_text(page, start, pond, edit):
    markup = "<img src=x id=planted>"
    edit(pond / "game.yaml", "Pond", markup)
    edit(pond / "cards.csv", "Frog,red", f"{markup},{markup}")
    page.goto(start(pond).url)
    expect(page.locator("h1")).to_have_text(markup)
    expect(tile(page, markup).locator(".note")).to_contain_text(markup)
    page.click("#status")
    expect(page.locator("#problems")).to_contain_text(markup)
    expect(page.locator("#planted")).to_have_count(0)


def test_search_zoom_guides_and_close_up(page, start, pond):
    page.goto(start(pond).url)
    shows(page, "Frog", RED)
    names = page.locator("main figcaption .name")
    for search, found in {"heron": "Héron", "SWIMS blue": "Newt", "hop": "Page 1"}.items():
        page.fill("#search", search)
        expect(names).to_have_text([found])
    page.fill("#search", "otter")
    expect(page.locator("#empty")).to_contain_text("otter")
    page.fill("#search", "")

    page.fill("#zoom", "100")
    frog, per_mm = tile(page, "Frog"), 96 / 25.4
    expect(frog.locator(".trim")).to_be_hidden()
    page.click("#guides")
    card = frog.locator(".side").bounding_box()
    assert card["width"] == pytest.approx(63.5 * per_mm, abs=0.5)
    for guide, inset in {".trim": 0, ".safe": 3 * per_mm}.items():
        box = frog.locator(guide).evaluate("guide => guide.getBoundingClientRect().toJSON()")
        assert box["x"] == pytest.approx(card["x"] + inset, abs=1)
        assert box["height"] == pytest.approx(card["height"] - 2 * inset, abs=1.5)

    frog.locator(".faces").click()
    expect(page.locator("#closeup img")).to_have_count(2)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("group", name="The picture").locator(".name")).to_have_text("Newt")


def test_sheets_and_spreads_follow_edits(page, start, pond, edit):
    page.goto(start(pond).url)
    page.get_by_role("button", name="Sheets", exact=True).click()
    page.fill("#search", "newt")
    expect(page.locator("main .tile")).to_have_count(1)
    shows(page, "Sheet 3", NAVY, across=0.5, down=0.2, side=1)
    edit(pond / "game.yaml", "navy", "lime")
    shows(page, "Sheet 3", LIME, across=0.5, down=0.2, side=1)

    page.fill("#search", "")
    page.get_by_role("button", name="Booklet").click()
    names = page.locator("main figcaption .name")
    expect(names).to_have_text(["Page 1"])
    edit(pond / "rules.md", "Hop about.", "Hop about.\n\n" * 40)
    expect(names.nth(1)).to_have_text(re.compile("Pages? 2"))
    edit(pond / "rules.md", "# Pond", "# Pond\n\n![](lost.png)")
    expect(page.locator("#banner")).to_contain_text("lost.png")


def test_the_button_gives_the_pdf_of_build_or_says_why_not(page, start, pond, edit, tmp_path):
    page.goto(start(pond, "--paper", "a4", "--booklet").url)
    with page.expect_download() as download:
        page.click("#pdf")
    [built] = ppgen.build(pond, paper="a4", booklet=True, out=tmp_path / "out").print_files
    assert download.value.suggested_filename == "print-and-play.pdf"
    assert download.value.path().read_bytes() == built.read_bytes()

    edit(pond / "cards.csv", "Swims.", TOO_LONG)
    expect(page.locator("#status")).to_have_text("1 error")
    rested(page)
    page.click("#pdf")
    expect(page.locator("#banner")).to_contain_text(re.compile("PDF cannot.*text-overflow"))


def test_the_page_carries_on_with_the_next_preview(page, start, pond, edit):
    first = start(pond)
    page.goto(first.url)
    shows(page, "Newt", BLUE)
    first.stop()
    expect(page.locator("#banner")).to_contain_text("has stopped")
    edit(pond / "cards.csv", "Newt,blue", "Newt,lime")
    start(pond, "--port", first.port)
    expect(page.locator("#banner")).to_be_hidden()
    shows(page, "Newt", LIME)
