import csv
import io
import os
from pathlib import Path

import pytest
from PIL import Image

from ppgen.commands.export import export as export_game


@pytest.fixture
def export(tmp_path):
    return lambda game, to, **options: export_game(game, to, out=tmp_path / "out", **options)


@pytest.fixture
def listing():
    """Reads a component's list, with each picture's name as a path."""

    def read(folder, component="cards"):
        with open(folder / f"{component}.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return [row | {s: row[s] and folder / row[s] for s in ("front", "back")} for row in rows]

    return read


@pytest.fixture
def png_of():
    def encode(image):
        file = io.BytesIO()
        image.save(file, "PNG")
        return file.getvalue()

    return encode


@pytest.fixture
def opened():
    return lambda path: Image.open(io.BytesIO(Path(path).read_bytes()))


@pytest.fixture(scope="session")
def coated():
    """A CMYK profile that allows 300% ink, from Debian's scribus-data."""
    path = Path("/usr/share/scribus/profiles/ISOcoated_v2_300_bas.icc")
    if not path.is_file():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("scribus-data is not installed")
    return path
