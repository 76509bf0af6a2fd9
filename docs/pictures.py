"""Makes docs/images from real output, and docs/gallery.md: `make pictures`.

Given names, it renews only those pictures: `make pictures ONLY=bingo`.
"""

import io
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

import ppgen
from ppgen.export.raster import PngPage, pngs
from ppgen.game.loader import load_game
from ppgen.model.page import page_of
from ppgen.model.problems import Problems
from ppgen.pipeline.job import prepare
from ppgen.read.bundled import GALLERY, gallery_games

IMAGES = Path(__file__).parent / "images"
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


def sheet(pdf, number):
    page = pypdfium2.PdfDocument(pdf.read_bytes())[number - 1]
    return page.render(scale=3 * HEIGHT / page.get_height()).to_pil().convert("RGB").reduce(3)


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


def cut_out(face):
    width, height = face.size
    dpi = min(MOST_DPI, 25.4 * PIECE_HEIGHT / height, 25.4 * (WIDTH - 2 * GAP) / width)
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


if __name__ == "__main__":
    known = [*PICTURES, *gallery_games()]
    wanted = sys.argv[1:] or known
    if unknown := [name for name in wanted if name not in known]:
        sys.exit(f"There is no picture {unknown[0]}. Choose from {', '.join(known)}.")
    draw_sheets([name for name in wanted if name in PICTURES])
    for name in wanted:
        if name not in PICTURES:
            draw_pieces(name)
    (IMAGES.parent / "gallery.md").write_text(gallery_page(), encoding="utf-8")
