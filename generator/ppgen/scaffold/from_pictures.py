"""A folder of pictures, as a table of cards."""

import os
import re
from pathlib import Path

from ppgen.model.problems import Place, Problems, error, quoted
from ppgen.outside.names import COMMON_BACK, Name, read_name
from ppgen.scaffold.columns import PICTURE

_MOST_TOLD = 10
_SIDES = {"front": "front", "fronts": "front", "faces": "front", "back": "back", "backs": "back"}


def picture_table(folder: Path, problems: Problems) -> list[list[str]]:
    """A header, and each picture's name, copies and back. Raises InputError if there is none."""
    files = _pictures(folder)
    names = {file: _name(file) for file in files}
    common = {f.parent: f for f in files if COMMON_BACK.fullmatch(f.stem.casefold()) and files[1:]}
    fronts = {name.card: name for name in names.values() if name.side != "back"}
    backs = {
        name.card: file
        for file, name in names.items()
        if name.side == "back" and name.card in fronts
        if fronts[name.card].side or not name.doubtful
    }
    spare = [f for f in files if names[f].side == "back" and not names[f].doubtful]
    spare = [file for file in spare if file not in backs.values()]
    for file in spare:  # A folder's only such back, as all[back].png, serves the whole folder.
        home = file.parent.parent if file.parent.name.casefold() in _SIDES else file.parent
        is_alone = sum(names[other].card[0] == names[file].card[0] for other in spare) == 1
        is_needed = any(card[0] == names[file].card[0] for card in fronts.keys() - backs.keys())
        if is_alone and is_needed and home not in common and file not in common.values():
            common[home] = file
            message = (
                "no front has its name, so it is the back of the cards beside it that lack one"
            )
            hint = "if it is not, change the column back_image in cards.csv"
            problems.warn("unpaired-back", message, Place(file.as_posix()), hint)
    rows, seen = [], dict[Name, Path]()
    for file, name in names.items():
        if file in common.values() or file in backs.values():
            continue
        is_second = COMMON_BACK.fullmatch(file.stem.casefold()) and common
        if is_second or (name.side == "back" and not name.doubtful):
            why = "no front has its name"
            why = "another took its place" if is_second or name.card in backs else why
            message = f"named like a back, but {why}, so it prints as a front"
            hint = "move it to the column back_image in cards.csv"
            problems.warn("unpaired-back", message, Place(file.as_posix()), hint)
        elif (twin := seen.setdefault(name._replace(copies=None), file)) != file:
            message = f"{quoted(twin.as_posix(), 100)} has the same name, and both print"
            hint = "if they are one card, delete a row of cards.csv"
            problems.warn("odd-picture", message, Place(file.as_posix()), hint)
        shared = next((common[parent] for parent in file.parents if parent in common), None)
        back, count = backs.get(name.card, shared), 1 if name.copies is None else name.copies
        title = _title(file, name, name.card in backs)
        rows.append([title, file.as_posix(), str(count), back.as_posix() if back else ""])
    if not rows:
        hint = "give a folder of PNG, JPEG or SVG files, or a spreadsheet"
        raise error("empty-data", "the folder has no pictures of fronts", Place(str(folder)), hint)
    _tell_of_others(folder, files, problems)
    if (bare := [row[1] for row in rows if not row[3]]) and len(bare) < len(rows):
        message = "other pictures have a back, but a pattern stands in for this one's"
        message += f" (and {len(bare) - 1} more)" * bool(bare[1:])
        hint = "name its back in the column back_image in cards.csv"
        problems.warn("unpaired-back", message, Place(bare[0]), hint)
    width = 4 if any(row[3] for row in rows) else 3
    rows.insert(0, ["name", "image", "count", "back_image"])
    return [row[:width] for row in rows]


def _pictures(folder: Path) -> list[Path]:
    """Those in the folder and in the folders just within it, with card2 before card10."""
    found = [*folder.glob("*"), *folder.glob("*/*")]
    files = [path.relative_to(folder) for path in found if os.path.isfile(path)]
    files = [f for f in files if PICTURE.fullmatch(f.name) and "/." not in f"/{f.as_posix()}"]
    return sorted(files, key=lambda f: re.sub(r"\d+", lambda n: n[0].zfill(20), str(f).casefold()))


def _tell_of_others(folder: Path, used: list[Path], problems: Problems) -> None:
    others, pictures = [], set(used)
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != ".")
        paths = (Path(parent, name).relative_to(folder) for name in sorted(names) if name[0] != ".")
        others += [quoted(path.as_posix(), 100) for path in paths if path not in pictures]
    if others:
        message = f"on no card: {', '.join(others[:_MOST_TOLD])}"
        message += f" (and {len(others) - _MOST_TOLD} more)" * (len(others) > _MOST_TOLD)
        hint = "a card is a picture such as a PNG or JPEG, in the folder or in one just within it"
        problems.warn("skipped-file", message, Place(folder.name or "."), hint)


def _name(file: Path) -> Name:
    """The side is in the file's name, or in that of its folder: fronts/ace.png."""
    name = read_name(file)
    if side := _SIDES.get(file.parent.name.casefold()):
        return Name((name.card[0].parent, name.card[1]), side, copies=name.copies)
    return name


def _title(file: Path, name: Name, is_paired: bool) -> str:
    """The card's name, with the capitals that its file has."""
    found = re.search(re.escape(name.card[1]), file.stem, re.IGNORECASE)
    typed = found[0] if found and (is_paired or not name.doubtful) else file.stem
    title = " ".join(re.split(r"[-_ ]+", typed)).strip()
    return title.title() if title.islower() else title
