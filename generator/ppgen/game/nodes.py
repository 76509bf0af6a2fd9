"""Layout files, compiled once into trees of Nodes."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ppgen.expr.expression import Formula, expression, is_template, structure, template
from ppgen.expr.values import Value
from ppgen.game import keys
from ppgen.game.look import READERS, Look, Palette
from ppgen.model.problems import BadValue, Place, Problems, error, quoted, suggest
from ppgen.model.tree import Map, Scalar, Seq, Tree, scalar

BOX_KEYS = (*keys.CONTENTS, *keys.STRUCTURE, *Look._fields)


class StatedKeys(NamedTuple):
    """The keys of a Look that a box or a style states: read already, or awaiting a row."""

    fixed: Mapping[str, Value]
    varying: Mapping[str, Formula]

    def under(self, own: "StatedKeys") -> "StatedKeys":
        return StatedKeys(
            {k: v for k, v in self.fixed.items() if k not in own.varying} | dict(own.fixed),
            {k: v for k, v in self.varying.items() if k not in own.fixed} | dict(own.varying),
        )


NO_KEYS = StatedKeys({}, {})


@dataclass(frozen=True, eq=False)
class Node:
    """A box. `kind` is one of keys.CONTENTS, or "" when empty.

    `value` is the text, the image's name or the used layout's name. `style` is set only when the
    row chooses it; a fixed style is already in `settings`. `names` are all that the box and
    everything in it read from the scope, or None when a row chooses a layout or a style.
    """

    place: Place
    kind: str = ""
    settings: StatedKeys = NO_KEYS
    value: Formula | None = None
    children: tuple["Node", ...] = ()
    style: Formula | None = None
    condition: Formula | None = None
    loop: tuple[tuple[str, ...], Formula] | None = None
    bindings: Mapping[str, Formula] = field(default_factory=dict)
    names: frozenset[str] | None = frozenset()


def read_keys(box: Map, palette: Palette, problems: Problems) -> StatedKeys:
    fixed, varying = {}, {}
    for key, tree in box.items():
        if key not in READERS:
            continue
        with problems.collecting(tree.place):
            parts = [keys.single(part, key) for part in keys.several(tree)]
            text = scalar(", ".join(parts), tree.place)
            if not text:
                hint = 'give it one; a color that starts with # needs quotes: "#c00"'
                raise error("bad-value", f"{key} has no value", tree.place, hint)
            if is_template(text):
                varying[str(key)] = template(text)
            else:
                fixed[str(key)] = READERS[key](str(text), palette)
    return StatedKeys(fixed, varying)


@dataclass(frozen=True)
class Compiler:
    """`layout` finds a layout by name, giving None for one that is still being compiled.

    `wording` sees the source of every text, and may translate it.
    """

    palette: Palette
    styles: Mapping[str, StatedKeys]
    layout: Callable[[str], Node | None]
    wording: Callable[[Scalar], Scalar]
    problems: Problems

    def reference(self, tree: Tree) -> Node:
        """A component's `front` or `back`: the name of a layout, or one written in place."""
        if isinstance(tree, Scalar):
            use = Map({scalar("use", tree.place): tree})
            use.place = tree.place
            return self.node(use)
        return self.node(tree)

    def node(self, tree: Tree) -> Node:
        """Never fails: a faulty box is reported, and stands empty."""
        with self.problems.collecting(tree.place):
            return self._node(keys.mapping(tree, "a box", BOX_KEYS, self.problems))
        return Node(tree.place)

    def _node(self, box: Map) -> Node:
        kinds = [key for key in keys.CONTENTS if key in box]
        if len(kinds) > 1:
            hint = "put them in a column, a row or layers, each in a box of its own"
            message = f"a box holds one thing, and this has {' and '.join(kinds)}"
            raise error("bad-layout", message, box.place, hint)
        kind = kinds[0] if kinds else ""
        settings, style = self._styled(box)
        children = self._children(box, kind)
        value, inner = None, [child.names for child in children]
        if kind in ("text", "image", "use"):
            source = keys.single(box[kind], kind)
            value = template(self.wording(source) if kind == "text" else source)
            if kind == "use":
                inner.append(self._names_of_layout(source))
        condition = None
        if "if" in box:
            condition = expression(keys.single(box["if"], "if"), box["if"].place)
        loop = _loop(keys.single(box["for"], "for")) if "for" in box else None
        stated = keys.mapping(box["with"], "with", None, self.problems) if "with" in box else Map()
        bindings = {str(name): structure(tree) for name, tree in stated.items()}
        formulas = [value, condition, loop and loop[1], *bindings.values()]
        inner += [f.names for f in (*formulas, *settings.varying.values()) if f]
        names = None if style else _union(inner)
        return Node(
            box.place, kind, settings, value, children, style, condition, loop, bindings, names
        )

    def _styled(self, box: Map) -> tuple[StatedKeys, Formula | None]:
        settings = read_keys(box, self.palette, self.problems)
        if "style" not in box:
            return settings, None
        name = keys.single(box["style"], "style")
        if is_template(name):
            return settings, template(name)
        if name not in self.styles:
            hint = suggest(name, self.styles, "define it under styles in game.yaml")
            self.problems.error(
                "unknown-style", f"there is no style {quoted(name)}", name.place, hint
            )
        return self.styles.get(name, NO_KEYS).under(settings), None

    def _children(self, box: Map, kind: str) -> tuple[Node, ...]:
        if kind not in ("row", "column", "grid", "layers"):
            return ()
        if not isinstance(box[kind], Seq | Map):
            hint = "list its boxes below it, each starting with -"
            raise error("bad-layout", f"{kind} must be a list of boxes", box[kind].place, hint)
        if kind == "grid" and "columns" not in box and "style" not in box:
            hint = "add columns: 3, or columns: [20, 1fr, 1fr]"
            self.problems.error("bad-layout", "a grid needs columns", box.place, hint)
        for child in keys.several(box[kind]):
            if kind != "layers" and isinstance(child, Map) and "at" in child:
                hint = "use layers for the box around it, or move this one with offset"
                self.problems.error(
                    "bad-layout", f"at has no effect in a {kind}", child.place, hint
                )
        return tuple(map(self.node, keys.several(box[kind])))

    def _names_of_layout(self, name: Scalar) -> frozenset[str] | None:
        if not is_template(name):
            try:
                used = self.layout(name)
            except BadValue as fault:  # the cause is the one that a row would report
                self.problems.add(fault.at(name.place), (fault.code, fault.message, name.place))
            else:
                return used.names if used else None
        return None


def _loop(source: Scalar) -> tuple[tuple[str, ...], Formula]:
    match = re.fullmatch(r"\s*([^\W\d_]\w*(?:\s*,\s*[^\W\d_]\w*)*)\s+in\s+(.+)", source, re.DOTALL)
    if not match:
        hint = "write it like for: seat in range(players)"
        raise error("bad-expression", f"cannot read the loop {quoted(source)}", source.place, hint)
    return tuple(name.strip() for name in match[1].split(",")), expression(match[2], source.place)


def _union(sets: Iterable[frozenset[str] | None]) -> frozenset[str] | None:
    names: frozenset[str] = frozenset()
    for more in sets:
        if more is None:
            return None
        names |= more
    return names
