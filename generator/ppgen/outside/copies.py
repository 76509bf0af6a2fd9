"""How many of each card to print."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ppgen.model.problems import Place, error, placed, quoted, suggest
from ppgen.outside.backs import Pair
from ppgen.outside.names import name_of
from ppgen.outside.sources import Sources, listed
from ppgen.read.folder import read_bytes
from ppgen.read.pdf.model import Original, place_of

_COUNT = re.compile(r"[0-9]{1,3}")
_DECK_LIST = re.compile(r"([0-9]{1,3})[x×]?\s+(.+)")


def copies_of(job: Sources, deck: Sequence[Pair], stated: str | None) -> dict[Original, int]:
    """By front. `stated` is a count, a list's file or "none"; without it, names count."""
    if stated is not None and (stated == "none" or _COUNT.fullmatch(stated)):
        return {pair.front: 1 if stated == "none" else int(stated) for pair in deck}
    copies = _from_list(job, deck, Path(stated)) if stated is not None else {}
    if stated is not None and (rest := [p.front for p in deck if p.front not in copies]):
        message = "not in the list of copies, so it prints as it would without the list"
        for front in rest:
            job.note("copies", message, front, "list it with 0 to leave it out")
    named = []
    for front, _ in deck:
        if front not in copies:
            count = name_of(front).copies
            copies[front] = 1 if count is None else count
            named += [] if count is None else [front]
    if named:
        counts = listed([*dict.fromkeys(f"{copies[f]} of {f.path.name}" for f in named)])
        hint = "--copies none prints each once"
        job.note("copies", f"their names ask for {counts}", named[0], hint)
    return copies


def _from_list(job: Sources, deck: Sequence[Pair], path: Path) -> dict[Original, int]:
    """A card goes by its file's name, or else by its number in the deck."""
    names: dict[str, list[Original]] = {}
    for front, _ in deck:
        file = front.path
        for name in {file.name.casefold(), file.stem.casefold(), name_of(front).card[1]}:
            names.setdefault(name, []).append(front)
    # Where files are named by number, a number that names none of them is a slip.
    numbered = any(name.isdigit() for name in names)
    numbers = {} if numbered else {str(n): [pair.front] for n, pair in enumerate(deck, 1)}
    copies: dict[Original, int] = {}
    for place, name, count in _lines(path):
        if not (fronts := (names.get(name.casefold()) or numbers.get(name))):
            hint = suggest(name, names, f"use a file's name, or a number from 1 to {len(deck)}")
            job.problems.error("unknown-card", f"no card is called {quoted(name)}", place, hint)
        for front in dict.fromkeys(fronts or ()):
            copies[front] = copies.get(front, 0) + count
    job.problems.raise_if_failed()
    return copies


def _lines(path: Path) -> Iterator[tuple[Place, str, int]]:
    """Lines such as `wolf,3` or `3 wolf`. The first may be a header."""
    with placed(place_of(path)):
        text = read_bytes(path).decode("utf-8-sig", "replace")
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        place, separator = Place(str(path), number), next((s for s in "\t;" if s in line), ",")
        cells = [cell.strip() for cell in next(csv.reader([line[:1000]], delimiter=separator))]
        if len(cells) == 2 and _COUNT.fullmatch(cells[1]):
            yield place, cells[0], int(cells[1])
        elif match := _DECK_LIST.fullmatch(line):
            yield place, match[2], int(match[1])
        elif number > 1 or len(cells) != 2 or re.search("[0-9]", cells[1]):
            message = f"{quoted(line)} is not a card and a count from 0 to 999"
            raise error("bad-value", message, place, "write wolf,3 or 3 wolf")
