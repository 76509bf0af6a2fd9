format: 1
title: Doodle Guess
description: Draw in a hurry, then guess what everyone else drew.
players: 3-7 # a house value
age: 8 # a house value
minutes: 20-30 # a house value
bring:
  - A pencil for each player
  - A {{ seconds }}-second timer
banner: banner

# The cards, sheets, references and rulebook all follow these values.
# The house values among them are `tie` and the deck, which is topics.csv.
values:
  rounds: 9
  seconds: 30
  points:
    right: 1 # to the guesser, for a right guess
    wrong: -1 # to the guesser, for a wrong guess
    guessed: 1 # to the doodler, for each right guess
    unguessed: -2 # to the doodler, if there is none
  tie: Tied players share the win.
  seats:
    - {name: Star, ink: yellow, symbol: art/symbol-1.svg}
    - {name: Heart, ink: coral, symbol: art/symbol-2.svg}
    - {name: Bolt, ink: teal, symbol: art/symbol-3.svg}
    - {name: Moon, ink: lilac, symbol: art/symbol-4.svg}
    - {name: Square, ink: orange, symbol: art/symbol-5.svg}
    - {name: Triangle, ink: lime, symbol: art/symbol-6.svg}
    - {name: Fish, ink: sky, symbol: art/symbol-7.svg}
  # The rulebook's worked round: what each of the first three seats drew, and what each
  # guessed for it. A guess of 0 is no guess.
  example:
    - {number: 3, art: art/hat-witch.svg, guesses: [0, 3, 3]}
    - {number: 6, art: art/hat-party.svg, guesses: [1, 0, 0]}
    - {number: 2, art: art/hat-cowboy.svg, guesses: [2, 1, 0]}

colors:
  navy: "#1d2a57"
  yellow: "#ffe14a"
  coral: "#ff5d52"
  teal: "#14b3a6"
  lilac: "#c39bf5"
  orange: "#ffa53d"
  lime: "#a5dc4f"
  sky: "#72c3ff"
  rule: "#b5e6e2"
  shade: "#e3f5f3"
  cream: "#fff8d2"
  gain: "#08776e"
  loss: "#c5291f"
  soot: "#4d4d4d"

styles:
  default: {color: navy}
  marker: {font: Kalam, bold: true, line_height: 1.1, valign: middle}
  label: {font: Kalam, bold: true, line_height: 1.1, align: center, valign: middle}
  number: {font: Fredoka One, line_height: 1.1, align: center, valign: middle}
  small: {font_size: 8..7, line_height: 1.15, valign: middle}
  rules: {font_size: 10..7.5, pad: [7, 2, 1, 2]}
  rules-h1: {font: Kalam, font_size: 20, line_height: 1.1, lines: coral, pad: [0, 0, 1.2, 0]}
  rules-h2: {font: Kalam, font_size: 14, color: gain}
  rules-bullet: {color: loss}
  rules-note: {fill: cream}
  rules-table: {lines: rule}
  rules-table-head: {fill: shade}
  rules-caption: {font_size: 8..7}
  rules-folio: {font: Fredoka One, font_size: 9..8}

icons:
  tick: art/tick.svg
  cross: art/cross.svg
  star: art/symbol-1.svg
  heart: art/symbol-2.svg
  bolt: art/symbol-3.svg

components:
  topic-cards:
    title: Topic Cards
    size: poker
    marks: faint
    data: topics.csv
    front: topic
    back: topic-back
    hidden: true
    at_least: rounds
    starter: rounds

  # Both token sizes leave a wide margin on Letter and A4, so that a back that drifts never
  # meets the paper's unprinted edge.
  number-tokens:
    title: Number Tokens
    size: 32
    combine: {number: "range(1, 10)"}
    front: number-token
    back: number-token-back
    hidden: true
    two_sided: true
    marks: lines
    at_least: players

  guessing-tokens:
    title: Guessing Tokens
    size: 27
    combine:
      number: range(1, 10)
      seat: seats[:players]
    front: guessing-token
    back: guessing-token-back
    two_sided: true
    marks: lines
    at_least: 9 * players

  doodle-sheets:
    title: Doodle Sheets
    size: page
    safe: 8
    count: players
    front: sheet
    back: sheet-back
    throwaway: true
    two_sided: true
    at_least: players

  scoring-references:
    title: Scoring References
    size: poker
    marks: faint
    count: players
    front: reference
    back: reference-back
    two_sided: true
    at_least: players

  rulebook:
    title: Rulebook
    size: quarter-page
    rules: rules.md
    cover: cover
    page: page

  box:
    title: Box
    shape: tuck-box
    holds: topic-cards
    front: box
    starter: 0
    optional: true
