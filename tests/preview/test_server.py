"""The command and its guards, over plain HTTP."""

import io
import os
import signal
import socket
import subprocess
import sys
import zipfile

import pytest
from PIL import Image, ImageChops

import ppgen
from ppgen.preview.server import serving
from ppgen.preview.session import Session
from reading import picture


def test_only_its_own_names_and_its_own_page_are_answered(start, pond):
    preview = start(pond).until()
    port, paths = preview.port, ["/", "/news", f"/pictures/{preview.fronts()[0]}-50.png"]
    requests = [*((path, "GET") for path in paths), ("/pdf", "POST"), ("/on-screen", "POST")]

    def statuses(headers):
        return [preview.ask(path, method, headers).status for path, method in requests]

    assert statuses({"Host": f"localhost:{port}"}) == [200] * 5
    assert statuses({"Origin": preview.url[:-1], "Sec-Fetch-Site": "same-origin"}) == [200] * 5
    for host in ("", "localhost", f"other.test:{port}", f"localhost.other.test:{port}"):
        assert statuses({"Host": host}) == [403] * 5
    for origin in ("null", "http://other.test", "http://127.0.0.1"):
        assert statuses({"Origin": origin}) == [403] * 5
    for site in ("cross-site", "same-site"):  # a link to the page works, and nothing else
        assert statuses({"Sec-Fetch-Site": site}) == [200, 403, 403, 403, 403]


def test_no_file_is_served_and_bad_requests_are_refused(start, pond):
    preview = start(pond).until()
    known = preview.fronts()[0]
    for path in (
        *("/game.yaml", "/cards.csv", "/dot.svg", "/layouts/card.yaml", "/static/app.js"),
        *("/../server.py", "/%2e%2e/server.py", "/pictures/../dot.svg", "/pictures/", "/pdf"),
        *(f"/pictures/{'0' * 20}-50.png", f"/pictures/{known}-0.png"),
        f"/pictures/{known}-99999.png",
    ):
        assert preview.ask(path).status == 404, path
    assert preview.ask("/news?after=soon").status == 200
    assert preview.ask("/on-screen", "POST", body=b"\xff\nnonsense").status == 200
    for length in ("-1", "many", "99999999"):
        assert preview.ask("/on-screen", "POST", {"Content-Length": length}).status == 400
    assert preview.ask("/pdf?component=../cards", "POST").status == 409
    policy = preview.ask("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_listens_on_loopback_only(pond, monkeypatch):
    bound, bind = [], socket.socket.bind

    def noted(self, address):
        bound.append(address)
        bind(self, address)

    monkeypatch.setattr(socket.socket, "bind", noted)
    with serving(Session(pond, {}), 0):
        assert bound == [("127.0.0.1", 0)]


def test_a_port_in_use_is_an_error_unless_none_was_named(cli, pond, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("preview", pond, "--no-open", "--port", port)
        assert result.exit_code == 1
        assert f"port {port} is in use" in result.stderr
        monkeypatch.setattr("ppgen.preview.server.USUAL_PORTS", [port])
        with serving(Session(pond, {})) as address:
            assert f":{port}/" not in address


def test_no_such_game_is_an_error(cli):
    result = cli("preview", "nowhere", "--no-open")
    assert (result.exit_code, "unknown-game" in result.stderr) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C to the whole console")
def test_ctrl_c_exits_cleanly(start, pond):
    # A shell's background jobs ignore the signal, and would pass that on.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        preview = start(pond, afresh=True).until()
    finally:
        signal.signal(signal.SIGINT, earlier)
    with socket.create_connection(("127.0.0.1", preview.port)):  # as an open tab has
        preview.process.send_signal(signal.SIGINT)
        complaints = preview.process.communicate(timeout=60)[1]
    assert (preview.process.returncode, complaints) == (0, "")


@pytest.mark.parametrize("options", [{}, {"low_ink": True, "grayscale": True}])
def test_sheets_are_the_pages_that_build_writes(start, pond, tmp_path, options):
    preview = start(pond, *(f"--{name.replace('_', '-')}" for name in options)).until()
    [pdf] = ppgen.build(pond, out=tmp_path / "out", **options).print_files
    [guide], [cards] = preview.entries("sheets", ""), preview.entries("sheets")
    sides = [*guide["tiles"][0]["sides"], *cards["tiles"][0]["sides"]]
    assert cards["tiles"][0]["title"] == "Sheet 3"  # after the guide and the rules
    for side, page in zip(sides, (0, 4, 5), strict=True):
        shown = Image.open(io.BytesIO(preview.ask(f"/pictures/{side['picture']}-612.png").data))
        assert ImageChops.difference(shown, picture(pdf, page, dpi=72)).getbbox() is None


def test_several_files_come_as_a_zip_and_nothing_is_left_behind(start, pond, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.rglob("*"))
    preview = start(pond, "--duplex", "manual", afresh=True)
    answers = {
        None: preview.ask("/pdf", "POST"),
        "cards": preview.ask("/pdf?component=cards", "POST"),
    }
    assert set(tmp_path.rglob("*")) == before
    result = ppgen.build(pond, duplex="manual")
    for name, files in {None: result.print_files, "cards": result.components[0].files}.items():
        archive = zipfile.ZipFile(io.BytesIO(answers[name].data))
        assert len(files) == 2
        assert {n: archive.read(n) for n in archive.namelist()} == {
            f.name: f.read_bytes() for f in files
        }


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
def test_a_wait_for_work_ends_though_it_is_held_up_past_its_limit():
    script = """if True:
        import signal, time
        from ppgen.preview.worker import Worker
        signal.signal(signal.SIGALRM, lambda *_: time.sleep(0.2))
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        assert not Worker().serve(0.2)
    """
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
