"""One entry under `components`, as a Component."""

import re
import unicodedata
from dataclasses import replace

from ppgen.expr.expression import Scope, expression, seeded, template, value_now
from ppgen.expr.values import whole_number
from ppgen.game import keys
from ppgen.game.game_keys import (
    ANY_COMPONENT,
    COMPONENT,
    DECK,
    DICE,
    IN_PARTS,
    NET,
    NETS,
    PANEL,
    RULEBOOK,
)
from ppgen.game.library import Library
from ppgen.game.look import SIDES
from ppgen.game.model import Component, Contents, Panel, Rulebook
from ppgen.game.nodes import Node
from ppgen.game.parsers import choice, flag
from ppgen.game.rows import read_rows
from ppgen.game.translation import Translator
from ppgen.model import limits
from ppgen.model.geometry import Rect
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import BadValue, Problems, error, quoted
from ppgen.model.tree import Map, Scalar, Tree, place_of
from ppgen.model.units import PAPER_PARTS, Size, parse_length, parse_size

_MOST_PANELS = 100
_SELF_SIZED = ("tuck-box", "box", "net")
_PARTS = {"divider": "tab", "dial": "cover", "spinner": "pointer"}
_LEAST_DISC = 25
_CARD_STOCK = 0.32  # mm
# Names that another output file has, or that Windows keeps for its devices.
_RESERVED = lazy_pattern(
    r"print-and-play|proof(-changes)?|.*-(booklet|reprint|fronts|backs)|con|prn|aux|nul|(com|lpt)\d"
)


def read_component(
    name: str, tree: Tree, scope: Scope, library: Library, translator: Translator
) -> Component:
    """All but a rulebook's text, which may read the other components. Raises InputError."""
    problems, place = library.problems, place_of(name)
    letters = "".join(char for char in name if unicodedata.category(char)[0] != "M")
    is_short = len(name) <= 80
    if not (
        is_short and re.fullmatch(r"\w([\w \u200c\u200d-]*\w)?", letters)
    ) or _RESERVED.fullmatch(name.lower()):
        hint = "it names a file: use letters, digits and hyphens, and none of ppgen's own names"
        problems.error("bad-name", f"a component cannot be named {quoted(name)}", place, hint)
    if name in DECK and isinstance(tree, Scalar):
        message = f"{quoted(name)} stands among the components"
        raise error("bad-value", message, place, "indent it further, under its component's name")
    is_rulebook = isinstance(tree, Map) and "rules" in tree
    allowed = ANY_COMPONENT | RULEBOOK if is_rulebook else [*DECK, "rules"]
    spec = keys.mapping(tree, "a rulebook" if is_rulebook else "a component", allowed, problems)
    read = keys.reader(spec, COMPONENT, problems)
    shape = read("shape", "")
    if "pages" not in spec and keys.lacks(spec, "size", allowed) and shape not in _SELF_SIZED:
        example = 16 if shape in DICE else 60 if shape in ("dial", "spinner") else "poker"
        problems.error("missing-key", f"{quoted(name)} has no size", place, f"add size: {example}")
    title = str(name).replace("-", " ").replace("_", " ").capitalize()
    if "title" in spec:
        title = value_now(template(translator.phrase(keys.single(spec["title"], "title"))), scope)
    size: Size | str = "page"  # stands in for one that is missing or faulty
    component = Component(
        name=str(name),
        title=title,
        place=place,
        size=keys.setting(spec, "size", lambda text: _size(text, shape), size, problems),
        landscape=read("landscape"),
        safe=read("safe", 5.0 if is_rulebook else 2.0 if shape == "divider" else None),
        bleed=read("bleed"),
        optional=read("optional"),
        starter=_number(spec, "starter", scope, problems) if "starter" in spec else None,
        markup=library.markup.within(spec, problems),
    )
    if is_rulebook:
        return replace(component, rules=_rulebook(spec, library))
    return _with_pieces(replace(component, shape=shape), spec, scope, library, translator)


