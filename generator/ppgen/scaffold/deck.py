"""One table as a deck: an expression for each part of its cards, and the values that those read."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from string import ascii_uppercase

from ppgen.expr.values import as_number
from ppgen.model.paint import parse_color
from ppgen.model.problems import Place, Problems, error, plural, quoted
from ppgen.model.span import ICON
from ppgen.scaffold.boxes import shown
from ppgen.scaffold.colors import COLORS, NEW_KIND, ink_of
from ppgen.scaffold.columns import WIDE, ColumnSample, sample
from ppgen.scaffold.draft import literal, reference, scalar, spaced, unprintable, wording
from ppgen.scaffold.habits import doubt_answer, doubt_dittos, first_choice
from ppgen.scaffold.markup import MarkupKeys, markup_for
from ppgen.scaffold.names import likelihood
from ppgen.scaffold.nested import marked_choices, nested_template, right_choices
from ppgen.scaffold.pictures import FileNaming, PictureFinder, Whole
from ppgen.scaffold.reading import Reading
from ppgen.scaffold.roles import MOST_COPIES, Role, RoleFinder
from ppgen.scaffold.signs import kind_column
from ppgen.text.unicode import CJK_HINT, is_cjk

_PICTURES = ("image", "emblem", "back image")
_UNPRINTED = ("count", "color", *_PICTURES)
_OF_FINISHED_CARDS = {"title", "id", "count", "image", "back image"}
_INITIALS = re.compile(r"[a-z]{2}|[b-df-hj-np-tv-z]{3}|atk|def|dex|con|int|wis|cha")
_NO_GLYPH = "[?]"
_MOST_STRAYS = 12
_MOST_TOLD = 10  # of a column's pictures; check lists them all


@dataclass
class Deck:
    """`values`, `fields` and `icons` go into game.yaml; the first two as lines of YAML."""

    name: str
    reading: Reading
    roles: dict[str, Role]
    left_out: dict[str, str]
    prefix: str  # of its values' names
    accent: str  # an expression, or a color
    ink: str = ""  # an expression, if the lettering on the accent is not always white
    colored_by: str = ""
    crop: bool = False
    doubtful_count: bool = False
    answer: str = ""  # a template for the back, if the right choices are marked
    first_choice: int | None = None  # 0 or 1, if answers are positions in a list of choices
    whole: Whole | None = None  # if its pictures are finished cards
    markup: MarkupKeys = field(default_factory=MarkupKeys)
    texts: dict[str, str] = field(default_factory=dict)  # by column, the expression that prints it
    pictures: dict[str, str] = field(default_factory=dict)  # and the one that names its file
    nested: dict[str, str] = field(default_factory=dict)  # the template of a nested column
    values: list[str] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    icons: dict[str, str] = field(default_factory=dict)
    fonts: dict[str, str] = field(default_factory=dict)  # the file that has each character

    def columns(self, role: Role) -> list[str]:
        if role == "image" and role not in self.roles.values():  # files named after the cards
            return [key for key in self.pictures if self.roles[key] == "title"]
        return [key for key, found in self.roles.items() if found == role]

    def in_use(self, role: Role) -> list[str]:
        """Without the blank columns, which must not sway the design."""
        return [column for column in self.columns(role) if any(self.reading.cells(column))]

    def samples(self, *roles: Role) -> list[ColumnSample]:
        return [sample(self.reading, column) for role in roles for column in self.in_use(role)]

    @property
    def is_quiz(self) -> bool:
        """Whether its list holds the choices of a question."""
        asks = any(column.asks for column in self.samples("text"))
        return asks or bool(
            self.in_use("back") and self.in_use("text") and not self.in_use("title")
        )

    @property
    def letters(self) -> str:
        """Those of its choices: their own, if single letters head them in any alphabet."""
        own = "".join(self.heading(column) for column in self.columns("list"))
        is_own = own.isalpha() and len(own) == len(self.columns("list")) > 1
        return own.upper() if is_own else ascii_uppercase

    def heading(self, column: str) -> str:
        return self.reading.table.headings[column]

    def label(self, column: str) -> str:
        """What to print beside the column's value; nothing if the data does not name it."""
        if not self.reading.headed or re.fullmatch(r"column_\d+", column):
            return ""
        heading = self.heading(column).removesuffix("_code")
        if self.columns("back")[1:]:  # History Q, History A
            heading = re.sub(r"(?i)[ _](q|a|question|answer)$", "", heading)
        label = wording(spaced(heading), self.fonts)
        if sum(likelihood(key, "ability") for key in self.roles) > 4:
            label = label[:3].lower() if likelihood(column, "ability") else label
        if _INITIALS.fullmatch(label) and re.search(r"\d", "".join(self.reading.cells(column))):
            return label.upper()
        return label[:1].upper() + label[1:]

    def declare(self, name: str, comment: str, value: str | dict[str, str]) -> str:
        """Adds to the game's values, and gives the expression that reads the new one."""
        name = self.prefix + name
        while any(line.startswith(f"{name}:") for line in self.values):
            name += "2"
        self.values.append(f"# {comment}")
        if isinstance(value, str):
            self.values.append(f"{name}: {value}")
        else:
            self.values += [f"{name}:", *(f"  {scalar(k)}: {scalar(v)}" for k, v in value.items())]
        return f"game.values.{name}" if name in self.reading.table.columns else name


