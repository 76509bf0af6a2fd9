"""HTML as other tools' spreadsheets hold it: tags for emphasis, breaks and lists, and entities."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from html.entities import html5
from typing import TYPE_CHECKING

from ppgen.game.look import LOOK, RelativeSize
from ppgen.model.problems import BadValue
from ppgen.model.span import Span, SpanLook

if TYPE_CHECKING:
    from ppgen.game.library import Library

_BOLD: SpanLook = (("bold", True),)
_BLOCKS = ("p", "div", "ul", "ol", "li", "h1", "h2", "h3", "h4", "h5", "h6")
_LOOKS: dict[str, SpanLook] = {
    **dict.fromkeys((*_BLOCKS, "span", "font", "a", "html", "body"), ()),
    **dict.fromkeys(("b", "strong", *_BLOCKS[5:]), _BOLD),
    **dict.fromkeys(("i", "em", "cite"), (("italic", True),)),
    **dict.fromkeys(("u", "ins"), (("underline", True),)),
    **dict.fromkeys(("s", "strike", "del"), (("strike", True),)),
    "sup": (("script", "super"),),
    "sub": (("script", "sub"),),
    "small": (("font_size", RelativeSize.of(0.83)),),
    "big": (("font_size", RelativeSize.of(1.2)),),
}
PAIRED = "|".join(_LOOKS)
TAG = rf"</?(?:{PAIRED}|br|hr|img)(?:\s+[\w-]+\s*=[^<>]{{0,1000}}|\s*/?)>"
ENTITY = r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,30});"
_TOKEN = re.compile(f"({TAG}|{ENTITY})", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.{0,2000}?-->", re.DOTALL)
_MENTION = rf"""(?<![^\s"“'‘(])(?=</?(?P<name>\w*))(?:{TAG}|<!--[^<>]{{0,40}}-->)"""
_SPOKEN_OF = r"""[?"”'’]|[.,](?!\S)| (?:tag|element|do|does|mean|means|stands?)\b"""
_SPOKEN_BY = r"(?i)\b(?:tag|element|does|what is) \Z"
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_FONT_SIZES = dict(zip("1234567", (0.63, 0.82, 1, 1.13, 1.5, 2, 3), strict=True))
_SETTINGS: dict[tuple[str, str], SpanLook] = {
    **{("font-weight", v): _BOLD for v in ("bold", "bolder", "600", "700", "800", "900")},
    **{("font-style", v): _LOOKS["i"] for v in ("italic", "oblique")},
    ("text-decoration", "underline"): _LOOKS["u"],
    ("text-decoration", "line-through"): _LOOKS["s"],
    ("vertical-align", "super"): _LOOKS["sup"],
    ("vertical-align", "sub"): _LOOKS["sub"],
    ("font-variant", "small-caps"): (("caps", "small"),),
    ("text-transform", "uppercase"): (("caps", "all"),),
}
# How the markup of Squib's texts styles a span.
_PANGO = re.compile(
    r"(?:fore|back)ground|[fb]gcolor|font(?:_\w+)?|weight|underline|strikethrough|rise"
)
_NO_EFFECT = ("normal", "none", "inherit", "baseline", "transparent", "400", "")


def is_entity(text: str) -> bool:
    return text[1] == "#" or text[1:] in html5


def mentioned_tags(text: str) -> list[str]:
    """Those that a text speaks of, as a quiz does: each stands as a word, and has no partner."""
    text, tags = text.strip(), []
    lower = text.lower()
    for found in re.finditer(_MENTION, text[:5000], re.IGNORECASE):
        tag, name = found[0], (found["name"] or "").lower()
        before, after = text[: found.start()], text[found.end() : found.end() + 20]
        if name in ("img", "hr") and ("=" in tag or not after):
            continue
        partner = rf"<{name}[\s>]" if tag[1] == "/" else f"</{name}>"
        if (name and re.search(partner, lower)) or re.fullmatch("<[A-Z]>", tag):
            continue
        if tag == text or re.match(_SPOKEN_OF, after) or re.search(_SPOKEN_BY, before[-20:]):
            tags.append(tag)
    return tags


def read_html(spans: list[Span], library: "Library", skip: Callable[[str], None]) -> list[Span]:
    """`skip` hears of each attribute that is not followed. Unknown tags stay as they are typed."""
    reader = _Reader(library, skip)
    whole = "".join(span.text for span in spans).lower()
    closed = set(re.findall(r"</(\w)>", whole))
    for span in spans:
        parts = [span.text] if span.icon or span.kind else _TOKEN.split(_COMMENT.sub("", span.text))
        for index, part in enumerate(parts):
            # A lone <A> or <S> is a button or a size.
            is_letter = len(part) == 3 and part.isupper() and part[1].lower() not in closed
            if index % 2 and part[0] == "<" and not is_letter:
                reader.tag(part)
            elif index % 2 and part[0] == "&" and is_entity(part):
                reader.add(span._replace(text=unescape(part), kind="literal"))
            elif part:
                reader.add(span._replace(text=part))
    return reader.spans


class _Reader:
    def __init__(self, library: "Library", skip: Callable[[str], None]) -> None:
        self.library, self.skip = library, skip
        self.spans: list[Span] = []
        self._open: list[tuple[str, SpanLook]] = []
        self._numbers: list[int | None] = []  # the next of each open list; None for bullets
        self._after = ""  # "br" or "block", until there is more to print

    def add(self, span: Span) -> None:
        if self._after and not span.kind:  # the source's own line break after a tag is no other
            text = span.text.lstrip() if self._after == "block" else span.text.lstrip(" \r")
            span = span._replace(text=text.removeprefix("\n"))
            if not span.text:
                return
        last = self.spans[-1] if self.spans else None
        if self._after == "block" and last and last.kind != "item" and last.text[-1:] != "\n":
            self.spans.append(Span("\n"))
        self._after = ""
        look = tuple(setting for _, settings in self._open[-50:] for setting in settings)
        self.spans.append(span._replace(look=look + span.look))

    def tag(self, tag: str) -> None:
        name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
        attributes = {m[0].lower(): unescape("".join(m[1:])) for m in _ATTRIBUTE.findall(tag)}
        if name in _BLOCKS or name == "hr":
            self._after = "block"
        if name == "br":
            self.add(Span("\n", kind="literal"))
            self._after = "br"
        elif tag[1] == "/":
            if opened := [n for n, entry in enumerate(self._open) if entry[0] == name]:
                del self._open[opened[-1]]
            if name in ("ul", "ol"):
                del self._numbers[-1:]
        elif name == "hr":
            self.add(Span("", kind="divider"))
            self._after = "block"
        elif name == "img":
            if not attributes.get("src"):
                raise BadValue("an <img> names no file", 'write <img src="art/coin.png">')
            self.add(Span("\ufffc", icon=attributes["src"]))
        elif not tag.endswith("/>"):
            self._open.append((name, _LOOKS[name] + tuple(self._settings(attributes))))
            self._list(name, attributes.get("start", ""))

    def _list(self, name: str, start: str) -> None:
        if name in ("ul", "ol"):
            first = int(start[:6]) if start.isdecimal() else 1
            self._numbers.append(first if name == "ol" else None)
        elif name == "li":
            number = self._numbers[-1] if self._numbers else None
            label = "•" if number is None else f"{number}."
            self.add(Span(" " * min(len(self._numbers) - 1, 4) + label, kind="item"))
            self._after = "block"
            if number is not None:
                self._numbers[-1] = number + 1

    def _settings(self, attributes: dict[str, str]) -> Iterator[tuple[str, object]]:
        stated = [part.partition(":")[::2] for part in attributes.get("style", "").split(";")]
        names = {"color": "color", "face": "font-family", "size": "font-size", "align": "align"}
        stated += [(names[key], value) for key, value in attributes.items() if key in names]
        for key in filter(_PANGO.fullmatch, attributes):
            self.skip(f"{key}={attributes[key]}")
        for name in attributes.get("class", "").split():
            if name in self.library.styles:
                yield from self.library.span_look(name)
            else:
                self.skip(f"class={name}")
        for key, value in ((key.strip().lower(), value.strip()) for key, value in stated):
            if value.lower() in _NO_EFFECT:
                continue
            if look := self._setting(key, value):
                yield from look
            else:
                self.skip(f"{key}: {value}")

    def _setting(self, key: str, value: str) -> SpanLook:
        if key == "color":
            value = f"#{value}" if re.fullmatch("[0-9a-fA-F]{6}", value) else value
            return (("color", LOOK["color"].parser(value, self.library.palette)),)
        if key == "font-family":
            names = (name.strip(" '\"") for name in value.split(","))
            return tuple(("font", name) for name in names if self.library.fonts.knows(name))[:1]
        if key == "font-size" and value in _FONT_SIZES:
            return (("font_size", RelativeSize.of(_FONT_SIZES[value])),)
        if key == "font-size" and (size := re.fullmatch(r"(\d*\.?\d+)\s*(pt|px|r?em|%)", value)):
            scale, unit = {"pt": (1, ""), "px": (0.75, ""), "%": (1, "%")}.get(size[2], (100, "%"))
            return (("font_size", LOOK["font_size"].parser(f"{float(size[1]) * scale:f}{unit}")),)
        looks = [_SETTINGS.get((key, word), ()) for word in value.lower().split()]
        return sum(looks, ()) if all(looks) else ()
