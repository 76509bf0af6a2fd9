"""The words of ppgen's own pages, which a catalog holds for each language.

Code chooses a sentence by its key and fills it in, and never reads what comes back. It asks while
it makes a page, and never on import, so that `speaking` reaches every sentence.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

# By dotted key: a sentence, or its forms for `one` and for any `other` count.
Catalog = Mapping[str, str | Mapping[str, str]]

_spoken: ContextVar[Catalog | None] = ContextVar("catalog", default=None)


def say(key: str, /, **values: object) -> str:
    """The sentence with its placeholders filled. `count` chooses among plural forms."""
    entry = (_spoken.get() or {}).get(key) or bundled_catalog("en")[key]
    if not isinstance(entry, str):
        entry = entry["one" if values["count"] == 1 else "other"]
    return entry.format_map(values)


def can_say(key: str) -> bool:
    """Whether the language being spoken has the key itself."""
    return key in (_spoken.get() or bundled_catalog("en"))


def listed(things: Sequence[str]) -> str:
    most, last = ", ".join(things[:-1]), "".join(things[-1:])
    return say("common.and", most=most, last=last) if most and last else most or last


@contextmanager
def speaking(catalog: Catalog) -> Iterator[None]:
    """Pages made within take their words from `catalog`, and from English what it lacks."""
    token = _spoken.set(catalog)
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def bundled_catalog(language: str) -> Catalog:
    import tomllib

    text = Path(__file__).with_name(f"{language}.toml").read_text("utf-8")
    tables: dict[str, dict[str, Any]] = tomllib.loads(text)
    return {f"{name}.{key}": table[key] for name, table in tables.items() for key in table}
