"""Markup that a key turns on, and the styles of words and paragraphs."""

import json

import pytest

import ppgen
from building import DOT, laid_out, lines, texts, the_error
from ppgen.model.face import Path, leaves
from ppgen.model.units import POINT
from ppgen.pipeline.job import prepare
from ppgen.text.foreign import keys_called_for

STYLES = {
    "key": {"color": "red"},
    "half": {"font_size": "50%"},
    "large": {"font_size": 20, "font": "Zilla Slab"},
}


@pytest.fixture
def card(tmp_path):
    """A game of one card, whose text comes from a cell."""

    def make(cell, look=None, **top):
        front = {"column": [{"text": "{{ t }}", **(look or {})}]}
        cards = {"size": "poker", "data": [{"t": cell}], "front": front}
        game = {"format": 1, "styles": STYLES, "components": {"cards": cards}, **top}
        (tmp_path / "game.yaml").write_text(json.dumps(game, ensure_ascii=False), encoding="utf-8")
        return tmp_path

    return make


def front(game):
    return laid_out(game)[0].front


def runs(game):
    return {text.string.strip(): text for text in texts(front(game))}


def rules(face):
    return [leaf.outline[0].points() for leaf, _, _ in leaves(face.items) if isinstance(leaf, Path)]


def right_edge(text):
    return (
        text.x + (sum(word.width for word in text.words) - text.words[-1].tail) * text.size * POINT
    )


@pytest.mark.parametrize(
    ("cell", "key"),
    [
        ("<b>Bite</b> it", "[html]"),
        ("One<br>two", "[html]"),
        ("Look &amp; see", "[html]"),
        ("Deal {{ dmg }}", "[values]"),
        ("[Burn]{red}", "[spans]"),
        ("Pinch.%nHide.", "replace"),
        ("{T}: Draw", "replace"),
        ("[b]Run[/b]", "replace"),
        ("**Cost: ** 2", "touching"),
        ("** Cost** 2", "touching"),
        ("**Haste: attack at once.", "both sides"),
        ("Deal **+2 damage*", "both sides"),
        ("*Haste** now", "both sides"),
        ("Deal {dmg}", "[values]"),
        ("Deal { dmg }} now", "between {{ and }}"),
        ("Deal {dmg * 2}} now", "between {{ and }}"),
        ("Deal {{ dmg } now", "between {{ and }}"),
        ("Deal {{dmg", "between {{ and }}"),
        ("Deal { { dmg } }", "between {{ and }}"),
        ("Deal { dmg }", "between {{ and }}"),
        ("{ if rare %}Rare", "between {% and %}"),
        ("Deal {@damage 1d6}", "replace"),
        ("Deal %(dmg)s", "[values]"),
        ("Run \\u2014 now", "replace"),
        ("Run\\r\\nHide", "{'\\r': \"\"}"),
        ("Deal <<dmg>>", "[values]"),
        ("Gain a [credit].", '{"[credit]": ":NAME:"}'),
        ("Pay 2[gold]", '{"[gold]": ":NAME:"}'),
        ("[elder_sign]: +1", "icon"),
        ("[action][action] Flee", "icon"),
        ("Take __x__ cards", "stars"),
        ("It is _very old_.", "stars"),
        ("Run<!-- nerf? -->", "[html]"),
        ("Gain @[Coin]", '{"@[Coin]": ":NAME:"}'),
        ("Gain [[Coin]]", '{"[[Coin]]": ":NAME:"}'),
        ("Deal ${dmg}", "[values]"),
        ("Hail %name%!", "[values]"),
        ("{% if 1 %}Run{% endif %}", "[values]"),
        ("<keyword>Haste</keyword>", "replace"),
        ("Pay <coin/>", "replace"),
        ("Chat [sound:a.mp3]", "replace"),
        ("<sprite=3>", "replace"),
        ("<sym>T</sym>", "replace"),
        ("[img]a.png[/img]", "replace"),
        ("![](a.png)", "replace"),
        ("[FAQ](https://a.example)", "replace"),
        ("\\textbf{Run}", "replace"),
    ],
)
def test_markup_that_is_off_warns_and_names_its_key(card, cell, key):
    found = ppgen.check(card(cell))
    assert {problem.code for problem in found} == {"raw-markup"}
    assert key in found[0].hint


