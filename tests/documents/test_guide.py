import random
import re

import pytest

import ppgen
from ppgen.documents.guide import guide_sheets
from ppgen.documents.guide.head import banner_face
from ppgen.pipeline.job import prepare
from ppgen.pipeline.plan import plan_printing
from reading import assert_sound, picture, read

GAME = """
title: Harbor
players: 2-4
bring: [A pencil, "{{ players }} coins"]
components:
  cards: {size: poker, front: {text: FRONT}, back: {text: BACK}, data: [{count: 10}]}
  tokens: {size: 25, shape: circle, front: {text: TOKEN}}
  board: {size: 300x300, tile: true, optional: true, front: {text: BOARD}}
  rulebook: {size: SIZE, rules: rules.md}
"""
VERBS = ("Cut", "Stack", "Fold", "Staple")
PAGE_BREAK = "\n\n\\pagebreak\n\n"


@pytest.fixture
def guide(make_game, tmp_path):
    """Builds a game, and returns the pages of the file that its guide opens."""

    def build(yaml=GAME, pages=8, size="quarter-page", **options):
        rules = PAGE_BREAK.join(f"PAGE{n + 1}" for n in range(pages))
        game = make_game(yaml.replace("SIZE", size), {"rules.md": rules})
        build.result = ppgen.build(game, out=tmp_path / "out", **options)
        return read(build.result.print_files[0])

    return build


def figures(page):
    """The page numbers in the book's diagrams, by step, each in reading order."""
    top = page.find("Bind")[0].y + 3
    starts = [w.box[0] - 1 for w in page.words if w.text in VERBS and w.y > top]
    numbers = [w for w in page.words if w.y > top and w.size == 8 and w.text.isdigit()]
    numbers.sort(key=lambda word: (round(word.y / 2), word.x))
    ends = [*starts[1:], page.width]
    return [
        [int(w.text) for w in numbers if a < w.x < b] for a, b in zip(starts, ends, strict=True)
    ]


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize(
    ("duplex", "says", "never"),
    [
        ("long", "On, flip on long edge", "glue each"),
        ("short", "On, flip on short edge", "long edge"),
        ("manual", "print-and-play-fronts.pdf and print-and-play-backs.pdf", "flip on"),
        ("fold", "First fold each sheet", "flip on"),
        ("none", "Decorative backs are left out", "First fold"),
    ],
)
def test_it_describes_the_mode_on_one_page(guide, paper, duplex, says, never):
    pages = guide(paper=paper, duplex=duplex, booklet=True)
    text = pages[0].text
    assert says in text and never not in text
    assert f"{guide.result.sheets} sheets of {paper.title()} paper" in text
    assert "A pencil · 4 coins" in text and "board.pdf" in text and "Staple" in text
    assert (pages[1].words == []) == (duplex in ("long", "short"))
    assert_sound(guide.result.print_files[0])


@pytest.mark.parametrize("duplex", ["long", "manual", "fold", "none"])
def test_components_are_on_the_pages_that_it_names(guide, duplex):
    pages = guide(duplex=duplex, booklet=True)
    spans = re.findall(
        r"Sheets?\s(\d+)\S* (?:PDF|Fronts file,) pages?\s(\d+)–?(\d*)", pages[0].text
    )
    sides = 2 if duplex == "long" else 1
    for word, (sheet, first, last) in zip(("PAGE1", "FRONT", "TOKEN"), spans, strict=True):
        found = [n for n, page in enumerate(pages, 1) if n > 1 and page.find(word)]
        assert found[0] == int(first) == (int(sheet) - 1) * sides + 1
        assert found[-1] <= int(last or first)
    assert int(spans[-1][2] or spans[-1][1]) == len(pages)


def test_a_long_guide_counts_its_own_sheets(guide):
    parts = "".join(f"\n  part{n}: {{size: page, front: {{text: P{n}}}}}" for n in range(70))
    pages = guide("title: Many\ncomponents:" + parts)
    length = guide.result.sheets - 70
    assert length > 1 and not any(page.words for page in pages[1 : 2 * length : 2])
    text = " ".join(page.text for page in pages[: 2 * length])
    named = re.findall(r"PDF page\S*\s(\d+)", text)
    assert [pages[int(page) - 1].text.split(" Sheet")[0] for page in named] == [
        f"P{n}" for n in range(70)
    ]


