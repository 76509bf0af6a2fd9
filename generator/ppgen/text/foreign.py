"""Markup of other tools that would print as it is typed, and the key that reads it."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from ppgen.model.lazy import lazy_pattern
from ppgen.model.span import MISTYPED, MISTYPED_HINT, PLACEHOLDER, SPAN_END

# All that is sought has one of these, so most text needs no closer look.
# Each choice opens with one plain character, which lets `re` skip ahead to those.
SUSPECT = lazy_pattern(r"<|&|\{|%[^\W\d]|%\(|@\[|\[[\[/a-z]|\]\(|\\[1ru]|_[^\W\d_]|~~|\*\*")
_NEW_LINES = r"(?<!\d)%n(?![a-z_]+%(?!\w))|%n(?![a-z]|/a\b)|\\13\\|_x000[AD]_|\\r(?=\n)"
_SYMBOLS = r"(?:\{(?:\d{1,2}|X)\})*(?:\{(?:[WUBRGCT]|[WUBRG2]/[WUBRGP])\})+"
_FORUM_TAGS = "b|i|u|s|color|size|img|url|center"
_OTHERS = (
    rf"(?is)\[({_FORUM_TAGS})(?:=[^\]]{{1,30}})?\](?=.{{0,500}}?\[/\1\])"
    r"|<([a-z][\w-]{0,30})\b[^<>]{0,200}>(?=.{0,500}?</\2>)|<[a-z]\w{1,30}(?: [^<>]{0,200})?/>"
    r"|<sprite[ =][^<>]{1,200}>"
    r"|!\[[^\[\]\n]{0,200}\]\([^()\n]{1,200}\.\w{3,4}\)"
    r"|\[[^\[\]\n]{1,200}\]\(https?://[^()\s]{1,200}\)"
    r"|\\(?:text(?:bf|it|sc)|emph|underline)\{[^{}]{1,200}\}"
    rf"|{PLACEHOLDER}"
    r"|(?<!~)~~\w[^~\n]{0,200}(?<! )~~(?!~)"
    r"|\[sound:[^\[\]]{1,200}\]"
    r"|(?<!\w)__[^\W\d_](?:[^_\n]{0,200}[^\s_])?__(?!\w)"
    r"|(?<![\w/@#.-])_[^\W\d_][^_\n]{1,200}[^\s_]_(?!\w)"
    r"|<!--.{0,2000}?-->"
)
# Stars that found no partner. A footnote's are a pair too: first `Cost**`, and then `**See`.
_STARS = (
    r"\*\*\w[^*\n]{0,200} \*\*(?!\*)|(?<![\w*])\*(?:\* )?[^\W\d][^*\n]{0,200}(?<! )\*\*(?!\*)"
    r"|(?P<mark>(?<=[\w.)%])\*{2,3}(?![\w*]))|(?P<open>(?<![\w*])\*{2,3}[-+−]?\w{1,40})"
)
_BRACKETED = r"(?<![\[@\\])\[(?!sic\])([a-z][a-z_-]{1,30})\](?![({])"
_ICONS = ("credit", "click", "subroutine", "mana", "tap")  # as card databases write them


class Foreign(NamedTuple):
    """`kind` is the value of `markup` that reads the code. Else `replace` must: `meaning` is what
    to put for it, or None where only the designer can say. A tag `is_mentioned` where the
    text speaks of it, as a quiz about HTML does.
    """

    code: str
    kind: str = ""
    meaning: str | None = None
    is_mentioned: bool = False

    @property
    def hint(self) -> str:
        if self.is_mentioned:
            return "if it is meant to print, waive raw-markup; markup: [html] would leave it out"
        if self.code[0] == "*":
            return "put ** on both sides, touching the words; to print a star, write \\*"
        return f"{self._cure}; if it is meant to print, waive raw-markup"

    @property
    def _cure(self) -> str:
        if self.kind:
            return f"add markup: [{self.kind}] to game.yaml"
        if self.meaning is not None:
            meaning = self.meaning.replace("\n", "\\n")
            return f"add replace: {{'{self.code}': \"{meaning}\"}} to game.yaml"
        if re.fullmatch(MISTYPED, self.code):
            return MISTYPED_HINT
        if self.code[0] == "_":
            return "write **bold** or *italic*, with stars"
        icon = f'declare an icon, and add replace: {{"{self.code}": ":NAME:"}} to game.yaml'
        if re.fullmatch(rf"{_SYMBOLS}|\{{(\d+|X)\}}|{_BRACKETED}", self.code) and not self._is_tag:
            return icon
        if re.fullmatch(PLACEHOLDER, self.code):
            return f"for a value, write {{{{ NAME }}}} and add markup: [values]; or else {icon}"
        return "say what it stands for under replace in game.yaml, or rewrite it"

    @property
    def _is_tag(self) -> bool:
        return bool(re.fullmatch(rf"\[(?:{_FORUM_TAGS})\]", self.code))


def foreign_markup(text: str, icons: Container[str] = ()) -> Iterator[Foreign]:
    """Only what can hardly be meant to print: not `R&D`, `<d6>`, `[sic]` or `a < b`.

    `icons` are the names that the game declares.
    """
    if not SUSPECT.search(text):
        return
    from ppgen.game.html import ENTITY, TAG, is_entity, mentioned_tags

    lower, mentioned = text.lower(), mentioned_tags(text)
    for tag in re.findall(TAG, text, re.IGNORECASE):
        name = re.split(r"[\s/>]", tag.lstrip("</"))[0].lower()
        alone = tag[1] == "/" or "=" in tag or name == "br" or tag in ("<hr>", "<hr/>", "<hr />")
        if alone or tag in ("<li>", "<p>") or f"</{name}>" in lower:
            yield Foreign(tag, "html", is_mentioned=tag in mentioned)
    for entity in filter(is_entity, re.findall(ENTITY, text, re.IGNORECASE)):
        yield Foreign(entity, "html")
    for code in re.findall(r"\{\{\s*[^\W\d][^{}]{0,200}\}\}|\{%-? *(?:if|for) .{1,200}?%\}", text):
        yield Foreign(code, "values")
    for code in re.findall(rf"\[[^\[\]]{{1,200}}{SPAN_END}", text):
        if not re.search(r"\{(\d+|[A-Z])\}$", code):
            yield Foreign(code, "spans")
    for code in re.findall(_NEW_LINES, text):
        yield Foreign(code, meaning="" if code in ("_x000D_", "\\r") else "\n")
    for code in re.findall(r"(?:\\u[0-9a-fA-F]{4})+", text):
        yield Foreign(code)
    for found in re.finditer(MISTYPED, text):
        yield Foreign(found[found.lastgroup or 0])
    for cost in re.findall(rf"(?<!\{{){_SYMBOLS}", text[:5000]):
        yield from map(Foreign, re.findall(r"\{.*?\}", cost))
    for found in re.finditer(_OTHERS, text):
        if (name := (found[1] or "").lower()) in ("b", "i"):
            stars = "**" if name == "b" else "*"
            yield Foreign(found[0], meaning=stars)
            yield Foreign(f"[/{found[1]}]", meaning=stars)
        elif found[0].startswith("<!--"):
            yield Foreign(found[0], "html", is_mentioned=found[0] in mentioned)
        elif not re.fullmatch(TAG, found[0], re.IGNORECASE):
            yield Foreign(found[0])
    for found in re.finditer(_BRACKETED, text):
        if _is_icon(found, icons) and f"[/{found[1]}]" not in text:
            yield Foreign(found[0])
    has_footnote = False
    for found in re.finditer(_STARS, text):
        has_footnote = has_footnote or bool(found["mark"])
        if not (found["mark"] or (found["open"] and has_footnote)):
            yield Foreign(found[0])


def _is_icon(found: re.Match[str], icons: Container[str]) -> bool:
    """Not `a [noun]` to fill in, but `2[credit]`, `[elder_sign]` or `[action][action]`."""
    name, text = found[1], found.string
    return (
        name in icons
        or name in _ICONS
        or "_" in name
        or text[found.start() - 1 : found.start()].isdigit()
        or text.startswith(found[0], found.end())
    )


def keys_called_for(texts: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """The `markup` and the `replace` that a game with these cells should state."""
    cells = [(text, foreign) for text in texts for foreign in foreign_markup(text)]
    found = [foreign for _, foreign in cells]
    # A cell of nothing but <br> is how some programs export a blank.
    is_quiz = any(foreign.is_mentioned and foreign.code != text.strip() for text, foreign in cells)
    replace = {code: meaning for code, _, meaning, _ in found if meaning is not None}
    return sorted({foreign.kind for foreign in found} - {"", "html" if is_quiz else ""}), replace
