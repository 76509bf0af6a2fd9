"""Rules flow into pages, with a cover, a frame and page numbers."""

from collections.abc import Callable
from typing import NamedTuple

from ppgen.expr.expression import BUDGET, Budget, Scope
from ppgen.expr.values import Value
from ppgen.game.look import Look
from ppgen.game.model import Component, Game, Rulebook
from ppgen.game.nodes import Node
from ppgen.layout.blocks import Block, paginate, stacked
from ppgen.layout.columns import in_columns
from ppgen.layout.faces import Blank, FaceMaker
from ppgen.layout.figures import FigureSetter
from ppgen.layout.page_text import PageText
from ppgen.layout.prose import RulesSetter
from ppgen.layout.references import BookReferences, Whereabouts, page_reference
from ppgen.model.face import Face, Group, Heading, Item, Link
from ppgen.model.geometry import Rect, shift
from ppgen.model.paint import gray
from ppgen.model.problems import BadValue, Problems, quoted
from ppgen.model.span import Span
from ppgen.model.units import millimeters

_SIZE_STEP = 0.25
_FOLIO = 5.0  # the height kept for the page number
_HEAD = 8.0  # and for the running head
_MOST_PASSES = 8
_NARROWEST = 20.0  # of a column


class BookPage(NamedTuple):
    face: Face
    links: tuple[Link, ...] = ()
    headings: tuple[Heading, ...] = ()


def rulebook_pages(
    rules: Rulebook,
    blank: Blank,
    game: Game,
    maker: FaceMaker,
    problems: Problems,
    count: Callable[[Component], int],
) -> list[BookPage]:
    looks = _looks(blank, game, maker, problems)
    area = blank.safe_rect.inset(*looks["body"].pad)
    if rules.page_numbers:
        area = area.inset(0, 0, max(0, _FOLIO - looks["body"].pad[2]), 0)
    if rules.heads:
        area = area.inset(max(0, _HEAD - looks["body"].pad[0]), 0, 0, 0)
    references = BookReferences(rules, game, problems, count)
    flowed = _settled(rules, references, area, looks, game, maker, problems)
    total = len(flowed) + bool(rules.cover) + bool(rules.back_cover)
    needs_blank = bool(rules.back_cover and total % 2)  # a back cover is the back of a leaf
    total += needs_blank
    if not total and not (problems.failed or game.library.problems.failed):
        raise BadValue("the rules are empty", "write them in the rules file", "empty-data")

    def scope(number: int, section: str = "") -> Scope:
        on_right = (number % 2 == 1) == (rules.binding == "left")
        side = "right" if on_right else "left"
        page = {"number": number, "total": total, "side": side, "section": section}
        return {**game.scope, "page": page}

    pages = [BookPage(maker.face(rules.cover, scope(1), blank, problems))] if rules.cover else []
    headings = {heading.anchor: heading for heading in references.headings}
    phrases = {page_reference(number): number for number in range(1, total + 1)}
    section = ""
    for number, (body, text) in enumerate(flowed, len(pages) + 1):
        begun = [headings[anchor] for anchor in text.anchors]
        chapters = [heading.words for heading in begun if heading.level == references.top]
        own = scope(number, chapters[0] if chapters else section)
        section, side = chapters[-1] if chapters else section, own["page"]["side"]
        items = list(maker.face(rules.page, own, blank, problems).items) if rules.page else []
        head = Rect(area.x, blank.safe_rect.y, area.width, _HEAD - 2)
        if isinstance(rules.heads, Node):
            panel = maker.panel(rules.heads, own, head.width, head.height, problems)
            items.append(Group(panel.items, shift(head.x, head.y)))
        elif rules.heads:
            words = (number % 2 and own["page"]["section"]) or game.title
            items += _running_head(words, side, head, looks["head"], maker)
        items += body
        if rules.page_numbers and total > 1:
            room = Rect(area.x, blank.safe_rect.bottom - _FOLIO, area.width, _FOLIO)
            items += _folio(number, side, room, looks["folio"], maker)
        page = BookPage(blank.face(tuple(items)))
        if rules.page_references:
            marks = (Heading(h.words, max(0, h.level - references.top)) for h in begun if h.words)
            links = (link for link in text.links(phrases) if link.page <= total)
            page = BookPage(page.face, tuple(links), tuple(marks))
        pages.append(page)
    if rules.back_cover:
        pages += [BookPage(blank.face(()))] * needs_blank
        pages.append(BookPage(maker.face(rules.back_cover, scope(total), blank, problems)))
    return pages


def _settled(
    rules: Rulebook,
    references: BookReferences,
    area: Rect,
    looks: dict[str, Look],
    game: Game,
    maker: FaceMaker,
    problems: Problems,
) -> list[tuple[list[Item], PageText]]:
    """Sets the book again until the page numbers that it prints are the ones that it has."""
    parts, keywords = references.resolved(Whereabouts({}, {})), game.library.markup.keywords
    for _ in range(_MOST_PASSES):
        flowed = _fewest_pages(
            rules._replace(blocks=tuple(parts)), area, looks, game, maker, own := Problems()
        )
        bodies = [stacked(blocks, area.x, area.y) for blocks in flowed]
        texts = dict(enumerate(map(PageText, bodies), 1 + bool(rules.cover)))
        known = Whereabouts(
            {anchor: n for n, text in reversed(texts.items()) for anchor in text.anchors},
            {
                term: tuple(n for n, text in texts.items() if text.has(term, term not in keywords))
                for term in references.terms
            },
        )
        printed, parts = parts, references.resolved(known)
        if printed == parts or own.failed:
            problems.merge(own)
            references.check_index(known)
            return list(zip(bodies, texts.values(), strict=True))
    hint = "a heading moves to and fro at the end of a page: put \\pagebreak before it"
    raise BadValue("the page references do not settle", hint, "text-overflow")


