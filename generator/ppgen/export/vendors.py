"""The figures in vendors.toml, and which of a game's components a vendor can make."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from ppgen.export.target import Request
from ppgen.game.game_keys import NETS
from ppgen.game.model import Component
from ppgen.model.face import Face, Group, Piece
from ppgen.model.geometry import Rect, shift, turn
from ppgen.model.page import Page
from ppgen.model.problems import Problem, quoted
from ppgen.model.units import INCH, PAPERS, Size, parse_length, parse_size

_SAME_SIZE = 0.2  # lets 70 mm stand for 2.75 in, and keeps 63 mm apart from 2.5 in


class Product(NamedTuple):
    """A size of card, in portrait. `written` is its size as a game would state it."""

    written: str
    trim: Size
    canvas: Size
    status: str

    @property
    def bleed(self) -> float:
        return max(self.canvas.width - self.trim.width, self.canvas.height - self.trim.height) / 2

    def page(self, face: Face, is_back: bool = False, bookmark: str = "") -> Page:
        """The face in the middle of the canvas.

        A landscape card is turned: its front one way and its back the other, so that their tops
        meet when the card is turned over from left to right.
        """
        paper, (x, y) = Rect(0, 0, *self.canvas), face.trim.center
        angle = 0 if x <= y else -90 if is_back else 90
        matrix = shift(-x, -y).then(turn(angle)).then(shift(*paper.center))
        items = (Group(face.items, matrix),)
        return Page(self.canvas, items, bookmark, paper.centered(*self.trim), paper)


class Vendor(NamedTuple):
    """`ink` is the most that may lie on one spot, in percent. A product has its own `bleed`."""

    name: str
    dpi: int
    safe: float
    bleed: float
    ink: int | None
    products: tuple[Product, ...]


class Order(NamedTuple):
    """A deck that the vendor can make, laid out with the bleed that its canvas needs."""

    component: Component
    pieces: tuple[Piece, ...]
    product: Product


def vendor_of(target: str) -> Vendor:
    figures = tomllib.loads(files(__package__).joinpath("vendors.toml").read_text("utf-8"))[target]
    dpi = figures["dpi"]["value"]
    products = tuple(
        Product(
            size["trim"],
            parse_size(size["trim"]),
            Size(*(pixels * INCH / dpi for pixels in size["canvas"])),
            size["status"],
        )
        for size in figures.get("sizes", {}).values()
    )
    safe, bleed = (
        parse_length(figures.get(key, {}).get("value", "0")) for key in ("safe", "bleed")
    )
    return Vendor(figures["name"], dpi, safe, bleed, figures.get("ink", {}).get("value"), products)


def orders(request: Request, vendor: Vendor) -> list[Order]:
    """Raises InputError if the vendor lacks the size of any card."""
    job = request.job
    matched = dict(_matched(request, vendor))
    job.problems.raise_if_failed()
    found = []
    for component, product in matched.items():
        pieces = job.pieces[component]
        bleed = product.bleed + max(map(abs, _misfit(pieces[0].front.size, product))) / 2
        if pieces[0].front.bleed < bleed - 0.001:
            pieces = tuple(job.composer.with_bleed(bleed).pieces(component))
        _doubts(request, vendor, component, product)
        found.append(Order(component, pieces, product))
    job.problems.raise_if_failed()
    return found


def _matched(request: Request, vendor: Vendor) -> Iterator[tuple[Component, Product]]:
    job, lacking, made = request.job, [], []
    for component, pieces in request.decks.items():
        size = pieces[0].front.size
        kind = _other_than_cards(component, size)
        if kind and (not job.options.get("only") or component.shape in NETS):
            request.skip(component, f"it is {kind}, not cards", "--to press and --to png take it")
            continue
        nearest = min(vendor.products, key=lambda product: sum(map(abs, _misfit(size, product))))
        if max(map(abs, _misfit(size, nearest))) <= _SAME_SIZE:
            made.append(component.name)
            yield component, nearest
        else:
            lacking.append((component, size, nearest))
    for component, size, nearest in lacking:
        message = (
            f"{quoted(component.name)} is {size}, which is not among the sizes known for "
            f"{vendor.name}; the nearest is {nearest.written} ({nearest.trim})"
        )
        rest = ",".join(made) or "COMPONENT"
        hint = f"write size: {nearest.written}, or export the others with --only {rest}"
        job.problems.add(Problem("error", "vendor-size", message, component.place, hint))


def _misfit(size: Size, product: Product) -> tuple[float, float]:
    return min(size) - product.trim.width, max(size) - product.trim.height


def _other_than_cards(component: Component, size: Size) -> str:
    portrait = Size(*sorted(size))
    if component.rules:
        return "a rulebook"
    if component.shape in NETS:
        return "a net to fold"
    if component.shape not in ("rectangle", "rounded"):
        return f"cut as a {component.shape}"
    if component.tile or not portrait.fits(PAPERS["a3"]):
        return "a poster"
    is_paper = portrait in PAPERS.values() and portrait != PAPERS["a7"]
    if component.divides_paper or is_paper or not portrait.fits(PAPERS["a5"]):
        return "a sheet of paper"
    return ""


def _doubts(request: Request, vendor: Vendor, component: Component, product: Product) -> None:
    problems, name = request.job.problems, quoted(component.name)
    if product.status == "unconfirmed":
        message = f"the figures for {product.written} cards at {vendor.name} are unconfirmed"
        hint = f"check that the vendor's template is {product.canvas} before you order"
        problems.warn("unconfirmed-size", message, component.place, hint)
    if not component.back:
        message = f"{name} has no back, so it gets a white one"
        problems.note("blank-back", message, component.place, "add back: LAYOUT")
