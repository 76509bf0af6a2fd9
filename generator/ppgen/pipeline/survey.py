"""A trial layout of a game, to learn what it says of itself: its counts and its credits."""

from collections.abc import Callable
from functools import cached_property

from ppgen.expr.values import Value
from ppgen.layout.faces import Blank
from ppgen.layout.pieces import Composer
from ppgen.model.problems import Problems


class Trial:
    """`load` gives a copy of the game that counts only rows, and credits every set of icons."""

    def __init__(self, load: Callable[[], Composer]) -> None:
        self._load = load

    @cached_property
    def _composer(self) -> Composer:
        return self._load()

    def __call__(self, fact: str) -> Value | None:
        return self._counts() if fact == "counts" else self._credits()

    def _counts(self) -> dict[str, int]:
        composer = self._composer
        counts: dict[str, int] = composer.game.scope["game"]["counts"]
        return counts | {name: composer.count(c) for name, c in composer.game.components.items()}

    def _credits(self) -> list[str] | None:
        """A piece that fails may have had an icon, so then no line is left out."""
        composer = self._composer
        game, problems = composer.game, composer.game.library.problems
        for component in game.components.values():
            list(composer.pieces(component))
        if game.banner:
            with problems.collecting(game.banner.place):
                blank = Blank(composer.paper, 0, 0)
                composer.maker.face(game.banner, game.scope, blank, Problems())
        return None if problems.failed else game.library.icons.used_credits()
