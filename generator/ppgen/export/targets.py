"""Every target of `ppgen export`. `ppgen --help` reads this, so it imports none of the engine."""

from typing import NamedTuple


class Target(NamedTuple):
    """`module` is in this package, and has `files(request)`.

    `flags` are those that it takes besides the ones that all take. `advice` ends a run's summary.
    """

    module: str
    help: str
    flags: tuple[str, ...] = ()
    advice: str = ""


MOST_DPI = 4800
SHEET_FLAGS = (
    "bleed",
    "booklet",
    "duplex",
    "marks",
    "binding",
    "creep",
    "offset",
    "backs_order",
    "tick_gap",
)
_PAIRS = "Each .csv gives the copies and the back of every picture."
# fmt: off
TARGETS = {
    "png": Target("png", "a picture of each distinct face; --bleed is the bleed to include",
        ("dpi", "bleed")),
    "tgc": Target("canvases", "pictures for The Game Crafter", advice=_PAIRS),
    "mpc": Target("canvases", "pictures for MakePlayingCards", advice=_PAIRS),
    "dtc": Target("dtc", "a PDF/X-1a of each deck, for DriveThruCards", ("dpi", "profile")),
    "press": Target("press", "a PDF/X-1a of each component; --bleed is the least bleed",
        ("dpi", "bleed", "profile", "overprint")),
    "tts": Target("tts", "pictures and a saved object for Tabletop Simulator", ("dpi", "base_url"),
        "Copy the .json, and the .png of the same name, to Tabletop Simulator's Saved Objects."),
    "cut": Target("cut", "SVG and DXF outlines; give it the flags that you gave build", SHEET_FLAGS,
        "These match each component's PDF, built with the same flags. Do not cut a DXF's frame."),
    "cricut": Target("cricut", "pictures for Cricut's Print Then Cut", ("dpi",),
        "In Design Space, give each picture the size that its name states."),
}
