"""The keys of game.yaml. Those of a box are in `look` and `nodes`."""

import re

from ppgen.expr.values import Cell, whole_number
from ppgen.game.keys import Key
from ppgen.game.look import SHAPES, SIDES
from ppgen.game.parsers import (
    DISTANCE,
    FLAG,
    LIST,
    SINGLE,
    TEXT,
    Parser,
    between,
    choice,
    distance,
    either,
    enum,
    named,
    nested,
    one_of,
    one_or_more,
    ref,
)
from ppgen.model import limits
from ppgen.model.problems import BadValue, quoted
from ppgen.model.units import CARDS, PAPER_PARTS

DICE = ("d4", "d8", "d10", "d12", "d20")
NETS = ("cube", *DICE, "standee", "tuck-box", "box", "net")
IN_PARTS = ("divider", "dial", "spinner")
# Flat pieces whose bleed and safe area follow their outline. One with a `cut` has the last shape.
OUTLINED = (*IN_PARTS, "cut")
MARKUP = ("html", "spans", "values", "quotes", "cells", "lists")
FIELD_TYPES = ("text", "number", "boolean", "list", "color", "image")


def _player_range(text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})(?:\s*(?:-|–|\.\.|to)\s*(\d{1,9}))?", text.strip())
    least, most = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= least <= most:
        raise BadValue(f"{quoted(text)} is not a number of players", "write 4, or 2-5")
    if most > limits.PLAYERS:
        raise limits.exceeded("the game", limits.PLAYERS, "players")
    return range(least, most + 1)


def _age(text: str) -> int:
    if not (match := re.fullmatch(r"([1-9][0-9]?)\+?", text.strip())):
        raise BadValue(f"{quoted(text)} is not an age", "write the youngest, such as 8")
    return int(match[1])


def _minutes(text: str) -> str:
    match = re.fullmatch(r"([1-9][0-9]{0,3})(?:\s*(?:-|–|\.\.|to)\s*([0-9]{1,4}))?", text.strip())
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise BadValue(f"{quoted(text)} is not a number of minutes", "write 20, or 20-30")
    return "–".join(filter(None, match.groups()))


def _bleed(text: str) -> float:
    if (bleed := distance(text)) > 25:
        raise BadValue(f"a bleed of {quoted(text)} is too wide", "use 25 mm or less")
    return bleed


def _language(text: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{2,8})*", text.strip()):
        raise BadValue(f"{quoted(text)} is not a language's code", "write one such as de or pt-BR")
    return text.strip()


_MARKUP = nested(one_or_more(enum(MARKUP)))
_STRING = {"type": "string"}
_LAYOUT = nested(either(_STRING, ref("box")))
_TRIMMED = Parser(str.strip)
_TURNS = ("0", "90", "180", "270")

