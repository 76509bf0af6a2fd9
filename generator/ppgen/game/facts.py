"""The facts under `game` that are only known once its pieces are laid out."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ppgen.expr.values import Value
from ppgen.game.library import Library
from ppgen.game.model import Component
from ppgen.game.nodes import Node

# Gives `counts` or `credits` from a trial layout of the whole game; None if that fails.
Survey = Callable[[str], Value | None]


class Facts(dict[str, Value]):
    """Each of `pending` is worked out when it is first read, so most games never pay for it."""

    def __init__(self, known: Mapping[str, Value]) -> None:
        super().__init__(known)
        self.pending: dict[str, Callable[[], Value | None]] = {}
        self.surveyed: set[str] = set()

    def get(self, key: str, default: Any = None, /) -> Any:
        if key in self.pending and (found := self.pending.pop(key)()) is not None:
            self[key] = found
            self.surveyed.add(key)
        return super().get(key, default)


def may_run_on(components: Iterable[Component], library: Library) -> bool:
    """Whether a text of theirs might add cards."""

    def within(node: Node | None) -> bool:
        if node is None:
            return False
        if "overflow" in node.stated.fixed or "overflow" in node.stated.varying:
            return True
        if node.names is None and library.layouts_mention("overflow"):
            return True
        return any(map(within, (node.used, *node.children)))

    in_styles = any("overflow" in {*s.fixed, *s.varying} for s in library.styles.values())
    return any(c.front and (in_styles or within(c.front)) for c in components)
