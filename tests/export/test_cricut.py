"""Pictures for Print Then Cut."""

import pytest

from ppgen import InputError

GAME = """
    title: T
    components:
      cards: {size: poker, count: 7, radius: 4, front: {background: red}, back: {background: blue}}
      board: {size: 200x260, front: {background: red}}
    """


def test_pictures_fit_the_machine_and_state_their_size(make_game, export, opened):
    result = export(make_game(GAME), "cricut", dpi=100)
    assert {problem.code for problem in result.problems} == {"not-exported", "unconfirmed"}
    sizes = "01-7.118x7.736in.png", "02-3.500x2.500in.png"
    names = [f"{side}-{size}" for side in ("fronts", "backs") for size in sizes]
    assert [file.name for file in result.files["cards"]] == names
    full = opened(result.files["cards"][0])
    assert full.size == (712, 774) and full.getchannel("A").getbbox() == (0, 0, 712, 774)
    assert full.getpixel((100, 100)) == (255, 0, 0, 255)
    assert full.getpixel((356, 100))[3] == full.getpixel((0, 0))[3] == 0


def test_other_paper_is_refused(make_game, export):
    with pytest.raises(InputError, match="A3"):
        export(make_game(GAME), "cricut", paper="a3")
