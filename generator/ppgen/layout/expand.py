"""A layout and a row become a tree of Boxes: loops run, conditions tested, values filled in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ppgen.expr.expression import Formula, Scope, items_of
from ppgen.expr.values import Value
from ppgen.game.library import Library
from ppgen.game.look import READERS, Look
from ppgen.game.model import Row
from ppgen.game.nodes import NO_KEYS, Node, StatedKeys
from ppgen.model import limits
from ppgen.model.columns import column_key
from ppgen.model.face import Item
from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue, InputError, Place, quoted, suggest

# Faults of the layout itself, whichever row meets them first.
_OF_THE_LAYOUT = ("unknown-field", "bad-expression", "box-overflow")


class Box:
    """`value` is its text or its image's name. `painted` keeps the last result of a shared box."""

    __slots__ = ("children", "look", "node", "painted", "value")

    def __init__(self, node: Node, look: Look, value: str, children: list["Box"]) -> None:
        self.node, self.look, self.value, self.children = node, look, value, children
        self.painted: tuple[object, list[Item]] | None = None


class Work:
    """The state of laying out one face: whose it is, and what it has used up."""

    def __init__(
        self, library: Library, row: Row | None, safe: Rect, edge: Rect, reach: Rect | None = None
    ) -> None:
        self.library, self.row, self.safe = library, row, safe
        # Art is fitted to `edge`, the outside of the piece's own bleed. When more is asked for,
        # it is carried on to `reach`, so that nothing within the trim moves.
        self.edge, self.reach = edge, reach or edge
        self.boxes = 0
        self.failed = False
        self.strays = False  # whether a box was put where it may leave its parent

    def spend(self, boxes: int) -> None:
        self.boxes += boxes
        if self.boxes > limits.BOXES:
            raise limits.exceeded("the face", limits.BOXES, "boxes")

    def column(self, formula: Formula | None) -> str:
        """The row's column that the formula shows, if there is one."""
        values = self.row.values if self.row else {}
        keys = (column_key(name) for name in sorted(formula.names if formula else ()))
        return next((key for key in keys if key in values), "")

    def report(self, fault: BadValue, box: Place, formula: Formula | None = None) -> None:
        """Blames the row's cell if the value came from there, else the layout.

        A limit ends the component's layout with InputError, as every row would run into it.
        """
        self.failed = True
        place = formula.place if formula else box
        problem = fault.at(place)
        from_row = self.row and self.row.values and formula and formula.names
        if self.row and from_row and fault.code not in _OF_THE_LAYOUT:
            column = self.column(formula)
            problem = fault.at(self.row.locate(column) if column else self.row.place, place)
        if fault.code == "limit-exceeded":
            raise InputError(problem)
        self.library.problems.add(problem, (fault.code, fault.cause or fault.message, place))


