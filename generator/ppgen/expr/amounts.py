"""Text that is nearly a number, such as `$9`, `50%`, `1/2` or `X`, and must not pass for words."""

import re

from ppgen.model.lazy import lazy_pattern

_AMOUNT = lazy_pattern(
    r"(?P<sign>[-+−–]?)(?P<before>[A-Z]{0,2}[$€£¥₹₩₽]|#|)\s?(?P<digits>[-−–]?[\d.,\xa0\u202f]{1,24}?)"
    r"\s?(?P<after>[%$€£¥₹₩₽°+]|[^\W\d_]{1,5}|)"
)
_PHRASE = lazy_pattern(r"([-+]?\d{1,9}) (\D{1,40}?)s?")
_FRACTION = lazy_pattern(r"(?:(\d{1,9}) )?(\d{1,3})/([1-9]\d{0,2})")
_CODES = lazy_pattern(r":[^\W\d_][^:\s]*:|\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>|&#?\w+;|\\n")
_STAND_IN = lazy_pattern(r"(?i)[-+−–]?[xyn]|[-−–—?*∞]|n/a|tb[cd]|var\.?|varies|variable|free")
_NO_VALUE = ("none", "null", "nil", "nan", "inf", "infinity")
_COUNTED = lazy_pattern(r"[-+−–~≈$€£¥₹₩₽ ]{0,3}[\d¼-¾⅐-⅞]")
_NUMERAL = lazy_pattern(r"[\d¼-¾⅐-⅞]")


def split_amount(text: str) -> tuple[str, str] | None:
    """The number as it is written, and its unit."""
    if match := _AMOUNT.fullmatch(text):
        return match["sign"] + match["digits"], match["before"] + match["after"].casefold()
    return None


def counts_of_one_thing(one: str, other: str) -> tuple[int, int] | None:
    """The numbers of `10 gold pieces` and `1 gold piece`, whose unit is too long for an amount."""
    left, right = _PHRASE.fullmatch(one), _PHRASE.fullmatch(other)
    if left and right and left[2].casefold() == right[2].casefold():
        return int(left[1]), int(right[1])
    return None


def fraction(text: str) -> float | None:
    """Only a proper one: `3/2` is more often attack and defense."""
    match = _FRACTION.fullmatch(text)
    if match and int(match[2]) < int(match[3]):
        return int(match[1] or 0) + int(match[2]) / int(match[3])
    return {"¼": 0.25, "½": 0.5, "¾": 0.75}.get(str(text))


def stands_for_number(text: str) -> bool:
    """Whether it is a quantity of some kind, or the mark of one that varies."""
    bare = _CODES.sub("", text)
    is_short = len(re.findall(r"[^\W\d_]", bare)) <= 5
    return bool(_STAND_IN.fullmatch(text) or (is_short and _NUMERAL.search(bare)))


def is_quantity(text: str) -> bool:
    """Whether `* 2` must mean twice as much of it. That takes in `2 per player` and `none`."""
    return stands_for_number(text) or bool(_COUNTED.match(text)) or text.casefold() in _NO_VALUE
