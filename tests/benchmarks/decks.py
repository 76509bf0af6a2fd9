"""Seeded decks, each written as a ppgen game and as a Typst document of the same design."""

import csv
import io
import math
import os
import random
import shutil
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path

import yaml
from PIL import Image, ImageFilter
from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

HERE = Path(__file__).parent
VOCABULARY = 4000
ICONS = 12


def _vocabulary(rng):
    starts = [*"bcdfghklmnprstvw", "br", "ch", "fl", "gr", "sh", "st", "th", "tr"]
    ends = ["", "", "", "l", "n", "r", "s", "t", "ck", "nd"]
    words = {}
    while len(words) < VOCABULARY:
        count = rng.choice((1, 1, 2, 2, 3))
        syllables = (rng.choice(starts) + rng.choice("aeiou") for _ in range(count))
        words["".join(syllables) + rng.choice(ends)] = None
    return list(words)


def _icon(number):
    """A rosette of curves, with more petals for each number."""
    petals, path = number + 4, "M92 50"
    for petal in range(petals):
        points = ((petal + 0.25, 14), (petal + 0.75, 14), (petal + 1, 42))
        path += "C" + " ".join(
            f"{50 + radius * math.cos(math.tau * at / petals):.2f} "
            f"{50 + radius * math.sin(math.tau * at / petals):.2f}"
            for at, radius in points
        )
    color = f"#{40 + 17 * number:02x}{200 - 12 * number:02x}90"
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        f'<circle cx="50" cy="50" r="48" fill="{color}"/>'
        f'<path d="{path}z" fill="#fff" stroke="#223" stroke-width="2" stroke-linejoin="round"/>'
        '<circle cx="50" cy="50" r="8" fill="#223"/></svg>'
    )


def _write_rows(folder, rows):
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def _write(folder, design, rows):
    _write_rows(folder, rows)
    shutil.copy(HERE / f"{design}.yaml", folder / "game.yaml")
    shutil.copy(HERE / f"{design}.typ", folder / "deck.typ")
    shutil.copy(HERE / "sheets.typ", folder)


def text_deck(folder, unique):
    rng = random.Random(int(os.environ.get("SEED", "1")))
    words = _vocabulary(rng)
    zipf = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
    for number in range(ICONS):
        (folder / f"icon-{number}.svg").write_text(_icon(number))
    rows = []
    for number in range(1, unique + 1):
        text = rng.choices(words, cum_weights=zipf, k=rng.randint(25, 40))
        for index in rng.sample(range(len(text)), 3):
            text[index] = f"**{text[index]}**"
        rows.append(
            {
                "name": f"{rng.choice(words).title()} {number}",
                "cost": rng.randint(0, 9),
                "icon": f"icon-{rng.randrange(ICONS)}.svg",
                "rules": " ".join(text) + ".",
                "count": 2 if number % 4 == 0 else 1,
            }
        )
    _write(folder, "text", rows)


def _paintings(count):
    """Distinct full-bleed pictures at 300 dpi: soft color with grain, as painted art has."""
    rng, size = random.Random(2), (825, 1125)
    grain = Image.frombytes("L", size, rng.randbytes(size[0] * size[1])).convert("RGB")
    grain = grain.filter(ImageFilter.BoxBlur(1))
    for _ in range(count):
        wash = Image.frombytes("RGB", (6, 8), rng.randbytes(144)).resize(size, Image.BICUBIC)
        yield Image.blend(wash, grain, 0.1)


def picture_deck(folder, unique, suffix):
    rows = []
    for number, painting in enumerate(_paintings(unique), 1):
        name = f"art-{number}.{suffix}"
        painting.save(folder / name, quality=90, compress_level=3)
        rows.append({"name": f"Card {number}", "art": name, "count": 1})
    _write(folder, "pictures", rows)


def lower_names(game, copy):
    """A picture deck with its names at the foot, so that all of a picture comes before them."""
    shutil.copytree(game, copy, copy_function=os.link, ignore=shutil.ignore_patterns("game.yaml"))
    design = yaml.safe_load((game / "game.yaml").read_text("utf-8"))
    design["components"]["cards"]["front"]["valign"] = "bottom"
    (copy / "game.yaml").write_text(yaml.safe_dump(design, sort_keys=False), "utf-8")


@cache
def _photograph():
    """A grainy JPEG of 24 megapixels and 6 MB."""
    rng, size = random.Random(4), (6000, 4000)
    grain = Image.frombytes("L", size, rng.randbytes(size[0] * size[1])).convert("RGB")
    wash = Image.frombytes("RGB", (12, 8), rng.randbytes(288)).resize(size, Image.BICUBIC)
    Image.blend(wash, grain, 0.07).save(saved := io.BytesIO(), "JPEG", quality=90)
    return saved.getvalue()


