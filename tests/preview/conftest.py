"""A small game, a real `ppgen preview` of it, and headless Chromium."""

import http.client
import json
import re
import subprocess
import sys
import time
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect, sync_playwright

import forking
from reading import tool

PATIENCE = 120  # seconds; only a failing test waits this long
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# Each window would load pages for an address bar that nobody sees. This list takes the place of
# Playwright's own, so after its first line it repeats what matters of that.
UNUSED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup SpareRendererForSitePerProcess
    AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch
"""
QUIET.append(f"--disable-features={','.join(UNUSED.split())}")

GAME = """
    title: Pond
    components:
      cards: {size: poker, data: cards.csv, front: card, back: {background: navy}}
      rules: {size: quarter-page, rules: rules.md}
"""
FILES = {
    "cards.csv": """\
        name,color,text,art
        Frog,red,Leaps.,dot.svg
        Newt,blue,Swims.,dot.svg
        Héron,black,Wades.,dot.svg
    """,
    "layouts/card.yaml": """
        background: "{{ color }}"
        column:
          - {text: "{{ name }}", fill: white, height: 10}
          - {image: "{{ art }}"}
          - {text: "{{ text }}", fill: white, height: 10}
    """,
    "dot.svg": """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
        <rect width="9" height="9" fill="#ff0"/></svg>""",
    "rules.md": "# Pond\n\nHop about.\n",
}
# What the preview of that game imports.
IMPORTED = (
    "ppgen.cli.preview",
    "ppgen.preview.server",
    "ppgen.preflight.checks",
    "ppgen.art.svg",
    "ppgen.game.rules.reader",
    "ppgen.layout.rulebook",
    "ppgen.documents.guide",
    "ppgen.expr.sandbox",
    "ppgen.text.foreign",
    "pypdfium2",
    "PIL.Image",
    "webbrowser",
)


def new_python(*args):
    command = [sys.executable, "-m", "ppgen", *args]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


class Preview:
    def __init__(self, launch, *args):
        self.process = launch("preview", "--no-open", "--port", "0", *args)
        said = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert said, self.process.stderr.read()
        self.url, self.port = said[0], int(said[1])
        self.records, self._seen = {}, "run=&after=0"

    def ask(self, path, method="GET", headers=None, body=None):
        """The response, with its body in `data`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.data = response.read()
            return response
        finally:
            connection.close()

    def until(self, condition=lambda: True):
        """Follows the news until the work is done and `condition` holds."""
        limit = time.monotonic() + PATIENCE
        while self.records.get("status", {"busy": True})["busy"] or not condition():
            assert time.monotonic() < limit, self.records.get("status")
            news = json.loads(self.ask(f"/news?{self._seen}").data)
            if not self._seen.startswith(f"run={news['run']}&"):
                self.records = {}
            self._seen = f"run={news['run']}&after={news['version']}"
            self.records |= news["records"]
        return self

    def json(self, path, body=None):
        """With a `body`, it is posted."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        return json.loads(self.ask(path, "GET" if body is None else "POST", body=data).data)

    def entries(self, view="pieces", component="cards"):
        groups = self.records.get(view, {"groups": []})["groups"]
        return [self.records[key] for g in groups if g["name"] == component for key in g["entries"]]

    def fronts(self, view="pieces", component="cards"):
        tiles = [tile for entry in self.entries(view, component) for tile in entry["tiles"]]
        return [tile["sides"][0]["picture"] for tile in tiles]

    def stop(self):
        """What it wrote to standard error."""
        self.process.terminate()
        try:
            return self.process.communicate(timeout=PATIENCE)[1]
        finally:
            self.process.kill()


@pytest.fixture
def pond(make_game):
    return make_game(GAME, FILES)


@pytest.fixture(scope="session")
def fork():
    with forking.forks(*IMPORTED) if forking.SUPPORTED else nullcontext(new_python) as launch:
        yield launch


@pytest.fixture
def start(fork):
    """A preview that is `afresh` starts as a user's does, with nothing imported."""
    started = []

    def start(*args, afresh=False):
        started.append(Preview(new_python if afresh else fork, *map(str, args)))
        return started[-1]

    yield start
    complaints = [preview.stop() for preview in started if not preview.process.stderr.closed]
    assert not any(complaints)


@pytest.fixture
def edit():
    def edit(path, old, new):
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    return edit


@pytest.fixture(scope="module")
def browser():
    chromium = tool("chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """An error in a script, or anything that the content policy refuses, fails the test."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", lambda fault: faults.append(str(fault)))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert not faults