def make_deck(
    name: str,
    prefix: str,
    color: str,
    reading: Reading,
    pictures: PictureFinder,
    problems: Problems,
) -> Deck:
    """Whatever would stop the build gets a stand-in, and a warning in `problems`."""
    finder = RoleFinder(reading, pictures.has_files)
    deck = Deck(name, reading, finder.roles, finder.left_out, prefix, color)
    if not reading.headed:
        _name_columns(deck)
    for doubt in reading.doubts:
        problems.add(doubt)
    printed = [column for column, role in deck.roles.items() if role not in _UNPRINTED]
    icon = partial(_declare_icon, deck, pictures)
    deck.markup = markup_for(deck.reading, printed, deck.columns("text"), icon, problems)
    _doubt_counts(deck, finder.uncounted, problems)
    doubt_dittos(deck.reading, deck.columns("tag"), problems)
    deck.first_choice = first_choice(
        deck.reading, deck.columns("list"), deck.columns("back"), problems
    )
    if not (deck.columns("back") or any(marked_choices(deck.reading, c) for c in printed)):
        aside = [c for c in deck.columns("list") if not likelihood(c, "hint")]
        aside += deck.columns("id") + deck.columns("credit") + deck.columns("flavor")
        doubt_answer(
            deck.reading, [c for c in printed if c not in aside], deck.columns("title"), problems
        )
    missing = _missing_glyphs(deck, printed, pictures)
    for column in printed:
        stand_ins = _icons(deck, column, pictures, problems)
        stand_ins |= _glyphs(deck, column, missing, problems)
        filters = [f" | replace({literal(a)}, {literal(b)})" for a, b in stand_ins.items()]
        lines = nested_template(deck.reading, column, "".join(filters))
        if lines and deck.roles[column] == "text":
            deck.nested[column] = lines
            deck.answer = right_choices(deck.reading, column, "".join(filters)) or deck.answer
        deck.texts[column] = _joined(deck, column) + "".join(filters)
        if deck.roles[column] in ("tag", "fact") and not filters and _are_keys(deck, column):
            deck.texts[column] += ' | replace("-", " ")' * column.endswith("_code")
            deck.texts[column] += ' | replace("_", " ") | title'
    for column in deck.columns("surname"):
        deck.texts[deck.columns("title")[0]] += f' ~ " " ~ {deck.texts[column]}'
    pictured = [column for column, role in deck.roles.items() if role in _PICTURES]
    if "image" not in deck.roles.values():
        pictured += [c for c in deck.columns("title") if pictures.has_files(deck.reading.cells(c))]
    for column in pictured:
        deck.pictures[column] = _picture(deck, column, pictures, problems)
    if set(deck.roles.values()) - _OF_FINISHED_CARDS:
        deck.whole = None
    for column in deck.columns("title") + deck.columns("id") if deck.whole else ():
        if column not in deck.pictures:
            deck.left_out[column] = "the pictures fill the cards"
            del deck.roles[column]
    _color(deck)
    return deck


