"""An earlier version of a game: another folder, or a git revision copied out of the repository.

Only git's read-only plumbing is run, so no hook or filter is, and the work tree is left alone.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple

from ppgen.model.problems import InputError, error, quoted
from ppgen.read import bundled

_HINT = (
    "give a folder that holds the old game, the old PDF, or a git revision such as HEAD~1 or v1.0"
)
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n")
_LINK = "120000"


class Version(NamedTuple):
    """The old game's file, the folder that it may read, and what to call it.

    `beside` has the earlier self of each other file that was asked for, if it has one.
    """

    file: Path
    root: Path | None
    label: str
    beside: Mapping[Path, Path]


@contextmanager
def earlier(
    old: str, file: Path, root: Path | None, others: Sequence[Path] = ()
) -> Iterator[Version]:
    """`file` is the game's YAML file now, or its deck, which `others` may go with.

    A copy lasts until the block ends. Raises InputError.
    """
    path = Path(old)
    is_deck = file.suffix.lower() not in (".yaml", ".yml")
    if is_deck and old and os.path.isdir(path) and os.path.isdir(file):
        yield Version(path, root, old, _beside(others, file, path))
        return
    for candidate in (path, path / file.name, path / "game.yaml", path / "game.yml"):
        if old and os.path.isfile(candidate):
            yield Version(candidate, root, old, _beside(others, file, candidate))
            return
    top, commit = _resolve(old, file if file.is_dir() else file.parent)
    with tempfile.TemporaryDirectory(prefix="ppgen-", ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch).resolve() / (top.name or "game")

        def moved(path: Path) -> Path:
            return copy / path.relative_to(top)

        wider = root and root.resolve()
        wider = top if wider and top.is_relative_to(wider) else wider
        wider = wider if wider and wider.is_relative_to(top) else None
        folders = [(file.parent, moved(file.parent)), *([(wider, moved(wider))] if wider else [])]
        if is_deck:
            kept = [file, *(f for f in map(Path.resolve, others) if f.is_relative_to(top))]
            folders = [(each, moved(each)) for each in kept]
        elif file.parent.parent == bundled.CONTENT:
            folders += _bundled_layouts(file.parent.name, moved(file.parent))
        _copy_out(top, commit, [(f.relative_to(top).as_posix(), to) for f, to in folders])
        if not os.path.exists(moved(file)):
            message = f"{file.relative_to(top).as_posix()} does not exist at {quoted(old)}"
            raise error("unknown-version", message, None, "choose a later revision")
        label = old if commit.startswith(old) else f"{old} ({commit[:8]})"
        beside = _beside(others, file, moved(file))
        yield Version(moved(file), moved(wider) if wider else root, label, beside)


def _beside(others: Sequence[Path], now: Path, old: Path) -> dict[Path, Path]:
    """The files that lie to the `old` deck as the `others` lie to the deck `now`."""
    found = {}
    for other in others:
        is_within = other.resolve().is_relative_to(now)
        start, end = (now, old.resolve()) if is_within else (now.parent, old.resolve().parent)
        with suppress(ValueError):  # it is on another drive
            twin = (end / os.path.relpath(other.resolve(), start)).resolve()
            if twin != other.resolve() and twin.exists():
                found[other] = twin
    return found


def _bundled_layouts(name: str, game: Path) -> list[tuple[Path, Path]]:
    """A bundled game's layouts lie outside its folder. In the copy they go where a user's would."""
    common = [game / "layouts", game / "layouts" / "common", game / "common"]
    return [*((bundled.COMMON, to) for to in common), (bundled.LAYOUTS / name, game / "layouts")]


def _git(
    folder: Path, *arguments: str, stdin: bytes = b"", into: IO[bytes] | None = None
) -> bytes | None:
    """None if git fails, or if it writes `into` a file."""
    # A hook's variables would point git at another repository than the one that holds the game.
    env = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE")}
    env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_LITERAL_PATHSPECS": "1", "GIT_TERMINAL_PROMPT": "0"}
    command = ["git", "-C", str(folder), *arguments]
    try:
        done = subprocess.run(
            command,
            input=stdin,
            stdout=into or subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=env,
            check=False,
        )
    except (OSError, ValueError):
        return None
    return None if done.returncode else done.stdout


def _unknown(old: str, why: str, hint: str = _HINT) -> InputError:
    return error("unknown-version", f"{quoted(old, 100)} is not a game's folder, {why}", None, hint)


def _resolve(old: str, folder: Path) -> tuple[Path, str]:
    """The top of the repository that holds `folder`, and the commit's full name."""
    if not old.strip() or old.startswith(("-", "^")):
        raise _unknown(old, "nor a git revision")
    if not shutil.which("git"):
        raise _unknown(old, "and git is not installed")
    if (up := _git(folder, "rev-parse", "--show-cdup")) is None:
        raise _unknown(old, "and the game is in no repository that git can read")
    top = (folder / os.fsdecode(up.strip())).resolve()
    named = _git(top, "rev-parse", "--verify", "--quiet", old)
    commit = named and _git(top, "rev-parse", "--verify", f"{named.decode().strip()}^{{commit}}")
    if not commit:
        shallow = _git(top, "rev-parse", "--is-shallow-repository") == b"true\n"
        hint = "this clone is shallow: fetch its history with git fetch --unshallow"
        raise _unknown(old, "nor a git revision", hint if shallow else _HINT)
    return top, commit.decode().strip()