# fmt: off
GAME = {
    "format": Key(
        "The version of the file format, which is always `1`. ppgen refuses a game in a newer "
        "format.", nested(enum([1])), required=True),
    "title": Key("The game's name, as the guide prints it."),
    "description": Key("One line about the game. The guide and `ppgen list` show it."),
    "players": Key(
        "How many can play, as `4` or `2-5`. A build is for the most players, unless `--players` "
        "gives another number.", Parser(_player_range).offering("2-4")),
    "age": Key(
        "The youngest age that the game suits. The guide prints it, and layouts read it as "
        "`game.age`.", Parser(_age)),
    "minutes": Key(
        "How long a game takes, as `20` or `20-30`. The guide prints it, and layouts read it as "
        "`game.minutes`.", Parser(_minutes)),
    "bring": Key(
        "What players need besides the printed pieces, as in `[A pencil, Two dice]`. The guide "
        "lists these things.", LIST),
    "banner": Key(
        "A layout to draw at the top of the guide. It is 34 mm high, and as wide as the page "
        "within its margins.", _LAYOUT),
    "values": Key(
        "[Named numbers, text, lists and mappings](#values) that every layout and rules file can "
        "read.", named()),
    "tables": Key("[Data that layouts look things up in](data.md#tables), as `game.tables.NAME`.",
        named({"type": ["string", "array", "object"]})),
    "version": Key(
        "The game's edition, which layouts read as `game.version`. `--game-version` overrides "
        "it."),
    "date": Key(
        "The edition's date, written as it should print. Layouts read it as `game.date`, and "
        "`--date` overrides it."),
    "seed": Key(
        "Any text or number. Change it to get other [random results](expressions.md#chance)."),
    "colors": Key("Your own names for colors. Such a name works wherever a color does.",
        named(_STRING)),
    "dpi": Key(
        "How many pixels make an inch, for [lengths in `px`](layouts.md#following-a-template).",
        between(1, 10_000).offering(300)),
    "styles": Key("[Named sets of box keys](#styles), which a box takes with `style: NAME`.",
        named(ref("style"))),
    "icons": Key("[Pictures and layouts](icons.md) that you can put in text by writing `:name:`.",
        named(either(_STRING, ref("icon_source")))),
    "language": Key("The code of the [language](languages.md) that the game is written in.",
        Parser(_language).offering("en", "de", "fr"), "en"),
    "direction": Key(
        "Write `rtl` for a game that is read from right to left. ppgen then mirrors rows, grids, "
        "lists, tables and columns, and binds rulebooks on the right.", one_of("ltr", "rtl"),
        "ltr"),
    "markup": Key(
        "The extra kinds of [markup](text.md) that the game's text may use. List any of `html`, "
        "`spans`, `values`, `quotes`, `cells` and `lists`.", _MARKUP),
    "keywords": Key(
        "[Words or phrases](text.md#keywords) that print in a style of their own wherever they "
        "appear.", named(either(SINGLE, ref("keyword")))),
    "replace": Key(
        "Pieces of text, each with its [replacement](text.md#replacements). ppgen replaces them "
        "before it reads any markup.", named(SINGLE)),
    "fonts": Key(
        "The game's [own fonts](languages.md), each under the name that layouts use for it.",
        named(either(_STRING, ref("font")))),
    "components": Key(
        "The [things to print](#components), each under its name. That name is also the name of "
        "its PDF.", named(ref("component")), required=True),
    "sources": Key(
        "The files that [`ppgen pull`](../recipes/sources.md) downloads, each with its link.",
        named(_STRING)),
    "translations": Key(
        "The game's text in [other languages](languages.md), under each language's code.",
        named(ref("translation"))),
    "words": Key(
        "A list of the game's own words, which the [spelling check](editorial.md) accepts.", LIST),
    "waive": Key("A list of [warnings that you accept](proofing.md#waivers), each with a reason.",
        nested(one_or_more(ref("waiver")))),
}

