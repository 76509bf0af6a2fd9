"""Which pieces a reprint holds: those that `select` names, or that differ from a manifest's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ppgen.commands.conditions import meeting
from ppgen.commands.manifest import NAME, read_manifest
from ppgen.game.model import Component
from ppgen.model.columns import column_key
from ppgen.model.face import Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.problems import Place, closest, error, placed, plural, quoted
from ppgen.pipeline.job import Job
from ppgen.pipeline.options import StrPath

Chosen = dict[Component, tuple[Piece, ...]]

_FLAG = Place("--select")
_TEXT = "'[^']*'|\"[^\"]*\""
_RANGE = r"\s*(\d{1,9})\s*(?:(-|–|\.\.)\s*(\d{0,9})\s*)?"


class Reprint(NamedTuple):
    """`take_out` is what has left the game: a component, a piece's name, and its copies."""

    pieces: Chosen
    take_out: tuple[tuple[str, str, int], ...] = ()


def choose_reprint(job: Job) -> Reprint:
    """Raises InputError."""
    select, manifest = job.options.get("select"), job.options.get("changed_since")
    if manifest is None:
        return Reprint(_selected(job, select or ""))
    if select is not None:
        raise error("bad-value", "--select and --changed-since exclude each other", None, "use one")
    return _changed(job, manifest)


def _selected(job: Job, select: str) -> Chosen:
    decks = {component: pieces for component, pieces in job.pieces.items() if not component.rules}
    if job.pieces and not decks:
        message = f"--select chooses pieces, and {', '.join(c.name for c in job.pieces)} has pages"
        hint = "build it without --select, and choose the pages in the print dialog"
        raise error("nothing-selected", message, _FLAG, hint)
    matches = [re.fullmatch(_RANGE, part) for part in select.split(",")]
    if all(matches):
        most = max((component.count for component in decks), default=0)
        wanted = {number for match in matches if match for number in _numbers(match, most)}
        numbers = dict.fromkeys(decks, wanted)
    else:
        numbers = meeting(select, _FLAG, list(decks), job)
    chosen = {deck: tuple(_copies(decks[deck], some)) for deck, some in numbers.items()}
    if not any(chosen.values()):
        hint = _advice(select, list(decks))
        raise error("nothing-selected", f"no piece meets {quoted(select)}", _FLAG, hint)
    return {component: pieces for component, pieces in chosen.items() if pieces}


def _advice(condition: str, components: Sequence[Component]) -> str:
    """For a condition that nothing meets: the value that a quoted text nearly is."""
    named = {column_key(word) for word in re.findall(r"\w+", re.sub(_TEXT, " ", condition))}
    values = {
        str(value): None
        for component in components
        for row in component.rows
        for column, value in row.values.items()
        if column in named and isinstance(value, str)
    }
    texts = [match[0][1:-1] for match in re.finditer(_TEXT, condition)]
    for text in texts:
        if text not in values and (meant := closest(text, values)):
            return f"did you mean {quoted(meant)}?"
    if not texts and re.search(r"==\s*[^\W\d]", condition):
        return "put text in quotes, as in --select \"name == 'Sea Star'\""
    some = ", ".join(map(quoted, list(values)[:8])) + (", …" if len(values) > 8 else "")
    return f"the data has {some}" if values else "loosen the condition"


def _numbers(match: re.Match[str], most: int) -> range:
    first = int(match[1])
    last = int(match[3] or most) if match[2] else first
    if not 1 <= first <= last <= most:
        none, some = "is asked for, and there are none", f"is not within the pieces 1-{most}"
        hint = "pieces are numbered as printed, copies included"
        raise error("nothing-selected", f"{quoted(match[0])} {some if most else none}", _FLAG, hint)
    return range(first, last + 1)


def _copies(pieces: Sequence[Piece], numbers: set[int]) -> Iterator[Piece]:
    for piece in pieces:
        if copies := len(numbers.intersection(range(piece.number, piece.number + piece.copies))):
            yield replace(piece, copies=copies)


def _changed(job: Job, source: StrPath) -> Reprint:
    path = Path(source) / NAME if Path(source).is_dir() else Path(source)
    place = Place(str(path))
    with placed(place):
        manifest = read_manifest(path)
    entries = {entry["name"]: entry for entry in manifest["components"]}
    if entries and not set(entries) & set(job.game.components):
        message = f"this is the manifest of another game, {quoted(manifest.get('title'))}"
        raise error("bad-manifest", message, place, "give the one from this game's earlier build")
    chosen: Chosen = {}
    take_out: list[tuple[str, str, int]] = []
    for component, pieces in job.pieces.items():
        entry = entries.get(component.name, {"contents": []})
        _note_other_settings(job, entry, place)
        hashes = _hashes(job, component, entry)
        if component.rules:  # a book is replaced whole
            is_same = hashes == [piece["hash"] for piece in entry["contents"]]
            chosen[component] = () if is_same else pieces
            take_out += [(component.name, "", 1)] if entry["contents"] and not is_same else []
        else:
            chosen[component], spare = _difference(pieces, hashes, entry["contents"])
            take_out += ((component.name, name, copies) for name, copies in spare)
    for name, entry in entries.items():
        if name not in job.game.components and not job.options.get("only"):
            take_out += ((name, _label(piece), piece["copies"]) for piece in entry["contents"])
    return Reprint({c: pieces for c, pieces in chosen.items() if pieces}, tuple(take_out))


def _hashes(job: Job, component: Component, entry: dict[str, Any]) -> list[str]:
    """Of the pieces as they would be with the earlier bleed, since what is cut off is no change."""
    pieces = job.pieces[component]
    bleed = entry.get("settings", {}).get("bleed", job.settings.bleed)
    if max(bleed, component.bleed) != max(job.settings.bleed, component.bleed):
        pieces = tuple(job.composer.with_bleed(bleed).pieces(component))
    return list(map(Fingerprints().piece, pieces))


def _difference(
    pieces: Sequence[Piece], hashes: Sequence[str], earlier: Sequence[dict[str, Any]]
) -> tuple[tuple[Piece, ...], list[tuple[str, int]]]:
    """The copies that the box lacks, and by name those that it no longer needs."""
    in_box: Counter[str] = Counter()
    for entry in earlier:
        in_box[entry["hash"]] += entry["copies"]
    needed = []
    for piece, digest in zip(pieces, hashes, strict=True):
        kept = min(piece.copies, in_box[digest])
        in_box[digest] -= kept
        if kept < piece.copies:
            needed.append(replace(piece, copies=piece.copies - kept))
    spare: Counter[str] = Counter()
    for entry in reversed(earlier):
        copies = min(entry["copies"], in_box[entry["hash"]])
        in_box[entry["hash"]] -= copies
        spare[_label(entry)] += copies
    return tuple(needed), [*reversed((+spare).items())]


def _label(entry: dict[str, Any]) -> str:
    detail = f" [{entry['detail']}]" if entry.get("detail") else ""
    return f"{entry['name']}{detail}".lstrip()


def _note_other_settings(job: Job, entry: dict[str, Any], place: Place) -> None:
    earlier = entry.get("settings", {})
    if (players := earlier.get("players", job.game.players)) != job.game.players:
        now, hint = job.game.players, f"to keep the number, add --players {players}"
        message = f"that build was for {plural(players, 'player')}, and this is for {now}"
        job.problems.note("other-settings", message, place, hint)
    if tuple(earlier.get("paper", job.settings.paper)) != job.settings.paper:
        message = "that build was on other paper, so pieces that divide the sheet have changed size"
        job.problems.note("other-settings", message, place, "to keep them, give the same --paper")
