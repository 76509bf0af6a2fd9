"""Files and folders, as the pages and images that they hold."""

import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

from ppgen.art import load_art
from ppgen.art.bitmap import FORMATS
from ppgen.art.raster import Raster
from ppgen.model.problems import BadValue, Problems, error, plural, suggest
from ppgen.model.units import INCH, Size
from ppgen.read.folder import Folder
from ppgen.read.long_bytes import AnyBytes, long_bytes, stream_of
from ppgen.read.pdf.model import Original, place_of

_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".tif", ".tiff", ".bmp", ".svg", ".svgz")
_LITTER = ("thumbs.db", "desktop.ini")
_PDF_BYTES = 4_000_000_000  # on Windows, PDFium counts them in 32 bits
_USUAL_DPI = 300  # stands in where an image states none
_SVG_WIDTH = 1000.0


class Inputs:
    """Reads each file once, so that a file named twice is stored once."""

    def __init__(self, problems: Problems, snapshot: bool = False) -> None:
        self._problems, self._snapshot = problems, snapshot
        self._read: dict[Path, list[Original]] = {}
        self._pdfs: dict[Path, AnyBytes] = {}

    @property
    def paths(self) -> set[Path]:
        return set(self._read)

    def read(self, paths: Iterable[Path]) -> list[Original]:
        """In the order given. Raises InputError with the faults of all the files."""
        originals: list[Original] = []
        for given in paths:
            with self._problems.collecting(place_of(given)):
                for path in self._files(given):
                    with self._problems.collecting(place_of(path)):
                        real = Path(os.path.realpath(path))
                        if real not in self._read:
                            self._read[real] = self._originals(path)
                        originals += self._read[real]
        self._problems.raise_if_failed()
        return originals

    def pdf(self, path: Path) -> AnyBytes:
        """The file that an original's page is from."""
        return self._pdfs[path]

    def _originals(self, path: Path) -> list[Original]:
        data = long_bytes(path, _PDF_BYTES, self._snapshot)
        if not data:
            raise BadValue("the file is empty", "export or download it again", "empty-input")
        if b"%PDF-" in data[:1024]:
            from ppgen.read.pdf.pages import read_pdf

            self._pdfs[path] = data
            return read_pdf(data, path, self._problems)
        if path.suffix.lower() == ".pdf":
            hint = "export or download it again; a failed download is often a web page"
            raise BadValue("this is not a PDF, despite its name", hint, "damaged-pdf")
        return [_image(data, path, self._problems, self._snapshot)]

    def _files(self, path: Path) -> list[Path]:
        """A folder gives its images, or its PDFs if it has no images."""
        if os.path.isfile(path):
            return [path]
        if not os.path.isdir(path):
            hint = suggest(path.name, _names(path.parent), "check the path")
            raise error("missing-file", "there is no such file or folder", place_of(path), hint)
        names = sorted(_names(path), key=natural_order)
        files = [name for name in names if os.path.isfile(path / name)]
        chosen = [name for name in files if name.lower().endswith(_IMAGES)] or [
            name for name in files if name.lower().endswith(".pdf")
        ]
        if not chosen:
            hint = "name the folder that holds the files; its subfolders are not searched"
            raise error("empty-input", "the folder holds no images or PDFs", place_of(path), hint)
        if skipped := sorted(set(names) - set(chosen), key=natural_order):
            message = f"passed over {', '.join(skipped[:5])}"
            message += f" and {len(skipped) - 5} more" if len(skipped) > 5 else ""
            hint = "to use a PDF or a subfolder as well, name it in the command"
            self._problems.note("skipped-file", message, place_of(path), hint)
        return [path / name for name in chosen]


def holds_pages(path: Path) -> bool:
    """By name: whether it is a PDF or a picture, or a folder with one in it."""
    names = _names(path) if os.path.isdir(path) else [path.name]
    return any(name.lower().endswith((*_IMAGES, ".pdf")) for name in names)


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Sorts card2 before card10, whatever the letter case."""
    parts = re.split(r"([0-9]+)", os.path.splitext(name)[0].casefold())
    return [int(part) if n % 2 else part for n, part in enumerate(parts)], name


def _names(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [name for name in names if not name.startswith(".") and name.lower() not in _LITTER]


def _image(data: AnyBytes, path: Path, problems: Problems, snapshot: bool) -> Original:
    real = Path(os.path.realpath(path))
    art = load_art(real, Folder(real.parent), problems, snapshot)
    if not isinstance(art, Raster):
        return Original(path, art, Size(_SVG_WIDTH, _SVG_WIDTH / art.aspect), measured=False)
    dpi, frames = _header(data)
    if frames > 1:
        message = f"only the first of its {plural(frames, 'picture')} is used"
        problems.warn("skipped-file", message, place_of(path), "save each as a file of its own")
    across, down = dpi or (_USUAL_DPI, _USUAL_DPI)
    width, height = art.picture.width, art.picture.height
    size = Size(width / across * INCH, height / down * INCH)
    if art.upright and art.upright.a == 0:
        size, width = size.turned(), height
    return Original(path, art, size, measured=bool(dpi), pixels=width)


def _header(data: AnyBytes) -> tuple[tuple[float, float] | None, int]:
    """The resolution that an image states, and the number of its pages."""
    from PIL import Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(stream_of(data), formats=FORMATS)
            frames = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            stated = [float(value) for value in image.info.get("dpi", ())]
    except MemoryError:
        raise
    except Exception:  # the pixels have been read already, and they can do without this
        return None, 1
    if len(stated) != 2 or not all(10 <= value <= 20_000 for value in stated):
        return None, frames
    # PNG counts pixels to the meter, so 300 dpi comes back as 299.9994.
    across, down = (round(value) if abs(value - round(value)) < 0.03 else value for value in stated)
    return (across, down), frames
