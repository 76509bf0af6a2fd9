"""Text along a curve, in a form that can be searched."""

from ppgen.model.face import Group, Item, Path, Text
from ppgen.model.paint import Stroke
from ppgen.model.units import POINT


def traced(group: Group) -> tuple[list[Item], list[Text]]:
    """Its items with the letters as paths, and its `reading` to hide among them.

    Viewers find no words in letters that each have an angle of their own.
    """
    outlines: list[Item] = []
    items: list[Item] = []
    reading: list[Text] = []
    for item in group.items:
        match item:
            case Group(items=(Text() as text,)) if not text.font.has_color:
                contours, bold = text.contours, text.font.embolden * text.size * POINT
                if text.outline:  # beneath all the letters, as on a straight line
                    outlines.append(item._replace(items=(Path(contours, stroke=text.outline),)))
                edge = Stroke(text.color, bold, join=1) if bold else None
                items.append(item._replace(items=(Path(contours, text.color, edge),)))
                # Its color is the letters', so that it is in the file's own inks.
                reading = reading or [part._replace(color=text.color) for part in group.reading]
            case _:
                items.append(item)
    return outlines + items, reading
