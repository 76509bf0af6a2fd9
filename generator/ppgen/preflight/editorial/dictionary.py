"""Which words are real, and which real word an unknown one is a slip for."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from ppgen.preflight.editorial.inflections import base_forms

LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt")
# Words of the trade that an everyday English dictionary lacks.
_OF_GAMES = (
    "meeple", "mana", "hex", "buff", "debuff", "scry", "mulligan", "meld", "playmat", "standee",
    "pip", "aggro", "nerf", "orc", "melee", "decklist", "playtest", "errata", "loot", "chit",
)  # fmt: skip
# Everyday words that a dictionary lacks, and that no rule makes.
_LACKING = {
    "en": "versa",
    "es": "cómo dónde cuándo cuánto cuánta cuántos cuántas cuáles quiénes has han dando tuvo pudo",
}
_BRITISH = (
    (r"(?<=\w{2})our(?=$|s$|ed|ing|ite|abl|ful|less|hood|er|y$|ies$)", "or"),
    (r"(?<=\w{2}[iy])s(?=(e|es|ed|er|ers|ing|ation|ations|able)$)", "z"),
    (r"(?<=\w[tb])re(?=s?$)", "er"),
    (r"(?<=\wt)red$", "ered"),
    (r"(?<=\w[fct])ence(?=s?$|less)", "ense"),
    (r"(?<=\w{3}[ea])ll(?=(ed|ing|er|ers|ous)$)", "l"),
    (r"(?<=\w{3})ogue(?=s?$)", "og"),
    (r"(?<=\w{3})mme(?=s?$)", "m"),
    (r"^(fulfi|enro|insti|disti)l(?=s?$|ment)", r"\1ll"),
    (r"^(ski|wi)l(?=ful)", r"\1ll"),
    (r"^(m|sm)ould", r"\1old"),
    (r"^scept", "skept"),
    (r"^artef", "artif"),
    (r"^practis", "practic"),
    (r"^manoeuvre?", "maneuver"),
    (r"^jewellery", "jewelry"),
    (r"^aluminium", "aluminum"),
    (r"^ageing", "aging"),
    (r"(?<=judg)e(?=ment)", ""),
)
# An English ending, and what takes its place in the stem: "matchs" and "citys" have none.
_ENDINGS = (
    (r"(?<![sxz])(?<![cs]h)(?<![^aeiou]y)(?<![^aeiou]o)s$", ""),
    (r"(?:(?<=[sxz])|(?<=[cs]h))es$", ""),
    (r"(?:able|less|ness|like|wise)$", ""),
    (r"(?:(?<=[^aeiou]{2})|(?<=[aeiou]{2}.))(?:er|ed|ing)$", ""),
)
_PREFIX = re.compile(r"(?:re|un|non|pre|multi|mini|anti|over|out|sub|co)(?=\w{3})")
_COMMON = 100  # uses in the dictionary's corpus, of a word that is likely to have been meant


class Odds(IntEnum):
    """How much more a change looks like a slip of the hand than like a name or a coinage."""

    SLIGHT = 0  # at the word's start or end
    FAIR = 1  # another letter within it
    GOOD = 2  # a letter more or less within it
    HIGH = 3  # a letter doubled or not, two swapped, an accent, an apostrophe or a wrong plural


class Misspelling(NamedTuple):
    meant: str
    odds: Odds


class Dictionary:
    """All words are in lowercase."""

    def __init__(self, language: str, uses: Mapping[str, int]) -> None:
        self._language, self._uses = language, uses
        self._letters = (
            "abcdefghijklmnopqrstuvwxyz'" + (language != "en") * "àáâãäçèéêëìíîïñòóôõöùúûüß"
        )

    def knows(self, word: str) -> bool:
        if word in self._uses or word.replace("œ", "oe") in self._uses:
            return True
        if word in _LACKING.get(self._language, "").split():
            return True
        if self._language != "en":
            bases = base_forms(word, self._language)
            return any(base in self._uses for base in bases) or self._is_compound(word)
        stems = {word, *(re.sub(ending, stem, word) for ending, stem in _ENDINGS)}
        if not self._is_common(re.sub(r"(.)\1$", r"\1", word)):  # "untill" is no un-till
            stems |= {stem[match.end() :] for stem in stems if (match := _PREFIX.match(stem))}
        stems |= set(map(american, stems))
        return american(word) in self._uses or any(
            stem in _OF_GAMES or self._is_common(stem) for stem in stems
        )

    def _is_common(self, word: str) -> bool:
        return len(word) > 2 and self._uses.get(word, 0) >= _COMMON

    def _is_compound(self, word: str) -> bool:
        return self._language in ("de", "nl") and any(
            self._is_common(word[cut:]) and self._is_common(word[:cut].removesuffix(joint))
            for cut in range(4, len(word) - 3)
            for joint in ("", "s", "n")
        )

    def slips(self, word: str) -> list[Misspelling]:
        """The common words that are one keystroke away, the likeliest first."""
        found = [slip for slip in self._edits(word) if self._may_be_meant(slip)]
        return sorted(found, key=lambda slip: (-slip.odds, -self._uses.get(slip.meant, 0)))

    def _may_be_meant(self, slip: Misspelling) -> bool:
        """A form that only a rule makes is offered for none but the plainest slips."""
        is_plain = slip.odds == Odds.HIGH and len(slip.meant) > 5
        bases = base_forms(slip.meant, self._language) if is_plain else ()
        return any(map(self._is_common, (slip.meant, *bases)))

    def _edits(self, word: str) -> Iterator[Misspelling]:
        is_english = self._language == "en"
        if is_english and word.endswith("s") and word[:-1] in self._uses:
            yield Misspelling(
                word[:-2] + "ies" if word.endswith("ys") else word[:-1] + "es", Odds.HIGH
            )
        ending = 1 if is_english else 2  # letters: no dictionary has every inflection
        for at, own in enumerate(word):
            head, tail = word[:at], word[at + 1 :]
            is_inner = bool(head) and len(tail) >= ending
            fair, good = (Odds.FAIR, Odds.GOOD) if is_inner else (Odds.SLIGHT, Odds.SLIGHT)
            yield Misspelling(head + tail, Odds.HIGH if head[-1:] == own else good)
            yield Misspelling(head + tail[:1] + own + tail[1:], Odds.HIGH if head else Odds.SLIGHT)
            for letter in self._letters:
                is_accent = unicodedata.normalize("NFD", letter)[0] == own
                is_dropped = head and letter in (own, "'")
                yield Misspelling(head + letter + own + tail, Odds.HIGH if is_dropped else good)
                yield Misspelling(head + letter + tail, Odds.HIGH if is_accent else fair)
        yield from (Misspelling(word + letter, Odds.SLIGHT) for letter in self._letters)


@cache
def dictionary(language: str) -> Dictionary:
    """For one of LANGUAGES."""
    from spellchecker import SpellChecker

    return Dictionary(language, SpellChecker(language=language).word_frequency.dictionary)


def american(word: str) -> str:
    """The word as it would be in America, if it is British. The result may be no word."""
    for british, replacement in _BRITISH:
        word = re.sub(british, replacement, word)
    return word
