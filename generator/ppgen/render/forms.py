"""Fields that a reader fills in. Their boxes and labels are the page's own."""

from collections.abc import Sequence

from ppgen.model.page import FormField
from ppgen.render.document import Document, Object, string

_RADIO, _PRINTS = 1 << 15, 4
_TYPE = "/Helv 10 Tf 0 g"


class Form:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._fields: list[Object] = []
        self._choices: dict[str, tuple[Object, list[Object]]] = {}

    def widgets(self, fields: Sequence[tuple[FormField, str]]) -> list[Object]:
        """A page's annotations, for its fields and their PDF rectangles."""
        return [self._widget(field, rect) for field, rect in fields]

    def finish(self) -> None:
        if self._fields:
            font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
            fonts = {"Helv": self._document.add(font | {"Encoding": "/WinAnsiEncoding"})}
            form = {"Fields": self._fields, "DA": string(_TYPE), "DR": {"Font": fonts}}
            self._document.catalog["AcroForm"] = self._document.add(form)

    def _widget(self, field: FormField, rect: str) -> Object:
        add, name = self._document.add, string(field.name)
        widget = {"Type": "/Annot", "Subtype": "/Widget", "Rect": rect, "F": _PRINTS}
        if not field.choice:
            text = {"FT": "/Tx", "T": name, "DA": string(_TYPE), "AP": {"N": self._drawn(b"")}}
            self._fields.append(add(widget | text))
            return self._fields[-1]
        if field.name not in self._choices:
            parent, entries = self._document.reserve()
            entries |= {"FT": "/Btn", "Ff": _RADIO, "T": name, "V": "/Off", "Kids": []}
            self._choices[field.name] = parent, entries["Kids"]
            self._fields.append(parent)
        parent, kids = self._choices[field.name]
        cross = self._drawn(b"1.3 w 2 2 m 8 8 l 2 8 m 8 2 l S")
        states = {field.choice: cross, "Off": self._drawn(b"")}
        kids.append(add(widget | {"Parent": parent, "AS": "/Off", "AP": {"N": states}}))
        return kids[-1]

    def _drawn(self, content: bytes) -> Object:
        form = {"Type": "/XObject", "Subtype": "/Form", "BBox": "[0 0 10 10]", "Resources": {}}
        return self._document.add_stream(content, form)
