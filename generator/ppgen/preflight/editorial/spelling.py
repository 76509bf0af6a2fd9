"""Likely slips of real words. A word that is merely unknown is taken to be invented."""

import re
from collections import Counter
from collections.abc import Iterator

from ppgen.model.problems import quoted
from ppgen.preflight.editorial.dictionary import LANGUAGES, Dictionary, dictionary
from ppgen.preflight.editorial.manuscript import BREAK, WORD, Excerpt, Manuscript
from ppgen.preflight.editorial.slips import FILLER
from ppgen.preflight.findings import Finding

_TOKEN = rf"(?<![\w'{BREAK}]){WORD}(?:{BREAK}{WORD})*(?![\w{BREAK}]|-$|\(\w)"
_MEANT = 3  # different passages that spell a word alike, and so on purpose
_LONGEST = 30


def misspellings(script: Manuscript) -> Iterator[Finding]:
    game = script.job.game
    if not script.texts:
        return
    if script.language not in LANGUAGES:
        message = f"there is no dictionary for {quoted(game.language)}, so spelling is not checked"
        script.job.problems.note("no-dictionary", message, None, f"there are {', '.join(LANGUAGES)}")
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
        is_inner = any(not excerpts[0].opens_sentence(at) for _, at, excerpts in found)
        if meant := _meant(word, known, counts, is_name, is_inner):
            for typed, _, excerpts in found:
                right = meant.upper() if typed.isupper() else meant
                right = right.capitalize() if typed.istitle() else right
                hint = "correct it, or list it under words in game.yaml"
                yield from script.ask("spelling", typed, f"may be a slip for {quoted(right)}", hint, *excerpts)


def _uses(script: Manuscript, known: Dictionary) -> dict[str, list[tuple[str, int, list[Excerpt]]]]:
    """Each word in lowercase: how it is typed, at what index, and where."""
    uses: dict[str, list[tuple[str, int, list[Excerpt]]]] = {}
    latin = {text for text in script.texts if re.search(FILLER, text)}
    for match, excerpts in script.matches(_TOKEN):
        parts = match[0].split(BREAK)
        if match.string in latin or (parts[1:] and all(known.knows(p.lower()) for p in parts)):
            continue
        typed = "".join(parts)
        if script.language == "en":
            typed = re.sub(r"(?i)'(s|ll|d|re|ve)$", "", typed)
        else:
            typed = max(typed.split("'"), key=len)
        uses.setdefault(typed.lower(), []).append((typed, match.start(), excerpts))
    return uses


def _meant(
    word: str, known: Dictionary, counts: Counter[str], is_name: bool, is_inner: bool
) -> str | None:
    """The shorter a word is, and the more it looks like a name, the more evidence it takes."""
    slips = known.slips(word)
    for slip in sorted(slips, key=lambda slip: (not slip.is_typical, -counts[slip.meant])):
        is_plain = slip.is_typical or len(word) >= (6 if is_name else 4)
        if counts[slip.meant] >= counts[word] and is_plain and (len(word) > 3 or not is_name):
            return slip.meant
    if counts[word] >= _MEANT:
        return None
    for slip in slips:
        if is_name and slip.is_typical and len(word) >= (6 if is_inner else 5):
            return slip.meant
        if not is_name and len(word) >= (4 if slip.is_typical else 5):
            return slip.meant
    return None