def _copy_out(top: Path, commit: str, folders: list[tuple[str, Path]]) -> None:
    """Later folders overwrite earlier ones. Links come last, so nothing is written through one."""
    wanted = [entry for folder, to in folders for entry in _listing(top, commit, folder, to)]
    store = top / os.fsdecode((_git(top, "rev-parse", "--git-common-dir") or b"").strip())
    links = []
    for (mode, _, path), data in zip(wanted, _blobs(top, [w[1] for w in wanted]), strict=True):
        if data is None:
            hint = "if this is a partial clone, check that revision out once"
            message = f"git cannot read {path.name} at {commit[:8]}"
            raise error("unknown-version", message, None, hint)
        with suppress(OSError):  # a name that this system forbids: missed only if the game uses it
            path.parent.mkdir(parents=True, exist_ok=True)
            if mode == _LINK:
                links.append((path, os.fsdecode(data)))
            else:
                path.write_bytes(_from_lfs(data, store))
    for path, target in links:
        with suppress(OSError, ValueError):
            if path.parent == path.parent.resolve():
                path.symlink_to(target)


def _blobs(top: Path, names: Sequence[str]) -> Iterator[bytes | None]:
    """One at a time, since a game's art may not fit in memory. None for one that git lacks."""
    with tempfile.TemporaryFile() as file:
        _git(top, "cat-file", "--batch", stdin="".join(f"{n}\n" for n in names).encode(), into=file)
        file.seek(0)
        for _ in names:
            head = re.fullmatch(rb"\w+ blob (\d+)\n", file.readline())
            data = file.read(int(head[1])) if head else None
            yield data if file.read(1) == b"\n" else None


def _listing(top: Path, commit: str, folder: str, to: Path) -> Iterator[tuple[str, str, Path]]:
    """The mode, object name and destination of each file. Built PDFs are left behind."""
    for entry in (_git(top, "ls-tree", "-r", "-z", commit, "--", folder) or b"").split(b"\0")[:-1]:
        facts, _, name = os.fsdecode(entry).partition("\t")
        mode, kind, digest = facts.split()
        path = PurePosixPath(name).relative_to(folder)
        parts = [PureWindowsPath(part) for part in path.parts]
        plain = all(len(p.parts) == 1 and not p.anchor and p.name != ".." for p in parts)
        if kind == "blob" and plain and not (path.suffix == ".pdf" and "output" in path.parts):
            yield mode, digest, to / path


def _from_lfs(data: bytes, store: Path) -> bytes:
    """The file that a Git LFS pointer stands for, if the repository has it."""
    if len(data) < 1024 and (pointer := _LFS_POINTER.match(data)):
        name = pointer[1].decode()
        with suppress(OSError):
            return (store / "lfs" / "objects" / name[:2] / name[2:4] / name).read_bytes()
    return data
