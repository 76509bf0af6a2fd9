"""Each check has a planted defect that it finds, and a near miss that it lets pass."""

import io
import json

import pytest
from PIL import Image

import ppgen
from ppgen.pipeline.job import prepare
from ppgen.preflight.checks import preflight
from ppgen.preflight.findings import Thresholds
from ppgen.preflight.vision import delta_e

OKABE_ITO = ["#E69F00", "#56B4E9", "#009E73", "#F0E442", "#0072B2", "#D55E00", "#CC79A7", "black"]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


def png(bitmap):
    data = io.BytesIO()
    bitmap.save(data, "PNG")
    return data.getvalue()


def ramp(width, height=None):
    """Black at the top, white at the bottom."""
    return png(Image.linear_gradient("L").resize((width, height or width)))


@pytest.fixture
def card(make_game):
    """Checks a game of one component, and returns its problems."""

    def check(front, files=None, top=None, **keys):
        game = {**(top or {}), "components": {"cards": {"size": "poker", "front": front, **keys}}}
        lines = [f"{key}: {json.dumps(value)}" for key, value in game.items()]
        return ppgen.check(make_game("\n".join(lines), files))

    return check


def codes(problems):
    return [problem.code for problem in problems]


def only(problems, code):
    assert codes(problems) == [code]
    return problems[0].message


def test_small_text(card):
    assert "is 5.9 pt; the least is 6 pt" in only(
        card({"text": "a", "font_size": 5.9}), "small-text"
    )
    assert not card({"text": "a", "font_size": 6})


def test_text_that_shrinks_too_far_names_its_row(make_game):
    game = make_game(
        """
        components:
          cards:
            size: poker
            data: cards.csv
            front: {column: [{text: "{{ rules }}", font_size: 9..4, height: 4}]}
        """,
        {"cards.csv": f"name,rules\nCrab,Short.\nEel,{'long words ' * 11}\n"},
    )
    (problem,) = ppgen.check(game)
    assert str(problem.place) == "cards.csv:3"
    assert str(problem.box) == "game.yaml:7"
    assert '"Eel"' in problem.message and "shrinks from 9 pt to 4." in problem.message


def test_one_cause_is_reported_once(card):
    rows = [{"name": f"Card {n}"} for n in range(30)]
    problems = card({"text": "{{ name }}", "font_size": 4}, data=rows)
    assert only(problems, "small-text").endswith("(and 29 more pieces)")


def test_small_rules_are_one_cause(make_game):
    game = make_game(
        """
        styles: {rules: {font_size: 5}}
        components: {rules: {size: a6, rules: rules.md}}
        """,
        {"rules.md": "One.\n\nTwo.\n\n- Three\n"},
    )
    assert "page 1 of rules is 5 pt" in only(ppgen.check(game), "small-text")


def test_pictures_of_pieces_are_exempt(make_game):
    game = make_game("""
        components:
          cards: {size: poker, front: {text: Crab}}
          aid: {size: poker, front: {layers: [{image: "piece:cards", width: 10}]}}
        """)
    assert not ppgen.check(game)


@pytest.mark.parametrize(
    ("pixels", "box", "dpi"),
    [
        ((199, 199), {}, 199),
        ((200, 200), {}, None),
        ((400, 100), {}, None),
        ((400, 100), {"fit": "cover"}, 100),
        ((400, 100), {"fit": "stretch"}, 100),
        ((100, 100), {"rotate": 30}, 100),
        ((50, 50), {"fit": "tile", "tile_size": "0.5in"}, 100),
        ((100, 100), {"fit": "tile", "tile_size": "0.5in"}, None),
    ],
)
def test_resolution_is_measured_as_placed(card, pixels, box, dpi):
    image = {"image": "a.png", "width": "1in", "height": "1in", **box}
    problems = card({"layers": [image]}, {"a.png": ramp(*pixels)})
    if dpi:
        assert f"prints at {dpi} dpi; the least is 200 dpi" in only(problems, "low-resolution")
    else:
        assert not problems


def test_an_svg_drawn_as_pixels_is_not_low_in_resolution(make_game):
    blur = '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter>'
    files = {"a.svg": SVG.format(blur + '<circle cx="5" cy="5" r="3" filter="url(#f)"/>')}
    job = prepare(make_game("components: {a: {size: 20, front: {image: a.svg}}}", files), {})
    assert codes(job.problems) == ["rasterized-svg"]
    assert not preflight(job, Thresholds(dpi=5000))


