"""What the files of one deck have in common from round to round: their name, less its version."""

import re

_ENDING = re.compile(
    r"""(?ix) (?:
        [ _.-]+ (?: (?:v|ver|version|r|rev|revision|round|proof|draft|final)
                    [ _.-]? \d+ (?:[._]\d+)* [a-z]?
                  | rev [ _.-]? [a-z] | final | draft | copy | corrected | revised
                  | (?:19|20)\d\d [_.-]? [01]\d [_.-]? [0-3]\d )
        | [ ]? \( \d+ \)
    ) $"""
)


def series_of(name: str) -> str:
    """`deck` for `deck-v2` and `deck_final (1)`. A bare number stays: `age-2` is another deck."""
    while (ending := _ENDING.search(name)) and ending.start():
        name = name[: ending.start()]
    return name
