"""Times `ppgen preview` from a save to the new picture on screen, in headless Chromium.

python tests/benchmarks/preview.py [UNIQUE_CARDS]
"""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from decks import text_deck
from playwright.sync_api import sync_playwright

EDITS = 15

# Notes the time of the frame after the one that first shows a new picture in the tile.
WATCH = """tile => {
    window.shown = new Promise(resolve => {
        const observer = new MutationObserver(changes => {
            if (!changes.some(change => change.addedNodes[0]?.tagName === "IMG")) return;
            observer.disconnect();
            requestAnimationFrame(() => requestAnimationFrame(() => resolve(Date.now())));
        });
        observer.observe(tile, {childList: true, subtree: true});
    });
}"""


@contextmanager
def previewing(folder):
    command = [sys.executable, "-m", "ppgen", "preview", folder, "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def rest(page):
    page.wait_for_timeout(300)
    page.wait_for_selector("#status:not([data-busy])", timeout=300_000)
    page.wait_for_timeout(500)


def measure(page, name, tile, file, versions, between):
    """Saves each version of `file`, and prints how long `tile` took to show it."""
    tile.evaluate("tile => tile.scrollIntoView({block: 'center'})")
    rest(page)
    seconds = []
    for text in versions:
        tile.evaluate(WATCH)
        saved = time.time()
        file.write_text(text, "utf-8")
        seconds.append(page.evaluate("window.shown") / 1000 - saved)
        between(page)
    print(f"| {name} | {statistics.median(seconds):.2f} s | {max(seconds):.2f} s |", flush=True)


def run(page, folder, unique):
    data, game, number = folder / "cards.csv", folder / "game.yaml", unique // 2

    def costs():
        text = data.read_text("utf-8")
        edited = (
            re.sub(rf" {number},\d+,", f" {number},{next(fresh)},", text) for _ in range(EDITS)
        )
        return list(edited)

    fresh = iter(range(10, 100))
    tiles = page.locator("main .tile")
    card = tiles.nth(number)  # the back comes first
    print(f"| {unique:,} cards, {EDITS} edits each | Median | Slowest |\n|---|---|---|")
    measure(page, "One card", card, data, costs(), rest)
    hurried = "One card, saved again while ppgen is still at work"
    measure(page, hurried, card, data, costs(), lambda page: page.wait_for_timeout(400))
    layout = game.read_text("utf-8")
    colors = [layout.replace("#f4efe6", f"#f4ef{step:02x}") for step in range(EDITS)]
    measure(page, "The layout of every card, timed in mid-screen", card, game, colors, rest)
    name = card.locator(".name").inner_text()
    page.get_by_role("button", name="Sheets", exact=True).click()
    page.fill("#search", name)
    measure(page, "One card, seen on its sheet", tiles.first, data, costs(), rest)


def main():
    unique = int(sys.argv[1]) if len(sys.argv) > 1 else 1080
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        text_deck(Path(folder), unique)
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        with previewing(folder) as address:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(address)
            rest(page)
            run(page, Path(folder), unique)


if __name__ == "__main__":
    main()