@pytest.mark.parametrize(
    "cell", ["{a, {b, c}}", "{{a, b}, c}", "x^{2^{n}}", "{ x }", "{ Bonus }", "9%n/a"]
)
def test_paired_braces_are_no_slip(card, cell):
    assert not ppgen.check(card(cell))


def test_an_unclosed_expression_is_told_of_its_braces(card):
    [problem] = ppgen.check(card("Deal {{ dmg }", markup=["values"]))
    assert (problem.code, "between {{ and }}" in problem.hint) == ("bad-expression", True)


def test_a_mistyped_expression_warns_in_a_layout_and_in_rules(make_game):
    game = make_game(
        "components:\n  a: {size: poker, front: {text: 'Deal { dmg }}'}}\n"
        "  b: {size: a5, rules: r.md}",
        {"r.md": "Draw { n }} cards.\n\nThis is meant: \\{ n }}"},
    )
    assert sorted((p.place.file, p.message) for p in ppgen.check(game)) == [
        ("game.yaml", '"{ dmg }}" prints as it is typed'),
        ("r.md", '"{ n }}" prints as it is typed'),
    ]


def test_plain_signs_are_no_markup(card):
    cell = "R&D; <d6> a < b > c, press <A> or <S>, 50%now {1} {a} [x] ~~~ Cost** **See"
    assert not ppgen.check(card(cell))
    assert " ".join(lines(front(card(cell, markup=["html", "spans"])))) == cell


@pytest.mark.parametrize(
    "cell",
    [
        "He done [sic] it in 1984[sic]. Name a [noun]. [Attack]: 2. Roll 2 [or more].",
        "2 ** 3, 2**3, x**y, f***, sh**t, *** and 5* or */3",
        "____ and __, c__t, __1__, _ _ a _, _a_e_, my_file_name, @a_b_, __ or __",
        "{1, 2} {x} {} << Salut >> <<< a >>> 1<<3",
        "\\*\\*See the rules",
    ],
)
def test_prose_is_no_markup(card, cell):
    assert not ppgen.check(card(cell))


def test_a_declared_icon_in_brackets_warns(card, tmp_path):
    (tmp_path / "dot.svg").write_text(DOT.format("red"))
    [problem] = prepare(card("Gain a [coin]", icons={"coin": "dot.svg"}), {}).problems
    assert problem.message == '"[coin]" prints as it is typed'


@pytest.mark.parametrize(
    ("only", "codes"),
    [
        ({}, []),
        ({"component": "cards", "piece": "deal {dmg}"}, []),
        ({"piece": "Other"}, ["raw-markup", "unused-waiver"]),
    ],
)
def test_a_code_that_is_meant_can_be_waived(card, only, codes):
    game = card("Deal {dmg}", waive=[{"code": "raw-markup", "reason": "meant", **only}])
    assert sorted(problem.code for problem in ppgen.check(game)) == codes
    assert [problem.code for problem in prepare(game, {}).problems] == codes[:1]
    assert lines(front(game)) == ["Deal {dmg}"]


@pytest.mark.parametrize(
    "cell", ["What does <p> do?", "The <br> tag", "</li>", 'Is it "<hr>"?', "Use <!-- -->."]
)
def test_a_tag_that_is_spoken_of_never_vanishes_without_a_word(card, cell):
    [problem] = ppgen.check(card(cell))
    assert "add markup" not in problem.hint
    [problem] = ppgen.check(card(cell, markup="html"))
    assert "does not print" in problem.message and "&lt;" in problem.hint
    cured = card(cell.replace("<", "&lt;"), markup="html")
    assert not ppgen.check(cured) and lines(front(cured)) == [cell]