class Expander:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._base = library.styles.get("default", NO_KEYS)
        self._constant: dict[Node, tuple[list[Box], int]] = {}
        self._looks: dict[tuple[object, ...], Look] = {}
        self._fixed_looks: dict[Node, Look] = {}
        # A cost or an icon recurs all through a deck. As one Box, it is painted once.
        self._leaves: dict[tuple[Node, int, str], Box] = {}

    def expand(self, node: Node, scope: Scope, work: Work, depth: int = 0) -> list[Box]:
        """A node gives no box, one, or with `for` many. A faulty one is reported and gives none."""
        try:
            if known := self._constant.get(node):
                work.spend(known[1])
                return known[0]
            before = work.boxes
            boxes = self._expand(node, scope, work, depth, ())
        except BadValue as fault:
            work.report(fault, node.place)
            return []
        except _Reported:
            return []
        if node.names is not None and not node.names and not work.failed:
            self._constant[node] = boxes, work.boxes - before
        return boxes

    def _expand(
        self,
        node: Node,
        scope: Scope,
        work: Work,
        depth: int,
        users: tuple[tuple[Node, Scope], ...],
    ) -> list[Box]:
        """`users` are the boxes that `use` this one, whose own settings win over its."""
        if depth > limits.NESTING:
            raise limits.exceeded("the nesting of boxes", limits.NESTING, "levels")
        boxes: list[Box] = []
        for own in _turns(node, scope, work) if node.loop else (scope,):
            work.spend(1)
            if node.condition and not _evaluate(node.condition, own, work):
                continue
            inner = own
            if node.bindings:
                inner = own | {k: _evaluate(f, own, work) for k, f in node.bindings.items()}
            value = _evaluate(node.value, inner, work) if node.value else ""
            if node.kind == "use":
                with _blaming(node.value, work):
                    used = self.library.layout(value)
                boxes += self._expand(used, inner, work, depth + 1, ((node, inner), *users))
                continue
            fixed = None if users else self._fixed_looks.get(node)
            box = Box(node, fixed or self._look(((node, inner), *users), work), value, [])
            for child in node.children:
                box.children += self.expand(child, inner, work, depth + 1)
            if not node.children:
                box = self._leaves.setdefault((node, id(box.look), value), box)
            boxes.append(box)
        return boxes

    def _look(self, chain: tuple[tuple[Node, Scope], ...], work: Work) -> Look:
        key: list[object] = []
        layers = [(self._base, chain[0][1])]
        for node, scope in chain:
            key.append(node)
            if node.style:
                key.append(name := _evaluate(node.style, scope, work))
                with _blaming(node.style, work):
                    layers.append((self._style(name), scope))
            layers.append((node.settings, scope))
        texts = [
            {name: _evaluate(formula, scope, work) for name, formula in settings.varying.items()}
            if settings.varying
            else _NOTHING
            for settings, scope in layers
        ]
        key += [text for stated in texts for text in stated.values()]
        known = self._looks.get(tuple(key))
        if known is None:
            known = self._looks[tuple(key)] = self._read([s for s, _ in layers], texts, work)
        if len(chain) == 1 and not any(texts) and not (node.style and node.style.names):
            self._fixed_looks[node] = known
        return known

    def _style(self, name: str) -> StatedKeys:
        if name and name not in self.library.styles:
            hint = suggest(name, self.library.styles)
            raise BadValue(f"there is no style {quoted(name)}", hint, "unknown-style")
        return self.library.styles.get(name, NO_KEYS)

    def _read(self, layers: list[StatedKeys], texts: list[dict[str, str]], work: Work) -> Look:
        values: dict[str, Value] = {}
        for settings, stated in zip(layers, texts, strict=True):
            values |= settings.fixed
            for key, text in stated.items():
                if text.strip():  # a blank cell leaves the key unset
                    with _blaming(settings.varying[key], work):
                        values[key] = READERS[key](text, self.library.palette)
        return Look(**values)

    def style(
        self, names: tuple[str, ...], defaults: Mapping[str, Value], scope: Scope, work: Work
    ) -> Look:
        """`defaults`, overlaid with those of the named styles that the game has."""
        layers = [StatedKeys(defaults, {})]
        layers += (self.library.styles[name] for name in names if name in self.library.styles)
        try:
            texts = [{k: _evaluate(f, scope, work) for k, f in s.varying.items()} for s in layers]
            return self._read(layers, texts, work)
        except _Reported:
            return Look(**defaults)


_NOTHING: dict[str, str] = {}


class _Reported(Exception):
    """Abandons a box whose fault is on record."""


@contextmanager
def _blaming(formula: Formula | None, work: Work) -> Iterator[None]:
    assert formula
    try:
        yield
    except BadValue as fault:
        work.report(fault, formula.place, formula)
        raise _Reported from None


def _evaluate(formula: Formula, scope: Scope, work: Work) -> Value:
    try:
        return formula.evaluate(scope)
    except BadValue:
        with _blaming(formula, work):
            raise


def _turns(node: Node, scope: Scope, work: Work) -> list[Scope]:
    assert node.loop
    names, formula = node.loop
    found = _evaluate(formula, scope, work)
    with _blaming(formula, work):
        items = (
            list(found.items()) if isinstance(found, dict) and len(names) == 2 else items_of(found)
        )
        if work.boxes + len(items) > limits.BOXES:
            work.spend(len(items))
        turns = []
        for index, item in enumerate(items):
            parts = [item] if len(names) == 1 else items_of(item)
            if len(parts) != len(names):
                raise BadValue(f"each item needs {len(names)} parts", "name as many as it has")
            loop = {"index": index + 1, "index0": index, "length": len(items)}
            loop |= {"first": index == 0, "last": index + 1 == len(items)}
            turns.append(scope | {"loop": loop} | dict(zip(names, parts, strict=True)))
    return turns
