"""Where the games and layouts that come with ppgen are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them inside the package; a checkout keeps them at its top.
_HOME = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parents[1]

CONTENT = _HOME / "content"
GALLERY = _HOME / "gallery"
LAYOUTS = _HOME / "layouts"
COMMON = LAYOUTS / "common"


def bundled_games() -> list[str]:
    return sorted(path.parent.name for path in CONTENT.glob("*/game.yaml"))


def gallery_games() -> list[str]:
    """Small examples to copy. Unlike a bundled game, one is not built by its name."""
    return sorted(path.parent.name for path in GALLERY.glob("*/game.yaml"))
