"""Makes docs/images from real output, and docs/gallery.md: `make pictures`.

Given names, it renews only those pictures. A name is a game of the gallery, a page of the manual,
or one picture of a page: `make pictures ONLY="bingo layouts layouts/ships"`. The name `preview`
also renews the screenshot of the preview, which needs Chromium.

A page asks for a picture just above the link to it, which leads to images/PAGE/NAME.png:

    ```yaml size=60x20                          A small layout, on a piece of that size in mm with
    {text: Hello, fill: gold}                   no bleed and a safe margin of 2 mm. A block that
    ```                                         states `front:` is a whole component instead.

    ![Hello on gold](../images/text/hello.png)

    <!-- picture: cards/1 cards/1/back -->      Pieces of the page's `file=` game. `cards` alone
    ![A card](../images/text/card.png)          shows up to four fronts.

    <!-- picture: ppgen build . --booklet; output/example/cards.pdf/1 output/example/a.png -->
    ![A sheet](../images/printing/sheet.png)    Commands, then pages of PDFs and whole pictures.

`height=300` among the things shown sets their greatest height in pixels. Commands run in a folder
named `example`, which holds the page's `file=` blocks and the SVGs of docs/art that it names, as
art/NAME.svg. A small layout can use that art, and the styles, colors and icons of the page's
game.yaml. In a tutorial, the files and the `$ ppgen` commands above the picture are replayed in
order instead. `woodland:cards/1` names a piece of the game in that folder, or of a bundled game.
"""

import contextlib
import io
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageFilter, PngImagePlugin
from pypdf import PdfWriter
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject, NameObject, TextStringObject

import ppgen
from ppgen.export.raster import PngPage, pngs
from ppgen.game.loader import load_game
from ppgen.model.page import page_of
from ppgen.model.problems import Problems
from ppgen.pipeline.job import prepare
from ppgen.read.bundled import GALLERY, gallery_games

DOCS = Path(__file__).resolve().parent
IMAGES = DOCS / "images"
TABLE, SHADOW = "#e9e4dc", "#b5ad9f"
WIDTH, PIECE_HEIGHT, MOST_DPI = 1400, 450, 130
INTRODUCTION = """<!-- `make pictures` writes this page from the games in gallery/. -->
# Gallery

Each picture shows pieces of a small game that comes with ppgen. The command below it copies the
game into a folder of your own, to read, build and change.
"""
HEIGHT, GAP = 560, 22
# For each picture: the game, the file and the page of each sheet in it.
PICTURES = {
    "overview": [
        ("scooped", "print-and-play", 1),
        ("scooped", "cards", 17),
        ("scooped", "cards", 2),
        ("scooped", "rulebook-booklet", 1),
    ],
    "scooped": [("scooped", *at) for at in (("cards", 19), ("cones", 1), ("rulebook-booklet", 2))],
    "rack-up": [("rack-up", *at) for at in (("cards", 19), ("cards", 2), ("rulebook-booklet", 1))],
    "doodle-guess": [
        ("doodle-guess", *at)
        for at in (("topic-cards", 1), ("guessing-tokens", 2), ("rulebook-booklet", 1))
    ],
    "doodlerama": [
        ("doodlerama", *at) for at in (("shape-bars", 1), ("dice", 1), ("rulebook-booklet", 1))
    ],
}
# The games that show these pages of their first component, a rulebook, and nothing else.
INNER_PAGES = {"rulebook": (1, 2, 3, 4, 6, 7, 11, 12)}
BLOCK = r"^(?P<fence>`{3,})(?P<info>[^\n]*)\n(?P<text>.*?)^(?P=fence)$"
LINK = r"\s*!\[[^\]]*\]\((?P<link>[^)\s]+)\)"
STEP = re.compile(rf"(?ms)(?:{BLOCK}|^<!-- picture: (?P<request>.*?) -->)(?:{LINK})?")
EXAMPLE_DPI, EXAMPLE_HEIGHT, MOST_BYTES = 170, 420, 40_000


def sheet(pdf, number, height=HEIGHT):
    page = pypdfium2.PdfDocument(pdf.read_bytes())[number - 1]
    return page.render(scale=3 * height / page.get_height()).to_pil().convert("RGB").reduce(3)


