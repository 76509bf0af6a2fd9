"""`--to tts`: pictures for Tabletop Simulator, and a saved object that loads them."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from ppgen.export.images import png_files
from ppgen.export.raster import PngPage
from ppgen.export.request import File, Request, blank, slug
from ppgen.export.solids import mesh_bytes
from ppgen.export.tts_pieces import CARD_HEIGHT, UNIT, Kind, State, Store, kind_of, thing
from ppgen.game.game_keys import NETS
from ppgen.game.model import Component
from ppgen.model.face import Face, Group, Piece
from ppgen.model.fingerprint import Fingerprints, file_hash
from ppgen.model.geometry import Rect, onto, rectangle
from ppgen.model.page import Page, page_of, reading_copy
from ppgen.model.problems import error, quoted
from ppgen.model.units import CARDS, INCH, Size
from ppgen.render.pdf import pdf_bytes

_COLUMNS, _ROWS = 10, 7
_LEAST = 2  # columns, and rows
_PIXELS = 4096  # along each side of a sheet
_SHARPEST, _SOFTEST = 300, 150  # dpi, when none is asked for
_THUMBNAIL = 256
_WHITE = {"r": 1, "g": 1, "b": 1}  # no tint
_SHAPES = {"hexagon": 3, "circle": 4}  # 0 is a rectangle with round corners, and 1 without


class _CardSheet(NamedTuple):
    """The most that a sheet holds, and the pixels of one card."""

    columns: int
    rows: int
    width: int
    height: int
    dpi: float

    def fitted(self, cards: int) -> "_CardSheet":
        """The smallest grid that holds so many."""
        options = (
            (columns, max(_LEAST, math.ceil(cards / columns)))
            for columns in range(_LEAST, self.columns + 1)
        )
        fitting = (option for option in options if option[1] <= self.rows)
        columns, rows = min(fitting, key=lambda option: (math.prod(option), max(option)))
        return self._replace(columns=columns, rows=rows)


def files(request: Request) -> Iterator[File]:
    saved = _SavedObject(request)
    for component, pieces in request.decks.items():
        if component.rules:
            yield saved.add_rulebook(component, pieces)
        elif component.shape in ("dial", "spinner"):
            request.skip(component, "its parts are pinned together")
        elif kind := kind_of(component, pieces[0].front.size):
            saved.add_things(kind, component, pieces)
        elif component.shape in NETS:
            request.skip(component, "it is a net to fold")
        else:
            saved.add_deck(component, pieces)
    if not saved.objects:
        return
    game, first = request.job.game, next(iter(request.decks.values()))[0]
    stem, face = slug(game.name) or "game", first.back or first.front
    thumbnail = PngPage(f"{stem}.png", page_of(face), _THUMBNAIL * INCH / max(face.size))
    yield from png_files(request, [*saved.rasters.values(), ("", thumbnail)])
    yield from saved.meshes.values()
    if saved.guessed:
        message = f"the objects and scales of these are unconfirmed: {', '.join(saved.guessed)}"
        hint = "compare them with a card on the table, and resize with + and -"
        if saved.meshes:
            hint += "; roll each die, and see that its value is the one that it shows"
        request.job.problems.note("unconfirmed", message, None, hint)
    state = {"SaveName": game.title, "ObjectStates": saved.objects}
    yield File("", f"{stem}.json", (json.dumps(state, indent=1) + "\n").encode())


class _SavedObject:
    """The objects, side by side, and the pictures that they load."""

    def __init__(self, request: Request) -> None:
        self.objects: list[State] = []
        self.rasters: dict[str, tuple[str, PngPage]] = {}
        self.meshes: dict[str, File] = {}
        self.guessed: list[str] = []
        self._request, self._prints = request, Fingerprints()
        self._sheets = 0  # numbered across decks, so that decks can be shuffled together
        self._x = 0.0

    def add_rulebook(self, component: Component, pages: Sequence[Piece]) -> File:
        data = pdf_bytes(reading_copy(pages), component.title)
        file = self._request.file(component, f"-{file_hash(data)[:8]}.pdf", data)
        book = {"PDFUrl": self._url(file.name), "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        place = self._next_place(2 * CARD_HEIGHT, 1, face_down=False)
        self.objects.append(_object("Custom_PDF", component.title, place, CustomPDF=book))
        return file

    def add_deck(self, component: Component, pieces: Sequence[Piece]) -> None:
        size = pieces[0].front.size
        scale = size.height / CARDS["poker"].height
        width = CARD_HEIGHT * scale * size.width / size.height
        is_secret = component.hidden or not component.two_sided
        place = self._next_place(width, scale, component.has_backs and is_secret)
        slots, sheets = self._slots(component, pieces)
        cards: list[State] = []
        for piece in pieces:
            sheet, slot = slots[self._prints.piece(piece)]
            card = _object("Card", piece.name, place, CardID=100 * sheet + slot)
            cards += [card | {"CustomDeck": {str(sheet): sheets[str(sheet)]}}] * piece.copies
        deck = _object("DeckCustom", component.title, place, DeckIDs=[c["CardID"] for c in cards])
        deck |= {"CustomDeck": sheets, "ContainedObjects": cards}
        # The simulator has no deck of one card.
        lone = cards[0] | {"Name": "CardCustom", "Nickname": pieces[0].name or component.title}
        self.objects.append(deck if len(cards) > 1 else lone)

    def add_things(self, kind: Kind, component: Component, pieces: Sequence[Piece]) -> None:
        """One lies on the table, as does every board. More come in a bag, which can be shuffled."""
        job = self._request.job
        # A standee's back is part of its one face.
        sides = (piece.front if kind == "standee" else piece.back for piece in pieces)
        backs = {side and self._prints.face(side) for side in sides}
        store = Store(
            partial(self._whole_picture, component, "fronts"),
            partial(self._whole_picture, component, "backs" if len(backs) > 1 else "back"),
            partial(self._mesh, component),
        )
        size, states = component.size_on(job.settings.paper), []
        is_loose = kind == "board" or sum(piece.copies for piece in pieces) == 1
        bag = None if is_loose else self._next_place(CARD_HEIGHT, 1, face_down=False)
        for piece in pieces:
            state, scale, covers, height = thing(kind, component, piece, size, store)
            for _ in range(piece.copies):
                place = bag or self._next_place(covers.width * UNIT, 1, face_down=False)
                place = place | dict.fromkeys(("scaleX", "scaleZ"), round(scale, 4))
                place["posY"] = height
                place["scaleY"] = round(scale, 4) if kind == "standee" else 1
                place["rotZ"] = 180 * (component.hidden and kind == "tile")
                name = piece.name or component.title
                states.append(_placed(state, name, place))
        self.objects += (
            [_object("Bag", component.title, bag, ContainedObjects=states)] if bag else states
        )
        self.guessed.append(component.name)
        if kind == "token" and any(piece.back for piece in pieces):
            message = f"a token has one picture, so {quoted(component.name)} has two states"
            hint = "point at a token and press 2 to see its back"
            job.problems.note("no-back", message, component.place, hint)

    def _whole_picture(self, component: Component, side: str, face: Face, is_cut: bool) -> str:
        """Its URL. It is as sharp as one texture allows, and is named as a sheet of cards is."""
        most = INCH * _PIXELS / max(face.size)
        _check_dpi(component, self._request.dpi, most)
        dpi = self._request.dpi or max(1, int(min(_SHARPEST, most)))
        digest = file_hash(f"{self._prints.face(face)} {dpi:g}".encode())[:8]
        name = f"{self._request.stem(component)}-{side}-{digest}.png"
        return self._stored(
            component, PngPage(name, page_of(face), dpi, face.cut if is_cut else None)
        )

    def _mesh(self, component: Component, face: Face) -> str:
        edge = min(component.size_on(self._request.job.settings.paper))
        data = mesh_bytes(component, face, edge, UNIT)
        file = self._request.file(component, f"-{file_hash(data)[:8]}.obj", data)
        return self._url(self.meshes.setdefault(file.name, file).name)

    def _slots(
        self, component: Component, pieces: Sequence[Piece]
    ) -> tuple[dict[str, tuple[int, int]], dict[str, State]]:
        """The sheet and slot of each distinct piece, and the description of each sheet."""
        distinct = list({self._prints.piece(piece): piece for piece in pieces}.items())
        most = _fullest_sheet(component, pieces[0].front.size, self._request.dpi)
        slots: dict[str, tuple[int, int]] = {}
        sheets = {}
        for start in range(0, len(distinct), most.columns * most.rows):
            batch = distinct[start : start + most.columns * most.rows]
            self._sheets += 1
            slots |= {key: (self._sheets, slot) for slot, (key, _) in enumerate(batch)}
            grid = most.fitted(len(batch))
            sheets[str(self._sheets)] = self._sheet(component, [piece for _, piece in batch], grid)
        return slots, sheets

    def _sheet(self, component: Component, pieces: Sequence[Piece], grid: _CardSheet) -> State:
        backs = [piece.back or blank(piece.front) for piece in pieces]
        unique = len(set(map(self._prints.face, backs))) > 1
        return {
            "FaceURL": self._picture(component, "fronts", [piece.front for piece in pieces], grid),
            "BackURL": self._picture(component, "backs", backs, grid)
            if unique
            else self._picture(component, "back", backs[:1], grid._replace(columns=1, rows=1)),
            "NumWidth": grid.columns,
            "NumHeight": grid.rows,
            "BackIsHidden": True,  # or the last slot would be kept for the hidden card
            "UniqueBack": unique,
            "Type": _SHAPES.get(component.shape, int(component.divides_paper or component.tile)),
        }

    def _picture(
        self, component: Component, kind: str, faces: Sequence[Face], grid: _CardSheet
    ) -> str:
        """Its URL. The simulator caches by URL, so the name changes with the content."""
        digest = _picture_hash(grid, map(self._prints.face, faces))
        name = f"{self._request.stem(component)}-{kind}-{digest}.png"
        return self._stored(component, _sheet_png(name, faces, grid))

    def _stored(self, component: Component, raster: PngPage) -> str:
        self.rasters.setdefault(raster.name, (component.name, raster))
        return self._url(raster.name)

    def _url(self, name: str) -> str:
        request = self._request
        if request.base_url:
            return f"{request.base_url.rstrip('/')}/{quote(name)}"
        return (request.folder / name).absolute().as_uri()

    def _next_place(self, width: float, scale: float, face_down: bool) -> State:
        x, self._x = self._x + width / 2, self._x + width + 0.5
        return {
            "posX": round(x, 3),
            "posY": 1,
            "posZ": 0,
            "rotX": 0,
            "rotY": 180,
            "rotZ": 180 * face_down,
            "scaleX": round(scale, 4),
            "scaleY": 1,
            "scaleZ": round(scale, 4),
        }


def _object(kind: str, nickname: str, place: State, **rest: object) -> State:
    return {"Name": kind, "Nickname": nickname, "Transform": place, **rest}


def _placed(state: State, nickname: str, place: State) -> State:
    """Each of an object's further states is an object too, in the same place."""
    placed = state | _object(state["Name"], nickname, place, ColorDiffuse=_WHITE)
    if "States" in state:
        placed["States"] = {n: _placed(s, nickname, place) for n, s in state["States"].items()}
    return placed


