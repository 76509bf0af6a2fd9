"""Games that start as a copy: of the starter, a bundled game, or one of the gallery."""

from pathlib import Path

from ppgen.model.problems import error, quoted, suggest
from ppgen.read import bundled
from ppgen.scaffold.draft import Draft, Files, scalar

_STARTER = Path(__file__).with_name("starter")


def draft_starter(title: str) -> Draft:
    files = _files_in(_STARTER, "")
    files["game.yaml"] = str(files["game.yaml"]).replace("My Game", scalar(title))
    return Draft(files)


def draft_copy(game: str) -> Draft:
    """Raises InputError if no game has that name."""
    name, names = game.lower().replace(" ", "-"), bundled.bundled_games()
    if name in (gallery := bundled.gallery_games()):
        return Draft(_files_in(bundled.GALLERY / name, ""))
    if name not in names:
        message = f"there is no game {quoted(game)} to copy"
        hint = suggest(name, names + gallery, f"choose from {', '.join(names + gallery)}")
        raise error("unknown-game", message, None, hint)
    # A game's own layouts win over its bundled ones, as they do when it is built.
    return Draft(
        _files_in(bundled.LAYOUTS / name, "layouts/") | _files_in(bundled.CONTENT / name, "")
    )


def _files_in(folder: Path, prefix: str) -> Files:
    """YAML comes as text, which may be added to."""
    files: Files = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not path.name.startswith("."):
            name = prefix + path.relative_to(folder).as_posix()
            files[name] = path.read_text(encoding="utf-8") if path.suffix == ".yaml" else path
    return files
