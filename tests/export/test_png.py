import json
import os
import re
import signal
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest
from PIL import ImageChops

from ppgen import InputError
from ppgen.export import raster
from ppgen.export.request import unique_stems
from ppgen.model import workers

RED, BLUE = (255, 0, 0), (0, 0, 255)


def deck(rows, size="poker", more=""):
    """Each row has a color of its own, and a name that is not printed."""
    return f"""
        title: Test
        components:
          cards:
            size: {size}
            front: {{background: "{{{{ color }}}}"}}
            back: {{background: blue}}
            data: {json.dumps(rows)}
            {more}
        """


def pictures(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.png"))


@pytest.mark.parametrize("dpi", [100, 300, 600])
def test_the_same_card_at_any_dpi(make_game, export, listing, opened, dpi):
    game = make_game("""
        title: Test
        components:
          cards: {size: poker, front: {text: H, font_size: 72}}
        """)
    image = opened(listing(export(game, "png", dpi=dpi).folder)[0]["front"])
    assert (image.size, image.mode) == ((2.5 * dpi, 3.5 * dpi), "RGB")
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)
    _, top, _, bottom = ImageChops.invert(image).getbbox()
    assert (bottom - top) / dpi == pytest.approx(0.69, abs=0.02)  # Fira Sans's capitals


@pytest.mark.parametrize(
    ("bleed", "pixels"), [(None, (750, 1050)), ("1/8in", (825, 1125)), ("1/4in", (900, 1200))]
)
def test_bleed_is_filled_to_the_last_pixel(make_game, export, listing, opened, bleed, pixels):
    folder = export(make_game(deck([{"color": "red"}])), "png", bleed=bleed).folder
    assert opened(listing(folder)[0]["front"]).getcolors() == [(pixels[0] * pixels[1], RED)]


def test_a_shape_is_transparent_outside_its_cut(make_game, export, listing, opened):
    game = make_game(deck([{"color": "red"}], "25.4", "shape: circle"))
    image = opened(listing(export(game, "png", dpi=100).folder)[0]["front"])
    assert (image.getpixel((3, 3))[3], image.getpixel((50, 2))) == (0, (*RED, 255))
    image = opened(listing(export(game, "png", dpi=100, bleed=2.54).folder)[0]["front"])
    assert image.getcolors() == [(120 * 120, RED)]


def test_each_distinct_face_once(make_game, export, listing, opened):
    rows = [
        {"name": "Fox", "color": "red", "count": 3},
        {"name": "Sea", "color": "blue"},
        {"name": "Fox", "color": "red", "count": 2},
        {"name": "Gone", "color": "lime", "count": 0},
    ]
    folder = export(make_game(deck(rows)), "png", dpi=20).folder
    fox, sea = listing(folder)
    assert [(row["name"], row["copies"]) for row in (fox, sea)] == [("Fox", "5"), ("Sea", "1")]
    assert pictures(folder) == ["cards/001-fox.png", "cards/back.png"]
    assert sea["front"] == sea["back"] == fox["back"]
    assert [opened(fox[side]).getpixel((9, 9)) for side in ("front", "back")] == [RED, BLUE]


def test_any_name_gives_a_file_of_its_own(make_game, export, listing, opened):
    names = [
        "Twin",
        "Twin",
        "twin",
        "a/b",
        "CON",
        "../..",
        "nul.txt",
        "back",
        "",
        "Poção?",
        "火" * 200,
    ]
    rows = [{"name": name, "color": f"#{n:02x}0000"} for n, name in enumerate(names)]
    folder = export(make_game(deck(rows)), "png", dpi=20).folder
    fronts = [row["front"] for row in listing(folder)]
    assert [opened(front).getpixel((9, 9))[0] for front in fronts] == list(range(len(names)))
    assert {front.parent for front in fronts} == {folder / "cards"}
    assert all(re.fullmatch(r"\d{3}[\w-]{0,41}\.png", front.name) for front in fronts)
    assert listing(folder)[9]["name"] == "Poção?"


def test_components_and_games_get_names_that_windows_keeps_apart():
    assert list(unique_stems(["a b", "A-b", "a-b-2", "Con", "***"])) == [
        "a-b",
        "a-b-2",
        "a-b-2-2",
        "con_",
        "component",
    ]


def test_the_list_holds_no_formula(make_game, export, listing):
    rows = [{"name": "=1+1", "color": "red"}, {"name": "+1", "color": "lime"}]
    folder = export(make_game(deck(rows)), "png", dpi=10).folder
    assert [row["name"] for row in listing(folder)] == ["'=1+1", "+1"]


def test_too_many_pixels_are_refused(make_game, export, tmp_path):
    with pytest.raises(InputError, match="100 megapixels"):
        export(make_game(deck([{"color": "red"}], "a3")), "png", dpi=1200)
    assert not (tmp_path / "out").exists()


def test_workers_give_the_same_files_in_order(make_game, export, monkeypatch):
    game = make_game(deck([{"color": f"#{n:02x}0000"} for n in range(12)], "25", "shape: circle"))

    def run():
        steps = []
        result = export(game, "png", dpi=50, progress=lambda *step: steps.append(step))
        assert [s[1:] for s in steps if s[0] == "Drawing pictures"] == [
            (n, 13) for n in range(1, 14)
        ]
        return {file: file.read_bytes() for file in result.files["cards"]}

    alone = run()
    monkeypatch.setattr(raster, "_BATCH_PAGES", 2)
    monkeypatch.setattr(raster, "processes_for", lambda seconds: 3)
    monkeypatch.setattr(workers, "can_fork", lambda: False)
    monkeypatch.setattr(raster, "pdf_bitmaps", here := Mock(wraps=raster.pdf_bitmaps))
    assert run() == alone
    assert 0 < here.call_count < 13 / 2


@pytest.mark.skipif(os.name == "nt", reason="signals a process group")
def test_ctrl_c_is_clean(make_game, tmp_path):
    game = make_game(deck([{"color": f"#{n:04x}00"} for n in range(2000)]))
    out = tmp_path / "out"
    command = [sys.executable, "-m", "ppgen", "export", game, "--to", "png", "--out", out]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and not list(out.glob("*/png/.ppgen-*/new-3")):
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    # The pipe closes only when every worker has ended.
    try:
        said = process.communicate(timeout=60)[1]
    finally:
        process.kill()
    assert said.strip() == "Interrupted. Earlier output is unchanged."
    assert (process.returncode, out.exists()) == (130, False)
