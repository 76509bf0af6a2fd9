"""The PDF behind a button: a real build, into a folder that is gone afterwards."""

import io
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ppgen.commands.build import build
from ppgen.model.problems import error
from ppgen.pipeline.job import prepare
from ppgen.pipeline.options import Options
from ppgen.pipeline.plan import plan_printing
from ppgen.pipeline.print_files import print_files
from ppgen.preview.renderings import in_gray
from ppgen.preview.sheets import guide_of, sheets_by_component
from ppgen.render.pdf import pdf_bytes
from ppgen.text.lettering import Letterer


class Download(NamedTuple):
    name: str
    kind: str
    data: bytes


def download(game: Path, options: Options, component: str = "") -> Download:
    """What is to be printed, of the game or of one component. Raises InputError."""
    with tempfile.TemporaryDirectory(prefix="ppgen-preview-") as folder:
        own: Options = {**options, "out": folder}
        if component:
            own["only"] = [component]
        result = build(game, **own)
        files = result.print_files or [file for c in result.components for file in c.files]
        return packed(component or result.folder.name, {f.name: f.read_bytes() for f in files})


def download_sheets(game: Path, options: Options, component: str) -> Download:
    """The sheets that the page shows under a component, numbers and all. Raises InputError."""
    job = prepare(game, options)
    plan = plan_printing(job)
    guide = guide_of(plan)
    job.problems.raise_if_failed()
    shown = sheets_by_component(plan, len(guide))
    sheets = [s for c, own in shown.items() if c.name == component for s in own.values()]
    stem, letterer = f"{component}-sheets", Letterer(job.composer.maker.typesetter)
    files = {}
    for file in print_files(stem, sheets, job.settings, letterer) if sheets else ():
        pages = list(map(in_gray, file.pages)) if options.get("grayscale") else file.pages
        files[file.name] = pdf_bytes(pages, f"{job.game.title}: {stem}", file.flip)
    return packed(stem, files)


def packed(stem: str, files: Mapping[str, bytes]) -> Download:
    """One PDF as it is; several files, as for manual duplex, as a zip."""
    if not files:
        raise error("nothing-to-print", "there are no pieces to print")
    if len(files) == 1:
        [(name, data)] = files.items()
        return Download(name, "application/pdf", data)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return Download(f"{stem}.zip", "application/zip", archive.getvalue())