def _are_keys(deck: Deck, column: str) -> bool:
    """Whether a program spelled its kinds, as deep_forest or MINION, and no person."""
    cells = sample(deck.reading, column)
    is_keys = cells.share(re.compile(r"[a-z_, ]+|([A-Z_]{4,}(, )?)+").fullmatch) == 1
    is_data = len(deck.reading.table.columns) > WIDE and cells.is_kinds
    return column.endswith("_code") or (is_keys and (is_data or "_" in "".join(cells.cells)))


def _joined(deck: Deck, column: str) -> str:
    """The cell as a text. A list of sentences gets a line for each."""
    cells = [record.cells[column] for record in deck.reading.table.records]
    is_lists = all(isinstance(cell, list) or cell == "" for cell in cells)
    is_lists = is_lists and any(cell != "" for cell in cells)
    if not is_lists or column in deck.nested or deck.roles[column] == "list":
        return reference(column)
    mark = "\n" if sample(deck.reading, column).is_prose else ", "
    return f"({reference(column)} or []) | join({literal(mark)})"


def _name_columns(deck: Deck) -> None:
    seen: Counter[str] = Counter()
    names = {}
    for column, role in deck.roles.items():
        seen[role] += 1
        names[column] = role.replace(" ", "_") + (f"_{seen[role]}" if seen[role] > 1 else "")
    deck.reading = deck.reading.renamed(names)
    deck.roles = {names[column]: role for column, role in deck.roles.items()}


def _doubt_counts(deck: Deck, uncounted: str, problems: Problems) -> None:
    for column in (c for c in deck.columns("count") if not likelihood(c, "count")):
        if deck.reading.headed:  # x2 may multiply damage, and not cards
            message = f"{quoted(deck.heading(column))} was taken for copies, and does not print"
            hint = "if it is not, write count_column: none in game.yaml, and add it to the layout"
            problems.warn("guessed-count", message, Place(deck.reading.label), hint)
    for column in [uncounted] if uncounted else deck.columns("count"):
        for cell, place in _places(deck, column, lambda text: [text]).items():
            if (as_number(cell) or 0) > MOST_COPIES:
                message = f"{quoted(deck.heading(column))} asks for {cell} copies of one card"
                hint = "if it counts something else, write count_column: none in game.yaml"
                if uncounted:
                    message += ", so it prints as a figure instead, and each row prints once"
                    hint = f"if it does give the copies, add count_column: {column} to game.yaml"
                problems.warn("large-count", message, place, hint)
                deck.doubtful_count = True
                break


def _declare_icon(deck: Deck, pictures: PictureFinder, name: str) -> bool:
    if file := pictures.icon(name):
        deck.icons[name] = file
    return bool(file)


def _places(deck: Deck, column: str, parts: Callable[[str], Iterable[str]]) -> dict[str, Place]:
    """Where in the column each of the `parts` of its cells first stands."""
    table, places = deck.reading.table, dict[str, Place]()
    for cell, record in zip(deck.reading.cells(column), table.records, strict=True):
        for part in filter(None, parts(cell)):
            places.setdefault(part, table.place(record, column))
    return places


