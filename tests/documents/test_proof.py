"""The proof, read back from its PDF."""

import re

import pypdf
import pytest

from reading import assert_sound, color_at, picture, read

GAME = """
    title: Rock Pool
    components:
      cards:
        size: poker
        data: cards.csv
        back: {background: navy, text: Reverse, color: white}
        front:
          column:
            - {text: "{{ name }}", height: 10}
            - {text: "{{ rules }}", font_size: 10..7, height: 20}
            - {fill: "#d62728"}
    """
ROWS = ["Crab,5,Pinch.,3", "Eel,10,Slip away.,1", "Gull,5,Steal.,2"]


@pytest.fixture
def proof(make_game, cli, tmp_path):
    def make(rows=ROWS, yaml=GAME, status=0):
        table = "\n".join(["name,points,rules,count", *rows])
        result = cli("proof", make_game(yaml, {"cards.csv": table}))
        assert result.exit_code == status, result.output
        return tmp_path / "output" / "game" / "proof.pdf"

    return make


def hash_of(pdf):
    return re.search(r"Content hash (\w{4}(-\w{4}){3})", read(pdf)[-1].text)[1]


def test_it_holds_a_summary_each_piece_once_and_a_sign_off(proof):
    pdf = proof()
    assert_sound(pdf)
    summary, pieces, *rest = pages = read(pdf)
    assert "No problems found" in summary.text
    assert "Cards 63.5 × 88.9 mm both sides 3 6 2" in summary.text
    assert "points 5 to 10 · mean 5.83 · sum 35 5 5 10 1" in summary.text
    assert len(pieces.find("Pinch.")) == 1 and len(pieces.find("Reverse")) == 1
    assert "Crab × 3 cards.csv:2" in pieces.text
    assert "Shared back × 6" in pieces.text and "shown at actual size" in pieces.text
    assert pieces.find("Crab")[0].size == 10
    table = " ".join(page.text for page in rest)
    assert re.search(r"Eel Eel \| Slip away. cards.csv:3 .* Shared back Reverse", table)
    fields = pypdf.PdfReader(pdf).get_fields()
    assert {name: field["/FT"] for name, field in fields.items()} == {
        "decision": "/Btn",
        "name": "/Tx",
        "signature": "/Tx",
        "date": "/Tx",
    }
    assert "Signature" in rest[-1].text
    for number, page in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in page.text and hash_of(pdf) in page.text
    bookmarks = " · ".join(entry.title for entry in pypdf.PdfReader(pdf).outline)
    assert bookmarks == "Summary · Values · Cards · Color vision · Printed text · Sign-off"


def test_the_hash_follows_the_content_and_not_the_order(proof):
    first = proof().read_bytes()
    assert proof().read_bytes() == first
    assert hash_of(proof(ROWS[::-1])) == hash_of(first)
    for row in ("Gull,5,Steal!,2", "Gull,5,Steal.,3"):
        assert hash_of(proof([*ROWS[:2], row])) != hash_of(first)


def test_an_error_is_outlined_at_its_box(proof):
    pdf = proof([ROWS[0], f"Eel,1,{'long ' * 200},1"], status=1)
    pages = read(pdf)
    assert "Not ready to print: 1 error" in pages[0].text
    assert "Correct them first" in pages[-1].text
    title = pages[1].find("Eel")[0]
    scale = title.size / 10
    image = picture(pdf, 1, 200)
    column = int((title.x + 20 * scale) * 200 / 25.4)
    top = title.box[1]
    red = [
        (row * 25.4 / 200 - top) / scale
        for row in range(int(top * 200 / 25.4), int((top + 32 * scale) * 200 / 25.4))
        if image.getpixel((column, row)) == (0xC4, 0x16, 0x1C)
    ]
    assert min(red) == pytest.approx(8.5, abs=1.2) and max(red) == pytest.approx(30, abs=1.2)


def test_a_game_that_cannot_be_loaded_gets_no_proof(proof):
    assert not proof(yaml="components: {cards: {size: poker, data: no.csv}}", status=1).exists()


def test_a_back_of_its_own_is_beside_its_front(proof):
    page = read(proof(yaml=GAME.replace("Reverse", '"Back{{ name }}"')))[1]
    front, back = page.find("Crab")[0], page.find("BackCrab")[0]
    assert front.y == pytest.approx(back.y, abs=1) and front.x < back.x


@pytest.mark.parametrize("count", [1, 24, 32])
def test_the_sign_off_shares_the_last_page_with_text(proof, count):
    deck = "size: 15, combine: {n: range(COUNT)}, front: {text: '{{ n }}'}"
    pages = read(proof(yaml="components: {a: {" + deck.replace("COUNT", str(count)) + "}}"))
    assert f"Sign-off: page {len(pages)}" in pages[0].text
    assert pages[-1].find("Signature") and "game.yaml:2" in pages[-1].text


