"""How a game's text is to be read: its `markup`, `keywords`, `replace` and `language`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from ppgen.expr.expression import Scope, template, value_now
from ppgen.game import keys
from ppgen.game.game_keys import GAME, KEYWORD, MARKUP
from ppgen.game.nodes import StatedKeys
from ppgen.game.parsers import Palette, choice
from ppgen.model.paint import parse_color
from ppgen.model.problems import BadValue, Problems, quoted, suggest
from ppgen.model.span import SPAN_KEYS, SpanLook
from ppgen.model.tree import Map, Scalar, place_of


class Keyword(NamedTuple):
    look: SpanLook
    reminder: str


class Markup(NamedTuple):
    """`kinds` are those of MARKUP that are on. `language` is that of this edition."""

    kinds: frozenset[str] = frozenset()
    language: str = "en"
    replace: Mapping[str, str] = {}
    keywords: Mapping[str, Keyword] = {}

    def within(self, spec: Map, problems: Problems) -> "Markup":
        """With the kinds that a game or a component lists under `markup` turned on as well."""
        kinds = set(self.kinds)
        for tree in keys.several(spec.get("markup")):
            with problems.collecting(tree.place):
                kinds.add(str(choice(keys.single(tree, "markup"), MARKUP)))
        return self._replace(kinds=frozenset(kinds))

    @property
    def reads_html(self) -> bool:
        """The formatting of a workbook's cells arrives as HTML."""
        return "html" in self.kinds or "cells" in self.kinds

    def replaced(self, text: str) -> str:
        """One pass, so that no replacement is itself replaced."""
        if not self.replace:
            return text
        return any_of(tuple(self.replace)).sub(lambda found: self.replace[found[0]], text)


@lru_cache(maxsize=16)
def any_of(texts: Iterable[str], spell: Callable[[str], str] = re.escape) -> re.Pattern[str]:
    """Where two of the texts start at one place, the longer is found."""
    return re.compile("|".join(map(spell, sorted(texts, key=len, reverse=True))))


def span_look(name: str, styles: Mapping[str, StatedKeys], palette: Palette) -> SpanLook:
    """What a style or a color does to words. Raises BadValue."""
    if style := styles.get(name):
        if varying := [key for key in SPAN_KEYS if key in style.varying]:
            message = (
                f"the style {quoted(name)} works out its {varying[0]}, so words cannot take it"
            )
            raise BadValue(message, "write the value itself, and a style for each case")
        return tuple((key, style.fixed[key]) for key in SPAN_KEYS if key in style.fixed)
    try:
        return (("color", parse_color(name, palette)),)
    except BadValue:
        hint = suggest(name, [*styles, *palette], "declare it under styles in game.yaml")
        message = f"there is no style or color {quoted(name)}"
        raise BadValue(message, hint, "unknown-style") from None


def read_markup(
    spec: Map,
    scope: Scope,
    look_of: Callable[[str], SpanLook],
    wording: Callable[[Scalar], Scalar],
    problems: Problems,
) -> Markup:
    """The game's own, which each component adds to."""

    def section(key: str) -> Map:
        with problems.collecting():
            if key in spec:
                return keys.mapping(spec[key], key, None, problems)
        return Map()

    replace, keywords = {}, {}
    for old, tree in section("replace").items():
        with problems.collecting(place_of(old)):
            if not old:
                raise BadValue("there is no text to replace", 'write it like "%n": "\\n"')
            replace[str(old)] = str(keys.single(tree, "a replacement"))
    for word, tree in section("keywords").items():
        with problems.collecting(tree.place):
            if not word.strip():
                raise BadValue("a keyword is blank", "write it like Haste: keyword")
            stated = (
                keys.mapping(tree, "a keyword", KEYWORD, problems)
                if isinstance(tree, Map)
                else {"style": tree}
            )
            style, reminder = (keys.single(stated[k], k) if k in stated else None for k in KEYWORD)
            name = wording(word) if isinstance(word, Scalar) else word
            keywords[" ".join(name.split())] = Keyword(
                look_of(style.strip()) if style else (("bold", True),),
                str(value_now(template(wording(reminder)), scope)) if reminder else "",
            )
    language = keys.reader(spec, GAME, problems)("language")
    markup = Markup(frozenset(), scope["game"]["lang"] or language, replace, keywords)
    return markup.within(spec, problems)
