"""Words typed twice, and what was left from drafting."""

import re
from collections.abc import Iterator

from ppgen.preflight.editorial.manuscript import WORD, Manuscript
from ppgen.preflight.findings import Finding

FILLER = r"(?i:\blorem ipsum\b|\bdolor sit amet\b)"
_LEFTOVERS = (
    r"\b(?:TBD|TBC|FIXME|XXX+|PLACEHOLDER)\b",
    r"(?i:\[(?:insert|placeholder|todo|tbd)\b[^\]]{0,40}\]|\b(?:text|name|title|art) goes here\b)",
    r"#(?:REF!|VALUE!|NAME\?|DIV/0!|NUM!|N/A)",
)
_TWICE = {
    "en": "had that very no ha so bye knock tick",
    "de": "die der das den sie ihr",
    "fr": "nous vous",
    "nl": "dat die je het zijn",
}


def doubled_words(script: Manuscript) -> Iterator[Finding]:
    """Not a name (Bora Bora), a chant, or a row of labels."""
    meant = _TWICE.get(script.language, "").split()
    own = " | ".join(script.words).lower()
    for match, excerpts in script.matches(rf"(?i)(?<![\w'-])({WORD})( \1)+(?![\w'-])"):
        first, *more = match[0].split()
        is_sentence = any(
            len(word) > 2 and word != first.lower()
            for word in re.findall(WORD, match.string.lower())
        )
        is_name = more[0][0].isupper() and first.lower() not in ("the", "of", "and", "to")
        is_spared = first.lower() in meant or match[0].lower() in own
        is_spared = is_spared or bool(re.search(FILLER, match.string))
        if is_sentence and len(more) == 1 and not (is_name or is_spared):
            hint = "remove one, or list the pair under words in game.yaml"
            yield from script.ask("doubled-word", match[0], "has a word twice", hint, *excerpts)


def leftovers(script: Manuscript) -> Iterator[Finding]:
    to_do = (
        r"\bTODO(?=:)" if script.language in ("es", "pt", "gl") else r"\bTODO\b|(?i:\btodo(?=:))"
    )
    pattern = "|".join([f"{FILLER}(?:.*{FILLER})?", to_do, *_LEFTOVERS])
    for match, excerpts in script.matches(pattern):
        words = " ".join(match[0].split()[:2]) if re.match(FILLER, match[0]) else match[0]
        if words not in script.words:
            hint = "put the final text in its place"
            yield from script.ask("leftover", words, "looks left from a draft", hint, *excerpts)
