"""Which web addresses may be fetched, and where a link to a Google Sheet has its download."""

import ipaddress
import re
from pathlib import PurePosixPath
from urllib.parse import parse_qs, quote, unquote, urlencode, urlsplit

from ppgen.model.problems import BadValue, quoted

_SHEET = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)(/.*)?")
_SHEET_FORMATS = (".xlsx", ".ods", ".csv", ".tsv")


def is_link(text: str) -> bool:
    return bool(re.match(r"(?i)[a-z][a-z0-9+]+://", text))


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def checked(link: str, allow_loopback: bool = True) -> str:
    """The link as it is sent. Raises BadValue unless it is https, or http to this machine."""
    try:
        parts = urlsplit(link)
        is_whole = bool(parts.hostname) and parts.port != 0 and link.isprintable()
    except ValueError:
        is_whole = False
    if not is_whole or not re.fullmatch(r"[\w.:@%\[\]-]+", parts.netloc):
        hint = "paste the whole link, from https://"
        raise BadValue(f"{quoted(link, 100)} is not a web address", hint, "bad-link")
    if "@" in parts.netloc:
        hint = "use a link that anyone may open"
        raise BadValue("the link holds a user's name or password", hint, "bad-link")
    if is_loopback(link) and not allow_loopback:
        message = f"it leads from the web to this machine ({quoted(link, 100)})"
        raise BadValue(message, "ask for a direct link to the file", "bad-link")
    if parts.scheme != "https" and not (parts.scheme == "http" and is_loopback(link)):
        hint = "use a link that starts with https://, or save the file in the game yourself"
        raise BadValue(f"{quoted(link, 100)} is not an https address", hint, "bad-link")
    path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    return parts._replace(path=path, query=query, fragment="").geturl()


def download_address(link: str, suffix: str) -> str:
    """Where to fetch the link as a file with that suffix. Raises BadValue."""
    address, parts = checked(link), urlsplit(link)
    if not (sheet := _sheet(link)):
        return address
    if suffix not in _SHEET_FORMATS:
        hint = f"end the file's name in one of {' '.join(_SHEET_FORMATS)}"
        raise BadValue(f"a Google Sheet cannot be saved as {suffix}", hint, "bad-link")
    given = parse_qs(parts.query) | parse_qs(parts.fragment)
    tab = {"gid": given["gid"][0]} if "gid" in given and suffix in (".csv", ".tsv") else {}
    if sheet["published"]:
        path = f"/spreadsheets/d/e/{sheet['id']}/pub"
        query = tab | ({"single": "true"} if tab else {}) | {"output": suffix[1:]}
    else:
        path, query = f"/spreadsheets/d/{sheet['id']}/export", {"format": suffix[1:]} | tab
    query |= {key: given[key][0] for key in ("resourcekey",) if key in given}
    return checked(parts._replace(path=path, query=urlencode(query)).geturl())


def file_name(link: str) -> str:
    """What to call the link's data in a new game. Raises BadValue."""
    parts = urlsplit(checked(link))
    given = parse_qs(parts.query)
    asked = f".{(given.get('format') or given.get('output') or [''])[0]}"
    if asked in _SHEET_FORMATS:
        return f"cards{asked}"
    if sheet := _sheet(link):
        return "cards.csv" if sheet["published"] else "cards.xlsx"
    suffix = PurePosixPath(unquote(parts.path)).suffix.lower()
    return f"cards{suffix if suffix in (*_SHEET_FORMATS, '.json', '.yaml', '.yml') else '.csv'}"


def _sheet(link: str) -> re.Match[str] | None:
    """A server on this machine may stand in for Google's."""
    parts = urlsplit(link)
    is_google = parts.hostname == "docs.google.com" or is_loopback(link)
    return _SHEET.fullmatch(parts.path) if is_google else None
