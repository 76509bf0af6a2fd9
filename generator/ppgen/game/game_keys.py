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
    "format": Key("Always `1`. A game in a newer format is refused.", nested(enum([1])),
        required=True),
    "title": Key("The game's name."),
    "description": Key("One line, for the guide and `ppgen list`."),
    "players": Key("`4` or `2-5`. A build is for the most, unless `--players` says otherwise.",
        Parser(_player_range).offering("2-4")),
    "age": Key("The youngest age that it suits, for the guide and `game.age`.", Parser(_age)),
    "minutes": Key("How long a game takes, as `20` or `20-30`, for the guide and `game.minutes`.",
        Parser(_minutes)),
    "bring": Key("A list of what else play needs, for the guide.", LIST),
    "banner": Key(
        "A layout for the head of the guide: the page's width less its margins, and 34 mm high.",
        _LAYOUT),
    "values": Key(
        "Named numbers, text, lists and mappings that every layout and rules file can read. One "
        'may be worked out from `players` and those above it: `deal: "{{ 6 * players }}"`.',
        named()),
    "tables": Key("[Data that is only looked up](data.md#tables), as `game.tables.NAME`.",
        named({"type": ["string", "array", "object"]})),
    "version": Key("The edition, for `game.version`. `--game-version` overrides it."),
    "date": Key("Its date, for `game.date`, as it should print. `--date` overrides it."),
    "seed": Key("Any text or number. Another gives other [random results](expressions.md#chance)."),
    "colors": Key("Named colors, usable wherever a color is.", named(_STRING)),
    "dpi": Key("The pixels in an inch, for [lengths in `px`](layouts.md#following-a-template).",
        between(1, 10_000).offering(300)),
    "styles": Key(
        "Named sets of [box keys](layouts.md). The style `default` applies to every box. A style "
        "builds on the one that its own `style` names.",
        named(ref("style"))),
    "icons": Key("[Pictures and layouts](icons.md), to write as `:name:` in text.",
        named(either(_STRING, ref("icon_source")))),
    "language": Key("The code of the [language](languages.md) that the game is written in.",
        Parser(_language).offering("en", "de", "fr"), "en"),
    "direction": Key(
        "`rtl` mirrors rows, grids, lists, tables and columns, and binds rulebooks on the right.",
        one_of("ltr", "rtl"), "ltr"),
    "markup": Key(
        "The [markup](text.md) that text may hold: any of `html`, `spans`, `values`, `quotes`, "
        "`cells` and `lists`.", _MARKUP),
    "keywords": Key("[Words or phrases](text.md#keywords), and the style that each takes.",
        named(either(SINGLE, ref("keyword")))),
    "replace": Key("Plain [replacements](text.md#replacements), made before markup is read.",
        named(SINGLE)),
    "fonts": Key("The game's [own fonts](languages.md).", named(either(_STRING, ref("font")))),
    "components": Key("The things to print, by name. The name is also that of the PDF.",
        named(ref("component")), required=True),
    "sources": Key("Files that [`ppgen pull`](../recipes/sources.md) fetches, each with its link.",
        named(_STRING)),
    "translations": Key("Text in [other languages](languages.md).", named(ref("translation"))),
    "words": Key("The game's own spellings, which raise no [query](editorial.md).", LIST),
    "waive": Key("Warnings to [let pass](proofing.md), each with a reason.",
        nested(one_or_more(ref("waiver")))),
}

