"""The schema of game.yaml."""

from ppgen.game import keys
from ppgen.game.components import NETS
from ppgen.game.look import SHAPES, SIDES
from ppgen.game.schema.parts import (
    SINGLE,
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

_SIZES = (
    "poker", "euro-poker", "bridge", "mini", "mini-us", "mini-euro", "euro", "tarot", "square",
    "jumbo", "quarter-page", "half-page", "page", "63x88",
)  # fmt: skip


def _layout(description: str) -> Schema:
    return either(f"{description}: a layout's name, or a box.", {"type": "string"}, ref("box"))


_COMPONENT = {
    "title": single("Its name in the guide and the bookmarks."),
    "size": single("A name, 63x88, 2.5x3.5in, or one length for a square or circle.", *_SIZES),
    "landscape": flag("Lays the size on its long side."),
    "safe": single("How far inside the trim content starts: 3 mm, or 5 mm for a rulebook."),
    "bleed": single("How far backgrounds run past the trim: 1/8 in."),
    "optional": flag("It gets its own PDF, and stays out of print-and-play.pdf."),
    "front": _layout("The front of each piece"),
    "back": _layout("The back of each piece"),
    "shape": choice("The outline of each piece, or the net that it folds from.", SHAPES + NETS),
    "radius": single("Of the corners; 3 mm for rounded."),
    "data": {
        "description": "The rows: a list, a data file, or a value such as {{ deck }}.",
        "type": ["string", "array", "object"],
    },
    "combine": named("Columns whose every combination makes a row: lists, or expressions."),
    "fields": named(
        "Types and defaults for columns.",
        {"anyOf": [{"enum": [*keys.FIELD_TYPES]}, ref("field")]},
    ),
    "count": single("Copies of each row, as an expression. It multiplies the count column."),
    "count_column": single("The column that gives the copies, or none.", "none"),
    "hidden": flag("Its backs must be indistinguishable."),
    "two_sided": flag("Its back matters in play, so it is printed even with --duplex none."),
    "at_least": single("The number of pieces that play needs, as an expression."),
    "tile": flag("Spreads a piece that is larger than the paper over several sheets."),
    "marks": choice("Its cut marks when --marks is not given.", keys.MARKS),
    "panels": several("The panels of shape: net.", ref("panel")),
    "holds": several("The deck that a tuck box is sized for."),
    "thickness": single("Of one card in a tuck box: 0.32 mm, or 0.5 mm sleeved."),
    "sleeved": flag("Makes a tuck box 3 mm wider and higher."),
    "sheet": single("The workbook's sheet to read."),
    "encoding": single("Of the data file.", "utf-8", "cp1252", "cp850", "mac-roman", "shift-jis"),
    "delimiter": single(
        "Between cells: a name, or one character.", "comma", "semicolon", "tab", "pipe"
    ),
    "header_row": single("The line or row of the column names, from 1."),
    "columns": several('The names of the columns, for a file with no header; "" skips one.'),
    "decimal": choice("The decimal sign of the data's numbers.", (",", ".")),
    "rules": single("A Markdown file, which makes this component a rulebook."),
    "cover": _layout("A rulebook's first page"),
    "page": _layout("What is drawn beneath a rulebook's text"),
    "page_numbers": flag("false leaves a rulebook's page numbers out."),
    "binding": choice("right for a book that is read from right to left.", ("left", "right")),
}
_FIELD = {
    "type": choice("What the cells hold.", keys.FIELD_TYPES),
    "default": {
        "description": "What a blank cell or a missing column stands for. It may read the row."
    },
    "required": flag("true: a blank cell is an error. false: a missing image is only a warning."),
    "choices": several("The values allowed."),
}
_FONT = {
    "regular": single("A TTF, OTF or WOFF file."),
    "bold": single("The file of the bold style."),
    "italic": single("The file of the italic style."),
    "bold_italic": single("The file of the bold italic style."),
    "weight": single("The regular weight of a variable font; 400."),
}
_PANEL = {
    "name": single("For panel.name."),
    "at": several("Its top left corner: [x, y]."),
    "size": single("Its size as it lies in the net."),
    "rotate": choice("Turns its content.", (0, 90, 180, 270)),
    "tabs": several("The sides that carry a glue tab.", {"enum": [*SIDES]}),
}
_TRANSLATION = {
    "title": single("The game's name in this language."),
    "description": single("Its description in this language."),
    "bring": several("What else play needs, in this language."),
    "values": named("The values that differ in this language."),
    "text": named("Each text of the layouts, and its translation.", SINGLE),
}
_WAIVER = {
    "code": single("The warning's code.", "small-text", "low-contrast", "duplicate-piece"),
    "reason": single("Why the warning may pass."),
    "component": single("Only for this component."),
    "piece": single("Only for the piece of this name."),
}
_GAME = {
    "format": choice("The version of the game format.", (1,)),
    "title": single("The game's name."),
    "description": single("One line, for the guide."),
    "players": single("A number or a range. A build is for the most.", "2-4"),
    "bring": several("What else play needs, for the guide."),
    "banner": _layout("The head of the guide"),
    "values": named("Named numbers, text, lists and mappings for layouts and rules to read."),
    "colors": named("Named colors, usable wherever a color is.", {"type": "string"}),
    "styles": named("Named sets of box keys. default applies to every box.", ref("style")),
    "icons": named("Names for image files, to write as :name: in text.", {"type": "string"}),
    "fonts": named("The game's own fonts.", {"anyOf": [{"type": "string"}, ref("font")]}),
    "components": named("The things to print, by name.", ref("component")),
    "translations": named("Text in other languages, by language code.", ref("translation")),
    "waive": several("Warnings to let pass, each with a reason.", ref("waiver")),
}

GAME = keyed(_GAME, "format", "components")
GAME_DEFINITIONS = {
    "component": keyed(_COMPONENT),
    "field": keyed(_FIELD),
    "font": keyed(_FONT, "regular"),
    "panel": keyed(_PANEL, "at", "size"),
    "translation": keyed(_TRANSLATION),
    "waiver": keyed(_WAIVER, "code", "reason"),
}
