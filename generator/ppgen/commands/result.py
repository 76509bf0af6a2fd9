"""What a build reports back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ppgen.model.problems import Problem


@dataclass(frozen=True)
class ComponentSummary:
    """`pieces` counts copies, or a rulebook's pages. `sheets` are of paper, not sides."""

    name: str
    pieces: int
    sheets: int
    files: tuple[Path, ...]
    is_rulebook: bool = False


@dataclass(frozen=True)
class BuildResult:
    """`files` are all that were written. `problems` holds warnings and notes; errors are raised.

    `print_files` are the ones that hold the whole game, and `sheets` is the paper that they take.
    After `changed_since`, `take_out` lists what has left the game as (component, name, copies).
    A name that different pieces share is followed by what sets this one apart, in brackets.
    """

    title: str
    folder: Path
    files: tuple[Path, ...]
    components: tuple[ComponentSummary, ...]
    problems: tuple[Problem, ...]
    print_files: tuple[Path, ...] = ()
    sheets: int = 0
    take_out: tuple[tuple[str, str, int], ...] = ()
    # Internal, for the closing summary: the flip of each file that is meant for a printer.
    _flips: Mapping[Path, str] = field(default_factory=dict, repr=False, compare=False)
    # Likewise: the pages that want "plain" paper, then "card", in `print_files` or else in all.
    _stocks: Mapping[Path, Sequence[tuple[str, range]]] = field(
        default_factory=dict, repr=False, compare=False
    )
