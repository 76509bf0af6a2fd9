import random

import pytest

import ppgen
from building import DOT, laid_out, lines, texts, the_error
from ppgen.model.face import Path, leaves
from ppgen.model.geometry import Rect, bounds


@pytest.fixture
def book(make_game):
    def make(rules, keys="page_numbers: false", top=""):
        yaml = f"""{top}
icons: {{dot: dot.svg}}
values: {{goal: 21}}
components:
  book: {{size: quarter-page, rules: rules.md, {keys}}}
  cards: {{size: poker, data: [Ace], front: {{text: "{{{{ name }}}}"}}}}
"""
        return make_game(yaml, {"rules.md": rules, "dot.svg": DOT.format("red")})

    return make


def pages(game, **options):
    return [lines(piece.front) for piece in laid_out(game, **options)]


def test_markdown_prints_in_order_and_html_as_typed(book):
    rules = (
        "# Title\n\nReach **{{ goal }}** with R&D, a <d6> and 2*3*4 \\:dot: "
        "[here](http://a.example).\n\n"
        "3. three\n   - inner\n4. four\n\n> A note\n\n"
        "<!-- hidden -->\n| A | B |\n|--|--|\n| x<br>y | `z` |\n"
    )
    [page] = pages(book(rules))
    printed = " ".join(page)
    assert "Reach 21 with R&D, a <d6> and 2*3*4 :dot: here (http://a.example)." in printed
    assert page[-8:] == ["3.three", "•inner", "4.four", "A note", "AB", "x", "y", "z"]
    assert "hidden" not in printed


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_spilled_or_stranded(book, seed):
    rng, blocks, words = random.Random(seed), [], iter(range(10**6))

    def some(most):
        return " ".join(f"w{next(words)}" for _ in range(rng.randint(1, most)))

    for _ in range(25):
        blocks += [
            f"{'#' * rng.randint(1, 3)} Head {some(2)}" for _ in range(rng.choice([0, 1, 1, 2]))
        ]
        kinds = (
            lambda: some(120),
            lambda: "\n".join(f"- {some(25)}" for _ in range(rng.randint(1, 5))),
            lambda: (
                "| T | U |\n|-|-|\n"
                + "\n".join(f"| {some(9)} | {some(3)} |" for _ in range(rng.randint(1, 14)))
            ),
            lambda: f"> {some(60)}",
            lambda: f"![](dot.svg){{height={rng.randint(5, 50)} float=left}}\n{some(40)}",
        )
        blocks.append(rng.choice(kinds)())
    faces = [
        piece.front
        for piece in laid_out(book("\n\n".join(blocks)), paper=rng.choice(["a4", "letter"]))
    ]
    printed = [
        word
        for face in faces
        for text in texts(face)
        for word in text.string.split()
        if word[0] == "w"
    ]
    assert printed == [f"w{number}" for number in range(next(words))]
    for face in faces:
        assert not lines(face)[-1].startswith("Head") and lines(face)[-1] != "TU"
        assert all(face.trim.grown(-6).contains(text.ink) for text in texts(face))


def test_a_cover_a_frame_breaks_and_page_numbers(book):
    keys = (
        'cover: {text: Cover}, page: {text: "{{ page.side }} of {{ page.total }}", valign: middle}'
    )
    found = pages(book("one\n\\pagebreak\ntwo\n\n<!-- pagebreak -->\n", keys))
    assert found == [["Cover"], ["left of 3", "one", "2"], ["right of 3", "two", "3"]]


def test_a_long_table_repeats_its_header(book):
    found = pages(book("| Score |\n|-|\n{% for n in range(50) %}\n| {{ n }} |\n{% endfor %}"))
    assert len(found) > 1 and all(page[0] == "Score" for page in found)
    assert [cell for page in found for cell in page[1:]] == [str(n) for n in range(50)]


def test_pictures_of_files_and_pieces_take_their_stated_size(book):
    [piece] = laid_out(book('![](dot.svg "Red"){width=20} ![](piece:cards/Ace){height=35}'))
    fills = [
        m.bounds(bounds(p.outline))
        for p, m, _ in leaves(piece.front.items)
        if isinstance(p, Path) and p.fill
    ]
    assert [Rect(*(round(v, 1) for v in rect))[2:] for rect in fills] == [(20, 20), (25, 35)]
    assert lines(piece.front) == ["Red", "Ace"]


def test_a_range_of_sizes_shrinks_the_book_only_to_save_a_page(book):
    def result(words):
        pieces = laid_out(book("word " * words, top="styles: {rules: {font_size: 10..8}}"))
        return len(pieces), texts(pieces[0].front)[0].size

    assert result(100) == (1, 10)
    assert result(330)[0] == 1 and 8 < result(330)[1] < 10


def test_a_word_longer_than_the_line_is_broken_and_kept(book):
    assert "".join(pages(book("x" * 150))[0]) == "x" * 150


@pytest.mark.parametrize(
    ("fault", "code", "hint"),
    [
        ("Gain :dott:", "unknown-icon", 'did you mean "dot"?'),
        ("Reach {{ gaol }}", "unknown-field", 'did you mean "goal"?'),
        ("{{ goal + }}", "bad-expression", "quotes"),
        ("![](dott.svg)", "missing-image", 'did you mean "dot.svg"?'),
        ("![](piece:cards/Ase)", "unknown-piece", 'did you mean "Ace"?'),
        ("![](dot.svg){hieght=3}", "unknown-key", 'did you mean "height"?'),
        ("![](dot.svg){width=200}", "box-overflow", "lower"),
        ("| " + "W" * 80 + " |\n|-|", "text-overflow", "fewer columns"),
    ],
)
def test_a_fault_is_placed_on_its_source_line_after_a_loop(book, fault, code, hint):
    problem = the_error(book("{% for n in range(5) %}\n- {{ n }}\n{% endfor %}\n\n" + fault))
    assert (problem.code, str(problem.place)) == (code, "rules.md:5") and hint in problem.hint


def test_a_table_row_with_a_cell_too_many_is_not_cut_short(book):
    assert str(the_error(book("| a |\n|-|\n| b | c |")).place) == "rules.md:3"


@pytest.mark.parametrize(
    "markup", ['<img src="a.png">', "<b>a</b>", "~~old~~", "a[^1]", "# A {#a}", "> [!NOTE]\n> a"]
)
def test_markup_of_other_dialects_is_not_printed_in_silence(book, markup):
    [problem] = ppgen.check(book(f"A <d6>, `<b>a</b>` and \\~~a~~.\n\n{markup}\n"))
    assert (problem.code, str(problem.place)) == ("raw-markup", "rules.md:3")


@pytest.mark.parametrize("markup", ["[[Setup]]", "![[a.png]]", "@[Coin]", "${dmg}", "==Note=="])
def test_wiki_markup_and_placeholders_warn_unless_escaped(book, markup):
    [problem] = ppgen.check(book(f"If a == b or b == c, see {markup}."))
    assert problem.code == "raw-markup" and markup in problem.message
    assert not ppgen.check(book(f"See \\{markup}."))


def test_a_linked_picture_is_a_picture(book):
    plain, linked = (
        laid_out(book(rules))[0].front.items[-1].matrix
        for rules in ("![](dot.svg)", "[![](dot.svg)](http://a.example)")
    )
    assert plain == linked


def test_a_long_name_does_not_starve_a_tables_prose(book):
    row = f"| {'x' * 46} | {'Draw two cards and pass one on. ' * 4}|"
    [page] = pages(book(f"| File | Rule |\n|--|--|\n{row}\n"))
    assert any("Draw two cards and pass one on." in line for line in page)
