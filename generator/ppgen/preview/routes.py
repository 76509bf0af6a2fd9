"""What each address answers.

No address is ever turned into a path: there are the page's own files, pictures named by their
hashes, and games named by their keys.
"""

import json
import re
from collections.abc import Callable, Mapping
from http import HTTPStatus
from importlib.resources import files
from typing import Any, NamedTuple
from urllib.parse import quote

from ppgen.model.problems import InputError, error
from ppgen.preview.boxes import box_records
from ppgen.preview.download import Download, download, download_sheets
from ppgen.preview.drops import MOST_MEGABYTES, DroppedPdf
from ppgen.preview.records import problem_record
from ppgen.preview.session import Session
from ppgen.preview.shelf import cover, listing

_KINDS = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "html": "text/html"}
_STATIC = {
    "/" if file.name == "index.html" else f"/{file.name}": (file, f"{kind}; charset=utf-8")
    for file in (files("ppgen.preview") / "static").iterdir()
    if (kind := _KINDS.get(file.name.rpartition(".")[2]))
}
_PICTURE = re.compile(r"/pictures/([0-9a-f]{20})-([1-9][0-9]{0,3})\.png")
_LONG_POLL = 20.0  # seconds
_MOST_BODY = 100_000

Query = Mapping[str, str]


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    kind: str = "text/plain; charset=utf-8"
    headers: Mapping[str, str] = {}


def refusal(status: HTTPStatus) -> Reply:
    return Reply(status, status.phrase.encode(), headers={"Connection": "close"})


def number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,12}", text) else None


def refused_length(path: str, length: int | None) -> Reply | None:
    """The answer to a body that is not to be read."""
    if length is not None and length <= (MOST_MEGABYTES * 10**6 if path == "/drop" else _MOST_BODY):
        return None
    is_upload = path == "/drop" and length is not None
    return refusal(HTTPStatus(413) if is_upload else HTTPStatus.BAD_REQUEST)


def get(session: Session, path: str, query: Query) -> Reply:
    if path in _STATIC:
        file, kind = _STATIC[path]
        return Reply(HTTPStatus.OK, file.read_bytes(), kind)
    if path == "/news":
        after = number(query.get("after", "0")) or 0
        return _json(session.store.news(query.get("run", ""), after, _LONG_POLL))
    if match := _PICTURE.fullmatch(path):
        if png := session.worker.call(lambda: session.png(match[1], int(match[2]))):
            lasting = {"Cache-Control": "private, max-age=86400, immutable"}
            return Reply(HTTPStatus.OK, png, "image/png", lasting)
        return refusal(HTTPStatus.NOT_FOUND)
    shown, key = query.get("side", ""), query.get("game", "")
    tasks: dict[str, Callable[[], object]] = {
        "/boxes": lambda: box_records(session.renderings.shown.get(shown, ())),
        "/numbers": lambda: session.numbers(query),
        "/shelf": lambda: [listing(game) for game in session.shelf().values()],
        "/cover": lambda: Reply(HTTPStatus.OK, cover(session.on_shelf(key)), "image/png"),
    }
    return _done(session, tasks.get(path))


def post(session: Session, path: str, query: Query, body: bytes) -> Reply:
    if path == "/on-screen":
        session.on_screen = tuple(body.decode(errors="replace").splitlines())
        return Reply(HTTPStatus.OK)
    build = download_sheets if query.get("view") == "sheets" else download
    tasks: dict[str, Callable[[], object]] = {
        "/pdf": lambda: build(session.file, session.options, query.get("component", "")),
        "/open": lambda: session.open(session.on_shelf(query.get("game", ""))),
        "/choose": lambda: session.choose(_object(body)),
        "/drop": lambda: session.drop(query.get("name", ""), body),
        "/game": lambda: _there(session.table).download(),
        "/impose": lambda: _pdf(session).look(_object(body), session.options),
        "/imposed": lambda: _pdf(session).download(_object(body), session.options),
    }
    return _done(session, tasks.get(path))


def _done(session: Session, task: Callable[[], object] | None) -> Reply:
    """What the engine's thread makes of the task."""
    if task is None:
        return refusal(HTTPStatus.NOT_FOUND)
    try:
        result = session.worker.call(task)
    except InputError as failure:
        errors = [problem_record(p) for p in failure.problems if p.severity == "error"]
        return _json({"problems": errors}, HTTPStatus.CONFLICT)
    if isinstance(result, Download):
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(result.name)}"}
        return Reply(HTTPStatus.OK, result.data, result.kind, saved_as)
    return result if isinstance(result, Reply) else _json(result)


def _json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Reply:
    return Reply(status, json.dumps(value, separators=(",", ":")).encode(), "application/json")


def _object(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise error("bad-value", "the request is not a JSON object", None, "reload the page")
    return value


def _there(dropped: Any) -> Any:
    if dropped is None:
        raise error("missing-file", "the dropped file is gone", None, "drop it again")
    return dropped


def _pdf(session: Session) -> DroppedPdf:
    pdf: DroppedPdf = _there(session.pdf)
    return pdf
