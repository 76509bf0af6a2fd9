"""`{{ templates }}` and bare expressions: compiled once, then evaluated for each row.

A plain name, which is most of what layouts hold, is looked up directly. Jinja is imported only
for the rest.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from ppgen.expr import bilingual
from ppgen.expr.bilingual import Reworded, Translatable, Translated
from ppgen.expr.values import Cell, Value, check_length
from ppgen.model import limits
from ppgen.model.columns import column_key
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, Place, Problem, Problems, error, placed, quoted, suggest
from ppgen.model.tree import Map, Scalar, Seq, Tree, scalar

Scope = dict[str, Value]

BUDGET = "_budget"  # the key under which a scope carries its Budget
CHANCE = "_seed"  # that of its seed, which is among the names of whatever draws on chance
MISSING = object()

_NAME = r"(?!(?:[Tt]rue|[Ff]alse|[Nn]one)\b)[^\W\d_]\w*"
_PLAIN = lazy_pattern(rf"\{{\{{\s*({_NAME})\s*\}}\}}")
_WHOLE = lazy_pattern(r"\s*\{\{((?:(?!\{\{|\}\}).)*)\}\}\s*", re.DOTALL)


class Budget:
    """The work left for the expressions of one piece, their random numbers and their warnings."""

    __slots__ = ("doubts", "steps", "streams")

    def __init__(self) -> None:
        self.steps = limits.EXPRESSION_STEPS
        self.streams: dict[str, Value] = {}
        self.doubts: dict[Hashable, Problem] = {}  # by cause

    def report(self, problems: Problems) -> None:
        for cause, doubt in self.doubts.items():
            problems.add(doubt, cause)

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise limits.exceeded("the work of the expressions", limits.EXPRESSION_STEPS, "steps")


class Listed(list[Value]):
    """A list as it was written in YAML, with the place of each item."""

    places: list[Place]


class Formula(NamedTuple):
    """`evaluate` raises BadValue. `names` are those that it reads from the scope.

    `tested` are the names that its own ifs take as truth values or numbers. `decisive` are those
    that a test of its result would take so.
    """

    evaluate: Callable[[Scope], Value]
    names: frozenset[str]
    place: Place
    doubts: tuple[Problem, ...] = ()
    tested: frozenset[str] = frozenset()
    decisive: frozenset[str] = frozenset()


def seeded(scope: Scope, *parts: object) -> Scope:
    """The scope, with random numbers that are its own for these parts."""
    return {**scope, CHANCE: "\n".join(map(str, (scope.get(CHANCE, ""), *parts)))}


def is_template(text: str) -> bool:
    return "{{" in text or "{%" in text


def template(source: Scalar) -> Formula:
    """Text with `{{ values }}` in it; evaluates to text, which is translated if it is Translatable.

    Raises InputError.
    """
    text = _bilingual_template(source)
    side = bilingual.words if isinstance(source, Translatable) else bilingual.original
    if not (lone := _PLAIN.fullmatch(source)):
        return text._replace(evaluate=lambda scope: side(text.evaluate(scope)))
    name = lone[1]

    def evaluate(scope: Scope) -> Value:
        """Most boxes show one cell as it is."""
        if type(cell := scope.get(name)) is Cell and len(cell) <= limits.EXPRESSION_SIZE:
            return str(cell)
        return side(text.evaluate(scope))

    return text._replace(evaluate=evaluate)


def _bilingual_template(source: Scalar) -> Formula:
    parts = _PLAIN.split(source)
    if any(is_template(literal) for literal in parts[::2]):
        from ppgen.expr.sandbox import compile_template

        return compile_template(source, source.place)

    def evaluate(scope: Scope) -> str:
        text = parts.copy()
        for index in range(1, len(parts), 2):
            text[index] = bilingual.as_text(look_up(scope, parts[index]))
        if sum(map(len, text)) > limits.EXPRESSION_SIZE:
            raise limits.exceeded("the text", limits.EXPRESSION_SIZE, "characters")
        return bilingual.joined(text)

    return Formula(evaluate, frozenset(parts[1::2]), source.place)


def expression(source: str, place: Place) -> Formula:
    """`cost > 2`, with or without its braces; evaluates to any value. Raises InputError."""
    whole = _WHOLE.fullmatch(source)
    code = (whole[1] if whole else source).strip()
    if re.fullmatch(r"\d{1,9}", code):
        return Formula(lambda scope: int(code), frozenset(), place)
    if re.fullmatch(_NAME, code):
        names = frozenset([code])
        return Formula(lambda scope: look_up(scope, code), names, place, decisive=names)
    if not whole and "{{" in re.sub(r"""'[^']*'|"[^"]*\"""", "", code):
        bare = re.sub(r"\{\{\s*|\s*\}\}", "", code)
        message = f"{quoted(code, 60)} is an expression already, and takes no {{{{ }}}} inside"
        raise error("bad-expression", message, place, f"drop the braces: {bare[:200]}")
    from ppgen.expr.sandbox import compile_expression

    return compile_expression(code, place)


