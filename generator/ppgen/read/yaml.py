"""YAML files, as Trees.

They are built from the parser's events, so that `no`, `007` and `1:30` stay as they were typed.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from ppgen.model import limits
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import InputError, Place, Problem, Problems, error, quoted
from ppgen.model.tree import Map, Scalar, Seq, Tree, scalar
from ppgen.read.decoding import decode
from ppgen.read.folder import read_bytes

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LOST_TEXT = lazy_pattern(r" #(\d| ?\{\{)")
_LOST_VALUE = lazy_pattern(r" +#([0-9a-fA-F]{3,8}\b|\d|\{\{)")
_BREAKS = lazy_pattern("\r\n|[\r\n\x85\u2028\u2029]")


def read_yaml(path: Path, label: str, problems: Problems) -> Tree:
    return parse_yaml(decode(read_bytes(path), label, problems), label)


def parse_yaml(text: str, file: str) -> Tree:
    """The file's one document; an empty file is an empty Map. Raises InputError."""
    _check_count(text, file)
    lines = _BREAKS.split(text)
    builder = _Builder(file, lines)
    try:
        for event in yaml.parse(text, _LOADER):
            builder.take(event)
    except yaml.MarkedYAMLError as failure:
        raise _syntax_error(failure, file, lines) from None
    except yaml.reader.ReaderError as failure:
        line = text.encode()[: failure.position].count(b"\n") + 1
        message, hint = "there is a control character", "remove it, and save the file as UTF-8"
        raise error("yaml-syntax", message, Place(file, line), hint) from None
    for anchor, place in builder.unused.items():
        message = f"YAML reads &{anchor} as a label that nothing uses, and would drop it"
        builder.report(message, place, "text that starts with & needs quotes")
    if builder.faults:
        raise InputError(*builder.faults)
    if not builder.documents:
        empty = Map()
        empty.place = Place(file, 1)
        return empty
    return builder.documents[0]


def _check_count(text: str, file: str) -> None:
    """Counting values is several times quicker than building them, so a refusal comes at once."""
    if 2 * sum(map(text.count, "\n,:")) < limits.YAML_VALUES:
        return
    ends = yaml.SequenceEndEvent, yaml.MappingEndEvent
    count = -4  # the events that open and close the stream and the document
    with suppress(yaml.YAMLError):  # it is met again, and explained, as the tree is built
        for event in iter(_LOADER(text).get_event, None):
            count += type(event) not in ends
            if count > limits.YAML_VALUES:
                fault = limits.exceeded("the file", limits.YAML_VALUES, "values")
                raise InputError(fault.at(Place(file, event.start_mark.line + 1)))


class _Open:
    """A list or mapping being filled, with the key that awaits its value."""

    def __init__(self, node: Seq | Map, anchor: str | None, count: int) -> None:
        self.node, self.anchor, self.count_before = node, anchor, count
        self.key: Scalar | None = None
        self.merged: list[Map] = []
        self.height = 1


