"""`image`: a picture, or one of the game's own pieces."""

from ppgen.layout.elements.base import ValueElement
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.layout.images import fitted
from ppgen.layout.shapes import outline_of
from ppgen.model.face import Item, Source
from ppgen.model.problems import BadValue
from ppgen.model.units import Size


class ImageElement(ValueElement):
    def size(self, box: Box, width: float, height: float) -> Size:
        aspect = self.face.art(box.value).aspect
        width = min(width, height * aspect)
        return Size(width, width / aspect)

    def content(self, box: Box, frame: Frame) -> list[Item]:
        look, art = box.look, self.face.art(box.value)
        room = reach = frame.room
        if look.fit != "contain":
            room, reach = frame.area.inset(*look.pad), frame.filled.inset(*look.pad)
        if min(room.width, room.height) < 0.01:
            hint = "give it a height, or make the boxes around it smaller"
            raise BadValue("there is no room left for this image", hint, "box-overflow")
        clip, source = (
            outline_of(frame.shape, reach, look.radius),
            Source(box.node.place, box.value),
        )
        return [fitted(art, look, room, reach, clip, source, self.face)]
