"""Which paper to load, and which pages to print on it."""

from collections.abc import Iterator, Sequence

from ppgen.documents.guide.making import titles
from ppgen.impose.precut import Precut
from ppgen.model.words import say
from ppgen.pipeline.plan import PrintPlan, Section
from ppgen.pipeline.print_files import pages_of_run


def span(numbers: range) -> str:
    return f"{numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def stock_advice(plan: PrintPlan, own: int) -> Iterator[str]:
    """A line for each run of the printer. The guide's `own` sheets come first."""
    runs, settings = plan.stock_runs(own), plan.job.settings
    stiff = [section for section in plan.sections if section.stock == "card"]
    doubled = {s.imposition.assembly in ("fold", "glue") for s in stiff if not s.component.optional}
    if len(runs) == 1:
        yield say("stock.all-plain")
    for run in runs if len(runs) > 1 else ():
        pages = pages_of_run(run.sheets, runs[-1].sheets[-1], settings)
        what = say(f"stock.{'thin-card' if run.stock == 'card' and all(doubled) else run.stock}")
        if run.stock == "card" and settings.precut:
            what = say("stock.precut", name=_precut_name(settings.precut))
        if len(pages) > 1:
            where = say("stock.two-files", fronts=span(pages[0]), backs=span(pages[1]))
        else:
            where = say("stock.pages", count=len(pages[0]), pages=span(pages[0]))
        yield f"{what} {where} " + say(
            "stock.sheets", count=len(run.sheets), sheets=span(run.sheets)
        )


def _precut_name(precut: Precut) -> str:
    return precut.brand or f"{precut.cards.columns} × {precut.cards.rows}"


def stock_notes(sections: Sequence[Section]) -> Iterator[str]:
    stiff = [section for section in sections if section.stock == "card"]
    if extras := [section for section in stiff if section.component.optional]:
        key = "stock.optional-precut" if extras[0].cutter == "precut" else "stock.optional"
        yield say(key, count=len(extras), names=titles(extras))
    if any(s.component.hidden and s.imposition.assembly not in ("fold", "glue") for s in stiff):
        yield say("stock.hidden")
    boxes = [section.component.holds for section in stiff if section.component.holds]
    for sleeved, thickness in sorted({(box.sleeved, box.thickness) for box in boxes}):
        yield say("stock.box-sleeved" if sleeved else "stock.box", thickness=thickness)
