"""Keys that a box can use, but that do nothing with the values that it has."""

from ppgen.layout.context import FaceContext
from ppgen.layout.expand import Box
from ppgen.layout.frame import Frame
from ppgen.model.problems import Problem


def warn_of_idle_keys(box: Box, frame: Frame, face: FaceContext) -> None:
    look, kind = box.look, box.node.kind

    def warn(message: str, hint: str) -> None:
        problem = Problem("warning", "unused-key", message, box.node.place, hint)
        face.problems.add(problem, (message, box.node.place))

    is_bar = not kind and (len(look.fill) == 1 or (look.stroke and not look.fill))
    is_sized = "mm" in (look.width.unit, look.height.unit)
    is_oblong = abs(frame.rect.width - frame.rect.height) > 0.01
    is_plain = not (look.shape == "hexagon" or look.background or look.mask)
    if look.rotate % 180 == 90 and is_bar and is_sized and is_oblong and is_plain:
        message = "rotate does not turn an empty box at 90 or 270 degrees"
        warn(message, "write spin in its place, which turns a box at any angle")
    if kind == "image" or not look.background:
        return
    if isinstance(look.background, str) and look.fit == "stretch":
        hint = "a background covers its box; to stretch the picture, make it an image in layers"
        warn("fit: stretch has no effect on a background", hint)
    has_outline = look.fill or look.stroke or look.clip
    if look.radius and not has_outline and face.is_piece and not frame.rect.contains(face.safe):
        hint = "write fill in its place, or put the picture in an image box"
        warn("radius has no effect on a background", hint)
