"""Pictures as people export them: pixels, SVG or PDF, told apart by content."""

from pathlib import Path

from ppgen.model import limits
from ppgen.model.art import Art
from ppgen.model.problems import BadValue, Place, Problems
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
    if data[:1024].lstrip().startswith(b"%PDF-"):
        from ppgen.art.pdf import PdfFile

        return PdfFile(data, label, problems)
    from ppgen.art.raster import has_more_frames, load_raster

    raster = load_raster(data, label, None if snapshot else (path, state))
    if has_more_frames(data):
        message = f"{label} has several frames or pages, and only the first is printed"
        problems.note("first-frame", message, Place(label), "save the one you want by itself")
    return raster


def is_svg(data: bytes) -> bool:
    """Whether the data is XML, in UTF-8 or UTF-16, or is zipped as an .svgz file is."""
    return (
        data.startswith(b"\x1f\x8b")
        or data[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"<"
    )


def page_of(art: Art, number: int | None) -> Art:
    """The page that `art.pdf#2` names. Raises BadValue."""
    if page := getattr(art, "page", None):
        chosen: Art = page(number)
        return chosen
    if number is not None:
        raise BadValue("only a PDF has pages", f"leave out #{number}", "bad-image")
    return art
