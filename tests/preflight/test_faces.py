"""A deck's findings do not depend on who inspects its faces, or on what was rendered before."""

import io
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

import ppgen
from ppgen.model.face import Face
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Rect
from ppgen.model.units import Size
from ppgen.preflight import renderings
from ppgen.render import strips

GAME = """
components:
  cards:
    size: poker
    data: cards.csv
    front: {background: "{{ art }}", text: "{{ name }}", valign: "{{ at }}", color: white}
"""
SHARED = """
import sys
import ppgen
from ppgen.model import workers
from ppgen.preflight import faces
if sys.argv[2] == "new python":
    workers.can_fork = int
faces._ALONE, workers.processes_for = 0, lambda seconds: 3
stop = workers._Worker.stop
workers._Worker.stop = lambda it: print("failed" if it.turns else "worker") or stop(it)
print(*ppgen.check(sys.argv[1]), sep="\\n")
"""


def night(*bright):
    """A dark picture with white boxes, which are in millimeters from the top left of the trim."""
    bitmap, data = Image.new("RGB", (825, 1125), "#112"), io.BytesIO()
    for box in bright:
        ImageDraw.Draw(bitmap).rectangle([(side + 3.175) * 300 / 25.4 for side in box], "white")
    bitmap.save(data, "JPEG")
    return data.getvalue()


@pytest.fixture
def deck(make_game):
    def make(rows):
        files = {
            "top.jpg": night((5, 2, 9, 8)),
            "foot.jpg": night((5, 81, 9, 87)),
            "beside.jpg": night((3, 8.5, 60, 80), (3, 5, 60, 5.1)),
            "cards.csv": "name,art,at\n" + "\n".join(rows),
        }
        return make_game(GAME, files)

    return make


@pytest.mark.parametrize(
    ("art", "faint"), [("top", "top"), ("foot", "bottom"), ("beside", "middle")]
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_small_bright_patch_counts_only_under_the_text(deck, art, faint, order):
    places = ["top", "bottom", "middle"][::order]
    (problem,) = ppgen.check(deck([f"Moon {at},{art}.jpg,{at}" for at in places]))
    assert problem.code == "low-contrast"
    assert problem.message.startswith(f'"Moon {faint}"') and "more piece" not in problem.message


@pytest.mark.parametrize("way", ["fork", "new python"])
def test_workers_find_what_one_process_does(deck, way):
    game = deck([f"Moon {n},{('beside', 'top')[n % 3 > 0]}.jpg,top" for n in range(9)])
    command = [sys.executable, "-X", "utf8", "-c", SHARED, str(game), way]
    shared = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    (alone,) = ppgen.check(game)
    assert "and 5 more pieces" in alone.message
    assert shared == f"worker\nworker\n{alone}\n"


def test_only_renderings_that_recur_are_kept_for_long(monkeypatch):
    drawn, draw = [], strips.face_strip
    monkeypatch.setattr(strips, "face_strip", lambda *it: drawn.append(it[0]) or draw(*it))
    monkeypatch.setattr(renderings, "_NEW_PIXELS", 3000)
    kept = renderings.Renderings(Fingerprints())
    a, b, c = (Face(Size(10 + n, 10), ()) for n in range(3))
    for face in [a, a, b, c] * 6:
        kept.of(face, Rect(0, 0, 10, 10))
    assert drawn == [a, b, c, a, b, c, a, b]  # and then c stays, as the latest
