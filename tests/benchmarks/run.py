"""The benchmark: `make bench`, or `python tests/benchmarks/run.py [TABLE...]`.

The tables are typst, commands, ink and map. The table photos is made only if it is named, since it
takes half an hour and 15 GB of temporary space. It runs each command once, and every other figure
is the median of whole runs. Memory is that of all processes together, as measure.py explains.

ppgen and Typst take turns, and each ratio is the median over those pairs. ppgen keeps no cache
between runs, and its output is removed after each. `SEED=2` gives the text decks other words.
"""

import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import decks
import pypdfium2
from PIL import ImageStat

import ppgen
from ppgen.export.targets import TARGETS

PPGEN = [str(Path(sys.executable).with_name("ppgen"))]
TYPST = (
    "import sys, typst; "
    "typst.compile(sys.argv[1], sys.argv[2], font_paths=[sys.argv[3]], ignore_system_fonts=True)"
)


def measured(command):
    """Seconds and peak MiB."""
    launcher = [sys.executable, "-S", str(Path(__file__).with_name("measure.py"))]
    run = subprocess.run([*launcher, *map(str, command)], capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    return tuple(map(float, run.stdout.split()))


def cells(pdf):
    """For each page, the letters in each of its nine cards; and the images in the file."""
    document, pages = pypdfium2.PdfDocument(pdf), []
    for page in document:
        text = page.get_textpage()
        corners = [(36 + 180 * (n % 3), 522 - 252 * (n // 3)) for n in range(9)]
        found = (text.get_text_bounded(x, y, x + 180, y + 252) for x, y in corners)
        pages.append([Counter("".join(letters.split())) for letters in found])
    return pages, pdf.read_bytes().replace(b" ", b"").count(b"/Subtype/Image")


def against_typst(label, folder, runs, fonts):
    ours, theirs = folder / "out" / folder.name / "cards.pdf", folder / "typst.pdf"
    pairs = []
    for _ in range(runs):
        shutil.rmtree(folder / "out", ignore_errors=True)
        mine = measured([*PPGEN, "build", folder, "--only", "cards", "--out", folder / "out"])
        typst = measured([sys.executable, "-c", TYPST, folder / "deck.typ", theirs, fonts])
        pairs.append((mine, typst))
    (pages, images), other = cells(ours), cells(theirs)
    if (pages, images) != other or not pages[0][0]:
        sys.exit(f"{label}: the two PDFs do not hold the same cards")
    columns = [label]
    for index, digits in ((0, 2), (1, 0)):
        columns += (f"{median(pair[who][index] for pair in pairs):.{digits}f}" for who in (0, 1))
        columns.append(f"**{median(a[index] / b[index] for a, b in pairs):.2f}**")
    columns += (f"{pdf.stat().st_size / 1e6:.2f}" for pdf in (ours, theirs))
    print("|", " | ".join(columns), "|", flush=True)


def typst_table(scratch):
    fonts = scratch / "fonts"  # only the two that the deck uses, so Typst has few to scan
    fonts.mkdir()
    package = Path(find_spec("fontpkg_fira_sans").origin).parent
    for style in ("Regular", "Bold"):
        shutil.copy(package / "files" / f"FiraSans-{style}.ttf", fonts)
    print("| Deck | ppgen s | Typst s | ÷ | ppgen MiB | Typst MiB | ÷ | ppgen MB | Typst MB |")
    print("|---|" + "--:|" * 8)
    for unique, runs in ((108, 11), (1080, 11), (10800, 7)):
        (folder := scratch / f"text-{unique}").mkdir()
        decks.text_deck(folder, unique)
        against_typst(f"{unique:,} cards", folder, runs, fonts)
    for suffix, kind in (("png", "PNGs"), ("jpg", "JPEGs")):
        (folder := scratch / suffix).mkdir()
        decks.picture_deck(folder, 108, suffix)
        against_typst(f"108 {kind}", folder, 7, fonts)


def commands_table(scratch):
    (deck := scratch / "deck").mkdir()
    decks.text_deck(deck, 1080)
    (painted := scratch / "painted").mkdir()
    decks.picture_deck(painted, 1080, "jpg")
    decks.lower_names(painted, low := scratch / "low")
    decks.collectible_deck(rich := scratch / "rich", 1080)
    out = ["--out", scratch / "out"]
    only = ["--only", "cards", *out]
    subprocess.run(
        [*PPGEN, "build", deck, "--only", "cards", *out], check=True, capture_output=True
    )
    book = pypdfium2.PdfDocument.new()
    book.import_pages(pypdfium2.PdfDocument(scratch / "out/deck/cards.pdf"), list(range(200)))
    book.save(scratch / "book.pdf")
    decks.outside_deck(outside := scratch / "outside.pdf", 500)
    commands = {
        "`ppgen --help`": (11, ["--help"]),
        "`ppgen build scooped --booklet`": (5, ["build", "scooped", "--booklet", *out]),
        "`ppgen build --all --booklet`": (5, ["build", "--all", "--booklet", *out]),
        "`ppgen build`, 1,080 cards": (5, ["build", deck, *out]),
        "`ppgen build --only cards`, 1,080 collectible cards": (3, ["build", rich, *only]),
        "`ppgen check`, 1,080 cards": (5, ["check", deck]),
        "`ppgen check`, 1,080 cards with text over a JPEG each": (3, ["check", painted]),
        "`ppgen check`, the same with the text at the foot of each card": (3, ["check", low]),
        "`ppgen check`, a PDF of 500 cards with text over one of 50 JPEGs": (3, ["check", outside]),
        "`ppgen export --to png`, 1,080 cards": (3, ["export", deck, "--to", "png", *out]),
        "`ppgen impose booklet`, 200 pages": (5, ["impose", "booklet", scratch / "book.pdf", *out]),
    }
    print("| Command | Seconds | Peak MiB |\n|---|--:|--:|")
    for label, (runs, arguments) in commands.items():
        results = []
        for _ in range(runs):
            shutil.rmtree(scratch / "out", ignore_errors=True)
            results.append(measured([*PPGEN, *arguments]))
        seconds, memory = map(median, zip(*results, strict=True))
        print(f"| {label} | {seconds:.2f} | {memory:.0f} |", flush=True)


def map_table(scratch):
    decks.hex_map(scratch, 50, 40)
    results = []
    for _ in range(5):
        shutil.rmtree(scratch / "out", ignore_errors=True)
        results.append(measured([*PPGEN, "build", scratch, "--out", scratch / "out"]))
    seconds, memory = map(median, zip(*results, strict=True))
    print("| Map | Seconds | Peak MiB |\n|---|--:|--:|")
    print(f"| 2,000 labeled hexes | {seconds:.2f} | {memory:.0f} |", flush=True)


def photo_commands(folder, count):
    """Makes a game, its PDF, and an old version in which every tenth card has other art."""
    for game in (folder, old := folder / "old"):
        game.mkdir()
        decks.photo_deck(game, count)
    for number in range(1, count + 1, 10):
        (old / f"photos/{number}.jpg").write_bytes(decks.photograph(count + number))
    pdf = ppgen.build(folder, only=["cards"], out=folder / "built").files[0]
    places = {"GAME": folder, "OLD": old, "FOLDER": folder / "photos", "PDF": pdf}
    rows = [f"build GAME {flags}" for flags in ("", "--low-ink", "--grayscale", "--max-dpi 300")]
    rows += "check GAME", "proof GAME", "proof GAME --since OLD"
    rows += (
        "impose cards FOLDER --size poker --crop",
        "impose cards PDF --grid auto",
        "impose booklet PDF",
    )
    rows += (f"export GAME --to {target}" for target in TARGETS)
    return {row.strip(): [places.get(word, word) for word in row.split()] for row in rows}


def photos_table(scratch):
    def once(arguments):
        out = [] if arguments[0] == "check" else ["--out", scratch / "out"]
        figures = measured([*PPGEN, *arguments, *out])
        shutil.rmtree(scratch / "out", ignore_errors=True)
        return figures

    few, many = (photo_commands(scratch / f"photos-{count}", count) for count in (30, 300))
    print("| Photographs of 24 megapixels | 30: s | MiB | 300: s | MiB | MiB ÷ |")
    print("|---|" + "--:|" * 5)
    for row in few:
        (short, less), (long, more) = once(few[row]), once(many[row])
        figures = f"{short:.1f} | {less:.0f} | {long:.1f} | {more:.0f} | {more / less:.2f}"
        print(f"| `{row}` | {figures} |", flush=True)
    (painted := scratch / "painted").mkdir()
    decks.picture_deck(painted, 300, "jpg")
    seconds, memory = once(["export", painted, "--to", "press"])
    print("\n| Command | Seconds | Peak MiB |\n|---|--:|--:|")
    print(f"| `export --to press`, 300 JPEG cards | {seconds:.1f} | {memory:.0f} |")


def ink_table(scratch):
    def ink(game, deck, low):
        pdf = ppgen.build(game, out=scratch, only=[deck], low_ink=low).files[0]
        pages = (page.render(scale=300 / 72) for page in pypdfium2.PdfDocument(pdf.read_bytes()))
        return sum(765 - sum(ImageStat.Stat(page.to_pil().convert("RGB")).mean) for page in pages)

    print("| Deck | Less ink |\n|---|--:|")
    for deck in (("scooped", "cards"), ("rack-up", "cards"), ("doodle-guess", "topic-cards")):
        print(f"| {', '.join(deck)} | {1 - ink(*deck, True) / ink(*deck, False):.1%} |", flush=True)


if __name__ == "__main__":
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    # An editable install lacks the bytecode that pip writes for any other.
    compileall.compile_dir(Path(ppgen.__file__).parent, quiet=1)
    tables = {"typst": typst_table, "commands": commands_table, "ink": ink_table, "map": map_table}
    names, tables["photos"] = sys.argv[1:] or list(tables), photos_table
    for name in names:
        print()
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["PPGEN_CONFIG_DIR"] = scratch  # no saved printer applies
            tables[name](Path(scratch))
