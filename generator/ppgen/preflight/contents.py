"""What a game holds, whatever the order of its rows: its distinct pieces, and their hash."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.model.face import Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.pipeline.job import Job
from ppgen.preflight.findings import Finding


class Design(NamedTuple):
    """The pieces that print alike."""

    digest: str
    pieces: list[Piece]

    @property
    def piece(self) -> Piece:
        return self.pieces[0]

    @property
    def copies(self) -> int:
        return sum(piece.copies for piece in self.pieces)


Contents = Mapping[Component, Sequence[Design]]


def contents_of(job: Job, findings: Iterable[Finding] = ()) -> Contents:
    """Pieces with errors stay apart, as what is missing from them may differ; so do pages."""
    faulty = {finding.piece for finding in findings if finding.problem.severity == "error"}
    prints, contents = Fingerprints(), {}
    for component, pieces in job.pieces.items():
        designs: dict[object, Design] = {}
        for piece in pieces:
            digest = prints.piece(piece) + (f"@{piece.number}" if component.rules else "")
            key = (digest, piece.name) if piece in faulty else digest
            designs.setdefault(key, Design(digest, [])).pieces.append(piece)
        contents[component] = list(designs.values())
    return contents


def in_order(designs: Sequence[Design]) -> list[Design]:
    """One for each piece, as the pieces follow one another."""
    each = (Design(design.digest, [piece]) for design in designs for piece in design.pieces)
    return sorted(each, key=lambda design: design.piece.number)


def order_counts(component: Component, designs: Sequence[Design]) -> bool:
    """Among outside pages with no stated backs, only the order says what lies behind what."""
    return bool(component.pages) and not any(design.piece.back for design in designs)


def content_hash(contents: Contents, ordered: bool = True) -> str:
    """Of the components' names, and each one's designs and their copies. Grouped to read aloud."""
    lines = sorted(
        f"{component.name} {design.digest} {design.copies}"
        for component, designs in contents.items()
        for design in designs
    )
    lines += sorted(
        " ".join([component.name, *(design.digest for design in in_order(designs))])
        for component, designs in contents.items()
        if ordered and order_counts(component, designs)
    )
    digits = sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest()[:16]
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))