def _fewest_pages(
    rules: Rulebook,
    area: Rect,
    looks: dict[str, Look],
    game: Game,
    maker: FaceMaker,
    problems: Problems,
) -> list[list[Block]]:
    """Flows the book at the largest size in the body's range that needs no more pages than any."""
    wanted, least = looks["body"].font_size
    pitch = (area.width + rules.column_gap) / rules.columns
    column, lefts = pitch - rules.column_gap, [n * pitch for n in range(rules.columns)]
    if rules.columns > 1 and column < _NARROWEST:
        message = f"each column would be only {millimeters(max(column, 0))} mm wide"
        raise BadValue(message, "use fewer columns, or a larger page", "text-overflow")

    def flowed(size: float, problems: Problems) -> list[list[Block]]:
        scale = size / wanted
        scaled = {name: _scaled(look, scale) for name, look in looks.items()}
        figures = FigureSetter(maker, game.scope, area.height, scale, problems)
        setter = RulesSetter(scaled, figures, rules.columns > 1)
        if rules.columns == 1:
            pages = paginate(setter.blocks(rules.blocks, area.width, scaled["body"]), area.height)
            if not any(page[0].indented for page in pages):
                return pages
            setter.wraps = True
            return paginate(setter.blocks(rules.blocks, area.width, scaled["body"]), area.height)
        blocks = setter.blocks(rules.blocks, column, scaled["body"], across=area.width)
        return in_columns(blocks, area.height, lefts[::-1] if game.library.rtl else lefts)

    smallest = flowed(least, problems)
    step = max(_SIZE_STEP, (wanted - least) / 12)
    size = wanted
    while size > least and not problems.failed:
        with (trial := Problems()).collecting():
            pages = flowed(size, trial)
            if len(pages) <= len(smallest) and not trial.failed:
                return pages
        size -= step
    return smallest


def _scaled(look: Look, scale: float) -> Look:
    """A style's own range, where it has one, bounds how far it follows the body down."""
    wanted, least = look.font_size
    size = round(wanted * scale, 2)
    return look._replace(font_size=(max(size, least), least) if least < wanted else (size, size))


def _folio(number: int, side: str, room: Rect, look: Look, maker: FaceMaker) -> list[Item]:
    lines = maker.typesetter.flow([Span(str(number))], look, room.width)
    return maker.typesetter.draw(lines, look._replace(align=look.align or side), room, None)


def _running_head(words: str, side: str, room: Rect, look: Look, maker: FaceMaker) -> list[Item]:
    lines = maker.typesetter.fit([Span(words)], look, room.width, room.height)
    if not lines.fits(room.width, room.height):
        hint = "shorten it, or give the style rules-head a smaller font_size"
        raise BadValue(f"{quoted(words)} does not fit the running head", hint, "text-overflow")
    return maker.typesetter.draw(lines, look._replace(align=look.align or side), room, None)


def _looks(blank: Blank, game: Game, maker: FaceMaker, problems: Problems) -> dict[str, Look]:
    """The styles `rules` and `rules-…`, over defaults that suit the size of the page."""
    face = maker.context(problems)
    scope = {**game.scope, BUDGET: Budget()}
    width = blank.size.width
    size, pad = (
        (7.5, 1) if width < 80 else (9, 2) if width < 120 else (10, 6) if width < 170 else (11, 14)
    )
    page = {"font_size": (size, size), "line_height": 1.3, "pad": (pad,) * 4}
    start = {"align": "right"} if game.library.rtl else {}
    default = maker.expander.style(("default",), {}, scope, face)
    body = maker.expander.style(
        ("rules",), page | start | {"font": default.font, "color": default.color}, scope, face
    )
    size = body.font_size[0]

    def style(name: str, factor: float, least: float | None = None, **defaults: Value) -> Look:
        wanted = round(size * factor * 4) / 4
        wanted = max(wanted, min(least, size)) if least else wanted
        defaults = (
            {
                "font": body.font,
                "color": body.color,
                "line_height": body.line_height,
            }
            | ({} if name in ("folio", "head") else start)
            | defaults
        )
        defaults["font_size"] = wanted, min(least or wanted, wanted)
        return maker.expander.style((f"rules-{name}",), defaults, scope, face)

    cell = {"pad": (0.7, 1.3, 0.7, 1.3), "line_height": 1.2, "valign": "middle"}
    return {
        "body": body,
        "h1": style("h1", 1.9, bold=True, line_height=1.15),
        "h2": style("h2", 1.4, bold=True, line_height=1.15),
        "h3": style("h3", 1.1, bold=True, line_height=1.2),
        "bullet": style("bullet", 1, bold=True),
        "table": style("table", 0.95, 6, lines=gray(0.75), **cell),
        "table-head": style("table-head", 0.95, 6, bold=True, fill=(gray(0.9),), **cell),
        "note": style("note", 1, fill=(gray(0.94),), pad=(1.8, 2.5, 1.8, 2.5), radius=1.5),
        "caption": style("caption", 0.85, 7, align="center", line_height=1.15),
        "folio": style("folio", 0.85, 7, valign="bottom"),
        "head": style("head", 0.85, 7, valign="middle", line_height=1.1),
        "toc": style("toc", 1, bold=True, lines=gray(0.5), pad=(1.5, 0, 0, 0)),
        "toc-sub": style("toc-sub", 1, lines=gray(0.5), pad=(0.2, 0, 0, 4)),
        "index": style("index", 1, lines=gray(0.5), pad=(0.2, 0, 0, 0)),
    }
