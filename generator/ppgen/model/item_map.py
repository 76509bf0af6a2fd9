"""The one map over items, on which low ink, gray, separations and the checks are built."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar, assert_never

from ppgen.model.face import Face, Group, Image, Item, Path, Text
from ppgen.model.identity import by_identity
from ppgen.model.paint import Color, Stroke, recolored
from ppgen.model.picture import Picture

Context = TypeVar("Context", bound=Hashable)


class ItemMap(ABC, Generic[Context]):
    """Changes each kind of item in its own way. A group may pass another context to its items.

    What was shared stays shared, within one context, so it is converted and stored once.
    """

    def __init__(self) -> None:
        self.shared = by_identity(self.each)

    def each(self, items: tuple[Item, ...], context: Context) -> tuple[Item, ...]:
        return tuple([self.item(item, context) for item in items])

    def item(self, item: Item, context: Context) -> Item:
        match item:
            case Path():
                return self.path(item, context)
            case Text():
                return self.text(item, context)
            case Image():
                return self.image(item, context)
            case Group():
                return self.group(item, context)
            case _:
                assert_never(item)

    @abstractmethod
    def path(self, path: Path, context: Context) -> Item: ...

    @abstractmethod
    def text(self, text: Text, context: Context) -> Item: ...

    @abstractmethod
    def image(self, image: Image, context: Context) -> Item: ...

    def group(self, group: Group, context: Context) -> Item:
        return group._replace(items=self.shared(group.items, context))


class Recoloring(ItemMap[None]):
    """Changes every color and picture, and leaves the geometry alone."""

    def __init__(
        self,
        color: Callable[[Color], Color] = lambda color: color,
        picture: Callable[[Picture], Picture] = lambda picture: picture,
    ) -> None:
        super().__init__()
        self._color, self._picture = color, picture

    def items(self, items: tuple[Item, ...]) -> tuple[Item, ...]:
        return self.shared(items, None)

    def face(self, face: Face) -> Face:
        return face._replace(items=self.items(face.items))

    def path(self, path: Path, context: None) -> Item:
        fill = path.fill and recolored(path.fill, self._color)
        return path._replace(fill=fill, stroke=self._stroke(path.stroke))

    def text(self, text: Text, context: None) -> Item:
        return text._replace(color=self._color(text.color), outline=self._stroke(text.outline))

    def image(self, image: Image, context: None) -> Item:
        return image._replace(picture=self._picture(image.picture))

    def _stroke(self, stroke: Stroke | None) -> Stroke | None:
        return stroke and stroke._replace(color=self._color(stroke.color))
