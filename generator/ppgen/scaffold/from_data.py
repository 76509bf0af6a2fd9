"""`--from`: a game of the designer's own data and art."""

import csv
import io
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from ppgen.game.rows import COUNT_COLUMNS
from ppgen.model.columns import column_key
from ppgen.model.problems import InputError, Place, Problems, error, plural, quoted, suggest
from ppgen.read.tables import sheet_names
from ppgen.scaffold.back import back_layout
from ppgen.scaffold.colors import COLORS
from ppgen.scaffold.columns import WIDE
from ppgen.scaffold.deck import Deck, make_deck
from ppgen.scaffold.draft import Choices, Draft, Files, literal, scalar, wording
from ppgen.scaffold.fitting import Fit, best_fit
from ppgen.scaffold.from_pictures import picture_table
from ppgen.scaffold.front import front_layout
from ppgen.scaffold.markup import SYMBOL, UNKNOWN
from ppgen.scaffold.nested import spare_keys
from ppgen.scaffold.pictures import PictureFinder
from ppgen.scaffold.reading import Reading, read_settled
from ppgen.scaffold.roles import Role
from ppgen.scaffold.sheets import not_cards
from ppgen.scaffold.typed import Rows, typed_rows

_TABLE = "cards.csv"  # of a folder of pictures, or of a typed list
_BACKS = ("diamonds", "stars", "waves", "dots")
_PLATE = (
    f"  {SYMBOL}:  # a name on a plate, for a code that has no picture",
    "    use:",
    "      width: '{{ 10 if value | string | length < 2 else \"auto\" }}'",
    "      pad: [0, '{{ 0 if value | string | length < 2 else 2.2 }}']",
    "      radius: 4",
    '      fill: "#dfe2e7"',
    '      text: "{{ value }}"',
    "      font: Fira Sans Medium",
    "      font_size: 21",
    "      line_height: 0.9",
    "      align: center",
    "      valign: middle",
)
# Names that ppgen's own files and layouts have, or that Windows keeps for its devices.
_UNUSABLE = re.compile(
    r"print-and-play|proof|.*-(booklet|reprint|fronts|backs?)|back-.*|con|prn|aux|nul|(com|lpt)\d"
)


def draft_from(
    data: Path, folder: Path, title: str, problems: Problems, pulled: bool = False
) -> Draft:
    """A game in which every card has been laid out and fits. Raises InputError.

    Data that will be `pulled` again must be read as it is saved.
    """
    if os.path.isdir(data):
        source, home = data.resolve(), folder.resolve()
        pictures = PictureFinder(home if source.is_relative_to(home) else source, source)
        return _draft_of_rows(picture_table(source, problems), pictures, title, problems)
    if not os.path.isfile(data):
        nearby = [str(path) for path in sorted(data.parent.glob("*.*"))[:500]]
        hint = suggest(
            str(data), nearby, "give a CSV, TSV, xlsx, ods, YAML or JSON file, or a folder"
        )
        raise error("missing-file", f"there is no file {quoted(data, 100)}", None, hint)
    beside = data.parent.resolve()
    base = folder.resolve() if beside.is_relative_to(folder.resolve()) else beside
    label = (beside.relative_to(base) / data.name).as_posix()
    if label.lower() in ("game.yaml", "game.yml"):
        hint = "rename it if it holds the cards; if it is a game already, build it"
        message = "the data cannot have the name of a game's file"
        raise error("bad-name", message, Place(label), hint)
    if not pulled and (rows := typed_rows(data, problems)):
        message = f"this list was copied to {_TABLE} as a table, without any bullets or numbering"
        problems.note("typed-list", message, Place(label), f"make your changes in {_TABLE}")
        return _draft_of_rows(rows, PictureFinder(base, beside), title, problems)
    readings = _readings(data, label, problems)
    return _draft(readings, {label: data}, PictureFinder(base, beside), title, problems)


def _draft_of_rows(rows: Rows, pictures: PictureFinder, title: str, problems: Problems) -> Draft:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    table: Files = {_TABLE: text.getvalue()}
    with tempfile.TemporaryDirectory(prefix="ppgen-") as scratch:
        reading = read_settled(_stage(Path(scratch), table) / _TABLE, _TABLE, None)
        return _draft([reading], table, pictures, title, problems)


def _draft(
    readings: list[Reading], data: Files, pictures: PictureFinder, title: str, problems: Problems
) -> Draft:
    decks = _decks(readings, pictures, problems)
    copies: Files = {**data, **{pictures.folder.label(p): p for p in sorted(pictures.used)}}
    with tempfile.TemporaryDirectory(prefix="ppgen-") as scratch:
        _stage(Path(scratch), copies)
        sized, choices = [], []
        for deck in decks:
            fit, pieces = best_fit(deck, partial(_stage_deck, Path(scratch), title, deck), problems)
            sized.append((deck, fit))
            choices.append(_choices(deck, fit, pieces))
    return Draft(_files(title, sized) | copies, tuple(choices))


