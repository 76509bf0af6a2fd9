"""`ppgen stats`, against hands that are counted one by one."""

import json
from itertools import combinations

import pytest

GAME = """
    title: Pond
    components:
      cards: {size: poker, data: cards.csv, front: {text: "{{ name }}"}}
      extras: {size: poker, data: extras.csv, front: {text: "{{ name }}"}}
"""
FILES = {
    "cards.csv": """\
        name,type,cost,count
        Frog,Beast,1,4
        Otter,Beast,3,2
        Rain,Spell,2,3
        Flood,Spell,10,1
    """,
    "extras.csv": "name,type\nMoon,Spell\nSun,Sky",
}
COSTS = [1] * 4 + [3] * 2 + [2] * 3 + [10]


@pytest.fixture
def stats(cli, make_game):
    game = make_game(GAME, FILES)
    return lambda *flags: cli("stats", game, *flags)


@pytest.mark.parametrize("hand", [1, 3, 9])
def test_the_chances_are_those_of_every_possible_hand(stats, hand):
    result = json.loads(stats("--json", "--hand", hand, "--where", "cost > 2").stdout)
    hits = [sum(cost > 2 for cost in drawn) for drawn in combinations(COSTS, hand)]
    assert result["at_least"] == [sum(n >= k for n in hits) / len(hits) for k in range(hand + 1)]
    assert (result["deck"], result["matches"]) == (["cards"], 3)
    sample = result["sample_hand"]
    assert len({card["number"] for card in sample}) == hand
    assert all(card["matches"] == (card["name"] in ("Otter", "Flood")) for card in sample)


def test_cost_by_type_counts_copies(stats):
    [cards] = json.loads(stats("--json", "--only", "cards").stdout)["components"]
    [table] = cards["tables"]
    assert (table["values"], table["groups"]) == (["1", "2", "3", "10"], ["Beast", "Spell"])
    assert table["counts"] == [[4, 0, 2, 0], [0, 3, 0, 1]]
    assert table["means"] == [10 / 6, 4]
    assert "Spell 0 3 0 1 4.00" in " ".join(stats().stdout.split())
    assert "at least 1  70.8%" in stats("--hand", 3, "--where", "cost > 2").stdout


def test_decks_are_shuffled_together_only_when_they_are_named(stats):
    flags = "--json", "--hand", 1, "--where", "type == 'Spell'"
    assert "could be any of cards, extras" in stats(*flags).stderr
    assert json.loads(stats(*flags, "--only", "cards,extras").stdout)["at_least"] == [1, 5 / 12]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--hand", 11, "--only", "cards"], "cannot be drawn from 10 pieces"),
        (["--hand", 2, "--where", "cots > 2"], 'did you mean "cost"'),
        (["--hand", 2, "--where", "cost >"], "bad-expression"),
        (["--only", "crads"], "unknown-component"),
    ],
)
def test_bad_flags_are_errors(stats, flags, said):
    result = stats(*flags)
    assert (result.exit_code, said in result.stderr) == (1, True)


def test_cards_that_a_text_runs_on_to_are_said_to_be_left_out(cli, make_game):
    yaml = """
        components:
          cards: {size: 40x40, data: cards.csv, front: {text: "{{ text }}", overflow: next}}
    """
    game = make_game(yaml, {"cards.csv": f"text,count\nShort,1\n{'word ' * 45},3"})
    [deck] = json.loads(cli("stats", game, "--json").stdout)["components"]
    assert (deck["pieces"], deck["continuations"]) == (4, 3)
    for flags in ((), ("--hand", "2")):
        assert "Not counted: 3 more pieces" in cli("stats", game, *flags).stdout
