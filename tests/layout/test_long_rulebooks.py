import random
import re

import pytest
from pypdf import PdfReader

import ppgen
from building import DOT, laid_out, lines, texts, the_error
from ppgen.model.face import Path, leaves
from ppgen.model.geometry import bounds
from ppgen.pipeline.job import prepare
from ppgen.pipeline.plan import plan_printing


@pytest.fixture
def book(make_game):
    def make(rules, keys="columns: 2", top=""):
        yaml = f"""{top}
title: Tally
components:
  book: {{size: a5, rules: rules.md, {keys}}}
  cards: {{size: poker, data: [{{count: 7}}], front: {{row: [{{text: A}}, {{text: B}}]}}}}
  spares: {{size: 20, optional: true, front: {{text: S}}}}
"""
        return make_game(yaml, {"rules.md": rules, "dot.svg": DOT.format("red")})

    return make


def words(face):
    return " ".join(text.string.strip() for text in texts(face)).replace("\xa0", " ")


def x_of(face, start):
    return next(text.x for text in texts(face) if text.string.startswith(start))


def test_contents_references_index_links_and_bookmarks_name_the_right_pages(book, tmp_path):
    rng, rules = random.Random(1), "\\toc\n\nSee [the end](#part-7) or page [](#topic-3).\n"
    for n in range(8):
        rules += f"\n# Part {n}\n\n{'word ' * rng.randint(50, 400)}\n\n## Topic {n}\n\n"
        rules += "Hasten " + "Haste " * (n % 3 == 0) + "word " * rng.randint(5, 200) + "\n"
    game = book(rules + "\n\\index\n", "columns: 2, cover: {text: C}", "keywords: {Haste: red}")
    pages = [words(piece.front) for piece in laid_out(game)]
    entries = re.findall(r"((?:Part|Topic) \d|Index) (\d+)", pages[1].split("See")[0])
    assert len(entries) == 17 and len({page for _, page in entries}) > 3
    for title, page in entries:
        assert title in pages[int(page) - 1].split("See")[-1]
    at = {title: int(page) for title, page in entries}
    assert f"See the end (page {at['Part 7']}) or page {at['Topic 3']}." in pages[1]
    hasty = [n for n, page in enumerate(pages, 1) if re.search(r"Haste (word|Part)", page)]
    assert f"Haste {', '.join(map(str, hasty))}" in pages[-1] and len(hasty) == 3

    pdf = PdfReader(ppgen.build(game, out=tmp_path / "out", only=["book"]).folder / "book.pdf")
    chapter, [topic] = pdf.outline[-3:-1]
    for mark in (chapter, topic):
        assert pdf.get_destination_page_number(mark) + 1 == at[mark.title]
    numbers = {page.indirect_reference.idnum: n for n, page in enumerate(pdf.pages, 1)}
    first, last = (
        [numbers[link.get_object()["/Dest"][0].idnum] for link in pdf.pages[n]["/Annots"]]
        for n in (1, -1)
    )
    assert set(first) == set(at.values()) and first[-1] == at["Part 7"] and set(last) == set(hasty)


@pytest.mark.parametrize("seed", range(6))
def test_columns_lose_spill_and_strand_nothing(book, seed):
    rng, numbers, blocks = random.Random(seed), iter(range(10**6)), []

    def some(most):
        return " ".join(f"w{next(numbers)}" for _ in range(rng.randint(1, most)))

    kinds = (
        lambda: some(150),
        lambda: f"> {some(400)}",
        lambda: "| T |\n|-|\n" + "\n".join(f"| {some(5)} |" for _ in range(rng.randint(1, 30))),
        lambda: f"![](dot.svg){{height={rng.randint(5, 100)} span=all}}",
    )
    for _ in range(14):
        blocks += [f"{'#' * rng.randint(1, 2)} Head"] * rng.randint(0, 2) + [rng.choice(kinds)()]
    game = book("\n\n".join(blocks) + "\n\nEnd", f"columns: {2 + seed % 2}, page_numbers: false")
    faces = [piece.front for piece in laid_out(game)]
    printed = [word for face in faces for word in words(face).split() if word[0] == "w"]
    assert printed == [f"w{number}" for number in range(next(numbers))]
    for face in faces:
        ends = [leaf for leaf, _, _ in leaves(face.items)][-1]
        assert getattr(ends, "string", "") not in ("Head", "T")
        assert all(face.trim.grown(-10).contains(text.ink) for text in texts(face))


