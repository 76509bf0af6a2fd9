"""Jinja, held to an allow-list and a budget: its own sandbox bounds neither time nor memory."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any, NoReturn

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2 import pass_context as with_context
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from ppgen.expr import conditions, filters
from ppgen.expr.bilingual import as_text, in_both, joined, joined_words
from ppgen.expr.expression import (
    BUDGET,
    CHANCE,
    MISSING,
    Formula,
    Scope,
    check_size,
    find,
    unknown_name,
)
from ppgen.expr.functions import BY_CHANCE, FUNCTIONS, LIST_FILTERS, Variables
from ppgen.expr.values import (
    Cell,
    NamedRows,
    Value,
    as_number,
    items_of,
    like,
    need_number,
    printed,
)
from ppgen.model import limits
from ppgen.model.problems import BadValue, InputError, Place, Problem, error, quoted, suggest
from ppgen.model.span import MISTYPED, MISTYPED_HINT

# Stands before each source line of a rules file, with its number, so that places survive loops.
LINE_MARK = re.compile("\0(\\d+)\0")

_PLACE = "_place"  # the key under which a context carries its formula's place
_ALLOWED = """Template Output TemplateData If For Assign Name Const List Tuple Dict Pair Keyword
CondExpr Filter Test Call Getitem Getattr Slice Concat Compare Operand Add Sub Mul Div FloorDiv Mod
Pow And Or Not Neg Pos EnvironmentAttribute NSRef""".split()  # noqa: SIM905
_TEXT_METHODS = ("upper", "lower", "title", "strip", "startswith", "endswith")
_OF_THE_UNDEFINED = ("default", "defined", "undefined")
_FILTERS = filters.FILTERS | LIST_FILTERS
_ORDERINGS = {"lt": "lt", "lteq": "le", "gt": "gt", "gteq": "ge"}
_LOOP_FACTS = ("index", "index0", "revindex", "first", "last", "length")


class _Absent(StrictUndefined):
    """Fails on any use but `is defined` and `default`."""

    __slots__ = ("fault",)
    fault: Callable[[], BadValue]

    def __init__(self, *args: Any, **keywords: Any) -> None:
        super().__init__(*args, **keywords)
        self._undefined_exception = lambda message: self.fault()  # type: ignore[assignment]
        self.fault = lambda: BadValue(self._undefined_message, "check that the list is not empty")


def _absent(fault: Callable[[], BadValue]) -> _Absent:
    absent = _Absent()
    absent.fault = fault
    return absent


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(filters.OPERATORS)
    intercepted_unops = frozenset("+-")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return _weighed(context, filters.calculate(operator, left, right, partial(_doubt, context)))

    def call_unop(self, context: Context, operator: str, arg: Any) -> Any:
        return like(-need_number(arg) if operator == "-" else need_number(arg), arg)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Reaches the parts of data, and never an attribute of Python's."""
        if isinstance(obj, Undefined):
            return obj
        if isinstance(obj, dict):
            return _entry(obj, argument)
        if isinstance(obj, Variables):
            return _entry(obj._Namespace__attrs, argument)
        if isinstance(obj, NamedRows) and (isinstance(argument, str) or obj.is_numbered):
            try:
                return obj.named(printed(argument))
            except BadValue as fault:
                return _absent(partial(BadValue, fault.message, fault.hint, fault.code))
        if isinstance(obj, LoopContext) and argument in _LOOP_FACTS:
            return getattr(obj, argument)
        if isinstance(obj, str) and argument in _TEXT_METHODS:
            return partial(_text_method, obj, str(argument))
        index = as_number(argument)
        is_sequence = isinstance(obj, list | tuple | str | range)
        if is_sequence and isinstance(index, int) and -len(obj) <= index < len(obj):
            return obj[index]
        message = f"{quoted(printed(obj))} has no part {quoted(printed(argument))}"
        return _absent(lambda: BadValue(message, "lists count from 0"))

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute)


def _doubt(context: Context, problem: Problem) -> None:
    problem = problem if problem.place else replace(problem, place=context[_PLACE])
    context[BUDGET].doubts.setdefault((problem.hint, problem.place), problem)


@in_both
def _text_method(text: str, name: str, *arguments: Value) -> Value:
    return getattr(text, name)(*arguments)


def _entry(mapping: dict[Any, Value], key: Value) -> Value:
    value = find(mapping, printed(key))
    if value is MISSING and (number := as_number(key)) is not None:
        value = mapping.get(number, mapping.get(str(number), MISSING))
    if value is MISSING and key in ("items", "keys", "values"):
        return lambda: list(getattr(mapping, key)())
    return _absent(lambda: unknown_name(printed(key), mapping)) if value is MISSING else value