@pytest.mark.parametrize("paper", ["letter", "a4", "a5", "a3"])
def test_the_ruler_is_true(guide, paper):
    page = guide(paper=paper)[0]
    image, dpi = picture(guide.result.print_files[0], dpi=254).convert("L"), 10
    axis = (page.find("mm")[-1].y + page.find("inch")[0].y) / 2

    def ticks(y):
        row = [image.getpixel((x, round(y * dpi))) < 160 for x in range(image.width)]
        found = [x / dpi for x in range(1, len(row)) if row[x] and not row[x - 1]]
        return [x - found[0] for x in found if x < page.find("inch")[0].box[0] - 1]

    assert ticks(axis - 2.3) == pytest.approx(range(0, 101, 10), abs=0.15)
    assert ticks(axis + 2.1) == pytest.approx([0, 25.4, 50.8, 76.2, 101.6], abs=0.15)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [[8, 1, 6, 3], [8, 1, 6, 3], [8, 1], [1]]),
        ({"binding": "right"}, [[1, 8, 3, 6], [1, 8, 3, 6], [1, 8], [1]]),
        ({"pages": 16}, [[16, 1, 14, 3], [16, 1, 14, 3, 12, 5], [16, 1], [1]]),
        ({"pages": 6}, [[1, 6, 3], [1, 6, 3], [1], [1]]),
        ({"pages": 2}, [[1], [1]]),
        ({"size": "half-page"}, [[8, 1, 6, 3], [8, 1], [1]]),
        ({"size": "half-page", "pages": 4}, [[4, 1]]),
        ({"duplex": "none"}, [[1, 2, 3, 4], [1, 2], [1, 3, 5], [1]]),
        ({"duplex": "fold", "binding": "right"}, [[2, 1, 4, 3], [2, 1], [1, 3, 5], [1]]),
        ({"booklet": False}, [[1, 3, 5, 7], [1, 3, 5], [1]]),
        ({"booklet": False, "size": "page", "duplex": "none"}, [[1, 2, 3], [1]]),
    ],
)
def test_the_diagrams_bear_the_right_page_numbers(guide, options, expected):
    assert figures(guide(**{"booklet": True, **options})[0]) == expected


@pytest.mark.parametrize(("order", "plain"), [("reverse", "3–4"), ("same", "1–2")])
def test_the_stack_is_reloaded_as_it_came_out(guide, order, plain):
    text = guide(duplex="manual", backs_order=order, booklet=True)[0].text
    assert "three steps below twice" in text and "do not sort it" in text
    assert f"fronts file: 1–2; of the backs file: {plain}." in text
    backs = read(guide.result.print_files[1])
    assert [n for n, page in enumerate(backs, 1) if page.find("PAGE2")] == [
        3 if order == "reverse" else 2
    ]


@pytest.mark.parametrize(
    ("component", "options", "says", "tools"),
    [
        ("size: poker", {}, "Stop short of the paper’s edge", "A craft knife and a metal ruler"),
        ("size: poker", {"marks": "crosses"}, "through the crosses", "Scissors"),
        ("size: poker", {"marks": "none"}, "have no marks", "Scissors and a ruler"),
        ("size: 30, shape: circle", {"marks": "none"}, "have no marks", "Scissors and a ruler"),
        ("size: quarter-page", {}, "along the lines", "Scissors"),
        ("size: 30, shape: hexagon", {}, "around each outline", "Scissors"),
        ("size: 30, shape: cube", {}, "Score and fold", "Scissors and glue"),
        ("size: a3, tile: true", {}, "as the map", "Scissors and glue"),
        ("size: page, back: {text: b}", {"duplex": "fold"}, "back to back", "Glue"),
        ("size: half-page, back: {text: b}", {"duplex": "fold"}, "center line", "Glue"),
    ],
)
def test_each_assembly_has_its_step_and_its_tools(guide, component, options, says, tools):
    text = guide(f"components: {{part: {{{component}, front: {{text: a}}}}}}", **options)[0].text
    assert says in text and f"To make it: {tools.lower()}. Allow about" in text


def test_the_whole_file_is_printed_at_once_only_on_one_paper(guide):
    plain = guide("components: {mat: {size: page, front: {text: a}}}")[0].text
    assert "Print the whole file, from page 1." in " ".join(plain.split())
    mixed = guide()[0].text
    assert "whole file" not in mixed and "Print in two runs" in mixed