def _icons(deck: Deck, column: str, pictures: PictureFinder, problems: Problems) -> dict[str, str]:
    """Declares each `:word:` that has a picture, and gives the escaped form of the others."""
    escaped = {}
    for token, place in _places(deck, column, re.compile(rf"\\[n*:\\]|({ICON})").findall).items():
        name = token.strip(":").casefold()
        if _declare_icon(deck, pictures, name):
            continue
        escaped[token] = token.replace(":", "\\:")
        message = f"{quoted(token)} has no picture, so it prints as typed"
        hint = (
            f"for an icon, add {name}: FILE under icons in game.yaml, "
            f"and delete its replace() in layouts/{deck.name}.yaml"
        )
        problems.warn("unknown-icon", message, place, hint)
    return escaped if len(escaped) <= _MOST_STRAYS or deck.icons else {":": "\\:"}


def _missing_glyphs(deck: Deck, printed: list[str], pictures: PictureFinder) -> list[str]:
    """Takes in the fonts beside the data that are needed, and gives what is missing even so."""
    texts = [text for c in printed for text in (*deck.reading.cells(c), deck.heading(c))]
    chars = unprintable("".join([*texts, deck.reading.options.sheet or ""]))
    deck.fonts = {char: file for char in chars if (file := pictures.font(char))}
    return [char for char in chars if char not in deck.fonts]


def _glyphs(deck: Deck, column: str, missing: list[str], problems: Problems) -> dict[str, str]:
    """A stand-in for each of a few stray characters. Raises InputError for a whole script."""
    places = _places(deck, column, lambda cell: (char for char in missing if char in cell))
    if len(places) > _MOST_STRAYS:
        message = f"no font has {len(places):,} characters, such as {quoted(''.join(places), 9)}"
        hint = f"put a TTF or OTF font that has them beside {deck.reading.label}, and run again"
        hint = f"{CJK_HINT}, or {hint}" if any(map(is_cjk, places)) else hint
        raise error("missing-glyph", message, next(iter(places.values())), hint)
    for char, place in places.items():
        message = f"no font has {quoted(char)} (U+{ord(char):04X}), so it prints as {_NO_GLYPH}"
        hint = (
            "retype it; or add its font under fonts in game.yaml, "
            f"and delete its replace() in layouts/{deck.name}.yaml"
        )
        problems.warn("missing-glyph", message, place, hint)
    return dict.fromkeys(places, _NO_GLYPH)


def _picture(deck: Deck, column: str, pictures: PictureFinder, problems: Problems) -> str:
    found, cell = pictures.find(deck.reading.cells(column)), reference(column)
    stem = {"back image": "back", "title": "image"}.get(deck.roles[column], deck.roles[column])
    if stem == "image":
        deck.crop, deck.whole = pictures.may_crop(found.files), pictures.whole_cards(found.files)
        is_bare = set(deck.roles.values()) <= _OF_FINISHED_CARDS
        if is_bare and not any(_are_names(deck, title) for title in deck.columns("title")):
            deck.whole = deck.whole or pictures.own_shape(found.files)
        if is_bare and deck.whole:
            _tell_of_shapes(deck.whole, problems)
    path = cell
    if found.prefix or found.suffix:
        prefix, suffix = (affix and literal(affix) for affix in (found.prefix, found.suffix))
        path = f'({" ~ ".join(filter(None, (prefix, cell, suffix)))} if {cell} != "" else "")'
    if found.others:
        comment = "Pictures that are not where the data says. Delete a line once it is."
        name = deck.declare(f"{stem}_files", comment, found.others)
        path = f"{name}[{cell}] if {cell} in {name} else {path}"
    _report(_places(deck, column, lambda text: [text]), found, pictures, problems)
    return _awaited(deck, column, path) if found.absent else path


def _are_names(deck: Deck, column: str) -> bool:
    """Not so IMG 2041 or Card 3, which only tell files apart."""
    cells = deck.reading.cells(column)
    stems = {re.sub(r"[\d\W_]+", "", cell).casefold() for cell in cells}
    return not all(re.search(r"\d", cell) for cell in cells) or len(stems) * 2 > len(cells) + 1


