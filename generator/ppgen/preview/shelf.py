"""The games that the page may open. It names one by its key, and never by a path."""

import io
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from ppgen.game.loader import find_game, load_game, player_span
from ppgen.model.face import Face
from ppgen.model.page import page_of
from ppgen.model.problems import InputError, Problems
from ppgen.model.units import INCH
from ppgen.pipeline.job import open_job
from ppgen.preview.store import Record
from ppgen.read import bundled

_MOST_OWN = 100
_COVER_HEIGHT, _COVER_GAP = 260, 14  # pixels


class ShelvedGame(NamedTuple):
    """`argument` names it on the command line, once the command `first` has been run."""

    file: Path
    argument: str
    group: str = "In this folder"
    first: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return sha256(ascii(self.file.resolve()).encode()).hexdigest()[:12]


def shelf(started_with: ShelvedGame | None) -> dict[str, ShelvedGame]:
    games: dict[str, ShelvedGame] = {}
    for game in [*_own(), *_bundled()]:
        games[game.key] = game
    if started_with and started_with.key not in games:
        return {started_with.key: started_with._replace(group="Your game")} | games
    return games


def _own() -> Iterator[ShelvedGame]:
    files = [file for pattern in ("game.y*ml", "*/game.y*ml") for file in Path().glob(pattern)]
    for folder in sorted({file.parent for file in files})[:_MOST_OWN]:
        with suppress(InputError):
            yield ShelvedGame(find_game(folder).absolute(), str(folder))


def _bundled() -> Iterator[ShelvedGame]:
    for name in bundled.bundled_games():
        yield ShelvedGame(bundled.CONTENT / name / "game.yaml", name, "Ready to print")
    for name in bundled.gallery_games():
        copy = "ppgen", "new", name, "--copy", name
        yield ShelvedGame(bundled.GALLERY / name / "game.yaml", name, "Gallery", copy)


def listing(listed: ShelvedGame) -> Record:
    """A game that does not load is listed too: opening it shows why."""
    record = {"key": listed.key, "group": listed.group, "title": listed.file.parent.name}
    try:
        game = load_game(listed.file, Problems())
    except InputError:
        return record | {"description": "This game has an error. Open it to see it.", "facts": ""}
    facts = [
        len(game.player_range) > 1 and f"{player_span(game.player_range)} players",
        game.age and f"ages {game.age}+",
        game.minutes and f"{game.minutes} min",
    ]
    own = {"title": game.title, "description": game.description}
    return (
        record
        | own
        | {"facts": " · ".join(fact for fact in facts if isinstance(fact, str) and fact)}
    )


def cover(listed: ShelvedGame) -> bytes:
    """A few of its pieces side by side, as a PNG; an empty one if it has none."""
    from ppgen.export.raster import PngPage, pngs

    pictures = []
    with suppress(InputError):
        for face in _fronts(listed):
            dpi = INCH * _COVER_HEIGHT / max(face.size.height, face.size.width / 1.5)
            [png] = pngs([PngPage("", page_of(face, 0), dpi, face.outline)])
            pictures.append(Image.open(io.BytesIO(png)))
    width = sum(picture.width + _COVER_GAP for picture in pictures) - _COVER_GAP
    row, left = Image.new("RGBA", (max(width, 1), _COVER_HEIGHT)), 0
    for picture in pictures:
        row.paste(picture, (left, (_COVER_HEIGHT - picture.height) // 2))
        left += picture.width + _COVER_GAP
    row.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def _fronts(listed: ShelvedGame) -> list[Face]:
    job, faces = open_job(listed.file, {"printer": "none"}), list[Face]()
    for deck in sorted(job.pieces, key=lambda deck: -min(len(deck.rows), 3)):
        for index in sorted({n * len(deck.rows) // 3 for n in range(3)}):
            if len(faces) < 3 and (deck.rows or deck.rules):
                laid = job.composer.lay_out(deck, deck.rows[index] if deck.rows else None)
                faces += [piece.front for piece in laid.pieces[:1]]
    return faces
