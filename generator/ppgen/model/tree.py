"""YAML as a tree of text in which every value knows its place."""

from ppgen.model.problems import Place


class Scalar(str):
    __slots__ = ("place",)
    place: Place


class Seq(list["Tree"]):
    __slots__ = ("place",)
    place: Place


class Map(dict[str, "Tree"]):
    """Its keys are Scalars."""

    __slots__ = ("place",)
    place: Place


Tree = Scalar | Seq | Map


def scalar(text: str, place: Place) -> Scalar:
    value = Scalar(text)
    value.place = place
    return value


def place_of(key: str) -> Place:
    """The place of a Map's key."""
    assert isinstance(key, Scalar)
    return key.place
