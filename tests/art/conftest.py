import io

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter

from ppgen.art import load_art
from ppgen.model.face import Face
from ppgen.model.geometry import Rect
from ppgen.model.problems import BadValue, Problems
from ppgen.model.units import Size
from ppgen.read.folder import Folder
from ppgen.render.png import face_bitmap


class Studio:
    """A game's folder to put art in, and ways to look at what comes of it."""

    def __init__(self, base):
        self.base, self.problems = base, Problems()

    @staticmethod
    def svg(body, root='viewBox="0 0 100 100"'):
        spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        return f"<svg {spaces} {root}>{body}</svg>"

    @staticmethod
    def encoded(bitmap, kind, **options):
        file = io.BytesIO()
        bitmap.save(file, kind, **options)
        return file.getvalue()

    def write(self, content, name):
        path = self.base / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path.resolve()

    def load(self, content, name="art/picture"):
        return load_art(self.write(content, name), Folder(self.base), self.problems)

    def refusal(self, content):
        with pytest.raises(BadValue) as raised:
            self.load(content)
        assert "art/picture" in raised.value.message
        assert raised.value.hint
        return raised.value

    def codes(self):
        return [problem.code for problem in self.problems]

    @staticmethod
    def printed(art, tint=None):
        """The art on white paper, 200 pixels high."""
        rect = Rect(0, 0, 20 * art.aspect, 20)
        return face_bitmap(Face(Size(*rect[2:]), (art.draw(rect, tint, None),)), 254)

    @staticmethod
    def reference(svg):
        """What resvg makes of the untouched file."""
        png = resvg_py.svg_to_bytes(
            svg_string=svg, height=200, dpi=96, background="white", skip_system_fonts=True
        )
        return Image.open(io.BytesIO(png)).convert("RGB")

    @staticmethod
    def differing(first, second):
        """How many pixels differ plainly, leaving out the antialiasing along edges."""
        assert first.size == second.size
        red, green, blue = ImageChops.difference(first, second).split()
        worst = ImageChops.lighter(red, ImageChops.lighter(green, blue))
        return sum(worst.filter(ImageFilter.MinFilter(3)).histogram()[12:])


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path / "game")
