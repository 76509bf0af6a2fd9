import json
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

import pytest

from ppgen import InputError
from reading import read


def deck(count, back="blue", size="poker"):
    """Card n has a front of red n, and may have a back of green n."""
    rows = [{"name": n, "hex": f"{n:02x}", "count": 1 + (n == 2)} for n in range(1, count + 1)]
    spec = {"size": size, "data": rows, "front": {"background": "#{{ hex }}0000"}}
    return spec | ({"back": {"background": back}} if back else {})


@pytest.fixture
def saved(make_game, export):
    def run(components, **options):
        yaml = f"title: Test\ncomponents: {json.dumps(components)}"
        folder = export(make_game(yaml, {"rules.md": "Play."}, "My Game"), "tts", **options).folder
        return json.loads((folder / "my-game.json").read_text())["ObjectStates"], folder

    return run


def local(url):
    assert url.startswith("file:///")
    return Path(url2pathname(urlparse(url).path))


@pytest.fixture
def resolve(opened):
    """The colors of a card's front and back, found as the simulator finds them."""
    images = {}

    def color(url, columns, rows, slot):
        image = images[url] = images.get(url) or opened(local(url))
        assert max(image.size) <= 4096 and image.mode == "RGB"
        assert (image.width % columns, image.height % rows) == (0, 0)
        width, height = image.width // columns, image.height // rows
        left, top = slot % columns * width, slot // columns * height
        ((_, only),) = image.crop((left, top, left + width, top + height)).getcolors()
        return only

    def resolve(card_id, sheets):
        sheet, slot = sheets[str(card_id // 100)], card_id % 100
        grid = sheet["NumWidth"], sheet["NumHeight"]
        assert 2 <= grid[0] <= 10 and 2 <= grid[1] <= 7
        assert slot < grid[0] * grid[1] - (not sheet["BackIsHidden"])
        behind = (*grid, slot) if sheet["UniqueBack"] else (1, 1, 0)
        return color(sheet["FaceURL"], *grid, slot), color(sheet["BackURL"], *behind)

    return resolve


@pytest.mark.parametrize(("count", "sheets"), [(2, 1), (70, 1), (71, 2), (150, 3)])
@pytest.mark.parametrize("back", ["blue", "#00{{ hex }}00", None])
def test_every_id_resolves_to_its_own_pictures(saved, resolve, count, sheets, back):
    (state,), _ = saved({"cards": deck(count, back)}, dpi=20)
    cards = state["ContainedObjects"]
    assert (state["Name"], len(state["CustomDeck"])) == ("DeckCustom", sheets)
    assert state["DeckIDs"] == [card["CardID"] for card in cards]
    assert Counter(int(card["Nickname"]) for card in cards) == Counter([2, *range(1, count + 1)])
    for card in cards:
        n = int(card["Nickname"])
        behind = {"blue": (0, 0, 255), None: (255, 255, 255)}.get(back, (0, n, 0))
        assert resolve(card["CardID"], state["CustomDeck"]) == ((n, 0, 0), behind)
        assert resolve(card["CardID"], card["CustomDeck"]) == ((n, 0, 0), behind)


@pytest.mark.parametrize(
    ("count", "size", "dpi"), [(70, "poker", None), (16, "poker", 300), (1, "a0", None)]
)
def test_sheets_stay_within_4096_pixels(saved, resolve, count, size, dpi):
    (state,), _ = saved({"cards": deck(count, size=size) | {"hidden": True}}, dpi=dpi)
    for card in state.get("ContainedObjects", [state]):
        assert resolve(card["CardID"], card["CustomDeck"])[0] == (int(card["Nickname"]), 0, 0)


def test_a_dpi_that_cannot_fit_is_refused(saved):
    with pytest.raises(InputError, match="use --dpi 585 or less"):
        saved({"cards": deck(2)}, dpi=600)


def test_a_whole_game(saved, resolve):
    components = {
        "cards": deck(3),
        "lone": deck(1, "lime"),
        "coins": deck(2, size=90) | {"shape": "circle"},
        "box": {"shape": "tuck-box", "holds": "cards", "front": {"fill": "red"}},
        "rulebook": {"size": "a6", "rules": "rules.md"},
    }
    states, folder = saved(components, dpi=20)
    cards, lone, coins, book = states
    assert [s["Name"] for s in states] == ["DeckCustom", "CardCustom", "DeckCustom", "Custom_PDF"]
    assert [list(s["CustomDeck"]) for s in (cards, lone, coins)] == [["1"], ["2"], ["3"]]
    assert resolve(lone["CardID"], lone["CustomDeck"]) == ((1, 0, 0), (0, 255, 0))
    assert read(local(book["CustomPDF"]["PDFUrl"]))[0].text == "Play."
    assert len({state["Transform"]["posX"] for state in states}) == 4
    assert (folder / "my-game.png").is_file()


@pytest.mark.parametrize("base", ["https://example.com/a%20b", "https://example.com/a%20b/"])
def test_a_base_url_replaces_the_folder(saved, base):
    states, folder = saved({"cartões": deck(2)}, dpi=20, base_url=base)
    assert "file:" not in json.dumps(states)
    for key in ("FaceURL", "BackURL"):
        url = states[0]["CustomDeck"]["1"][key]
        assert url.isascii()
        assert (folder / unquote(url.removeprefix("https://example.com/a%20b/"))).is_file()


@pytest.mark.parametrize(
    ("keys", "turn"),
    [({}, 180), ({"two_sided": True}, 0), ({"two_sided": True, "hidden": True}, 180)],
)
def test_a_deck_lies_face_down_unless_both_sides_are_open(saved, keys, turn):
    (state,), _ = saved({"cards": deck(2) | keys}, dpi=10)
    assert state["Transform"]["rotZ"] == turn