@pytest.mark.parametrize("count", [2, 3])
def test_columns_are_balanced_above_a_heading_that_spans_them(book, count):
    rules = "a<br>" * 11 + "a\n\n# A heading far too long for one column\n\nb\n\\columnbreak\nc"
    [piece] = laid_out(book(rules, f"columns: {count}"))
    rows = ["a" * count] * (12 // count)
    assert lines(piece.front) == [*rows, "A heading far too long for one column", "bc"]


@pytest.mark.parametrize(
    ("rules", "width"),
    [("![](dot.svg){width=100%}", 60), ("![](dot.svg){width=100% span=all}", 126),
     ("\\span\n![](dot.svg){width=50%}", 63), ("![](dot.svg){width=90}", 90)],
)  # fmt: skip
def test_a_picture_spans_when_it_asks_to_or_needs_to(book, rules, width):
    [(path, matrix, _)] = leaves(laid_out(book(rules))[0].front.items)
    assert isinstance(path, Path)
    assert matrix.bounds(bounds(path.outline)).width == pytest.approx(width)


def test_the_index_joins_runs_of_pages_and_minds_a_keywords_capitals(book):
    rules = "\n\\pagebreak\n".join(["Keep Gull", "Keep", "Keep", "keep gull", "\\index gull"])
    last = laid_out(book(rules, "page_numbers: false", "keywords: {Keep: red}"))[-1]
    assert words(last.front) == "Index gull 1, 4 Keep 1–3"


def test_an_index_after_the_components_has_a_heading_of_its_own(book):
    [piece] = laid_out(book("# Box\n\\components\n\\index cards", "page_numbers: false"))
    assert words(piece.front).endswith("Index cards 1")


def test_a_table_of_contents_can_span(book):
    [piece] = laid_out(book("\\span\n\\toc\n## A\n## B\n\ntext"))
    assert lines(piece.front)[:3] == ["Contents", "A1", "B1"]


def test_the_index_finds_a_term_that_is_hyphenated_or_runs_over_a_line(book):
    top = "styles: {rules: {hyphenate: true, align: justify}}"
    rules = "Now do an extraordinarily uncharacteristic thing.\n\\pagebreak\n"
    first, last = laid_out(
        book(rules + "\\index extraordinarily uncharacteristic", "columns: 3", top)
    )
    assert "-" in words(first.front).replace("\u2010", "-")
    assert re.search(r"tic 1\b", words(last.front))


def test_added_words_follow_the_language(book):
    rules = "\\toc\n# Zug\n\n[a](#zug)"
    assert (
        words(laid_out(book(rules, top="language: de"))[0].front) == "Inhalt Zug 1 Zug a (Seite 1)"
    )
    assert "untranslated" in [
        problem.code for problem in ppgen.check(book(rules, top="language: pl"))
    ]


def test_running_heads_name_the_game_and_the_chapter(book):
    rules = "# One\n\na\n\\pagebreak\n# Two\n\nb\n\\pagebreak\nc"
    assert [lines(p.front)[0] for p in laid_out(book(rules, "heads: true"))] == [
        "One",
        "Tally",
        "Two",
    ]
    own = laid_out(book(rules, 'heads: {text: "In {{ page.section }}"}'))
    assert [lines(p.front)[0] for p in own] == ["In One", "In Two", "In Two"]


def test_the_back_cover_is_last_and_lies_beside_the_front_in_a_booklet(book):
    game = book("a\n\\pagebreak\nb\n\\pagebreak\nc", "cover: {text: F}, back_cover: {text: B}")
    assert [lines(piece.front)[:1] for piece in laid_out(game)][3:] == [["c"], [], ["B"]]
    sheets = plan_printing(prepare(game, {"booklet": True, "paper": "a4"})).sections[0].imposition
    assert [lines(placed.content) for placed in sheets.sheets[0].front.placements] == [["B"], ["F"]]


def test_the_component_list_follows_the_game(book):
    [piece] = laid_out(book("\\components", "", "styles: {rules-bullet: {bold: false}}"))
    assert lines(piece.front) == ["•7 × Cards", "•1 × Spares (optional)"]


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_direction_mirrors_rows_lists_tables_and_columns(book, direction):
    game = book("- item\n\n|P|Q|\n|-|-|\n\\columnbreak\nnext", top=f"direction: {direction}")
    page, card = (pieces[0].front for pieces in [*prepare(game, {}).pieces.values()][:2])
    pairs = (page, "•", "item"), (page, "P", "Q"), (page, "Q", "next"), (card, "A", "B")
    assert [x_of(face, a) > x_of(face, b) for face, a, b in pairs] == [direction == "rtl"] * 4


@pytest.mark.parametrize(
    ("rules", "code"),
    [("# Setup\n[a](#setpu)", "unknown-heading"), ("a\n\\index", "empty-data"),
     ("a\n\\columnbreak", "bad-value")],
)  # fmt: skip
def test_faults_are_placed(book, rules, code):
    problem = the_error(book(rules, "heads: true"))
    assert (problem.code, str(problem.place)) == (code, "rules.md:2")


def test_a_link_to_a_heading_prints_a_page_only_when_asked(book):
    game = book("# A\n\nSee [this](#a).", "")
    assert lines(laid_out(game)[0].front) == ["A", "See this."]
    assert [(p.severity, p.code) for p in ppgen.check(game)] == [("note", "unprinted-text")]


@pytest.mark.parametrize("columns", [2, 3])
def test_the_index_lists_just_the_pages_on_which_each_term_is_printed(book, columns):
    rng, terms = random.Random(columns), ("Raid", "Toll", "Wharf")
    kinds = ("{}", "> {}", "- {}", "| T |\n|-|\n| {} |", '![](dot.svg "{}"){{height=9}}', "## {}")
    blocks = [
        f"{'word ' * rng.randint(60, 300)}\n\n{kind.format(f'a {rng.choice(terms)} b')}"
        for kind in kinds * 2
    ]
    top = "keywords: {Raid: red, Toll: red, Wharf: red}"
    game = book("\n\n".join(blocks) + "\n\n\\pagebreak\n\\index", f"columns: {columns}", top)
    *pages, index = [words(piece.front) for piece in laid_out(game)]
    assert len(pages) > 3
    for term in terms:
        runs = re.search(rf"{term} ((?:[\d–]+, )*[\d–]+)", index)[1].split(", ")
        ends = [[*map(int, run.split("–"))] for run in runs]
        listed = [n for run in ends for n in range(run[0], run[-1] + 1)]
        assert listed == [n for n, page in enumerate(pages, 1) if term in page]