def photograph(number):
    """Each has other pixels, since two of the steps in which its detail is stored are changed."""
    data = bytearray(_photograph())
    steps = data.index(b"\xff\xdb") + 6
    data[steps : steps + 2] = 1 + number % 25, 1 + number // 25
    return data


def photo_deck(folder, unique):
    """The photographs are in `photos`, which is a deck in itself."""
    (folder / "photos").mkdir()
    rows = []
    for number in range(1, unique + 1):
        (folder / (name := f"photos/{number}.jpg")).write_bytes(photograph(number))
        rows.append({"name": f"Card {number}", "art": name, "count": 1})
    _write(folder, "pictures", rows)


def outside_deck(path, pages, paintings=50):
    """A PDF from plain ReportLab: on each poker card, a painting with bleed and 36 words."""
    rl_config.useA85 = False
    fonts = Path(find_spec("fontpkg_fira_sans").origin).parent / "files"
    pdfmetrics.registerFont(ttfonts.TTFont("Fira", fonts / "FiraSans-Regular.ttf"))
    art = [path.with_name(f"painting-{number}.jpg") for number in range(paintings)]
    for file, painting in zip(art, _paintings(paintings), strict=True):
        painting.save(file, quality=90)
    rng, pen = random.Random(3), Canvas(str(path), (198, 270))
    words = _vocabulary(rng)
    for number in range(pages):
        pen.setTrimBox((9, 9, 189, 261))
        pen.drawImage(str(art[number % paintings]), 0, 0, 198, 270)
        pen.setFont("Fira", 13)
        pen.drawString(24, 232, f"{rng.choice(words).title()} {number}")
        pen.setFont("Fira", 7)
        for line in range(12):
            pen.drawString(24, 140 - 10 * line, " ".join(rng.choices(words, k=3)))
        pen.showPage()
    pen.save()


def hex_map(folder, columns, rows):
    """A board of labeled hexes, each with its own row of terrain."""
    shades = ("beige", "lightgreen", "tan", "lightblue")
    cells = ((c, r) for c in range(1, columns + 1) for r in range(1, rows + 1))
    lines = (f"{c:02}{r:02},{shades[(c * r + c // 3) % 4]}\n" for c, r in cells)
    (folder / "land.csv").write_text("at,shade\n" + "".join(lines), encoding="utf-8")
    game = f"""format: 1
tables: {{land: land.csv}}
components:
  board:
    size: {14 * columns + 20}x{16 * rows + 20}
    tile: true
    front:
      hexes:
        columns: {columns}
        rows: {rows}
        data: land
        cell: {{text: "{{{{ cell.label }}}}", font_size: 6, fill: "{{{{ shade }}}}", stroke: gray}}
"""
    (folder / "game.yaml").write_text(game, encoding="utf-8")


def collectible_deck(folder, unique):
    """The gallery's three collectible cards in turn, each with its own name, rules and flavor."""
    shutil.copytree(HERE.parents[1] / "gallery/collectible-card", folder, dirs_exist_ok=True)
    models = yaml.safe_load((folder / "cards.yaml").read_text("utf-8"))
    rng = random.Random(4)
    words = _vocabulary(rng)
    zipf = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))

    def sentence(least, most):
        chosen = rng.choices(words, cum_weights=zipf, k=rng.randint(least, most))
        return " ".join(chosen).capitalize() + "."

    rows = []
    for number in range(1, unique + 1):
        model = models[number % 3]
        keyword = model["rules"].partition("\n")[0]
        cost = f":mana({rng.randint(1, 6)}): :{model['realm'].lower()}:"
        own = {
            "name": f"{rng.choice(words).title()} {number}",
            "cost": cost,
            "rules": f"{keyword}\n{cost}: [{{{{ burn }}}} damage]{{harm}}. {sentence(6, 10)}",
            "flavor": sentence(7, 12),
            "power": f"{rng.randint(0, 7)}/{rng.randint(1, 7)}",
            "count": 2 if number % 4 == 0 else 1,
        }
        rows.append({"zoom": "", "flip": ""} | model | own)
    (folder / "cards.yaml").unlink()
    _write_rows(folder, rows)
    game = folder / "game.yaml"
    game.write_text(game.read_text("utf-8").replace("cards.yaml", "cards.csv"), "utf-8")
