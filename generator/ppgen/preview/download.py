"""The PDF behind the button: a real build, into a folder that is gone afterwards."""

import io
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from ppgen.commands.build import build
from ppgen.model.problems import error
from ppgen.pipeline.options import Options


class Download(NamedTuple):
    name: str
    kind: str
    data: bytes


def download(game: Path, options: Options, component: str = "") -> Download:
    """What is to be printed, of the game or of one component. Raises InputError.

    Where that is several files, as it is for manual duplex, they come as a zip.
    """
    with tempfile.TemporaryDirectory(prefix="ppgen-preview-") as folder:
        own: Options = {**options, "out": folder}
        if component:
            own["only"] = [component]
        result = build(game, **own)
        files = result.print_files or [file for c in result.components for file in c.files]
        if not files:
            raise error("nothing-to-print", "there are no pieces to print")
        if len(files) == 1:
            return Download(files[0].name, "application/pdf", files[0].read_bytes())
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as zipped:
            for file in files:
                zipped.write(file, file.name)
        name = f"{component or result.folder.name}.zip"
        return Download(name, "application/zip", archive.getvalue())
