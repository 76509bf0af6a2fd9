"""The preflight checks, held to a vendor's figures."""

from ppgen.export.target import Decks, Request
from ppgen.export.vendors import Vendor
from ppgen.preflight.checks import Thresholds, preflight


def report_doubts(request: Request, vendor: Vendor, decks: Decks) -> None:
    """Warns about what is exported, and not about the rest of the game."""
    least = Thresholds(dpi=vendor.dpi, safe=vendor.safe, bleeds=True)
    preflight(request.job._replace(pieces=decks), least)