def test_safe_area(card):
    problems = card({"text": "Hold", "offset": [-1.5, 0]})
    assert "is 1.9 mm from the cut; the least is 3 mm" in only(problems, "outside-safe-area")
    assert not card({"text": "jumpy", "font_size": 40, "valign": "bottom", "line_height": 1})


def test_the_safe_area_has_the_shape_of_the_piece(card):
    def token(offset, text="W"):
        label = {"text": text, "font_size": 14, "align": "center", "valign": "middle"}
        return card({"layers": [{**label, "offset": offset}]}, size=40, shape="circle")

    assert not token([14, 0])
    assert codes(token([11, 11])) == ["outside-safe-area"]
    assert not token([10.6, 10.6], "O")  # only the empty corner of its bounds is outside


def test_icons_keep_to_the_safe_area_but_art_need_not(card):
    files, top = {"a.svg": SVG.format('<circle cx="5" cy="5" r="5"/>')}, {"icons": {"a": "a.svg"}}
    problems = card({"text": ":a:", "offset": [-2, 0]}, files, top)
    assert only(problems, "outside-safe-area").startswith("an icon")
    assert not card({"image": "a.svg", "offset": [-5, 0]}, files)


def test_a_net_is_measured_by_its_panels(card):
    assert not card({"text": "Hi"}, size=30, shape="cube")
    problems = card({"text": "Hi", "offset": [-2, 0]}, size=30, shape="cube")
    assert "from its panel's edge" in only(problems, "outside-safe-area")


def over(*ground, **text):
    label = {"text": "Read me", "align": "center", "valign": "middle", **text}
    return {"layers": [*ground, label]}


HALF = {"fill": "black", "width": "50%", "at": "left"}
FILES = {
    "ramp.png": ramp(700, 900),
    "disc.svg": SVG.format('<circle cx="5" cy="5" r="4"/>'),
    "ring.svg": SVG.format('<circle cx="5" cy="5" r="4" fill="none" stroke="black"/>'),
    "fine.svg": SVG.format('<rect width="10" height="0.3"/>'),
    "bold.svg": SVG.format('<rect width="8" height="10"/>'),
}
SKY, FADE = {"image": "ramp.png", "fit": "stretch"}, {"fill": ["black", "white"]}


@pytest.mark.parametrize(
    ("unreadable", "readable"),
    [
        (over(color="#959595"), over(color="#949494")),
        (over({"fill": "navy"}), over({"fill": "navy"}, {"fill": "white", "height": 10})),
        (over(HALF), over({**HALF, "width": 10})),
        (over(HALF, color="white"), over(HALF, color="gray")),
        (over(FADE, valign="top"), over(FADE, valign="bottom")),
        (over(SKY, valign="top"), over(SKY, valign="bottom")),
        (over(SKY, valign="bottom", rotate=180), over(SKY, valign="top", rotate=180)),
        (over({"image": "disc.svg"}), over({"image": "ring.svg"})),
        (
            over({"image": "bold.svg", "fit": "tile", "tile_size": 4}),
            over({"image": "fine.svg", "fit": "tile", "tile_size": 4}),
        ),
        (over({"fill": "black", "opacity": 0.8}), over({"fill": "black", "opacity": 0.4})),
        (over({"fill": "#000000cc"}), over({"fill": "#00000066"})),
        (over(color="#00000040"), over(color="#000000c0")),
        (
            over(color="white", fill="black", opacity=0.35),
            over(color="white", fill="black", opacity=0.5),
        ),
        (
            over(color="white", fill=["black", "#010101"], opacity=0.35),
            over(color="white", fill=["black", "#010101"], opacity=0.5),
        ),
        (over(color="white", outline="#eeeeee"), over(color="white", outline="black")),
        (
            over(color="white", outline="black", outline_width=0.02),
            over(SKY, color="gray", outline="white"),
        ),
        (
            over({"fill": "black", "shape": "circle"}),
            over(
                {"fill": "black", "shape": "circle", "at": "top"},
                text="A",
                valign="top",
                align="left",
            ),
        ),
        (
            over(
                {
                    "text": "l",
                    "font": "Fira Sans Black",
                    "font_size": 150,
                    "align": "center",
                    "valign": "middle",
                }
            ),
            over({"text": "Read me", "align": "center", "valign": "middle", "offset": [0.1, 0]}),
        ),
    ],
)
def test_contrast_is_against_what_lies_beneath(card, unreadable, readable):
    assert "; the least is 3:1" in only(card(unreadable, FILES), "low-contrast")
    assert not card(readable, FILES)