def _fullest_sheet(component: Component, size: Size, wanted: float | None) -> _CardSheet:
    """Unless a dpi is asked for: as sharp as a full sheet allows, with fewer of large cards."""
    full = INCH * _PIXELS / max(_COLUMNS * size.width, _ROWS * size.height)
    most = INCH * (_PIXELS // _LEAST) / max(size)
    _check_dpi(component, wanted, most)
    dpi = wanted or max(1, int(min(max(full, _SOFTEST), _SHARPEST, most)))
    width, height = (max(1, round(side * dpi / INCH)) for side in size)
    return _CardSheet(
        min(_COLUMNS, _PIXELS // width), min(_ROWS, _PIXELS // height), width, height, dpi
    )


def _check_dpi(component: Component, wanted: float | None, most: float) -> None:
    if wanted and wanted > most:
        message = f"at {wanted:g} dpi, a sheet of {quoted(component.name)} is over {_PIXELS} pixels"
        raise error("too-large", message, component.place, f"use --dpi {int(most)} or less")


def _picture_hash(grid: _CardSheet, faces: Iterable[str]) -> str:
    """Shared tables load pictures by name, so this spelling is fixed, whatever the class's is."""
    cells = f"columns={grid.columns}, rows={grid.rows}, width={grid.width}, height={grid.height}"
    hashes = "".join(f", '{face}'" for face in faces)
    return file_hash(f"[_Grid({cells}, dpi={grid.dpi}){hashes}]".encode())[:8]


def _sheet_png(name: str, faces: Sequence[Face], grid: _CardSheet) -> PngPage:
    """Row by row, each in a whole number of pixels."""
    width, height = (pixels * INCH / grid.dpi for pixels in (grid.width, grid.height))
    items = []
    for slot, face in enumerate(faces):
        row, column = divmod(slot, grid.columns)
        cell = Rect(column * width, row * height, width, height)
        # A clip takes every pixel that it touches, so it stays just inside the cell.
        inside = rectangle(cell.grown(-0.1 * INCH / grid.dpi))
        items.append(Group((Group(face.items, onto(face.trim, cell)),), clip=inside))
    page = Page(Size(grid.columns * width, grid.rows * height), tuple(items))
    rows = (page.items[n * grid.columns : (n + 1) * grid.columns] for n in range(grid.rows))
    return PngPage(name, page, grid.dpi, bands=tuple(rows))
