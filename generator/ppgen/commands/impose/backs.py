"""Which back goes behind which front."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ppgen.commands.impose.job import OutsideJob
from ppgen.model.problems import error, plural
from ppgen.pipeline.options import StrPath
from ppgen.read.pdf.model import Original, place_of

BackPages = Literal["even", "odd", "first", "last", "none"]

_SUFFIX = re.compile(r"(?P<card>.*?)(?P<gap>[-_. \[(]+|(?<=[0-9]))(?P<side>front|face|back)[\])]?")
_PREFIX = re.compile(r"(?P<side>front|face|back)(?:[-_. ]+|(?=[0-9]))(?P<card>.+)")
_COMMON = re.compile(r"((card|deck)s?[-_. ]?)?backs?")


class Card(NamedTuple):
    front: Original
    back: Original | None = None


class _Name(NamedTuple):
    """A `doubtful` back may be a card in its own right, such as Strike Back or Back Alley."""

    card: tuple[Path, str]
    side: str = ""
    doubtful: bool = False


def paired(job: OutsideJob, back: StrPath | None, back_pages: BackPages | None) -> list[Card]:
    """Raises InputError unless every back finds a front."""
    backs = job.inputs.read([Path(back)]) if back is not None else []
    taken = set(backs)
    fronts = [original for original in job.originals if original not in taken]
    common = next(iter(backs), None)
    if len(backs) > 1 and fronts:
        # With --pages, the backs may be those of the whole deck, or of the chosen cards alone.
        if len(backs) == len(job.all_pages) and fronts != job.all_pages:
            own = dict(_one_each(job.all_pages, backs, Path(back or "")))
            cards = [Card(front, own[front]) for front in fronts]
        else:
            cards = _one_each(fronts, backs, Path(back or ""))
    elif back_pages == "none" or not fronts:
        cards = [Card(front, common) for front in fronts]
    elif back_pages:
        cards = _by_position(fronts, back_pages)
    else:
        cards = _by_name(job, fronts, common)
    if not cards:
        hint = "name the fronts first, and the back with --back"
        raise error("empty-input", "there are backs, but no fronts", job.originals[0].place, hint)
    return cards


def _by_position(pages: Sequence[Original], backs: BackPages) -> list[Card]:
    if backs == "first":
        return [Card(page, pages[0]) for page in pages[1:]]
    if backs == "last":
        return [Card(page, pages[-1]) for page in pages[:-1]]
    if len(pages) % 2:
        message = f"fronts and backs cannot alternate in {plural(len(pages), 'page')}"
        hint = "leave out the extra one with --pages, or use --back-pages first or last"
        raise error("unpaired-back", message, place_of(pages[-1].path), hint)
    odd, even = pages[::2], pages[1::2]
    return list(map(Card, odd, even) if backs == "even" else map(Card, even, odd))


def _one_each(fronts: Sequence[Original], backs: Sequence[Original], source: Path) -> list[Card]:
    """By name where the names agree, and else in order."""
    named = {_name(back).card[1]: back for back in backs}
    if len(named) == len(backs) and all(_name(front).card[1] in named for front in fronts):
        return [Card(front, named[_name(front).card[1]]) for front in fronts]
    if len(fronts) != len(backs):
        message = f"{plural(len(backs), 'back')} for {plural(len(fronts), 'front')}"
        hint = "give one back for all the cards, or one for each"
        raise error("unpaired-back", message, place_of(source), hint)
    return list(map(Card, fronts, backs))


def _by_name(job: OutsideJob, pages: Sequence[Original], common: Original | None) -> list[Card]:
    files: dict[Path, list[Original]] = {}
    for page in dict.fromkeys(pages):
        files.setdefault(page.path, []).append(page)
    names = {path: _name(held[0]) for path, held in files.items()}
    fronts: dict[tuple[Path, str], list[Path]] = {}
    for path, name in names.items():
        if name.side != "back":
            fronts.setdefault(name.card, []).append(path)
    own: dict[Original, Original | None] = {}
    shared: dict[Path, Original] = {}
    used: set[Path] = set()
    for path, name in names.items():
        first = files[path][0]
        partners = [p for p in fronts.get(name.card, ()) if names[p].side or not name.doubtful]
        if name.side == "back" and partners:
            for partner in partners:
                each = files[path] * (len(files[partner]) if len(files[path]) == 1 else 1)
                own.update(_one_each(files[partner], each, path))
            message = "taken by its name as the back of the card that is named alike"
        elif _COMMON.fullmatch(path.stem.casefold()) and len(files[path]) == 1 < len(files):
            shared[name.card[0]] = first
            message = "taken by its name as the back of the cards beside it"
            message += ", but --back replaces it" if common else ""
        else:
            if name.side == "back" and not name.doubtful and len(files) > 1:
                message = "named like a back, but no front has its name, so it prints as a front"
                job.warn("unpaired-back", message, first, "if it is every card's back, use --back")
            continue
        used.add(path)
        job.note("named-back", message, first, "if it is a front, use --back-pages none")
    cards = [
        Card(page, own.get(page) or common or shared.get(names[page.path].card[0]))
        for page in pages
        if page.path not in used
    ]
    for card in cards if used else ():
        if not card.back:
            hint = "add a file named as its back, or give --back for all that have none"
            job.warn("unpaired-back", "this card has no back, though others do", card.front, hint)
    return cards


def _name(original: Original) -> _Name:
    folder, stem = Path(os.path.abspath(original.path)).parent, original.path.stem.casefold()
    if match := _SUFFIX.fullmatch(stem):
        return _Name((folder, match["card"]), match["side"], match["gap"] == " ")
    if match := _PREFIX.fullmatch(stem):
        return _Name((folder, match["card"]), match["side"], not match["card"].isdigit())
    return _Name((folder, stem))
