"""HTTP, for this computer's own browser and no other."""

import errno
import os
import socketserver
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl

from ppgen.model.problems import error
from ppgen.preview import routes
from ppgen.preview.routes import Reply, refusal
from ppgen.preview.session import Session

HOST = "127.0.0.1"
USUAL_PORTS = range(8340, 8350)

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
                reply = refusal(HTTPStatus.FORBIDDEN)
        except Exception:
            traceback.print_exc()
            reply = refusal(HTTPStatus.INTERNAL_SERVER_ERROR)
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

    def _answer(self, path: str, query: Mapping[str, str]) -> Reply:
        if self.command != "POST":
            return routes.get(self.server.session, path, query)
        length = routes.number(self.headers.get("Content-Length", "0"))
        if refused := routes.refused_length(path, length):
            return refused
        body = self.rfile.read(length)
        if len(body) != length:  # half a spreadsheet would pass for a whole one
            return refusal(HTTPStatus.BAD_REQUEST)
        return routes.post(self.server.session, path, query, body)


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
