"""The user's saved printers, in a YAML file in their settings folder."""

import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from ppgen.game import keys
from ppgen.game.parsers import between, number, one_of
from ppgen.impose.settings import Duplex
from ppgen.model.problems import BadValue, Place, Problems, error, quoted, suggest
from ppgen.model.tree import Map, Tree, place_of
from ppgen.model.units import PAPERS, Size, parse_length, parse_paper
from ppgen.read.yaml import read_yaml

FORMAT = 1
NO_PRINTER = "none"
MOST_OFFSET = 50.0
MOST_SKEW = 5.0


def queue_name(text: str) -> str:
    """Blank is no queue. Raises BadValue."""
    if " " in text or not text.isprintable():
        raise BadValue(f"{quoted(text)} cannot name a queue", "lpstat -e lists their names")
    return text


_READERS: dict[str, Callable[[str], Any]] = {
    "paper": parse_paper,
    "duplex": one_of(*get_args(Duplex)).read,
    "skew": between(-MOST_SKEW, MOST_SKEW).read,
    "margin": lambda text: number(str(parse_length(text)), 0, 50),
    "backs_order": one_of("reverse", "same").read,
    "queue": queue_name,
}
_HEADER = """\
# Printers saved by ppgen calibrate. You may edit this file; saving a printer drops its comments.
# offset moves backs right and up, in mm, and skew turns them clockwise, in degrees, both as seen
# on the back. They hold for the paper and the duplex beside them.
"""


class Printer(NamedTuple):
    """The fields after `name` are the file's keys, and mean what they do in PrintSettings.

    `queue` is its name in CUPS, or blank.
    """

    name: str
    paper: Size = PAPERS["letter"]
    duplex: Duplex = "long"
    offset: tuple[float, float] = (0.0, 0.0)
    skew: float = 0.0
    margin: float = 5.0
    backs_order: Literal["reverse", "same"] = "reverse"
    queue: str = ""


class Printers(NamedTuple):
    """`saved` is keyed by the casefolded name; `default` is one of its keys, or blank."""

    saved: Mapping[str, Printer]
    default: str = ""

    def named(self, name: str) -> Printer:
        """Raises BadValue if there is none."""
        if printer := self.saved.get(name.casefold()):
            return printer
        names = [printer.name for printer in self.saved.values()]
        hint = suggest(name, names) or "none is saved yet; run ppgen calibrate"
        raise BadValue(f"there is no printer {quoted(name)}", hint, "unknown-printer")


def printers_path() -> Path:
    folder = os.environ.get("PPGEN_CONFIG_DIR")
    if not folder:
        from platformdirs import user_config_dir

        folder = user_config_dir("ppgen", appauthor=False)
    return Path(folder, "printers.yaml")


def printer_name(text: str) -> str:
    """A name needs no quotes in any shell. Raises BadValue."""
    if text.casefold() == NO_PRINTER or not re.fullmatch(r"\w[\w.-]{0,39}", text):
        hint = (
            f'use up to 40 letters, digits and hyphens, such as office-a4, but not "{NO_PRINTER}"'
        )
        raise BadValue(f"{quoted(text)} cannot name a printer", hint)
    return text


def paper_text(paper: Size) -> str:
    """As --paper takes it."""
    names = (name for name, size in PAPERS.items() if size == paper)
    return next(names, f"{paper.width:.10g}x{paper.height:.10g}")


def read_printers(path: Path) -> Printers:
    """No file holds no printers. Raises InputError for a damaged file, or a newer one."""
    if not os.path.exists(path):
        return Printers({})
    problems, printers = Problems(), Printers({})
    with problems.collecting(Place(str(path))):
        printers = _printers(read_yaml(path, str(path), problems), problems)
    if problems.failed:
        hint = "mend it or move it away; until then, --printer none builds without it"
        problems.error("bad-settings", "the saved printers cannot be read", Place(str(path)), hint)
    problems.raise_if_failed()
    return printers


def printers_bytes(printers: Printers) -> bytes:
    lines = [f"format: {FORMAT}"]
    if printers.default:
        lines.append(f"default: {printers.saved[printers.default].name}")
    lines.append("printers:")
    for printer in printers.saved.values():
        lines += (
            f"  {printer.name}:",
            f"    paper: {paper_text(printer.paper)}",
            f"    duplex: {printer.duplex}",
            f"    offset: [{printer.offset[0]:g}, {printer.offset[1]:g}]",
            f"    skew: {printer.skew:g}",
            f"    margin: {printer.margin:g}",
        )
        if printer.duplex == "manual" or printer.backs_order != "reverse":
            lines.append(f"    backs_order: {printer.backs_order}")
        if printer.queue:
            lines.append(f"    queue: {json.dumps(printer.queue, ensure_ascii=False)}")
    return (_HEADER + "\n".join(lines) + "\n").encode()


def _printers(tree: Tree, problems: Problems) -> Printers:
    if not (isinstance(tree, Map) and keys.is_in_format(tree, FORMAT, "file")):
        place = (tree.get("format", tree) if isinstance(tree, Map) else tree).place
        raise error("bad-value", "the file states no format", place, f"begin with format: {FORMAT}")
    spec = keys.mapping(tree, "the file", ("format", "default", "printers"), problems)
    saved: dict[str, Printer] = {}
    entries = (
        keys.mapping(spec["printers"], "printers", None, problems) if "printers" in spec else {}
    )
    for name, entry in entries.items():
        with problems.collecting(place_of(name)):
            if name.casefold() in saved:
                raise BadValue(f"{quoted(name)} is given twice", "remove or rename one")
            fields = keys.mapping(entry, "a printer", Printer._fields[1:], problems)
            saved[name.casefold()] = _printer(printer_name(str(name)), fields, problems)

    def default(name: str) -> str:
        return "" if name in ("", NO_PRINTER) else Printers(saved).named(name).name.casefold()

    return Printers(saved, keys.setting(spec, "default", default, "", problems))


def _printer(name: str, spec: Map, problems: Problems) -> Printer:
    usual = Printer(name, offset=_offset(spec["offset"])) if "offset" in spec else Printer(name)
    read = {k: keys.setting(spec, k, _READERS[k], getattr(usual, k), problems) for k in _READERS}
    return usual._replace(**read)


def _offset(tree: Tree) -> tuple[float, float]:
    text = ",".join(keys.single(part, "each part of offset") for part in keys.several(tree))
    try:
        x, y = (number(str(parse_length(p)), -MOST_OFFSET, MOST_OFFSET) for p in text.split(","))
    except (BadValue, ValueError):
        hint = f"write two lengths of at most {MOST_OFFSET:g} mm, such as [1.5, -2]"
        raise error("bad-value", f"{quoted(text)} is not an offset", tree.place, hint) from None
    return x, y
