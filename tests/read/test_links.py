"""Links are only rewritten here; none is opened."""

import pytest

from ppgen.model.problems import BadValue
from ppgen.read.links import checked, download_address, file_name

SHEETS = "https://docs.google.com/spreadsheets"


@pytest.mark.parametrize(
    ("link", "suffix", "expected", "name"),
    [
        ("/d/A-1/edit?usp=sharing", ".xlsx", "/d/A-1/export?format=xlsx", "cards.xlsx"),
        ("/u/1/d/A/edit#gid=5", ".xlsx", "/d/A/export?format=xlsx", "cards.xlsx"),
        ("/d/A/edit?gid=4#gid=5", ".csv", "/d/A/export?format=csv&gid=5", "cards.xlsx"),
        ("/d/A/gviz/tq?gid=4", ".csv", "/d/A/export?format=csv&gid=4", "cards.xlsx"),
        ("/d/e/A/pubhtml?gid=4", ".csv", "/d/e/A/pub?gid=4&single=true&output=csv", "cards.csv"),
        ("/d/e/A/pubhtml", ".csv", "/d/e/A/pub?output=csv", "cards.csv"),
    ],
)
def test_a_sheets_link_becomes_its_download(link, suffix, expected, name):
    assert download_address(SHEETS + link, suffix) == SHEETS + expected
    assert file_name(SHEETS + link) == name


def test_another_link_is_only_escaped():
    link = "https://cards.test/spreadsheets/d/A/my é.json?v=1#top"
    assert download_address(link, ".json") == link.replace(" é", "%20%C3%A9").removesuffix("#top")
    assert file_name(link) == "cards.json"


@pytest.mark.parametrize(
    "link",
    [
        "http://cards.test/a.csv",
        "http://localhost.cards.test/a.csv",
        "file:///a.csv",
        "cards.test/a.csv",
        "https://me:word@cards.test/a.csv",
        "https://cards.test:x/",
        "https://cards.test/a\n.csv",
    ],
)
def test_only_https_is_taken(link):
    with pytest.raises(BadValue):
        checked(link)


def test_the_web_may_not_redirect_to_this_machine():
    assert checked("http://127.0.0.1:8000/a.csv")
    with pytest.raises(BadValue, match="to this machine"):
        checked("http://127.0.0.1:8000/a.csv", allow_loopback=False)
