"""What Unicode says of a paragraph: its clusters, scripts, directions and places to break."""

import re
import unicodedata
from functools import lru_cache

# These are compiled on first use: together that takes as long as shaping 500 words.
_COMPLEX = "[\u0590-\u1cff\u200e\u200f\u202a-\u202e\u2066-\u2069\u2e80-\U0003ffff]"
_TALL = "[\u0600-\u109f\u1780-\u17ff]"
_SELECTORS = "\ufe00-\ufe0f\U000e0000-\U000e01ef"
_INVISIBLE = f"[\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff{_SELECTORS}]"
_MAY_JOIN = "[^\0-\u02ff\u0370-\u0482\u2010-\u2027]"
_UNSPACED = "[\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff]"
_CJK = f"{_UNSPACED}|[\u1100-\u11ff\uac00-\ud7ff]"
_AS_BRACKETS = str.maketrans("“‘«”’»", "（（（）））")  # which way they face in Chinese
_ISOLATES = dict.fromkeys(range(0x2066, 0x206A), "\u2060")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def is_complex(text: str) -> bool:
    """Other text needs no look at a word's neighbors: it runs left to right, and has spaces."""
    return max(text, default="") >= "\u0590" and bool(re.search(_COMPLEX, text))


def is_tall(text: str) -> bool:
    """Whether its script has marks that rise and fall well beyond Latin's."""
    return max(text, default="") >= "\u0600" and bool(re.search(_TALL, text))


def visible(text: str) -> str:
    """Without the characters that steer shaping and print nothing, which no font needs to have."""
    return text if text.isascii() or _is_latin_1(text) else re.sub(_INVISIBLE, "", text)


def _is_latin_1(text: str) -> bool:
    """And all of it prints, which spares compiling a pattern."""
    return text.isprintable() and max(text) < "\u0100"


def clusters(text: str) -> list[str]:
    """What a reader takes for single characters: each must come from one font."""
    if text.isascii() or _is_latin_1(text) or not re.search(_MAY_JOIN, text):
        return list(text)
    import regex

    return list(regex.findall(r"\X", text))


def is_composed_emoji(cluster: str) -> bool:
    """A keycap, a flag, or an emoji with a skin tone or of joined parts."""
    parts = visible(cluster)
    return len(parts) > 1 and (parts[-1] == "\u20e3" or unicodedata.category(parts[0]) == "So")


def script(cluster: str) -> str:
    """The script's name for a letter, and "" for what all scripts share."""
    if not cluster[0].isalpha() or unicodedata.category(cluster[0]) == "Lm":
        return ""
    return "LATIN" if cluster < "\u0250" else unicodedata.name(cluster[0], "?").split()[0]


CJK_HINT = 'install the fonts with pip install "ppgen-tabletop[cjk]"'


def is_cjk(text: str) -> bool:
    return bool(re.match(_CJK, text))


@lru_cache(maxsize=1 << 16)
def may_break(before: str, this: str, after: str) -> bool:
    """Whether a line may end between the clusters `this` and `after`.

    Cards use fewer places than Unicode allows: `1-3`, `+1/+1` and `12🪙` stay whole.
    """
    if after == " ":
        return False
    if this in (" ", "\u200b", "\xad"):
        return True
    if this in ("-", "–", "‐", "/"):
        return before.isalpha() and after.isalpha()
    if this == "—":
        return not after or after.isalnum() or _unicode_allows(this, after)
    if not after or max(this, after) < "\u2e80":
        return False
    if re.search(_UNSPACED, this[0] + after[0]):
        return _unicode_allows(this.translate(_AS_BRACKETS), after.translate(_AS_BRACKETS))
    emoji = [part >= "\U0001f000" for part in (this, after)]
    signs = all(unicodedata.category(part[0]) == "So" for part in (this, after))
    return any(emoji) and signs


@lru_cache(maxsize=1 << 16)
def _unicode_allows(this: str, after: str) -> bool:
    from uniseg.linebreak import line_break_boundaries

    return len(this) in line_break_boundaries(this + after)


def labeled_levels(units: list[str], bold: int) -> tuple[list[int], bool]:
    """As `bidi_levels`, but right-to-left text after a label keeps its own direction to its end.

    A label ends with a colon, or is the first `bold` units.
    """
    levels, rtl = bidi_levels(units)
    if rtl or not any(levels):
        return levels, rtl
    first = next((index for index, level in enumerate(levels) if level % 2), 0)
    label = max([bold * (bold <= first), *(n + 1 for n in range(first) if units[n] == ":")])
    while label < first and units[label].isspace():
        label += 1
    letters = [n for n in range(label, len(units)) if units[n][0].isalpha()]
    if label and letters and levels[letters[0]] % 2 and levels[letters[-1]] % 2:
        levels[label:] = bidi_levels(units[label:])[0]
    return levels, rtl


def bidi_levels(units: list[str]) -> tuple[list[int], bool]:
    """Each cluster's embedding level, and whether the paragraph runs right to left."""
    text = "".join(unit[0] if unicodedata.bidirectional(unit[0]) else "?" for unit in units)
    kinds = [unicodedata.bidirectional(char) for char in text]
    if not {"R", "AL", "RLE", "RLO"} & set(kinds):
        return [0] * len(units), False
    from bidi import algorithm

    state = algorithm.get_empty_storage()
    base = state["base_level"] = algorithm.get_base_level(text)
    state["base_dir"] = "LR"[base]
    algorithm.get_embedding_levels(text.translate(_ISOLATES), state)
    chars = list(state["chars"])  # the steps below drop some of these from the state
    algorithm.explicit_embed_and_overrides(state)
    algorithm.resolve_weak_types(state)
    _pair_brackets(state["chars"], state["base_dir"])
    algorithm.resolve_neutral_types(state, False)
    algorithm.resolve_implicit_levels(state, False)
    levels = [char["level"] for char in chars]
    for index, char in enumerate(chars):
        if index and char["orig"] == "BN":
            levels[index] = levels[index - 1]
    return levels, bool(base)


def _pair_brackets(chars: list[dict[str, str]], base: str) -> None:
    """Rule N0, which python-bidi lacks: two brackets of a pair take one direction."""
    strong = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
    opened: list[tuple[int, str]] = []  # each with the direction in force before it
    before = base
    for index, char in enumerate(chars):
        before = strong.get(char["type"], before)
        if char["ch"] in _BRACKETS and len(opened) < 63:
            opened.append((index, before))
        elif opened and char["ch"] == _BRACKETS[chars[opened[-1][0]]["ch"]]:
            start, context = opened.pop()
            inside = {strong[c["type"]] for c in chars[start:index] if c["type"] in strong}
            if inside:
                before = base if base in inside else context
                chars[start]["type"] = char["type"] = before
