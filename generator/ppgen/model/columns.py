"""The names by which the columns of data are known."""

import re
import unicodedata


def column_key(name: str) -> str:
    """The name by which layouts know a column: `Card Name` is `card_name`, and `#` is `number`."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", unicodedata.normalize("NFC", name).casefold())
        name = "".join(char for char in name if not _invisible(char))
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in name.lower())
    if key := "_".join("".join(kept).split()):
        return key
    signs = "".join(name.split())[:4]
    names = ("number" if sign == "#" else unicodedata.name(sign, "sign") for sign in signs)
    return re.sub(r"\W+", "_", " ".join(names).lower())


def _invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f"
