"""Style sheets: which declarations reach each element, and in what order."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2  # type: ignore[import-untyped, unused-ignore]
import tinycss2  # type: ignore[import-untyped, unused-ignore]

from ppgen.art.svg.document import Origin
from ppgen.art.svg.markup import refuse_style_sheet
from ppgen.model import limits

STEPS = 3_000_000  # of matching selectors to elements

Declaration = tuple[str, str, bool]  # name, value, and whether it is !important


def declarations(content: Any) -> list[Declaration]:
    return [
        (
            found.name if found.name.startswith("--") else found.lower_name,
            tinycss2.serialize(part for part in found.value if part.type != "comment").strip(),
            found.important,
        )
        for found in tinycss2.parse_blocks_contents(content)
        if found.type == "declaration"
    ]


def matched(root: Element, sheet: str, origin: Origin) -> dict[Element, list[Declaration]]:
    """Each element's declarations from the sheet, weakest first."""
    left = STEPS

    def spend(steps: int) -> None:
        nonlocal left
        left -= steps
        if left < 0:
            raise limits.exceeded(f"the style sheet in {origin.label}", STEPS, "steps")

    class Metered(cssselect2.ElementWrapper):  # type: ignore[misc]
        """A few selectors can take exponential time, so every look at an element is counted."""

        def __getattribute__(self, name: str) -> Any:
            value = object.__getattribute__(self, name)
            spend(1 + len(value) // 10 if name == "etree_siblings" else 1)
            return value

    matcher = cssselect2.Matcher()
    for rule in _rules(tinycss2.parse_stylesheet(sheet), origin):
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except (cssselect2.SelectorError, SyntaxError):  # browsers skip such a rule too
            continue
        content = declarations(rule.content)
        for selector in selectors:
            if selector.pseudo_element is None:
                spend(200)
                matcher.add_selector(selector, content)
    found: dict[Element, list[Declaration]] = {}
    for wrapper in Metered.from_xml_root(root).iter_subtree():
        reaching = [each for *_, content in matcher.match(wrapper) for each in content]
        spend(len(reaching))
        found[wrapper.etree_element] = reaching
    return found


def _rules(rules: list[Any], origin: Origin) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type != "at-rule":
            continue
        elif rule.lower_at_keyword == "import":
            quoted = [token.value for token in rule.prelude if token.type == "string"]
            raise refuse_style_sheet([*_links(rule.prelude), *quoted, ""][0], origin)
        elif rule.lower_at_keyword == "font-face":
            for link in _links(rule.content or []):
                if not link.startswith(("data:", "#")):
                    origin.find(link.partition("#")[0].partition("?")[0])
        elif rule.lower_at_keyword == "media" and rule.content:
            media = {medium.strip() for medium in tinycss2.serialize(rule.prelude).split(",")}
            if media & {"all", "print"}:
                yield from _rules(tinycss2.parse_rule_list(rule.content), origin)


def _links(tokens: list[Any]) -> Iterator[str]:
    for token in tokens:
        if token.type == "url":
            yield token.value
        elif token.type == "function" and token.lower_name == "url":
            yield "".join(part.value for part in token.arguments if part.type == "string")