def _readings(data: Path, label: str, problems: Problems) -> list[Reading]:
    """One for each sheet that holds cards. A sheet that is left out gets a warning."""
    sheets: Sequence[str | None] = sheet_names(data, label) or [None]
    readings, failures, skipped = [], [], {}
    for sheet in sheets:
        try:
            reading = read_settled(data, label, sheet)
        except InputError as failure:
            failures += list(failure.problems)
            first = failure.problems[0]
            skipped[sheet] = f"it cannot be read ({first.place}: {first.message})"
            continue
        if not reading.table.records:
            skipped[sheet] = "it has no rows below its header"
        else:
            readings.append(reading)
    if not readings:
        hint = "add a row below the header"
        empty = error("empty-data", "the data has no rows", Place(label), hint)
        raise InputError(*failures) if failures else empty
    skipped |= not_cards(readings)
    skipped |= dict.fromkeys(sheet_names(data, label, visible=False), "it is hidden")
    for sheet, reason in skipped.items():
        hint = f"to print it, add a component with `sheet: {sheet}` to game.yaml"
        message = f"the sheet {quoted(sheet)} was left out: {reason}"
        problems.warn("skipped-sheet", message, Place(label), hint)
    return [reading for reading in readings if reading.options.sheet not in skipped]


def _decks(readings: list[Reading], pictures: PictureFinder, problems: Problems) -> list[Deck]:
    decks: list[Deck] = []
    for index, reading in enumerate(readings):
        name, prefix = "cards", ""
        if len(readings) > 1:
            name = column_key(reading.options.sheet or "").replace("_", "-")
            taken = [deck.name for deck in decks]
            if not re.fullmatch(r"\w[\w-]*", name) or name in taken or _UNUSABLE.fullmatch(name):
                name = f"deck-{index + 1}"
            prefix = name.replace("-", "_") + "_" if name[0].isalpha() else f"deck_{index + 1}_"
        deck = make_deck(name, prefix, COLORS[index % len(COLORS)], reading, pictures, problems)
        if not set(deck.roles.values()) - {"count"}:
            hint = "add a column such as name or text"
            raise error("empty-data", "the data has nothing to print", Place(reading.label), hint)
        decks.append(deck)
    return decks


def _stage(folder: Path, files: Files) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, folder / name)
        else:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def _stage_deck(folder: Path, title: str, deck: Deck, fit: Fit) -> Path:
    return _stage(folder, _files(title, [(deck, fit)]))


def _files(title: str, decks: list[tuple[Deck, Fit]]) -> Files:
    layouts: Files = {}
    lines = [
        "# Edit this file, the layouts or the data, and run `ppgen build` on this folder again.",
        "format: 1",
        f"title: {scalar(title)}",
        _players([deck for deck, _ in decks]),
        "",
        "components:",
    ]
    for index, (deck, fit) in enumerate(decks):
        layouts[f"layouts/{deck.name}.yaml"] = front_layout(deck, fit)
        back = _common_back(deck, index)
        if own := back_layout(deck, fit):
            layouts[f"layouts/{deck.name}-back.yaml"], back = own, f"{deck.name}-back"
        lines.append(f"  {scalar(deck.name)}:")
        lines += (f"    {line}" for line in _component(deck, fit, back))
    files = {name: file for deck, _ in decks for name, file in deck.icons.items()}
    icons = [f"  {scalar(name)}: {scalar(file)}" for name, file in files.items()]
    codes = dict(pair for deck, _ in decks for pair in deck.markup.replace)
    if any(meaning.startswith(f":{SYMBOL}(") for meaning in codes.values()):
        icons += _PLATE
    if icons:
        lines += ["", "# Pictures to set within text, as :name:", "icons:", *icons]
    if waived := [deck.name for deck, _ in decks if deck.markup.mentions_tags]:
        reason = "reason: the cards are about HTML"
        lines += ["", "# These tags are meant to print.", "waive:"]
        lines += (f"  - {{code: raw-markup, component: {scalar(n)}, {reason}}}" for n in waived)
    if fonts := sorted({file for deck, _ in decks for file in deck.fonts.values()}):
        lines += ["", "# These supply the characters that the bundled fonts lack.", "fonts:"]
        lines += (f"  Own {number}: {scalar(file)}" for number, file in enumerate(fonts, 1))
    if codes:
        lines += ["", "# Codes in the cells, and what they stand for.", "replace:"]
        lines += (f"  {literal(code)}: {literal(meaning)}" for code, meaning in codes.items())
    unknown = dict.fromkeys(name for deck, _ in decks for name in deck.markup.unknown)
    values = [f'  {scalar(name)}: "{UNKNOWN}"  # The cells read this. Set it.' for name in unknown]
    if values := values + [f"  {line}" for deck, _ in decks for line in deck.values]:
        lines += ["", "# The layouts read these.", "values:", *values]
    return {"game.yaml": "\n".join(lines) + "\n", **layouts}


