"""Every layout key has an entry in the manual, with an example that works and its picture."""

import re
import runpy

import pytest
from PIL import Image

from examples import ROOT, label
from ppgen.game import maps, nodes

PICTURES = runpy.run_path(str(ROOT / "docs/pictures.py"))
KEY_PAGES = runpy.run_path(str(ROOT / "docs/reference.py"))["KEY_PAGES"]
GROUPS = {name: getattr(nodes, name) for name in ("CONTENTS", "STRUCTURE", "LOOK")} | {
    name: getattr(maps, name) for name in ("SQUARES", "HEXAGONAL", "TRACK", "MAP")
}


def small_layouts(page):
    steps = PICTURES["steps"](page)
    return [step for step in steps if step["link"] and PICTURES["setting"](step, "size")]


def entries():
    """For each group and key: its page, and the first small layout before the next entry."""
    found = {}
    for page in KEY_PAGES:
        text = page.read_text(encoding="utf-8")
        for entry in re.finditer(r"(?s)<!-- key: (\w+) (\w+) -->.*?(?=<!-- key|\Z)", text):
            step = PICTURES["STEP"].search(entry[0])
            found[entry[1], entry[2]] = page, step
    return found


def test_every_key_has_an_entry():
    assert set(entries()) == {(group, name) for group, keys in GROUPS.items() for name in keys}
    options = {name for keys in maps.OPTIONS.values() for name in keys}
    assert {name for _, name in entries()} == set(nodes.BOX) | options


def test_every_entry_has_an_example_of_its_key_and_a_current_picture():
    for (_, name), (page, step) in entries().items():
        assert step, f"{name} has no example"
        assert PICTURES["setting"](step, "size"), f"the example of {name} has no size="
        assert re.search(rf"\b{name}:", step["text"]), f"the example does not use {name}"
        assert step["link"], f"{name} has no picture"
        with Image.open(page.parent / step["link"]) as picture:
            drawn = picture.info.get("Example")
        assert drawn == step["text"], f"run: make pictures ONLY={page.stem}/{name}"


@pytest.mark.parametrize("page", [*filter(small_layouts, PICTURES["pages"]())], ids=label)
def test_the_small_layouts_of_a_page_have_no_problem(page):
    steps = small_layouts(page)
    with PICTURES["example_folder"](page):
        job = PICTURES["small_layouts"](steps)
    assert [str(problem) for problem in job.problems if problem.severity != "note"] == []
    assert len([pieces for pieces in job.pieces.values() if pieces]) == len(steps)
