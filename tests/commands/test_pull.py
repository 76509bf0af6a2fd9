"""Every request here goes to a server that the test starts on 127.0.0.1."""

import gzip
import io
import shutil
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from PIL import Image

from building import laid_out
from ppgen.commands import download
from ppgen.model import limits
from workbooks import workbook

CARDS = b"name,text\nElk,Run.\n"
NEWER = CARDS + b"Yak,Sit.\n"
EXPORT = "/spreadsheets/d/ID/export?format=csv&gid=7"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = self.server.answers.get(self.path, (404, {}, b""))
        if status is None:
            self.server.finished.wait()
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.answers, served.asked, served.finished = {}, [], threading.Event()
        served.home = f"http://127.0.0.1:{served.server_port}"
        connect = socket.create_connection

        def only_ours(address, *rest):
            assert address == served.server_address
            return connect(address, *rest)

        monkeypatch.setattr(socket, "create_connection", only_ours)
        threading.Thread(target=served.serve_forever, args=(0.005,)).start()
        yield served
        served.finished.set()
        served.shutdown()


def write_game(sources):
    Path("game").mkdir(exist_ok=True)
    deck = "{size: poker, data: cards.csv, front: {text: '{{ name }}'}}"
    text = f"format: 1\nsources: {sources}\ncomponents: {{cards: {deck}}}\n"
    Path("game/game.yaml").write_text(text, encoding="utf-8")


@pytest.fixture
def pulled(cli, server):
    write_game(f"{{cards.csv: '{server.home}/spreadsheets/d/ID/edit?usp=sharing#gid=7'}}")
    server.answers = {EXPORT: (307, {"Location": "/file"}, b""), "/file": (200, {}, CARDS)}
    result = cli("pull", "game")
    assert result.exit_code == 0, result.output
    assert f"Fetching cards.csv from {server.home}{EXPORT}" in result.output
    return Path("game/cards.csv")


