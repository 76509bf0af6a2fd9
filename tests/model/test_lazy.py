import pickle
import re
import sys
from importlib import import_module

import pytest

from ppgen.cli import main
from ppgen.layout.cells import PLANS
from ppgen.layout.elements import ELEMENTS
from ppgen.layout.elements.base import Element
from ppgen.model.lazy import lazy_pattern, make_patterns_lazy, postponing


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


def test_the_functions_of_re_take_a_lazy_pattern_and_so_does_pickle():
    pattern = pickle.loads(pickle.dumps(lazy_pattern("a+", re.IGNORECASE)))
    assert re.sub(pattern, "-", "bAab") == "b-b"


def test_only_the_patterns_that_a_named_package_compiles_on_import_wait(tmp_path, monkeypatch):
    code = "import re\ndef now(): re.compile('(')\nclass Holder: LATER = re.compile('(')"
    for name in ("idle", "eager"):
        (tmp_path / f"{name}.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(re, "compile", re.compile)
    make_patterns_lazy("idle")
    idle = import_module("idle")
    for fails in (idle.now, lambda: idle.Holder.LATER.match, lambda: import_module("eager")):
        with pytest.raises(re.error):
            fails()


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
