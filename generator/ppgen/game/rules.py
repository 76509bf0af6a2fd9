"""A rules file: Markdown with the game's values in it, as a list of blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ppgen.expr.expression import Scope, is_template, value_now
from ppgen.expr.values import Cell
from ppgen.game.library import Library
from ppgen.game.parsers import choice, distance, number
from ppgen.game.translation import Translator
from ppgen.model import limits
from ppgen.model.problems import BadValue, InputError, Place, Problem, placed, quoted, suggest
from ppgen.model.span import ICON, Span, icon_span
from ppgen.model.tree import Scalar
from ppgen.read.decoding import decode
from ppgen.read.folder import read_bytes

Spans = tuple[Span, ...]

_PAGE_BREAK = re.compile(r"^ {0,3}(\\pagebreak|\\newpage|<!--\s*page-?break\s*-->)[ \t]*$", re.M)
_BREAK_HEADING = "\ufdd0"  # a noncharacter; as a heading it ends any list or paragraph before it
_OPTIONS = re.compile(r"\{([^{}]*=[^{}]*)\}")
_LITERAL = re.compile(rf"(?<=\d)\*(?=\d)|(?<=\)){_OPTIONS.pattern}")
# Other dialects' markup. An unknown tag such as <d6> is taken for the game's own notation.
_FOREIGN = (
    (r"<img\s[^>]*>", "write a picture as ![](file.png)"),
    (
        r"</(?:a|b|i|u|p|em|strong|span|div|center|font|su[bp]|h[1-6]|[ou]l|table|details|kbd)>",
        "HTML is not read: use **bold**, *italic*, # headings and Markdown's lists and tables",
    ),
    (r"~~[^~\s][^~]*~~", "there is no strikethrough: delete the words"),
    (r"\[\^\w+\]", "there are no footnotes: put it in the text, or in a > note"),
    (r"\{#[\w-]+\}", "remove the heading's id"),
    (r"^\[![A-Z]+\]", "remove it: every > quotation is a note already"),
)


class Paragraph(NamedTuple):
    """`level` is 1 to 6 for a heading, and 0 for body text."""

    place: Place
    spans: Spans
    level: int = 0


class Figure(NamedTuple):
    """`source` is a file, `piece:COMPONENT/NAME` or `layout:NAME`; `values` are for a layout."""

    source: str
    caption: Spans
    width: tuple[float, bool] | None  # the amount, and whether it is a fraction of the text's width
    height: float | None
    side: str
    values: Scope


class Figures(NamedTuple):
    place: Place
    figures: tuple[Figure, ...]


class Listing(NamedTuple):
    """`start` is the first number, or None for bullets."""

    place: Place
    items: tuple[tuple["RulesPart", ...], ...]
    start: int | None


class MarkdownTable(NamedTuple):
    """The first row is the header."""

    place: Place
    rows: tuple[tuple[Spans, ...], ...]
    aligns: tuple[str, ...]


class Note(NamedTuple):
    place: Place
    blocks: tuple["RulesPart", ...]


class Divider(NamedTuple):
    place: Place
    new_page: bool


RulesPart = Paragraph | Figures | Listing | MarkdownTable | Note | Divider


def read_rules(
    name: Scalar, scope: Scope, library: Library, translator: Translator
) -> tuple[RulesPart, ...]:
    with placed(name.place):
        path = translator.rules_file(name, library.folder)
        file = library.folder.label(path)
        source = decode(read_bytes(path, limits.RULES_BYTES), file, library.problems)
    source = _without_comments(_PAGE_BREAK.sub(f"# {_BREAK_HEADING}", source.replace("\0", "")))
    translator.note_printed(source)
    text, lines = _filled_in(source, file, scope)
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": limits.NESTING + 5})
    parser.enable("table").disable("text_join").inline.ruler.before("emphasis", "literal", _literal)
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]  # paths stay as typed
    tokens = parser.parse(text)
    inline = (accumulate(child.nesting for child in token.children or ()) for token in tokens)
    if max([0, *(token.level for token in tokens), *chain(*inline)]) > limits.NESTING:
        raise InputError(limits.exceeded("the nesting", limits.NESTING, "levels").at(Place(file)))
    return _Reader(file, lines, text.split("\n"), library).blocks(SyntaxTreeNode(tokens).children)


def _without_comments(source: str) -> str:
    """Blanks out comments and front matter, keeping the lines' numbers."""
    if front := re.match(r"---\n(?:[\w-]+:.*\n)+---\n", source):
        source = "\n" * front[0].count("\n") + source[front.end() :]
    first, *rest = source.split("<!--")
    for part in rest:
        comment, closed, after = part.partition("-->")
        first += "\n" * comment.count("\n") + after if closed else "<!--" + part
    return first