def test_a_quiz_about_tags_calls_for_no_html():
    assert keys_called_for(["<b>Q</b>", "What does <br> do?"]) == ([], {})
    assert keys_called_for(["<b>Q</b>", "<br>"]) == (["html"], {})


def test_a_tag_in_use_is_not_spoken_of(card):
    assert not ppgen.check(card('A <br> b <b> c </b>. "<i>Go</i>" <hr> <A>.', markup="html"))


def test_prices_shares_and_brackets_are_no_placeholders(card):
    assert not ppgen.check(card("${X} ${5} 5%or10% [[2]] [[A]] 2 @ [3] [Gold](2) ![Go](2)"))


def test_a_placeholder_is_cured_as_its_hint_says(card):
    game = card("@[Coin] {% if 1 %}Run{% endif %}", markup="values", replace={"@[Coin]": "1"})
    assert not ppgen.check(game)
    assert lines(front(game)) == ["1 Run"]


def test_the_keys_that_cells_call_for_cure_them(card):
    cell = "<i>A</i>%n[b]B[/b]\\13\\C &lt;b&gt;"
    markup, replace = keys_called_for([cell, "R&D"])
    game = card(cell, markup=markup, replace=replace)
    assert not ppgen.check(game)
    assert lines(front(game)) == ["A", "B", "C <b>"]


def test_html_gives_emphasis_color_and_paragraphs(card):
    cell = '<p><B>one <i>two</i></B></p>\n<p><span style="color:#00f">three</span><br>\nfour</p>'
    game = card(cell, markup="html")
    found = runs(game)
    assert lines(front(game)) == ["one two", "three", "four"]
    assert found["two"].font.name == "FiraSans-BoldItalic"
    assert (found["three"].color[:3], found["four"].color[:3]) == ((0, 0, 1), (0, 0, 0))


def test_html_that_is_not_followed_warns(card):
    [problem] = ppgen.check(card('<span style="display: flex">a</span>', markup="html"))
    assert (problem.code, problem.message) == (
        "raw-markup",
        'the HTML "display: flex" has no effect',
    )


def test_a_span_in_pangos_markup_warns(card):
    [problem] = ppgen.check(card('<span foreground="red" lang="en">a</span>', markup="html"))
    assert problem.message == 'the HTML "foreground=red" has no effect'


def test_components_that_share_a_layout_keep_their_own_markup(card, tmp_path):
    (tmp_path / "layouts").mkdir()
    (tmp_path / "layouts/face.yaml").write_text('text: "a--b"')
    plain = {"size": "poker", "front": "face"}
    game = card("", components={"plain": plain, "curly": plain | {"markup": "quotes"}})
    made = prepare(game, {}).pieces.values()
    assert [lines(pieces[0].front) for pieces in made] == [["a--b"], ["a–b"]]


def test_spans_nest_and_shrink_with_their_box(card):
    cell = "a [b [c]{half} **d**]{large} [e]{key} [f] \\[g]{key}"
    found = runs(card(cell, markup="spans"))
    assert [found[word].size for word in "abcd"] == [10, 20, 10, 20]
    assert (found["d"].font.name, found["e"].color[:3]) == ("ZillaSlab-Bold", (1, 0, 0))
    assert "[f] [g]{key}" in found
    found = runs(card(cell, {"font_size": "10..5", "height": 6}, markup="spans"))
    assert found["b"].size == 2 * found["a"].size < 20


def test_a_line_grows_for_larger_words(card):
    found = runs(card("gyp\n[Hip]{large}\nHat", markup="spans"))
    assert found["gyp"].ink.bottom < found["Hip"].ink.y
    assert found["Hip"].ink.bottom < found["Hat"].ink.y


