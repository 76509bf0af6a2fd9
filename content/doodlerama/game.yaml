format: 1
title: Doodlerama
description: Roll the shapes, draw a picture, tell the tale.
players: 2-6 # a house value
age: 5 # a house value
minutes: 15-30 # a house value
bring:
  - Colored pencils
  - Erasers
  - "{{ dice_each }} ordinary dice each, or else the optional paper Dice"
banner: banner

# The sheets, dice, references and rulebook all follow these values.
# The house values are `scenes`, `new_sheet` and `last_die`.
values:
  dice_each: 3
  scenes: 3 # the play sheets printed
  new_sheet: Copy your Special Shapes onto it, or invent new ones.
  last_die: Nobody gives up their last die.
  shapes:
    - {name: Straight line, art: art/shape-1.svg, ink: orange}
    - {name: Curved line, art: art/shape-2.svg, ink: blue}
    - {name: Right angle, art: art/shape-3.svg, ink: green}
    - {name: Circle, art: art/shape-4.svg, ink: yellow}
    - {name: Triangle, art: art/shape-5.svg, ink: red}
    - {name: Square, art: art/shape-6.svg, ink: purple}
  # The Special Shapes 1 and 2 of the examples.
  specials:
    - {art: art/special-1.svg, ink: pink}
    - {art: art/special-2.svg, ink: teal}
  # `pair` is the number whose Special Shape is taken, or 0. The shapes are worked out.
  examples:
    - {roll: [3, 5, 6], pair: 0, art: art/example-3-5-6.svg}
    - {roll: [2, 2, 4], pair: 0, art: art/example-2-2-4.svg}
    - {roll: [2, 2, 4], pair: 2, art: art/example-special-2-4.svg}
    - {roll: [1, 1, 1], pair: 0, art: art/example-1-1-1.svg}
    - {roll: [1, 1, 1], pair: 1, art: art/example-special-1-twice.svg}

colors:
  ink: "#33284a"
  orange: "#f5821f"
  blue: "#2386dc"
  green: "#35a843"
  yellow: "#f5b800"
  red: "#e5352f"
  purple: "#8a4cc4"
  pink: "#ec4f9d"
  teal: "#12a9ad"
  orange-wash: "#fee9d6"
  blue-wash: "#dcedfb"
  green-wash: "#dff3df"
  yellow-wash: "#fff4cc"
  red-wash: "#fde2e0"
  purple-wash: "#eee3f8"
  rule: "#d9d3e6"

styles:
  default: {color: ink}
  label: {font: Fredoka One, line_height: 1.1, align: center, valign: middle}
  rules: {font_size: 11..8, pad: [1, 2, 1, 2]}
  rules-h1: {font: Fredoka One, bold: false, font_size: 20, color: purple, pad: [0, 0, 1.5, 0]}
  rules-h2: {font: Fredoka One, bold: false, font_size: 14, color: red}
  rules-bullet: {font: Fredoka One, bold: false, color: purple}
  rules-note: {fill: yellow-wash, radius: 3}
  rules-caption: {font: Fredoka One, font_size: 9..7}
  rules-folio: {font: Fredoka One, font_size: 10..8, color: purple}

components:
  play-sheet:
    title: Play Sheets
    size: page
    landscape: true
    safe: 7
    count: scenes
    front: {use: scene, with: {scale: 1}}
    at_least: 1

  poster:
    title: Poster
    size: a2
    landscape: true
    safe: 14
    tile: true
    optional: true
    front: {use: scene, with: {scale: 2}}

  shape-bars:
    title: Shape Bars
    size: 46x248
    safe: 4
    data:
      - {name: Simple, special: false}
      - {name: Special, special: true}
    front: {use: bar, with: {scale: 1.25}}
    marks: lines

  dice:
    title: Dice
    size: 27
    shape: cube
    safe: 2
    count: dice_each * players
    front: die
    optional: true
    at_least: dice_each * players

  references:
    title: References
    size: 64x124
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