def _filled_in(source: str, file: str, scope: Scope) -> tuple[str, Sequence[int]]:
    """The Markdown with its values put in, and the source line of each of its lines."""
    if not is_template(source):
        return source, range(1, source.count("\n") + 2)
    from ppgen.expr.sandbox import LINE_MARK, compile_template

    marked = value_now(compile_template(source, Place(file), mark_lines=True), scope)
    lines = [1]
    for text in marked.split("\n"):
        marks = LINE_MARK.findall(text)
        lines.append(int(marks[-1]) if marks else lines[-1])
    return LINE_MARK.sub("", marked), lines[1:]


def _literal(state: Any, silent: bool) -> bool:
    """An inline rule: the stars of `2*3*4`, and a picture's options, are not markup."""
    match = _LITERAL.match(state.src, state.pos, state.posMax)
    if match:
        state.pending += "" if silent else match[0]
        state.pos = match.end()
    return bool(match)


class _Reader:
    def __init__(self, file: str, numbers: Sequence[int], lines: list[str], library: Library):
        self.file, self.numbers, self.lines, self.library = file, numbers, lines, library

    def blocks(self, nodes: Sequence[SyntaxTreeNode]) -> tuple[RulesPart, ...]:
        blocks: list[RulesPart] = []
        for node in nodes:
            if node.type in ("paragraph", "heading", "table"):
                self._warn_of_foreign_markup(node)
            with self.library.problems.collecting(self._place(node)):
                blocks += self._block(node, self._place(node))
        return tuple(blocks)

    def _warn_of_foreign_markup(self, node: SyntaxTreeNode) -> None:
        for text in (part.content for part in node.walk() if part.type == "text"):
            for pattern, hint in _FOREIGN:
                if found := re.search(pattern, text[:2000]):
                    message = f"{quoted(found[0])} prints as it is typed"
                    hint += "; if it is meant, put a \\ before it"
                    problem = Problem("warning", "raw-markup", message, self._place(node), hint)
                    self.library.problems.add(problem, (self.file, pattern))

    def _place(self, node: SyntaxTreeNode) -> Place:
        return Place(self.file, self.numbers[node.map[0]] if node.map else None)

    def _block(self, node: SyntaxTreeNode, place: Place) -> Iterator[RulesPart]:
        match node.type:
            case "heading" if node.children[0].content == _BREAK_HEADING:
                yield Divider(place, new_page=True)
            case "heading":
                yield Paragraph(place, self._spans(node.children[0].children), int(node.tag[1]))
            case "paragraph":
                yield from self._paragraph(node.children[0].children, place)
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield Listing(place, tuple(self.blocks(i.children) for i in node.children), start)
            case "table":
                yield self._table(node, place)
            case "blockquote":
                yield Note(place, self.blocks(node.children))
            case "hr":
                yield Divider(place, new_page=False)
            case _:  # fenced or indented code
                yield Note(place, (Paragraph(place, (Span(node.content.rstrip("\n")),)),))

    def _table(self, node: SyntaxTreeNode, place: Place) -> MarkdownTable:
        rows = [row for part in node.children for row in part.children]
        for row in rows:  # Markdown drops the cells beyond the header's without a word
            line = self.lines[row.map[0] if row.map else 0]
            cells = re.split(r"(?<!\\)\|", line.strip("> \t").removeprefix("|"))
            if any(cell.strip() for cell in cells[len(row.children) :]):
                message = "this row has more cells than the table's header"
                hint = "add a column to the header, or write \\| for a bar in the text"
                self.library.problems.error("bad-table", message, self._place(row), hint)
        styles = (str(cell.attrs.get("style", "")) for cell in rows[0].children)
        aligns = [style.removeprefix("text-align:") for style in styles]
        spans = [tuple(self._spans(c.children[0].children) for c in row.children) for row in rows]
        return MarkdownTable(place, tuple(spans), tuple(aligns))

    def _paragraph(self, nodes: Sequence[SyntaxTreeNode], place: Place) -> Iterator[RulesPart]:
        """Lines that hold only images are a row of figures; the others are text."""
        lines: list[list[SyntaxTreeNode]] = [[]]
        for node in nodes:
            is_linked = node.type == "link" and _only_images(node.children)  # paper has no links
            lines[-1] += node.children if is_linked else [node]
            if node.type in ("softbreak", "hardbreak"):
                lines.append([])
        text: list[SyntaxTreeNode] = []
        figures: list[Figure] = []
        for line in lines:
            pictured = _only_images(line)
            if pictured and text:
                yield Paragraph(place, self._spans(text[:-1]))
                text = []
            elif figures and not pictured:
                yield Figures(place, tuple(figures))
                figures = []
            if pictured:
                figures += (self._figure(node) for node in line if node.type == "image")
            else:
                text += line
        yield Figures(place, tuple(figures)) if figures else Paragraph(place, self._spans(text))

    def _figure(self, node: SyntaxTreeNode) -> Figure:
        after = node.next_sibling
        stated = _OPTIONS.match(after.content) if after and after.type == "text" else None
        pairs = re.findall(r'(\w+)=(?:"([^"]*)"|([^\s,]+))', stated[1] if stated else "")
        options = {key: in_quotes or bare for key, in_quotes, bare in pairs}
        source = str(node.attrs["src"]).replace("%20", " ")
        width, height, side = (options.pop(key, "") for key in ("width", "height", "float"))
        if options and not source.startswith("layout:"):
            key = next(iter(options))
            hint = suggest(key, ("width", "height", "float"))
            raise BadValue(f"a picture has no option {quoted(key)}", hint, "unknown-key")
        relative = width.endswith("%")
        return Figure(
            source,
            self._inline(str(node.attrs.get("title", "")), False, False),
            (number(width, 0.01, 1) if relative else distance(width), relative) if width else None,
            distance(height) if height else None,
            choice(side, ("left", "right")) if side else "",
            {key: Cell(value) for key, value in options.items()},
        )

    def _spans(
        self, nodes: Sequence[SyntaxTreeNode], bold: bool = False, italic: bool = False
    ) -> Spans:
        spans: list[Span] = []
        for node in nodes:
            match node.type:
                case "text":
                    spans += self._inline(node.content, bold, italic)
                case "softbreak" | "hardbreak":
                    spans.append(Span(" " if node.type == "softbreak" else "\n", bold, italic))
                case "strong":
                    spans += self._spans(node.children, True, italic)
                case "em":
                    spans += self._spans(node.children, bold, True)
                case "link":
                    label = self._spans(node.children, bold, italic)
                    address = str(node.attrs["href"])
                    spans += label
                    # Paper cannot be clicked, so an address is printed.
                    if address.startswith("http") and address != "".join(s.text for s in label):
                        spans.append(Span(f" ({address})", bold, italic))
                case "image":
                    after = node.next_sibling
                    if after and after.type == "text" and _OPTIONS.match(after.content):
                        hint = "put the picture on a line of its own; within text it is an icon"
                        raise BadValue("a picture within text takes no options", hint)
                    spans.append(Span("\ufffc", icon=str(node.attrs["src"]).replace("%20", " ")))
                case _:  # code, an escape or an entity
                    spans.append(Span(node.content, bold, italic))
        return tuple(spans)

    def _inline(self, text: str, bold: bool, italic: bool) -> Spans:
        parts = re.split(f"({ICON})", re.sub(r"<br\s*/?>|\\n", "\n", text))
        return tuple(
            icon_span(part, self.library.icons) if index % 2 else Span(part, bold, italic)
            for index, part in enumerate(parts)
            if part
        )


def _only_images(line: Sequence[SyntaxTreeNode]) -> bool:
    def is_filler(node: SyntaxTreeNode) -> bool:
        blank = node.type == "text" and not _OPTIONS.sub("", node.content).strip()
        return blank or node.type in ("softbreak", "hardbreak")

    content = [node for node in line if not is_filler(node)]
    return bool(content) and all(node.type == "image" for node in content)
