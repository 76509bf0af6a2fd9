"""Renews what is said of keys in docs/ from their declarations: `make reference`.

A table follows a line such as `<!-- keys: ANY_COMPONENT PIECES -->`.
The line `<!-- key: LOOK width -->` is followed by one key's heading, meaning and
default, and `<!-- index of keys -->` by a table of links to all such entries.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from ppgen.game import game_keys, maps, nodes

DOCS = Path(__file__).parent
DECLARED = vars(maps) | vars(game_keys) | vars(nodes)
TABLE = re.compile(r"(?m)^(<!-- keys: (.*) -->\n)(?:\|.*\n)*")
ENTRY = re.compile(r"(?m)^(<!-- key: (\w+) (\w+) -->\n)(?:## .*\n\n.*\n(?:\n\*.*\n)?)?")
INDEX = re.compile(r"(?m)^(<!-- index of keys -->\n)(?:\|.*\n)*")
KEY_PAGES = [
    DOCS / "reference" / f"keys-{topic}.md"
    for topic in (
        "contents",
        "place",
        "paint",
        "text",
        "images",
        "drawings",
        "grids",
        "tracks",
        "maps",
    )
]
# The kinds of box that take each set of options.
OWNERS = {
    "SQUARES": ("hexes", "squares", "dots"),
    "HEXAGONAL": ("hexes",),
    "TRACK": ("track",),
    "MAP": ("map",),
}


def table(words: list[str]) -> str:
    keys = {name: key for word in words for name, key in DECLARED[word].items()}
    columns = {
        "Key": [f"`{name}`" for name in keys],
        "Meaning": [key.help + " Required." * key.required for key in keys.values()],
        "Default": [key.default and f"`{key.default}`" for key in keys.values()],
        "Only for": [", ".join(key.kinds) for key in keys.values()],
    }
    shown = [[heading, "---", *cells] for heading, cells in columns.items() if any(cells)]
    return "".join(f"| {' | '.join(row)} |\n" for row in zip(*shown, strict=True))


def listed(names: Sequence[str]) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} or {last}" if others else last


def entry(group: str, name: str) -> str:
    key = DECLARED[group][name]
    facts = ["It is required."] * key.required
    if key.default:
        facts.append(f"The default is `{key.default}`.")
    if group in OWNERS:
        facts.append(f"It goes inside {listed(OWNERS[group])}.")
    elif key.kinds:
        facts.append(f"It is for a box with {listed(key.kinds)}.")
    elif name in ("at", "keep_clear"):
        facts.append("It is for a box within `layers`.")
    elif group != "CONTENTS" and name != "arrow":  # whose help says where it works
        facts.append("Any box can have it.")
    return f"## `{name}`\n\n{key.help}\n" + (f"\n*{' '.join(facts)}*\n" if facts else "")


def index() -> str:
    rows = ["| Page | Keys |\n| --- | --- |\n"]
    for path in KEY_PAGES:
        page = path.read_text(encoding="utf-8")
        title = page.splitlines()[0].partition(": ")[2].capitalize()
        links = [f"[`{name}`]({path.name}#{name})" for _, _, name in ENTRY.findall(page)]
        rows.append(f"| [{title}]({path.name}) | {', '.join(links)} |\n")
    return "".join(rows)


def renewed(page: str) -> str:
    page = ENTRY.sub(lambda found: found[1] + entry(found[2], found[3]), page)
    page = INDEX.sub(lambda found: found[1] + index(), page)
    return TABLE.sub(lambda found: found[1] + table(found[2].split()), page)


if __name__ == "__main__":
    for path in DOCS.rglob("*.md"):
        path.write_text(renewed(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
