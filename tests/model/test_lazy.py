import re
import sys

import pytest

from ppgen.cli import main
from ppgen.layout.cells import PLANS
from ppgen.layout.elements import ELEMENTS
from ppgen.layout.elements.base import Element
from ppgen.model.lazy import lazy_pattern, postponing


def test_every_name_in_a_registry_leads_to_its_thing():
    assert all(issubclass(element, Element) for element in ELEMENTS.values())
    assert all(map(callable, PLANS.values()))
    assert [command.name for command in main.commands.values()] == list(main.commands)
    assert main.commands.get("biuld") is None


def test_a_pattern_is_compiled_when_it_is_used():
    assert lazy_pattern("a+", re.IGNORECASE).sub("-", "bAab") == "b-b"
    broken = lazy_pattern("(")
    with pytest.raises(re.error):
        broken.match("")


def test_a_postponed_module_is_imported_when_it_is_used(tmp_path, monkeypatch):
    (tmp_path / "parcel").mkdir()
    (tmp_path / "parcel" / "heavy.py").write_text("WEIGHT = 9")
    monkeypatch.syspath_prepend(tmp_path)
    with postponing("parcel", "heavy"):
        from parcel import heavy as stand_in
    assert "parcel.heavy" not in sys.modules
    assert not hasattr(sys.modules["parcel"], "heavy")
    stand_in.WEIGHT += 1
    assert sys.modules["parcel.heavy"].WEIGHT == 10