def test_faulty_styles_are_errors(card):
    assert the_error(card("[a]{larg}", markup="spans")).hint == 'did you mean "large"?'
    assert "percent" in the_error(card("a", {"style": "half"})).message


def test_scripts_and_lines_pass_the_checks(card):
    game = card(
        "x<sup>2</sup> H<sub>3</sub> <u>under</u> <s>gone</s>", {"font_size": 8}, markup="html"
    )
    found, (under, through) = runs(game), rules(front(game))
    assert found["2"].y < found["x"].y < found["3"].y
    assert through[0][1] < found["x"].y < under[0][1]
    assert [point[0] for point in under] == pytest.approx(
        [found["under"].x, right_edge(found["under"])]
    )
    assert not ppgen.check(game)


def test_small_capitals_are_the_fonts_own_or_else_reduced(card):
    [own] = texts(front(card("Hex", {"caps": "small"})))
    [plain] = texts(front(card("Hex")))
    assert own.string == "Hex"
    assert own.words[0].glyphs[1].id != plain.words[0].glyphs[1].id
    found = runs(card("Hex", {"caps": "small", "font": "Kalam"}))
    assert found["EX"].size < found["H"].size == 10
    assert lines(front(card("iş", {"caps": "all"}, language="tr"))) == ["İŞ"]


def test_keywords_are_whole_words_with_one_reminder(card):
    keywords = {"Ward": {"style": "key", "reminder": "Stop it."}, "Ward off": "blue"}
    cell = "Ward 2, Warden\nWard off, Ward"
    game = card(cell, {"reminders": True}, keywords=keywords)
    assert lines(front(game)) == ["Ward 2 (Stop it.), Warden", "Ward off, Ward"]
    colored = [(t.string, t.color[:3]) for t in texts(front(game)) if any(t.color[:3])]
    assert colored == [("Ward", (1, 0, 0)), ("Ward off", (0, 0, 1)), ("Ward", (1, 0, 0))]
    assert len(texts(front(card(cell, {"keywords": False}, keywords=keywords)))) == 2


@pytest.mark.parametrize("amount", ["2/2", "1-3", "+1/+1", "2d6", "50%", "1.5", "X"])
def test_a_reminder_does_not_divide_a_keyword_s_amount(card, amount):
    game = card(f"Ward {amount}.", {"reminders": True}, keywords={"Ward": {"reminder": "Stop"}})
    assert lines(front(game)) == [f"Ward {amount} (Stop)."]


@pytest.mark.parametrize(
    ("cell", "printed"),
    [
        ("Ward 2. Go.", "Ward 2. (Stop.) Go."),
        ("Gain Ward!", "Gain Ward! (Stop.)"),
        ("Ward... go", "Ward (Stop.)... go"),
    ],
)
def test_a_reminder_that_is_a_sentence_follows_its_keyword_s_full_stop(card, cell, printed):
    game = card(cell, {"reminders": True}, keywords={"Ward": {"reminder": "Stop."}})
    assert lines(front(game)) == [printed]


@pytest.mark.parametrize(("cell", "before"), [("Ward :c::c: x", 2), ("Ward :c: :c:: x", 0)])
def test_a_reminder_follows_its_keyword_s_cost_and_not_the_next_one(card, tmp_path, cell, before):
    (tmp_path / "c.svg").write_text(DOT.format("black"))
    keywords = {"Ward": {"reminder": "Stop"}}
    face = front(card(cell, {"reminders": True}, keywords=keywords, icons={"c": "c.svg"}))
    [reminder] = [text for text in texts(face) if "Stop" in text.string]
    icons = [at.apply(0, 0)[0] for leaf, at, _ in leaves(face.items) if isinstance(leaf, Path)]
    assert (len(icons), sum(x < reminder.x for x in icons)) == (2, before)


