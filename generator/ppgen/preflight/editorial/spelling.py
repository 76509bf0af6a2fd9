"""Likely slips of real words. A word that is merely unknown is taken to be invented."""

import re
from collections import Counter
from collections.abc import Iterator

from ppgen.model.problems import quoted
from ppgen.preflight.editorial.dictionary import LANGUAGES, Dictionary, Odds, dictionary
from ppgen.preflight.editorial.manuscript import BREAK, WORD, Excerpt, Manuscript
from ppgen.preflight.editorial.slips import FILLER
from ppgen.preflight.findings import Finding

_TOKEN = rf"(?<![\w'{BREAK}]){WORD}(?:{BREAK}{WORD})*(?![\w{BREAK}]|-$|\(\w)"
_MEANT = 3  # places where a word is typed alike, and so on purpose
_MOST_COUNTED = 10
_LONGEST = 30
# For each of the Odds, the fewest letters of a word that is queried. Two fewer will do if the game
# has the right word elsewhere.
_AS_WORD, _AS_NAME, _AS_INNER_NAME = (9, 6, 5, 3), (9, 8, 7, 5), (11, 10, 8, 6)


def misspellings(script: Manuscript) -> Iterator[Finding]:
    game = script.job.game
    if not script.texts:
        return
    if script.language not in LANGUAGES:
        message = f"there is no dictionary for {quoted(game.language)}, so spelling is not checked"
        script.job.problems.note(
            "no-dictionary", message, None, f"there are {', '.join(LANGUAGES)}"
        )
        return
    known = dictionary(script.language)
    own = " ".join([*script.words, game.title, *game.library.markup.keywords])
    spared = {word + end for word in re.findall(WORD, own.lower()) for end in ("", "s", "es")}
    uses = _uses(script, known)
    counts = Counter({word: len({e[0].text for _, _, e in found}) for word, found in uses.items()})
    for word, found in uses.items():
        if word in spared or not 3 <= len(word) <= _LONGEST or known.knows(word):
            continue
        is_name = all(typed != word for typed, _, _ in found)
        is_inner = any(_is_inner(typed, at, excerpts[0]) for typed, at, excerpts in found)
        counts[word] = min(counts[word], _times_typed(script, found))
        if meant := _meant(word, known, counts, is_name, is_inner):
            for typed, _, excerpts in found:
                right = meant.upper() if typed.isupper() else meant
                right = right.capitalize() if typed.istitle() else right
                hint = "correct it, or list it under words in game.yaml"
                yield from script.ask(
                    "spelling", typed, f"may be a slip for {quoted(right)}", hint, *excerpts
                )


def _uses(script: Manuscript, known: Dictionary) -> dict[str, list[tuple[str, int, list[Excerpt]]]]:
    """Each word in lowercase: how it is typed, at what index, and where."""
    uses: dict[str, list[tuple[str, int, list[Excerpt]]]] = {}
    foreign = {text for text in script.texts if _is_foreign(text, known)}
    for match, excerpts in script.matches(_TOKEN):
        parts = match[0].split(BREAK)
        if match.string in foreign or (parts[1:] and all(known.knows(p.lower()) for p in parts)):
            continue
        typed = "".join(parts)
        if script.language == "en":
            typed = re.sub(r"(?i)'(s|ll|d|re|ve)$", "", typed)
        elif script.language == "it":
            typed = typed.rsplit("'", 1)[-1]  # nell'era
        else:
            typed = max(typed.split("'"), key=len)
        uses.setdefault(typed.lower(), []).append((typed, match.start(), excerpts))
    return uses


def _times_typed(script: Manuscript, found: list[tuple[str, int, list[Excerpt]]]) -> int:
    """A word in a layout is typed once, though it is part of a different passage on each card."""
    places = set()
    for typed, _, excerpts in found:
        places.add(script.place(typed, excerpts[0]))
        if len(places) > _MOST_COUNTED:
            return len(found)
    return len(places)


def _is_inner(typed: str, at: int, excerpt: Excerpt) -> bool:
    """Whether more than the start of a sentence explains its capital."""
    return not excerpt.opens_sentence(at) or excerpt.text[at + len(typed) :][:2].strip().isupper()


def _meant(
    word: str, known: Dictionary, counts: Counter[str], is_name: bool, is_inner: bool
) -> str | None:
    """The shorter a word is, and the more it looks like a name, the more evidence it takes."""
    slips = known.slips(word)
    for meant, odds in sorted(slips, key=lambda slip: (-slip.odds, -counts[slip.meant])):
        is_likely = len(word) >= (_AS_NAME if is_name else _AS_WORD)[odds] - 2
        if counts[meant] >= counts[word] and is_likely and odds >= slips[0].odds - 1:
            return meant
    if not slips:
        return None
    meant, odds = slips[0]
    # Rows are copied with their slips, so repeating does not excuse the plainest ones.
    if counts[word] >= _MEANT and (is_inner or odds < Odds.HIGH or len(word) < _AS_NAME[odds] + 1):
        return None
    shortest = _AS_WORD if not is_name else _AS_INNER_NAME if is_inner else _AS_NAME
    return meant if len(word) >= shortest[odds] else None


def _is_foreign(text: str, known: Dictionary) -> bool:
    """Filler, or a passage in another language."""
    words = [word for word in re.findall(WORD, text) if word.islower()]
    unknown = sum(not known.knows(max(word.split("'"), key=len)) for word in words)
    return bool(re.search(FILLER, text)) or (unknown >= 4 and 2 * unknown > len(words))
