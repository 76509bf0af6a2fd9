"""A game's components become Pieces."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ppgen.expr.expression import CHANCE, Scope, seeded, value_now
from ppgen.game.game_keys import NETS
from ppgen.game.model import Component, Game, Row
from ppgen.game.nodes import Node
from ppgen.layout.faces import Blank, FaceMaker
from ppgen.layout.icons import LayoutIcons
from ppgen.layout.images import PIECE, Miniature
from ppgen.model.art import Art
from ppgen.model.columns import column_key
from ppgen.model.face import Face, Piece
from ppgen.model.problems import BadValue, InputError, Problem, Problems, quoted, suggest
from ppgen.model.units import Size
from ppgen.model.words import Catalog, language_of, speaking

_OF_A_COPY = ("piece", CHANCE)  # the names by which the copies of a row can differ


class LaidOut(NamedTuple):
    """The pieces of one row, or a rulebook's pages, and all that is wrong with them.

    It `stops` the component if every other row would fail in the same way, as at a limit.
    """

    pieces: tuple[Piece, ...]
    problems: Problems
    stops: bool = False


class Composer:
    """Lays out one game for one paper. Rows can be laid out in any order, with one result.

    `margin` is what the printer cannot reach, and `bleed` the least that every face must have.
    `duplex` tells which cards are glued from two layers, and so need a deeper box.
    `words` are those that ppgen adds to a rulebook, where they are not the English ones.
    """

    def __init__(
        self,
        game: Game,
        paper: Size,
        margin: float = 5,
        bleed: float = 0,
        duplex: str = "long",
        words: Catalog | None = None,
    ) -> None:
        self.game, self.paper, self.margin, self.bleed = game, paper, margin, bleed
        self.duplex, self.words = duplex, words or {}
        self.maker = FaceMaker(game.library, self._art)
        self._makers = {game.library.markup.kinds: self.maker}
        self._icons = LayoutIcons(game, self.maker.icon)
        self._faces: dict[tuple[object, ...], Face] = {}
        self._miniatures: dict[str, tuple[Miniature, Problems]] = {}
        # By component and row number, where rows choose layouts: such an error names no row.
        self.errors_met: dict[tuple[Component, int], list[Problem]] = {}
        self._picturing: list[str] = []
        self._total = cache(lambda component: component.count)
        self._reads = cache(_columns_read)
        self.blank = cache(self._blank)

    def with_bleed(self, bleed: float) -> "Composer":
        """A new one, which shares no faces with this."""
        return Composer(self.game, self.paper, self.margin, bleed, self.duplex, self.words)

    def _maker(self, component: Component) -> FaceMaker:
        """Components that read markup differently share no boxes."""
        markup = component.markup
        if markup.kinds not in self._makers:
            self._makers[markup.kinds] = FaceMaker(self.game.library, self._art, markup)
        return self._makers[markup.kinds]

    def _blank(self, component: Component) -> Blank:
        return Blank(
            component.size_on(self.paper),
            component.safe_within(self.margin),
            max(component.bleed, self.bleed),
            component.shape,
            component.radius,
            max(self.bleed - component.bleed, 0),
        )

    def pieces(self, component: Component) -> Iterator[Piece]:
        """Those of every row in order. Their problems go to the game's."""
        for row in [None] if component.rules else component.rows:
            pieces, problems, stops = self.lay_out(component, row)
            self.game.library.problems.merge(problems)
            if row and problems.failed and _chooses_layout(component):
                self.errors_met[component, row.number] = problems.errors
            yield from pieces
            if stops:
                return

    def lay_out(self, component: Component, row: Row | None) -> LaidOut:
        """One Piece with all the row's copies; more if they differ, or each is in parts.

        A rulebook has no row, and gives a Piece for each page.
        """
        problems = Problems()
        with problems.collecting(component.place):
            made = self._row(component, row, problems) if row else self._pages(component, problems)
            return LaidOut(tuple(made), problems)
        return LaidOut((), problems, stops=True)

    def _pages(self, component: Component, problems: Problems) -> list[Piece]:
        from ppgen.layout.rulebook import rulebook_pages

        assert component.rules
        blank = self.blank(component)
        language = self.game.language
        if (
            component.rules.page_references
            and language_of(language) != "en"
            and "rulebook.page" not in self.words
        ):
            message = 'any words that ppgen adds, such as "Contents" and "page", are in English'
            hint = f"give them under [rulebook] in guide.{language}.toml"
            problems.note("untranslated", message, component.place, hint)
        with speaking(self.words):
            pages = rulebook_pages(
                component.rules, blank, self.game, self._maker(component), problems
            )
        return [
            Piece(
                face,
                None,
                1,
                f"page {number}",
                number,
                component.place,
                component.name,
                links=links,
                headings=headings,
            )
            for number, (face, links, headings) in enumerate(pages, 1)
        ]

    def _row(self, component: Component, row: Row, problems: Problems) -> list[Piece]:
        front, back = component.front, component.back
        if front is None:
            return []
        numbered = any(
            _may_read(node, name) for node in (front, back) if node for name in _OF_A_COPY
        )
        pieces: list[Piece] = []
        for number in range(row.number, row.number + (row.copies if numbered else 1)):
            behind = None
            if back and not self._is_left_blank(component, back, row, number):
                behind = self._face(component, back, row, number, problems)
            if component.shape in NETS:
                from ppgen.layout.assembled import assembled_faces

                scope = self.scope(component, row, number)
                fronts = assembled_faces(
                    self, self._maker(component), component, row, scope, problems
                )
            else:
                fronts = [self._face(component, front, row, number, problems)]
            for face in fronts:
                if pieces and (pieces[-1].front, pieces[-1].back) == (face, behind):
                    pieces[-1] = replace(pieces[-1], copies=pieces[-1].copies + 1)
                else:
                    facts = 1 if numbered else row.copies, row.name, number, row.place
                    pieces.append(Piece(face, behind, *facts, component.name))
        return pieces

    def _is_left_blank(self, component: Component, back: Node, row: Row, number: int) -> bool:
        """Whether the row chooses its back, and names none. That would give a hidden piece away."""
        if back.kind != "use" or back.used or not back.value or component.hidden:
            return False
        with suppress(InputError):  # it is reported when the back is laid out
            return not value_now(back.value, self.scope(component, row, number)).strip()
        return False

    def scope(self, component: Component, row: Row, number: int) -> Scope:
        piece = {"number": number, "total": self._total(component), "copy": number - row.number + 1}
        piece |= {"row": row.position, "rows": len(component.rows)}
        return {
            **seeded(self.game.scope, component.name, row.name, row.twin, piece["copy"]),
            "piece": piece,
            **row.values,
            "game": self.game.scope["game"],
            "row": row.values,
        }

    def _face(
        self, component: Component, node: Node, row: Row, number: int, problems: Problems
    ) -> Face:
        """Rows that agree in all that the layout reads share one Face, if it is sound."""
        columns = self._reads(component, node)
        key = columns is not None and (node, *[repr(row.values[column]) for column in columns])
        if key and key in self._faces:
            return self._faces[key]
        scope, blank = self.scope(component, row, number), self.blank(component)
        face = self._maker(component).face(node, scope, blank, problems, row)
        if key and problems.is_empty:
            self._faces[key] = face
        return face

    def _art(self, name: str, problems: Problems) -> Art:
        if icon := self.game.library.icons.layout(name):
            return self._icons.art(name, icon)
        if not name.startswith(PIECE):
            return self.game.library.art(name)
        if name in self._picturing:
            raise BadValue(f"{quoted(name)} is a picture of itself", "picture another piece")
        if name not in self._miniatures:
            self._picturing.append(name)
            try:
                face = self._pictured(name.removeprefix(PIECE), own := Problems())
            finally:
                self._picturing.pop()
            self._miniatures[name] = Miniature(face), own
        miniature, own = self._miniatures[name]
        problems.merge(own)
        return miniature

    def _pictured(self, reference: str, problems: Problems) -> Face:
        """`cards`, `cards/Vanilla` or `cards/3`, each with an optional `/back`."""
        if len(self._picturing) > 3:
            raise BadValue(
                "pictures of pieces are nested more than 3 deep", "picture fewer", "limit-exceeded"
            )
        wants_back = reference.endswith("/back")
        name, _, which = reference.removesuffix("/back").removesuffix("/front").partition("/")
        choices = [key for key, component in self.game.components.items() if component.rows]
        if name in self.game.scope["game"]["counts"] and name not in self.game.components:
            return Face(Size(60, 90), ())  # its own fault is reported already
        if name not in choices:
            message = f"there is no component {quoted(name)} to picture"
            raise BadValue(message, suggest(name, choices), "unknown-piece")
        component = self.game.components[name]
        piece = next(iter(self._row(component, _find_row(component.rows, which), problems)), None)
        face = (piece.back if wants_back else piece.front) if piece else None
        if face is None:
            raise BadValue(f"{quoted(name)} has no such side", "give it one", "unknown-piece")
        return face


def _chooses_layout(component: Component) -> bool:
    return any(node.names is None for node in (component.front, component.back) if node)


def _may_read(node: Node, name: str) -> bool:
    return node.names is None or name in node.names


def _columns_read(component: Component, node: Node) -> Sequence[str] | None:
    """None if the face may depend on more than a few columns."""
    if node.names is None or {"row", *_OF_A_COPY} & node.names:
        return None
    read = {column_key(name) for name in node.names} | node.names
    return [column for column, _ in component.headings if column in read]


def _find_row(rows: Sequence[Row], which: str) -> Row:
    """By name; else by its position among the rows, from 1."""
    for row in rows:
        if not which or column_key(row.name) == column_key(which):
            return row
    if which.isdecimal() and 1 <= int(which[:9]) <= len(rows):
        return rows[int(which) - 1]
    hint = suggest(which, [row.name for row in rows[:1000]])
    raise BadValue(f"there is no piece {quoted(which)} to picture", hint, "unknown-piece")