@pytest.mark.parametrize(("asked", "reminder"), [("true", " (Stop it.)"), ("false", "")])
def test_a_rulebook_prints_each_reminder_once_on_request(make_game, asked, reminder):
    game = make_game(
        "keywords: {Ward: {reminder: Stop **it**.}}\n"
        f"styles: {{rules: {{reminders: {asked}}}}}\n"
        "components: {rules: {size: poker, rules: rules.md}}\n",
        {"rules.md": "# Ward\n\nUse Ward 2 now.\n\nWard ends.\n"},
    )
    assert lines(front(game))[:3] == ["Ward", f"Use Ward 2{reminder} now.", "Ward ends."]


def test_an_html_comment_does_not_print(card):
    game = card("<!--StartFragment-->Draw<!-- was <b>2</b>\n--> one", markup=["html"])
    assert lines(front(game)) == ["Draw one"]


def test_a_nested_item_starts_under_the_words_of_the_item_above(card):
    found = runs(card("9. nine\n  - inner\n10. ten", markup=["lists"]))
    assert found["•"].x == pytest.approx(found["nine"].x, abs=0.01)


def test_replacements_come_first_and_only_once(card, tmp_path):
    (tmp_path / "tap.svg").write_text(DOT.format("black"))
    replace = {"{T}": ":tap:", "A": "**B**", "B": "C", "AA": "D"}
    found = runs(card("{T} A AA", icons={"tap": "tap.svg"}, replace=replace))
    assert [word for word in found if word] == ["B", "D"]
    assert found["B"].font.name == "FiraSans-Bold"


@pytest.mark.parametrize(
    ("language", "cell", "printed"),
    [
        ("en", "\"*It's* 'go'\" -- '90s, 6\"", '“It’s ‘go’” – ’90s, 6"'),
        ("en", '"Roll 6" and "if---" he', "“Roll 6” and “if—” he"),
        ("de", '"Zieh\'s"', "„Zieh’s“"),
        ("fr-CA", '"Oui"', "«\xa0Oui\xa0»"),
    ],
)
def test_quotes_follow_the_language(card, language, cell, printed):
    assert lines(front(card(cell, markup="quotes", language=language))) == [printed]


@pytest.mark.parametrize(
    "cell", ["Pick:\n- aaa bbb\n- ccc\n---\nend", "Pick:<ul><li>aaa bbb<li>ccc</ul><hr>end"]
)
def test_items_hang_and_a_divider_spans_the_box(card, cell):
    game = card(cell, {"width": 12}, markup=["html", "lists"])
    found, [divider] = runs(game), rules(front(game))
    assert lines(front(game)) == ["Pick:", "•aaa", "bbb", "•ccc", "end"]
    assert found["aaa"].x == found["bbb"].x > found["•"].x == pytest.approx(found["end"].x)
    assert found["ccc"].y < divider[0][1] < found["end"].ink.y


def test_paragraph_gap_comes_only_at_typed_breaks(card):
    game = card("a" * 20 + " " + "b" * 20 + "\nc", {"paragraph_gap": 2})
    a, b, c = (text.y for text in texts(front(game)))
    assert (b - a, c - b) == pytest.approx((12 * POINT, 12 * POINT + 2))


def test_justified_lines_end_at_the_edge_and_words_divide(card):
    cell = "Immediately redistribute unquestionably extraordinary circumstances everywhere now"
    *full, last = texts(front(card(cell, {"align": "justify", "hyphenate": True})))
    assert [right_edge(text) for text in full] == pytest.approx([60.5] * len(full), abs=0.01)
    assert right_edge(last) < 59
    assert any(text.string.endswith("-") for text in full)
    assert "".join(text.string.removesuffix("-") for text in [*full, last]) == cell


def test_hyphenation_follows_the_language(card):
    look = {"hyphenate": True, "font_size": 30}
    assert lines(front(card("Siegpunktkarte", look, language="de"))) == ["Siegpunkt-", "karte"]
    assert "hyphenated" in the_error(card("word", look, language="ja")).message
