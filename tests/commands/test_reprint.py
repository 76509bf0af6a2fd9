import pytest

from building import DOT
from reading import read

GAME = """
    components:
      cards:
        size: poker
        data: cards.csv
        front: {background: ivory, column: [{text: "{{ name }}_{{ cost }}"}, {image: "{{ art }}"}]}
        back: {text: Back}
      chips: {size: 20, count: 2, front: {text: Chip}}
"""
ROWS = ["Ant,1,a.svg,2", "Bee,3,b.svg,1", "Cat,10,a.svg,3"]


@pytest.fixture
def reprint(make_game, cli, tmp_path):
    """Builds once; the function returned gives what a second run printed, and what it said."""

    def write(rows=ROWS, yaml=GAME, b="blue"):
        files = {"a.svg": DOT.format("red"), "b.svg": DOT.format(b)}
        return make_game(yaml, files | {"cards.csv": "\n".join(["name,cost,art,count", *rows])})

    cli("build", write())
    folder = tmp_path / "output/game"
    before = {path: path.read_bytes() for path in folder.glob("[!.]*")}

    def run(*flags, **changes):
        result = cli("build", write(**changes), *flags)
        assert all(path.read_bytes() == data for path, data in before.items())
        new = sorted(set(folder.glob("[!.]*")) - set(before))
        assert all(path.name.endswith("-reprint.pdf") for path in new)
        words = [word.text for path in new for page in read(path) for word in page.words]
        cards = [word for word in words if "_" in word]
        assert words.count("Back") == len(cards)
        return sorted(cards) + [word for word in words if word == "Chip"], result

    return run


SINCE = "--changed-since", "output/game/manifest.json"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--select", "2-3,6", "--only", "cards"], ["Ant_1", "Bee_3", "Cat_10"]),
        (["--select", "5-"], ["Cat_10"] * 2),
        (["--select", "1"], ["Ant_1", "Chip"]),
        (["--select", "cost > 2"], ["Bee_3", *["Cat_10"] * 3]),
        (["--select", "name == 'Cat' and piece.copy == 1"], ["Cat_10"]),
    ],
)
def test_select(reprint, flags, expected):
    assert reprint(*flags)[0] == expected


@pytest.mark.parametrize(
    ("select", "words"),
    [
        ("7", "within the pieces 1-6"),
        ("cost > 99", "no piece meets"),
        ("cots > 1", 'did you mean "cost"?'),
        ("", "cannot read"),
        ('name == "cat"', 'did you mean "Cat"?'),
        ('name == "Zebu"', 'the data has "Ant", "Bee", "Cat"'),
    ],
)
def test_a_selection_of_nothing_is_an_error(reprint, select, words):
    printed, result = reprint("--select", select)
    assert (printed, result.exit_code) == ([], 1) and words in result.stderr


@pytest.mark.parametrize(
    "flags", [(), ("--bleed", "5"), ("--low-ink", "--duplex", "short"), ("--paper", "a4")]
)
def test_reordering_rows_or_printing_otherwise_is_no_change(reprint, flags):
    printed, result = reprint(*SINCE, *flags, rows=ROWS[::-1])
    assert (printed, result.exit_code) == ([], 0) and "no changes" in result.stdout


def test_only_what_is_new_changed_or_needed_in_more_copies(reprint):
    printed, result = reprint(
        *SINCE, rows=["Doe,2,a.svg,1", "Ant,1,a.svg,3", "Bee,4,b.svg,1", "Cat,10,a.svg,1"]
    )
    assert printed == ["Ant_1", "Bee_4", "Doe_2"]
    assert result.stdout.endswith("Take out of the box:\n  1 × Bee (cards)\n  2 × Cat (cards)\n")


def test_an_edited_image_or_layout_is_a_change(reprint):
    assert reprint(*SINCE, b="green")[0] == ["Bee_3"]
    assert (
        len(reprint(*SINCE, yaml=GAME.replace("{text: Back}", "{text: Back, color: red}"))[0]) == 6
    )


def test_a_removed_component_is_taken_out(reprint):
    printed, result = reprint(*SINCE, yaml=GAME[: GAME.index("      chips")])
    assert printed == [] and "2 × chips" in result.stdout


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 1}', '{"format": 1, "files": {}, "components": [1]}']
)
def test_a_file_that_is_no_manifest(reprint, tmp_path, text):
    (tmp_path / "m.json").write_text(text)
    assert "bad-manifest" in reprint("--changed-since", "m.json")[1].stderr


@pytest.mark.parametrize(
    ("rows", "label"),
    [
        (["Ant,1,a.svg,2", "Ant,2,a.svg,1"], 'Ant [cost "1"]'),
        (["Ant,1,a.svg,2", "Ant,1,b.svg,1"], 'Ant [art "a.svg"]'),
        (["Ant,1,a.svg,2", "Ant,1,b.svg,1", "Ant,2,a.svg,1"], 'Ant [cost "1", art "a.svg"]'),
        ([f"Ant,{'so on ' * 9}{n} ends,a.svg,2" for n in (1, 2)], 'Ant [cost "…1 ends"]'),
        (["Ant,1,a.svg,1", "Ant,1,a.svg,1", "Bee,1,a.svg,1"][::-1], "Bee"),
    ],
)
def test_a_shared_name_comes_with_what_sets_the_piece_apart(make_game, cli, rows, label):
    def build(rows, *flags):
        files = {"a.svg": DOT.format("red"), "b.svg": DOT.format("blue")}
        table = "\n".join(["name,cost,art,count", *rows])
        return cli("build", make_game(GAME, files | {"cards.csv": table}), *flags)

    build(rows)
    assert build(rows[1:], *SINCE).stdout.endswith(f"box:\n  {rows[0][-1]} × {label} (cards)\n")


def test_a_reprint_left_from_an_earlier_run_is_named(reprint):
    assert "stale-file" not in reprint("--select", "1")[1].stderr
    assert "stale-file" not in reprint("--select", "1", "--only", "cards")[1].stderr
    assert "one: chips-reprint.pdf\n" in reprint("--select", "3")[1].stderr
    for flags in (SINCE, ()):
        assert "one: cards-reprint.pdf, chips-reprint.pdf\n" in reprint(*flags)[1].stderr


def test_a_rulebook_alone(make_game, cli):
    yaml = "components: {book: {size: quarter-page, rules: rules.md}}"
    game = make_game(yaml, {"rules.md": "Play on.\n\n" * 120})
    assert "book has pages" in cli("build", game, "--select", "1").stderr
    result = cli("build", game, "--only", "book")
    assert f"{len(read('output/game/book.pdf'))} sheets" in result.stdout
    assert "add --booklet" in result.stderr
    assert not cli("build", game, "--only", "book", "--booklet").stderr
