"""Which pieces differ between two versions of a game, wherever their rows stand."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from ppgen.game.model import Component
from ppgen.model.face import Piece, Text, leaves
from ppgen.preflight.appearance import Appearances, drawn, thumbnail
from ppgen.preflight.contents import Contents, Design, in_order
from ppgen.preflight.printed import printed_words

Kind = Literal["changed", "added", "removed", "copies", "moved"]

_ALIKE = 0.6  # the share of their words that makes two pieces one that was renamed
_SAME_PICTURE = 0.9  # the share of a thumbnail that is unchanged
_MOST_COMPARISONS = 250_000


class Change(NamedTuple):
    """`component` is the new version's, unless that has none of the name.

    Only an outside page is `moved`: it has left its place among the others.
    """

    component: Component
    old: Design | None
    new: Design | None
    moved: bool = False

    @property
    def kind(self) -> Kind:
        if not (self.old and self.new):
            return "added" if self.new else "removed"
        if self.old.digest != self.new.digest:
            return "changed"
        return "moved" if self.old.copies == self.new.copies else "copies"


def changes_between(old: Contents, new: Contents) -> list[Change]:
    before = {component.name: designs for component, designs in old.items()}
    after = {component.name: designs for component, designs in new.items()}
    looks, changes = Appearances(), list[Change]()
    for component in [*new, *(component for component in old if component.name not in after)]:
        was, now = before.get(component.name, ()), after.get(component.name, ())
        pairs = [Change(component, *pair) for pair in _paired(was, now, component, looks)]
        moves = _moves(pairs) if component.pages else {}
        for pair in pairs:
            own = [moves[p] for p in (pair.new.pieces if pair.new else ()) if p in moves]
            changes += own if pair.kind == "moved" else [pair._replace(moved=bool(own))]
    return changes


def _moves(pairs: Sequence[Change]) -> dict[Piece, Change]:
    """The fewest pieces whose moving explains the new order, by the piece as it is now."""
    both = [(pair.old, pair.new, pair.component) for pair in pairs if pair.old and pair.new]
    olds = in_order([new._replace(pieces=old.pieces) for old, new, _ in both])
    news = in_order([new for _, new, _ in both])
    stayed = _kept_in_order([d.digest for d in olds], [d.digest for d in news])
    left: dict[str, list[Design]] = {}
    for index in sorted(set(range(len(olds))) - set(stayed.values())):
        left.setdefault(olds[index].digest, []).append(olds[index])
    return {
        new.piece: Change(both[0][2], left[new.digest].pop(0), new, moved=True)
        for index, new in enumerate(news)
        if index not in stayed and left.get(new.digest)
    }


def _kept_in_order(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """A longest common subsequence, by Hunt and Szymanski: each old index by its new one."""
    places: dict[str, list[int]] = {}
    for index, key in reversed(list(enumerate(old))):
        places.setdefault(key, []).append(index)
    ends: list[int] = []
    chains: list[Any] = [None]  # for each length: a new index, its old one, and the chain before
    for now, key in enumerate(new):
        for was in places.get(key, ()):
            length = bisect_left(ends, was)
            if ends[length : length + 1] != [was]:
                ends[length : length + 1] = [was]
                chains[length + 1 : length + 2] = [(now, was, chains[length])]
    kept, chain = {}, chains[-1]
    while chain:
        now, was, chain = chain
        kept[now] = was
    return kept


def _paired(
    old: Sequence[Design], new: Sequence[Design], component: Component, looks: Appearances
) -> Iterator[tuple[Design | None, Design | None]]:
    """By how they print; else by a name that is theirs alone; else by their words; else by name.

    The names of outside pages may be only their positions, so those count last.
    """
    olds, news = dict(enumerate(old)), dict(enumerate(new))
    partners: dict[int, Design] = {}

    def pair(matches: Iterator[tuple[int, int]]) -> None:
        for was, now in list(matches):
            if was in olds and now in news:
                partners[now] = olds.pop(was)
                del news[now]

    pair(_by_key(olds, news, lambda design: design.digest))
    if olds and news:
        alike = list(
            _by_key(olds, news, lambda d: (looks.piece(d.piece), d.digest.partition("@")[2]))
        )
        for was, now in alike:  # saved in another way, which is no change
            olds[was] = olds[was]._replace(digest=news[now].digest)
        pair(iter(alike))
    if component.pages:
        pair(_by_words(olds, news, _outside_words(new), share_first=True))
        pair(_by_picture(olds, news))
    else:
        pair(_by_key(olds, news, lambda design: design.piece.name, alone=True))
        pair(_by_words(olds, news, _words))
    pair(_by_key(olds, news, lambda design: design.piece.name))
    yield from ((partners.get(index), design) for index, design in enumerate(new))
    yield from ((design, None) for design in olds.values())


def _by_key(
    olds: dict[int, Design],
    news: dict[int, Design],
    key: Callable[[Design], Hashable],
    alone: bool = False,
) -> Iterator[tuple[int, int]]:
    groups: dict[Hashable, tuple[list[int], list[int]]] = {}
    for side, designs in enumerate((olds, news)):
        for index, design in designs.items():
            groups.setdefault(key(design), ([], []))[side].append(index)
    for was, now in groups.values():
        if not alone or len(was) == len(now) == 1:
            yield from zip(was, now, strict=False)


def _by_words(
    olds: dict[int, Design],
    news: dict[int, Design],
    words: Callable[[Design], Counter[str]],
    share_first: bool = False,
) -> Iterator[tuple[int, int]]:
    """The most alike first. Words that the layout puts on every piece say nothing."""
    if not olds or not news or len(olds) * len(news) > _MOST_COMPARISONS:
        return
    before, after = ({key: words(d) for key, d in side.items()} for side in (olds, news))
    scored: list[tuple[float, float, int, int]] = []
    for was, one in before.items():
        for now, other in after.items():
            share = 2 * (one & other).total() / (one.total() + other.total() or 1)
            if share >= _ALIKE:
                renamed = olds[was].piece.name != news[now].piece.name
                scored.append(
                    (-share, renamed, was, now) if share_first else (renamed, -share, was, now)
                )
    yield from ((was, now) for _, _, was, now in sorted(scored))


def _words(design: Design) -> Counter[str]:
    texts = (leaf for leaf, _, _ in leaves(design.piece.front.items) if isinstance(leaf, Text))
    return Counter(
        word for text in texts if text.source and text.source.field for word in text.string.split()
    )


def _outside_words(deck: Sequence[Design]) -> Callable[[Design], Counter[str]]:
    """Without those that nearly every piece has."""

    def every(design: Design) -> Counter[str]:
        return Counter(word.text for word in printed_words(design.piece.front))

    spread = Counter(word for design in deck for word in every(design))
    usual = {word for word, count in spread.items() if count > max(3, 0.8 * len(deck))}
    return lambda design: Counter({w: n for w, n in every(design).items() if w not in usual})


def _by_picture(olds: dict[int, Design], news: dict[int, Design]) -> Iterator[tuple[int, int]]:
    """The most alike first."""
    if not olds or not news or len(olds) * len(news) > _MOST_COMPARISONS:
        return
    import numpy as np

    before, after = (
        np.array([thumbnail(drawn(d.piece.front, 0, 2), 32) for d in side.values()], np.int16)
        for side in (olds, news)
    )
    scored = []
    for was, one in zip(olds, before, strict=True):
        shares = (np.abs(after - one).max(axis=3) < 8).mean(axis=(1, 2))
        scored += [(-share, was, now) for now, share in zip(news, shares, strict=True)]
    yield from ((was, now) for share, was, now in sorted(scored) if -share >= _SAME_PICTURE)
