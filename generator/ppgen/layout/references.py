"""What a rulebook says about itself: contents, index, page references and the component list."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ppgen.game.model import Component, Game, Rulebook
from ppgen.game.rules.parts import (
    NUMBER_OF,
    PAGE_OF,
    Command,
    Listing,
    ListingLine,
    Paragraph,
    RulesPart,
    every_part,
)
from ppgen.model.problems import Place, Problems, quoted
from ppgen.model.span import Span
from ppgen.model.words import say


class Whereabouts(NamedTuple):
    """The page of each heading by its anchor, and the pages of each term of the index."""

    headings: Mapping[str, int]
    terms: Mapping[str, tuple[int, ...]]


def page_reference(page: int) -> str:
    return say("rulebook.page", page=page)


class BookReferences:
    """`top` is the level of the book's chapters: a lone first heading above them is its title."""

    def __init__(
        self, book: Rulebook, game: Game, problems: Problems, count: Callable[[Component], int]
    ) -> None:
        parts, self._refers = book.blocks, book.page_references
        self._game, self._problems, self._count = game, problems, count
        headings = _headings(parts)
        first = next((p for p in parts if _headings([p]) or isinstance(p, Command)), None)
        is_highest = all(other.level > headings[0].level for other in headings[1:])
        if (
            len(headings) > 1
            and is_highest
            and not (isinstance(first, Command) and first.name == "toc")
        ):
            headings = headings[1:]
        self.top = min((heading.level for heading in headings), default=1)
        self._unlisted: set[str] = set()
        self._parts = list(self._titled(parts))
        self.headings = _headings(self._parts)
        indexes = [part for part in parts if isinstance(part, Command) and part.name == "index"]
        self._indexes = indexes
        terms = {
            term for index in indexes for term in (*index.terms, *game.library.markup.keywords)
        }
        self.terms = sorted(terms, key=_alphabetical)
        if indexes and not terms:
            hint = "declare keywords in game.yaml, or list the terms: \\index Trump, Trick"
            problems.error("empty-data", "there is nothing to index", indexes[0].place, hint)

    def _titled(self, parts: Sequence[RulesPart]) -> Iterator[RulesPart]:
        """The contents and the index get a heading, unless their section has just begun."""
        for index, part in enumerate(parts):
            if isinstance(part, Command) and part.name in ("toc", "index"):
                before = [p for p in parts[:index] if _prints(p)][-1:]
                heading = next((h for h in _headings(before) if h.level >= self.top), None)
                if not heading:
                    title = Span(say("rulebook.toc" if part.name == "toc" else "rulebook.index"))
                    yield (heading := Paragraph(part.place, (title,), self.top, f"\\{index}"))
                if part.name == "toc":
                    self._unlisted.add(heading.anchor)
            yield part

    def resolved(self, known: Whereabouts) -> list[RulesPart]:
        """The book's parts, with page numbers as far as they are known."""
        parts: list[RulesPart] = []
        span: list[Command] = []  # one that is still in force: it covers a heading and each entry
        for part in self._parts:
            made: Iterable[RulesPart] = [part]
            match part:
                case Command(name="span"):
                    span = [part]
                    continue
                case Command(name="toc"):
                    made = self._contents(part.place, known)
                case Command(name="index"):
                    found = ((term, known.terms.get(term)) for term in self.terms)
                    made = [
                        ListingLine(part.place, (Span(t),), at, "index") for t, at in found if at
                    ]
                case Command(name="components"):
                    made = self._components(part.place)
            parts += (each for one in made for each in (*span, one))
            span = span if isinstance(part, Paragraph) and part.anchor[:1] == "\\" else []
        return [_numbered(part, known.headings) for part in parts] if self._refers else parts

    def check_index(self, known: Whereabouts) -> None:
        """A term that was asked for by name is missed; a keyword may well be on cards alone."""
        for index in self._indexes:
            for term in (term for term in self.terms if not known.terms[term]):
                message = f"{quoted(term)} is on no page, so the index leaves it out"
                report = self._problems.warn if term in index.terms else self._problems.note
                report("unknown-term", message, index.place, "spell it as the rules do")

    def _contents(self, place: Place, known: Whereabouts) -> Iterator[ListingLine]:
        for heading in self.headings:
            if (
                0 <= (depth := heading.level - self.top) < 2
                and heading.anchor not in self._unlisted
            ):
                page = known.headings.get(heading.anchor, 1)
                yield ListingLine(place, heading.spans, (page,), ("toc", "toc-sub")[depth])

    def _components(self, place: Place) -> list[Listing]:
        items = []
        for component in self._game.components.values():
            if component.count and not component.rules:
                key = "rulebook.optional" if component.optional else "rulebook.component"
                words = say(key, count=self._count(component), title=component.title)
                items.append((Paragraph(place, (Span(words),)),))
        if not items and not self._game.library.problems.failed:
            hint = "remove \\components, or add the game's pieces"
            self._problems.error("empty-data", "the game has no pieces to list", place, hint)
        return [Listing(place, tuple(items), None)] if items else []


def _prints(part: RulesPart) -> bool:
    return not isinstance(part, Command) or part.name in ("toc", "index", "components")


def _headings(parts: Sequence[RulesPart]) -> list[Paragraph]:
    return [part for part in every_part(parts) if isinstance(part, Paragraph) and part.level]


def _alphabetical(term: str) -> tuple[str, str]:
    from unicodedata import combining, normalize

    return "".join(c for c in normalize("NFKD", term.casefold()) if not combining(c)), term


def _numbered(value: Any, pages: Mapping[str, int]) -> Any:
    """A part, or anything in one, with its page references written out."""
    if isinstance(value, Span):
        if value.text not in (PAGE_OF, NUMBER_OF):
            return value
        look = dict(value.look)
        page = pages.get(look.pop(value.text, ""), 1)
        text = str(page) if value.text == NUMBER_OF else " " + page_reference(page)
        return value._replace(text=text, look=tuple(look.items()))
    if not isinstance(value, tuple) or isinstance(value, Place):
        return value
    inner = [_numbered(item, pages) for item in value]
    return type(value)(*inner) if hasattr(value, "_fields") else tuple(inner)