@pytest.mark.parametrize("height", [30, 100])
def test_a_short_table_of_text_is_not_split(proof, height):
    deck = f"size: 50x{height}, combine: {{n: [Ant, Bee, Cod]}}, front: {{text: '{{{{ n }}}}'}}"
    last = read(proof(yaml=f"components: {{a: {{{deck}}}}}"))[-1].text
    assert all(f"{name} {name} game.yaml:2" in last for name in ("Ant", "Bee", "Cod"))


def test_without_text_the_sign_off_follows_the_summary_to_save_a_page(proof):
    summary, piece = read(proof(yaml="components: {a: {size: 100x200, front: {fill: gray}}}"))
    assert "Sign-off: page 1" in summary.text and summary.find("Signature")
    assert "No text was read" in summary.text and "actual size" in piece.text


def test_the_table_has_the_words_of_an_svg(make_game, cli, tmp_path):
    svg = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
        <text x="10" y="50" font-size="12">Low tide</text></svg>"""
    cli("proof", make_game("components: {a: {size: poker, front: {image: a.svg}}}", {"a.svg": svg}))
    assert "Low tide game.yaml:2" in read(tmp_path / "output/game/proof.pdf")[-1].text


def test_an_outline_crosses_no_text(proof):
    lines = "{text: HHHHHHHH, at: [4, 4]}, {text: HH, font_size: 4, at: [4, 7.2]}"
    pdf = proof(yaml=f"components: {{a: {{size: poker, front: {{layers: [{lines}]}}}}}}")
    word, image = read(pdf)[1].find("HHHHHHHH")[0], picture(pdf, 1, 254)

    def outlined(left, top, right, bottom):
        part = image.crop([round(10 * n) for n in (left, top, right, bottom)])
        return any(red > blue + 60 for _, (red, _, blue, *_) in part.getcolors(99999))

    left, _, right, bottom = word.box
    assert not outlined(*word.box) and outlined(left, bottom, right, bottom + 3)


def test_shrunk_text_is_listed(proof):
    assert "No text was shrunk" in read(proof())[0].text
    text = " ".join(page.text for page in read(proof([*ROWS, f"Seal,1,{'bark ' * 45},1"])))
    assert re.search(r"Shrunk text .* Seal rules: 10 to [789]", text)
    assert text.count("rules: 10 to") == 1


def test_the_views_change_the_colors(proof):
    pdf = proof()
    index, page = next((n, p) for n, p in enumerate(read(pdf)) if p.find("Deuteranopia"))
    image = picture(pdf, index)
    seen = {
        name: color_at(image, 44, page.find(name)[0].y + 5)
        for name in ("designed", "Deuteranopia", "Grayscale")
    }
    assert seen["designed"] == (0xD6, 0x27, 0x28)
    assert seen["Deuteranopia"] == pytest.approx((0x8B, 0x7C, 0x1F), abs=2)
    assert len(set(seen["Grayscale"])) == 1


def test_a_waived_warning_is_listed_with_its_reason(proof):
    yaml = GAME.replace("10..7", "5") + "waive: [{code: small-text, reason: legal line}]"
    text = read(proof(yaml=yaml))[0].text
    assert "waived: small-text" in text and "Reason: legal line" in text


@pytest.mark.parametrize(
    ("keys", "pages", "note"),
    [
        ("size: 15, combine: {n: range(30)}", 1, "shown at actual size"),
        ("size: poker, combine: {n: range(18)}", 5, "shown at actual size"),
        ("size: 600x900, tile: true, combine: {n: range(2)}", 2, "shown at 2"),
        ("size: 900x6, safe: 0.5, tile: true, combine: {n: range(2)}", 1, "shown at 2"),
    ],
)
def test_pieces_are_scaled_to_suit_and_stay_on_the_page(proof, keys, pages, note):
    yaml = f'components: {{a: {{{keys}, front: {{text: "No{{{{ n }}}}", fill: gold}}}}}}'
    every = read(proof(yaml=yaml))
    shown = [page for page in every if note in page.text]
    assert len(shown) == pages
    for page in every:
        assert all(w.box[2] < page.width - 13 and w.box[3] < page.height - 8 for w in page.words)


def test_many_numbers_are_binned(proof):
    text = read(proof([f"C{n},{n},x,1" for n in range(100)]))[0].text
    assert "0 to 99 · mean 49.5 · sum 4,950 0 to 9 10 10 to 19 10" in text
    assert "always x" in text


def test_a_word_among_numbers_and_codes_that_look_like_them(proof):
    text = read(proof(["001,10,x,1", "002,2,x,3", "007,X,x,2"]))[0].text
    assert "2 to 10 · mean 4 · sum 16 · without X 2 3 10 1 X 2" in text
    assert "3 different values 002 3 007 2 001 1" in text


def test_components_of_one_piece_share_a_page(proof):
    aid = "{size: 100x80, front: {text: Aid}}"
    pages = read(proof(yaml=f"components: {{a: {aid}, b: {aid}}}"))
    assert len(pages[1].find("Aid")) == 2