@with_context
def _weighed(context: Context, value: Value) -> Value:
    check_size(value, context[BUDGET])
    return value


@with_context
def _charged(context: Context, value: Value) -> Value:
    """Charges for one pass over the value. A lazy result becomes a list, item by item."""
    budget = context[BUDGET]
    if isinstance(value, Iterator):
        return [_charged(context, filters.known(item)) for item in value]
    if isinstance(value, str):
        check_size(value, budget)
    else:
        budget.spend(1 + (len(value) if isinstance(value, list | tuple | dict | range) else 0))
    return value


@with_context
def _turns(context: Context, value: Value, body: int) -> Value:
    items = items_of(value)
    context[BUDGET].spend(len(items) * (1 + body // 10))
    return items


def _known(value: Value, word: str = "") -> Value:
    """`word` is the name, where it may be text that lacks its quotes."""
    try:
        return filters.known(value)
    except BadValue as fault:
        if not word:
            raise
        advice = f'put text in quotes: "{word}"'
        is_near = fault.hint.startswith("did you mean")
        hint = f"{fault.hint} Else {advice}" if is_near else f"{advice}; {fault.hint}"
        raise BadValue(fault.message, hint, fault.code) from None


def _concatenated(parts: list[Value]) -> str:
    return joined([_shown(part) for part in parts])


def _slice_bound(value: Value) -> int:
    return int(need_number(value))


def _shown(value: Value) -> str:
    """`a if b` with no else gives Jinja's lenient Undefined, which prints as nothing."""
    return "" if type(value) is Undefined else as_text(value)


@cache
def _environment() -> _Sandbox:
    sandbox = _Sandbox(
        undefined=_Absent,
        finalize=_shown,
        optimized=False,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        comment_start_string="{#!",  # so that a Markdown `{#anchor}` is plain text
    )
    guards = (_weighed, _charged, _turns, _known, _concatenated, _slice_bound)
    sandbox.filters = _FILTERS | {guard.__name__: guard for guard in guards}
    sandbox.extend(**{f"function_{name}": function for name, function in FUNCTIONS.items()})
    sandbox.tests = dict(filters.TESTS)
    sandbox.globals = {}
    return sandbox


class _Guard(NodeTransformer):
    """Refuses what is not allowed, and wraps whatever can grow or loop in a check."""

    def __init__(self, mark_lines: bool) -> None:
        self.mark_lines = mark_lines
        self.names: set[str] = set()
        self.depth = 0

    def generic_visit(self, node: Any, *args: Any, **keywords: Any) -> Any:
        self._check(node)
        # A column named range, which many games have, must not disable `range(n)`.
        called = getattr(node.node, "name", "") if isinstance(node, nodes.Call) else ""
        if called in FUNCTIONS and isinstance(node.node, nodes.Name):
            node.node = nodes.EnvironmentAttribute(f"function_{called}", lineno=node.lineno)
        if called in BY_CHANCE or (isinstance(node, nodes.Filter) and _draws(node)):
            self.names.add(CHANCE)
        self.depth += 1
        if self.depth > limits.NESTING:
            raise limits.exceeded("the expression's nesting", limits.NESTING, "levels")
        node = super().generic_visit(node)
        self.depth -= 1
        _require_operands(node)
        match node:
            case nodes.Name():
                self.names.add(node.name)
            case nodes.TemplateData() if self.mark_lines:
                lines = enumerate(node.data.split("\n"), node.lineno)
                node.data = "\n".join(f"\0{number}\0{text}" for number, text in lines)
            case nodes.For():
                body = nodes.Const(sum(1 for _ in node.find_all(nodes.Node)))
                node.iter = _through("_turns", node.iter, body)
            case nodes.Slice():
                ends = (node.start, node.stop, node.step)
                node.start, node.stop, node.step = (e and _through("_slice_bound", e) for e in ends)
            case nodes.Operand():
                node.expr = _through("_charged", node.expr)
            case nodes.Compare() if all(operand.op in _ORDERINGS for operand in node.ops):
                return _as_tests(node)
            case nodes.Concat():
                parts = nodes.List(node.nodes, lineno=node.lineno)
                return _through("_weighed", _through("_concatenated", parts))
            case nodes.Filter() if node.node:
                node.node = _through("_charged", node.node)
                return _through("_charged", node)
            case nodes.Call() | nodes.Getitem():
                return _through("_charged", node)
            case nodes.List() | nodes.Dict() | nodes.Tuple(ctx="load"):
                return _through("_weighed", node)
        return node

    def _check(self, node: Any) -> None:
        kind = type(node).__name__
        if kind not in _ALLOWED or getattr(node, "recursive", False):
            _refuse(f"{kind.lower()} is not available in a game; if, for and set are", node)
        if isinstance(node, nodes.Name | nodes.NSRef) and node.name.startswith("_"):
            _refuse("a name cannot start with _", node)
        if isinstance(node, nodes.Const) and abs(as_number(node.value) or 0) > filters.LARGEST:
            raise limits.exceeded("a number", filters.LARGEST, "in size")
        if isinstance(node, nodes.Filter | nodes.Test):
            known = _FILTERS if isinstance(node, nodes.Filter) else filters.TESTS
            if node.name not in known:
                hint = suggest(node.name, sorted(known))
                raise BadValue(f"there is no {kind.lower()} {quoted(node.name)}", hint)


def _draws(node: nodes.Filter) -> bool:
    mapped = getattr(node.args[0], "value", "") if node.name == "map" and node.args else ""
    return node.name in BY_CHANCE or mapped in BY_CHANCE


def _as_tests(node: nodes.Compare) -> nodes.Expr:
    """`a < b` as `a is lt b`, which checks that the two can be compared. A chain stays as it is."""
    if len(node.ops) > 1:
        return node
    name, other = _ORDERINGS[node.ops[0].op], node.ops[0].expr
    return nodes.Test(node.expr, name, [other], [], None, None, lineno=node.lineno)


def _lost_sets(tree: nodes.Template, place: Place, by_line: bool) -> Iterator[Problem]:
    """A `set` in a loop lasts for one turn, though the name is set before it and read after it."""
    names = list(tree.find_all(nodes.Name))
    order = {id(name): index for index, name in enumerate(names)}
    for loop in tree.find_all(nodes.For):
        within = [order[id(name)] for name in loop.find_all(nodes.Name)]
        for target in (assign.target for assign in loop.find_all(nodes.Assign)):
            if not isinstance(target, nodes.Name):
                continue
            before = any(n.name == target.name and n.ctx == "store" for n in names[: min(within)])
            after = next((n for n in names[max(within) + 1 :] if n.name == target.name), None)
            if before and after and after.ctx == "load":
                message = f"{quoted(target.name)} is set inside a loop, and is as it was after it"
                hint = "write {% set ns = namespace(x=0) %} before the loop, and set ns.x within it"
                at = Place(place.file, target.lineno) if by_line else place
                yield Problem("warning", "lost-set", message, at, hint)
                return


def _require_operands(node: nodes.Node) -> None:
    """Makes an undefined name fail wherever it is an operand, an argument or an item."""

    def word(operand: nodes.Expr) -> nodes.Expr:
        name = operand.name if isinstance(operand, nodes.Name) else ""
        return _required(operand, nodes.Const(name))

    match node:
        case nodes.Filter() | nodes.Test() if node.name in _OF_THE_UNDEFINED:
            pass
        case nodes.Filter() | nodes.Test() | nodes.Call():
            node.node = node.node and _required(node.node)
            node.args = [word(argument) for argument in node.args]
            for keyword in node.kwargs:
                keyword.value = word(keyword.value)
        case nodes.Compare():
            node.expr = _required(node.expr)
        case nodes.Operand():
            node.expr = word(node.expr)
        case nodes.BinExpr() if node.operator in filters.OPERATORS:
            node.left, node.right = _required(node.left), _required(node.right)
        case nodes.Getitem() if not isinstance(node.arg, nodes.Slice):
            node.arg = word(node.arg)
        case nodes.List() | nodes.Tuple(ctx="load"):
            node.items = [word(item) for item in node.items]
        case nodes.Pair():
            node.key, node.value = word(node.key), word(node.value)


def _required(node: nodes.Expr, *word: nodes.Expr) -> nodes.Expr:
    is_sure = isinstance(node, nodes.Const | nodes.Add | nodes.Sub | nodes.Mul | nodes.Div)
    return node if is_sure else _through("_known", node, *word)


def _refuse(message: str, node: nodes.Node) -> NoReturn:
    raise TemplateSyntaxError(message, node.lineno or 1)


def _through(guard: str, node: nodes.Node, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(node, guard, list(arguments), [], None, None, lineno=node.lineno)


def compile_template(source: str, place: Place, mark_lines: bool = False) -> Formula:
    """With `mark_lines`, the result holds LINE_MARKs, and faults are InputErrors at their line.

    Without, it keeps both languages.
    """
    code, names, doubts, tested, _ = _compile(source, place, mark_lines)
    limit = 3 * limits.RULES_BYTES if mark_lines else limits.EXPRESSION_SIZE

    def render(context: Context) -> str:
        parts: list[str] = []
        size = 0
        try:
            for part in _explained(code.root_render_func(context)):
                parts.append(part)
                if (size := size + len(part)) > limit:
                    raise limits.exceeded("the text", limit, "characters")
        except BadValue as fault:
            if not mark_lines:
                raise
            marks = LINE_MARK.findall("".join(parts))
            raise InputError(fault.at(Place(place.file, int(marks[-1]) if marks else 1))) from None
        return joined_words(parts, limit=limit) if mark_lines else joined(parts)

    def evaluate(scope: Scope) -> str:
        return render(_context(code, names, scope, source, place))

    return Formula(evaluate, names, place, doubts, tested)


def compile_expression(source: str, place: Place) -> Formula:
    code, names, _, tested, decisive = _compile(source, place, is_expression=True)

    def evaluate(scope: Scope) -> Value:
        context = _context(code, names, scope, source, place)
        for _ in _explained(code.root_render_func(context)):
            pass
        result = context.vars["result"]
        return Cell(_shown(result)) if isinstance(result, Undefined) else result

    return Formula(evaluate, names, place, (), tested, decisive)


def _as_assignment(tree: nodes.Template) -> nodes.Template:
    output = tree.body[0]
    if len(tree.body) > 1 or not isinstance(output, nodes.Output) or len(output.nodes) > 1:
        _refuse("it must be one expression, without {{ }} inside", tree)
    result = nodes.Assign(nodes.Name("result", "store"), output.nodes[0], lineno=1)
    return nodes.Template([result], lineno=1)


def _compile(
    shown: str, place: Place, mark_lines: bool = False, is_expression: bool = False
) -> tuple[Any, frozenset[str], tuple[Problem, ...], frozenset[str], frozenset[str]]:
    """The code, and a Formula's names, doubts, tested and decisive."""
    source, guard = f"{{{{ {shown} }}}}" if is_expression else shown, _Guard(mark_lines)
    try:
        if len(source) > limits.RULES_BYTES:
            raise limits.exceeded("the template", limits.RULES_BYTES, "characters")
        if (size := _code_size(source)) > limits.EXPRESSION_SIZE // 2:
            raise limits.exceeded(f"the code ({size:,})", limits.EXPRESSION_SIZE // 2, "characters")
        tree = _environment().parse(source)
        doubts = tuple(_lost_sets(tree, place, mark_lines)) if "set" in source else ()
        taken = conditions.tested(tree), conditions.decisive(tree)
        tree = guard.visit(tree)
        tree = _as_assignment(tree) if is_expression else tree
        return _environment().from_string(tree), frozenset(guard.names), doubts, *taken
    except BadValue as fault:
        raise InputError(fault.at(place)) from None
    except TemplateSyntaxError as failure:
        if mark_lines:
            place, shown = Place(place.file, failure.lineno), source.split("\n")[failure.lineno - 1]
        hint = "compare with ==, put text in quotes, and write a column Card Name as card_name"
        if not is_expression and re.search(MISTYPED, (shown or source)[:2000]):
            hint = MISTYPED_HINT
        message = f"cannot read {quoted(shown or source, 60)}: {failure.message}"
        raise error("bad-expression", message, place, hint) from None
    except (RecursionError, SyntaxError, ValueError, MemoryError):
        too_deep = limits.exceeded("the expression's nesting", limits.NESTING, "levels")
        raise InputError(too_deep.at(place)) from None


def _code_size(source: str) -> int:
    """The characters between the braces, which are what takes time to compile."""
    opened = re.split(r"\{[{%]", source)[1:]
    return sum(len(re.split(r"[}%]\}", part, maxsplit=1)[0]) for part in opened)


def _context(code: Any, names: frozenset[str], scope: Scope, source: str, place: Place) -> Any:
    known = {BUDGET: scope[BUDGET], _PLACE: place}
    for name in names:
        value = find(scope, name)
        known[name] = _absent(partial(unknown_name, name, scope)) if value is MISSING else value
    if CHANCE in names:
        known[CHANCE] = f"{scope.get(CHANCE, '')}\n{source}"
    known[BUDGET].spend(1)
    return code.new_context(known, shared=True)


def _explained(parts: Iterator[str]) -> Iterator[str]:
    try:
        yield from parts
    except ZeroDivisionError:
        raise BadValue("it divides by zero", "test the divisor with if first") from None
    except OverflowError:
        raise limits.exceeded("a number", filters.LARGEST, "in size") from None
    except (TemplateError, TypeError, ValueError, AttributeError, ArithmeticError) as failure:
        hint = "check that each value is of the kind that the operator or filter takes"
        raise BadValue(f"it cannot be worked out: {failure}", hint, "bad-expression") from None
