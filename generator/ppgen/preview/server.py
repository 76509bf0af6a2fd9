"""The page and the game's renderings over HTTP, for this computer's own browser and no other.

No address is ever turned into a path: there are the page's own files, listed here, and pictures
named by their hashes.
"""

import errno
import json
import os
import re
import socketserver
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote

from ppgen.model.problems import InputError, error
from ppgen.preview.download import download
from ppgen.preview.records import problem_record
from ppgen.preview.session import Session

HOST = "127.0.0.1"
USUAL_PORTS = range(8340, 8350)

_SCRIPTS = ("app", "dom", "link", "problems", "tiles", "views")
_STATIC = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/style.css": ("style.css", "text/css; charset=utf-8"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
    **{f"/{name}.js": (f"{name}.js", "text/javascript; charset=utf-8") for name in _SCRIPTS},
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PICTURE = re.compile(r"/pictures/([0-9a-f]{20})-([1-9][0-9]{0,3})\.png")
_LONG_POLL = 20.0  # seconds
_MOST_BODY = 100_000


class _Reply(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    kind: str = "text/plain; charset=utf-8"
    headers: Mapping[str, str] = {}


def _json(value: object, status: HTTPStatus = HTTPStatus.OK) -> _Reply:
    return _Reply(status, json.dumps(value, separators=(",", ":")).encode(), "application/json")


def _refusal(status: HTTPStatus) -> _Reply:
    return _Reply(status, status.phrase.encode(), headers={"Connection": "close"})


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use

    def __init__(self, port: int, session: Session) -> None:
        super().__init__((HOST, port), _Handler)
        self.session, self.port = session, self.server_address[1]
        self.hosts = {f"{name}:{self.port}" for name in (HOST, "localhost")}
        if self.port == 80:
            self.hosts |= {HOST, "localhost"}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # else a tab was closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal stays quiet."""

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        try:
            if self._is_welcome(path):
                reply = self._answer(path, dict(parse_qsl(query)))
            else:
                reply = _refusal(HTTPStatus.FORBIDDEN)
        except Exception:
            traceback.print_exc()
            reply = _refusal(HTTPStatus.INTERNAL_SERVER_ERROR)
        self.send_response(reply.status)
        content = {"Content-Type": reply.kind, "Content-Length": str(len(reply.body))}
        for name, value in {**_HEADERS, **content, **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    do_POST = do_GET

    def _is_welcome(self, path: str) -> bool:
        """Another site may link to the page, but not reach it under a name of its own or use it."""
        hosts = [host.lower() for host in self.headers.get_all("Host", [])]
        if len(hosts) != 1 or hosts[0] not in self.server.hosts:
            return False
        origin, site = self.headers.get("Origin"), self.headers.get("Sec-Fetch-Site", "none")
        return origin in (None, f"http://{hosts[0]}") and (
            path == "/" or site in ("none", "same-origin")
        )

    def _answer(self, path: str, query: Mapping[str, str]) -> _Reply:
        session = self.server.session
        if self.command == "POST":
            return self._posted(path, query)
        if path in _STATIC:
            name, kind = _STATIC[path]
            return _Reply(HTTPStatus.OK, (files(__package__) / "static" / name).read_bytes(), kind)
        if path == "/news":
            after = _number(query.get("after", "0")) or 0
            return _json(session.store.news(query.get("run", ""), after, _LONG_POLL))
        if match := _PICTURE.fullmatch(path):
            name, width = match[1], int(match[2])
            if png := session.worker.call(lambda: session.renderings.png(name, width)):
                lasting = {"Cache-Control": "private, max-age=86400, immutable"}
                return _Reply(HTTPStatus.OK, png, "image/png", lasting)
        return _refusal(HTTPStatus.NOT_FOUND)

    def _posted(self, path: str, query: Mapping[str, str]) -> _Reply:
        session, length = self.server.session, _number(self.headers.get("Content-Length", "0"))
        if length is None or length > _MOST_BODY:
            return _refusal(HTTPStatus.BAD_REQUEST)
        body = self.rfile.read(length)
        if path == "/on-screen":
            session.on_screen = tuple(body.decode(errors="replace").splitlines())
            return _Reply(HTTPStatus.OK)
        if path != "/pdf":
            return _refusal(HTTPStatus.NOT_FOUND)
        component = query.get("component", "")
        try:
            file = session.worker.call(lambda: download(session.file, session.options, component))
        except InputError as failure:
            errors = [problem_record(p) for p in failure.problems if p.severity == "error"]
            return _json({"problems": errors}, HTTPStatus.CONFLICT)
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
        return _Reply(HTTPStatus.OK, file.data, file.kind, saved_as)


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,12}", text) else None


@contextmanager
def serving(session: Session, port: int | None = None) -> Iterator[str]:
    """Gives the page's address. With no `port` a free one is found. Raises InputError."""
    with _listening(session, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.port}/"
        finally:
            server.shutdown()


def _listening(session: Session, port: int | None) -> _Server:
    for candidate in (*USUAL_PORTS, 0) if port is None else (port,):
        try:
            return _Server(candidate, session)
        except OSError as failure:
            in_use, reason = failure.errno == errno.EADDRINUSE, failure.strerror
    message = f"port {port} is in use" if in_use else f"cannot listen on port {port}: {reason}"
    hint = "choose another with --port, or leave it out to have a free one found"
    raise error("port-unavailable", message, None, hint)
