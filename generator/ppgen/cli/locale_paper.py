"""The note for someone whose country prints on A4, and who has chosen no paper."""

import locale
import os
import re
import sys

from ppgen.model.problems import Problem

_LETTER = ("BZ", "CA", "CL", "CO", "CR", "DO", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")


def a4_note() -> list[Problem]:
    name = _paper_locale()
    country = re.match(r"[a-z]{2,3}_([A-Z]{2})", name)
    if not country or country[1] in _LETTER:
        return []
    message = f"this is for Letter paper, and your system's locale, {country[0]}, uses A4"
    return [Problem("note", "a4-locale", message, None, "add --paper a4, or --paper letter")]


def _paper_locale() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    if sys.platform == "win32" and not name:
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    return name
