"""The words of ppgen's own pages, which a catalog holds for each language.

Code chooses a sentence by its key and fills it in, and never reads what comes back. It asks while
it makes a page, and never on import, so that `speaking` reaches every sentence.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from ppgen.model.problems import BadValue, quoted, suggest
from ppgen.model.units import Size

# By dotted key: a sentence, or its forms for `one` and for any `other` count.
Catalog = Mapping[str, str | Mapping[str, str]]

LANGUAGES = ("de", "es", "fr")  # besides English
_spoken: ContextVar[Catalog | None] = ContextVar("catalog", default=None)


class _Filler(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.replace(".", say("common.decimal")) if isinstance(value, float | Size) else text


def say(key: str, /, **values: object) -> str:
    """The sentence with its placeholders filled. `count` chooses among plural forms."""
    entry = (_spoken.get() or {}).get(key) or _english(key.partition(".")[0])[key]
    if not isinstance(entry, str):
        entry = entry["one" if values["count"] == 1 else "other"]
    return _Filler().vformat(entry, (), values)


def can_say(key: str) -> bool:
    """Whether the language being spoken has the key itself."""
    return key in (_spoken.get() or bundled_catalog("en"))


def listed(things: Sequence[str]) -> str:
    most, last = ", ".join(things[:-1]), "".join(things[-1:])
    return say("common.and", most=most, last=last) if most and last else most or last


@contextmanager
def speaking(catalog: Catalog) -> Iterator[None]:
    """Pages made within take their words from `catalog`, and from English what it lacks."""
    token = _spoken.set(catalog or _spoken.get())
    try:
        yield
    finally:
        _spoken.reset(token)


def language_of(code: str) -> str:
    """`fr` for `fr-CA`."""
    return re.split("[-_]", code.lower())[0]


def catalog_for(lang: str) -> Catalog:
    """ppgen's own for a code such as `fr-CA`; empty for English, and where it has none."""
    language = language_of(lang)
    return bundled_catalog(language) if language in LANGUAGES else {}


@cache
def bundled_catalog(language: str) -> Catalog:
    return _entries(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))


@cache
def _english(table: str) -> Catalog:
    """One table alone: most builds need a few labels, and parsing all takes 8 ms."""
    text = Path(__file__).with_name("en.toml").read_text("utf-8")
    heading = f"\n[{table}]\n"
    return _entries(heading + text.partition(heading)[2].partition("\n[")[0])


def _entries(text: str) -> dict[str, Any]:
    import tomllib

    tables: dict[str, dict[str, Any]] = tomllib.loads(text)
    return {
        f"{name}.{key}": value for name, table in tables.items() for key, value in table.items()
    }


def read_catalog(data: bytes) -> Catalog:
    """Someone's own. Raises BadValue unless each entry can stand in for the English one."""
    english = bundled_catalog("en")
    try:
        entries = _entries(data.decode("utf-8-sig"))
    except (ValueError, AttributeError, RecursionError) as fault:
        why = f": {fault}" if isinstance(fault, ValueError) else ""
        hint = 'write UTF-8 TOML, with lines such as heading = "Stampa" under [printing]'
        raise BadValue(f"these words cannot be read{why}", hint) from None
    for key, entry in entries.items():
        original = english.get("binding.heading" if key.startswith("binding-of.") else key)
        if original is None:
            message = f"ppgen has no sentence {quoted(key)}"
            raise BadValue(message, suggest(key, english), "unknown-key")
        _check_entry(key, entry, original)
    return entries


def _check_entry(key: str, entry: object, original: str | Mapping[str, str]) -> None:
    counts = not isinstance(original, str)
    is_plural = counts and isinstance(entry, dict) and set(entry) == {"one", "other"}
    forms = [*entry.values()] if is_plural and isinstance(entry, dict) else [entry]
    if not all(isinstance(form, str) and form for form in forms):
        raise BadValue(f"{key} must be text" + ", or have the forms one and other" * counts)
    english = original if isinstance(original, str) else " ".join([*original.values(), "{count}"])
    known = set(re.findall(r"{[^{}]*}", english))
    known |= {re.sub(":.*", "}", field) for field in known}
    for form in map(str, forms):
        for field in re.findall(r"{[^{}]*}|[{}]", form):
            if field not in known:
                hint = f"it can use {', '.join(sorted(known))}" if known else "it takes none"
                raise BadValue(f"{key} has no placeholder {quoted(field)}", hint)
