"""A game's components become Pieces."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from ppgen.expr.expression import CHANCE, Scope, seeded, value_now
from ppgen.game.facts import may_run_on
from ppgen.game.game_keys import NETS, OUTLINED
from ppgen.game.model import Component, Game, Row, Waiver
from ppgen.game.nodes import Node
from ppgen.layout.faces import Blank, FaceMaker
from ppgen.layout.fitting import CopySides, Faces, Fitting, NeedsFitting, Sizes, measure_deck
from ppgen.layout.icons import LayoutIcons
from ppgen.layout.images import PIECE, Miniature
from ppgen.model.art import Art
from ppgen.model.columns import column_key
from ppgen.model.face import Face, Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.problems import BadValue, InputError, Problem, Problems, plural, quoted, suggest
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
        self.waived: set[Waiver] = set()  # those that have let markup pass
        self._sizes: dict[Component, Sizes] = {}
        self._counts: dict[Component, int] = {}
        self._fitted: dict[Component, bool] = {}
        self._picturing: list[str] = []
        self._total = cache(lambda component: component.count)
        self._is_numbered = cache(_is_numbered)
        self._may_run_on = cache(lambda component: may_run_on([component], game.library))
        self._reads = cache(_columns_read)
        self.blank = cache(self._blank)

    def with_bleed(self, bleed: float) -> "Composer":
        """A new one, which shares no faces with this."""
        return Composer(self.game, self.paper, self.margin, bleed, self.duplex, self.words)

    def forget(self) -> None:
        """Lets go of the faces and boxes that it keeps for later rows."""
        self._faces.clear()
        for maker in self._makers.values():
            maker.expander.forget()

    def maker_for(self, component: Component) -> FaceMaker:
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
            fold=component.fold,
        )

    def pieces(self, component: Component) -> Iterator[Piece]:
        """Those of every row in order. Their problems go to the game's."""
        count = 0
        for row in [None] if component.rules else component.rows:
            pieces, problems, stops = self.lay_out(component, row)
            self.game.library.problems.merge(problems)
            if row and problems.failed and _chooses_layout(component):
                self.errors_met[component, row.number] = problems.errors
            yield from pieces
            if stops:
                return
            count += sum([piece.copies for piece in pieces])
        self.counted(component, count)

    def counted(self, component: Component, count: int) -> None:
        """Takes note that all its rows are laid out, and made so many pieces."""
        self._counts[component] = count
        if not component.rules:
            self._check_count(component, count)

    def lay_out(self, component: Component, row: Row | None) -> LaidOut:
        """One Piece with all the row's copies; more if they differ, or each is in parts.

        A rulebook has no row, and gives a Piece for each page.
        """
        problems = Problems()
        with problems.collecting(component.place):
            made = self._row(component, row, problems) if row else self._pages(component, problems)
            self._waive_markup(component, row, problems)
            return LaidOut(tuple(made), problems)
        return LaidOut((), problems, stops=True)

    def _waive_markup(self, component: Component, row: Row | None, problems: Problems) -> None:
        """A build shows this warning too, so it is waived here and not with those of preflight."""
        for waiver in self.game.waivers:
            is_covered = waiver.covers("raw-markup", component.name, row.name if row else "")
            if is_covered and problems.drop(waiver.code):
                self.waived.add(waiver)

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
                component.rules, blank, self.game, self.maker_for(component), problems, self.count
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
        if component.pages:
            blank = self.blank(component)
            faces = component.pages.faces(
                row, blank.bleed, blank.face(()).cut, bool(self.bleed), problems
            )
            return [Piece(*faces, row.copies, row.name, row.number, row.place, component.name)]
        if component.front is None:
            return []
        numbered = self._is_numbered(component)
        pieces: list[Piece] = []
        for number in range(row.number, row.number + (row.copies if numbered else 1)):
            copies = 1 if numbered else row.copies
            cards = None
            if not self._needs_fitting(component):
                with suppress(NeedsFitting):
                    cards = self._plain(component, row, number, problems)
            if cards is None:
                fitting = Fitting(partial(self._deck_sizes, component))
                cards = fitting.settle(self._card(component, row, number).faces, problems)
                if len(cards) > 1:
                    self._check_total(cards, component, row, number, problems)
                    pieces += _run_on(cards, copies, number, component, row, problems)
                    continue
            for face, behind in cards:
                if pieces and (pieces[-1].front, pieces[-1].back) == (face, behind):
                    pieces[-1] = replace(pieces[-1], copies=pieces[-1].copies + 1)
                else:
                    facts = copies, row.name, number, row.place
                    pieces.append(Piece(face, behind, *facts, component.name))
        return pieces

    def _needs_fitting(self, component: Component) -> bool:
        """Whether the first of many rows does. The others then skip the try without."""
        if len(component.rows) > 8 and component not in self._fitted:
            self._fitted[component] = False
            try:
                self._plain(component, component.rows[0], component.rows[0].number, Problems())
            except NeedsFitting:
                self._fitted[component] = True
            except (BadValue, InputError):
                pass  # it is met again in that row's turn
        return self._fitted.get(component, False)

    def _plain(self, component: Component, row: Row, number: int, problems: Problems) -> Faces:
        """One copy, whose boxes each stand alone. Raises NeedsFitting if they do not."""
        front, back, behind = component.front, component.back, None
        assert front
        if back and self._is_left_blank(component, back, row, number):
            back = None
        if component.shape in (*NETS, *OUTLINED):
            from ppgen.layout.assembled import Assembler

            maker, scope = self.maker_for(component), self.scope(component, row, number)
            return Assembler(self, maker, component, back, row, scope, problems).sides()
        if back:
            behind = self._face(component, back, row, number, 1, 1, None, problems)
        return [(self._face(component, front, row, number, 1, 1, None, problems), behind)]

    def _card(self, component: Component, row: Row, number: int) -> CopySides:
        front, back, behind = component.front, component.back, None
        assert front
        if back and not self._is_left_blank(component, back, row, number):
            behind = partial(self._face, component, back, row, number)
        return CopySides(
            partial(self._face, component, front, row, number), behind, component.hidden
        )

    def _deck_sizes(self, component: Component) -> Sizes:
        """Those at which every row fits. Another composer measures, so no draft is kept here."""
        if component not in self._sizes:
            sizes: Sizes = {}
            measurer = self.with_bleed(self.bleed)
            measurer._sizes = self._sizes | {component: sizes}
            numbered = self._is_numbered(component)
            cards = [
                measurer._card(component, row, row.number + copy)
                for row in component.rows
                for copy in range(row.copies if numbered else 1)
            ]
            measure_deck(cards, sizes)
            self._sizes[component] = sizes
        return self._sizes[component]

    def count(self, component: Component) -> int:
        """Its pieces, with the cards that texts run on to."""
        if component.shape in (*NETS, *OUTLINED) or not self._may_run_on(component):
            return component.count
        if component not in self._counts:
            laid = (self.lay_out(component, row).pieces for row in component.rows)
            self._counts[component] = sum(piece.copies for pieces in laid for piece in pieces)
        return self._counts[component]

    def _check_count(self, component: Component, count: int) -> None:
        """The count came from a trial, in which the texts may have printed another."""
        facts, problems = self.game.scope["game"], self.game.library.problems
        if "counts" not in facts.surveyed or component.shape in (*NETS, *OUTLINED):
            return
        if (stated := facts["counts"][component.name]) != count and not problems.failed:
            message = f"game.counts gives {stated:,} for {component.name}, which has {count:,}"
            hint = "take game.counts out of the text that runs on, since it changes its length"
            problems.warn("wrong-count", message, component.place, hint)

    def _check_total(
        self, cards: Faces, component: Component, row: Row, number: int, problems: Problems
    ) -> None:
        """A row stands alone, so its number cannot allow for the cards that others add."""
        if not self._is_numbered(component):
            return
        other = self._with_another_total
        fitting = Fitting(partial(self._deck_sizes, component))
        again = fitting.settle(other._card(component, row, number).faces, Problems())
        digest = Fingerprints().face
        before, after = ([digest(f) for card in c for f in card if f] for c in (cards, again))
        if before != after:
            message = f"piece.total and piece.number leave out the cards added to {component.name}"
            hint = "number the rows with piece.row and piece.rows, and their cards with piece.part"
            problems.add(Problem("warning", "wrong-count", message, row.place, hint), message)

    @cached_property
    def _with_another_total(self) -> "Composer":
        other = self.with_bleed(self.bleed)
        other._total = cache(lambda component: component.count + 1)
        return other

    def _is_left_blank(self, component: Component, back: Node, row: Row, number: int) -> bool:
        """Whether the row chooses its back, and names none. That would give a hidden piece away."""
        if back.kind != "use" or back.used or not back.value or component.hidden:
            return False
        with suppress(InputError):  # it is reported when the back is laid out
            return not value_now(back.value, self.scope(component, row, number)).strip()
        return False

    def scope(
        self, component: Component, row: Row, number: int, part: int = 1, parts: int = 1
    ) -> Scope:
        piece = {"number": number, "total": self._total(component), "copy": number - row.number + 1}
        piece |= {"row": row.position, "rows": len(component.rows), "part": part, "parts": parts}
        return {
            **seeded(self.game.scope, component.name, row.name, row.twin, piece["copy"]),
            "piece": piece,
            **row.values,
            "game": self.game.scope["game"],
            "row": row.values,
        }

    def _face(
        self,
        component: Component,
        node: Node,
        row: Row,
        number: int,
        part: int,
        parts: int,
        fitting: Fitting | None,
        problems: Problems,
    ) -> Face:
        """Rows that agree in all that the layout reads share one Face, if it is sound."""
        columns = self._reads(component, node)
        key = columns is not None and (node, *[repr(row.values[column]) for column in columns])
        if key and key in self._faces:
            return self._faces[key]
        scope, blank = self.scope(component, row, number, part, parts), self.blank(component)
        uses = fitting and fitting.uses
        face = self.maker_for(component).attempt(node, scope, blank, row, fitting, problems)
        if key and problems.is_empty and uses == (fitting and fitting.uses):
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


def _run_on(
    cards: Faces, copies: int, number: int, component: Component, row: Row, problems: Problems
) -> Iterator[Piece]:
    """The cards of one text share a number, so that whatever chooses one chooses them all."""
    name, more = row.name or component.title, plural(len(cards) - 1, "more card")
    message = f"{quoted(name)} runs on to {more}"
    problems.note("run-on", message, row.place, "shorten the text to keep it on one")
    for part, (front, back) in enumerate(cards, 1):
        label = row.name if part == 1 else f"{name} ({part})"
        yield Piece(front, back, copies, label, number, row.place, component.name)


def _is_numbered(component: Component) -> bool:
    """Whether the copies of a row may differ."""
    nodes = component.front, component.back, component.part
    return any(_may_read(node, name) for node in nodes if node for name in _OF_A_COPY)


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