def _size(text: str, shape: str) -> Size | str:
    if (part := text.strip().lower().replace(" ", "-").replace("_", "-")) in PAPER_PARTS:
        if shape in (*IN_PARTS, "standee"):
            raise BadValue(f"a {shape}'s size cannot follow the paper", "write size: 60")
        if shape in NETS:
            raise BadValue(f"a {shape}'s size is the length of its edge", "write size: 16")
        return part
    size = parse_size(text)
    if shape in (*DICE, "dial", "spinner") and size.width != size.height:
        what = "the length of its edge" if shape in DICE else "its diameter"
        raise BadValue(
            f"a {shape}'s size is {what}", f"write one length, as in size: {min(size):g}"
        )
    if shape in ("dial", "spinner") and size.width < _LEAST_DISC:
        raise BadValue(f"this {shape} is too small to make", f"make it {_LEAST_DISC} mm or more")
    if shape == "hexagon" and size.width == size.height:  # regular, and `size` across the flats
        return Size(size.width, size.width * 2 / 3**0.5)
    return size


def _layout(spec: Map, key: str, library: Library) -> Node | None:
    return library.compiler.reference(spec[key]) if spec.get(key, "") != "" else None


def _rulebook(spec: Map, library: Library) -> Rulebook:
    read = keys.reader(spec, RULEBOOK, library.problems)
    cover, page = _layout(spec, "cover", library), _layout(spec, "page", library)
    binding = read("binding", "right" if library.rtl else None)
    is_flag = str(spec.get("heads", "no")).lower() in ("true", "false", "yes", "no")
    heads = (
        flag(str(spec.get("heads", "no"))) if is_flag else _layout(spec, "heads", library) or False
    )
    is_full = any(key in spec for key in ("back_cover", "columns", "heads"))
    return Rulebook(
        (),
        cover,
        page,
        read("page_numbers"),
        binding,
        _layout(spec, "back_cover", library),
        int(read("columns")),
        read("column_gap"),
        heads,
        read("page_references", is_full or None),
    )


def _with_pieces(
    component: Component, spec: Map, scope: Scope, library: Library, translator: Translator
) -> Component:
    problems, place, shape = library.problems, component.place, component.shape
    front, back = _layout(spec, "front", library), _layout(spec, "back", library)
    if (
        front is None
        and "pages" not in spec
        and ("front" in spec or keys.lacks(spec, "front", DECK))
    ):
        hint = "add front: LAYOUT for pieces, or rules: FILE.md for a rulebook"
        problems.error("missing-key", f"{quoted(component.name)} has no front", place, hint)
    read = keys.reader(spec, DECK, problems)
    radius = read("radius", 3.0 if shape == "rounded" else None)
    part = _layout(spec, _PARTS[shape], library) if shape in _PARTS else None
    rows, headings = read_rows(
        spec, (front, back, part), seeded(scope, component.name), library, translator
    )
    component = replace(
        component,
        size=Size(10, 10) if shape in _SELF_SIZED else component.size,
        shape=shape or ("rounded" if radius else "rectangle"),
        radius=radius,
        front=front,
        back=back,
        rows=rows,
        headings=tuple(headings.items()),
        hidden=read("hidden"),
        two_sided=read("two_sided"),
        throwaway=read("throwaway"),
        tile=read("tile"),
        marks=read("marks"),
        at_least=_number(spec, "at_least", scope, problems),
        panels=_panels(spec, problems) if shape == "net" else (),
        holds=_contents(spec, problems) if shape in NET["holds"].kinds else None,
        fold=read("fold", ""),
        part=part,
        positions=read("positions", 3 if shape == "divider" else 10),
        tab_height=read("tab_height"),
    )
    if "cut" in spec:
        with problems.collecting(spec["cut"].place):
            component = _with_cut(component, spec, library)
    _check_combination(component, spec, problems)
    _check_parts(component, spec)
    if isinstance(component.size, str) and shape in (*NETS, *IN_PARTS, "standee"):
        # Its size was refused, and faults found at any other size would be false.
        return replace(component, size=Size(60, 60), rows=())
    return replace(component, tile=True) if component.fold and not back else component


def _with_cut(component: Component, spec: Map, library: Library) -> Component:
    from ppgen.game.cuts import read_cut

    stands = component.shape == "standee"
    if not stands and component.shape != "rectangle":
        raise BadValue("a cut takes the place of shape and radius", "remove them, or the cut")
    if isinstance(component.size, str):
        raise BadValue("a piece with a cut needs a size of its own", "write it as in size: 40x30")
    size = component.size_on(component.size)
    cut = read_cut(str(keys.single(spec["cut"], "cut")), size, stands, library)
    return replace(component, cut=cut, shape="standee" if stands else "cut")


