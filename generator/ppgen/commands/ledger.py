"""The list of what earlier exports wrote, so that ppgen removes its own leftovers and no more."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from ppgen.model.fingerprint import file_hash

NAME = ".ppgen-export.json"

# For each component, or "" for the whole game: the names of its files, and their hashes.
Ledger = dict[str, dict[str, str]]


def read_ledger(folder: Path) -> Ledger:
    """A list that is missing or damaged names nothing. Nor may one name a file elsewhere."""
    try:
        stated = json.loads((folder / NAME).read_bytes())
        if stated["format"] != 1:
            return {}
        return {
            owner: {name: digest for name, digest in files.items() if _lies_in(folder, name)}
            for owner, files in stated["files"].items()
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}


def ledger_bytes(ledger: Mapping[str, Mapping[str, str]]) -> bytes:
    return (json.dumps({"format": 1, "files": ledger}, indent=1, sort_keys=True) + "\n").encode()


def edited(folder: Path, earlier: Ledger, written: Ledger) -> list[str]:
    """Files that `written` would replace, which hold neither its content nor the earlier one."""
    known = {name: digest for files in earlier.values() for name, digest in files.items()}
    return [
        name
        for files in written.values()
        for name, digest in files.items()
        if (folder / name).is_file()
        and file_hash((folder / name).read_bytes()) not in (digest, known.get(name))
    ]


def strangers(folder: Path, ledger: Ledger) -> list[str]:
    """Files in the folder that are of the kinds exported, but are not on the list."""
    known = {name for files in ledger.values() for name in files}
    kinds = {Path(name).suffix for name in known}
    found = (path for pattern in ("*", "*/*") for path in folder.glob(pattern))
    names = (path.relative_to(folder).as_posix() for path in found if path.suffix.lower() in kinds)
    return sorted(name for name in names if name not in known and "/." not in f"/{name}")


def _lies_in(folder: Path, name: str) -> bool:
    real = Path(os.path.realpath(folder / name))
    return real.is_relative_to(os.path.realpath(folder)) and real.is_file()