ANY_COMPONENT = {
    "size": Key(
        "The finished size: a [name](#sizes) such as `poker`, or a width and height such as "
        "`63x88` or `2.5x3.5in`. One length is enough for a square, circle, hexagon or cube.",
        TEXT.offering(*CARDS, *PAPER_PARTS, "63x88")),
    "title": Key("What the guide and the PDF's bookmarks call this component."),
    "landscape": Key("`true` turns the size so that the piece is wider than it is high.", FLAG,
        "false"),
    "safe": Key("How far inside the cut the content starts. A rulebook's default is 5 mm.",
        DISTANCE, "3"),
    "bleed": Key(
        "How far backgrounds [run past the cut](#bleed). Write `0` if your background pictures "
        "have no bleed.", Parser(_bleed), "1/8in"),
    "markup": Key(
        "Kinds of [markup](text.md) that this component may use, besides those that the game "
        "lists.", _MARKUP),
    "optional": Key(
        "`true` leaves the component out of `print-and-play.pdf`. It still gets a PDF of its "
        "own.", FLAG, "false"),
    "starter": Key(
        "How many pieces `--starter` prints, counted from the first. It may be an expression, "
        "and `0` leaves the component out. By default, all are printed."),
}
PIECES = {
    "front": Key(
        "The layout of the front: a layout's name, or a box written in place. With `\"{{ kind "
        '}}"`, each row names its layout in the column `kind`.', _LAYOUT),
    "back": Key("The layout of the back, written in the same way as `front`.", _LAYOUT),
    "pages": Key(
        "[A PDF or a folder of pictures](../recipes/outside-decks.md) that holds finished "
        "pieces. It takes the place of `front`.", nested(either(_STRING, ref("pages")))),
    "shape": Key(
        "A flat piece is `rectangle`, `rounded`, `circle` or `hexagon`. The [other "
        "pieces](pieces.md) are `cube`, `d4`, `d8`, `d10`, `d12`, `d20`, `standee`, `tuck-box`, "
        "`box`, `net`, `divider`, `dial` and `spinner`.", one_of(*SHAPES, *NETS, *IN_PARTS),
        "rectangle"),
    "cut": Key(
        "[An outline of your own](pieces.md#any-outline) to cut along, as SVG path data or an "
        "SVG file."),
    "fold": Key(
        "How a [board](pieces.md#boards) folds: `half` folds it in two, and `quad` in four.",
        one_of("half", "quad")),
    "radius": Key("The radius of the corners. With `shape: rounded`, the default is 3 mm.",
        DISTANCE, "0"),
    "data": Key(
        "The rows, each of which makes a piece. Give a list of rows, a [file](data.md), a list "
        'of files, the name of a table, or a value such as `"{{ deck }}"`. Without `data` or '
        "`combine`, there is one piece.", nested({"type": ["string", "array", "object"]})),
    "combine": Key(
        "Makes a row for [every combination](#combinations) of some lists, such as suits and "
        "ranks.", named()),
    "where": Key("A condition, such as `cost < 5`. Only the rows that meet it are printed."),
    "sort": Key(
        "The column, or list of columns, that puts the rows in order. A minus sign, as in "
        "`-cost`, puts the highest first.", LIST),
    "fields": Key("[Types, defaults and allowed values](#fields) for the columns.",
        named(either(enum(FIELD_TYPES), ref("field")))),
    "count": Key(
        "How many [copies](#rows-and-copies) of each row to print, as a number or an expression "
        "such as `players`. It multiplies the count column."),
    "count_column": Key(
        "The column that gives each row's number of copies. Write `none` if no column does.",
        TEXT.offering("none")),
    "hidden": Key(
        "`true` says that players must not be able to tell the pieces apart by their backs. "
        "`ppgen check` warns if the backs differ.", FLAG, "false"),
    "two_sided": Key(
        "`true` says that the back matters in play, so it is printed even with `--duplex none`.",
        FLAG, "false"),
    "at_least": Key(
        "How many pieces play needs, as a number or an expression. ppgen warns if there are "
        "fewer."),
    "marks": Key(
        "The cut marks to draw when `--marks` is not given: `ticks`, `lines`, `crosses`, `faint` "
        "or `none`.", one_of("ticks", "lines", "crosses", "faint", "none"), "ticks"),
    "throwaway": Key(
        "`true` is for sheets that are written on and thrown away, such as score sheets. They "
        "take plain paper, and are never glued back to back.", FLAG, "false"),
    "tile": Key(
        "`true` spreads a piece that is larger than the paper over several sheets. They overlap "
        "by 10 mm, and come with joining marks, labels and a map.", FLAG, "false"),
}
_BOXES = ("tuck-box", "box")
NET = {
    "holds": Key(
        "The component, or list of components, that goes in the box. The box is sized for the "
        "largest piece and the whole count, with 1 mm to spare.", LIST, kinds=_BOXES),
    "thickness": Key(
        "The thickness of one card. For a snug box, measure 100 of yours and divide. The default "
        "is 0.32 mm, or 0.5 mm in a sleeve, plus 0.32 mm if the `--duplex` mode has you glue the "
        "backs on.", DISTANCE, kinds=_BOXES),
    "sleeved": Key("`true` makes the box 3 mm wider and higher, for cards in sleeves.", FLAG,
        "false", _BOXES),
    "panels": Key(
        "The flat sides of the net, as a list such as `[{name: lid, at: [0, 0], size: 40x30, "
        "tabs: [left]}]`.", nested(one_or_more(ref("panel"))), kinds=("net",)),
    "tab": Key("The layout of the tab, which is printed on both sides. A divider must have one.",
        _LAYOUT, kinds=("divider",)),
    "tab_height": Key("How far the tab stands above the divider's `size`.", DISTANCE, "9",
        ("divider",)),
    "positions": Key(
        "For a divider, how many tabs fit side by side; the default is 3. For a dial, how many "
        "steps make a full turn; the default is 10.",
        Parser(lambda text: whole_number(Cell(text), "positions")), kinds=("divider", "dial")),
    "cover": Key("The layout of the dial's cover. Without it, the cover is blank.", _LAYOUT,
        kinds=("dial",)),
    "pointer": Key("The layout of the spinner's arrow. Without it, the arrow is black.", _LAYOUT,
        kinds=("spinner",)),
}
READING = {
    "sheet": Key(
        "The name of the workbook's sheet to read, in any letter case. It may be a hidden sheet."),
    "encoding": Key(
        "The encoding of a text file: `utf-8`, `cp1252`, `cp850`, `mac-roman`, `shift-jis`, or "
        "another name that Python knows.",
        TEXT.offering("utf-8", "cp1252", "cp850", "mac-roman", "shift-jis")),
    "delimiter": Key(
        "What separates the cells of a text file: `comma`, `semicolon`, `tab`, `pipe`, or any "
        "one character.", TEXT.offering("comma", "semicolon", "tab", "pipe")),
    "header_row": Key("The number of the row that holds the column names. The first row is 1.",
        Parser(lambda text: whole_number(Cell(text), "header_row"))),
    "columns": Key(
        'The column names, for a file that has no header. The name `""` skips a column. If you '
        "also give `header_row`, these names replace the ones in that row.", LIST),
    "groups": Key(
        "Column names for the [groups](#groups) in a YAML or JSON file, one for each level, as "
        "in `[faction]`. `[]` says that the file has no groups.", LIST),
    "decimal": Key("The decimal sign of the file's numbers: `\",\"` or `\".\"`.",
        Parser(str, enum(",."))),
}
TABLE = {"data": PIECES["data"], "markup": ANY_COMPONENT["markup"], **READING}
RULEBOOK = {
    "rules": Key(
        "The Markdown file that holds the rules. This key makes the component a rulebook."),
    "cover": Key("The layout of the first page.", _LAYOUT),
    "back_cover": Key("The layout of the last page. Any blank pages go before it.", _LAYOUT),
    "columns": Key("How many [columns](#columns) of text a page has: `1`, `2` or `3`.",
        Parser(lambda text: choice(text, ("1", "2", "3")), enum([1, 2, 3, "1", "2", "3"])), "1"),
    "column_gap": Key("The space between the columns.", DISTANCE, "6"),
    "heads": Key(
        "Adds a line at the top of each page. `true` prints the game's title and the chapter's "
        "title on facing pages. You can also give a layout, which is 6 mm high.",
        nested(either({"type": "boolean"}, _STRING, ref("box")))),
    "page_references": Key(
        "`true` prints a page number after each link to a heading, and gives the rulebook's own "
        "PDF links and bookmarks. It is on by default in a book with `\\toc`, `\\index`, "
        "`columns`, `heads` or `back_cover`.", FLAG),
    "page": Key("A layout that is drawn beneath the text, on every page but the covers.", _LAYOUT),
    "page_numbers": Key("Prints each page's number in its outer bottom corner.", FLAG, "true"),
    "binding": Key(
        "The side that the spine is on. Write `right` for a book that is read from right to "
        "left.", one_of("left", "right"), "left"),
}
DECK = ANY_COMPONENT | PIECES | NET | READING
COMPONENT = DECK | RULEBOOK | {
    "columns": Key("The names of a data file's columns, or how many columns a rulebook has.", LIST)}

