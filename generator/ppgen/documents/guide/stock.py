"""Which sheets want card stock."""

from collections.abc import Iterator, Sequence

from ppgen.documents.pen import literal
from ppgen.impose.settings import PrintSettings
from ppgen.model.words import listed, say
from ppgen.pipeline.plan import Section, sheet_numbers

_MOST_RUNS = 6  # of sheets; more would not be worth printing apart


def stock_advice(sections: Sequence[Section], settings: PrintSettings, own: int) -> str:
    """The guide's `own` sheets come first."""
    stiff = [section for section in sections if _wants_stock(section)]
    if not stiff:
        return say("stock.plain")
    numbers, runs = sheet_numbers(sections, own), list[tuple[int, int]]()
    for run in (numbers[s.component] for s in stiff if not s.component.optional):
        follows = runs and runs[-1][1] == run.start - 1
        runs.append((runs.pop()[0] if follows else run.start, run.stop - 1))
    where = [_sheets(runs, settings)] if runs else []
    extras = [literal(s.component.title, 40) for s in stiff if s.component.optional]
    if extras:
        key = "stock.optional" if len(extras) < 4 else "stock.optional-pieces"
        where.append(say(key, names=listed(extras)))
    key = "stock.card-for-both" if len(where) > 1 else "stock.card"
    text = say(key, what=where[0], optional=where[-1])
    return " ".join((text, *_cautions(stiff)))


def _wants_stock(section: Section) -> bool:
    """Pieces that are handled do; what is read, written on or laid flat does not."""
    component = section.component
    is_sheet = component.divides_paper and not component.hidden
    return not (component.rules or is_sheet or section.imposition.assembly == "tiles")


def _sheets(runs: Sequence[tuple[int, int]], settings: PrintSettings) -> str:
    if len(runs) > _MOST_RUNS:
        return say("stock.cut-pieces")
    text = say("stock.sheets", count=sum(b - a + 1 for a, b in runs), sheets=_spans(runs))
    if settings.duplex in ("long", "short"):
        pages = _spans([(2 * a - 1, 2 * b) for a, b in runs])
        return say("stock.with-pages", sheets=text, pages=pages)
    return text


def _spans(runs: Sequence[tuple[int, int]]) -> str:
    return listed([str(a) if a == b else f"{a}–{b}" for a, b in runs])


def _cautions(stiff: Sequence[Section]) -> Iterator[str]:
    if any(section.imposition.assembly in ("fold", "glue") for section in stiff):
        yield say("stock.doubled")
    elif any(section.component.hidden for section in stiff):
        yield say("stock.hidden")
    boxes = [section.component.holds for section in stiff if section.component.holds]
    for sleeved, thickness in sorted({(box.sleeved, box.thickness) for box in boxes}):
        yield say("stock.box-sleeved" if sleeved else "stock.box", thickness=thickness)