ANY_COMPONENT = {
    "size": Key(
        "A name, `63x88`, `2.5x3.5in`, or one length for a square, circle, hexagon (across the "
        "flats) or cube.", TEXT.offering(*CARDS, *PAPER_PARTS, "63x88")),
    "title": Key("Its name in the guide and the bookmarks."),
    "landscape": Key("Lays the size on its long side.", FLAG, "false"),
    "safe": Key("How far inside the trim content starts. A rulebook has 5 mm.", DISTANCE, "3"),
    "bleed": Key(
        "How far backgrounds run past the trim. A background picture is fitted to the trim plus "
        "this, so write `0` for art that has none. When `--bleed` or a vendor needs more, colors "
        "and patterns run on and pictures are mirrored at their edges; nothing within the trim "
        "moves.", Parser(_bleed), "1/8in"),
    "markup": Key("[Markup](text.md) for this component, besides the game's.", _MARKUP),
    "optional": Key("It gets its own PDF, and stays out of `print-and-play.pdf`.", FLAG, "false"),
    "starter": Key(
        "How many of its pieces `--starter` prints, from the first, as an expression. `0` leaves "
        "it out; by default, all are printed."),
}
PIECES = {
    "front": Key(
        'A layout\'s name, or a box written in place. `"{{ kind }}"` lets each row choose.',
        _LAYOUT),
    "back": Key("The same, for the other side.", _LAYOUT),
    "pages": Key("[A PDF or a folder of pictures](../recipes/outside-decks.md), in place of `front`.",
        nested(either(_STRING, ref("pages")))),
    "shape": Key(
        "`rectangle`, `rounded`, `circle` or `hexagon`; or one of the [other pieces](pieces.md): "
        "`cube`, `d4`, `d8`, `d10`, `d12`, `d20`, `standee`, `tuck-box`, `box`, `net`, `divider`, "
        "`dial`, `spinner`.", one_of(*SHAPES, *NETS, *IN_PARTS), "rectangle"),
    "cut": Key("[Any outline](pieces.md#any-outline) to cut along: SVG path data or an SVG file."),
    "fold": Key("`half` or `quad`, for a [board](pieces.md#boards).", one_of("half", "quad")),
    "radius": Key("The radius of the corners; 3 mm for `rounded`.", DISTANCE, "0"),
    "data": Key(
        'The rows: a list, a [file](data.md), a list of files, the name of a table, or a value '
        'such as `"{{ deck }}"`. Without it there is one piece.',
        nested({"type": ["string", "array", "object"]})),
    "combine": Key(
        "Columns whose every combination makes a row, the last varying fastest. Each is a list or "
        "an expression. With `data`, each row is combined.", named()),
    "where": Key("An expression; only the rows for which it is true are printed."),
    "sort": Key("A column, or a list of columns, to put the rows in order by. `-cost` descends.",
        LIST),
    "fields": Key("[Types and defaults](#fields) for columns.",
        named(either(enum(FIELD_TYPES), ref("field")))),
    "count": Key(
        "Copies of each row, as an expression: `players`. It multiplies the count column."),
    "count_column": Key("The column that gives the copies, or `none`.", TEXT.offering("none")),
    "hidden": Key("Its backs must be indistinguishable. `ppgen check` tests that.", FLAG, "false"),
    "two_sided": Key("Its back matters in play, so it is printed even with `--duplex none`.", FLAG,
        "false"),
    "at_least": Key("The number of pieces that play needs, as an expression."),
    "marks": Key(
        "Its cut marks when `--marks` is not given: `ticks`, `lines`, `crosses`, `faint` or "
        "`none`.", one_of("ticks", "lines", "crosses", "faint", "none"), "ticks"),
    "throwaway": Key(
        "It is written on and thrown away, so it takes plain paper and is never glued back to "
        "back.", FLAG, "false"),
    "tile": Key(
        "If it is larger than the paper, spread it over sheets that overlap by 10 mm, with joining "
        "marks, labels and a map.", FLAG, "false"),
}
_BOXES = ("tuck-box", "box")
NET = {
    "holds": Key(
        "The component, or list of them, that the box is sized for: the largest piece and the "
        "whole count, plus 1 mm of play.", LIST, kinds=_BOXES),
    "thickness": Key(
        "The thickness of one card: 0.32 mm, or 0.5 mm sleeved, and 0.32 mm more if `--duplex` has "
        "its back glued on. Measure 100 of yours for a snug box.", DISTANCE, kinds=_BOXES),
    "sleeved": Key("Makes the box 3 mm wider and higher.", FLAG, "false", _BOXES),
    "panels": Key("A list such as `[{name: lid, at: [0, 0], size: 40x30, tabs: [left]}]`.",
        nested(one_or_more(ref("panel"))), kinds=("net",)),
    "tab": Key("The layout of the tab, on both sides. Required.", _LAYOUT, kinds=("divider",)),
    "tab_height": Key("How far the tab stands above `size`.", DISTANCE, "9", ("divider",)),
    "positions": Key(
        "How many tabs fit side by side (3), or how many steps make a turn of the dial (10).",
        Parser(lambda text: whole_number(Cell(text), "positions")), kinds=("divider", "dial")),
    "cover": Key("The layout of the cover, which is otherwise blank.", _LAYOUT, kinds=("dial",)),
    "pointer": Key("The layout of the arrow, which is otherwise black.", _LAYOUT,
        kinds=("spinner",)),
}
READING = {
    "sheet": Key(
        "A sheet's name, in any letter case; it may be hidden. Without it, the first visible sheet "
        "that holds a table is read (`guessed-sheet`)."),
    "encoding": Key(
        "`cp1252`, `cp850`, `mac-roman`, `shift-jis` or another name that Python knows. Without "
        "it, the file is Unicode, or else in the likeliest code page (`guessed-encoding`).",
        TEXT.offering("utf-8", "cp1252", "cp850", "mac-roman", "shift-jis")),
    "delimiter": Key(
        "`comma`, `semicolon`, `tab`, `pipe`, or one character. Without it, a first line such as "
        "`sep=;` decides, or else the one of those four that gives even rows "
        "(`guessed-delimiter`).", TEXT.offering("comma", "semicolon", "tab", "pipe")),
    "header_row": Key(
        "The line or row of the column names, from 1. Without it, that is the first row below any "
        "titles (`guessed-header`).", Parser(lambda text: whole_number(Cell(text), "header_row"))),
    "columns": Key(
        'The names, for a file with no header; `""` skips a column. With `header_row`, they '
        "replace the header. Without it, a first row of numbers or picture files is data, and the "
        "columns are `column_1`, `column_2`… (`guessed-header`).", LIST),
    "groups": Key(
        "For YAML or JSON rows that stand in groups: the column that takes the group's name, for "
        "each level, as in `[faction]`. Without it, they are `group`, `group_2`… `[]` reads no "
        "groups (`guessed-groups`).", LIST),
    "decimal": Key(
        '`","` or `"."`. Without it, the sign is the one that the table\'s numbers use; `1,200` '
        "alone is a guess (`guessed-decimal`).", Parser(str, enum(",."))),
}
TABLE = {"data": PIECES["data"], "markup": ANY_COMPONENT["markup"], **READING}
RULEBOOK = {
    "rules": Key("The Markdown file, which makes this component a rulebook."),
    "cover": Key("A layout for the first page.", _LAYOUT),
    "back_cover": Key("A layout for the last page. Any blank pages go before it.", _LAYOUT),
    "columns": Key("`1`, `2` or `3` [columns](#columns) of text.",
        Parser(lambda text: choice(text, ("1", "2", "3")), enum([1, 2, 3, "1", "2", "3"])), "1"),
    "column_gap": Key("The space between them.", DISTANCE, "6"),
    "heads": Key(
        "Running heads: `true` for the game's title and the chapter's on facing pages, or a "
        "layout 6 mm high.", nested(either({"type": "boolean"}, _STRING, ref("box")))),
    "page_references": Key(
        "Links to headings print their pages, and the reading copy has links and bookmarks. It is "
        "on in a book with `\\toc`, `\\index`, `columns`, `heads` or `back_cover`.", FLAG),
    "page": Key("A layout drawn beneath the text of every other page.", _LAYOUT),
    "page_numbers": Key("Numbers the pages, at the outer foot.", FLAG, "true"),
    "binding": Key("`right` for a book that is read from right to left.", one_of("left", "right"),
        "left"),
}
DECK = ANY_COMPONENT | PIECES | NET | READING
COMPONENT = DECK | RULEBOOK | {
    "columns": Key("The names of a data file's columns, or the number of a rulebook's.", LIST)}

