format: 1
title: Rack Up
description: A hunting rummy game. Lay down sets of animals, pounce on the discard pile, and don’t get caught with a full hand.
players: 2-6  # A house value.
age: 8 # a house value
minutes: 45-60 # a house value
bring: [A pencil]
banner: banner

values:
  # House values. The kind is animal, deer or wild; the picture is art/NAME.svg.
  deck:
    - {name: Rabbit,         count: 10, points: 5,  kind: animal, ink: heather}
    - {name: Raccoon,        count: 10, points: 5,  kind: animal, ink: slate}
    - {name: Duck,           count: 10, points: 10, kind: animal, ink: lake}
    - {name: Coyote,         count: 10, points: 10, kind: animal, ink: brass}
    - {name: Turkey,         count: 10, points: 15, kind: animal, ink: berry}
    - {name: Boar,           count: 10, points: 20, kind: animal, ink: moss}
    - {name: Bear,           count: 8,  points: 30, kind: animal, ink: bark}
    - {name: Moose,          count: 8,  points: 40, kind: animal, ink: pine}
    - {name: Doe,            count: 8,  points: 10, kind: deer,   ink: rust}
    - {name: Spike Buck,     count: 7,  points: 15, kind: deer,   ink: rust}
    - {name: Six-Point Buck, count: 6,  points: 25, kind: deer,   ink: rust}
    - {name: Trophy Buck,    count: 3,  points: 50, kind: deer,   ink: rust}
    - {name: Hunt-Tag,       count: 8,  points: 50, kind: wild,   ink: blaze}

  # From the published rules.
  hand: 11
  goal: 1000

  # The rounds that one score sheet has room for.
  rounds: 8

colors:
  pine: "#21493a"
  sage: "#6f9273"
  fern: "#a9c0a6"
  mist: "#e9f0e4"
  rust: "#b04e26"
  ochre: "#d9a23f"
  bark: "#573a28"
  cream: "#f8edd3"
  birch: "#fcf8ee"
  blaze: "#f4661b"
  soot: "#261b16"
  heather: "#7b5488"
  slate: "#525a63"
  lake: "#1f6a8c"
  brass: "#8a6410"
  berry: "#9c2340"
  moss: "#55701f"

icons:
  deer: art/deer-icon.svg
  wild: art/wild-mark.svg

# Zilla Slab has old-style figures, so numbers are set in Fira Sans.
styles:
  default: {color: soot}
  title: {font: Zilla Slab, bold: true, color: pine, align: center, valign: middle, line_height: 1}
  label: {font_size: 7, bold: true, color: pine, letter_spacing: 0.06, align: center, valign: middle}
  small: {font_size: 7.5..7, align: center, valign: middle}
  figure: {font: Fira Sans Black, align: center, valign: middle, line_height: 1}
  rules: {font_size: 9..7, color: soot, line_height: 1.25, pad: [0, 1.5]}
  rules-h1: {font: Zilla Slab, bold: true, font_size: 17, color: pine, lines: ochre, pad: [0, 0, 0.5, 0]}
  rules-h2: {font: Zilla Slab, bold: true, font_size: 12, color: rust}
  rules-note: {fill: cream, radius: 1.5, pad: 2}
  rules-bullet: {color: rust, bold: true}
  rules-folio: {font_size: 9, color: pine, bold: true}

components:
  cards:
    size: poker
    marks: faint
    data: "{{ deck }}"
    fields:
      points: {type: number, required: true}
      kind: {choices: [animal, deer, wild], default: animal}
      ink: {type: color, default: pine}
    front: card
    back: card-back
    hidden: true
    at_least: hand * players + 2
  references:
    size: poker
    marks: faint
    safe: 4
    count: players
    front: reference-turn
    back: reference-points
    two_sided: true
  score-pad:
    size: half-page
    count: 2
    front: score-sheet
    throwaway: true
  rulebook:
    size: quarter-page
    rules: rules.md
    cover: cover
  box:
    shape: tuck-box
    holds: [cards, references]
    optional: true
    front: box
