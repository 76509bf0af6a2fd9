"""Pictures as people export them: pixels or SVG, told apart by content."""

from pathlib import Path

from ppgen.art.raster import is_svg, load_raster
from ppgen.model import limits
from ppgen.model.art import Art
from ppgen.model.problems import BadValue, Problems
from ppgen.read.folder import Folder, read_bytes, state_of


def load_art(path: Path, folder: Folder, problems: Problems, snapshot: bool = False) -> Art:
    """The picture in a file that `folder` has found. Raises BadValue.

    The file may be read again when the picture is written, unless this is to be a `snapshot`.
    """
    label, state = folder.label(path), state_of(path)
    try:
        data = read_bytes(path, limits.ASSET_BYTES)
    except BadValue as fault:
        code = "bad-image" if fault.code == "unreadable-file" else fault.code
        raise BadValue(fault.message.replace(path.name, label, 1), fault.hint, code) from None
    if is_svg(data):
        from ppgen.art.svg import load_svg

        return load_svg(data, path, folder, problems)
    return load_raster(data, label, None if snapshot else (path, state))
