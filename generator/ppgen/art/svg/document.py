"""An SVG once it is read: a tree of bare tags, every style an attribute, every link vetted."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ppgen.model.problems import BadValue, Place, Problems
from ppgen.read.folder import Folder

ELEMENTS = 200_000  # in one SVG, with every reference expanded


class Origin(NamedTuple):
    """The file that an SVG came from, and where its faults go."""

    path: Path
    label: str
    folder: Folder
    problems: Problems

    def fault(self, what: str, hint: str = "export it again") -> BadValue:
        return BadValue(f"{self.label} {what}", hint, "bad-image")

    def find(self, link: str) -> Path:
        """The file that the SVG links to. Raises BadValue."""
        try:
            return self.folder.find(link, "missing-image", beside=self.path)
        except BadValue as fault:
            code = "bad-image" if fault.code == "bad-value" else fault.code
            guess = fault.code == "outside-game" or fault.hint.startswith("did you mean")
            hint = fault.hint if guess else "links start from the SVG's folder; or embed the file"
            raise BadValue(f"a link in {self.label}: {fault.message}", hint, code) from None

    def warn(self, code: str, what: str, hint: str) -> None:
        self.problems.warn(code, f"{self.label} {what}", Place(self.label), hint)

    def warn_blank(self) -> None:
        self.warn("blank-image", "draws nothing", "check for hidden layers, or art off the page")


class SvgDocument(NamedTuple):
    """`size` is in CSS pixels. `fonts` is empty unless there is text."""

    root: Element
    size: tuple[float, float]
    by_id: dict[str, Element]
    uses_current_color: bool
    fonts: tuple[Path, ...]
    origin: Origin
