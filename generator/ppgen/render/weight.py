"""The memory that pictures take while PDFium draws them, which is all of a page's at once."""

from collections.abc import Iterator, Sequence

from ppgen.model.face import Group, Image, Item, leaves
from ppgen.model.picture import Picture

HEAVY = 100_000_000  # bytes; a photograph of 24 megapixels is within it


def pictures_in(items: Sequence[Item]) -> dict[str, Picture]:
    """By digest."""
    images = (leaf for leaf, _, _ in leaves(items) if isinstance(leaf, Image))
    return {image.picture.digest: image.picture for image in images}


def stored_bytes(picture: Picture) -> int:
    return picture.original.page.length if picture.original else picture.length


def weight_of(pictures: dict[str, Picture]) -> int:
    return sum(stored_bytes(each) + 3 * each.width * each.height for each in pictures.values())


def is_heavy(items: Sequence[Item]) -> bool:
    return weight_of(pictures_in(items)) > HEAVY


def light_runs(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    """Drawn one over another they give the same picture, and each is as light as it can be made."""
    run: list[Item] = []
    held: dict[str, Picture] = {}
    for item in _light_items(items):
        own = pictures_in([item])
        if held and own.keys() - held and weight_of(held | own) > HEAVY:
            yield tuple(run)
            run, held = [], {}
        run.append(item)
        held |= own
    yield tuple(run)


def _light_items(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Group) and not item.is_translucent and is_heavy(item.items):
            yield from (item._replace(items=run) for run in light_runs(item.items))
        else:
            yield item
