"""What a person does with the printed sheets, and the tools that it takes."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from ppgen.documents.column import Column, Drawing, Step
from ppgen.documents.guide import drawings
from ppgen.documents.guide.books import Binding
from ppgen.documents.pen import literal
from ppgen.game.game_keys import NETS
from ppgen.impose.settings import Marks, PrintSettings
from ppgen.impose.silhouette import INSET, LENGTH, THICKNESS
from ppgen.layout.blocks import Block
from ppgen.model.words import can_say, listed, say
from ppgen.pipeline.job import Job
from ppgen.pipeline.plan import PrintPlan, Section

# In the order that they are done.
_METHODS = (
    "fold",
    "glue",
    "apart",
    "ticks",
    "crosses",
    "faint",
    "lines",
    "none",
    "outline",
    "silhouette",
    "precut",
    "net",
    "scored",
    "standee",
    "glued-standee",
    "box",
    "dial",
    "spinner",
    "tiles",
    "half",
    "quad",
)
# Rough minutes of work, by method: for each sheet, and for each piece.
_MINUTES = {"fold": (2, 0), "glue": (1, 0), "tiles": (4, 0), "outline": (0, 0.5), "net": (0, 8)}
_MINUTES |= {
    "standee": (0, 3),
    "box": (0, 0),
    "dial": (0, 2),
    "spinner": (0, 2),
    "half": (0, 1),
    "quad": (0, 2),
    "silhouette": (3, 0),
    "precut": (1, 0),
    "scored": (0, 5),
    "glued-standee": (0, 2),
}
_STRAIGHT_CUTS = (1, 0.2)
_FIGURES = {"inset": INSET, "length": LENGTH, "thickness": THICKNESS}
_BINDING = 3  # for each sheet of a book
_DRAWINGS: dict[str, Drawing] = {
    "fold": drawings.folded_sheet,
    "glue": drawings.glued_sheets,
    "tiles": drawings.joined_tiles,
    "silhouette": drawings.registered_sheet,
    "precut": drawings.precut_sheet,
    **{marks: partial(drawings.straight_cuts, marks) for marks in get_args(Marks)},
}


def making(column: Column, plan: PrintPlan, own: int) -> Iterator[Block]:
    """A part for the pieces, and one for each rulebook. The guide's `own` sheets come first."""
    job, sections, number = plan.job, plan.sections, 2
    steps = list(_piece_steps(plan, own))
    if steps:
        yield from column.heading(say("making.heading"), number)
        yield from column.steps(steps)
        number += 1
    for section in _books(job, sections):
        if steps := Binding(section, job.settings.paper).steps():
            key = f"binding-of.{_title(section)}"
            heading = say(key if can_say(key) else "binding.heading", title=_title(section))
            yield from column.heading(heading, number)
            yield from column.strip(steps)
            number += 1


def tools(job: Job, sections: Sequence[Section], time: str) -> str:
    """In sentences, with the `time` that it takes. What only optional parts need comes last."""
    needed, optional = (
        _tools(job, [s for s in sections if s.component.optional == kind]) for kind in (False, True)
    )
    sentences = [say("contents.tools", tools=listed(needed)), time] if needed else []
    if extra := [tool for tool in optional if tool not in needed]:
        sentences.append(say("contents.optional-tools", tools=listed(extra)))
    return " ".join(sentences)


def making_time(sections: Sequence[Section], settings: PrintSettings) -> str:
    """A sentence that estimates the work on all that is not optional."""
    minutes = 0.0
    for section in (section for section in sections if not section.component.optional):
        sheets = len(section.imposition.sheets)
        minutes += _BINDING * sheets if section.component.rules else 0
        for method in _methods(section, settings):
            per_sheet, per_piece = _MINUTES.get(method, _STRAIGHT_CUTS)
            minutes += per_sheet * sheets + per_piece * section.total
    if minutes > 90:
        return say("contents.hours", hours=math.ceil(minutes / 30) / 2)
    return say("contents.time", minutes=5 * max(1, math.ceil(minutes / 5)))


