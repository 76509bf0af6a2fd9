"""One term that is written in two ways."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ppgen.model.problems import quoted
from ppgen.preflight.editorial.manuscript import BREAK, Excerpt, Manuscript
from ppgen.preflight.findings import Finding

_PART = r"[^\W\d_]{3,}"
# Looking ahead lets pairs overlap. Words such as "up" and "in" are too short to count, which
# spares "set up" beside "setup".
_PHRASES = tuple(
    rf"(?<![\w'{BREAK}-])(?=({phrase})(?![\w{BREAK}-]))"
    for phrase in (_PART, f"{_PART}[ -]{_PART}")
)
# Grammar decides whether these are joined to their neighbors.
_PARTICLES = (
    "down", "out", "over", "off", "back", "away", "any", "every", "some", "the", "all",
    "one", "two", "three", "four", "five", "six",
)  # fmt: skip


class _Use(NamedTuple):
    typed: str
    is_term: bool  # whether its capitals or its hyphen show that it is more than a phrase
    excerpts: list[Excerpt]


def terms(script: Manuscript) -> Iterator[Finding]:
    """The way that `words` has is right, or else the commonest."""
    found: dict[str, dict[str, list[_Use]]] = {}
    listed = {_form(word): word for word in script.words}
    for form, word in listed.items():
        found.setdefault(_stem(form), {})[form] = [_Use(word, True, [])]
    for pattern in _PHRASES:
        for match, excerpts in script.matches(pattern):
            typed, form = match[1], _form(match[1])
            parts = re.split("[ -]", typed)
            if not any(part.lower() in _PARTICLES for part in parts):
                stands_out = "-" in typed or not excerpts[0].opens_sentence(match.start())
                is_term = stands_out and all(part[0].isupper() for part in parts)
                use = _Use(typed, is_term and not typed.isupper(), excerpts)
                found.setdefault(_stem(form), {}).setdefault(form, []).append(use)
    for forms in (forms for forms in found.values() if len(forms) > 1):
        right = max(forms, key=lambda form: (form in listed, len(forms[form]), "-" in form))
        for form, uses in forms.items():
            if form != right and form not in listed:
                model = next((use for use in forms[right] if use.is_term), forms[right][0])
                for use in uses:
                    if _is_variant(use, model):
                        hint = "write it one way, or list both under words in game.yaml"
                        says = f"is elsewhere written {quoted(model.typed)}"
                        yield from script.ask("term", use.typed, says, hint, *use.excerpts)


def _is_variant(use: _Use, model: _Use) -> bool:
    """Grammar explains "drawing cards" beside "Draw Cards", and "long term" or "long-term"."""
    both = use.typed, model.typed
    are_titles = all(part[0].isupper() for typed in both for part in re.split("[ -]", typed))
    if len({re.sub("[ -]", "", _form(typed)) for typed in both}) > 1:
        return are_titles and (use.is_term or model.is_term)
    return model.is_term or (are_titles and use.is_term)


def _form(typed: str) -> str:
    """Case and number make no other way of writing."""
    return typed.lower().removesuffix("s")


def _stem(form: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing)?[ -]", "", form)
