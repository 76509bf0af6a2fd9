"""What a person does with the printed sheets, and the tools that it takes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from ppgen.documents.column import Column, Drawing, Step
from ppgen.documents.guide import drawings
from ppgen.documents.guide.books import Binding
from ppgen.documents.pen import literal
from ppgen.impose.settings import Marks, PrintSettings
from ppgen.layout.blocks import Block
from ppgen.model.words import can_say, listed, say
from ppgen.pipeline.job import Job
from ppgen.pipeline.plan import Section

# In the order that they are done.
_METHODS = ("fold", "glue", "ticks", "crosses", "lines", "none", "outline", "net", "tiles")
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
        yield from column.heading(say("making.heading"), number)
        yield from column.steps(steps)
        number += 1
    for section in _books(job, sections):
        if steps := Binding(section, job.settings.paper).steps():
            own = f"binding-of.{_title(section)}"
            heading = say(own if can_say(own) else "binding.heading", title=_title(section))
            yield from column.heading(heading, number)
            yield from column.strip(steps)
            number += 1


def tools(job: Job, sections: Sequence[Section]) -> str:
    """In words. What only an optional component needs comes apart, at the end."""
    needed, optional = (
        _tools(job, [s for s in sections if s.component.optional == kind]) for kind in (False, True)
    )
    extra = listed([tool for tool in optional if tool not in needed])
    extra = extra and say("contents.optional-tools", tools=extra)
    text = "; ".join(filter(None, (listed(needed), extra)))
    return text[:1].upper() + text[1:]


def _tools(job: Job, sections: Sequence[Section]) -> list[str]:
    books = [Binding(section, job.settings.paper) for section in _books(job, sections)]
    methods = {method for section in sections for method in _methods(section, job.settings)}
    cuts = methods - {"fold", "glue"} or any(book.needs_cutting for book in books)
    wanted = {
        "knife": "ticks" in methods,
        "metal-ruler": "ticks" in methods,
        "scissors": methods & {"outline", "net"} or (cuts and "ticks" not in methods),
        "ruler": "none" in methods and "ticks" not in methods,
        "glue": methods & {"fold", "glue", "net", "tiles"},
        "stapler": any(step.staples for book in books for step in book.steps()),
    }
    return [say(f"tool.{tool}") for tool, is_wanted in wanted.items() if is_wanted]


def _books(job: Job, sections: Sequence[Section]) -> list[Section]:
    """Without --booklet, an optional rulebook has only its file in reading order."""
    imposed = [s for s in sections if job.options.get("booklet") or not s.component.optional]
    return [section for section in imposed if section.component.rules]


def _piece_steps(sections: Sequence[Section], settings: PrintSettings) -> Iterator[Step]:
    methods = [(section, _methods(section, settings)) for section in sections]
    for method in _METHODS:
        if users := [section for section, own in methods if method in own]:
            names = [_title(section) for section in users]
            if len(names) > 4:
                names[3:] = [say("making.more", count=len(names) - 3)]
            text = f"**{listed(names)}**\n" + say(f"method.{method}")
            yield Step(_drawing(method, users[0], settings), text)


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


def _title(section: Section) -> str:
    return literal(section.component.title, 40)