def _players(decks: list[Deck]) -> str:
    counts = (deck.reading.cells(column) for deck in decks for column in deck.columns("count"))
    if any("players" in cell for cells in counts for cell in cells):
        return "players: 2-4  # A guess. The copies depend on it; a build is for the most."
    return "# players: 2-4"


def _common_back(deck: Deck, index: int) -> str:
    """The decks of a workbook differ in pattern, color and name."""
    given = {}
    if deck.prefix:
        given["back_text"] = scalar(wording(deck.reading.options.sheet or "", deck.fonts))
    # The common backs would read columns of these names, which were found to be something else.
    others = {column for column in deck.reading.table.columns if deck.roles.get(column) != "color"}
    if deck.prefix or "back_color" in others:
        given["back_color"] = f'"{COLORS[index % len(COLORS)]}"'
    if "back_image" in others:
        given["back_image"] = '""'
    if not given:
        return "back-diamonds  # or back-stars, back-waves, back-dots; delete it for no backs"
    names = ", ".join(f"{name}: {value}" for name, value in given.items())
    return f"{{use: back-{_BACKS[index % len(_BACKS)]}, with: {{{names}}}}}"


def _component(deck: Deck, fit: Fit, back: str) -> list[str]:
    lines = [
        f"size: {fit.size}  # poker, bridge, mini, tarot, jumbo, or millimeters such as 63x88",
        *(["landscape: true"] if deck.whole and deck.whole.landscape else []),
        f"front: {scalar(deck.name)}  # layouts/{deck.name}.yaml",
        f"back: {back}",
        *(
            ["two_sided: true  # The backs matter in play."]
            if deck.columns("back") or deck.answer
            else []
        ),
        f"data: {scalar(deck.reading.label)}",
    ]
    if deck.markup.kinds:
        lines.append(f"markup: [{', '.join(deck.markup.kinds)}]  # what the cells hold")
    for key, value in deck.reading.stated().items():
        lines.append(f"{key}: {value}" + ("" if key == "sheet" else "  # a guess"))
    usual = set(deck.reading.table.columns) & set(COUNT_COLUMNS)
    for column in deck.columns("count"):
        line = f"count_column: {scalar(deck.heading(column))}  # the copies; blank means 1"
        # To state it would end the warning `large-count` before the designer has decided.
        lines.append(f"# {line}" if deck.doubtful_count and usual == {column} else line)
    if usual and not deck.columns("count"):
        lines.append("count_column: none  # one copy of each row")
    if deck.fields:
        lines.append("fields:  # A picture that is not there yet is a warning, and not an error.")
        lines += (f"  {line}" for line in deck.fields)
    for column, reason in deck.left_out.items():
        lines.append(f"# {{{{ {column} }}}} is not printed: {reason}.")
    return lines


def _choices(deck: Deck, fit: Fit, pieces: int) -> Choices:
    def heading(column: str) -> str:
        position = deck.reading.table.positions.get(column, 0) + 1
        return quoted(deck.heading(column)) if deck.reading.headed else f"column {position}"

    columns = []
    for role in get_args(Role):
        found = [deck.colored_by] if role == "color" and deck.colored_by else deck.columns(role)
        if found:
            columns.append((role, ", ".join(map(heading, found))))
    if not deck.columns("count"):
        columns.append(("count", f"one copy of each row{_count_offer(deck)}"))
    columns += (("icon", f":{name}: is {file}") for name, file in deck.icons.items())
    columns += (("font", file) for file in sorted(set(deck.fonts.values())))
    left_out = [(heading(column), reason) for column, reason in deck.left_out.items()]
    for column in deck.nested:
        spare = spare_keys(deck.reading, column)
        left_out += ((quoted(f"{column}.{key}"), "a choice prints only its text") for key in spare)
    zeros = sum(cell == "0" for c in deck.columns("count") for cell in deck.reading.cells(c))
    if zeros:
        left_out.append((plural(zeros, "row"), "the count is 0"))
    sheet = deck.reading.options.sheet
    source = deck.reading.label + (f", sheet {quoted(sheet)}" if sheet else "")
    return Choices(deck.name, source, pieces, fit.size, fit.least, tuple(columns), tuple(left_out))


def _count_offer(deck: Deck) -> str:
    """Only its heading tells a column of copies from a figure, and that may be unfamiliar."""
    stats = deck.samples("stat")
    for column in reversed(stats if len(deck.reading.table.columns) <= WIDE else []):
        if column.share(lambda cell: cell.isdecimal() and len(cell) < 3 and int(cell)) == 1:
            name = quoted(deck.heading(column.key))
            return f"; if {name} gives the copies, add count_column: {column.key} to game.yaml"
    return ""
