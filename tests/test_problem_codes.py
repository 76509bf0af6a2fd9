"""A user can look up every code that ppgen prints, and the manual lists no other."""

import ast
import re
from functools import cache

from examples import ROOT

PAGE = ROOT / "docs/reference/problems.md"
# What takes a code as its first argument. A Problem and a Doubt have their severity before it.
REPORTERS = {"error", "warn", "note", "Flaw", "_flaw", "_query", "ask", "say"}
POSITIONS = dict.fromkeys(REPORTERS, 0) | {"Problem": 1, "Doubt": 1, "BadValue": 2}
CODE = r"[a-z][a-z0-9]*(?:-[a-z]+)*"


@cache
def sources():
    return [path.read_text("utf-8") for path in (ROOT / "generator/ppgen").rglob("*.py")]


def reported():
    """The codes that are written out where a problem is made. A few others come by a variable."""
    for source in sources():
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
                stated = [keyword.value for keyword in call.keywords if keyword.arg == "code"]
                if name in POSITIONS:
                    stated += call.args[POSITIONS[name] :][:1]
                texts = (each.value for each in stated if isinstance(each, ast.Constant))
                yield from (text for text in texts if re.fullmatch(CODE, str(text)))


def listed():
    """Each code of the page's tables, with the rest of its row."""
    rows = re.findall(r"(?m)^\| (`.*?`) \| (.*) \|$", PAGE.read_text("utf-8"))
    return {code: rest for codes, rest in rows for code in re.findall(f"`({CODE})`", codes)}


def test_every_code_is_listed():
    codes = set(reported())
    assert len(codes) > 150
    assert sorted(codes - set(listed())) == []


def test_every_listed_code_exists():
    whole = "".join(sources())
    assert [code for code in listed() if f'"{code}"' not in whole] == []


def test_a_code_that_has_only_a_link_is_on_that_page():
    for code, rest in listed().items():
        if link := re.fullmatch(r"\[[^]]+\]\(([^)#]+)[^)]*\)", rest):
            assert re.search(rf"[`[]{code}[]`]", (PAGE.parent / link[1]).read_text("utf-8")), code