def test_card_stock_is_for_the_sheets_that_hold_pieces(guide):
    yaml = """
    components:
      cards: {size: poker, count: 10, hidden: true, front: {text: STIFF}, back: {text: b}}
      tokens: {size: 20, front: {text: STIFF}}
      pad: {size: half-page, front: {text: PLAIN}}
      dice: {size: 20, shape: cube, front: {text: STIFF, font_size: 7}}
      box: {shape: tuck-box, holds: cards, thickness: 0.4, optional: true, front: {fill: red}}
    """
    pages = guide(yaml)
    text = " ".join(pages[0].text.split())
    assert "110 lb index). Print pages 5–8. Those are sheets 3–4." in text
    assert "wants card stock: Box" in text and "show through" in text and "up to 0.4 mm" in text
    assert [n for n, page in enumerate(pages[1:], 2) if page.find("STIFF")] == [5, 7]
    assert "Plain paper" in guide("components: {mat: {size: page, front: {text: a}}}")[0].text


@pytest.mark.parametrize("game", ppgen.bundled_games())
def test_bundled_references_keep_both_sides_without_duplex(game):
    only = "scoring-references" if game == "doodle-guess" else "references"
    sections = plan_printing(prepare(game, {"duplex": "none", "only": only})).sections
    [references] = [s for s in sections if "references" in s.component.name]
    assert references.imposition.assembly == "fold"


def test_whole_sheets_need_no_making(guide):
    text = guide("components: {mat: {size: page, front: {text: a}}}")[0].text
    assert "make" not in text.lower() and "player" not in text


def test_any_paper_holds_it_in_type_of_7_pt(make_game, tmp_path):
    game = make_game(
        f"""
        title: {"Unbreakable" * 9}
        bring: [{"lots " * 300}]
        banner: {{text: A banner too wide for most, font_size: 36}}
        components:
          dots: {{size: 10, safe: 1, front: {{fill: red}}, back: {{fill: blue}}}}
        """
    )
    rng = random.Random(1)
    for width, margin in [(30, 5), (74, 0), (105, 20), (148, 5), (216, 50), (297, 30), (594, 5)]:
        duplex = rng.choice(["long", "manual", "none"])
        options = {"paper": f"{width}x{width * rng.uniform(1, 1.6):.0f}", "margin": margin}
        result = ppgen.build(game, out=tmp_path, duplex=duplex, **options)
        pages = read(result.print_files[0])[: -2 if duplex == "long" else -1]
        assert sum(len(page.find("lots")) for page in pages) == 300
        for page in pages:
            for word in page.words:
                left, top, right, bottom = word.box
                assert min(left, top, page.width - right, page.height - bottom) > margin - 0.3, word
                assert word.size >= 7


def test_a_games_words_are_safe_and_its_styles_stay_out(guide, tmp_path):
    def below_the_head(extra):
        guide(f"{extra}\ncomponents: {{a: {{size: poker, front: {{fill: red}}}}}}")
        return picture(guide.result.print_files[0], dpi=40).crop((0, 45, 340, 440)).tobytes()

    styled = "styles: {body: {color: red}, title: {font: Kalam}}\nfonts: {Fira Sans: Kalam}"
    assert below_the_head(styled) == below_the_head("")
    text = guide(
        'title: "**Море** :x: \\\\n"\nbring: [":nope: \\ue000"]\n'
        "components: {a: {size: poker, front: {fill: red}}}"
    )[0].text
    assert "**Море** :x: \\n" in text and ":nope: ?" in text


def test_the_banner_heads_it_and_its_faults_are_reported(guide, make_game):
    rest = "\ncomponents: {a: {size: poker, front: {fill: red}}}"
    page = guide('title: Harbor\nbanner: {text: "AHOY {{ game.players }}"}' + rest)[0]
    assert page.text.startswith("AHOY 1") and "Harbor" not in page.text
    job = prepare(make_game("banner: {text: Huge, font_size: 200}" + rest, name="bad"), {})
    assert banner_face(job).size.height == 34
    assert [problem.code for problem in job.problems] == ["text-overflow"]


@pytest.mark.parametrize("game", ppgen.bundled_games())
def test_bundled_games_need_one_sheet(game):
    job = prepare(game, {"booklet": True, "duplex": "manual"})
    assert len(guide_sheets(plan_printing(job))) == 1
