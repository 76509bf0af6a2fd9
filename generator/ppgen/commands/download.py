"""The one place where ppgen opens a network address. No build imports it."""

import re
import ssl
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from urllib.error import URLError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from ppgen.model import limits
from ppgen.model.problems import BadValue
from ppgen.model.version import __version__
from ppgen.read.links import checked, is_loopback

SILENCE, PATIENCE = 30.0, 300.0  # seconds: without a byte, and for the whole file
_MOST_REDIRECTS = 10
_SIGN_IN = re.compile(r"(?i)//accounts\.google\.com/|/(service)?(log|sign)[-_]?in(/|\?|$)")
_PAGE = re.compile(rb"(?is)(\xef\xbb\xbf)?\s*(<!--.*?-->\s*)?<(!doctype html|html|head|body)\b")
_SHARE = 'in Google Sheets, choose Share, and set General access to "Anyone with the link"'
_AGAIN = "check your connection, and try again"


def download(address: str, limit: int, on_redirect: Callable[[str], None]) -> bytes:
    """The file at a checked address, of at most `limit` bytes. Raises BadValue."""
    deadline = time.monotonic() + PATIENCE
    try:
        for _ in range(_MOST_REDIRECTS + 1):
            with _opened(address) as answer:
                onward = answer.headers.get("Location")
                if answer.status not in (301, 302, 303, 307, 308) or not onward:
                    return _body(answer, limit, deadline)
            address = checked(urljoin(address, onward), allow_loopback=is_loopback(address))
            if _SIGN_IN.search(address):
                raise _private()
            on_redirect(urlsplit(address).netloc)
    except (OSError, HTTPException, ValueError) as failure:
        raise _explained(failure) from None
    hint = "open the link in a browser, to see where it leads"
    raise BadValue(f"it redirects more than {_MOST_REDIRECTS} times", hint, "cannot-fetch")


def _opened(address: str) -> HTTPResponse:
    """This opener follows no redirect, and knows no other scheme."""
    opener = OpenerDirector()
    for handler in (ProxyHandler({} if is_loopback(address) else None), HTTPHandler()):
        opener.add_handler(handler)
    if address.startswith("https:"):
        opener.add_handler(HTTPSHandler())
    request = Request(address, headers={"User-Agent": f"ppgen/{__version__}"})
    answer: HTTPResponse = opener.open(request, timeout=SILENCE)
    return answer


def _body(answer: HTTPResponse, limit: int, deadline: float) -> bytes:
    if answer.status in (401, 403):
        raise _private()
    if answer.status != 200:
        is_gone = answer.status in (404, 410)
        message = "there is nothing at this link" if is_gone else "the server refused"
        hint = "copy the link again; it may have been deleted" if is_gone else "try again later"
        raise BadValue(f"{message} (status {answer.status})", hint, "cannot-fetch")
    promised, data = answer.length or 0, bytearray()
    while max(promised, len(data)) <= limit and (part := answer.read1(1 << 16)):
        data += part
        if time.monotonic() > deadline:
            raise TimeoutError
    if max(promised, len(data)) > limit:
        raise limits.exceeded("the download", limit // 1_000_000, "MB")
    if len(data) < promised:
        raise BadValue("the download broke off", _AGAIN, "cannot-fetch")
    if answer.headers.get("Content-Encoding", "").lower() not in ("", "identity"):
        data = bytearray(_unpacked(bytes(data), limit))
    if _PAGE.match(data[:2000]) or answer.headers.get_content_type() == "text/html":
        hint = f"link to the file itself; or, if it is a private sheet, {_SHARE}"
        raise BadValue("the link gives a web page, not a file", hint, "not-a-file")
    if not data.strip():
        raise BadValue("the link gives an empty file", "check the link's sheet", "not-a-file")
    return bytes(data)


def _unpacked(data: bytes, limit: int) -> bytes:
    """Some servers compress a file though nobody asked them to."""
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip or deflate
    with suppress(zlib.error):
        if len(whole := unpacker.decompress(data, limit + 1)) > limit:
            raise limits.exceeded("the download", limit // 1_000_000, "MB")
        if unpacker.eof and not unpacker.unused_data:
            return whole
    hint = "download it in a browser, and save it in the game"
    raise BadValue("it came compressed, and cannot be unpacked", hint, "cannot-fetch")


def _private() -> BadValue:
    return BadValue("it is private: the server asks to sign in", _SHARE, "private-link")


def _explained(failure: Exception) -> BadValue:
    cause = failure.reason if isinstance(failure, URLError) else failure
    if isinstance(cause, TimeoutError):
        return BadValue("the server took too long to answer", _AGAIN, "timed-out")
    if isinstance(cause, ssl.SSLCertVerificationError):
        hint = "check the link, your clock, and that Python has its root certificates"
        return BadValue("the server's certificate cannot be trusted", hint, "cannot-fetch")
    reason = getattr(cause, "strerror", None) or "the answer broke off, or made no sense"
    return BadValue(f"the connection failed: {reason}", _AGAIN, "cannot-fetch")