def _tell_of_shapes(whole: Whole, problems: Problems) -> None:
    for files, fate, hint in (
        (whole.turned, "lies the other way, so it is turned", "the layout lists those to turn"),
        (whole.odd, "has another shape, so it has a white margin", "to fill the card, crop it"),
    ):
        if files:
            message = f"this picture {fate}" + f" (and {len(files) - 1} more)" * bool(files[1:])
            problems.warn("odd-picture", message, Place(files[0]), hint)


def _awaited(deck: Deck, column: str, path: str) -> str:
    """Declares a field that is blank, with a warning, for as long as its file is missing."""
    stated = "type: image, required: false"
    if path != reference(column):
        stated += f", default: {shown(path)}"
        column += "_path"
        while column in deck.reading.table.columns:
            column += "2"
    deck.fields.append(f"{scalar(column)}: {{{stated}}}")
    return reference(column)


def _report(
    at: dict[str, Place], found: FileNaming, finder: PictureFinder, problems: Problems
) -> None:
    """`at` has the place of each cell."""
    absent = list(found.absent)[: _MOST_TOLD if found.files else 1]
    for cell in absent:
        more = len(found.absent) - len(absent) if cell == absent[-1] else 0
        message = f"{quoted(cell, 100)} {found.absent[cell]}, so it has a stand-in"
        message += f" (and {plural(more, 'more picture')})" * bool(more)
        hint = f"put {quoted(found.prefix + cell + found.suffix, 100)} in the game's folder"
        if re.search(r"^[/\\]|:[/\\]|\.\.[/\\]", cell):
            hint = "save the picture in the game's folder, and type its name there in the cell"
        if near := finder.nearest(cell):
            hint = f'did you mean "{near}"? Else {hint}'
        problems.warn("missing-image", message, at[cell], hint)
    for cell in list(found.others)[:_MOST_TOLD]:
        message = f"{quoted(cell, 100)} was taken to be {quoted(found.others[cell], 100)}"
        problems.note("guessed-image", message, at[cell], "game.yaml lists every such picture")


def _color(deck: Deck) -> None:
    """A column of colors is obeyed; else each kind of card gets a color."""
    for column in deck.columns("color"):
        cell = reference(column)
        cells = sorted(set(filter(None, deck.reading.cells(column))))
        inks = {text: ink_of(text) for text in cells if ink_of(text)}
        _letter_in_black(deck, column, {text: inks.get(text, text) for text in cells})
        color = f'{cell} | default("{deck.accent}")'
        if inks:
            name = deck.declare("card_colors", "The shade that each color prints in.", inks)
            color = f"{name}[{cell}] if {cell} in {name} else {color}"
        deck.accent = f"{{{{ {color} }}}}"
        return
    facts = [column for column in deck.samples("fact") if column.variety <= 0.6]
    tag = kind_column(deck.samples("tag") or facts)
    if sorted(deck.roles.values()) == ["count", "title"] and not deck.pictures:
        names = sample(deck.reading, deck.columns("title")[0])  # a few names, in many copies
        tag = names if 1 < names.rows < len(COLORS) else None
    if tag:
        free = [color for color in COLORS if color != deck.accent or tag.fill == 1]
        colors = dict(zip(dict.fromkeys(tag.cells), free, strict=False))
        if all(map(ink_of, colors)):
            colors = {word: ink_of(word) for word in colors}
            _letter_in_black(deck, tag.key, colors)
        colors |= {"": deck.accent} if tag.fill < 1 else {}
        comment = "The color of each kind of card. A kind that is not listed here is gray."
        name = deck.declare("card_colors", comment, colors)
        kind, deck.colored_by = f"{reference(tag.key)} | string", tag.key
        deck.accent = f'{{{{ {name}[{kind}] if {kind} in {name} else "{NEW_KIND}" }}}}'


def _letter_in_black(deck: Deck, column: str, colors: dict[str, str]) -> None:
    """On those of the cells' colors that are too pale for white."""
    if pale := [literal(cell) for cell, c in colors.items() if parse_color(c).luminance > 0.2]:
        deck.ink = f'{{{{ "black" if {reference(column)} in [{", ".join(pale)}] else "white" }}}}'
