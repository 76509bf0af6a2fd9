"""`--lang`: takes the translation wherever there is one, and reports where there is none."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path, PurePosixPath

from ppgen.expr.bilingual import Reworded, Translatable, Translated, translated, unmatched
from ppgen.expr.expression import Scope
from ppgen.game import keys
from ppgen.game.game_keys import TRANSLATION
from ppgen.model.columns import column_key
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import Place, Problems, plural, quoted, suggest
from ppgen.model.tree import Map, Scalar, Seq, Tree, place_of, scalar
from ppgen.read.folder import Folder

_CODE = lazy_pattern(r"\{\{.*?\}\}|\{%.*?%\}|:[\w-]+:|\\n", re.DOTALL)
_NOT_WORDS = lazy_pattern(
    r"#[0-9a-f]{3,8}|.*\.(svg|png|jpe?g|webp)|yes|no|true|false", re.IGNORECASE
)


def _has_words(text: str) -> bool:
    return not _NOT_WORDS.fullmatch(text) and bool(re.search(r"[^\W\d_]{2}", _CODE.sub("", text)))


class Translator:
    """With no language, everything passes through unchanged."""

    def __init__(self, lang: str | None, game: Map, problems: Problems) -> None:
        self.lang, self.problems = lang, problems
        self._codes = _codes(lang) if lang else []
        self._stated: list[Map] = []  # the most general first
        self._used = False
        self._printed: set[str] = set()  # the names that texts read
        self._texts: dict[str, Place] = {}
        self._gaps: list[tuple[str, str, Place, str]] = []  # name, message, place, hint
        tree = game.get("translations", scalar("", game.place))
        self._languages = keys.mapping(tree, "translations", None, problems)
        for code in sorted(self._languages, key=len):
            stated = keys.mapping(self._languages[code], "a translation", TRANSLATION, problems)
            if column_key(code) in map(column_key, self._codes):
                self._stated.append(stated)
                self._used = True
        self._phrases = {k: v for section in self._sections("text") for k, v in section.items()}

    def _sections(self, key: str) -> list[Map]:
        return [keys.mapping(s[key], key, None, self.problems) for s in self._stated if key in s]

    def top_level(self, game: Map, key: str) -> Tree | None:
        """The title, description or `bring` of the game."""
        tree = next((s[key] for s in reversed(self._stated) if key in s), game.get(key))
        return _all_translatable(tree) if self.lang and tree else tree

    def phrase(self, text: Scalar) -> Scalar:
        """Text written in a layout, or a component's title."""
        if not self.lang:
            return _translatable(text)
        self.note_printed(text)
        if text in self._phrases:
            return _translatable(keys.single(self._phrases[text], "a translated text"))
        if _has_words(text):
            self._texts.setdefault(str(text), text.place)
        return _translatable(text)

    def note_printed(self, source: str) -> None:
        if self.lang:
            names = re.findall(r"\w+", " ".join(_CODE.findall(source)))
            self._printed.update(map(column_key, names))

    def values(self, original: Map) -> Map:
        sections = self._sections("values")
        for name, tree in original.items() if self.lang else ():
            if not any(name in s for s in sections) and any(map(_has_words, scalars(tree))):
                message = f"the value {quoted(name)} is not translated"
                hint = f"add it under translations: {self.lang}: values"
                self._gaps.append((column_key(name), message, place_of(name), hint))
        merged: Tree = original
        for section in sections:
            merged = _overlaid(merged, section, self.problems)
        assert isinstance(merged, Map)
        return merged

    def translate_rows(
        self, headings: dict[str, str], rows: Sequence[tuple[Scope, Callable[[str], Place]]]
    ) -> None:
        """Gives each `name` the words of its cell in a column such as `name_fr`."""
        if not self.lang:
            return
        for column, heading in headings.items():
            wanted = [f"{column}_{column_key(code)}" for code in self._codes]
            others = [name for name in wanted if name in headings]
            other = (others or wanted)[-1]
            self._used |= bool(others)
            missing = []
            for values, locate in rows:
                cell = values[column]
                if source := next((name for name in others if values[name] != ""), None):
                    with self.problems.collecting(locate(source)):
                        values[column] = translated(cell, values[source])
                elif isinstance(cell, str) and type(cell) is not Translated and _has_words(cell):
                    missing.append(locate(other if other in headings else column))
            if missing:
                lines = ", ".join(str(place.cell or place.line) for place in missing[:8])
                lines += ", …" if len(missing) > 8 else ""
                message = f"{quoted(heading)} is not translated in {plural(len(missing), 'row')}"
                self._gaps.append((column, f"{message} ({lines})", missing[0], f"fill in {other}"))

    def rules_file(self, name: Scalar, folder: Folder) -> Path:
        """`rules.fr.md` where there is one, else `rules.md`."""
        if self.lang:
            suffix = PurePosixPath(name).suffix
            stem = str(name).removesuffix(suffix)
            for code, separator in product(self._codes, ".-_"):
                if path := folder.look_for(f"{stem}{separator}{code}{suffix}"):
                    self._used = True
                    return path
            hint = f"write {stem}.{self.lang}{suffix}"
            self._gaps.append(("", f"{quoted(name)} is not translated", name.place, hint))
        return folder.find(name)

    def report(self, game: Place) -> None:
        if not self.lang:
            return
        if not self._used:
            hint = f"add columns such as name_{self.lang}, or translations in game.yaml"
            message = f"nothing in the game is translated into {quoted(self.lang)}"
            hint = suggest(self.lang, self._languages, hint)
            self.problems.error("unknown-language", message, game, hint)
            return
        for name, message, place, hint in self._gaps:
            if not name or name in self._printed:
                self.problems.warn("untranslated", message, place, hint)
        for text, place in self._texts.items():
            hint = f"add it under translations: {self.lang}: text"
            self.problems.warn("untranslated", f"{quoted(text)} is not translated", place, hint)


