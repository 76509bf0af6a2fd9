"""A folder of pictures, as a table of cards."""

import csv
import io
import os
import re
from pathlib import Path

from ppgen.model.problems import Place, Problems, error
from ppgen.scaffold.columns import PICTURE

_COPIES = re.compile(r"(?i)[-_ ]x(\d{1,3})$|^(\d{1,3})x[-_ ]|\[(\d{1,3})\]$")
_SIDE = re.compile(r"(?i)(.+?)(?:[-_.\[(]+|(?<=\d) ?)(front|face|back)[\])]?")
_COMMON_BACK = re.compile(r"(?i)((card|deck)s?[-_. ]?)?backs?")


def picture_table(folder: Path, problems: Problems) -> str:
    """As CSV, with each picture's name, copies and back. Raises InputError if there is none."""
    files = _pictures(folder)
    sides = {file: _card_and_side(file) for file in files}
    common = {f.parent: f for f in files if _COMMON_BACK.fullmatch(f.stem) and len(files) > 1}
    cards = {card for card, side in sides.values() if side != "back"}
    backs = {card: f for f, (card, side) in sides.items() if side == "back" and card in cards}
    rows = []
    for file in files:
        if file in common.values() or file in backs.values():
            continue
        card, side = sides[file]
        if side == "back":
            message = "named like a back, but no front has its name, so it prints as a front"
            hint = "move it to the column back_image in cards.csv"
            problems.warn("unpaired-back", message, Place(file.as_posix()), hint)
        shared = next((common[parent] for parent in file.parents if parent in common), None)
        back, copies = backs.get(card, shared), _COPIES.search(file.stem)
        name = " ".join(re.split(r"[-_ ]+", _SIDE.sub(r"\1", _COPIES.sub("", file.stem), 1)))
        count = next(filter(None, copies.groups())) if copies else "1"
        name = name.strip().title() if name.islower() else name.strip()
        rows.append([name, file.as_posix(), count, back.as_posix() if back else ""])
    if not rows:
        hint = "give a folder of PNG, JPEG or SVG files, or a spreadsheet"
        raise error("empty-data", "the folder has no pictures of fronts", Place(str(folder)), hint)
    width = 4 if any(row[3] for row in rows) else 3
    rows.insert(0, ["name", "image", "count", "back_image"])
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(row[:width] for row in rows)
    return text.getvalue()


def _pictures(folder: Path) -> list[Path]:
    """Those in the folder and in the folders just within it, with card2 before card10."""
    found = [*folder.glob("*"), *folder.glob("*/*")]
    files = [path.relative_to(folder) for path in found if os.path.isfile(path)]
    files = [f for f in files if PICTURE.fullmatch(f.name) and "/." not in f"/{f.as_posix()}"]
    return sorted(files, key=lambda f: re.sub(r"\d+", lambda n: n[0].zfill(20), str(f).casefold()))


def _card_and_side(file: Path) -> tuple[str, str]:
    """The side is in the file's name, or in that of its folder: fronts/ace.png."""
    stem, home = _COPIES.sub("", file.stem).casefold(), file.parent.name.casefold()
    if home in ("front", "fronts", "faces", "back", "backs"):
        return f"/{stem}", home.removesuffix("s")
    match = _SIDE.fullmatch(stem)
    return (f"{home}/{match[1]}", match[2]) if match else (f"{home}/{stem}", "")
