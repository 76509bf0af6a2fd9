"""The text of a rules file, made ready for the Markdown parser. Every line keeps its number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ppgen.expr.expression import Scope, is_template, value_now
from ppgen.model.problems import Place, Problems

# Noncharacters. A command becomes a heading that starts with COMMAND, because a heading ends any
# list or paragraph before it. ADDED is a line break that the file lacks, and JOINED cancels the
# line break after it.
COMMAND, ADDED, JOINED = "\ufdd0", "\ufdd1", "\ufdd2"

# A closed fence, or code within a line. Nothing in it is a comment, a command or a tag.
CODE = r"^```[^`\n]*\n(?:(?!```).*\n)*+```[ \t]*$|`[^`\n]{1,200}`"
_COMMAND = (
    r"^ {0,3}(?:\\(?P<name>pagebreak|newpage|columnbreak|toc|components|span|index(?: .*)?)"
    r"|<!--\s*page-?break\s*-->)[ \t]*$"
)
_SPECIAL = re.compile(rf"(?P<code>{CODE})|{_COMMAND}|(?P<comment><!--)", re.M)
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n)+---\n")
_SPACES = "\xa0\u2002-\u200a\u202f\u3000"
# Word processors put a no-break space after a heading's sign or a list's number.
_SIGN = re.compile(rf"^([ \t>]*(?:#{{1,6}}|[-*+]|\d{{1,9}}[.)]))[{_SPACES}][ {_SPACES}]*", re.M)
_INDENT = re.compile(rf"^[ \xa0]++(?=(?:[-*+]|\d{{1,9}}[.)])[ {_SPACES}])", re.M)


class Numbered(NamedTuple):
    """Text, and the line of the file that each of its lines comes from."""

    text: str
    numbers: Sequence[int]

    def settled(self) -> "Numbered":
        """With ADDED and JOINED carried out."""
        lines: list[str] = []
        numbers: list[int] = []
        is_joined = False
        for line, number in zip(self.text.split("\n"), self.numbers, strict=False):
            parts = line.replace(JOINED, "").split(ADDED)
            if is_joined:
                lines[-1] += parts.pop(0)
            lines += parts
            numbers += [number] * len(parts)
            is_joined = line.endswith(JOINED)
        return Numbered("\n".join(lines), numbers)


def without_comments(source: str, file: str, problems: Problems) -> str:
    """Blanks out comments and front matter, and marks the commands."""
    source = re.sub("[\0\ufdd0-\ufdd5]", "", source)
    if front := _FRONT_MATTER.match(source):
        source = "\n" * front[0].count("\n") + source[front.end() :]
        message = "the lines between the two --- are taken for front matter, and are not printed"
        problems.note("unprinted-text", message, Place(file, 1), "to print them, remove the ---")
    kept, done, last_end = [], 0, source.rfind("-->")
    while found := _SPECIAL.search(source, done):
        kept.append(source[done : found.start()])
        done = found.end()
        if found["code"] or (found["comment"] and done > last_end):
            kept.append(found[0])
        elif found["comment"]:
            done = source.index("-->", done) + 3
            before, after = source[max(0, found.start() - 500) : found.start()], source[done:][:500]
            blank, skip = _in_place_of_comment(before, found.string[found.start() : done], after)
            kept.append(blank)
            done += skip
        else:
            kept.append(f"# {COMMAND}{found['name'] or 'pagebreak'}" + "\n" * found[0].count("\n"))
    return "".join(kept) + source[done:]


def _in_place_of_comment(before: str, comment: str, after: str) -> tuple[str, int]:
    """What stands for it, and how much of what follows goes with it.

    On lines of its own it is a blank line, except in a table, which a blank line would end.
    """
    above, _, left = before.rpartition("\n")
    right, _, below = after.partition("\n")
    breaks = comment.count("\n")
    if left.strip() or right.strip():
        return f"{JOINED}\n" * breaks, 0
    if above.rstrip().endswith("|") and below.lstrip().startswith("|"):
        return f"{JOINED}\n" * breaks + JOINED, len(right)
    return "\n" * breaks, 0


def filled_in(source: str, file: str, scope: Scope, problems: Problems) -> Numbered:
    """The Markdown with the game's values put in."""
    numbers = list(range(1, source.count("\n") + 2))
    if is_template(source):
        from ppgen.expr.sandbox import LINE_MARK, compile_template

        formula = compile_template(source, Place(file), mark_lines=True)
        for doubt in formula.doubts:
            problems.add(doubt)
        marked = value_now(formula, scope, problems)
        numbers = []
        for line in marked.split("\n"):
            marks = LINE_MARK.findall(line)
            numbers.append(int(marks[-1]) if marks else numbers[-1] if numbers else 1)
        source = LINE_MARK.sub("", marked)
    source = _INDENT.sub(lambda indent: " " * len(indent[0]), source)
    return Numbered(_SIGN.sub(r"\1 ", source), numbers).settled()