def test_contrast_is_the_wcag_ratio(card):
    message = only(card(over({"fill": "blue"})), "low-contrast")
    assert "2.4:1 (#000000 on #0000ff)" in message


def test_flat_grounds_are_never_rendered_and_others_once(card, monkeypatch):
    from ppgen.render import strips

    calls, render = [], strips.face_strip
    monkeypatch.setattr(strips, "face_strip", lambda *args: calls.append(1) or render(*args))
    rows = [{"name": f"Card {n}"} for n in range(20)]
    badge = {"fill": "navy", "shape": "circle"}
    assert not card(over(badge, text="{{ name }}", color="white"), data=rows)
    assert not calls
    assert not card(over(SKY, text="{{ name }}", valign="bottom"), FILES, data=rows)
    assert len(calls) == 1


def test_duplicates(card):
    rows = [{"name": "Crab", "note": "a"}, {"name": "Eel"}, {"name": "Crab", "note": "b"}]
    assert 'prints the same as "Crab"' in only(
        card({"text": "{{ name }}"}, data=rows), "duplicate-piece"
    )
    assert not card({"text": "{{ name }}"}, data=rows, back={"text": "{{ note }}"})
    assert not card({"text": "{{ name }}"}, data=[{"name": "Crab", "count": 3}])
    assert not card({"text": "{{ piece.number % 2 }}"}, count=4)


def test_an_error_causes_no_warnings(card):
    rows = [{"rules": "a " * 3000}, {"rules": "b " * 3000}]
    assert set(codes(card({"text": "{{ rules }}"}, data=rows))) == {"text-overflow"}
    assert codes(card({"text": "{{ rulez }}"}, data=rows)) == ["unknown-field"]
    assert codes(card({"background": "no.png", "text": "a", "color": "white"})) == ["missing-image"]


def test_marked_backs(card):
    rows = [{"name": "A", "set": 2}, {"name": "B", "set": 1, "count": 5}]
    keys = {"data": rows, "back": {"text": "{{ set }}"}}
    message = only(card({"text": "{{ name }}"}, hidden=True, **keys), "marked-back")
    assert message.startswith('the back of "A" in cards differs from that of 5 other pieces')
    assert not card({"text": "{{ name }}"}, **keys)
    assert not card({"text": "{{ name }}"}, hidden=True, data=rows, back={"text": "{{ set > 0 }}"})


def test_a_deck_is_short_at_any_player_count(card):
    def deck(count, at_least):
        return card({"text": "a"}, top={"players": "2-5"}, count=count, at_least=at_least)

    message = only(deck("3 * players", 7), "short-deck")
    assert message == "cards has 6 pieces with 2 players; play needs at least 7"
    assert "with 5 players" in only(deck(14, "3 * players"), "short-deck")
    assert "with 3 players" in only(deck(1, "2 if players == 3 else 0"), "short-deck")
    assert not deck("3 * players", 6)


def swatches(card, colors, **front):
    return card({"background": "{{ c }}", **front}, data=[{"c": color} for color in colors])


def test_color_only(card):
    assert "with deuteranopia" in only(swatches(card, ["#d62728", "#2ca02c"]), "color-only")
    assert codes(swatches(card, ["red", "green"])) == ["color-only"]
    assert not swatches(card, OKABE_ITO)
    assert not swatches(card, ["red", "green"], text="{{ c }}", fill="white")


@pytest.mark.parametrize("file", ["a.svg", "a.png"])
def test_color_only_sees_tinted_art(card, file):
    shape = Image.new("RGBA", (600, 600))
    shape.paste("black", (100, 100, 500, 500))
    files = {"a.svg": FILES["disc.svg"], "a.png": png(shape)}

    def tokens(*colors):
        return card({"image": file, "tint": "{{ c }}"}, files, data=[{"c": c} for c in colors])

    assert codes(tokens("#d62728", "#2ca02c")) == ["color-only"]
    assert not tokens("#d62728", "#56b4e9")


def test_one_plain_difference_is_enough(card):
    front = {"row": [{"fill": "{{ a }}"}, {"fill": "{{ b }}"}]}
    assert not card(front, data=[{"a": "red", "b": "black"}, {"a": "green", "b": "white"}])


