"""Layout files, compiled once into trees of Nodes."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ppgen.expr.expression import Formula, expression, is_template, structure, template
from ppgen.expr.values import Value
from ppgen.game import keys
from ppgen.game.drawings import DRAWINGS, NUMBERS, flattened
from ppgen.game.fills import has_idle_none
from ppgen.game.keys import Key
from ppgen.game.look import LOOK
from ppgen.game.maps import MAPS, MapOptions, read_options
from ppgen.game.parsers import Palette, named, nested, one_or_more, ref
from ppgen.model.face import Source
from ppgen.model.problems import BadValue, Place, Problems, error, quoted, suggest
from ppgen.model.tree import Map, Scalar, Seq, Tree, place_of, scalar

_BOXES = nested(one_or_more(ref("box")))
_PLACING = ("width", "height", "at")
# fmt: off
# What a box may hold. Each has a file in layout/elements, but for `use`, which stands for another.
CONTENTS = {
    "text": Key(
        "The box shows this text. The text may hold `**bold**`, `*italic*`, an [icon](icons.md) "
        "such as `:star:`, and line breaks, which are real or typed as `\\n`."),
    "image": Key(
        "The box shows a [picture file](art.md) from the game's folder. A blank value shows "
        "nothing."),
    "row": Key(
        "The box holds a list of boxes, side by side. They share its width equally, unless they "
        "state their own.", _BOXES),
    "column": Key(
        "The box holds a list of boxes, one above another. They share its height equally, unless "
        "they state their own.", _BOXES),
    "grid": Key(
        "The box holds a list of boxes, which fill its `columns` row by row. The first box of "
        "each row gives that row its `height`.",
        _BOXES),
    "layers": Key(
        "The box holds a list of boxes that lie over one another, with the last on top. Each "
        "layer fills the box, unless it states its size and its place `at`.", _BOXES),
    **DRAWINGS,
    **MAPS,
    "sectors": Key(
        "The box holds a list of boxes that [divide a circle](maps.md#sectors) among them, "
        "clockwise from the top. The `width` of each is its share of the circle.", _BOXES),
    "use": Key(
        "The box shows the layout of this name. Any key that the box states itself wins over the "
        "same key on that layout's outermost box."),
}
STRUCTURE = {
    "style": Key(
        "The box takes the keys of this style, except for those that it states itself. A style "
        "may build on one other style in the same way."),
    "if": Key(
        "The box is left out when this [expression](expressions.md) is false. The boxes beside it "
        "take its room."),
    "for": Key(
        "The box is repeated for each item of a list, as in `seat in range(players)`. To go "
        "through a mapping, write `name, value in mapping`."),
    "with": Key(
        "`with` gives names to values. This box and all the boxes in it can read them, as they "
        "read a column of the data.", named()),
}
# fmt: on
BOX = CONTENTS | STRUCTURE | LOOK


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


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A box. `kind` is one of CONTENTS, or "" when empty.

    `value` is the text, the image's name or the used layout's name. `style` is set only when the
    row chooses it; a fixed style is already in `stated`. `names` are all that the box and
    everything in it read from the scope, or None when a row chooses a layout or a style.
    """

    place: Place
    kind: str = ""
    stated: StatedKeys = NO_KEYS
    value: Formula | None = None
    children: tuple["Node", ...] = ()
    style: Formula | None = None
    condition: Formula | None = None
    loop: tuple[tuple[str, ...], Formula] | None = None
    bindings: Mapping[str, Formula] = field(default_factory=dict)
    names: frozenset[str] | None = frozenset()
    used: "Node | None" = None  # the layout of a `use`, unless a row chooses it
    options: "MapOptions[Node] | None" = None  # of a grid of cells, a track or a map
    placing: tuple[str, ...] = ()  # those of its own keys that size or place it in a parent

    @cached_property
    def source(self) -> Source:
        return Source(self.place)


def read_keys(box: Map, palette: Palette, problems: Problems) -> StatedKeys:
    fixed, varying = {}, {}
    for key, tree in box.items():
        if key not in LOOK:
            continue
        with problems.collecting(tree.place):
            parts = [keys.single(part, key) for part in keys.several(tree)]
            text = scalar(", ".join(parts), tree.place)
            if not text:
                hint = 'give it one; a color that starts with # needs quotes: "#c00"'
                raise error("bad-value", f"{key} has no value", tree.place, hint)
            if key in ("fill", "background", "mask") and has_idle_none(parts):
                message = f"none is left out of this {key}'s list, so nothing fades"
                hint = "to fade out, write transparent; or else remove it"
                problems.warn("unused-key", message, tree.place, hint)
            if is_template(text):
                varying[str(key)] = template(text)
            else:
                fixed[str(key)] = LOOK[key].parser(str(text), palette)
    return StatedKeys(fixed, varying)


