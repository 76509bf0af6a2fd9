"""The figures in vendors.toml, and which of a game's components a vendor can make."""

import math
import tomllib
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple

from ppgen.export.request import Decks, Request
from ppgen.game.game_keys import NETS
from ppgen.game.model import Component
from ppgen.model.face import Face, Group
from ppgen.model.geometry import Rect, shift, turn
from ppgen.model.page import Page
from ppgen.model.problems import Place, Problems, quoted
from ppgen.model.units import INCH, PAPERS, Size, parse_length, parse_size
from ppgen.pipeline.job import Job
from ppgen.preflight.checks import preflight
from ppgen.preflight.findings import Thresholds, causes

_TOO_NEAR = "outside-safe-area"
_SAME_SIZE = 0.2  # lets 70 mm stand for 2.75 in, and keeps 63 mm apart from 2.5 in


class Product(NamedTuple):
    """A size, lying as the vendor's template does. `written` is that as a game would state it.

    Rectangular cards have no `name`.
    """

    written: str
    trim: Size
    canvas: Size
    status: str
    name: str = ""
    shape: str = "rectangle"
    fold: str = ""
    has_back: bool = True

    def turns(self, size: Size) -> bool:
        return (size.width > size.height) != (self.trim.width > self.trim.height)

    @property
    def bleed(self) -> float:
        return max(self.canvas.width - self.trim.width, self.canvas.height - self.trim.height) / 2

    def page(self, face: Face, is_back: bool = False) -> Page:
        """The face in the middle of the canvas.

        A landscape card is turned: its front one way and its back the other, so that their tops
        meet when the card is turned over from left to right.
        """
        paper, (x, y) = Rect(0, 0, *self.canvas), face.trim.center
        angle = 0 if not self.turns(face.size) else -90 if is_back else 90
        matrix = shift(-x, -y).then(turn(angle)).then(shift(*paper.center))
        items = (Group(face.items, matrix),)
        return Page(self.canvas, items, trim=paper.centered(*self.trim), bleed=paper)


class Vendor(NamedTuple):
    """`ink` is the most that may lie on one spot, in percent. A product has its own `bleed`."""

    name: str
    dpi: int
    safe: float
    bleed: float
    ink: int | None
    products: tuple[Product, ...]


def vendor_of(target: str) -> Vendor:
    figures = tomllib.loads(files(__package__).joinpath("vendors.toml").read_text("utf-8"))[target]
    dpi = figures["dpi"]["value"]
    products = tuple(
        Product(
            size["trim"],
            parse_size(size["trim"]),
            Size(*(pixels * INCH / dpi for pixels in size["canvas"])),
            size["status"],
            name if table == "others" else "",
            size.get("shape", "rectangle"),
            size.get("fold", ""),
            size.get("sides", 2) == 2,
        )
        for table in ("sizes", "others")
        for name, size in figures.get(table, {}).items()
    )
    safe, bleed = (
        parse_length(figures.get(key, {}).get("value", "0")) for key in ("safe", "bleed")
    )
    return Vendor(figures["name"], dpi, safe, bleed, figures.get("ink", {}).get("value"), products)


def order(request: Request, vendor: Vendor) -> tuple[Decks, dict[Component, Product]]:
    """The decks that the vendor can make, with the bleed that their canvases need, and as what.

    Raises InputError if the vendor lacks the size of any card.
    """
    job, products = request.job, _products(request, vendor)
    job.problems.raise_if_failed()
    decks = {component: job.pieces[component] for component in products}
    for component, product in products.items():
        front = decks[component][0].front
        bleed = product.bleed + max(map(abs, _misfit(front.size, product))) / 2
        if front.bleed < bleed - 0.001:
            decks[component] = tuple(job.composer.with_bleed(bleed).pieces(component))
        _report_guesses(request, vendor, component, product)
    job.problems.raise_if_failed()
    check_standards(request, vendor, decks)
    return decks, products


def check_standards(request: Request, vendor: Vendor, decks: Decks) -> None:
    """The preflight checks, held to the vendor's figures, on what is exported and no more."""
    least = Thresholds(dpi=vendor.dpi, safe=vendor.safe, bleeds=True)
    job, safe = (
        request.job._replace(pieces=decks, problems=Problems()),
        math.ceil(least.safe * 10) / 10,
    )
    near = [f for f in preflight(job, least) if f.problem.code == _TOO_NEAR and not f.waiver]
    cured = {
        component: _boxes_cured(job, replace(component, safe=safe), least)
        for component in {finding.component for finding in near if finding.component.safe < safe}
    }
    hints = {
        problem: f"give {first.component.name} safe: {safe:g}"
        for problem, (first, *_) in causes(near)
        if first.component in cured and cured[first.component](problem.box)
    }
    for problem in job.problems:
        request.job.problems.add(replace(problem, hint=hints.get(problem, problem.hint)))


