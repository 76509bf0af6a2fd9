"""What a file's name says: which card it shows, which side of it, and how many to print."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from ppgen.read.pdf.model import Original

COMMON_BACK = re.compile(r"((card|deck)s?[-_. ]?)?backs?")
_SUFFIX = re.compile(r"(?P<card>.*?)(?P<gap>[-_. \[(]+|(?<=[0-9]))(?P<side>front|face|back)[\])]?")
_PREFIX = re.compile(r"(?P<side>front|face|back)(?:[-_. ]+|(?=[0-9]))(?P<card>.+)")
_COPIES = (
    re.compile(r"(?P<start>.*\[(?:front|face|back)), ?(?P<copies>[0-9]{1,3})(?P<end>\])"),
    re.compile(r"(?P<start>.+?) ?\[(?P<copies>[0-9]{1,3})\](?P<end>)"),
    re.compile(r"(?P<start>.+?)[-_ ]+[x×](?P<copies>[0-9]{1,3})(?P<end>[-_ ](front|face|back)|)"),
    re.compile(r"(?P<start>)(?P<copies>[0-9]{1,3})[x×][-_ ]+(?P<end>[^0-9].*)"),
)


class Name(NamedTuple):
    """A `doubtful` back may be a card in its own right, such as Strike Back or Back Alley."""

    card: tuple[Path, str]
    side: str = ""
    doubtful: bool = False
    copies: int | None = None


def name_of(original: Original) -> Name:
    return read_name(original.path)


def read_name(path: Path) -> Name:
    folder, stem = Path(os.path.abspath(path)).parent, path.stem.casefold()
    copies = None
    if match := next(filter(None, (form.fullmatch(stem) for form in _COPIES)), None):
        stem, copies = match["start"] + match["end"], int(match["copies"])
    if match := _SUFFIX.fullmatch(stem):
        return Name((folder, match["card"]), match["side"], match["gap"] == " ", copies)
    if match := _PREFIX.fullmatch(stem):
        return Name((folder, match["card"]), match["side"], not match["card"].isdigit(), copies)
    return Name((folder, stem), copies=copies)
