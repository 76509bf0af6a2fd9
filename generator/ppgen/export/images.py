"""A folder of pictures for each component, and a list that pairs them and counts the copies."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ppgen.export.raster import Shot, pngs
from ppgen.export.target import File, Request, slug
from ppgen.game.model import Component
from ppgen.model.face import Face, Piece
from ppgen.model.fingerprint import Fingerprints

# What a spreadsheet would run as a formula. A signed number is not one.
_FORMULA = re.compile(r"[=@\t\r]|[-+](?![\d.]*$)")


class Album(NamedTuple):
    """`shoot` takes a file's name, a face, and whether it is a back.

    With `turns`, a face looks different as a back, so one picture cannot serve both sides.
    """

    component: Component
    pieces: Sequence[Piece]
    shoot: Callable[[str, Face, bool], Shot]
    turns: bool = False


def album_files(request: Request, albums: Sequence[Album]) -> Iterator[File]:
    shots: list[tuple[str, Shot]] = []
    for album in albums:
        stem, owner = request.stem(album.component), album.component.name
        pictures, rows = _catalog(album, stem)
        shots += ((owner, shot) for shot in pictures)
        yield File(owner, f"{stem}.csv", _listing(rows))
    yield from shot_files(request, shots)


def shot_files(request: Request, shots: Sequence[tuple[str, Shot]]) -> Iterator[File]:
    """Each shot comes with its owner."""
    step = request.job.progress("Drawing pictures", len(shots))
    for (owner, shot), data in zip(shots, pngs([shot for _, shot in shots]), strict=True):
        step()
        yield File(owner, shot.name, data)


def _catalog(album: Album, folder: str) -> tuple[list[Shot], list[tuple[str, int, str, str]]]:
    """Each distinct face once, and each distinct piece with its copies and its two files.

    The number that starts a file's name keeps it apart from any other, whatever the piece's name.
    """
    prints = Fingerprints()
    alike: dict[str, list[Piece]] = {}
    for piece in album.pieces:
        alike.setdefault(prints.piece(piece), []).append(piece)
    one_back = len({prints.face(piece.back) for piece in album.pieces if piece.back}) == 1
    digits = max(3, len(str(len(alike))))
    shots: dict[tuple[str, bool], Shot] = {}

    def file(face: Face, stem: str, is_back: bool) -> str:
        key = prints.face(face), is_back and album.turns
        if key not in shots:
            shots[key] = album.shoot(f"{folder}/{stem}.png", face, is_back)
        return shots[key].name

    rows = []
    for number, pieces in enumerate(alike.values(), 1):
        piece = pieces[0]
        stem = f"{number:0{digits}}-{slug(piece.name)}".rstrip("-")
        front = file(piece.front, stem, False)
        back = file(piece.back, "back" if one_back else f"{stem}-back", True) if piece.back else ""
        rows.append((piece.name, sum(each.copies for each in pieces), front, back))
    return list(shots.values()), rows


def _listing(rows: Sequence[tuple[str, int, str, str]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("name", "copies", "front", "back"))
    writer.writerows((f"'{name}" if _FORMULA.match(name) else name, *rest) for name, *rest in rows)
    # Excel reads accents rightly only after a byte order mark.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace")