def structure(tree: Tree) -> Formula:
    """YAML with templates in it. A lone `"{{ x }}"` keeps the kind of x, such as a list."""
    if isinstance(tree, Reworded):
        own, other = structure(scalar(tree, tree.place)), structure(tree.translation)
        return Formula(
            lambda scope: bilingual.translated(own.evaluate(scope), other.evaluate(scope)),
            own.names | other.names,
            tree.place,
        )
    if isinstance(tree, Scalar):
        if _WHOLE.fullmatch(tree):
            return expression(tree, tree.place)
        text = _bilingual_template(tree)
        return text._replace(evaluate=lambda scope: bilingual.as_cell(text.evaluate(scope)))
    parts = [structure(item) for item in (tree if isinstance(tree, Seq) else tree.values())]
    keys = [Cell(key) for key in tree] if isinstance(tree, Map) else None

    def evaluate(scope: Scope) -> Value:
        values = [part.evaluate(scope) for part in parts]
        check_size(values, scope[BUDGET])
        if keys is not None:
            return dict(zip(keys, values, strict=True))
        listed = Listed(values)
        listed.places = [part.place for part in parts]
        return listed

    names = frozenset().union(*(part.names for part in parts))
    tested = frozenset().union(*(part.tested for part in parts))
    return Formula(evaluate, names, tree.place, tested=tested)


def check_size(value: Value, budget: Budget) -> None:
    """Refuses a value that would be too large to walk, however much of it is shared."""
    pending, size, steps = [value], 0, 0
    while pending:
        item = pending.pop()
        steps += 1
        if isinstance(item, str | list | tuple | dict | range):
            size += max(len(item), len(item.words)) if isinstance(item, Translated) else len(item)
            check_length(size)
        if isinstance(item, list | tuple | dict):
            pending += item.values() if isinstance(item, dict) else item
    budget.spend(steps + size // 100)


def find(scope: Mapping[str, Value], name: str) -> Value:
    """The value, or MISSING. A column answers to its name in any letter case."""
    value = scope.get(name, MISSING)
    return scope.get(column_key(name), MISSING) if value is MISSING else value


def look_up(scope: Scope, name: str) -> Value:
    value = find(scope, name)
    if value is MISSING:
        raise unknown_name(name, scope)
    return value


def unknown_name(name: str, among: Mapping[str, Value]) -> BadValue:
    known = [str(key) for key in among if key not in (BUDGET, CHANCE)]
    hint = suggest(name, known, f"the names here are {', '.join(known[:30])}")
    return BadValue(f"there is no column or value named {quoted(name)}", hint, "unknown-field")


def value_now(formula: Formula, scope: Scope, problems: Problems | None = None) -> Value:
    """Evaluates a formula that belongs to no piece. Raises InputError.

    Where the result may be printed, give `problems` for its warnings.
    """
    with placed(formula.place):
        value = formula.evaluate({**scope, BUDGET: (budget := Budget())})
    if problems is not None:
        budget.report(problems)
    return value