def test_backs_count_only_where_they_matter_in_play(card):
    keys = {"back": {"background": "green"}}
    assert not card({"background": "red"}, **keys)
    assert codes(card({"background": "red"}, two_sided=True, **keys)) == ["color-only"]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [  # from the test data of Sharma, Wu and Dalal (2005)
        ((50, 2.6772, -79.7751), (50, 0, -82.7485), 2.0425),
        ((50, 2.5, 0), (73, 25, -18), 27.1492),
        ((60.2574, -34.0099, 36.2677), (60.4626, -34.1751, 39.4387), 1.2644),
    ],
)
def test_ciede2000(one, other, expected):
    assert delta_e(one, other) == pytest.approx(expected, abs=1e-4)


def test_stricter_thresholds(make_game):
    game = make_game(
        """
        components:
          a: {size: 31.4, front: {layers: [{image: a.png}, {text: H, font_size: 7, color: white}]}}
        """,
        {"a.png": ramp(250)},
    )
    assert not ppgen.check(game)
    job = prepare(game, {})
    preflight(job, Thresholds(font_size=8, dpi=300, contrast=21, safe=5))
    expected = {"small-text", "low-resolution", "low-contrast", "outside-safe-area"}
    assert set(codes(job.problems)) == expected


@pytest.mark.parametrize(
    ("waiver", "left"),
    [
        ({}, []),
        ({"component": "cards"}, []),
        ({"piece": "crab"}, ["small-text"]),
        ({"piece": "Crap"}, ["unused-waiver", "small-text"]),
        ({"code": "marked-back"}, ["unused-waiver", "small-text"]),
        ({"code": "smal-text"}, ["bad-waiver", "small-text"]),
        ({"component": "card"}, ["bad-waiver", "small-text"]),
    ],
)
def test_waivers(card, waiver, left):
    top = {"waive": [{"code": "small-text", "reason": "meant", **waiver}]}
    rows = [{"name": "Crab"}, {"name": "Eel"}]
    problems = card({"text": "{{ name }}", "font_size": 4}, top=top, data=rows)
    assert codes(problems) == left
    if waiver == {"piece": "crab"}:
        assert '"Eel"' in problems[0].message and "more" not in problems[0].message


def test_an_error_cannot_be_waived(card):
    top = {"waive": [{"code": "text-overflow", "reason": "no matter"}]}
    assert codes(card({"text": "a " * 3000}, top=top)) == ["text-overflow", "bad-waiver"]


def test_the_banner_is_laid_out(card):
    assert codes(card({"text": "a"}, top={"banner": {"text": "a", "font_size": 90}})) == [
        "text-overflow"
    ]
    assert not card({"text": "a"}, top={"banner": {"text": "a", "font_size": 70}})


def test_strict_fails_on_a_warning(make_game, cli):
    game = make_game("components: {a: {size: poker, front: {text: a, font_size: 4}}}")
    assert cli("check", game).exit_code == 0
    result = cli("check", game, "--strict", "--json")
    assert result.exit_code == 1
    assert [entry["code"] for entry in json.loads(result.stdout)["problems"]] == ["small-text"]


def layered(*layers):
    return {"layers": list(layers)}


WORDS = {"text": "Deal two damage", "font_size": 12}
MARK = {"text": "DRAFT", "font_size": 40, "bold": True}


@pytest.mark.parametrize(
    ("hiding", "showing"),
    [
        ({"fill": "white"}, {"fill": "white", "height": 70, "at": "bottom"}),
        ({"fill": "gold", "width": 10, "at": "left"}, {"fill": "gold", "width": 10, "at": "right"}),
        ({"fill": "#000000e0"}, {"fill": "#ffff0060"}),
        ({"fill": "red", "opacity": 0.9, "rotate": 180}, {"fill": "red", "opacity": 0.3}),
        (SKY, {"image": "frame.png", "fit": "stretch", "pad": 0}),
        ({"image": "bold.svg", "fit": "stretch"}, {"image": "ring.svg", "fit": "stretch"}),
        (
            {"fill": "red", "height": 3, "at": "top"},
            {"fill": "red", "height": 0.25, "at": "top", "offset": [0, 2.7]},
        ),
    ],
)
def test_text_under_a_later_box_or_picture(card, hiding, showing):
    frame = Image.new("RGBA", (700, 900))
    frame.paste("black", (0, 850, 700, 900))
    files = FILES | {"frame.png": png(frame)}
    assert "is hidden by a later box" in only(card(layered(WORDS, hiding), files), "covered-text")
    assert not card(layered(WORDS, showing), files)


@pytest.mark.parametrize(
    "other", [{}, {"font_size": 9}, {"color": "red"}, {"opacity": 0.9}, {"rotate": 1}]
)
def test_overprinted_text(card, other):
    later = {**WORDS, "text": "Heal all friends", "offset": [0, 1], **other}
    assert 'overprinted by "Heal all friends"' in only(card(layered(WORDS, later)), "covered-text")
    assert not card(layered(WORDS, {**later, "offset": [0, 6]}))


