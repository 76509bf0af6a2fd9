"""`ppgen new`: a game to start from. It never overwrites."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from ppgen.commands.output import writing
from ppgen.game.schema import schema_files
from ppgen.model.problems import InputError, Place, Problem, Problems, error
from ppgen.pipeline.options import StrPath
from ppgen.scaffold.copies import draft_copy, draft_starter
from ppgen.scaffold.draft import Choices, Draft, Files, wording

_SCHEMAS = ".schemas"


class NewResult(NamedTuple):
    """`files` are those written, by their paths within `folder`."""

    folder: Path
    files: tuple[str, ...]
    choices: tuple[Choices, ...]
    problems: tuple[Problem, ...]


def new(folder: StrPath, data: StrPath | None = None, copy: str | None = None) -> NewResult:
    """Writes the starter, a game of `data`, or a `copy` of a bundled game. Raises InputError."""
    folder, problems = Path(folder), Problems()
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise _in_the_way(folder)
    for name in ("game.yaml", "game.yml"):
        if os.path.lexists(folder / name):
            raise _in_the_way(folder / name)
    try:
        draft = _draft(folder, data, copy, problems)
        files = _absent(folder, _with_schemas(draft.files))
    except OSError as failure:
        place = Place(str(failure.filename or folder))
        hint = "check its permissions, and that the disk has room"
        raise error("cannot-write", f"cannot copy this: {failure.strerror}", place, hint) from None
    with writing(folder) as output:
        for name, content in files.items():
            if isinstance(content, Path):
                shutil.copyfile(content, output.path(name))
            else:
                output.write(name, content.encode())
    return NewResult(folder, tuple(files), draft.choices, tuple(problems))


def _draft(folder: Path, data: StrPath | None, copy: str | None, problems: Problems) -> Draft:
    if copy is not None:
        return draft_copy(copy)
    words = wording(folder.resolve().name.replace("-", " "))[:30].split()
    title = " ".join(word[:1].upper() + word[1:] for word in words) or "My Game"
    if data is None:
        return draft_starter(title)
    from ppgen.scaffold.from_data import draft_from

    return draft_from(Path(data), folder, title, problems)


def _with_schemas(files: Files) -> Files:
    """Adds the schemas, and the line by which an editor finds them with no network."""
    linked = dict(files)
    for name, content in files.items():
        kind = "game" if name == "game.yaml" else "layout" if name.startswith("layouts/") else ""
        if kind and isinstance(content, str):
            path = f"{'../' * name.count('/') or './'}{_SCHEMAS}/{kind}.schema.json"
            linked[name] = f"# yaml-language-server: $schema={path}\n{content}"
    return linked | {f"{_SCHEMAS}/{name}": text for name, text in schema_files().items()}


def _absent(folder: Path, files: Files) -> Files:
    """The files that are not there yet. Raises InputError if something else has a file's name."""
    absent: Files = {}
    for name, content in files.items():
        target = folder / name
        for parent in Path(name).parents[:-1]:
            if os.path.lexists(folder / parent) and not os.path.isdir(folder / parent):
                raise _in_the_way(folder / parent)
        if not os.path.lexists(target):
            absent[name] = content
            continue
        wanted = content.read_bytes() if isinstance(content, Path) else content.encode()
        if not os.path.isfile(target) or target.read_bytes() != wanted:
            raise _in_the_way(target)
    return absent


def _in_the_way(path: Path) -> InputError:
    message = "this exists already, and ppgen new never overwrites"
    return error("already-exists", message, Place(str(path)), "move it, or choose another folder")
