"""Where a cell's letters agree with the print, what stands between them must agree too."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

import regex

from ppgen.preflight.against.cells import Mismatch
from ppgen.preflight.against.terms import ICON, UNSPACED, Term

_LETTER = regex.compile(r"[\p{L}\p{M}\d]")
_UNSPACED = regex.compile(rf"[{UNSPACED}]|\dX|X\d")  # as in 2×3
_TYPOGRAPHY = regex.compile(rf"[\s•·‣◦▪\p{{C}}{ICON}]|(?<=-)-|(?<=_)_")
_QUOTED = regex.compile(r"(?s)(?<!\w)'(.+?)'(?!\w)")
_BEYOND = regex.compile(r"[\s/|]")  # what follows is another cell's, as in */3
_NEAR = 2  # letters: a mark that has moved so far is one difference
_SYMBOL = regex.compile(r"(?V1)[$_|[\p{S}--\p{ASCII}]]")
_SEPARATORS, _FRAMING = ",;/|", ".,:;()[]"


def marks(text: str) -> str:
    """Without spaces and bullets, and with one dash for several."""
    return str(_TYPOGRAPHY.sub("", text))


def is_symbol(mark: str) -> bool:
    """Such as a heart or an arrow, which a layout may draw as a picture."""
    return bool(_SYMBOL.match(mark))


class _Text:
    """Terms as they were written. `gaps[n]` stands before `letters[n]`, or else at the end."""

    def __init__(self, terms: Sequence[Term]) -> None:
        parts = [terms[0].before]
        for term, following in zip(terms, [*terms[1:], None], strict=True):
            is_word = term.key.isalpha()
            parts += [ICON if term.icon else term.text if is_word else term.key, term.after]
            if following and following.before != term.after:  # a reminder was taken out
                parts += [ICON, following.before]
        self.terms, self.text = terms, _QUOTED.sub(r'"\1"', "".join(parts)).replace("ß", "ss")
        self.letters = [letter.upper() for letter in _LETTER.findall(self.text)]
        self.gaps: list[str] = _LETTER.split(self.text)

    def around(self, gap: int) -> list[Term]:
        """The words on both sides of a gap, to quote."""
        start = gap + sum(map(len, self.gaps[:gap]))
        head, tail = self.text[:start], self.text[start + len(self.gaps[gap]) :]
        middle = self.gaps[gap]
        middle = middle.rpartition("\n")[2] if not head else middle
        middle = middle.partition("\n")[0] if not tail else middle
        text = regex.split(r"\s", head)[-1] + middle + regex.split(r"\s", tail)[0]
        for term in self.terms:
            if (gap := gap - len(_LETTER.findall(term.text))) <= 0:
                break
        return [term._replace(text=" ".join(text.replace(ICON, " ").split()))]


def mispunctuated(
    column: Mapping[int, tuple[Sequence[Term], Sequence[Term]]], drawn: set[str]
) -> dict[int, list[Mismatch]]:
    """By piece, from its cell and the terms that print it. The symbols `drawn` are pictures."""
    texts = {piece: (_Text(cell), _Text(shown)) for piece, (cell, shown) in column.items()}
    # A list in a cell, such as "Flying; Haste", may be set with bullets or on separate lines.
    inner = [["".join(text.gaps[1:-1]) for text in pair] for pair in texts.values()]
    respelled = {
        mark
        for mark in _SEPARATORS
        if sum(mark in cell for cell, _ in inner) > 1 and not any(mark in own for _, own in inner)
    }
    spared = str.maketrans(dict.fromkeys(drawn, " ") | dict.fromkeys(respelled, ICON))
    found: dict[int, list[Mismatch]] = {piece: [] for piece in texts}
    for piece, (cell, shown) in texts.items():
        told = -_NEAR - 1
        for at, there in _gaps(cell, shown):
            wanted, printed = cell.gaps[at].translate(spared), shown.gaps[there]
            if 0 < at < len(cell.letters):
                agrees = _agree(wanted, printed) and _is_spaced(cell, at, shown, there)
            else:
                end, step = (-1, 1) if at else (0, -1)
                ends = (own.gaps[end][::step] for _, own in texts.values())
                agrees = _ends_alike(wanted[::step], printed[::step], ends)
            if not agrees and at > told + _NEAR:
                found[piece].append(Mismatch(cell.around(at), shown.around(there)))
                told = at
    return found


def _gaps(cell: _Text, shown: _Text) -> Iterator[tuple[int, int]]:
    """Those that have the same letters beside them in both. An icon may print as words."""
    ends = len(cell.letters), len(shown.letters)
    blocks = [(0, 0, ends[0])]
    if cell.letters != shown.letters:
        blocks = [*SequenceMatcher(None, cell.letters, shown.letters, False).get_matching_blocks()]
    for a, b, size in blocks:
        first, last = bool(a or b), size - ((a + size, b + size) != ends)
        yield from ((a + n, b + n) for n in range(first, last + 1) if size)


def _agree(wanted: str, printed: str) -> bool:
    if wanted == printed:
        return True
    if ICON in wanted + printed:  # which may print as any mark
        rest = iter(marks(printed))
        return all(mark in rest for mark in marks(wanted))
    return marks(wanted) in (marks(printed), marks(printed.replace("-\n", "")))


def _is_spaced(cell: _Text, at: int, shown: _Text, there: int) -> bool:
    """Words are neither run together nor split. Spaced-out type has gaps in most places."""
    wanted, printed = cell.gaps[at], shown.gaps[there]
    beside = "".join(cell.letters[at - 1 : at + 1])
    if wanted == printed or _UNSPACED.search(beside):
        return True
    if not wanted and printed == " ":
        return 2 * shown.gaps.count(" ") > len(shown.letters) - 1
    return not (printed in ("", *".,:;!?") and wanted.rstrip() == printed)


def _ends_alike(wanted: str, printed: str, column: Iterator[str]) -> bool:
    """Both are read outward. A layout may frame a cell, or give most cells a sign."""
    if ICON in wanted + printed:  # which may print as words, with the cell's last marks beyond them
        return _agree(wanted.partition(ICON)[0] + ICON, printed)
    own, attached = marks(wanted), marks(_BEYOND.split(printed)[0])
    if not marks(printed).startswith(own):
        return False
    added = attached.removeprefix(own) if attached.startswith(own) else ""
    if own and added.startswith(own[-1]):  # such as a doubled full stop
        return False
    added = added.strip(_FRAMING + "-" * (printed == added))  # a dash may join two cells
    has_it = [added in marks(other) for other in column] if added else [True]
    return 4 * sum(has_it) > 3 * len(has_it)