def faces(game):
    """A few fronts from all through each component, and a back where there is room."""
    job = prepare(GALLERY / game, {"printer": "none"})
    job.problems.raise_if_failed()
    decks = [pieces for pieces in job.pieces.values() if pieces]
    if game in INNER_PAGES:
        yield from (decks[0][page - 1].front for page in INNER_PAGES[game])
        return
    for pieces in decks:
        count = min(len(pieces), max(1, 4 // len(decks)))
        yield from (pieces[n * len(pieces) // count].front for n in range(count))
        if pieces[0].back and count < 4 // len(decks):
            yield pieces[0].back


def cut_out(face, most_height=PIECE_HEIGHT, most_dpi=MOST_DPI):
    width, height = face.size
    dpi = min(most_dpi, 25.4 * most_height / height, 25.4 * (WIDTH - 2 * GAP) / width)
    [png] = pngs([PngPage("", page_of(face, 0), 2 * dpi, face.outline)])
    return Image.open(io.BytesIO(png)).reduce(2)


def in_rows(pictures):
    rows = [[]]
    for picture in pictures:
        if rows[-1] and sum(each.width + GAP for each in (*rows[-1], picture)) + GAP > WIDTH:
            rows.append([])
        rows[-1].append(picture)
    return rows


def on_a_table(rows):
    widths = [sum(each.width + GAP for each in row) + GAP for row in rows]
    placed, top = [], GAP
    for row, width in zip(rows, widths, strict=True):
        left, height = GAP + (max(widths) - width) // 2, max(each.height for each in row)
        for each in row:
            placed.append((each.convert("RGBA"), left, top + (height - each.height) // 2))
            left += each.width + GAP
        top += height + GAP
    table = Image.new("RGB", (max(widths), top), TABLE)
    for each, x, y in placed:
        table.paste(SHADOW, (x, y + 3), each)
    table = table.filter(ImageFilter.GaussianBlur(4))
    for each, x, y in placed:
        table.paste(each, (x, y), each)
    return table


def draw_sheets(names):
    with tempfile.TemporaryDirectory() as out:
        for game in {game for name in names for game, _, _ in PICTURES[name]}:
            ppgen.build(game, out=out, booklet=True, printer="none")
        for name in names:
            sheets = [sheet(Path(out, game, f"{file}.pdf"), n) for game, file, n in PICTURES[name]]
            table = on_a_table([sheets])
            table = table.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
            table.save(IMAGES / f"{name}.png", optimize=True)


def gallery_picture(game):
    return IMAGES / "gallery" / f"{game}.png"


def draw_pieces(game):
    gallery_picture(game).parent.mkdir(parents=True, exist_ok=True)
    table = on_a_table(in_rows(map(cut_out, faces(game))))
    table.save(gallery_picture(game), optimize=True)  # gradients need more than 256 colors


def draw_preview():
    """The preview of Scooped, as Chromium shows it."""
    if not (chromium := shutil.which("chromium")):
        print("preview.png stays as it is, because chromium is not installed.")
        return
    from playwright.sync_api import sync_playwright

    words = ["ppgen", "preview", "scooped", "--no-open", "--port", "0", "--printer", "none"]
    server = subprocess.Popen([sys.executable, "-m", *words], stdout=subprocess.PIPE, text=True)
    try:
        address = re.search(r"http://\S+/", server.stdout.readline())[0]
        with sync_playwright() as driver:
            quiet = ["--disable-gpu", "--disable-background-networking"]
            browser = driver.chromium.launch(executable_path=chromium, args=quiet)
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.set_default_timeout(120_000)
            page.goto(address)
            page.get_by_text("No problems").wait_for()
            page.get_by_text(re.compile(r"\d+ sheets of")).first.wait_for()
            page.wait_for_timeout(3000)  # for the pictures of the cards to sharpen
            shot = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    finally:
        server.terminate()
        server.communicate()
    shot = shot.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    shot.save(IMAGES / "preview.png", optimize=True)


def gallery_page():
    sections = [INTRODUCTION]
    for name in filter(lambda name: gallery_picture(name).exists(), gallery_games()):
        game = load_game(GALLERY / name, Problems())
        sections.append(
            f"## {game.title}\n\n{game.description}\n\n"
            f"[![Pieces of {game.title}](images/gallery/{name}.png)](../gallery/{name})\n\n"
            f"```sh\nppgen new mygame --copy {name}\n```\n"
        )
    return "\n".join(sections)


def pages():
    return [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]


def steps(page):
    return list(STEP.finditer(page.read_text(encoding="utf-8")))


def setting(step, name):
    found = re.search(rf"\b{name}=(\S+)", step["info"] or step["request"] or "")
    return found and found[1]


def is_pictured(step):
    return bool(step["link"] and (step["request"] or setting(step, "size")))


def name_of(step):
    return Path(step["link"]).stem


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def run(command):
    """A command may fail, since a picture may show a fault."""
    words = [sys.executable, "-m", *shlex.split(command)]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode:
        print(command, done.stdout, done.stderr, sep="\n")


def review(proof):
    """Does the reviewer's part of the sign-off tutorial: highlights a slip, and saves a copy."""
    text = pypdfium2.PdfDocument(proof.read_bytes())[1].get_textpage()
    text.count_rects(*text.search("Colect").get_next())
    left, bottom, right, top = area = text.get_rect(0)
    corners = ArrayObject(map(FloatObject, (left, top, right, top, left, bottom, right, bottom)))
    mark = Highlight(rect=area, quad_points=corners, title_bar="Ada")
    mark[NameObject("/Contents")] = TextStringObject("Two Ls.")
    copy = PdfWriter(proof, incremental=True)
    copy.add_annotation(1, mark)
    copy.write("marked.pdf")


def small_layouts(page_steps):
    """The job that lays out these `size=` blocks, beside the files of the current folder."""
    components = ""
    for step in page_steps:
        name, text = name_of(step), step["text"]
        if not re.search(r"(?m)^front:", text):
            write(f"layouts/example-{name}.yaml", text)
            text = f"front: example-{name}"
        given = {"size": setting(step, "size"), "bleed": 0, "safe": 2}
        lines = [f"{k}: {v}" for k, v in given.items() if not re.search(f"(?m)^{k}:", text)]
        components += f"  example-{name}:\n"
        components += "".join(f"    {line}\n" for line in (*lines, *text.splitlines()))
    game = Path("game.yaml")
    own = game.read_text("utf-8") if game.exists() else "format: 1\ntitle: Example\ncomponents:\n"
    write(game, re.sub(r"(?m)^components:\n", lambda found: found[0] + components, own))
    job = prepare(".", {"printer": "none", "only": [f"example-{name_of(s)}" for s in page_steps]})
    write(game, own)
    return job


def pieces_of(job, name):
    job.problems.raise_if_failed()
    return {component.name: pieces for component, pieces in job.pieces.items()}[name]


def shown(word, height):
    """The pictures that one word of a request names."""
    if found := re.fullmatch(r"(.*\.pdf)/(\d+)", word):
        return [sheet(Path(found[1]), int(found[2]), height)]
    if word.endswith((".png", ".jpg")):
        picture = Image.open(word).convert("RGBA")
        picture.thumbnail((WIDTH - 2 * GAP, height), Image.Resampling.LANCZOS)
        return [picture]
    game, _, piece = word.rpartition(":")
    name, number, side = [*piece.split("/"), "", ""][:3]
    pieces = pieces_of(prepare(game or ".", {"printer": "none", "only": [name]}), name)
    chosen = [pieces[int(number) - 1]] if number else pieces[:4]
    return [cut_out(getattr(each, side or "front"), height, EXAMPLE_DPI) for each in chosen]


def requested(step):
    *commands, words = step["request"].split(";")
    for command in commands:
        run(command)
    height = int(setting(step, "height") or EXAMPLE_HEIGHT)
    return [each for word in words.split() if "=" not in word for each in shown(word, height)]


def is_banded(picture, reduced):
    """Whether the palette moves many pixels far from their color, as it does in a gradient."""
    moved = ImageChops.difference(picture, reduced.convert("RGB")).convert("L").histogram()
    return sum(moved[3:]) > 0.08 * sum(moved)


def save(pictures, path, example):
    """The file keeps the example's text, so that a test can tell when the picture is stale."""
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Example", example)
    table = on_a_table(in_rows(pictures))
    path.parent.mkdir(parents=True, exist_ok=True)
    table.save(path, optimize=True, pnginfo=notes)
    reduced = table.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    if path.stat().st_size > MOST_BYTES or not is_banded(table, reduced):
        reduced.save(path, optimize=True, pnginfo=notes)


@contextlib.contextmanager
def example_folder(page):
    """Works in a new folder that has the manual's art and, but for a tutorial, the page's files."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "example").mkdir()
        with contextlib.chdir(Path(scratch, "example")):
            for art in (DOCS / "art").iterdir():
                if f"art/{art.name}" in page.read_text(encoding="utf-8"):
                    write(f"art/{art.name}", art.read_text(encoding="utf-8"))
            for step in steps(page):
                if setting(step, "file") and page.parent.name != "tutorials":
                    write(setting(step, "file"), step["text"])
            yield


def draw_examples(page, only=""):
    with example_folder(page):
        for step in steps(page):
            if page.parent.name == "tutorials" and step["fence"]:
                if setting(step, "file"):
                    write(setting(step, "file"), step["text"])
                for command in re.findall(r"(?m)^\$ (ppgen (?!preview).*)", step["text"]):
                    if command == "ppgen comments pool marked.pdf":
                        review(Path("output/pool/proof.pdf"))
                    run(command)
            if not is_pictured(step) or only not in ("", name_of(step)):
                continue
            if step["request"]:
                pictures = requested(step)
            else:
                pieces = pieces_of(small_layouts([step]), f"example-{name_of(step)}")
                sides = [face for piece in pieces for face in (piece.front, piece.back) if face]
                pictures = [cut_out(face, HEIGHT, EXAMPLE_DPI) for face in sides]
            save(pictures, page.parent / step["link"], step["request"] or step["text"])


if __name__ == "__main__":
    pictured = [page for page in pages() if any(map(is_pictured, steps(page)))]
    known = ["preview", *PICTURES, *gallery_games(), *(page.stem for page in pictured)]
    wanted = list(dict.fromkeys(sys.argv[1:] or known))
    if unknown := [name for name in wanted if name.partition("/")[0] not in known]:
        sys.exit(f"There is no picture {unknown[0]}. Choose from {', '.join(known)}.")
    draw_sheets([name for name in wanted if name in PICTURES])
    if "preview" in wanted:
        draw_preview()
    for name in wanted:
        if name in gallery_games():
            draw_pieces(name)
        stem, _, only = name.partition("/")
        for page in pictured:
            if page.stem == stem:
                draw_examples(page, only)
    (DOCS / "gallery.md").write_text(gallery_page(), encoding="utf-8")
