"""A piece's outermost box fills its safe area, so a size or a place that it states does nothing."""

from collections.abc import Iterable, Iterator

from ppgen.game.model import Component, Game
from ppgen.game.nodes import Node
from ppgen.model.problems import Problems
from ppgen.model.tree import place_of

_HINT = (
    "that box fills the safe area; to size or place it, put it in layers, "
    "and for another size of piece, change the component's size"
)


def warn_of_outer_sizes(game: Game, problems: Problems) -> None:
    """A layout's file may also need its size within a box, as an icon or as a diagram."""
    faces = [node for component in game.components.values() for node in _faces(component)]
    chains = [list(_chain(node)) for node in faces]
    if not any(link.placing for chain in chains for link in chain):
        return
    within = [inner for chain in chains for inner in _inner(chain[-1])]
    sized = _reached([*within, *game.library.icons.layouts, *filter(None, [game.banner])])
    is_chosen_by_rows = any(node.kind == "use" and not node.used for node in sized)
    has_rules = any(component.rules for component in game.components.values())
    for chain in chains:
        for link in chain:
            for key in link.placing:
                may_serve = is_chosen_by_rows or (has_rules and key == "height")
                if link is chain[0] or not (link in sized or may_serve):
                    message, place = f"{key} has no effect on the outermost box", place_of(key)
                    problems.warn("unused-key", message, place, _HINT)


def _faces(component: Component) -> Iterator[Node]:
    rules = component.rules
    pages = (rules.cover, rules.back_cover, rules.page) if rules else ()
    return filter(None, (component.front, component.back, component.part, *pages))


def _chain(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = node.used


def _inner(node: Node) -> list[Node]:
    return [*node.children, *(node.options.boxes.values() if node.options else ())]


def _reached(nodes: Iterable[Node]) -> set[Node]:
    found: set[Node] = set()
    waiting = list(nodes)
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            waiting += [*_inner(node), *filter(None, [node.used])]
    return found
