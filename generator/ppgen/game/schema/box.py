"""The schema of a box, and of a style."""

from ppgen.game.look import ANCHORS, CHOICES, SIDES
from ppgen.game.schema.parts import (
    SINGLE,
    TEMPLATE,
    Schema,
    choice,
    either,
    flag,
    keyed,
    named,
    ref,
    several,
    single,
)

_FONTS = (
    "Fira Sans", "Fira Sans Medium", "Fira Sans Black", "Fredoka One", "Zilla Slab", "Kalam",
    "Noto Sans",
)  # fmt: skip
_FIGURES: Schema = {"type": "string", "pattern": r"\d"}
_LIST: Schema = {"type": "array", "items": SINGLE}
_BOXES = ref("box"), {"type": "array", "items": ref("box")}

_LOOK = {
    "width": single("A length, a share of what is left, a percentage, or auto.", "1fr", "auto"),
    "height": single("A length, a share of what is left, a percentage, or auto.", "1fr", "auto"),
    "at": choice(
        "In layers: a place, or [x, y] of its top left.", ANCHORS, _LIST, _FIGURES, TEMPLATE
    ),
    "offset": several("Moves the box by [right, down] after it is placed."),
    "pad": several("Space inside the edge: 2, [1, 2] or [top, right, bottom, left]."),
    "gap": several("Space between the boxes in it: 2, or [between rows, between columns]."),
    "columns": several("For a grid: a number, or widths such as [20, 1fr, auto]."),
    "lines": single("The color of rules between the boxes in it."),
    "line_width": single("Of the rules between boxes; 0.2 mm."),
    "background": several("A color, gradient or image that runs out through the bleed."),
    "fill": several("A color, or a list of colors for a gradient."),
    "gradient": choice(
        "The gradient's direction, or degrees clockwise from up.",
        ("down", "up", "left", "right", "radial"),
        {"type": "number"},
        _FIGURES,
        TEMPLATE,
    ),
    "stroke": single("The color of the edge."),
    "stroke_width": single("Of the edge; 0.25 mm."),
    "dash": several("For the edge and the rules: [dash, space]."),
    "radius": single("Of the corners."),
    "shape": choice("The box's outline.", CHOICES["shape"], TEMPLATE),
    "rotate": single("Degrees clockwise.", 90, 180, 270),
    "opacity": single("From 0 to 1, for the box as a whole."),
    "bleed": flag(
        "Runs the fill or the image out through the bleed: true, or a list of sides.",
        {"enum": [*SIDES]},
        {"type": "array", "items": {"anyOf": [{"enum": [*SIDES]}, TEMPLATE]}},
        TEMPLATE,
    ),
    "clip": flag("Cuts the boxes in it to its shape.", TEMPLATE),
    "font": single("A bundled family, or one of the game's fonts.", *_FONTS),
    "font_size": single("Points. 9..7 shrinks within that range.", 10, "9..7"),
    "bold": flag("Sets the text in bold.", TEMPLATE),
    "italic": flag("Sets the text in italics.", TEMPLATE),
    "color": single("Of the text, and of icons that use currentColor."),
    "align": choice("Of text, an image, or boxes that leave room.", CHOICES["align"], TEMPLATE),
    "valign": choice("The same, from top to bottom.", CHOICES["valign"], TEMPLATE),
    "line_height": single("In multiples of the size; 1.2."),
    "letter_spacing": single("In multiples of the size; 0.05 suits capitals."),
    "outline": single("The color of a line around the letters."),
    "outline_width": single("Of the line around the letters; 0.4 mm."),
    "fit": choice("How an image fills the box.", CHOICES["fit"], TEMPLATE),
    "tile_size": single("With fit: tile, the width of one repeat; 15 mm."),
    "tint": single("Recolors the image."),
}
_BOX = {
    "text": single("Text, with **bold**, *italic*, :icon:, line breaks and {{ expressions }}."),
    "image": single("A picture's file, or one of the game's pieces: piece:cards/3."),
    "row": either("Boxes side by side.", *_BOXES),
    "column": either("Boxes one above another.", *_BOXES),
    "grid": either("Boxes that fill columns, row by row.", *_BOXES),
    "layers": either("Boxes over one another, each placed by at.", *_BOXES),
    "use": single("The name of another layout."),
    "style": single("The name of a style, whose keys this box takes unless it states its own."),
    "with": named("More names for this box and all in it."),
    "if": single("An expression; the box is left out when it is false."),
    "for": single("Repeats the box.", "seat in range(players)"),
}

BOX_DEFINITIONS = {"box": keyed(_BOX | _LOOK), "style": keyed(_LOOK)}
