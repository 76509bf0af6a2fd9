"""Writes the layout of a deck's backs, where the data says what is on them."""

from ppgen.scaffold.body import choices_of, display_font, panels
from ppgen.scaffold.boxes import GRAY, box, filled, indented, shown
from ppgen.scaffold.columns import sample
from ppgen.scaffold.deck import Deck
from ppgen.scaffold.draft import literal, template
from ppgen.scaffold.fitting import Fit
from ppgen.scaffold.special import unbled

_RULE = '{height: 3, image: common/art/divider.svg, tint: "#555b66"}'


def back_layout(deck: Deck, fit: Fit) -> str | None:
    """None if a common back will do."""
    pictures = [shown(deck.pictures[column]) for column in deck.columns("back image")]
    if (texts := deck.columns("back")) or deck.answer:
        longest = max(map(len, deck.reading.cells(texts[0]))) if texts else 40
        answer = shown(_answer(deck, texts[0])) if texts else template(deck.answer)
        largest = 44 if longest <= 4 and not deck.columns("list") else 24 if longest <= 40 else 18
        lone = box(
            text=answer,
            font=display_font(deck, texts[0]) if texts else "Zilla Slab",
            font_size=fit.sizes(largest),
            bold=str(largest > 18).lower(),
            align="center",
            valign="middle",
        )
        lines = [
            "# The back of each card. It has no frame, as backs drift a little in a printer.",
            "pad: [10, 4]",
            "gap: 2",
            "column:",
            f"  - {_RULE}",
            *(f"  - image: {picture}" for picture in pictures),
            *indented(panels(deck, fit, texts) if texts[1:] else lone),
            *indented(
                line for note in deck.columns("back note") for line in _note(deck, note, fit)
            ),
            f"  - {_RULE}",
        ]
    elif pictures:
        lines = [
            "# The picture fills the back. A card without one gets a pattern.",
            f"with: {{back_file: {pictures[0]}}}",
            "layers:",
            '  - {if: back_file == "", use: back-diamonds, with: {back_image: ""}}',
            '  - {if: back_file != "", image: "{{ back_file }}", fit: cover, bleed: true}',
            *indented(unbled(deck, '"{{ back_file }}"')),
        ]
    else:
        return None
    return "\n".join(lines) + "\n"


def _note(deck: Deck, column: str, fit: Fit) -> list[str]:
    # A sentence speaks for itself, and so does a word's sound or spelling.
    is_alone = sum(not note.is_prose for note in deck.samples("back note")) < 2
    is_word = is_alone and not (deck.is_quiz or sample(deck.reading, column).is_figures)
    is_plain = sample(deck.reading, column).is_prose or is_word
    label = "" if is_plain or not deck.label(column) else f"{literal(deck.label(column) + ': ')} ~ "
    return box(
        if_=filled(column),
        height="auto" if max(map(len, deck.reading.cells(column))) < 60 else "2fr",
        pad="[0, 0, 4, 0]",
        text=shown(label + deck.texts[column]),
        font_size=fit.sizes(12),
        color=GRAY,
        align="center",
    )


def _answer(deck: Deck, column: str) -> str:
    """An answer that is the letter or the number of a choice is spelled out."""
    answer, choices = deck.texts[column], deck.columns("list")
    if (first := deck.first_choice) is not None:
        entries = choices_of(deck)[0]
        index = f"{answer} - {first}" if first else f"{answer} + 0"
        return f'"{deck.letters}"[{index}] ~ "\\n" ~ ({entries})[{index}]'
    given = [cell.upper() for cell in deck.reading.cells(column) if cell]
    is_spelled = any(set(given) & set(deck.reading.cells(choice)) for choice in choices)
    numbers = "012345678" if "0" in given and str(len(choices)) not in given else "123456789"
    for marks in (deck.letters, "ABCDEFGH", *(() if is_spelled else (numbers,))):
        if len(choices) > 1 and sum(map([*marks[: len(choices)]].count, given)) > 0.8 * len(given):
            parts = (
                f'"{letter}\\n" ~ {deck.texts[choice]} if {answer} | upper == "{mark}" else '
                for letter, mark, choice in zip(deck.letters, marks, choices, strict=False)
            )
            return "".join(parts) + answer
    return answer