def titles(sections: Sequence[Section]) -> str:
    names = [_title(section) for section in sections]
    if len(names) > 4:
        names[3:] = [say("making.more", count=len(names) - 3)]
    return listed(names)


def _tools(job: Job, sections: Sequence[Section]) -> list[str]:
    books = [Binding(section, job.settings.paper) for section in _books(job, sections)]
    methods = {method for section in sections for method in _methods(section, job.settings)}
    cuts = methods & {*get_args(Marks), "outline", "net", "tiles"} or any(
        book.needs_cutting for book in books
    )
    wanted = {
        "silhouette": "silhouette" in methods,
        "knife": "ticks" in methods,
        "metal-ruler": "ticks" in methods,
        "scissors": methods & {"outline", "net", "standee"} or (cuts and "ticks" not in methods),
        "ruler": "none" in methods and "ticks" not in methods,
        "glue": methods & {"fold", "glue", "net", "scored", "standee", "glued-standee", "tiles"},
        "fasteners": methods & {"dial", "spinner"},
        "stapler": any(step.staples for book in books for step in book.steps()),
    }
    return [say(f"tool.{tool}") for tool, is_wanted in wanted.items() if is_wanted]


def _books(job: Job, sections: Sequence[Section]) -> list[Section]:
    """Without --booklet, an optional rulebook has only its file in reading order."""
    imposed = [s for s in sections if job.options.get("booklet") or not s.component.optional]
    return [section for section in imposed if section.component.rules]


def _piece_steps(plan: PrintPlan, own: int) -> Iterator[Step]:
    settings = plan.job.settings
    methods = [(section, _methods(section, settings)) for section in plan.sections]
    banded = [n for n, (sheet, _) in enumerate(plan.game_sheets, own + 1) if sheet.banded]
    for method in _METHODS:
        if method == "apart" and banded:
            sheets = say("contents.sheets", count=len(banded), sheets=", ".join(map(str, banded)))
            yield Step(drawings.banded_sheet, f"{sheets}\n" + say("method.apart"))
        if users := [section for section, its in methods if method in its]:
            text = f"**{titles(users)}**\n" + say(f"method.{method}", **_FIGURES)
            yield Step(_drawing(method, users[0], settings), text)


def _drawing(method: str, section: Section, settings: PrintSettings) -> Drawing:
    if method == "lines" and section.component.divides_paper:
        return partial(drawings.divided_sheet, section.imposition.sheets[0].front, settings.paper)
    shown = section.pieces[-1 if method in ("dial", "spinner") else 0]
    return _DRAWINGS.get(method, partial(drawings.shaped_cut, shown.front))


def _methods(section: Section, settings: PrintSettings) -> list[str]:
    """How it is cut out, and then what is special to its kind."""
    kind = section.component.fold or section.component.shape
    is_special = kind in ("standee", "box", "dial", "spinner", "half", "quad")
    cutting = _cutting(section, settings)
    if kind == "standee" and section.cutter != "hand":
        return [*cutting, "glued-standee"]
    return [m for m in cutting if (m, kind) != ("net", "standee")] + [kind] * is_special


def _cutting(section: Section, settings: PrintSettings) -> list[str]:
    component, assembly = section.component, section.imposition.assembly
    if component.rules or assembly == "whole":
        return []
    if assembly == "tiles":
        return ["tiles"]
    first = [assembly] if assembly in ("fold", "glue") else []
    if section.cutter != "hand":
        has_tabs = component.shape in NETS and component.shape != "standee"
        return [*first, section.cutter, *["scored"] * has_tabs]
    marks = settings.marks or component.marks
    if component.shape in NETS:
        return [*first, "net"]
    if component.shape not in ("rectangle", "rounded"):
        return [*first, "none" if marks == "none" else "outline"]
    if component.size == "page" or (component.size == "half-page" and assembly == "fold"):
        return list(first)
    return [*first, "lines" if component.divides_paper and marks == "ticks" else marks]


def _title(section: Section) -> str:
    return literal(section.component.title, 40)
