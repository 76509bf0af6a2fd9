"""A hash of what a page draws with, which no other page of its file disturbs, short of a font."""

import re
from hashlib import sha256

from pypdf.generic import StreamObject

from ppgen.model.identity import by_identity
from ppgen.read.pdf.model import PdfObject, PdfPage
from ppgen.read.pdf.objects import left_behind, resolved

_NAME = re.compile(rb"/[^\s/<>\[\](){}%]+")


class PageDigests:
    """These are stored, so they come from the file's own bytes, and never from pixels."""

    def __init__(self) -> None:
        self._known = by_identity(lambda value: list[str]())

    def of(self, page: PdfPage) -> str:
        code = b"\n".join(part.get_data() for part in page.contents)
        stamps = [
            (self._any(form), matrix, self._any(layer)) for form, matrix, layer in page.stamps
        ]
        frame = " ".join(f"{number:.4f}" for number in (*page.box, *page.matrix))
        parts = frame, self._used(page.resources, code), self._any(page.group), stamps
        return sha256(code + f"{parts} {self._any(page.layers)}".encode()).hexdigest()

    def _used(self, resources: PdfObject, code: bytes) -> list[str]:
        """Many programs give every page the resources of all."""
        names = {name.decode("latin-1") for name in _NAME.findall(code)}
        is_plain = all(name.isascii() and "#" not in name for name in names)
        kinds = resolved(resources)
        return sorted(
            f"{kind} {name} {self._any(value)}"
            for kind, listed in (kinds.items() if isinstance(kinds, dict) else ())
            if isinstance(members := resolved(listed), dict)
            for name, value in members.items()
            if name in names or name.startswith("/Default") or not is_plain
        )

    def _any(self, stated: PdfObject) -> str:
        if not isinstance(value := resolved(stated), dict | list):
            return f"{float(value):.6f}" if isinstance(value, int | float) else ascii(str(value))
        if not (known := self._known(value)):
            known.append("itself")  # for what refers back to it
            if isinstance(value, list):
                parts = list(map(self._any, value))
            else:
                keys = sorted(set(value) - set(left_behind(value)))
                parts = [f"{key!a} {self._any(dict.get(value, key))}" for key in keys]
            data = StreamObject.get_data(value) if isinstance(value, StreamObject) else b""
            known[0] = sha256(str(parts).encode() + data).hexdigest()
        return known[0]
