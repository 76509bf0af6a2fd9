"""HTML's pictures, links and blocks, rewritten as Markdown. Tags within a line are left in."""

import re
from html import unescape

from ppgen.game.rules.source import ADDED, CODE, COMMAND, JOINED, Numbered
from ppgen.model.problems import Place, Problems

_BLOCKS = "p|div|center|section|figure|figcaption|details|summary|h[1-6]|hr|blockquote"
_NAMES = f"img|a|kbd|code|[ou]l|li|table|thead|tbody|tr|t[hd]|{_BLOCKS}"
_TAG = re.compile(
    rf"{CODE}|\\[<|]|\||<(?P<end>/?)(?P<name>{_NAMES})(?P<rest>[\s/][^<>]{{0,2000}})?>|\n[ \t]*",
    re.M | re.I,
)
_STYLED = re.compile(
    rf"{CODE}|(?P<tag><center>|<(?:{_BLOCKS}|t[rdh]|table|li)\s"
    r"[^<>]{0,200}(?:align|style|class)=[^<>]{0,200}>)",
    re.M | re.I,
)
_ATTRIBUTE = re.compile(r"""\b([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_PIXEL = 25.4 / 96  # a browser's
FROM_HTML = "\ufdd5"  # starts the options that an <img> had
_GAP = 2 * ADDED


def as_markdown(source: Numbered, file: str, problems: Problems) -> Numbered:
    for found in _STYLED.finditer(source.text):
        if found["tag"] and "break" not in found[0]:
            place = Place(file, source.numbers[source.text.count("\n", 0, found.start())])
            message = "the alignment and style of HTML's blocks are not followed"
            problems.note("raw-markup", message, place, "the styles rules and rules-… set those")
            break
    return source._replace(text=_TAG.sub(_Rewriter().rewrite, source.text)).settled()


class _Rewriter:
    def __init__(self) -> None:
        self.lists: list[str] = []  # the marker of each open list
        self.links: list[str] = []
        self.within: list[str] = []  # open elements whose line breaks are only spaces
        self.boxes = 0  # open elements whose indents mean nothing
        self.rows = self.cells = 0

    def rewrite(self, found: re.Match[str]) -> str:
        if found[0][0] == "\n":
            return f" {JOINED}\n" if self.within else "\n" if self.boxes else found[0]
        if not found["name"]:
            return "\\|" if found[0] == "|" and "table" in self.within else found[0]
        name, rest = found["name"].lower(), found["rest"] or ""
        stated = {key.lower(): unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(rest)}
        if name in ("ul", "ol", "table", "blockquote") or name[1:].isdigit():
            self.within = self.within[:-1] if found["end"] else [*self.within, name]
        elif name in ("p", "div", "center", "figure") and not rest.endswith("/"):
            self.boxes = max(0, self.boxes + (-1 if found["end"] else 1))
        written = self._closed(name) if found["end"] else self._opened(name, stated)
        return found[0] if written is None else written + f"{JOINED}\n" * rest.count("\n")

    def _opened(self, name: str, stated: dict[str, str]) -> str | None:
        """None leaves the tag as it is typed, which is warned of."""
        match name:
            case "img":
                return _picture(stated) if "src" in stated else None
            case "a":
                self.links.append(stated.get("href", ""))
                return "[" if self.links[-1] else ""
            case "ul" | "ol":
                start = stated.get("start", "")
                self.lists.append("- " if name == "ul" else f"{start if start.isdigit() else 1}. ")
                return _GAP if len(self.lists) == 1 else ""
            case "li":
                *outer, marker = self.lists or ["- "]
                return ADDED + " " * len("".join(outer)) + marker
            case "table":
                self.rows = 0
                return _GAP
            case "tr":
                self.rows, self.cells = self.rows + 1, 0
                return ADDED
            case "td" | "th":
                self.cells += 1
                return None if stated.keys() & {"colspan", "rowspan"} else "| "
            case "thead" | "tbody" | "kbd" | "code":
                return ""
            case "blockquote":
                return f"{_GAP}> "
            case "hr":
                return " " if self.within else f"{_GAP}---{_GAP}"
        if name[1:].isdigit():
            return f"{_GAP}{'#' * int(name[1])} "
        if re.search("page-?break|break-(before|after): *page", " ".join(stated.values())):
            return f"{_GAP}# {COMMAND}pagebreak{_GAP}"
        return " " if self.within else _GAP

    def _closed(self, name: str) -> str:
        match name:
            case "a":
                address = self.links.pop() if self.links else ""
                return address and f"](<{address}>)"
            case "ul" | "ol":
                self.lists = self.lists[:-1]
                return "" if self.lists else _GAP
            case "kbd" | "code":
                return ""
            case "tr":
                return "|" + (ADDED + "|-" * self.cells + "|" if self.rows == 1 else "")
        return " " if self.within or name in ("img", "li") else _GAP


def _picture(stated: dict[str, str]) -> str:
    style = dict(re.findall(r"(?<![\w-])([\w-]+)\s*:\s*([^;\s]+)", stated.get("style", "")))
    options = []
    for key in ("width", "height"):
        if (size := style.get(key, stated.get(key, "auto"))) != "auto":
            pixels = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(?:px)?", size)
            options.append(f"{key}={round(float(pixels[1]) * _PIXEL, 2) if pixels else size}")
    if (side := style.get("float", stated.get("align"))) in ("left", "right"):
        options.append(f"float={side}")
    if "span" in stated:
        options.append(f"span={stated['span']}")
    title = stated.get("title", "").replace('"', '\\"')
    return f'![](<{stated["src"]}> "{title}")' + (
        f"{{{FROM_HTML}{' '.join(options)}}}" if options else ""
    )
