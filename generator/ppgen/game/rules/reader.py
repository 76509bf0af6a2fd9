"""The parser's tree becomes the parts of a rulebook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise, product
from pathlib import Path
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from ppgen.expr.expression import Scope, is_template
from ppgen.expr.values import Cell
from ppgen.game.inline import read_inline
from ppgen.game.library import Library
from ppgen.game.markup import Markup
from ppgen.game.model import Component, Rulebook
from ppgen.game.parsers import choice, distance, number
from ppgen.game.rules.doubts import Doubt, doubts, raw_markup
from ppgen.game.rules.html import FROM_HTML, as_markdown
from ppgen.game.rules.parser import OPTIONS, parse
from ppgen.game.rules.parts import (
    NUMBER_OF,
    PAGE_OF,
    Command,
    Divider,
    Figure,
    Figures,
    Listing,
    MarkdownTable,
    Note,
    Paragraph,
    RulesPart,
    Spans,
    anchor_of,
)
from ppgen.game.rules.source import COMMAND, Numbered, filled_in, without_comments
from ppgen.game.translation import Translator
from ppgen.model import limits
from ppgen.model.problems import BadValue, Place, Problem, placed, quoted, suggest
from ppgen.model.span import Span, SpanLook, icon_span
from ppgen.model.tree import Scalar
from ppgen.read.decoding import decode
from ppgen.read.folder import read_bytes

_OPTION = re.compile(r'(\w+) *= *(?:"([^"]*)"|([^\s,]+))')
_HEADING_OPTIONS = re.compile(r" ?\{(?:#([\w-]+))? ?(?:span=(\w+))?(?<!\{)\}$")


def read_rules(
    name: Scalar, component: Component, scope: Scope, library: Library, translator: Translator
) -> Rulebook:
    """The book with its text."""
    book, markup = component.rules, component.markup
    assert book
    with placed(name.place):
        path = translator.rules_file(name, library.folder)
        file = library.folder.label(path)
        typed = decode(read_bytes(path, limits.RULES_BYTES), file, library.problems)
    typed = without_comments(typed, file, library.problems)
    translator.note_printed(typed)
    source = filled_in(typed, file, scope, library.problems)
    if "html" in markup.kinds:
        source = as_markdown(source, file, library.problems)
    if book.page_references is None:
        book = book._replace(page_references=bool(re.search(f"{COMMAND}(toc|index)", source.text)))
    reader = _Reader(path, source, book, markup, library, is_template(typed))
    blocks = reader.blocks(parse(source, file, markup, library.problems))
    reader.check_references()
    return book._replace(blocks=blocks)


class _Reader:
    def __init__(
        self,
        path: Path,
        source: Numbered,
        book: Rulebook,
        markup: Markup,
        library: Library,
        is_generated: bool,
    ) -> None:
        self.path, self.book, self.library, self.is_generated = path, book, library, is_generated
        self.file, self.numbers = library.folder.label(path), source.numbers
        self.markup = markup._replace(kinds=markup.kinds - {"lists"})  # Markdown has its own
        self.lines = source.text.split("\n")
        self.place = Place(self.file)  # of the block being read
        self.anchors: dict[str, int] = {}  # how many headings have asked for each
        self.references: list[tuple[str, Place]] = []
        self.reminded: set[str] = set()

    def blocks(self, nodes: Sequence[SyntaxTreeNode]) -> tuple[RulesPart, ...]:
        blocks: list[RulesPart] = []
        for node in nodes:
            self.place = self._place(node)
            self._report(doubts(node, self.lines, self.is_generated))
            with self.library.problems.collecting(self.place):
                blocks += self._block(node, self.place)
        return tuple(blocks)

    def check_references(self) -> None:
        for anchor, place in self.references:
            if anchor not in self.anchors:
                message = f"there is no heading {quoted('#' + anchor)} to refer to"
                hint = suggest("#" + anchor, ["#" + known for known in self.anchors])
                self.library.problems.error("unknown-heading", message, place, hint)

    def _report(self, found: Iterable[Doubt]) -> None:
        for severity, code, message, hint in found:
            problem = Problem(severity, code, message, self.place, hint)
            self.library.problems.add(problem, (self.file, hint))

    def _place(self, node: SyntaxTreeNode) -> Place:
        return Place(self.file, self.numbers[node.map[0]] if node.map else None)

    def _block(self, node: SyntaxTreeNode, place: Place) -> Iterator[RulesPart]:
        match node.type:
            case "heading" if node.children[0].content.startswith(COMMAND):
                name, _, rest = node.children[0].content[1:].partition(" ")
                if name in ("pagebreak", "newpage"):
                    yield Divider(place, new_page=True)
                elif node.level:
                    raise BadValue(
                        f"\\{name} cannot stand in a list", "remove the spaces before it"
                    )
                else:
                    yield Command(place, name, tuple(filter(None, map(str.strip, rest.split(",")))))
            case "heading":
                yield self._heading(node.children[0].children, int(node.tag[1]), place)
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

    def _heading(self, nodes: Sequence[SyntaxTreeNode], level: int, place: Place) -> Paragraph:
        name = span = None
        last = nodes[-1].token if self.book.page_references and nodes else None
        if last and last.type == "text" and (stated := _HEADING_OPTIONS.search(last.content)):
            (name, span), last.content = stated.groups(), last.content[: stated.start()]
        heading = Paragraph(place, self._text(nodes, keywords=False), level, wide=_wide(span or ""))
        anchor = stem = anchor_of(name or heading.words) or "heading"
        for repeat in count(self.anchors.get(stem, 1)):
            if anchor not in self.anchors:
                break
            anchor, self.anchors[stem] = f"{stem}-{repeat}", repeat + 1
        self.anchors[anchor] = 1
        return heading._replace(anchor=anchor)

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
        spans = [
            tuple(
                self._text(cell.children[0].children, row is not rows[0]) for cell in row.children
            )
            for row in rows
        ]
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
                yield Paragraph(place, self._text(text[:-1]))
                text = []
            elif figures and not pictured:
                yield Figures(place, tuple(figures))
                figures = []
            if pictured:
                figures += (self._figure(node) for node in line if node.type == "image")
            else:
                text += line
        yield Figures(place, tuple(figures)) if figures else Paragraph(place, self._text(text))

    def _figure(self, node: SyntaxTreeNode) -> Figure:
        after = node.next_sibling
        stated = OPTIONS.match(after.content) if after and after.type == "text" else None
        pairs = _OPTION.findall(typed := stated[1].replace(FROM_HTML, "") if stated else "")
        if stray := _OPTION.sub("", typed).strip(" ,;"):
            hint = 'write options as {width=30 name="two words"}'
            raise BadValue(f"{quoted(stray)} is not an option of a picture", hint)
        options = {key: in_quotes or bare for key, in_quotes, bare in pairs}
        source = self._source(node)
        width, height, side = (options.pop(key, "") for key in ("width", "height", "float"))
        # In a book of one column, `span` may be a value for a layout.
        span = options.pop("span", "") if self.book.columns > 1 or "layout:" not in source else ""
        if options and not source.startswith("layout:"):
            key = next(iter(options))
            hint = suggest(key, ("width", "height", "float", "span"))
            raise BadValue(f"a picture has no option {quoted(key)}", hint, "unknown-key")
        relative = width.endswith("%")
        return Figure(
            source,
            self._marked_up(self._inline(str(node.attrs.get("title", "")), False, False)),
            (number(width, 0.01, 1) if relative else distance(width), relative) if width else None,
            distance(height) if height else None,
            choice(side, ("left", "right")) if side else "",
            {key: Cell(value) for key, value in options.items()},
            _wide(span),
        )

    def _source(self, picture: SyntaxTreeNode) -> str:
        """A file is looked for from the game's folder, and then from that of the rules."""
        name, folder = str(picture.attrs["src"]).replace("%20", " "), self.library.folder
        if name.startswith(("piece:", "layout:", ":")):
            return name
        for spelling, beside in product((name, unquote(name)), (None, self.path)):
            with suppress(BadValue):  # it is reported when the picture is drawn
                if path := folder.look_for(spelling, beside):
                    return folder.label(path) if beside else spelling
        return name

    def _text(self, nodes: Sequence[SyntaxTreeNode], keywords: bool = True) -> Spans:
        return self._marked_up(self._spans(nodes), keywords)

    def _marked_up(self, spans: Spans, keywords: bool = True) -> Spans:
        """With the markup that the game has turned on. Headings keep their own style."""

        def skip(attribute: str) -> None:
            message = f"the HTML's {quoted(attribute)} is not followed"
            self._report([Doubt("warning", "raw-markup", message, "remove it, or use a style")])

        markup = self.markup if keywords else self.markup._replace(keywords={})
        style = self.library.styles.get("rules")
        reminder = self._reminder if style and style.fixed.get("reminders") else None
        read = tuple(read_inline(spans, markup, self.library, reminder, skip))
        for before, span in pairwise((Span(""), *read)):
            escape = "\\" if before.kind and before.text.endswith("$") else ""  # as in \${dmg}
            self._report(() if span.kind else raw_markup(escape + span.text))
        return read

    def _reminder(self, words: str) -> list[Span]:
        """A book prints each only once. `words` are in their brackets."""
        if words in self.reminded:
            return []
        self.reminded.add(words)
        source = Numbered(" ".join(words.split()), [self.place.line or 1])
        [paragraph] = parse(source, self.file, self.markup, self.library.problems)
        return [Span(" "), *self._text(paragraph.children[0].children, keywords=False)]

    def _spans(
        self, nodes: Sequence[SyntaxTreeNode], bold: bool = False, italic: bool = False
    ) -> Spans:
        spans: list[Span] = []
        for node in nodes:
            match node.type:
                case "text":
                    spans += self._inline(node.content, bold, italic)
                case "softbreak" if self.markup.kinds and spans and spans[-1].text[-1:] == "\n":
                    pass  # it follows a <br>
                case "softbreak" | "hardbreak":
                    spans.append(Span(" " if node.type == "softbreak" else "\n", bold, italic))
                case "strong":
                    spans += self._spans(node.children, True, italic)
                case "em":
                    spans += self._spans(node.children, bold, True)
                case "s":
                    struck = self._spans(node.children, bold, italic)
                    spans += (span._replace(look=(("strike", True), *span.look)) for span in struck)
                case "link":
                    label = self._spans(node.children, bold, italic)
                    words = "".join(span.text for span in label)
                    after_it = self._destination(str(node.attrs["href"]), words)
                    spans += label
                    spans += (Span(t, bold, italic, "", look, "literal") for t, look in after_it)
                case "image":
                    after = node.next_sibling
                    stated = (
                        OPTIONS.match(after.content) if after and after.type == "text" else None
                    )
                    if stated and after and after.token and FROM_HTML in stated[1]:
                        after.token.content = after.content[stated.end() :]  # an icon has one size
                    elif stated:
                        hint = "put the picture on a line of its own; within text it is an icon"
                        raise BadValue("a picture within text takes no options", hint)
                    spans.append(Span("\ufffc", icon=self._source(node)))
                    if node.attrs.get("title"):
                        message = "a picture within text is an icon, and its caption is not printed"
                        hint = "put the picture on a line of its own"
                        self._report([Doubt("note", "unprinted-text", message, hint)])
                case _:  # code, an escape or an entity
                    spans.append(Span(node.content, bold, italic, kind="literal"))
        return tuple(spans)

    def _destination(self, address: str, words: str) -> list[tuple[str, SpanLook]]:
        """What follows a link's words. Paper cannot be clicked, so it says where the link leads."""
        if address.startswith("#") and (anchor := anchor_of(unquote(address))):
            if self.book.page_references:
                self.references.append((anchor, self.place))
                sign = PAGE_OF if words else NUMBER_OF
                return [(sign, ((sign, anchor),))]
            message = "a link to a heading prints no page number"
            hint = "add page_references: true to the rulebook"
            self._report([Doubt("note", "unprinted-text", message, hint)])
        shown = address.removeprefix("mailto:")
        is_outside = address.startswith(("http", "www.", "mailto:"))
        return [(f" ({shown})", ())] if is_outside and words not in (shown, address) else []

    def _inline(self, text: str, bold: bool, italic: bool) -> Spans:
        parts = re.split(f"({self.library.icons.pattern})", re.sub(r"<br\s*/?>|\\n", "\n", text))
        return tuple(
            icon_span(part, self.library.icons) if index % 2 else Span(part, bold, italic)
            for index, part in enumerate(parts)
            if part
        )


def _wide(span: str) -> bool | None:
    return choice(span, ("all", "none")) == "all" if span else None


def _only_images(line: Sequence[SyntaxTreeNode]) -> bool:
    def is_filler(node: SyntaxTreeNode) -> bool:
        before = node.previous_sibling
        has_options = bool(before and before.type in ("image", "link"))
        text = node.content if node.type == "text" else node.type
        blank = not (OPTIONS.sub("", text, count=1) if has_options else text).strip()
        return blank or node.type in ("softbreak", "hardbreak")

    content = [node for node in line if not is_filler(node)]
    return bool(content) and all(node.type == "image" for node in content)
