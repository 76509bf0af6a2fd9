"""The page in Firefox, and a workbook that LibreOffice saves under it."""

import json
import os
import socket
import subprocess
import time

import pytest
from playwright.sync_api import expect

from reading import tool

# Firefox picks a free port, looks up no host, and starts nothing of its own.
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.newtabpage.enabled": False,
    "fission.autostart": False,
}


def waited_for(condition):
    limit = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < limit
        time.sleep(0.05)
    return result


class Marionette:
    """Firefox's own remote control: each message is its length, a colon, and JSON."""

    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._read()
        self.send("NewSession")

    def _read(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, failure, result = self._read()
        assert not failure, failure
        return result.get("value")

    def has(self, selector, words=""):
        script = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        return waited_for(lambda: self.send("ExecuteScript", script=script, args=[selector, words]))

    def click(self, selector):
        self.has(selector)
        [node] = self.send("FindElement", using="css selector", value=selector).values()
        self.send("ElementClick", id=node)


@pytest.fixture
def firefox(tmp_path):
    (profile := tmp_path / "profile").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [tool("firefox-esr"), "--headless", "--marionette", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet) as process:
        try:
            file = profile / "MarionetteActivePort"
            port = int(waited_for(lambda: file.exists() and file.read_text()))
            with socket.create_connection(("127.0.0.1", port), timeout=90) as connection:
                yield Marionette(connection)
        finally:
            process.kill()


def test_a_short_run_in_firefox(start, pond, edit, firefox):
    firefox.send("Navigate", url=start(pond).url)
    assert firefox.has("#pdf", "3 sheets of Letter")
    firefox.click('[aria-label="Newt"]')
    assert firefox.has("#stage img")
    edit(pond / "cards.csv", "Swims.", "Swims on and on. " * 40)
    assert firefox.has("#stage .fault", "1")
    firefox.click("#leave")
    firefox.click("#print")
    firefox.click("[name=low_ink]")
    assert firefox.has("#command", "--low-ink")
    firefox.click("[data-view=numbers]")
    assert firefox.has("#hand img")


def test_a_workbook_saved_by_libreoffice_updates_the_page(page, start, pond, edit, tmp_path):
    def save():
        profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
        command = [tool("soffice"), profile, "--headless", "--convert-to", "xlsx", "cards.csv"]
        subprocess.run(command, cwd=pond, check=True, capture_output=True)

    edit(pond / "game.yaml", "cards.csv", "cards.xlsx")
    edit(pond / "cards.csv", "Héron", "Heron")
    save()
    page.goto(start(pond).url)
    names = page.locator("[data-component=cards] figcaption .name")
    expect(names).to_have_text(["Back", "Frog", "Newt", "Heron"])
    edit(pond / "cards.csv", "Newt", "Toad")
    save()
    expect(names).to_have_text(["Back", "Frog", "Toad", "Heron"])
    expect(page.locator("#status")).to_have_text("No problems")
