"""A hostile game is refused, with the limit named, under caps on processor time and memory."""

import subprocess
import sys

import pytest

from building import one_card

pytest.importorskip("resource")


def text(code):
    return one_card(f'{{text: "{code}"}}'), {}


def doubling(line):
    return "".join(line.format(n=n + 1, m=n) for n in range(45))


GAMES = {
    "copies": (one_card("{}", "count: 100001"), {}),
    "combinations": (one_card("{}", "combine: {a: range(999), b: range(999), c: range(999)}"), {}),
    "aliases": ("values:\n  v0: &v0 [a, a]\n" + doubling("  v{n}: &v{n} [*v{m}, *v{m}]\n"), {}),
    "values": (
        "values:\n  v0: [a]\n" + doubling('  v{n}: ["{{{{ v{m} }}}}", "{{{{ v{m} }}}}"]\n'),
        {},
    ),
    "long-yaml": (one_card("{}", "data: a.yaml"), {"a.yaml": "- a\n" * 2_000_000}),
    "nesting": ("values: " + "[" * 5000 + "]" * 5000, {}),
    "recursion": (one_card("a"), {"layouts/a.yaml": "column: [{use: a}, {use: a}]"}),
    "chain": (one_card("a0"), {f"layouts/a{n}.yaml": f"use: a{n + 1}" for n in range(300)}),
    "fan-out": (
        one_card("a0"),
        {f"layouts/a{n}.yaml": f"layers: [{{use: a{n + 1}}}, {{use: a{n + 1}}}]" for n in range(22)}
        | {"layouts/a22.yaml": "fill: red"},
    ),
    "loops": (
        one_card("{row: [{for: a in range(9999), row: [{for: b in range(9999)}]}]}", "count: 9999"),
        {},
    ),
    "power": text("{{ 9 ** (9 ** 9) }}"),
    "repeat": text("{{ 'x' * 10 ** 10 }}"),
    "range": text("{{ range(10 ** 9) | list }}"),
    "turns": text("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}"),
    "set": text("{% set a = 'xx' %}" + "{% set a = a ~ a %}" * 45),
    "replace": text("{{ (['x' * 9999] * 9) | map('replace', 'x', 'x' * 9999) | list }}"),
    "join": text("{{ range(9999) | join('x' * 99999) }}"),
    "brackets": text("{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}"),
    "text": text("word " * 100_000),
    "rules": (
        "components: {book: {size: a6, rules: r.md}}",
        {"r.md": "{% for a in range(9999) %}{% for b in range(9999) %}x{% endfor %}{% endfor %}"},
    ),
    "quotes": ("components: {book: {size: a6, rules: r.md}}", {"r.md": ">" * 5000 + " deep"}),
    "emphasis": (
        "components: {book: {size: a6, rules: r.md}}",
        {"r.md": "*a " * 2000 + "b" + " c*" * 2000},
    ),
}


CAPPED = """
import resource, runpy, sys
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
runpy.run_module("ppgen", run_name="__main__")
"""


@pytest.mark.parametrize("name", GAMES)
def test_refused(make_game, tmp_path, name):
    arguments = "build", make_game(*GAMES[name]), "--out", tmp_path / "out"
    result = subprocess.run(
        [sys.executable, "-c", CAPPED, *arguments], capture_output=True, text=True
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr[-500:]
    assert "is over the limit of" in result.stderr
