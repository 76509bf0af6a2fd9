"""Which pieces differ between two versions of a game, wherever their rows stand."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from ppgen.game.model import Component
from ppgen.model.face import Text, leaves
from ppgen.preflight.appearance import Appearances, drawn, thumbnail
from ppgen.preflight.contents import Contents, Design
from ppgen.preflight.printed import printed_words

Kind = Literal["changed", "added", "removed", "copies"]

_ALIKE = 0.6  # the share of their words that makes two pieces one that was renamed
_SAME_PICTURE = 0.9  # the share of a thumbnail that is unchanged
_MOST_COMPARISONS = 250_000


class Change(NamedTuple):
    """`component` is the new version's, unless that has none of the name."""

    component: Component
    old: Design | None
    new: Design | None

    @property
    def kind(self) -> Kind:
        if not (self.old and self.new):
            return "added" if self.new else "removed"
        return "copies" if self.old.digest == self.new.digest else "changed"


def changes_between(old: Contents, new: Contents) -> list[Change]:
    before = {component.name: designs for component, designs in old.items()}
    after = {component.name: designs for component, designs in new.items()}
    components = [*new, *(component for component in old if component.name not in after)]
    looks = Appearances()
    return [
        Change(component, was, now)
        for component in components
        for was, now in _paired(
            before.get(component.name, ()), after.get(component.name, ()), component, looks
        )
        if not (was and now and (was.digest, was.copies) == (now.digest, now.copies))
    ]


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