@dataclass(frozen=True, eq=False, repr=False)
class Compiler:
    """`layout` finds a layout by name, giving None for one that is still being compiled.

    `wording` sees the source of every text, and may translate it.
    """

    palette: Palette
    styles: Mapping[str, StatedKeys]
    layout: Callable[[str, Problems], Node | None]
    wording: Callable[[Scalar], Scalar]
    problems: Problems

    def reference(self, tree: Tree) -> Node:
        """A component's `front` or `back`: the name of a layout, or one written in place."""
        if isinstance(tree, Scalar):
            use = Map({scalar("use", tree.place): tree})
            use.place = tree.place
            return self.node(use)
        return self.node(tree)

    def node(self, tree: Tree, is_file: bool = False) -> Node:
        """Never fails: a faulty box is reported, and stands empty."""
        with self.problems.collecting(tree.place):
            node = self._node(box := keys.mapping(tree, "a box", BOX, self.problems))
            self._warn_of_unused_keys(box, node, is_file)
            return node
        return Node(tree.place)

    def _node(self, box: Map) -> Node:
        kinds = [key for key in CONTENTS if key in box]
        if len(kinds) > 1:
            hint = "put them in a column, a row or layers, each in a box of its own"
            message = f"a box holds one thing, and this has {' and '.join(kinds)}"
            raise error("bad-layout", message, box.place, hint)
        kind = kinds[0] if kinds else ""
        stated, style = self._styled(box)
        children = self._children(box, kind)
        value, inner = None, [child.names for child in children]
        used = options = None
        if kind in MAPS:
            options = read_options(kind, box[kind], self.reference, self.problems)
            inner += [part.names for part in options.boxes.values()]
        elif kind and CONTENTS[kind].parser is not _BOXES:
            read = flattened if CONTENTS[kind].parser is NUMBERS else keys.single
            source = read(box[kind], kind)
            value = template(self.wording(source) if kind == "text" else source)
            if kind == "use":
                used = self._used(source)
                inner.append(used.names if used else None)
        condition = None
        if "if" in box:
            condition = expression(keys.single(box["if"], "if"), box["if"].place)
        loop = _loop(keys.single(box["for"], "for")) if "for" in box else None
        given = keys.mapping(box["with"], "with", None, self.problems) if "with" in box else Map()
        bindings = {str(name): structure(tree) for name, tree in given.items()}
        formulas = [value, condition, loop and loop[1], *bindings.values()]
        formulas += options.formulas.values() if options else ()
        inner += [f.names for f in (*formulas, *stated.varying.values()) if f]
        for doubt in (d for f in (*formulas, *stated.varying.values()) if f for d in f.doubts):
            self.problems.add(doubt)
        inner += [f.names for f in self.styles.get("default", NO_KEYS).varying.values()]
        names = None if style else _union(inner)
        return Node(
            box.place,
            kind,
            stated,
            value,
            children,
            style,
            condition,
            loop,
            bindings,
            names,
            used,
            options,
            tuple(k for k in box if k in _PLACING and box[k] not in ("100%", "1fr", "center")),
        )

    def _warn_of_unused_keys(self, box: Map, node: Node, is_file: bool) -> None:
        """A style serves boxes of many kinds, so only the keys that the box itself states count."""
        chain = [node]
        while chain[-1].used:
            chain.append(chain[-1].used)
        kind = chain[-1].kind
        if kind == "use" or (not kind and self.problems.failed):
            return
        layers = [self.styles.get("default", NO_KEYS), *(link.stated for link in chain)]
        present = {key for layer in layers for key in (*layer.fixed, *layer.varying)}
        # The box that uses a layout's file may give it a background.
        has_background = is_file or "background" in present or any(link.style for link in chain)
        has = {kind, "background"} if has_background else {kind}
        for name in box:
            if name in LOOK and (kinds := LOOK[name].kinds) and not has.intersection(kinds):
                what = f"this {kind} box" if kind else "an empty box"
                hint = f"it applies to: {', '.join(kinds)}"
                if chain[-1].children:
                    hint += "; boxes inherit nothing, so move it to those within, or to a style"
                self.problems.warn(
                    "unused-key", f"{name} has no effect on {what}", place_of(name), hint
                )

    def _styled(self, box: Map) -> tuple[StatedKeys, Formula | None]:
        stated = read_keys(box, self.palette, self.problems)
        if "style" not in box:
            return stated, None
        name = keys.single(box["style"], "style")
        if is_template(name):
            return stated, template(name)
        if name not in self.styles:
            hint = suggest(name, self.styles, "define it under styles in game.yaml")
            self.problems.error(
                "unknown-style", f"there is no style {quoted(name)}", name.place, hint
            )
        return self.styles.get(name, NO_KEYS).under(stated), None

    def _children(self, box: Map, kind: str) -> tuple[Node, ...]:
        if not kind or CONTENTS[kind].parser is not _BOXES:
            return ()
        if not isinstance(box[kind], Seq | Map):
            hint = "list its boxes below it, each starting with -"
            raise error("bad-layout", f"{kind} must be a list of boxes", box[kind].place, hint)
        if kind == "grid" and "columns" not in box and "style" not in box:
            hint = "add columns: 3, or columns: [20, 1fr, 1fr]"
            self.problems.error("bad-layout", "a grid needs columns", box.place, hint)
        for child in keys.several(box[kind]):
            if kind != "layers" and isinstance(child, Map) and "keep_clear" in child:
                message, hint = f"keep_clear has no effect in a {kind}", "put it on a layer"
                self.problems.error("bad-layout", message, child.place, hint)
            if kind != "layers" and isinstance(child, Map) and "at" in child:
                hint = "use layers for the box around it, or move this one with offset"
                self.problems.error(
                    "bad-layout", f"at has no effect in a {kind}", child.place, hint
                )
        return tuple(map(self.node, keys.several(box[kind])))

    def _used(self, name: Scalar) -> Node | None:
        if not is_template(name):
            try:
                return self.layout(name, self.problems)
            except BadValue as fault:  # the cause is the one that a row would report
                self.problems.add(fault.at(name.place), (fault.code, fault.message, name.place))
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
