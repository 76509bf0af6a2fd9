import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppgen.text.markup import parse_markup

ICONS = {"a": "a.svg", "heart": "heart.svg"}


def tagged(text):
    def tag(span):
        return (
            f"[{span.icon}]" if span.icon else f"<{'b' * span.bold}{'i' * span.italic}>{span.text}"
        )

    return "".join(map(tag, parse_markup(text, ICONS)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a **b** *c*", "<>a <b>b<> <i>c"),
        ("***a** b*", "<bi>a<i> b"),
        ("**+1**:heart::Heart:", "<b>+1[heart.svg][heart.svg]"),
        ("**:heart: now**", "[heart.svg]<b> now"),
        ("2*3*4 and 2**3**4 and x*y*z", "<>2*3*4 and 2**3**4 and x*y*z"),
        ("*/* or */1+* or *+1/*+1", "<>*/* or */1+* or *+1/*+1"),
        ("*draw*/*pass*", "<i>draw<>/<i>pass"),
        ("1:2:3 at 10:30: go", "<>1:2:3 at 10:30: go"),
        ("a * b * c, **open, 5*", "<>a * b * c, **open, 5*"),
        (r"\*a\* \:heart: \\n a\nb \d", "<>*a* :heart: \\n a\nb \\d"),
        ("*see **this** one*", "<i>see <bi>this<i> one"),
        ("Cost 3*. *Only at night.*", "<>Cost 3*. <i>Only at night."),
        ("**太字**です", "<b>太字<>です"),
    ],
)
def test_markup(text, expected):
    assert tagged(text) == expected


SOUP = st.lists(st.sampled_from(["*", "**", "a", "1", " ", "\n", ":heart:", "&", "<", "é"])).map(
    "".join
)


@settings(max_examples=400)
@given(SOUP)
def test_nothing_but_stars_is_ever_lost(text):
    printed = "".join(span.text for span in parse_markup(text, ICONS))
    assert printed.replace("*", "") == text.replace("*", "")
    assert (text.count("*") - printed.count("*")) % 2 == 0


@settings(max_examples=200)
@given(st.text("*:\\na ", min_size=1))
def test_escaped_text_is_literal(text):
    escaped = text.replace("\\", "\\\\").replace("*", "\\*").replace(":", "\\:")
    assert tagged(escaped) == f"<>{text}"
