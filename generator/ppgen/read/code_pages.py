"""Which old code page a text was saved in."""

import re
from collections import Counter
from typing import NamedTuple


class _Language(NamedTuple):
    """The letters beyond ASCII that one language uses often, and those it uses seldom."""

    codecs: tuple[str, ...]
    common: str
    rare: str = ""


_WEST = ("cp1252", "mac-roman", "cp850")
_EAST = ("cp1250", "iso8859-2", "cp852")
# In order of likelihood, which settles ties.
_LANGUAGES = (
    _Language(_WEST, "éèàêçô", "âîûùëïœü"),
    _Language(_WEST, "äöüß", "é"),
    _Language(_WEST, "áéíóúñ", "üºª"),
    _Language(_WEST, "ãçáéíóõê", "úâôàºª"),
    _Language(_WEST, "àèéìòù"),
    _Language(_WEST, "åäöæø", "é"),
    _Language(_WEST[:1], "áéíóúðö", "þæý"),
    _Language(_EAST, "ąćęłńóśż", "ź"),
    _Language(_EAST, "áčéěířšůýž", "ďňťúóľôä"),
    _Language(_EAST, "áéíóöőü", "úű"),
    _Language(_EAST, "ăâîşţ"),
    _Language(_EAST, "čćšž", "đ"),
    _Language(("cp1254",), "çğıöşüİ", "âî"),
    _Language(("cp1257",), "āēīūšžčėąų", "ģķļņęį"),
    _Language(("cp1251", "koi8-r", "cp866"), "оеаинтсрвлкмдпуяыі", "ьгзбчйхжшюцщэфъёїєґ"),
    _Language(("cp1253",), "αοιετσνηυρπκμλςάέίό", "ωδγχθφβξζψήύώϊ"),
    _Language(("cp1255",), "יוהלארתבמשנםעד", "קחפסכגטצןזךףץ"),
    _Language(("cp1256",), "اليمونرتبةعدهسف", "قكحأجشطصىخإضزثذغءئآظؤ،؟"),
)
# The first bytes of each code page's everyday characters: punctuation, kana, common ideographs.
_EAST_ASIAN = (
    ("cp932", range(0x81, 0x99), 0x40),
    ("cp949", range(0xB0, 0xC9), 0xA1),
    ("gbk", (0xA1, 0xA3, *range(0xB0, 0xD8)), 0xA1),
    ("cp950", range(0xA1, 0xC7), 0x40),
    ("euc-jp", (0xA1, 0xA4, 0xA5, *range(0xB0, 0xD0)), 0xA1),
)
_OPENING = "‘“„«»¡¿•"
_SIGNS = "”…€£¥°÷·©®™±½¼¾²³§№"


def likeliest(sample: bytes) -> str:
    """The code page in which the sample's words look most like those of one language.

    Statistical detectors need more text than a card list has: they misread a lone `Poção`.
    """
    words = Counter(re.findall(rb"[@-~]{0,2}[\x80-\xff][@-~\x80-\xff]{0,39}", sample)[:600])
    scores: dict[str, float] = {}
    for language in _LANGUAGES:
        for codec in language.codecs:
            score = sum(
                _score(word.decode(codec, "replace"), language) * count
                for word, count in words.items()
            )
            scores[codec] = max(score, scores.get(codec, score))
    for codec, leads, lowest in _EAST_ASIAN:
        scores[codec] = _east_asian_score(words, codec, leads, lowest)
    return max(scores, key=scores.__getitem__)


def _score(word: str, language: _Language) -> float:
    """Up to 1 for each byte beyond ASCII."""
    return sum(
        _letter_score(before, char, after, language)
        if char.isalpha()
        else _sign_score(before, char, after)
        for before, char, after in zip(f" {word}", word, f"{word[1:]} ", strict=False)
        if not char.isascii()
    )


def _letter_score(before: str, char: str, after: str, language: _Language) -> float:
    lower = char if char == "İ" else char.lower()
    if lower not in language.common + language.rare:
        return 0
    score = 1 if lower in language.common else 0.7
    if char.isupper():
        misplaced = before.islower() or (before.isupper() and after.islower())
        score -= 2 if misplaced else 0.05 if after.islower() else 0.3
    elif not char.islower():
        score -= 0.03  # a script without capitals never has one out of place
    near = [other for other in (before, after) if other.isalpha()]
    if language.common[0] < "\u0370":  # Latin: few accents come three in a row
        return score - 0.5 * (len(near) == 2 and not any(map(str.isascii, near)))
    return score - 2 * any(map(str.isascii, near)) - 0.5 * (not near)


def _sign_score(before: str, char: str, after: str) -> float:
    inside = before.isalpha() and after.isalpha()
    if char in "’\xa0":
        return 1
    if char in "–—×":
        return 0.6 if inside else 1
    if char in _OPENING:
        return -1 if inside else 1
    if char in _SIGNS:
        return 0 if after.isalpha() else 1
    return -20 if char == "\ufffd" else -1


def _east_asian_score(
    words: Counter[bytes], codec: str, leads: range | tuple[int, ...], lowest: int
) -> float:
    score = 0.0
    for word, count in words.items():
        text = word.decode(codec, "replace")
        text = text[:-1] if len(word) >= 40 else text  # a long run may be cut in mid-character
        for before, char, after in zip(f" {text}", text, f"{text[1:]} ", strict=False):
            pair = char.encode(codec, "ignore")
            if char == "\ufffd":
                score -= 3 * count
            elif len(pair) == 2 and pair[0] in leads and pair[1] >= lowest:
                alone = before.isascii() and after.isascii()
                kana = "\u3040" < char < "\u3100"
                high = 1 + (pair[1] > 0x7F)  # Latin readings score by such bytes too
                score += count * high * (0.4 if alone else 0.96 if kana else 0.93)
    return score
