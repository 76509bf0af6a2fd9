"""A game's named styles, each of which may build on one other."""

from ppgen.game import keys
from ppgen.game.look import LOOK
from ppgen.game.nodes import STRUCTURE, StatedKeys, read_keys
from ppgen.game.parsers import Palette
from ppgen.model.problems import Problems, quoted, suggest
from ppgen.model.tree import Map, Scalar

STYLE = {"style": STRUCTURE["style"]} | LOOK


def read_styles(section: Map, palette: Palette, problems: Problems) -> dict[str, StatedKeys]:
    """Each with the keys of those that it builds on, in whatever order they are written."""
    styles: dict[str, StatedKeys] = {}
    bases: dict[str, Scalar] = {}
    for name, tree in section.items():
        with problems.collecting():
            stated = keys.mapping(tree, "a style", STYLE, problems)
            styles[str(name)] = read_keys(stated, palette, problems)
            if "style" in stated:
                bases[str(name)] = keys.single(stated["style"], "style")
    for first in list(bases):
        chain: dict[str, Scalar] = {}
        link = first
        while link in bases:
            chain[link] = bases.pop(link)
            link = str(chain[link])
        if link in chain:
            message = f"styles build on one another in a circle: {' → '.join([*chain, link])}"
            problems.error("bad-value", message, chain[link].place, "remove style from one")
        for built, base in reversed(chain.items()):
            if base in styles:
                styles[built] = styles[base].under(styles[built])
            elif base not in section:
                hint = suggest(base, styles, "define it under styles in game.yaml")
                problems.error(
                    "unknown-style", f"there is no style {quoted(base)}", base.place, hint
                )
    return styles
