"""`layers`: boxes over one another, each placed by `at`."""

from ppgen.game.look import ANCHORS
from ppgen.layout.elements.base import Arrangement, Container
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.model.face import Item
from ppgen.model.geometry import Rect


class LayersElement(Container):
    may_stray = True

    def height(self, box: Box, width: float) -> float:
        return max(self.heights(box, width), default=0)

    def paint(self, box: Box, frame: Frame) -> list[Item]:
        face = self.face
        if box.look.origin and face.is_piece:
            x, y = face.edge.center
            areas = {"safe": face.safe, "trim": Rect(0, 0, 2 * x, 2 * y), "bleed": face.edge}
            frame, face.strays = frame._replace(room=areas[box.look.origin]), True
        return super().paint(box, frame)

    def arrange(self, box: Box, room: Rect) -> Arrangement:
        return [self._placed(child, room) for child in box.children], ()

    def _placed(self, child: Box, room: Rect) -> Rect:
        width = self.layout.width(child, room.width, room.height)
        height = self.layout.height(child, width, room.height)
        if isinstance(at := child.look.at, str):
            across, down = ANCHORS[at]
            x, y = (room.width - width) * across, (room.height - height) * down
            return Rect(room.x + x, room.y + y, width, height)
        x, y = at[0].of(room.width), at[1].of(room.height)
        width -= x if child.look.width.unit == "fr" else 0  # a share takes what is left
        height -= y if child.look.height.unit == "fr" else 0
        return Rect(room.x + x, room.y + y, width, height)