@pytest.mark.parametrize(
    "layers",
    [
        [{**WORDS, "color": "gray", "offset": [0.4, 0.4]}, WORDS],
        [{"text": "a **bold** fit " * 9, "offset": [0.5, 0.5]}, {"text": "a **bold** fit " * 9}],
        [{**MARK, "color": "#eeeeee"}, WORDS, {"fill": "gold", "width": 20, "at": "right"}],
        [{**MARK, "color": "#888888"}, {**WORDS, "font_size": 20, "text": "Deal"}],
        [WORDS, {**MARK, "opacity": 0.3}],
        [WORDS, {**MARK, "color": "#00000080"}],
        [{"text": "jiggly puppy *of*ly\nThe Hill fell\ngypsy", "line_height": 0.85}],
    ],
)
def test_shadows_watermarks_and_tight_lines_cover_nothing(card, layers):
    assert set(codes(card(layered(*layers)))) <= {"low-contrast"}


@pytest.mark.parametrize("file", ["a.svg", "a.png"])
@pytest.mark.parametrize(
    ("color", "lost", "seen"),
    [
        ("black", "black", "white"),
        ("black", ["#111111", "#222222"], ["#dddddd", "white"]),
        ("gold", "#ffdd22", "white"),
    ],
)
def test_an_icon_needs_contrast_or_another_hue(card, file, color, lost, seen):
    shape = Image.new("RGBA", (60, 60))
    shape.paste(color, (10, 10, 50, 50))
    files = {"a.svg": SVG.format(f'<circle cx="5" cy="5" r="5" fill="{color}"/>')}
    files, top = files | {"a.png": png(shape)}, {"icons": {"a": file}}
    problems = card({"text": ":a::a:", "background": lost}, files, top)
    assert only(problems, "low-contrast").startswith("an icon on cards has a contrast of 1")
    assert not card({"text": ":a:", "background": seen}, files, top)


def test_one_color_of_an_icon_is_enough_until_it_is_covered(card):
    files = {"a.svg": SVG.format('<circle cx="5" cy="5" r="4" stroke="white"/>')}
    icon, top = {"text": ":a:", "fill": "black"}, {"icons": {"a": "a.svg"}}
    assert not card(icon, files, top)
    assert codes(card(layered(icon, {"fill": "red"}), files, top)) == ["covered-text"]


def test_color_only_sees_through_opacity(card):
    def washes(opacity):
        front = layered({"fill": "{{ c }}", "opacity": opacity})
        return card(front, data=[{"c": "#0072B2"}, {"c": "#009E73"}])

    assert "#d9f0ea and #d9eaf3" in only(washes(0.15), "color-only")
    assert not washes(0.95)


@pytest.mark.parametrize("keys", [{}, {"at_least": 2}])
def test_an_error_at_another_player_count(card, keys):
    def deck(count):
        return card({"text": "a"}, top={"players": "2-4"}, data=[{"count": count}], **keys)

    assert only(deck("4 * players - 10"), "bad-count").startswith("with 2 players, ")
    assert not deck("4 * players - 6")


@pytest.mark.parametrize("piece", ["R", "G"])
@pytest.mark.parametrize(("code", "second"), [("color-only", "green"), ("duplicate-piece", "red")])
def test_a_waiver_may_name_either_piece_of_a_pair(card, piece, code, second):
    front, rows = {"background": "{{ c }}"}, [{"name": "R", "c": "red"}, {"name": "G", "c": second}]
    assert codes(card(front, data=rows)) == [code]
    assert not card(
        front, top={"waive": [{"code": code, "piece": piece, "reason": "x"}]}, data=rows
    )


@pytest.mark.parametrize(
    ("layout", "code"),
    [
        ("text: {{ name }}", "yaml-syntax"),
        ('{text: a, text: "{{ name }}"}', "duplicate-key"),
        ('txt: "{{ name }}"', "unknown-key"),
        ("style: absent", "unknown-style"),
        ("text: [a]", "bad-value"),
        ("column: hello", "bad-layout"),
        ("hexes: {}", "missing-key"),
    ],
)
def test_cards_that_a_broken_layout_leaves_blank_are_not_called_twins(card, layout, code):
    rows = [{"name": "Owl"}, {"name": "Ferret"}]
    assert set(codes(card("face", {"layouts/face.yaml": layout}, data=rows))) == {code}
