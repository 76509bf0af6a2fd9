"""A keyword that is styled on some cards and plain on others."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.model.face import PICTURED, Piece, Text, leaves
from ppgen.model.geometry import union
from ppgen.model.problems import plural
from ppgen.preflight.editorial.manuscript import WORD, Excerpt, Manuscript, plain
from ppgen.preflight.findings import Finding
from ppgen.preflight.printed import insides

_MOST_WORDS = 3


class _Run(NamedTuple):
    """Words in one style. An outside page has no boxes, so there the type size stands for one."""

    box: Hashable
    font: Hashable
    color: Hashable
    excerpt: Excerpt


def unstyled_keywords(script: Manuscript) -> Iterator[Finding]:
    for component, pieces in script.job.pieces.items():
        if not component.rules:
            boxes: dict[Hashable, list[_Run]] = {}
            for run in (run for piece in pieces for run in _runs(component, piece)):
                boxes.setdefault(run.box, []).append(run)
            for runs in boxes.values():
                yield from _in_box(script, runs)


def _in_box(script: Manuscript, runs: list[_Run]) -> Iterator[Finding]:
    """A card that styles a keyword once may leave it plain after that."""
    font = _commonest([(run.font, run) for run in runs])
    styled: dict[str, set[Piece]] = {}
    bare: list[Excerpt] = []
    for piece, group in groupby(runs, lambda run: run.excerpt.piece):
        own = list(group)
        color = _commonest([(run.color, run) for run in own])
        for run in own:
            if (run.font, run.color) == (font, color):
                bare.append(run.excerpt)
            elif 0 < len(words := re.findall(WORD, run.excerpt.text)) <= _MOST_WORDS:
                styled.setdefault(" ".join(words), set()).add(piece)
    for keyword, pieces in styled.items():
        pattern = re.compile(rf"(?<![\w'-]){re.escape(keyword)}(?![\w'-])")
        others = [
            e
            for e in bare
            if keyword in e.text and e.piece not in pieces and pattern.search(e.text)
        ]
        count = len({excerpt.piece for excerpt in others})
        # A word in lowercase may only be stressed, as "not" often is.
        is_usual = len(pieces) >= (count if keyword[0].isupper() else 3 * count)
        if len(keyword) > 2 and is_usual:
            says = f"is plain, and is styled on {plural(len(pieces), 'other piece')}"
            hint = "style it here too; keywords in game.yaml styles a word everywhere"
            yield from script.ask("term", keyword, says, hint, *others)


def _commonest(styles: list[tuple[Hashable, _Run]]) -> Hashable:
    letters = Counter[Hashable]()
    for style, run in styles:
        letters[style] += len(run.excerpt.text)
    return letters.most_common(1)[0][0]


def _runs(component: Component, piece: Piece) -> Iterator[_Run]:
    parts = []
    for leaf, matrix, _ in leaves(piece.front.items, skip=PICTURED):
        if isinstance(leaf, Text) and leaf.source and (ink := leaf.ink):
            excerpt = Excerpt(
                leaf.string, component, piece, "front", matrix.bounds(ink), leaf.source
            )
            box = leaf.source.box, leaf.source.box.column
            parts.append(_Run(box, leaf.font, leaf.color, excerpt))
    for word in (word for inside in insides(piece.front) for word in inside.words()):
        excerpt = Excerpt(word.text, component, piece, "front", word.area, word.source)
        parts.append(_Run(round(word.size), word.font, None, excerpt))
    for _, group in groupby(parts, lambda run: run[:3]):
        run, *more = group
        excerpts = [run.excerpt, *(each.excerpt for each in more)]
        text = plain(" ".join(excerpt.text.strip() for excerpt in excerpts))
        area = union([excerpt.area for excerpt in excerpts if excerpt.area])
        yield run._replace(excerpt=run.excerpt._replace(text=text, area=area))