def test_a_pull_follows_the_sheet_and_a_build_stays_offline(cli, server, pulled):
    assert "up to date" in cli("pull", "game").output
    server.answers["/file"] = (200, {}, NEWER)
    assert "Saved" in cli("pull", "game").output
    server.asked.clear()
    assert [piece.name for piece in laid_out("game")] == ["Elk", "Yak"]
    assert server.asked == []


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((401, {}, b""), "private-link"),
        ((403, {}, b""), "private-link"),
        ((302, {"Location": "/ServiceLogin?continue=x"}, b""), "private-link"),
        ((200, {}, b"\n<!DOCTYPE html><title>Sign in</title>"), "not-a-file"),
        ((200, {"Content-Type": "text/html; charset=utf-8"}, b"<p>Hello"), "not-a-file"),
        ((200, {}, b""), "not-a-file"),
        ((200, {}, b'{"error": "quota"}'), "gives JSON"),
        ((200, {}, b"PK\x03\x04"), "this is a workbook"),
        ((404, {}, b""), "status 404"),
        ((500, {}, NEWER), "status 500"),
        ((200, {"Content-Length": "99"}, NEWER), "broke off"),
        ((200, {"Transfer-Encoding": "chunked"}, b"ff\r\nname"), "broke off"),
        ((200, {"Content-Length": "99999"}, b""), "limit-exceeded"),
        ((200, {}, NEWER * 999), "limit-exceeded"),
        ((302, {"Location": "/file"}, b""), "redirects more than"),
        ((302, {"Location": "ftp://OURS/file"}, b""), "not an https address"),
        ((None, {}, b""), "timed-out"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_explained_and_keeps_the_copy(cli, server, pulled, monkeypatch, answer, said):
    monkeypatch.setattr(limits, "DATA_BYTES", 5000)
    monkeypatch.setattr(download, "SILENCE", 30 if answer[0] else 0.05)
    headers = {k: v.replace("OURS", server.home[7:]) for k, v in answer[1].items()}
    server.answers["/file"] = (answer[0], headers, answer[2])
    result = cli("pull", "game")
    assert result.exit_code == 1
    assert "game.yaml:2" in result.output and said in result.output
    assert pulled.read_bytes() == CARDS


def test_an_edited_copy_stays_until_it_is_moved(cli, server, pulled):
    server.answers["/file"] = (200, {}, NEWER)
    pulled.write_bytes(b"name\nMine\n")
    assert "cards.csv: error[edited-file]" in cli("pull", "game").output
    assert pulled.read_bytes() == b"name\nMine\n"
    pulled.unlink()
    assert cli("pull", "game").exit_code == 0
    assert pulled.read_bytes() == NEWER


@pytest.mark.parametrize(
    ("record", "said"),
    [(None, "Saved"), ("{", "edited-file"), ('{"format": 2}', "newer-format")],
)
def test_the_stored_record_vouches_for_its_copy(cli, server, pulled, record, said):
    stored = Path(__file__).parents[1] / "stored/format-1/pulled.json"
    shutil.copyfile(stored, "game/.ppgen-pulled.json")
    if record:
        Path("game/.ppgen-pulled.json").write_text(record, encoding="utf-8")
    pulled.write_bytes(b"name\r\nFern\r\n")  # as Git checks it out on Windows
    assert said in cli("pull", "game").output


def test_all_sources_are_saved_or_none(cli, server):
    write_game(f"{{cards.csv: '{server.home}/a', art/map.png: '{server.home}/b'}}")
    server.answers = {"/a": (200, {}, CARDS), "/b": (200, {}, b"no picture")}
    assert "cannot fetch art/map.png" in cli("pull", "game").output
    assert [path.name for path in Path("game").iterdir()] == ["game.yaml"]
    Image.new("RGB", (2, 2)).save(picture := io.BytesIO(), "PNG")
    server.answers["/b"] = (200, {}, picture.getvalue())
    assert cli("pull", "game").exit_code == 0
    assert Path("game/art/map.png").read_bytes() == picture.getvalue()


@pytest.mark.parametrize(
    "name",
    ["../a.csv", "out/a.csv", "C:/a.csv", ".git/a.yml", "Game.yaml", "layouts/a.yaml", "run.py"],
)
def test_only_data_and_art_in_the_game_are_fetched(cli, server, name):
    write_game(f"{{'{name}': '{server.home}/a'}}")
    if name.startswith("out"):
        with suppress(OSError):
            Path("game/out").symlink_to(Path.cwd(), target_is_directory=True)
        if not Path("game/out").is_symlink():  # Wine reports success, and makes none
            pytest.skip("this system makes no links")
    result = cli("pull", "game")
    assert result.exit_code == 1 and "game.yaml:2" in result.output
    assert server.asked == []


def test_a_new_game_starts_from_a_link_and_can_be_pulled(cli, server):
    def answer(*names):
        book = workbook({"Cards": [["name"], *([name] for name in names)]})
        server.answers["/spreadsheets/d/ID/export?format=ods"] = (200, {}, book)

    link = f"{server.home}/spreadsheets/d/ID/export?format=ods"
    assert "status 404" in cli("new", "game", "--from", link).output
    assert not Path("game").exists()
    answer("Elk")
    assert "ppgen pull game" in cli("new", "game", "--from", link).output
    answer("Elk", "Yak")
    assert cli("pull", "game").exit_code == 0
    assert [piece.name for piece in laid_out("game")] == ["Elk", "Yak"]


def test_a_compressed_answer_is_unpacked(cli, server, pulled, monkeypatch):
    monkeypatch.setattr(limits, "DATA_BYTES", 5000)
    for body, said in (
        (gzip.compress(NEWER), "Saved"),
        (gzip.compress(CARDS)[:-9], "cannot be unpacked"),
        (gzip.compress(NEWER * 999), "limit-exceeded"),
    ):
        server.answers["/file"] = (200, {"Content-Encoding": "gzip"}, body)
        assert said in cli("pull", "game").output
        assert pulled.read_bytes() == NEWER


def test_a_build_says_how_to_get_a_missing_copy(cli, pulled):
    pulled.unlink()
    assert "fetch it with ppgen pull" in cli("build", "game").output
