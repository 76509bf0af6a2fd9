"""Excel's number formats: the stored 0.5 is shown as 50%, and 7 as 007."""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

BUILT_IN = {
    0: "General",
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)",
    41: '#,##0;(#,##0);"-"',
    43: '#,##0.00;(#,##0.00);"-"',
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    49: "@",
}
# These follow the settings of whichever computer opens the file, so the codes are stand-ins.
REGIONAL = {
    **dict.fromkeys((5, 6, 42), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8, 44), "$#,##0.00;($#,##0.00)"),
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys(range(32, 36), "h:mm"),
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    22: "yyyy-mm-dd h:mm",
}

_TOKEN = re.compile(
    r'(?isa)"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.',
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_CLOCK = re.compile(r"(?ia)y+|m+|d+|h+|s+|am/pm|a/p|\[(h+|m+|s+)\]")
_ENGLISH = re.compile(r"(?i)\[\$[^-\]]*-([0-9a-f]*09|en\b.*)\]")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=800, rounding=ROUND_HALF_UP)
_SHOWN = Context(prec=10, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    """One of the parts between semicolons."""

    tokens: list[str]
    condition: tuple[str, Decimal] | None
    is_date: bool
    sure: bool


class NumberFormat:
    """One format code. `regional` says that it stands in for the computer's own."""

    def __init__(
        self, code: str, decimal: str = ".", from_1904: bool = False, regional: bool = False
    ) -> None:
        self._signs = str.maketrans(".,", ",." if decimal == "," else ".,")
        self._epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        self._regional = regional
        self._shown: dict[str, tuple[str, bool]] = {}
        parts: list[list[str]] = [[]]
        for token in _TOKEN.findall(code[:255] or "General"):
            if token == ";":
                parts.append([])
            else:
                parts[-1].append(token)
        self._text = parts.pop() if "@" in parts[-1] or len(parts) == 4 else ["@"]
        self._sections = [_section(tokens) for tokens in parts or [["General"]]]

    def text(self, text: str) -> str:
        if self._text == ["@"] or self._text.count("@") > 3:
            return text
        return "".join(text if token == "@" else _literal(token) for token in self._text)

    def serial(self, moment: str) -> str:
        """The stored number for an ISO date or time."""
        if ":" in moment[:3]:
            moment = f"{self._epoch:%Y-%m-%d}T{moment}"
        since = datetime.fromisoformat(moment).replace(tzinfo=None) - self._epoch
        return str(since / timedelta(days=1))

    def number(self, stored: str) -> tuple[str, bool]:
        """The text shown for a stored number, and whether every computer shows it so."""
        if stored not in self._shown:
            self._shown[stored] = self._show(Decimal(f"{float(stored):.15g}"))
        return self._shown[stored]

    def _show(self, value: Decimal) -> tuple[str, bool]:
        section, signed = self._choose(value)
        if not section.is_date:
            text = _numeric(abs(value), section.tokens, self._signs)
            negative = signed and value < 0 and re.search("[1-9]", text.partition("/")[0])
            return ("-" if negative else "") + text, not self._regional
        if not 0 <= value < 2_900_000:
            return _general(value), False
        return _clock(value, section.tokens, self._epoch), section.sure and not self._regional

    def _choose(self, value: Decimal) -> tuple[_Section, bool]:
        """The section for the value, and whether a minus sign goes before it."""
        sections = self._sections
        usual = [(">" if len(sections) > 2 else ">=", Decimal(0)), ("<", Decimal(0)), None]
        if len(sections) == 2 and sections[0].condition:
            usual[1] = None
        for section, default in zip(sections, usual, strict=False):
            condition = section.condition or default
            if len(sections) == 1 or not condition:
                return section, True
            test, bound = condition
            if _TESTS[test](value, bound):
                return section, not (test in ("<", "<=") and bound <= 0)
        return _section(["General"]), True


def _section(tokens: list[str]) -> _Section:
    match = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
    condition = (match[1], Decimal(match[2])) if match else None
    is_date = any(map(_CLOCK.fullmatch, tokens))
    lowered = [token.lower() for token in tokens]
    worded = any(token.startswith(("mmm", "ddd")) for token in lowered)
    foreign = any(token.startswith("[$") and not _ENGLISH.fullmatch(token) for token in tokens)
    system = any(re.match(r"\[\$-(f[48]00|x-sys)", token) for token in lowered)
    return _Section(tokens, condition, is_date, not (system or (worded and foreign)))


def _literal(token: str) -> str:
    if token.startswith('"'):
        return token.strip('"')
    if token.startswith("["):
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) == 2 and token[0] in "\\_*":
        return {"\\": token[1], "_": " ", "*": ""}[token[0]]
    return token


def _literals(tokens: list[str]) -> str:
    return "".join(map(_literal, tokens))


def _general(value: Decimal) -> str:
    """Whole numbers in full, and others to the ten figures that a wide column shows."""
    if not value:
        return "0"
    if not Decimal("1e-9") <= abs(value) < Decimal("1e21"):
        return f"{float(value):.6G}"
    return f"{(value if abs(value) >= 10**9 else _SHOWN.plus(value)).normalize(_EXACT):f}"


