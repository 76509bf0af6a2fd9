"""The print plan as the page lists it: the guide, and each component's sheets by their numbers."""

from collections.abc import Sequence

from ppgen.game.model import Component
from ppgen.impose.sheet import Sheet
from ppgen.pipeline.plan import PrintPlan
from ppgen.preview.store import Record


def guide_of(plan: PrintPlan) -> Sequence[Sheet]:
    """Empty where a build has none. What is wrong with it goes to the job's problems."""
    from ppgen.documents.guide import guide_sheets

    if plan.sections and not plan.job.options.get("only"):
        with plan.job.problems.collecting():
            return guide_sheets(plan)
    return ()


def sheets_by_component(plan: PrintPlan, guide: int) -> dict[Component, dict[int, Sheet]]:
    """Those of the whole game, in its order, if it has a guide; then what is printed apart.

    A shared sheet is listed with each of its components.
    """
    whole = plan.numbered_sheets(guide) if guide else {}
    numbers = plan.sheet_numbers(guide) if guide else {}
    listed = {component: {n: whole[n] for n in own} for component, own in numbers.items()}
    for section in plan.sections:
        listed.setdefault(section.component, dict(enumerate(section.imposition.sheets, 1)))
    return listed


def paper_needed(plan: PrintPlan, guide: int) -> Record:
    """The sheets of each stock in the download, and whether that is several files."""
    counts: dict[str, int] = {}
    if guide:
        counts = {run.stock: len(run.sheets) for run in plan.stock_runs(guide)}
        sheets = [sheet.shared.sheet for sheet in plan.game_sheets]
        is_zip = plan.job.settings.duplex == "manual" and any(sheet.back for sheet in sheets)
        return {**counts, "whole": True, "zip": is_zip}
    for section in plan.sections:
        counts[section.stock] = counts.get(section.stock, 0) + len(section.imposition.sheets)
    return {**counts, "whole": False, "zip": sum(len(plan.files(s)) for s in plan.sections) > 1}
