"""What a person does with the printed sheets, and the tools that it takes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from ppgen.documents.column import Column, Drawing, Step
from ppgen.documents.flow import Block
from ppgen.documents.guide import drawings
from ppgen.documents.guide.books import book_steps, needs_cutting
from ppgen.documents.pen import listed, literal
from ppgen.impose.settings import Marks, PrintSettings
from ppgen.pipeline.job import Job
from ppgen.pipeline.sections import Section

# In the order that they are done.
_METHODS = {
    "fold": "First fold each sheet on its center line, print outside. Glue the halves together, "
    "and let them dry flat.",
    "glue": "First glue each sheet of fronts to the sheet after it, back to back, top edge to "
    "top edge.",
    "ticks": "Cut from tick to tick. Stop short of the paper’s edge, or the ticks for later cuts "
    "fall away.",
    "crosses": "Cut through the crosses at the corners, front side up.",
    "lines": "Cut along the lines, front side up.",
    "none": "These have no marks: measure them out, at the size given above.",
    "outline": "Cut around each outline, front side up.",
    "net": "Cut the solid lines. Score and fold the dashed ones, then glue the gray tabs inside.",
    "tiles": "Trim and glue the sheets together, as the map on the first one shows.",
}
_DRAWINGS: dict[str, Drawing] = {
    "fold": drawings.folded_sheet,
    "glue": drawings.glued_sheets,
    "tiles": drawings.joined_tiles,
    **{marks: partial(drawings.straight_cuts, marks) for marks in get_args(Marks)},
}


def making(column: Column, job: Job, sections: Sequence[Section], number: int) -> Iterator[Block]:
    """A part for the pieces, and one for each rulebook, with headings numbered from `number`."""
    steps = list(_piece_steps(sections, job.settings))
    if steps:
        yield from column.heading("Make the pieces", number)
        yield from column.steps(steps)
        number += 1
    for section in _books(job, sections):
        if steps := book_steps(section, job.settings.paper):
            yield from column.heading(f"Bind the {_book_name(section)}", number)
            yield from column.strip(steps)
            number += 1


def tools(job: Job, sections: Sequence[Section]) -> str:
    """In words. What only an optional component needs comes apart, at the end."""
    needed, optional = (
        _tools(job, [s for s in sections if s.component.optional == kind]) for kind in (False, True)
    )
    extra = listed([tool for tool in optional if tool not in needed])
    text = "; ".join(filter(None, (listed(needed), extra and f"for the optional parts, {extra}")))
    return text[:1].upper() + text[1:]


def _tools(job: Job, sections: Sequence[Section]) -> list[str]:
    paper, books = job.settings.paper, _books(job, sections)
    methods = {method for section in sections for method in _methods(section, job.settings)}
    cuts = methods - {"fold", "glue"} or any(needs_cutting(book, paper) for book in books)
    wanted = {
        "a craft knife": "ticks" in methods,
        "a metal ruler": "ticks" in methods,
        "scissors": methods & {"outline", "net"} or (cuts and "ticks" not in methods),
        "a ruler": "none" in methods and "ticks" not in methods,
        "glue": methods & {"fold", "glue", "net", "tiles"},
        "a stapler": any("Staple" in s.text for book in books for s in book_steps(book, paper)),
    }
    return [tool for tool, is_wanted in wanted.items() if is_wanted]


def _books(job: Job, sections: Sequence[Section]) -> list[Section]:
    """Without --booklet, an optional rulebook has only its file in reading order."""
    imposed = [s for s in sections if job.options.get("booklet") or not s.component.optional]
    return [section for section in imposed if section.component.rules]


def _piece_steps(sections: Sequence[Section], settings: PrintSettings) -> Iterator[Step]:
    methods = [(section, _methods(section, settings)) for section in sections]
    for method, text in _METHODS.items():
        if users := [section for section, own in methods if method in own]:
            names = [_title(section) for section in users]
            if len(names) > 4:
                names[3:] = [f"{len(names) - 3} more"]
            yield Step(_drawing(method, users[0], settings), f"**{listed(names)}**\n{text}")


def _drawing(method: str, section: Section, settings: PrintSettings) -> Drawing:
    if method == "lines" and section.component.divides_paper:
        return partial(drawings.divided_sheet, section.imposition.sheets[0].front, settings.paper)
    return _DRAWINGS.get(method, partial(drawings.shaped_cut, section.pieces[0].front))


def _methods(section: Section, settings: PrintSettings) -> list[str]:
    component, assembly = section.component, section.imposition.assembly
    if component.rules or assembly == "whole":
        return []
    if assembly == "tiles":
        return ["tiles"]
    first = [assembly] if assembly in ("fold", "glue") else []
    marks = settings.marks or component.marks
    if section.pieces[0].front.folds:
        return [*first, "net"]
    if component.shape not in ("rectangle", "rounded"):
        return [*first, "none" if marks == "none" else "outline"]
    if component.size == "page" or (component.size == "half-page" and assembly == "fold"):
        return list(first)
    return [*first, "lines" if component.divides_paper and marks == "ticks" else marks]


def _book_name(section: Section) -> str:
    title = _title(section)
    return title.lower() if title in ("Rules", "Rulebook") else f"book “{title}”"


def _title(section: Section) -> str:
    return literal(section.component.title, 40)
