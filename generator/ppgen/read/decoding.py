"""Bytes become text, whichever program and country saved them."""

import codecs
import re
import unicodedata

from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import InputError, Place, Problems, error, quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Names that people and spreadsheet programs use. Files called Latin-1 are nearly always cp1252.
_ALIASES = {"ansi": "cp1252", "iso8859-1": "cp1252", "shift_jis": "cp932", "gb2312": "gbk"}
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined"}
_PROSE = (".yaml", ".yml", ".json", ".md", ".markdown")
_GARBLED = lazy_pattern("Ã[¡-¿]|â€[™œ“”˜¦]|\ufffd")
_PILE = lazy_pattern(r"[^\0-\u02ff\w]{31}")  # accents, or else symbols
_SAMPLE = 200_000


def decode(
    data: bytes,
    file: str,
    problems: Problems,
    encoding: str | None = None,
    place: Place | None = None,
) -> str:
    """The text in NFC, with \\n for line ends. `place` is where `encoding` was stated.

    A guess is a warning. Raises InputError if the bytes are not text.
    """
    text = _stated(data, file, encoding, place) if encoding else _found(data, file, problems)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")  # padding, and the end mark of DOS
    if "\0" in text:
        raise _binary(Place(file, text.count("\n", 0, text.index("\0")) + 1))
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not encoding and not text.isascii():
        _check_garbled(text, file, problems)
    return composed(text, Place(file))


def composed(text: str, place: Place) -> str:
    """The text in NFC. Raises InputError for a pile of accents, which takes ages to sort."""
    if text.isascii():
        return text
    if _PILE.search(text):
        marks = "".join(char for char in set(text) if unicodedata.category(char)[0] == "M")
        if marks and re.search(f"[{marks}]{{31}}", text):
            message = "the accents on one letter are over the limit of 30"
            raise error("limit-exceeded", message, place, "remove them")
    return unicodedata.normalize("NFC", text)


def _stated(data: bytes, file: str, encoding: str, place: Place | None) -> str:
    codec = _codec(encoding)
    if codec is None:
        hint = "use a name such as utf-8, utf-16, cp1252, cp850, mac-roman or shift-jis"
        message = f"there is no encoding {quoted(encoding)}"
        raise error("bad-encoding", message, place or Place(file), hint)
    if not codec.startswith("utf") and _is_unicode(data):
        message = f"{file} is saved as Unicode, not as {quoted(encoding)}"
        raise error("bad-encoding", message, place or Place(file), "remove the `encoding` key")
    if codec == "utf-16":
        codec = _wide(data) or "utf-16-le"
    return _strictly(data, codec, file, "correct or remove the `encoding` key")


def _codec(name: str) -> str | None:
    name = name.strip().lower()
    try:
        codec = codecs.lookup(_ALIASES.get(name, name)).name
        "".encode(codec)  # refuses codecs such as base64
    except (LookupError, ValueError):
        return None
    return None if codec in _NOT_FOR_FILES else _ALIASES.get(codec, codec)


def _is_unicode(data: bytes) -> bool:
    """Text in an old code page is well-formed UTF-8 only by a freak."""
    if data.startswith((codecs.BOM_UTF8, *(mark for mark, _ in _MARKS))):
        return True
    try:
        return not data.decode().isascii()
    except UnicodeDecodeError:
        return False


def _strictly(data: bytes, codec: str, file: str, hint: str) -> str:
    try:
        return data.decode(codec)
    except UnicodeDecodeError as failure:
        line = data[: failure.start].decode(codec, "replace").count("\n") + 1
        raise error("bad-encoding", f"this is not {codec} text", Place(file, line), hint) from None


def _wide(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or else by the zero halves of its ASCII characters."""
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return codec
    head = data[:20_000]
    if len(data) % 2 or b"\0" not in head:
        return None
    readings = {codec: head.decode(codec, "replace") for codec in ("utf-16-le", "utf-16-be")}
    plain = {codec: len(re.findall("[ -~]", text)) for codec, text in readings.items()}
    codec = max(readings, key=lambda codec: (readings[codec].count("\n"), plain[codec]))
    lines = readings[codec].count("\n")
    return codec if plain[codec] * 4 >= len(head) or lines * 2 > head.count(b"\n") else None


def _found(data: bytes, file: str, problems: Problems) -> str:
    if codec := _wide(data):
        return _strictly(data, codec, file, "save it again as UTF-8")
    try:
        return data.decode()
    except UnicodeDecodeError as failure:
        return _guessed(data, failure.start, file, problems)


def _guessed(data: bytes, stray: int, file: str, problems: Problems) -> str:
    """For bytes that are not UTF-8, first at the offset `stray`."""
    from ppgen.read.code_pages import likeliest

    if b"\0" in data.rstrip(b"\0"):
        raise _binary(Place(file))
    place = Place(file, max(data.count(b"\n", 0, stray), data.count(b"\r", 0, stray)) + 1)
    hint = "save the file as UTF-8"
    around = data[max(stray - _SAMPLE, 0) : stray + _SAMPLE]
    if data.startswith(codecs.BOM_UTF8) or _mostly_utf8(around):
        message = "the file is UTF-8, but this line holds a character in another encoding"
        raise error("bad-encoding", message, place, f"retype the line's accents, and {hint}")
    codec = likeliest(around)
    text = data.decode(codec, "replace")
    if "\ufffd" in text:
        raise error("bad-encoding", "this is neither UTF-8 nor a common code page", place, hint)
    words = re.findall(r"\w{0,15}[^\0-\x7f]\w{0,15}", text[max(stray - 30, 0) : stray + 3000])
    examples = ", ".join(map(quoted, list(dict.fromkeys(words))[:3]))
    if not file.lower().endswith(_PROSE):
        hint = f"if that is right, state `encoding: {codec}`; if not, state another, or {hint}"
    message = f"this is not UTF-8; it was read as {codec}, which gives {examples}"
    problems.warn("guessed-encoding", message, place, hint)
    return text


def _binary(place: Place) -> InputError:
    message = "there is a null character, so this is not plain text"
    return error("bad-encoding", message, place, "remove it, and save the file as UTF-8 text")


def _check_garbled(text: str, file: str, problems: Problems) -> None:
    """Text that an earlier program misread, and then saved as sound UTF-8."""
    if match := _GARBLED.search(text):
        word = re.search(r"\S{0,12}$", text[max(match.start() - 12, 0) : match.start()])
        shown = quoted((word[0] if word else "") + match[0])
        place = Place(file, text.count("\n", 0, match.start()) + 1)
        hint = "retype it, or export the file again from the original as UTF-8"
        problems.warn("garbled-text", f"{shown} was damaged by a wrong encoding", place, hint)


def _mostly_utf8(sample: bytes) -> bool:
    """Whether well-formed Latin letters and punctuation stand among the stray bytes."""
    text = sample.decode(errors="replace")
    good = len(re.findall("(?<!\ufffd)[\xa0-\u017f\u2010-\u2027](?!\ufffd)", text))
    stray = text.count("\ufffd")
    wide = len(text) - len(text.encode("ascii", "ignore")) - stray
    return good * 4 >= stray or wide > stray * 4