PAGES = {
    "file": Key("The PDF, picture or folder that holds the pieces.", required=True),
    "range": Key("The pages or pictures to use, as in `1-3,7,9-`. By default, all are used."),
    "trim": Key(
        "How much bleed the files have on each edge. `box` takes the finished size from the "
        "PDF's TrimBox.", Parser(lambda text: text if text == "box" else distance(text)), "box"),
    "crop": Key(
        "`true` lets a picture of another shape fill the piece, and cuts off what is left over.",
        FLAG, "false"),
    "back": Key(
        "A file with one back for all the pieces, or a folder or PDF with a back for each."),
    "back_pages": Key(
        "Says which pages are backs: `even`, `odd`, `first`, `last`, `after`, `reversed` or "
        "`none`. For sheets of cards, it can also be `beside`, `below` or `fold`.",
        one_of("even", "odd", "first", "last", "after", "reversed", "beside", "below", "fold",
            "none")),
    "copies": Key(
        "How many of each piece to print, or a file that lists the counts. `none` ignores counts "
        "in the files' names.",
        Parser(lambda text: text if text == "none" else str(whole_number(Cell(text), "copies")))),
    "grid": Key("Takes sheets of cards apart. Write `auto`, or the columns and rows, as in `3x3`."),
    "grid_start": Key("Where the top left corner of a sheet's first card is, as `[x, y]`.", LIST),
    "grid_gap": Key("The space between the cards on a sheet, as `[across, down]`.", LIST),
    "grid_flip": Key(
        "How a sheet turns over to show its backs: `side` for sideways, `top` for head over "
        "heels, or `none` if each back has the same place as its front.",
        one_of("side", "top", "none")),
}
FIELD = {
    "type": Key("What the column holds: `text`, `number`, `boolean`, `list`, `color` or `image`.",
        one_of(*FIELD_TYPES), "text"),
    "default": Key(
        "The value to use when a cell is blank or the column is missing. It may read the row's "
        'other cells, as in `"art/{{ name }}.png"`.', nested({})),
    "required": Key(
        "`true` makes a blank cell an error. For an `image`, `false` makes a missing file only a "
        "warning, and the cell then counts as blank.", FLAG),
    "choices": Key("A list of the values that a cell may have. Any other value is an error.", LIST),
}
ICON_SOURCE = {
    "use": Key(
        "A layout to draw as the icon: its name, or a box written in place. When the text says "
        "`:name(3):`, the layout reads the 3 as `value`.", nested(either(_STRING, ref("box")))),
    "folder": Key(
        "A folder of pictures, each of which becomes an icon. Under the name `gem`, the file "
        "`red.png` is `:gem-red:`. Under the name `*`, it is `:red:`."),
    "set": Key(
        "A file of icons in Iconify's JSON format. They are named in the same way as those of a "
        "folder."),
    "credit": Key(
        "The line that `game.credits` prints for these icons. It replaces the credit that a set "
        "states itself."),
}
KEYWORD = {
    "style": Key("The style or color that the keyword prints in. Without it, the keyword is bold."),
    "reminder": Key(
        "A short explanation of the keyword. It is printed in boxes that have `reminders: true`."),
}
FONT = {
    "regular": Key("The file of the regular font, in TTF, OTF or WOFF format.", required=True),
    "bold": Key(
        "The file of the bold font. Without it, ppgen uses a variable font's weight axis, or "
        "else thickens the regular letters."),
    "italic": Key(
        "The file of the italic font. Without it, ppgen uses a variable font's axis, or else "
        "slants the regular letters."),
    "bold_italic": Key(
        "The file of the bold italic font. Without it, ppgen makes one in the same ways."),
    "weight": Key("The weight that a variable font has in regular text, from 1 to 1000.",
        between(1, 1000), "400"),
}
PANEL = {
    "name": Key("The panel's name, which the layout reads as `panel.name`."),
    "at": Key("Where the panel's top left corner is, as `[x, y]`.", LIST, required=True),
    "size": Key("The panel's width and height, as it lies flat in the net.", required=True),
    "rotate": Key("Turns the panel's content by 90, 180 or 270 degrees.",
        Parser(lambda text: int(choice(text, _TURNS)), enum(map(int, _TURNS))), "0"),
    "tabs": Key("The sides of the panel that have a glue tab.", nested(one_or_more(enum(SIDES)))),
}
TRANSLATION = {
    "title": Key("The game's name in this language."),
    "description": Key("The game's description in this language."),
    "bring": Key("What players need besides the printed pieces, in this language.", LIST),
    "values": Key(
        "The game's `values` in this language. Give only the values, or the parts of a mapping, "
        "that differ. A list must have as many items as the original.", named()),
    "text": Key(
        "The texts that are written in layouts, and the titles of components, each with its "
        "translation.", named(SINGLE)),
}
WAIVER = {
    "code": Key("The code of the warning, such as `small-text`. An error cannot be waived.",
        _TRIMMED.offering("small-text", "low-contrast", "duplicate-piece"), required=True),
    "reason": Key("Why the warning is acceptable. The proof prints this beside the warning.",
        _TRIMMED, required=True),
    "component": Key("Limits the waiver to this component.", _TRIMMED),
    "piece": Key(
        "Limits the waiver to the piece of this name, or to a rulebook's page, as in `page 3`. "
        "For a warning about two pieces that look alike, name either.", _TRIMMED),
}
