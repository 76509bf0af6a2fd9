"""Rules flow into pages, with a cover, a frame and page numbers."""

from ppgen.expr.expression import BUDGET, Budget, Scope
from ppgen.expr.values import Value
from ppgen.game.look import Look
from ppgen.game.model import Game, Rulebook
from ppgen.layout.blocks import Block, paginate, stacked
from ppgen.layout.faces import Blank, FaceMaker
from ppgen.layout.figures import FigureSetter
from ppgen.layout.prose import RulesSetter
from ppgen.model.face import Face, Item
from ppgen.model.geometry import Rect
from ppgen.model.paint import gray
from ppgen.model.problems import BadValue, Problems
from ppgen.model.span import Span

_FOLIO = 5.0  # the height kept for the page number
_SIZE_STEP = 0.25


def rulebook_pages(
    rules: Rulebook, blank: Blank, game: Game, maker: FaceMaker, problems: Problems
) -> list[Face]:
    looks = _looks(blank, game, maker, problems)
    area = blank.safe_rect.inset(*looks["body"].pad)
    if rules.page_numbers:
        area = area.inset(0, 0, max(0, _FOLIO - looks["body"].pad[2]), 0)
    flowed = _fewest_pages(rules, area, looks, game, maker, problems)
    total = len(flowed) + bool(rules.cover)
    if not total and not (problems.failed or game.library.problems.failed):
        raise BadValue("the rules are empty", "write them in the rules file", "empty-data")

    def scope(number: int) -> Scope:
        on_right = (number % 2 == 1) == (rules.binding == "left")
        side = "right" if on_right else "left"
        return {**game.scope, "page": {"number": number, "total": total, "side": side}}

    pages = [maker.face(rules.cover, scope(1), blank, problems)] if rules.cover else []
    for number, blocks in enumerate(flowed, len(pages) + 1):
        items = (
            list(maker.face(rules.page, scope(number), blank, problems).items) if rules.page else []
        )
        items += stacked(blocks, area.x, area.y)
        if rules.page_numbers and total > 1:
            room = Rect(area.x, blank.safe_rect.bottom - _FOLIO, area.width, _FOLIO)
            items += _folio(number, scope(number)["page"]["side"], room, looks["folio"], maker)
        pages.append(blank.face(tuple(items)))
    return pages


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

    def flowed(size: float, problems: Problems) -> list[list[Block]]:
        scale = size / wanted
        scaled = {name: _scaled(look, scale) for name, look in looks.items()}
        setter = RulesSetter(scaled, FigureSetter(maker, game.scope, area.height, scale, problems))
        return paginate(setter.blocks(rules.blocks, area.width, scaled["body"]), area.height)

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


def _looks(blank: Blank, game: Game, maker: FaceMaker, problems: Problems) -> dict[str, Look]:
    """The styles `rules` and `rules-…`, over defaults that suit the size of the page."""
    face = maker.context(problems)
    scope = {**game.scope, BUDGET: Budget()}
    width = blank.size.width
    size, pad = (
        (7.5, 1) if width < 80 else (9, 2) if width < 120 else (10, 6) if width < 170 else (11, 14)
    )
    page = {"font_size": (size, size), "line_height": 1.3, "pad": (pad,) * 4}
    default = maker.expander.style(("default",), {}, scope, face)
    body = maker.expander.style(
        ("rules",), page | {"font": default.font, "color": default.color}, scope, face
    )
    size = body.font_size[0]

    def style(name: str, factor: float, least: float | None = None, **defaults: Value) -> Look:
        wanted = round(size * factor * 4) / 4
        wanted = max(wanted, min(least, size)) if least else wanted
        defaults = {
            "font": body.font,
            "color": body.color,
            "line_height": body.line_height,
        } | defaults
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
    }
