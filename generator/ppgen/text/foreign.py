"""Markup of other tools that would print as it is typed, and the key that reads it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ppgen.model.span import PLACEHOLDER, SPAN_END

# All that is sought has one of these, so most text needs no closer look.
# Each choice opens with one plain character, which lets `re` skip ahead to those.
SUSPECT = re.compile(r"<|&|\{|%[^\W\d]|@\[|\[\[|\[/|\]\(|\\1|_x0|~~|\*\*")
_NEW_LINES = r"(?<!\d)%n(?![a-z_]+%(?!\w))|%n(?![a-z])|\\13\\|_x000[AD]_"
_SYMBOLS = r"(?:\{(?:\d{1,2}|X)\})*(?:\{(?:[WUBRGCT]|[WUBRG2]/[WUBRGP])\})+"
_OTHERS = (
    r"(?is)\[(b|i|u|s|color|size|img|url|center)(?:=[^\]]{1,30})?\](?=.{0,500}?\[/\1\])"
    r"|<(color|size|table|td|center|code|mark|icon|sym)\b[^<>]{0,200}>(?=.{0,500}?</\2>)"
    r"|<sprite[ =][^<>]{1,200}>"
    r"|!\[[^\[\]\n]{0,200}\]\([^()\n]{1,200}\.\w{3,4}\)"
    r"|\[[^\[\]\n]{1,200}\]\(https?://[^()\s]{1,200}\)"
    r"|\\(?:text(?:bf|it|sc)|emph|underline)\{[^{}]{1,200}\}"
    rf"|{PLACEHOLDER}"
    r"|(?<!~)~~\w[^~\n]{0,200}(?<! )~~(?!~)"
    r"|\*\*\w[^*\n]{0,200} \*\*(?!\*)"
)


class Foreign(NamedTuple):
    """`kind` is the value of `markup` that reads the code. Else `replace` must: `meaning` is what
    to put for it, or None where only the designer can say.
    """

    code: str
    kind: str = ""
    meaning: str | None = None

    @property
    def hint(self) -> str:
        if self.kind:
            return f"add markup: [{self.kind}] to game.yaml"
        if self.meaning is not None:
            meaning = self.meaning.replace("\n", "\\n")
            return f"add replace: {{'{self.code}': \"{meaning}\"}} to game.yaml"
        if self.code[0] == "*":
            return "take out the space before the closing stars"
        icon = f'declare an icon, and add replace: {{"{self.code}": ":NAME:"}} to game.yaml'
        if self.code[0] == "{":
            return icon
        if re.fullmatch(PLACEHOLDER, self.code):
            return f"for a value, write {{{{ NAME }}}} and add markup: [values]; or else {icon}"
        return "say what it stands for under replace in game.yaml, or rewrite it"


def foreign_markup(text: str) -> Iterator[Foreign]:
    """Only what can hardly be meant to print: not `R&D`, `<d6>` or `a < b`."""
    if not SUSPECT.search(text):
        return
    from ppgen.game.html import ENTITY, TAG, is_entity

    lower = text.lower()
    for tag in re.findall(TAG, text, re.IGNORECASE):
        name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
        alone = tag[1] == "/" or "=" in tag or name == "br" or tag in ("<hr>", "<hr/>", "<hr />")
        if alone or tag in ("<li>", "<p>") or f"</{name}>" in lower:
            yield Foreign(tag, "html")
    for entity in filter(is_entity, re.findall(ENTITY, text, re.IGNORECASE)):
        yield Foreign(entity, "html")
    for code in re.findall(r"\{\{\s*[^\W\d][^{}]{0,200}\}\}|\{%-? *(?:if|for) .{1,200}?%\}", text):
        yield Foreign(code, "values")
    for code in re.findall(rf"\[[^\[\]]{{1,200}}{SPAN_END}", text):
        if not re.search(r"\{(\d+|[A-Z])\}$", code):
            yield Foreign(code, "spans")
    for code in re.findall(_NEW_LINES, text):
        yield Foreign(code, meaning="" if code == "_x000D_" else "\n")
    for cost in re.findall(rf"(?<!\{{){_SYMBOLS}", text[:5000]):
        yield from map(Foreign, re.findall(r"\{.*?\}", cost))
    for found in re.finditer(_OTHERS, text):
        if (name := (found[1] or "").lower()) in ("b", "i"):
            stars = "**" if name == "b" else "*"
            yield Foreign(found[0], meaning=stars)
            yield Foreign(f"[/{found[1]}]", meaning=stars)
        else:
            yield Foreign(found[0])


def keys_called_for(texts: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """The `markup` and the `replace` that a game with these cells should state."""
    found = [foreign for text in texts for foreign in foreign_markup(text)]
    replace = {code: meaning for code, _, meaning in found if meaning is not None}
    return sorted({foreign.kind for foreign in found} - {""}), replace
