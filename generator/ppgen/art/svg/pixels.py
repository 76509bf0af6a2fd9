"""An SVG as pixels, through resvg."""

import copy
import io
import json
import math
import re
import sys
from pathlib import Path
from xml.etree.ElementTree import Element

from ppgen.art.bitmap import tinted
from ppgen.art.svg.document import SvgDocument
from ppgen.art.svg.fonts import DEFAULT
from ppgen.art.svg.markup import serialize
from ppgen.art.svg.values import hexadecimal
from ppgen.model import limits
from ppgen.model.geometry import Rect
from ppgen.model.paint import Color
from ppgen.model.picture import Picture, picture_of
from ppgen.model.problems import Place, quoted

DPI = 600
PIXELS = 16_000_000  # over 400 dpi on a whole Letter or A4 page
SECONDS = 60
# Filters are first tried on 1/36 of the pixels. What needs longer there would need over SECONDS.
TRIAL_SCALE, TRIAL_SECONDS = 6, 2


def pixel_size(rect: Rect) -> tuple[int, int]:
    """Small sizes are rounded up, so that an icon is not drawn anew for every size of type."""
    width, height = (max(abs(side) * DPI / 25.4, 1) for side in rect[2:])
    scale = min(1, math.sqrt(PIXELS / (width * height)), 30_000 / max(width, height))
    step = 64 if max(width, height) < 512 else 1
    return math.ceil(width * scale / step) * step, math.ceil(height * scale / step) * step


def rasterize(document: SvgDocument, size: tuple[int, int], tint: Color | None) -> Picture:
    from PIL import Image

    silhouette = None if document.uses_current_color else tint
    png = _run_resvg(document, _framed(document, size, None if silhouette else tint), size)
    bitmap = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")
    if bitmap.getbbox() is None:
        document.origin.warn_blank()
    if silhouette:
        alpha = bitmap.getchannel("A").point(lambda a: round(a * silhouette.alpha))
        bitmap = tinted(bitmap, silhouette, silhouette=True)
        bitmap.putalpha(alpha)
    return picture_of(bitmap)


def _framed(document: SvgDocument, size: tuple[int, int], current: Color | None) -> bytes:
    """The SVG inside another, which stretches it to exactly `size` pixels."""
    root = document.root
    frame = Element("svg", width=str(size[0]), height=str(size[1]), preserveAspectRatio="none")
    frame.set("viewBox", "0 0 {} {}".format(*document.size))
    if current:
        root = copy.deepcopy(root)
        for element in root.iter():
            element.attrib.pop("color", None)
        frame.set("color", hexadecimal(current))
    frame.append(root)
    return serialize(frame)


def _run_resvg(document: SvgDocument, svg: bytes, size: tuple[int, int]) -> bytes:
    import subprocess
    import tempfile

    from ppgen.art.svg import worker

    origin = document.origin
    options = {
        "dpi": 96,
        "skip_system_fonts": True,
        "font_files": [str(file) for file in document.fonts],
        "font_family": DEFAULT,
        "serif_family": DEFAULT,
        "log_information": True,
    }
    trial = None
    if b"filter" in svg:
        allowed = TRIAL_SECONDS * (1 + len(svg) / 1e6)  # a long file takes time to read
        trial = [*(math.ceil(side / TRIAL_SCALE) for side in size), allowed]
    request = json.dumps([options, trial]).encode() + b"\n" + svg
    too_slow = limits.exceeded(f"drawing {origin.label}", SECONDS, "seconds")
    too_slow.hint = "simplify its filters, or export it as PNG"
    with tempfile.TemporaryDirectory(prefix="ppgen-") as scratch:
        output = Path(scratch, "art.png")
        command = [sys.executable, "-P", worker.__file__, str(output)]
        try:
            run = subprocess.run(command, input=request, capture_output=True, timeout=SECONDS)
        except subprocess.TimeoutExpired:
            raise too_slow from None
        log = (run.stdout + run.stderr).decode(errors="replace")
        if worker.ran_out_of_time(run.returncode, log):
            raise too_slow
        if re.search("memory allocation|MemoryError", log):
            raise limits.exceeded(f"drawing {origin.label}", worker.MEGABYTES, "MB of memory")
        if run.returncode and (refusal := re.search(r"OSError: \[Errno (\d+)\] (.*)", log)):
            raise OSError(int(refusal[1]), refusal[2].strip(), tempfile.gettempdir())  # a full disk
        if run.returncode:
            reason = quoted(log.strip().rpartition("\n")[2], 100)
            raise origin.fault(f"cannot be drawn: {reason}", "export it as PNG")
        # resvg carries on past what it cannot draw, and only logs it.
        for code in sorted(set(re.findall(r"No fonts with a .*?U\+([0-9A-F]+)", log))):
            message = f"no font has {quoted(chr(int(code, 16)))} (U+{code}), in {origin.label}"
            hint = "put a font that has it in the game's folder, or convert the text to paths"
            origin.problems.error("missing-glyph", message, Place(origin.label), hint)
        return output.read_bytes()
