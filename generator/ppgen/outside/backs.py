"""Which back goes behind which front."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ppgen.model.problems import error, plural
from ppgen.outside.names import COMMON_BACK, name_of
from ppgen.outside.sources import Sources, StrPath, listed
from ppgen.read.pdf.model import Original, place_of

BackPages = Literal[
    "even", "odd", "first", "last", "after", "reversed", "beside", "below", "fold", "none"
]


class Pair(NamedTuple):
    front: Original
    back: Original | None = None


def paired(job: Sources, back: StrPath | None, back_pages: BackPages | None) -> list[Pair]:
    """Raises InputError unless every back finds a front."""
    backs = job.inputs.read([Path(back)]) if back is not None else []
    taken = set(backs)
    fronts = [original for original in job.originals if original not in taken]
    common = next(iter(backs), None)
    if len(backs) > 1 and fronts:
        # With --pages, the backs may be those of the whole deck, or of the chosen cards alone.
        if len(backs) == len(job.all_pages) and fronts != job.all_pages:
            own = dict(_one_each(job, job.all_pages, backs, Path(back or "")))
            cards = [Pair(front, own[front]) for front in fronts]
        else:
            cards = _one_each(job, fronts, backs, Path(back or ""))
    elif common and _is_one_cards(job, common, fronts, Path(back or "")):
        cards = [Pair(f, common if _key(f) == _key(common) else None) for f in fronts]
    elif back_pages == "none" or not fronts:
        cards = [Pair(front, common) for front in fronts]
    elif back_pages:
        cards = by_position(fronts, back_pages)
    else:
        cards = _by_name(job, fronts, common)
    if not cards:
        hint = "name the fronts first, and the back with --back"
        raise error("empty-input", "there are backs, but no fronts", job.originals[0].place, hint)
    return cards


def _is_one_cards(job: Sources, back: Original, fronts: Sequence[Original], given: Path) -> bool:
    """Whether a lone back belongs to the front that is named alike, and not to all of them."""
    keys = set(map(_key, fronts))
    if len(keys) < 2 or _key(back) not in keys or COMMON_BACK.fullmatch(back.path.stem.casefold()):
        return False
    if not given.is_dir():
        message = "named like the back of one card, and put on all of them"
        job.warn("unpaired-back", message, back, "if it is that card's alone, give its folder")
        return False
    others = listed([*dict.fromkeys(f.path.name for f in fronts if _key(f) != _key(back))])
    message = f"this is the back of the card that is named alike, and there is none for {others}"
    job.warn("unpaired-back", message, back, f"to put it on every card, use --back {back.path}")
    return True


def by_position(pages: Sequence[Original], backs: BackPages) -> list[Pair]:
    if backs in ("beside", "below", "fold"):
        message = f"--back-pages {backs} is for sheets with several cards on each"
        raise error("bad-value", message, None, "add --grid auto")
    if backs == "first":
        return [Pair(page, pages[0]) for page in pages[1:]]
    if backs == "last":
        return [Pair(page, pages[-1]) for page in pages[:-1]]
    if len(pages) % 2:
        message = f"fronts and backs cannot alternate in {plural(len(pages), 'page')}"
        if backs in ("after", "reversed"):
            message = f"there cannot be as many backs as fronts in {plural(len(pages), 'page')}"
        hint = "leave out the extra one with --pages, or use --back-pages first or last"
        raise error("unpaired-back", message, place_of(pages[-1].path), hint)
    if backs in ("after", "reversed"):
        half = len(pages) // 2
        return list(map(Pair, pages[:half], pages[half:][:: 1 if backs == "after" else -1]))
    odd, even = pages[::2], pages[1::2]
    return list(map(Pair, odd, even) if backs == "even" else map(Pair, even, odd))


def _one_each(
    job: Sources, fronts: Sequence[Original], backs: Sequence[Original], source: Path
) -> list[Pair]:
    """By name where the names agree. The rest pair in order, and that is said."""
    counts = Counter(map(_key, backs))
    named = {_key(back): back for back in backs if counts[_key(back)] == 1}
    own = {front: named[_key(front)] for front in fronts if _key(front) in named}
    taken = set(own.values())
    lone, spare = [f for f in fronts if f not in own], [b for b in backs if b not in taken]
    if lone and len(lone) != len(spare):
        message = f"{plural(len(backs), 'back')} for {plural(len(fronts), 'front')}"
        message += f": none is named for {listed([f.path.name for f in lone])}" if own else ""
        hint = "give one back for all the cards, or one for each"
        raise error("unpaired-back", message, place_of(source), hint)
    pairs = listed([f"{_label(b)} behind {_label(f)}" for f, b in zip(lone, spare, strict=False)])
    hint = "if that is wrong, give each back the name of its front"
    if lone and own:
        job.warn("unpaired-back", f"some names differ, so order puts {pairs}", spare[0], hint)
    elif lone and len({back.path for back in backs}) > 1:
        job.note("ordered-backs", f"no names agree, so order puts {pairs}", spare[0], hint)
    elif spare and not lone and job.originals == job.all_pages:
        message = f"no front is named for {listed([back.path.name for back in spare])}"
        job.note("unused-back", message, spare[0])
    rest = iter(spare)
    return [Pair(front, own.get(front) or next(rest)) for front in fronts]


def _key(original: Original) -> str:
    return name_of(original).card[1]


def _label(original: Original) -> str:
    return original.path.name + (f" page {original.number}" if original.number > 1 else "")


def _by_name(job: Sources, pages: Sequence[Original], common: Original | None) -> list[Pair]:
    files: dict[Path, list[Original]] = {}
    for page in dict.fromkeys(pages):
        files.setdefault(page.path, []).append(page)
    names = {path: name_of(held[0]) for path, held in files.items()}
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
                own.update(_one_each(job, files[partner], each, path))
            message = "taken by its name as the back of the card that is named alike"
        elif COMMON_BACK.fullmatch(path.stem.casefold()) and len(files[path]) == 1 < len(files):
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
        Pair(page, own.get(page) or common or shared.get(names[page.path].card[0]))
        for page in pages
        if page.path not in used
    ]
    for card in cards if used else ():
        if not card.back:
            hint = "add a file named as its back, or give --back for all that have none"
            job.warn("unpaired-back", "this card has no back, though others do", card.front, hint)
    return cards
