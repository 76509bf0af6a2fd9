"""A picture of the pages, with what was found on each."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from ppgen.outside.sheets import CardSheet

_GAP, _COLUMNS = 26, 4
_FRONT, _BACK, _DOUBT, _UNUSED = "#00963c", "#005ae6", "#dc1414", "#787878"


def overview(sheets: Sequence[CardSheet]) -> bytes:
    """A PNG. A back bears the number of its front."""
    width, height = (max(s.thumbnail.size[n] for s in sheets) + _GAP for n in (0, 1))
    columns, rows = min(_COLUMNS, len(sheets)), -(-len(sheets) // _COLUMNS)
    picture = Image.new("RGB", (columns * width + _GAP, rows * height + _GAP), "#dcdcdc")
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(14)
    for n, sheet in enumerate(sheets):
        left, top = _GAP + n % _COLUMNS * width, _GAP + n // _COLUMNS * height
        picture.paste(sheet.thumbnail, (left, top))
        title = f"page {sheet.page.number}" if sheet.page.number else f"image {n + 1}"
        title += ": unsure" if sheet.doubt else "" if sheet.slots else ": passed over"
        draw.text((left, top - 18), title, _DOUBT if sheet.doubt else "black", font)
        scale = sheet.thumbnail.width / sheet.page.size.width
        filled = [slot.cell for slot in sheet.slots]
        for cell in sheet.cells:
            label = sheet.labels.get(cell, "" if cell in filled else "empty")
            color = _FRONT if label.isdigit() else _BACK if "back" in label else _UNUSED
            color = _DOUBT if sheet.doubt else color
            x, y = left + cell.x * scale, top + cell.y * scale
            draw.rectangle((x, y, x + cell.width * scale, y + cell.height * scale), None, color, 2)
            if label:
                draw.rectangle((x, y, x + draw.textlength(label, font) + 8, y + 18), color)
                draw.text((x + 4, y + 1), label, "white", font)
    picture.save(saved := io.BytesIO(), "PNG", compress_level=3)
    return saved.getvalue()
