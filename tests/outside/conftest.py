"""Decks as other programs make them: plain ReportLab, and Chromium."""

from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

FIRA = Path(find_spec("fontpkg_fira_sans").origin).parent / "files" / "FiraSans-Regular.ttf"
pdfmetrics.registerFont(ttfonts.TTFont("Fira", FIRA))


def _card(pen, name="", lines=(), size=9, x=18, font="Fira", pixels=0, bleed=9, cost="", dot=False):
    pen.setTrimBox((9, 9, 189, 261))
    pen.translate(9, 9)
    pen.setFillColorRGB(0.95, 0.85, 0.6)
    pen.rect(-bleed, -bleed, 180 + 2 * bleed, 252 + 2 * bleed, stroke=0, fill=1)
    if pixels:  # over one inch
        pen.drawImage(
            ImageReader(Image.linear_gradient("L").resize((pixels,) * 2)), 54, 130, 72, 72
        )
    pen.setFillColorRGB(0, 0, 0)
    if dot:
        pen.circle(30, 30, 1, stroke=0, fill=1)
    pen.setFont("Fira", 14)
    pen.drawString(18, 222, name)
    pen.drawString(152, 222, cost)
    pen.setFont(font, size)
    for number, line in enumerate(lines):
        pen.drawString(x, 110 - 12 * number, line)
    pen.showPage()


@pytest.fixture
def deck(tmp_path):
    """Writes poker cards with bleed, each from the arguments of `_card`."""

    def write(cards, name="deck.pdf", **settings):
        pen = Canvas(str(tmp_path / name), (198, 270), **settings)
        for card in cards:
            _card(pen, **card)
        pen.save()
        return tmp_path / name

    return write
