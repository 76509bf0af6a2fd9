"""A layout and a row become a tree of Boxes: loops run, conditions tested, values filled in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ppgen.expr.expression import MISSING, Formula, Scope, find
from ppgen.expr.values import Value, items_of
from ppgen.game.library import Library
from ppgen.game.look import LOOK, Look
from ppgen.game.maps import OPTIONS, ROWS
from ppgen.game.nodes import NO_KEYS, Node, StatedKeys
from ppgen.layout.cells import PLANS
from ppgen.layout.context import FaceContext
from ppgen.model import limits
from ppgen.model.face import Item
from ppgen.model.problems import BadValue, InputError, quoted, suggest
from ppgen.model.span import Span
from ppgen.model.units import pixels_at
from ppgen.text.shaping import ShapedParagraph

if TYPE_CHECKING:
    from ppgen.layout.cells.plan import Plan


@dataclass(slots=True, eq=False, repr=False)
class Box:
    """`value` is its text or its image's name. Boxes with one `variant` share a node and a Look.

    `painted` keeps the last result of a box that many faces share, if that had no problem: where
    it lay, among which obstacles, whether it strayed, and its items. A text keeps its `spans`.
    A `plan` has the cell of each child.
    """

    node: Node
    variant: int
    look: Look
    value: str
    children: list["Box"]
    painted: tuple[object, object, bool, list[Item]] | None = None
    plan: "Plan | None" = None
    spans: list[Span] | None = None
    shaped: list[ShapedParagraph] | None = None


class Expander:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._base = library.styles.get("default", NO_KEYS)
        self._constant: dict[Node, tuple[list[Box], int]] = {}
        self._looks: dict[tuple[object, ...], tuple[int, Look]] = {}
        self._fixed_looks: dict[Node, tuple[int, Look]] = {}
        # A cost or an icon recurs all through a deck. As one Box, it is painted once.
        self._shared: dict[tuple[object, ...], Box] = {}

    def forget(self) -> None:
        self._shared.clear()

    def expand(self, node: Node, scope: Scope, face: FaceContext, depth: int = 0) -> list[Box]:
        """A node gives no box, one, or with `for` many. A faulty one is reported and gives none."""
        try:
            if known := self._constant.get(node):
                face.spend(known[1])
                return known[0]
            before = face.boxes
            boxes = self._expand(node, scope, face, depth, ())
        except BadValue as fault:
            face.report(fault, node.place)
            return []
        except _Reported:
            return []
        if node.names is not None and not node.names and face.problems.is_empty:
            self._constant[node] = boxes, face.boxes - before
        return boxes

    def _expand(
        self,
        node: Node,
        scope: Scope,
        face: FaceContext,
        depth: int,
        users: tuple[tuple[Node, Scope], ...],
    ) -> list[Box]:
        """`users` are the boxes that `use` this one, whose own settings win over its."""
        if depth > limits.NESTING:
            raise _too_deep(node, face)
        boxes: list[Box] = []
        for own in _turns(node, scope, face) if node.loop else (scope,):
            face.spend(1)
            if node.condition and not _evaluate(node.condition, own, face):
                continue
            inner = own
            if node.bindings:
                inner = _with_bindings(node, own, face)
            value = _evaluate(node.value, inner, face) if node.value else ""
            if node.kind == "use":
                with _blaming(node.value, face, value):
                    used = node.used or self.library.layout(value, face.problems)
                face.layouts.append(value)
                try:
                    boxes += self._expand(used, inner, face, depth + 1, ((node, inner), *users))
                finally:
                    face.layouts.pop()
                continue
            fixed = None if users else self._fixed_looks.get(node)
            box = Box(node, *(fixed or self._look(((node, inner), *users), face)), value, [])
            for child in node.children:
                box.children += self.expand(child, inner, face, depth + 1)
            if node.options:
                self._fill_cells(box, inner, face, depth + 1)
            else:
                box = self._shared.setdefault((box.variant, value, *box.children), box)
            boxes.append(box)
        return boxes

    def _fill_cells(self, box: Box, scope: Scope, face: FaceContext, depth: int) -> None:
        from ppgen.layout.cells.plan import Settings, at_row, located

        assert box.node.options
        (formulas, parts), declared = box.node.options, OPTIONS[box.node.kind]
        values = {name: key.parser(key.default) for name, key in declared.items() if key.default}
        rows, cells = {}, []
        with pixels_at(self.library.dpi):
            for name, formula in formulas.items():
                found = _evaluate(formula, scope, face)
                with _blaming(formula, face):
                    if declared[name].parser is ROWS:
                        rows[name] = located(found, formula.place, self.library.tables)
                    elif found.strip():
                        values[name] = declared[name].parser(found)
            plan = PLANS[box.node.kind](Settings(values, rows, parts, face.problems, face.spend))
        for cell in plan.cells:
            with at_row(face, cell.row):
                made = self.expand(parts[cell.part], scope | cell.names, face, depth)
            box.children += made
            cells += [cell] * len(made)
        box.plan = plan._replace(cells=cells)

    def _look(self, chain: tuple[tuple[Node, Scope], ...], face: FaceContext) -> tuple[int, Look]:
        key: list[object] = []
        layers = [(self._base, chain[0][1])]
        for node, scope in chain:
            key.append(node)
            if node.style:
                key.append(name := _evaluate(node.style, scope, face))
                with _blaming(node.style, face, name):
                    layers.append((self._style(name), scope))
            layers.append((node.stated, scope))
        texts = [
            {name: _evaluate(formula, scope, face) for name, formula in settings.varying.items()}
            if settings.varying
            else _NOTHING
            for settings, scope in layers
        ]
        key += [text for stated in texts for text in stated.values()]
        known = self._looks.get(tuple(key))
        if known is None:
            look = self._read([stated for stated, _ in layers], texts, face)
            known = self._looks[tuple(key)] = len(self._looks), look
        if len(chain) == 1 and not any(texts) and not (node.style and node.style.names):
            self._fixed_looks[node] = known
        return known

    def _style(self, name: str) -> StatedKeys:
        if name and name not in self.library.styles:
            hint = suggest(name, self.library.styles)
            raise BadValue(f"there is no style {quoted(name)}", hint, "unknown-style")
        return self.library.styles.get(name, NO_KEYS)

    def _read(
        self, layers: list[StatedKeys], texts: list[dict[str, str]], face: FaceContext
    ) -> Look:
        values: dict[str, Value] = {}
        for settings, stated in zip(layers, texts, strict=True):
            values |= settings.fixed
            for key, text in stated.items():
                if text.strip():  # a blank cell leaves the key unset
                    with _blaming(settings.varying[key], face, text), pixels_at(self.library.dpi):
                        values[key] = LOOK[key].parser(text, self.library.palette)
        return Look(**values)

    def style(
        self, names: tuple[str, ...], defaults: Mapping[str, Value], scope: Scope, face: FaceContext
    ) -> Look:
        """`defaults`, overlaid with those of the named styles that the game has."""
        layers = [StatedKeys(defaults, {})]
        layers += (self.library.styles[name] for name in names if name in self.library.styles)
        try:
            texts = [{k: _evaluate(f, scope, face) for k, f in s.varying.items()} for s in layers]
            return self._read(layers, texts, face)
        except _Reported:
            return Look(**defaults)


_NOTHING: dict[str, str] = {}


class _Reported(Exception):
    """Abandons a box whose fault is on record."""


@contextmanager
def _blaming(formula: Formula | None, face: FaceContext, text: str = "") -> Iterator[None]:
    assert formula
    try:
        yield
    except BadValue as fault:
        face.report(fault, formula.place, formula, text)
        raise _Reported from None


def _too_deep(node: Node, face: FaceContext) -> InputError:
    """A layout may use itself, as long as a condition ends that."""
    fault = limits.exceeded("the nesting of boxes", limits.NESTING, "levels")
    for name in face.layouts:
        if face.layouts.count(name) > 1:
            start = face.layouts.index(name)
            circle = face.layouts[start : face.layouts.index(name, start + 1) + 1]
            names = " → ".join(circle)
            message = f"layouts use one another in a circle, {names}, and {fault.message}"
            fault = BadValue(
                message, "remove a use, or let an if end the circle sooner", fault.code
            )
            break
    return InputError(fault.at(node.place))


def _evaluate(formula: Formula, scope: Scope, face: FaceContext) -> Value:
    try:
        return formula.evaluate(scope)
    except BadValue:
        with _blaming(formula, face):
            raise


def _with_bindings(node: Node, scope: Scope, face: FaceContext) -> Scope:
    """A later name reads an earlier one that is new. One that the scope has keeps its old value."""
    given, visible = {}, dict(scope)
    for name, formula in node.bindings.items():
        given[name] = _evaluate(formula, visible, face)
        if find(scope, name) is MISSING:
            visible[name] = given[name]
    return scope | given


def _turns(node: Node, scope: Scope, face: FaceContext) -> list[Scope]:
    assert node.loop
    names, formula = node.loop
    found = _evaluate(formula, scope, face)
    with _blaming(formula, face):
        items = (
            list(found.items()) if isinstance(found, dict) and len(names) == 2 else items_of(found)
        )
        if face.boxes + len(items) > limits.BOXES:
            face.spend(len(items))
        turns = []
        for index, item in enumerate(items):
            parts = [item] if len(names) == 1 else items_of(item)
            if len(parts) != len(names):
                raise BadValue(f"each item needs {len(names)} parts", "name as many as it has")
            loop = {"index": index + 1, "index0": index, "length": len(items)}
            loop |= {"first": index == 0, "last": index + 1 == len(items)}
            turns.append(scope | {"loop": loop} | dict(zip(names, parts, strict=True)))
    return turns
