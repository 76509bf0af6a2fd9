"""Renews the tables of keys in docs/ from their declarations: `make reference`.

A table follows a line such as `<!-- keys: ANY_COMPONENT PIECES -->`, or `<!-- keys: LOOK paint -->`
for one topic.
"""

import re
from pathlib import Path

from ppgen.game import game_keys, maps, nodes

DOCS = Path(__file__).parent
DECLARED = vars(maps) | vars(game_keys) | vars(nodes)
TABLE = re.compile(r"(?m)^(<!-- keys: (.*) -->\n)(?:\|.*\n)*")


def table(words: list[str]) -> str:
    topics = [word for word in words if word.islower()] or [""]
    keys = {
        name: key
        for word in words
        if word.isupper()
        for name, key in DECLARED[word].items()
        if key.topic in topics
    }
    columns = {
        "Key": [f"`{name}`" for name in keys],
        "Meaning": [key.help + " Required." * key.required for key in keys.values()],
        "Default": [key.default and f"`{key.default}`" for key in keys.values()],
        "Only for": [", ".join(key.kinds) for key in keys.values()],
    }
    shown = [[heading, "---", *cells] for heading, cells in columns.items() if any(cells)]
    return "".join(f"| {' | '.join(row)} |\n" for row in zip(*shown, strict=True))


def renewed(page: str) -> str:
    return TABLE.sub(lambda found: found[1] + table(found[2].split()), page)


if __name__ == "__main__":
    for path in DOCS.rglob("*.md"):
        path.write_text(renewed(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
