"""Sheets of cards become fronts, each with the back that would lie behind it on paper."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from ppgen.model.geometry import Matrix, shift, union
from ppgen.model.problems import error, plural
from ppgen.outside.backs import BackPages, Pair, by_position
from ppgen.outside.flags import CardFlags, Flip
from ppgen.outside.framing import same_size, size_of
from ppgen.outside.names import name_of
from ppgen.outside.sheets import CardSheet, Slot, find_sheets, mirror
from ppgen.outside.sources import Sources, listed

# A front and its back, and whether the back is upside down beside it.
_Match = tuple[CardSheet, Slot, CardSheet | None, Slot | None, bool]
_FLIPS: tuple[Flip, ...] = "side", "top", "none"


def split(job: Sources, flags: CardFlags, found: list[CardSheet]) -> list[Pair]:
    """Adds each page to `found`. Raises InputError where a cut or a back is in doubt."""
    backs = job.inputs.read([Path(flags.back)]) if flags.back is not None else []
    fronts = [page for page in job.originals if page not in backs]
    # A back is on a sheet too, unless it is much smaller than one.
    on_sheets = (
        bool(fronts and backs)
        and backs[0].measured
        and (math.prod(backs[0].size) > 0.6 * math.prod(fronts[0].size))
    )
    found += find_sheets(job, fronts + backs * on_sheets, flags)
    job.problems.raise_if_failed()
    own, behind = found[: len(fronts)], [sheet for sheet in found[len(fronts) :] if sheet.slots]
    if not any(sheet.slots for sheet in own) or (on_sheets and not behind):
        hint = "state the grid, as in --grid 3x3 --size poker, with --grid-start and --grid-gap"
        raise error("unsure-grid", "no cards were found", job.originals[0].place, hint)
    sheets = _with_cards(job, own)
    if behind:
        matches = _from_file(job, sheets, behind, flags)
    else:
        where = "none" if backs else flags.back_pages or _guessed(job, sheets, flags)
        matches = _among(job, sheets, where, flags)
    deck = _numbered(matches)
    _tell(job, found)
    if not backs or on_sheets:
        return deck
    if len(backs) not in (1, len(deck)):
        _unsure(
            sheets[0],
            f"{plural(len(backs), 'back')} for {plural(len(deck), 'front')}",
            "give one back for all the cards, or one for each",
        )
    return [Pair(pair.front, backs[n % len(backs)]) for n, pair in enumerate(deck)]


def _with_cards(job: Sources, sheets: list[CardSheet]) -> list[CardSheet]:
    """A blank page after a sheet stays, since it may stand for backs that its cards lack."""
    kept: list[CardSheet] = []
    for before, sheet in zip([None, *sheets], sheets, strict=False):
        if sheet.slots or (sheet.is_blank and before and before.slots and len(kept) % 2):
            kept.append(sheet)
    return kept


def _guessed(job: Sources, sheets: list[CardSheet], flags: CardFlags) -> BackPages:
    """Where the backs are, if the file leaves no doubt of it."""
    first, pairs = sheets[0], list(zip(sheets[::2], sheets[1::2], strict=False))
    full = [sheet for sheet in sheets if sheet.slots]
    if all(sheet.fold for sheet in full):
        job.note(
            "found-backs",
            "the dashed line is taken for a fold",
            first.page,
            "if it is none, use --back-pages none",
        )
        return "fold"
    if any(sheet.fold for sheet in full):
        _unsure(
            first,
            "only some sheets have a fold line",
            "take them separately with --pages, or use --back-pages fold or none",
        )
    if {name_of(sheet.page).side for sheet in sheets} > {"back"}:
        _unsure(
            first,
            "some files are named as backs",
            "name the fronts first, and use --back-pages after; or reversed if the backs "
            "start with the last sheet, as ppgen's do; or even, or none",
        )
    fits = bool(pairs) and all(not b.slots or _flips(a, b) for a, b in pairs)
    plain = [_is_plain(sheet) for sheet in sheets]
    unmarked = all(a.marked and not b.marked for a, b in pairs)
    short = any(b.slots and len(a.slots) < max(len(a.cells), len(first.slots)) for a, b in pairs)
    alike = (
        all(_alike([b.slots[0], pairs[0][1].slots[0]]) for _, b in pairs)
        if all(plain[1::2])
        else False
    )
    repeated = alike and len(pairs) > 1 and not all(plain)
    if fits and len(sheets) % 2 == 0 and (first.page.duplex or unmarked or repeated):
        job.note(
            "found-backs",
            "every second sheet is taken for the backs of the one before",
            sheets[1].page,
            "if they are fronts, use --back-pages none",
        )
        return "even"
    if first.page.duplex and len(sheets) > 1:
        _unsure(
            first,
            "the file is two-sided, but its sheets do not pair up",
            "choose whole sheets with --pages, or use --back-pages",
        )
    if len(full) > 1 and not all(plain):
        for where, suspect in (
            ("even", all(plain[1::2]) or (fits and short)),
            ("odd", all(plain[::2])),
            ("last", plain[-1]),
            ("first", plain[0]),
        ):
            if suspect:
                _unsure(
                    first,
                    f"the {where} sheets may be backs, or more cards".replace(
                        "st sheets", "st sheet"
                    ),
                    f"use --back-pages {where} if backs, and --back-pages none if not",
                )
    for where in ("beside", "below"):
        sides = [_halves(sheet, where, "side") for sheet in full]
        seconds = [slot for _, second, _ in sides for slot in second]
        paired = all(len(a) == len(b) for a, b, _ in sides) and len(seconds) > 1
        if paired and _alike(seconds) and not all(plain):
            _unsure(
                first,
                "every second card is the same, and may be a back",
                f"use --back-pages {where} or fold if so, and --back-pages none if not",
            )
    counts = [len(sheet.slots) for sheet in full]
    half = len(counts) // 2
    if half > 1 and counts[half - 1] < counts[0]:
        for where, others in ("after", counts[half:]), ("reversed", counts[: half - 1 : -1]):
            if others == counts[:half]:
                _unsure(
                    first,
                    "the second half of the sheets may be backs, or more cards",
                    f"use --back-pages {where} if backs, and --back-pages none if not",
                )
    if fits and len(sheets) % 2 == 0 and all(len(a.slots) <= len(b.slots) for a, b in pairs):
        message = "all the cards are taken for fronts, though half of the sheets could be backs"
        hint = "use --back-pages even or after if they are, and --back-pages none if not"
        job.warn("maybe-backs", message, first.page, hint)
        return "none"
    hint = "if it has backs, say where with --back-pages"
    job.note("no-backs", "all the cards are taken for fronts", first.page, hint)
    return "none"


def _among(
    job: Sources, sheets: list[CardSheet], where: BackPages, flags: CardFlags
) -> list[_Match]:
    if where not in ("even", "odd"):
        sheets = [sheet for sheet in sheets if sheet.slots]
    if where == "none":
        return [(sheet, slot, None, None, False) for sheet in sheets for slot in sheet.slots]
    if where in ("beside", "below", "fold"):
        return [match for sheet in sheets for match in _on_one_sheet(sheet, where, flags)]
    of = {replace(sheet.page): sheet for sheet in sheets}  # a page may be named twice
    pairs = [(of[front], of[back]) for front, back in by_position(list(of), where) if back]
    if not pairs:
        _unsure(sheets[0], "there are backs, but no fronts", "use --back-pages none")
    return _behind(job, pairs, flags, shared=where in ("first", "last"))


def _from_file(
    job: Sources, fronts: list[CardSheet], backs: list[CardSheet], flags: CardFlags
) -> list[_Match]:
    fronts = [sheet for sheet in fronts if sheet.slots]
    if len(backs) == 1:
        return _behind(job, [(sheet, backs[0]) for sheet in fronts], flags, len(fronts) > 1)
    if len(backs) != len(fronts):
        _unsure(
            backs[0],
            f"{plural(len(backs), 'sheet')} of backs for {len(fronts)} of fronts",
            "give one sheet of backs, or one for each",
        )
    if backs[0].page.path.stem.endswith("-backs") and not _alike(s for b in backs for s in b.slots):
        _unsure(
            backs[0],
            "backs that are printed in a second pass may be in either order",
            "name both files, and use --back-pages after, or reversed as for ppgen's own",
        )
    return _behind(job, list(zip(fronts, backs, strict=True)), flags, shared=False)


def _behind(
    job: Sources, pairs: list[tuple[CardSheet, CardSheet]], flags: CardFlags, shared: bool
) -> list[_Match]:
    """One flip must serve the whole file. A `shared` sheet of backs may have some to spare."""
    first, back = pairs[0]
    if shared and _alike(back.slots):
        turned = (flags.grid_flip or _stated_flip(first)) == "top"
        behind = mirror(first.page.size, "top" if turned else "side")
        return [
            (a, slot, back, other or back.slots[0], turned)
            for a, _ in pairs
            for slot, other in zip(a.slots, _facing(a.slots, back.slots, behind), strict=True)
        ]
    flip = flags.grid_flip or _stated_flip(first)
    if not flip:
        flip = "side"
        if not all(flip in _flips(a, b) for a, b in pairs if b.slots):
            message = "the backs do not lie behind the fronts when a sheet is turned over sideways"
            _unsure(back, message, "try --grid-flip top or none, or other --back-pages")
        if not _alike(slot for _, b in pairs for slot in b.slots):
            message = "the backs differ, and are paired as when a sheet is turned over sideways"
            job.note("found-backs", message, back.page, "otherwise use --grid-flip top or none")
    matches: list[_Match] = []
    for a, b in pairs:
        own = _facing(a.slots, b.slots, mirror(a.page.size, flip))
        if b.slots and not any(own):
            _unsure(b, "no back lies behind a front", "try another --grid-flip or --back-pages")
        matches += [(a, s, b, o, flip == "top") for s, o in zip(a.slots, own, strict=True)]
        spare = len(b.slots) - sum(map(bool, own))
        if not all(own):
            message = "some cards on this sheet have nothing behind them, and get no back"
            job.warn("unpaired-back", message, a.page, "check --grid-flip and --back-pages")
        if spare and not shared and not _alike(b.slots):
            message = "some backs on this sheet have no front, and are left out"
            job.warn("unpaired-back", message, b.page, "check --grid-flip and --back-pages")
    return matches


def _stated_flip(sheet: CardSheet) -> Flip | None:
    if not sheet.page.duplex:
        return None
    is_upright = sheet.page.size.height >= sheet.page.size.width
    return "side" if is_upright == (sheet.page.duplex == "long") else "top"


def _on_one_sheet(sheet: CardSheet, where: str, flags: CardFlags) -> list[_Match]:
    flip = flags.grid_flip or sheet.fold
    if where == "fold" and flip not in ("side", "top"):
        columns, rows = (len({round(cell[n]) for cell in sheet.cells}) for n in (0, 1))
        if (columns % 2 == rows % 2 and 2 not in (columns, rows)) or columns == rows:
            _unsure(sheet, "the fold could run either way", "use --grid-flip side or top")
        flip = "side" if (columns == 2 or (columns % 2 == 0 and rows != 2)) else "top"
    fronts, backs, matrix = _halves(sheet, where, flip or "side")
    own = _facing(fronts, backs, matrix)
    if sum(map(bool, own)) < len(backs):
        _unsure(sheet, f"with --back-pages {where}, some backs have no front", "check --back-pages")
    turned = flip == "top" and where != "beside"
    return [(sheet, front, sheet, back, turned) for front, back in zip(fronts, own, strict=True)]


def _halves(sheet: CardSheet, where: str, flip: Flip) -> tuple[list[Slot], list[Slot], Matrix]:
    """The fronts of a sheet, its backs, and what takes a front to its back."""
    axis = int(where == "below" or (where == "fold" and flip == "top"))
    lines: list[float] = []
    for at in sorted(cell.center[axis] for cell in sheet.cells):
        lines += [at] if not lines or at - lines[-1] > 2 else []
    if where == "fold":
        middle = 2 * union(sheet.cells).center[axis]
        matrix = Matrix(1, 0, 0, -1, 0, middle) if axis else Matrix(-1, 0, 0, 1, middle, 0)
        firsts = lines[: len(lines) // 2]
    else:
        step = lines[1] - lines[0] if len(lines) > 1 else 0
        matrix, firsts = shift(0, step) if axis else shift(step, 0), lines[: len(lines) - 1 : 2]
    is_front = [any(abs(s.cell.center[axis] - at) < 2 for at in firsts) for s in sheet.slots]
    fronts, backs = (
        [slot for slot, front in zip(sheet.slots, is_front, strict=True) if front == wanted]
        for wanted in (True, False)
    )
    return fronts, backs, matrix


def _facing(fronts: Sequence[Slot], backs: Sequence[Slot], matrix: Matrix) -> list[Slot | None]:
    def meets(front: Slot, back: Slot) -> bool:
        apart = math.dist(matrix.apply(*front.cell.center), back.cell.center)
        return apart < min(front.cell[2:]) / 4 and same_size(
            size_of(front.cell), size_of(back.cell)
        )

    return [next((back for back in backs if meets(front, back)), None) for front in fronts]


def _flips(front: CardSheet, back: CardSheet) -> list[Flip]:
    """Those that put a back behind every front, or a front before every back."""
    least = min(len(front.slots), len(back.slots))
    facing = {f: _facing(front.slots, back.slots, mirror(front.page.size, f)) for f in _FLIPS}
    return [flip for flip, backs in facing.items() if sum(map(bool, backs)) == least]


def _is_plain(sheet: CardSheet) -> bool:
    return len(sheet.slots) > 1 and _alike(sheet.slots)


def _alike(slots: Iterable[Slot]) -> bool:
    first, *rest = slots
    return all(map(first.is_like, rest))


def _numbered(matches: list[_Match]) -> list[Pair]:
    deck = []
    for number, (sheet, front, behind, back, turned) in enumerate(matches, 1):
        sheet.labels[front.cell] = str(number)
        if behind and back:
            behind.labels[back.cell] = "back" if back.cell in behind.labels else f"back {number}"
        deck.append(Pair(front.card, back and replace(back.card, upside_down=turned)))
    return deck


def _tell(job: Sources, sheets: list[CardSheet]) -> None:
    for path in dict.fromkeys(sheet.page.path for sheet in sheets if not sheet.slots):
        pages = [s.page for s in sheets if not s.slots and s.page.path == path]
        numbers = listed([page.number or 1 for page in pages])
        message = f"passed over {'pages' if pages[1:] else 'page'} {numbers} of {path.name}"
        message += ", where no cards were found"
        say = job.warn if any(s.page in pages for s in _strays(sheets)) else job.note
        say("skipped-page", message, pages[0], "if there are cards, state the grid")
    used = [sheet for sheet in sheets if sheet.labels]
    if short := [sheet for sheet in used if len(sheet.slots) < len(sheet.cells)]:
        empty = plural(sum(len(s.cells) - len(s.slots) for s in short), "empty slot")
        job.note("empty-slot", f"passed over {empty}", short[0].page)


def _strays(sheets: list[CardSheet]) -> list[CardSheet]:
    """Printed pages without cards, between pages that have some or on the back of the last."""
    full = [n for n, sheet in enumerate(sheets) if sheet.slots]
    end = full[-1] + (2 if sheets[full[-1]].page.duplex and full[-1] % 2 == 0 else 0)
    return [sheet for sheet in sheets[full[0] : end] if not (sheet.slots or sheet.is_blank)]


def _unsure(sheet: CardSheet, message: str, hint: str) -> NoReturn:
    raise error("unsure-backs", message, sheet.page.place, hint)
