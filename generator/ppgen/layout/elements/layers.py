"""`layers`: boxes over one another, each placed by `at`."""

from functools import lru_cache

from ppgen.game.look import ANCHORS
from ppgen.layout.elements.base import Arrangement, Container
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame, frame_of
from ppgen.layout.shapes import outline_of
from ppgen.model.face import Item
from ppgen.model.geometry import Contour, Rect, turn
from ppgen.text.flowing import Obstacle, Polygon


@lru_cache(maxsize=64)
def _polygon(contour: Contour) -> Polygon:
    return tuple(contour.points())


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

    def paint_boxes(self, boxes: list[Box], rects: list[Rect], room: Rect) -> list[Item]:
        if all(box.look.keep_clear is None for box in boxes):
            return super().paint_boxes(boxes, rects, room)
        face, outer = self.face, self.face.obstacles
        face.strays = True
        own = list(map(self._obstacle, boxes, rects))
        items: list[Item] = []
        for box, rect, itself in zip(boxes, rects, own, strict=True):
            face.obstacles = outer if itself else (*outer, *filter(None, own))
            items += self.layout.paint(box, rect)
        face.obstacles = outer
        return items

    def _obstacle(self, box: Box, rect: Rect) -> Obstacle | None:
        """A box that shows nothing, as for a blank cell, is none."""
        look = box.look
        is_blank = box.node.kind in ("text", "image") and not box.value.strip()
        if look.keep_clear is None or (
            is_blank and not (look.fill or look.stroke or look.background)
        ):
            return None
        frame = frame_of(look, rect, self.face)
        points = _polygon(outline_of(frame.shape, frame.area, look.radius)[0])
        margin = look.keep_clear + (look.stroke_width / 2 if look.stroke else 0)
        return Obstacle(points, margin).moved(turn(look.rotate + look.spin, frame.rect.center))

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
