"""CommonMark with tables, less the rules by which it would swallow a game's own notation."""

import re
from itertools import accumulate, chain
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import reference
from markdown_it.tree import SyntaxTreeNode

from ppgen.game.markup import Markup
from ppgen.game.rules.source import COMMAND, Numbered
from ppgen.model import limits
from ppgen.model.problems import InputError, Place, Problems, quoted

OPTIONS = re.compile(r" ?\{([^{}]*=[^{}]*)\}")
# What a link can lead to. In `[Attack]: Damage` and `[Gold](2)` there is no such thing.
ADDRESS = re.compile(r"#|[a-z]+:\S|www\.|\.*/|.*\.[A-Za-z]\w{1,4}(?:[#?].*)?$|.*/$|$")

_LITERAL = re.compile(rf"(?<=\d)\*(?=\d)|(?<=\)){OPTIONS.pattern}")
_DEFINITION = re.compile(r"\[(?!\^)[^\]]*\]:\s*<?([^\s>]*)")
_MOST_BRACKETS = 10_000  # the parser looks far ahead from each
_LONGEST = 5 * limits.TEXT_LENGTH  # a paragraph with its markup


def parse(source: Numbered, file: str, markup: Markup, problems: Problems) -> list[SyntaxTreeNode]:
    """Raises InputError at a limit."""

    def place(line: int) -> Place:
        return Place(file, source.numbers[line])

    def prepare(state: Any) -> None:
        """Between blocks and inline markup: makes the replacements, and checks the size."""
        brackets = 0
        for token in (token for token in state.tokens if token.type == "inline"):
            where = place(token.map[0]) if token.map else Place(file)
            if markup.replace and not token.content.startswith(COMMAND):
                token.content = _replaced(token.content, markup)
            if len(token.content) > _LONGEST:
                fault = limits.exceeded("the text", limits.TEXT_LENGTH, "characters")
                raise InputError(fault.at(where))
            if (brackets := brackets + token.content.count("[")) > _MOST_BRACKETS:
                raise InputError(limits.exceeded("the file", _MOST_BRACKETS, "brackets").at(where))

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": limits.NESTING + 5})
    parser.enable(["table", "strikethrough"] if "html" in markup.kinds else "table").disable(
        "text_join"
    )
    parser.inline.ruler.before("emphasis", "literal", _literal)
    parser.block.ruler.at("reference", _definition)
    parser.core.ruler.after("block", "prepare", prepare)
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]  # paths stay as typed
    found: dict[str, Any] = {}
    tokens = parser.parse(source.text, found)
    inline = (accumulate(child.nesting for child in token.children or ()) for token in tokens)
    if max([0, *(token.level for token in tokens), *chain(*inline)]) > limits.NESTING:
        raise InputError(limits.exceeded("the nesting", limits.NESTING, "levels").at(Place(file)))
    children = (child for token in tokens for child in token.children or ())
    used = {child.attrs.get("href", child.attrs.get("src")) for child in children}
    for link in found.get("references", {}).values():
        if link["href"] not in {*used, "#", ""}:  # `[//]: # (words)` is a way to write a comment
            message = f"this line names the link {quoted(link['href'])}, and is not printed"
            hint = "to print it, put a \\ before it"
            problems.note("unprinted-text", message, place(link["map"][0]), hint)
    return SyntaxTreeNode(tokens).children


def _replaced(text: str, markup: Markup) -> str:
    """Code and addresses stay as they are, and a line break that is put in stays one."""

    def replaced(words: str) -> str:
        return "\n".join(markup.replaced(line).replace("\n", "<br>") for line in words.split("\n"))

    parts = re.split(r"(`[^`]{1,200}`|\]\([^()\s]{1,500}\))", text)
    return "".join(part if index % 2 else replaced(part) for index, part in enumerate(parts))


def _literal(state: Any, silent: bool) -> bool:
    """An inline rule: the stars of `2*3*4`, and a picture's options, are not markup."""
    match = _LITERAL.match(state.src, state.pos, state.posMax)
    if match:
        state.pending += "" if silent else match[0]
        state.pos = match.end()
    return bool(match)


def _definition(state: Any, line: int, end: int, silent: bool) -> bool:
    """A block rule: `[name]: words` defines a link only if the words are an address."""
    start = state.bMarks[line] + state.tShift[line]
    found = _DEFINITION.match(state.src, start, start + 2000)
    return bool(found and ADDRESS.match(found[1])) and reference(state, line, end, silent)
