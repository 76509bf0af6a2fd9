"""Small text that a board's fold or a seam between tiles runs through."""

from collections.abc import Iterator

from ppgen.game.model import Component
from ppgen.impose.seams import folds_across, small_texts
from ppgen.model.face import Face
from ppgen.model.problems import quoted
from ppgen.model.units import millimeters
from ppgen.pipeline.job import Job
from ppgen.pipeline.plan import seams_in
from ppgen.preflight.findings import Flaw

_GRAZE = 0.1


def split_texts(job: Job, component: Component, face: Face) -> Iterator[Flaw]:
    if not (component.tile or component.fold):
        return
    texts = list(small_texts(face))
    for axis, seams in enumerate(seams_in(job, component, face)):
        folds = folds_across(face, axis) if component.fold else []
        for at in sorted({*seams, *folds}):
            joint = "a fold" if at in folds else "a seam between tiles"
            predicate = f"lies on {joint}, {millimeters(at)} mm from the {('left', 'top')[axis]}"
            hint = "move it aside, or make it larger than 12 pt"
            for text, area in texts:
                if area[axis] + _GRAZE < at < area[axis] + area[axis + 2] - _GRAZE:
                    box, subject = text.source and text.source.box, quoted(text.string, 30)
                    cause = box or component
                    yield Flaw("split-text", subject, predicate, hint, area, box, cause, text.size)