def _numeric(value: Decimal, tokens: list[str], signs: dict[int, int]) -> str:
    value = value.scaleb(2 * min(tokens.count("%"), 2))
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        shown = _general(value).translate(signs)
        return "".join(shown if token.lower() == "general" else _literal(token) for token in tokens)
    if "/" in tokens and tokens.index("/") - 1 in places:
        return _fraction(value, tokens)
    marks = [index for index, token in enumerate(tokens) if token.lower() in ("e+", "e-")]
    if not marks:
        return _fixed(value, tokens, signs)
    before, mark, after = tokens[: marks[0]], tokens[marks[0]], tokens[marks[0] + 1 :]
    whole = before[: before.index(".")] if "." in before else before
    step = max(sum(token in _DIGITS for token in whole), 1)
    places_before = sum(token in _DIGITS for token in before)
    figures = Context(prec=max(places_before, 1), rounding=ROUND_HALF_UP)
    power = figures.plus(value).adjusted() // step * step if value else 0
    sign = "-" if power < 0 else mark[1].strip("-")
    mantissa = _fixed(value.scaleb(-power), before, signs)
    return mantissa + mark[0] + sign + _whole(str(abs(power)), after, "")


def _fixed(value: Decimal, tokens: list[str], signs: dict[int, int]) -> str:
    kept: list[str] = []
    grouped = False
    for index, token in enumerate(tokens):
        if token != "," or not kept or kept[-1] not in _DIGITS:
            kept.append(token)
        elif index + 1 < len(tokens) and tokens[index + 1] in _DIGITS:
            grouped = True
        else:
            value = value.scaleb(-3)  # a comma after the digits counts in thousands
    point = kept.index(".") if "." in kept else len(kept)
    count = sum(token in _DIGITS for token in kept[point:])
    rounded = value.quantize(Decimal(1).scaleb(-count), context=_EXACT)
    whole, _, part = f"{rounded:f}".partition(".")
    text = _whole(whole.lstrip("0"), kept[:point], ",".translate(signs) * grouped)
    digits = iter(part.rstrip("0"))
    for token in kept[point:]:
        if token in _DIGITS:
            text += next(digits, "0" if token == "0" else "")
        else:
            text += token.translate(signs) if token == "." else _literal(token)
    return text


def _whole(digits: str, tokens: list[str], separator: str) -> str:
    """Fills the places from the right; the leftmost takes all the digits that remain."""
    if not any(token in _DIGITS for token in tokens):
        tokens = [*tokens, "#"]
    first = next(index for index, token in enumerate(tokens) if token in _DIGITS)
    backward: list[str] = []
    written = 0
    for index, token in reversed(list(enumerate(tokens))):
        if token not in _DIGITS:
            backward.append(_literal(token))
            continue
        cut = 0 if index == first else -1
        digits, taken = digits[:cut], digits[cut:] or ("0" if token == "0" else "")
        for digit in reversed(taken):
            backward.append(digit + separator * (written > 0 and written % 3 == 0))
            written += 1
    return "".join(reversed(backward))


def _fraction(value: Decimal, tokens: list[str]) -> str:
    slash = start = tokens.index("/")
    while start and tokens[start - 1] in _DIGITS:
        start -= 1
    end = slash + 1
    while end < len(tokens) and tokens[end] in tuple("0123456789#?"):
        end += 1
    below = "".join(tokens[slash + 1 : end])[:7]
    if below.isdigit() and int(below):
        denominator = int(below)
    else:
        denominator = Fraction(value).limit_denominator(max(10 ** len(below) - 1, 1)).denominator
    numerator = int((value * denominator).to_integral_value(ROUND_HALF_UP))
    before, after = tokens[:start], _literals(tokens[end:])
    if not any(token in _DIGITS for token in before):
        return f"{_literals(before)}{numerator}/{denominator}{after}"
    whole, numerator = divmod(numerator, denominator)
    if not numerator:
        return _whole(str(whole), before, "").rstrip() + after
    return f"{_whole(str(whole or ''), before, '')}{numerator}/{denominator}{after}"


def _clock(value: Decimal, tokens: list[str], epoch: datetime) -> str:
    """A date, a time or a duration."""
    figures = min(tokens[tokens.index(".") :].count("0"), 3) if "." in tokens else 0
    ticks = int((value * 86400).scaleb(figures).to_integral_value(ROUND_HALF_UP))
    seconds, part = divmod(ticks, 10**figures)
    # Excel counts a February 29 that 1900 did not have.
    moment = epoch + timedelta(days=epoch.year == 1899 and value < 60, seconds=seconds)
    fields = {at: token.lower() for at, token in enumerate(tokens) if _CLOCK.fullmatch(token)}
    kinds = [field.strip("[]")[0] for field in fields.values()]
    shown = {}
    befores, afters = ["", *kinds], [*kinds[1:], ""]
    for (at, field), before, after in zip(fields.items(), befores, afters, strict=False):
        if field.startswith("["):
            shown[at] = f"{seconds // {'h': 3600, 'm': 60, 's': 1}[field[1]]:0{len(field) - 2}}"
        else:
            shown[at] = _field(field, moment, before == "h" or after == "s", "a" in kinds)
    digits = iter(f"{part:0{figures}}")
    return "".join(
        shown.get(at) or (next(digits, "0") if token == "0" else _literal(token))
        for at, token in enumerate(tokens)
    )


def _field(field: str, moment: datetime, minutes: bool, twelve_hour: bool) -> str:
    kind, size = field[0], len(field)
    if kind == "a":
        return field.upper().split("/")[moment.hour >= 12]
    if kind == "y":
        return str(moment.year) if size > 2 else f"{moment.year % 100:02}"
    if size > 2 and kind in "md":
        name = _MONTHS.split()[moment.month - 1] if kind == "m" else _DAYS.split()[moment.weekday()]
        return name[:3] if size == 3 else name[0] if (kind, size) == ("m", 5) else name
    number = {
        "d": moment.day,
        "h": (moment.hour % 12 or 12) if twelve_hour else moment.hour,
        "m": moment.minute if minutes else moment.month,
        "s": moment.second,
    }[kind]
    return f"{number:0{min(size, 2)}}"