def _boxes_cured(job: Job, wider: Component, least: Thresholds) -> Callable[[Place | None], bool]:
    """Tries the wider safe area, which moves only the boxes that follow it, and may not fit."""
    composer = job.composer.with_bleed(job.composer.bleed)
    rows = [composer.lay_out(wider, row) for row in ([None] if wider.rules else wider.rows)]
    if any(row.problems.failed for row in rows):
        return lambda box: False
    pieces = {wider: tuple(piece for row in rows for piece in row.pieces)}
    found = preflight(job._replace(pieces=pieces, problems=Problems()), least)
    left = {finding.problem.box for finding in found if finding.problem.code == _TOO_NEAR}
    return lambda box: box not in left


def _products(request: Request, vendor: Vendor) -> dict[Component, Product]:
    job, lacking, products = request.job, [], {}
    for component, pieces in request.decks.items():
        size = pieces[0].front.size
        alike = [product for product in vendor.products if _is_alike(component, product)]
        if other := next((p for p in alike if p.name and _fits(size, p)), None):
            products[component] = other
            continue
        kind = _other_than_cards(component, size)
        if kind and (not job.options.get("only") or component.shape in NETS):
            known = ", and of no size known there" * any(p.name for p in vendor.products)
            hint = "--to press and --to png take it"
            if others := [product for product in alike if product.name]:
                near = _nearest(others, size)
                hint += f"; the nearest there is the {near.name}, with size: {near.written}"
            request.skip(component, f"it is {kind}, not cards{known}", hint)
            continue
        cards = [product for product in vendor.products if not product.name]
        card = _nearest(cards, size)
        if _fits(size, card):
            products[component] = card
        else:
            lacking.append((component, size, _nearest(alike or cards, size)))
    for component, size, nearest in lacking:
        message = (
            f"{quoted(component.name)} is {size}, which is not among the sizes known for "
            f"{vendor.name}; the nearest is {nearest.name or nearest.written} ({nearest.trim})"
        )
        rest = ",".join(made.name for made in products) or "COMPONENT"
        hint = f"write size: {nearest.written}, or export the others with --only {rest}"
        job.problems.error("vendor-size", message, component.place, hint)
    return products


def _misfit(size: Size, product: Product) -> tuple[float, float]:
    return min(size) - min(product.trim), max(size) - max(product.trim)


def _fits(size: Size, product: Product) -> bool:
    return max(map(abs, _misfit(size, product))) <= _SAME_SIZE


def _nearest(products: list[Product], size: Size) -> Product:
    return min(products, key=lambda product: sum(map(abs, _misfit(size, product))))


def _is_alike(component: Component, product: Product) -> bool:
    """Whether it could be made as this product, if it had its size."""
    shape = "rectangle" if component.shape == "rounded" else component.shape
    return shape == product.shape and component.fold in ("", product.fold) and not component.rules


def _other_than_cards(component: Component, size: Size) -> str:
    portrait = Size(*sorted(size))
    if component.rules:
        return "a rulebook"
    if component.shape in NETS:
        return "a net to fold"
    if component.shape not in ("rectangle", "rounded"):
        return "cut along its own outline" if component.cut else f"cut as a {component.shape}"
    if component.fold:
        return "a board that folds"
    if component.tile or not portrait.fits(PAPERS["a3"]):
        return "a poster"
    is_paper = portrait in PAPERS.values() and portrait != PAPERS["a7"]
    if component.divides_paper or is_paper or not portrait.fits(PAPERS["a5"]):
        return "a sheet of paper"
    return ""


def _report_guesses(
    request: Request, vendor: Vendor, component: Component, product: Product
) -> None:
    problems, name = request.job.problems, quoted(component.name)
    if product.status == "unconfirmed":
        what = f"the {product.name}" if product.name else f"{product.written} cards"
        message = f"the figures for {what} at {vendor.name} are unconfirmed"
        hint = f"check that the vendor's template is {product.canvas} before you order"
        problems.warn("unconfirmed-size", message, component.place, hint)
    if product.name:
        message = f"order {name} as {product.name}; its figures are {product.status}"
        hint = f"check that the vendor's template is {product.canvas}"
        problems.note("vendor-product", message, component.place, hint)
    if component.has_backs and not product.has_back:
        message = f"a {product.name} is printed on one side, so {name} loses its back"
        problems.warn("no-back", message, component.place, "remove its back")
    elif product.has_back and not component.has_backs:
        message = f"{name} has no back, so it gets a white one"
        problems.note("blank-back", message, component.place, "add back: LAYOUT")