PAGES = {
    "file": Key("A PDF, a picture, or a folder of them.", required=True),
    "range": Key("Just these pages or pictures, as in `1-3,7,9-`."),
    "trim": Key("The bleed on each edge, or `box` for all outside the PDF's TrimBox.",
        Parser(lambda text: text if text == "box" else distance(text)), "box"),
    "crop": Key("Lets a picture of another shape fill the piece.", FLAG, "false"),
    "back": Key("One back, or a folder or PDF with one for each piece."),
    "back_pages": Key(
        "Which pages are backs: `even`, `odd`, `first`, `last`, `after`, `reversed` or `none`; on "
        "sheets also `beside`, `below` or `fold`.",
        one_of("even", "odd", "first", "last", "after", "reversed", "beside", "below", "fold",
            "none")),
    "copies": Key("So many of each, a file that lists the counts, or `none`.",
        Parser(lambda text: text if text == "none" else str(whole_number(Cell(text), "copies")))),
    "grid": Key("Takes sheets of cards apart: `auto`, or columns and rows, as in `3x3`."),
    "grid_start": Key("The first card's top left corner, as `[x, y]`.", LIST),
    "grid_gap": Key("The space between cards, as `[x, y]`.", LIST),
    "grid_flip": Key("The edge that the sheets turn over: `side`, `top` or `none`.",
        one_of("side", "top", "none")),
}
FIELD = {
    "type": Key(
        "`text` (never taken for a number, and true unless blank), `number`, `boolean`, `list` "
        "(split at commas, semicolons and line breaks), `color` or `image`.", one_of(*FIELD_TYPES),
        "text"),
    "default": Key(
        'What a blank cell, or a missing column, stands for. It may read the row: `"art/{{ name '
        '}}.png"`.', nested({})),
    "required": Key(
        "`true`: a blank cell is an error. `false`, for an `image`: a missing file is a warning, "
        "and the cell is blank.", FLAG),
    "choices": Key("The values allowed.", LIST),
}
ICON_SOURCE = {
    "use": Key("A layout's name, or a box written in place. In `:name(3):` it reads `value`.",
        nested(either(_STRING, ref("box")))),
    "folder": Key("A folder of pictures. Each is `:name-stem:`, or `:stem:` if the name is `*`."),
    "set": Key("A set in Iconify's JSON format, whose icons are named likewise."),
    "credit": Key("Its line in `game.credits`, in place of a set's own."),
}
KEYWORD = {
    "style": Key("A style or a color. Without it, the keyword is bold."),
    "reminder": Key("What it means, for boxes that have `reminders: true`."),
}
FONT = {
    "regular": Key("A TTF, OTF or WOFF file.", required=True),
    "bold": Key("Without it, bold comes from a variable font's weight axis, or else is thickened."),
    "italic": Key("Without it, italic comes from a variable font's axis, or else is slanted."),
    "bold_italic": Key("The file for bold italic, likewise."),
    "weight": Key("For a variable font: the weight of its regular.", between(1, 1000), "400"),
}
PANEL = {
    "name": Key("Its name, for `panel.name`."),
    "at": Key("Its top left corner, as `[x, y]`.", LIST, required=True),
    "size": Key("Its size as it lies in the net.", required=True),
    "rotate": Key("Turns its content by 90, 180 or 270 degrees.",
        Parser(lambda text: int(choice(text, _TURNS)), enum(map(int, _TURNS))), "0"),
    "tabs": Key("The sides that carry a glue tab.", nested(one_or_more(enum(SIDES)))),
}
TRANSLATION = {
    "title": Key("The game's name in this language."),
    "description": Key("Its description in this language."),
    "bring": Key("What else play needs, in this language.", LIST),
    "values": Key(
        "The values that differ. A mapping need only state the parts that do; a list has as many "
        "items as its original.", named()),
    "text": Key("Each text written in a layout, or component title, and what replaces it.",
        named(SINGLE)),
}
WAIVER = {
    "code": Key("The warning's code. Errors cannot be waived.",
        _TRIMMED.offering("small-text", "low-contrast", "duplicate-piece"), required=True),
    "reason": Key("Why it may pass. The proof prints this beside the warning.", _TRIMMED,
        required=True),
    "component": Key("Only in this component; by default, in all.", _TRIMMED),
    "piece": Key(
        "Only on the piece of this name (`page 3` in a rulebook); by default, on all. Of a pair "
        "that look alike, name either.", _TRIMMED),
}