def _check_parts(component: Component, spec: Map) -> None:
    """Raises InputError for what could not be laid out at all."""
    shape, least = component.shape, 3 if component.shape == "dial" else 1
    if shape == "divider" and not component.part:
        hint = 'add its layout, as in tab: {text: "{{ name }}"}'
        raise error("missing-key", "a divider needs a tab", component.place, hint)
    if not least <= component.positions <= 60:
        message = f"positions must be from {least} to 60"
        raise error("bad-value", message, spec["positions"].place, "write positions: 5")
    if component.fold and shape not in ("rectangle", "rounded"):
        message = "only a rectangular board takes fold"
        raise error("bad-value", message, spec["fold"].place, "remove fold, or the shape or cut")


def _number(spec: Map, key: str, scope: Scope, problems: Problems) -> int:
    def read(text: str) -> int:
        return whole_number(value_now(expression(text, spec[key].place), scope), key)

    return keys.setting(spec, key, read, 0, problems)


def _check_combination(component: Component, spec: Map, problems: Problems) -> None:
    for name, key in NET.items():
        if name in spec and component.shape not in key.kinds:
            hint = f"add shape: {key.kinds[0]}"
            problems.error("bad-value", f"{name} has no effect here", spec[name].place, hint)
    if component.two_sided and not component.back and "pages" not in spec:
        message = "a two_sided component needs a back"
        problems.error("missing-key", message, component.place, "add back: LAYOUT")
    is_one_sided = component.shape in (*NETS, "dial", "spinner") and component.shape != "standee"
    if component.back and (component.tile or is_one_sided):
        message = "what is tiled, folded up or pinned together is printed on one side"
        hint = "remove back, or make it a component of its own"
        problems.error("bad-value", message, spec["back"].place, hint)


def _contents(spec: Map, problems: Problems) -> Contents:
    names = tuple(str(keys.single(name, "holds")) for name in keys.several(spec.get("holds")))
    if not names:
        hint = "name the deck, as in holds: cards"
        raise error(
            "missing-key",
            f"a {str(spec['shape']).replace('-', ' ')} needs to know what it holds",
            spec.place,
            hint,
        )
    read = keys.reader(spec, NET, problems)
    sleeved = read("sleeved")
    thickness = read("thickness", 0.5 if sleeved else _CARD_STOCK)
    return Contents(names, thickness, sleeved, 0 if "thickness" in spec else _CARD_STOCK)


def _panels(spec: Map, problems: Problems) -> tuple[Panel, ...]:
    trees = keys.several(spec.get("panels"))
    if len(trees) > _MOST_PANELS:
        raise limits.exceeded("the net", _MOST_PANELS, "panels")
    if not trees:
        hint = "list them, as in panels: [{name: lid, at: [0, 0], size: 40x30}]"
        raise error("missing-key", "a net needs panels", spec.place, hint)
    panels: list[Panel] = []
    for tree in trees:
        with problems.collecting(tree.place):
            panel = _panel(keys.mapping(tree, "a panel", PANEL, problems), problems)
            if any(panel.rect.grown(-0.01).overlap(other.rect) for other in panels):
                raise BadValue("this panel overlaps another", "check its at and size")
            panels.append(panel)
    return tuple(panels)


def _panel(stated: Map, problems: Problems) -> Panel:
    corner = keys.several(stated.get("at"))
    if len(corner) != 2 or not isinstance(stated.get("size"), Scalar):
        raise BadValue("a panel needs at and size", "write {at: [0, 0], size: 40x30}")
    x, y = (parse_length(keys.single(part, "at")) for part in corner)
    read = keys.reader(stated, PANEL, problems)
    tabs = (choice(keys.single(side, "tabs"), SIDES) for side in keys.several(stated.get("tabs")))
    name, rect = read("name", ""), Rect(x, y, *parse_size(str(stated["size"])))
    return Panel(name, rect, read("rotate"), tuple(tabs))