class _Builder:
    def __init__(self, file: str, lines: list[str]) -> None:
        self.file, self.lines = file, lines
        self.documents: list[Tree] = []
        self.faults: list[Problem] = []
        self.stack: list[_Open] = []
        self.anchors: dict[str, tuple[Tree, int, int]] = {}  # the value, its count, its height
        self.unused: dict[str, Place] = {}  # anchors on text, which may be its first word
        self.count = 0

    def report(self, message: str, place: Place, hint: str, code: str = "yaml-syntax") -> None:
        self.faults.append(Problem("error", code, message, place, hint))

    def take(self, event: Any) -> None:
        place = Place(self.file, event.start_mark.line + 1).at_column(event.start_mark.column + 1)
        if isinstance(event, yaml.ScalarEvent):
            value = scalar(self._text(event, place), place)
            if event.anchor:
                self.anchors[event.anchor] = value, 1, 0
                self.unused[event.anchor] = place
            self._add(value, 1, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            node = Map() if isinstance(event, yaml.MappingStartEvent) else Seq()
            node.place = place
            self._check_depth(1, place)
            self.stack.append(_Open(node, event.anchor, self.count))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close(self.stack.pop())
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                hint = 'text that starts with * needs quotes: "*bold* text"'
                message = f"*{event.anchor} refers to no finished &{event.anchor}"
                raise error("yaml-syntax", message, place, hint)
            self.unused.pop(event.anchor, None)
            self._add(*self.anchors[event.anchor])

    def _text(self, event: Any, place: Place) -> str:
        text: str = event.value
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            message = f"YAML reads {quoted(event.tag)} as a tag, and would drop it"
            self.report(message, place, "text that starts with ! needs quotes")
        elif not event.style and event.end_mark.line < len(self.lines):
            line, column = self.lines[event.end_mark.line], event.end_mark.column
            lost = (_LOST_TEXT if text else _LOST_VALUE).match(line, column)
            if lost and (text or not self._continues(event.end_mark.line)):
                rest = line[column:]
                message = f"YAML reads {quoted(rest)} as a comment, and would drop it"
                whole = f"{text}{rest}".strip()
                hint = f'add quotes: "{whole}"; or start a real comment with "# "'
                self.report(message, place, hint)
        return text

    def _continues(self, line: int) -> bool:
        this, following = ([*self.lines[line : line + 2], ""])[:2]
        return len(following) - len(following.lstrip()) > len(this) - len(this.lstrip(" -"))

    def _close(self, done: _Open) -> None:
        if isinstance(done.node, Map):
            for merged in done.merged:
                self.count += len(merged)
                for key, value in merged.items():
                    done.node.setdefault(key, value)
        if done.anchor:
            self.anchors[done.anchor] = done.node, self.count - done.count_before + 1, done.height
        self._add(done.node, 1, done.height)

    def _check_depth(self, height: int, place: Place) -> None:
        if len(self.stack) + height > limits.NESTING:
            raise InputError(limits.exceeded("the nesting", limits.NESTING, "levels").at(place))

    def _add(self, value: Tree, count: int, height: int) -> None:
        self.count += count
        if self.count > limits.YAML_VALUES:
            what = "the file, with aliases expanded,"
            raise InputError(limits.exceeded(what, limits.YAML_VALUES, "values").at(value.place))
        if not self.stack:
            if self.documents and value != "":
                message = "the file holds a second document"
                raise error("yaml-syntax", message, value.place, "remove the --- line above")
            self.documents += [] if value == "" else [value]
            return
        top = self.stack[-1]
        if height:
            self._check_depth(height, value.place)
            top.height = max(top.height, height + 1)
        if isinstance(top.node, Seq):
            top.node.append(value)
        elif top.key is None:
            if not isinstance(value, Scalar):
                raise error("yaml-syntax", "YAML reads {{ as nested mappings", value.place, _BRACES)
            top.key = value
        else:
            self._pair(top, top.node, top.key, value)
            top.key = None

    def _pair(self, top: _Open, node: Map, key: Scalar, value: Tree) -> None:
        sources = value if isinstance(value, Seq) else [value]
        if key == "<<" and all(isinstance(source, Map) for source in sources):
            top.merged += [source for source in sources if isinstance(source, Map)]
        elif key in node:
            message = f"{quoted(key)} is given twice, first on line {node[key].place.line}"
            self.report(message, key.place, "remove or rename one", "duplicate-key")
        else:
            node[key] = value


_BRACES = 'a value that starts with {{ needs quotes: "{{ name }}"'
_TRAPS = (
    (r"^```", "remove the ``` lines around the text"),
    ("[:-]\xa0|^ *\xa0", "this line has a no-break space: type a plain one"),
    (r"^\s*//", "a comment starts with #"),
    (r"^ *\t", "indent with spaces, not tabs"),
    (r"^[^{\"']*: [^{\"']*: +\{[{%]", 'text that holds ": " needs quotes: "Cost: {{ cost }}"'),
    (r"[:\-\[,]\s+\{[{%]", _BRACES),
    (r"\{[^\"']*[^\"'{]\{\{", 'a value that holds {{ needs quotes: "Gain {{ n }}"'),
    (r"[:\-]\s+\*", 'text that starts with * needs quotes: "*bold* text"'),
    (r"[{\[].*\s#", 'a # starts a comment unless it is in quotes: "#c00"'),
    (r'"[^"]*\\', "a backslash in \"double quotes\" starts an escape: use 'single quotes'"),
    (r"^[^{\"']*: [^{\"']*:(\s|$)", 'text that holds ": " needs quotes: "Draw: two"'),
    (r":\s+[@`%&|>:]", "text that starts with a sign needs quotes"),
    (r"\{[^\"']*\w\[", 'inside { }, a value that holds [ ] needs quotes: "seats[0]"'),
)


def _syntax_error(failure: yaml.MarkedYAMLError, file: str, lines: list[str]) -> InputError:
    marks = [mark.line for mark in (failure.problem_mark, failure.context_mark) if mark]
    message = f"this is not valid YAML: {failure.problem}"
    if "nesting depth" in message:  # libyaml's own bound, which it meets while looking ahead
        too_deep = limits.exceeded("the nesting", limits.NESTING, "levels")
        return InputError(too_deep.at(Place(file, marks[0] + 1 if marks else 1)))
    for line in marks:
        for pattern, hint in _TRAPS:
            if line < len(lines) and re.search(pattern, lines[line][:500]):
                return error("yaml-syntax", message, Place(file, line + 1), hint)
    for line in range(marks[0] if marks else 0)[:-20:-1]:  # these two trip the parser lines later
        for pattern, hint in _TRAPS[1:3]:
            if line < len(lines) and re.search(pattern, lines[line][:500]):
                return error("yaml-syntax", message, Place(file, line + 1), hint)
    unclosed = "flow" in (failure.context or "") or "quoted" in (failure.context or "")
    line = min((marks[-1] if unclosed else marks[0]) + 1, len(lines)) if marks else 1
    hint = "check the indentation, and that every quote and bracket is closed"
    return error("yaml-syntax", message, Place(file, line), hint)
