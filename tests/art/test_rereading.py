"""Pictures are read when they are written, and their files may have changed by then."""

import gc
import hashlib
import random
import tempfile
import tracemalloc
import weakref

import pytest
from PIL import Image

from ppgen import InputError, build
from ppgen.model import spool
from ppgen.model.picture import picture_of
from ppgen.model.problems import Problems
from ppgen.preview.files import Files
from ppgen.read.folder import Folder

GAME = """
    title: Gallery
    components:
      cards: {size: poker, data: cards.csv, front: {image: "{{ art }}"}}
"""


def noise(seed, mode="RGB", side=300):
    samples = random.Random(seed).randbytes(side * side * len(mode))
    return Image.frombytes(mode, (side, side), samples)


@pytest.fixture
def gallery(make_game, studio):
    def make(kind, count, mode="RGB"):
        files = {f"{n}.{kind}": studio.encoded(noise(n, mode), kind) for n in range(count)}
        return make_game(GAME, {**files, "cards.csv": "\n".join(["art", *files])})

    return make


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("kind", ["jpeg", "png"])
@pytest.mark.parametrize("mishap", [flip_a_byte, lambda path: path.unlink()])
def test_a_file_that_changes_in_a_build_is_an_error(gallery, tmp_path, kind, mishap):
    game, out = gallery(kind, 2), tmp_path / "out"
    waiting = [game / f"1.{kind}"]

    def progress(step, done, total):
        if step.startswith("Writing") and waiting:
            mishap(waiting.pop())

    with pytest.raises(InputError) as raised:
        build(game, out=out, progress=progress)
    (problem,) = raised.value.problems
    assert (problem.code, problem.place.file) == ("changed-file", f"1.{kind}")
    assert not out.exists()


@pytest.mark.parametrize(("kind", "mode"), [("png", "RGB"), ("png", "RGBA")])
def test_a_build_never_holds_all_its_pictures(gallery, tmp_path, kind, mode):
    game = gallery(kind, 40, mode)
    build(game, out=tmp_path / "warm")
    tracemalloc.start()
    try:
        build(game, out=tmp_path / "out")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < sum(path.stat().st_size for path in game.iterdir()) / 2


def test_the_preview_still_draws_a_picture_whose_file_is_gone(studio):
    path = studio.write(studio.encoded(noise(1), "PNG"), "art.png")
    art = Files().art(path, Folder(studio.base), Problems())
    path.unlink()
    assert art.picture.bitmap().tobytes() == noise(1).tobytes()


def test_a_derived_picture_keeps_its_alpha_and_hashes_its_bytes():
    gray = picture_of(noise(1, "RGBA")).derived(lambda colors: colors.convert("L"))
    assert gray.bitmap().tobytes() == noise(1, "RGBA").convert("LA").convert("RGBA").tobytes()
    assert gray.digest == hashlib.sha256(b"300 L" + gray.data() + gray.alpha()).hexdigest()


def test_a_full_spool_goes_with_its_last_reader(monkeypatch):
    monkeypatch.setattr(spool, "_FILE_BYTES", 0)
    first = spool.spooled(b"first")
    file = weakref.ref(spool._latest())
    second = spool.spooled(b"second")
    assert (first(), second()) == (b"first", b"second")
    del first
    gc.collect()
    assert file() is None


def test_without_a_temporary_folder_data_stays_in_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(spool, "_FILE_BYTES", -1)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert spool.spooled(b"kept")() == b"kept"
