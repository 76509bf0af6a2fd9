"""Where the games and layouts that come with ppgen are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them inside the package; a checkout keeps them at its top.
_HOME = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parents[1]

CONTENT = _HOME / "content"
LAYOUTS = _HOME / "layouts"
COMMON = LAYOUTS / "common"


def bundled_games() -> list[str]:
    return sorted(path.parent.name for path in CONTENT.glob("*/game.yaml"))
