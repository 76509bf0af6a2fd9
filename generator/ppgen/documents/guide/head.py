"""The guide's place on the paper, and its head: the game's banner, or else its title."""

from collections.abc import Iterator

from ppgen.documents.column import Column
from ppgen.documents.pen import MUTED, TITLE, literal, style
from ppgen.impose.settings import PrintSettings
from ppgen.layout.blocks import Block
from ppgen.layout.faces import Blank
from ppgen.model.face import Face, Group
from ppgen.model.geometry import Rect, rectangle
from ppgen.model.problems import Problems
from ppgen.model.units import Size, paper_name
from ppgen.model.words import listed, say
from ppgen.pipeline.job import Job

BANNER_HEIGHT = 34.0
_USUAL_WIDTH = 180.0  # a banner must fit this, and is let off on anything narrower
_MOST_WIDTH = 275.0
_FACTS = style(9, color=MUTED)


def type_area(settings: PrintSettings) -> Rect:
    paper = Rect(0, 0, *settings.paper)
    side = max(settings.margin, min(12.0, paper.width * 0.06))
    end = max(settings.margin, min(12.7, paper.width * 0.065))
    return paper.centered(min(paper.width - 2 * side, _MOST_WIDTH), paper.height - 2 * end)


def banner_face(job: Job) -> Face | None:
    """None if the game has no banner, or the page is too small for it. Faults go to the job."""
    node, area = job.game.banner, type_area(job.settings)
    if node is None or area.height < BANNER_HEIGHT:
        return None
    blank = Blank(Size(area.width, BANNER_HEIGHT), 0, 0)
    face, problems = None, Problems()
    with problems.collecting(node.place):
        face = job.composer.maker.face(node, job.game.scope, blank, problems)
    if problems.failed and area.width < _USUAL_WIDTH:
        return None
    job.problems.merge(problems)
    return face


def head(column: Column, job: Job, banner: Face | None, sheets: int) -> Iterator[Block]:
    game, version = job.game, str(job.game.scope["game"].get("version") or "")
    if banner:
        yield Block(BANNER_HEIGHT, (Group(banner.items, clip=rectangle(banner.trim)),))
        yield column.gap(2.5)
    else:
        size = min(TITLE.font_size[0], max(9, column.width / 6))
        yield from column.text(literal(game.title, 120), TITLE._replace(font_size=(size, size)))
        if game.description:
            yield from column.text(literal(game.description, 400), style(10))
            yield column.gap(1)
    facts = [
        say("guide.name"),
        _players(game.players, game.player_range),
        say("guide.age", age=game.age) if game.age else "",
        say("guide.minutes", minutes=game.minutes) if game.minutes else "",
        say("guide.version", version=literal(version)) if version else "",
        say("guide.paper", count=sheets, paper=paper_name(job.settings.paper)),
    ]
    yield from column.text("  ·  ".join(filter(None, facts)), _FACTS)
    if notices := " ".join(_notices(job)):
        yield column.gap(1)
        yield from column.text(notices)


def _notices(job: Job) -> Iterator[str]:
    """How this set differs from what the rules describe, or could."""
    if job.is_untranslated:
        yield say("guide.untranslated")
    if any(
        c.starter is not None and c.starter < max(c.count, 1) for c in job.game.components.values()
    ):
        yield say("guide.is-starter" if job.options.get("starter") else "guide.has-starter")
    if absent := [c for c in job.game.components.values() if c not in job.pieces]:
        yield say("guide.skipped", names=listed([literal(c.title, 40) for c in absent]))


def _players(players: int, allowed: range) -> str:
    if len(allowed) == 1:  # a game that states no players counts as one for 1
        return say("guide.players", count=players) if players > 1 else ""
    key = "guide.player-range" if players == allowed[-1] else "guide.player-set"
    return say(key, least=allowed[0], most=allowed[-1], count=players)