def _codes(lang: str) -> list[str]:
    """`fr-CA`, and then `fr`."""
    ends = [match.end() for match in re.finditer(r"[^-_]+", lang)]
    return [lang[:end] for end in reversed(ends)]


def _translatable(text: Scalar) -> Scalar:
    marked = Translatable(text)
    marked.place = text.place
    return marked


def _all_translatable(tree: Tree) -> Tree:
    if isinstance(tree, Seq):
        items = Seq(map(_all_translatable, tree))
        items.place = tree.place
        return items
    return _translatable(tree) if isinstance(tree, Scalar) else tree


def scalars(tree: Tree) -> Iterator[Scalar]:
    if isinstance(tree, Scalar):
        yield tree
    else:
        for item in tree if isinstance(tree, Seq) else tree.values():
            yield from scalars(item)


def _overlaid(original: Tree, translation: Tree, problems: Problems) -> Tree:
    """A translation has the shape of its original, and need only state the parts that differ."""
    merged: Tree = original
    if isinstance(original, Map) and isinstance(translation, Map):
        merged = Map(original)
        for key, tree in translation.items():
            if key in original:
                merged[key] = _overlaid(original[key], tree, problems)
            else:
                message = f"there is no value {quoted(key)} to translate"
                problems.error("unknown-key", message, place_of(key), suggest(key, original))
    elif isinstance(original, Seq) and isinstance(translation, Seq):
        if len(original) == len(translation):
            pairs = zip(original, translation, strict=True)
            merged = Seq(_overlaid(a, b, problems) for a, b in pairs)
        else:
            problems.add(unmatched(len(original), len(translation), "this").at(translation.place))
    elif isinstance(original, Scalar):
        merged = Reworded(original)
        merged.translation = translation
    elif translation != "":
        shape = "list" if isinstance(original, Seq) else "mapping"
        hint = f"write it in the form that it has at {original.place}"
        problems.error("bad-value", f"this must be a {shape}", translation.place, hint)
    merged.place = original.place
    return merged
