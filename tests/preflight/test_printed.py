"""The words of a face, whoever set them."""

import pytest

from outside_files import POKER, labeled, saved
from ppgen.pipeline.job import prepare
from ppgen.preflight.printed import printed_words

SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 635 889">
<g transform="translate(0 100)"><text x="317.5" y="344.5" font-size="35.28" text-anchor="middle">
Wolf</text><text x="9" y="9" display="none">unseen</text></g></svg>"""


@pytest.mark.parametrize(
    "front",
    [
        "{text: Wolf, font_size: 10, align: center, valign: middle}",
        "{image: art.pdf}",
        "{image: art.svg}",
    ],
)
def test_a_word_has_its_place_and_size(make_game, front):
    yaml = f"components: {{cards: {{size: poker, safe: 0, front: {front}}}}}"
    game = make_game(yaml, {"art.svg": SVG})
    saved(labeled(["Wolf"], POKER), game / "art.pdf")
    [[piece]] = prepare(game, {}).pieces.values()
    [word] = printed_words(piece.front)
    assert (word.text, word.line) == ("Wolf", 1)
    assert word.size == pytest.approx(10, abs=0.05)
    assert word.area.center == pytest.approx((31.75, 44.45), abs=1.3)
