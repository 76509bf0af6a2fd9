"""Text beside a picture in a rulebook, and below it."""

import pytest

from building import DOT, laid_out, texts

WORDS = [f"w{n}" for n in range(400)]
PARAGRAPH = " ".join(WORDS)
LIST = "\n".join(f"- {' '.join(WORDS[n : n + 10])}" for n in range(0, 400, 10))


@pytest.mark.parametrize("text", [PARAGRAPH, LIST], ids=["paragraph", "list"])
@pytest.mark.parametrize("columns", [1, 2])
def test_text_takes_the_full_width_again_below_a_picture(make_game, columns, text):
    def pages(picture):
        book = f"components: {{r: {{rules: r.md, size: a6, columns: {columns}, page_numbers: no}}}}"
        files = {"r.md": picture + text, "a.svg": DOT.format("red")}
        return [page.front for page in laid_out(make_game(book, files))]

    def starts(faces):
        return {round(run.x) for face in faces for run in texts(face) if run.string[0] == "w"}

    plain, floated = pages(""), pages("![](a.svg){float=left width=15}\n\n")
    said = " ".join(run.string for face in floated for run in texts(face) if run.string[0] == "w")
    assert said.split() == WORDS
    [indent] = starts(floated) - starts(plain)
    beside = [run.y for face in floated for run in texts(face) if round(run.x) == indent]
    assert 2 < len(beside) < 9 and max(beside) < 50
