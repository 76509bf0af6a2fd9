"""Markdown that prints, but probably not as its author meant."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from ppgen.game.rules.parser import ADDRESS
from ppgen.game.rules.source import CODE
from ppgen.model.problems import Severity, quoted
from ppgen.model.span import MISTYPED, MISTYPED_HINT, PLACEHOLDER

_HTML = "write it in Markdown; simple HTML is read if the rulebook has markup: [html]"
_TAGS = (
    "a|b|i|u|s|p|em|strong|span|div|center|font|su[bp]|h[1-6]|[ou]l|li|table|t[rdh]|details|kbd"
    "|del|ins|mark|small|big|code|pre|style|script|blockquote|figure|section|iframe|video|svg"
)
_WIKI_FILE = r"\[\[[^\[\]]{1,200}\.\w{3,4}(?:\|\w+)?\]\]"
# Other dialects' markup, and slips. An unknown tag such as <d6> is the game's own notation.
_RAW = (
    (r"<img\s[^<>]*>", "write a picture as ![](file.png), or add markup: [html] to the rulebook"),
    (rf"(?i)</(?:{_TAGS})>|<(?:{_TAGS}|hr|br|input)\s+[\w-]+=[^<>]*>|<hr ?/?>|<[ou]l>", _HTML),
    (r"<!--", "end the comment with -->"),
    (r"~~[^~\s][^~]*~~", "add markup: [html] to the rulebook to strike words out"),
    (r"\[\^\w+\]", "there are no footnotes: put it in the text, or in a > note"),
    (r"\{#[\w-]+\}", "remove it, or add page_references: true for a heading's id"),
    (
        r"\{: ?[.#\w][^{}]*\}|\{\.[a-z][^{}]*\}|^:::+.*",
        "remove it: styles set how a rulebook looks",
    ),
    (r"^\[![A-Z]+\]", "remove it: every > quotation is a note already"),
    (r"^#{2,6}[^\W\d]\S*|^#[^\W\d_]{2,}", "put a space after the # of a heading"),
    (r"\*\*[^\W\d]\w*|(?<=[^\W\d]|[.:!?])\*\*", "put ** on both sides, touching the words"),
    (r"^\|.*\|.*\|$", "a table needs a line such as |---|---| under its header, a cell for each"),
    (r"!\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])", "write a name with spaces as ![](<my map.png>)"),
    (r"^\[\[?_?(?:TOC|toc)_?\]\]?$", "write \\toc on a line of its own"),
    (f"!{_WIKI_FILE}", "write a picture as ![](file.png)"),
    (
        rf"(?!\[\[(?:TOC|toc)\]\]|{_WIKI_FILE})(?:{PLACEHOLDER})",
        "write an icon as :name:, a value as {{ name }}, and a link as [words](#heading)",
    ),
    (MISTYPED, MISTYPED_HINT),
    (r"(?<![\w=])==[^\W\d][^=]{0,200}(?<! )==(?![\w=])", "write **bold** or *italic*"),
)
_STRAY_COMMAND = re.compile(
    r"(?<!\\)\\(?:toc|tableofcontents|index|components|span|(?:page|column)(?:break)?|(?:new|clear)page)\b"
)


class Doubt(NamedTuple):
    severity: Severity
    code: str
    message: str
    hint: str


def raw_markup(text: str) -> Iterator[Doubt]:
    """In text whose markup has been read."""
    for pattern, hint in _RAW:
        if found := re.search(pattern, text):
            yield _raw(found[found.lastgroup or 0], hint + "; if it is meant, put a \\ before it")


def doubts(node: SyntaxTreeNode, lines: list[str], is_generated: bool) -> Iterator[Doubt]:
    """Of one block. In a file that `is_generated`, a condition may have left out a list's item."""
    match node.type:
        case "ordered_list":
            typed = [int(item.info) for item in node.children]
            skips = typed != list(range(typed[0], typed[0] + len(typed)))
            if skips and len(set(typed)) == len(typed) and not is_generated:
                shown = quoted(", ".join(map(str, typed)))
                message = f"the numbers {shown} print counted up from {typed[0]}"
                hint = "number them in order; to keep a number, write it as 4\\. in a paragraph"
                yield Doubt("warning", "renumbered-list", message, hint)
        case "bullet_list" if node.markup == "+" and node.map:
            if re.match(r"\s*\+ +\d", lines[node.map[0]]):
                message = "the + before this number prints as a bullet"
                yield Doubt("note", "unprinted-text", message, "for a plus sign, write \\+")
        case "fence" if node.map and node.markup not in "".join(lines[slice(*node.map)][1:][-1:]):
            message = f"this {node.markup} is never closed, so all after it prints as it is typed"
            yield Doubt("warning", "raw-markup", message, f"end the code with {node.markup}")
        case "code_block":
            if found := re.search(r"\*\*\w[^*\n]*\*\*|!\[.*|^#+ \w.*", node.content):
                yield _raw(found[0], "four spaces before a line make it code: remove them")
        case "paragraph" | "heading" | "table":
            typed_text = " ".join(part.content for part in node.walk() if part.type == "inline")
            stray = _STRAY_COMMAND.search(re.sub(CODE, "", typed_text))
            if stray:
                commands = "\\toc, \\index, \\components, \\span, \\pagebreak and \\columnbreak"
                yield _raw(stray[0], f"each of {commands} stands on a line of its own")
            if (
                any(part.type == "text_special" and part.content == "\\n" for part in node.walk())
                and not stray
            ):
                yield _raw("\\n", "write <br> to break a line, or \\\\ for a backslash")
            for link in (part for part in node.walk() if part.type == "link"):
                if not ADDRESS.match(address := str(link.attrs["href"])[:500]):
                    message = f"{quoted(f'({address})')} is taken for a link, and is not printed"
                    hint = "to print it, put a \\ before the ["
                    yield Doubt("warning", "unprinted-text", message, hint)


def _raw(typed: str, hint: str) -> Doubt:
    return Doubt("warning", "raw-markup", f"{quoted(typed)} prints as it is typed", hint)
