format: 1
title: Moonwake
description: Collectible cards with mana symbols, keywords and text that flows round the power box.
version: "1.0"
markup: [spans, quotes, lists, values]

# Change one of these, and every card that names it follows.
values: {burn: 2, depth: 3}

tables:
  realms:
    - {name: Ember, light: "#b0442a", dark: "#3a1018"}
    - {name: Tide, light: "#22699c", dark: "#0a1c3c"}
    - {name: Grove, light: "#3a7442", dark: "#0e2620"}

colors: {ink: "#1c1720", brass: "#d9b45e", parchment: "#f8f0da", dusk: "#17142c"}

styles:
  default: {color: ink}
  display: {font: Zilla Slab, bold: true, color: parchment, valign: middle, keywords: false}
  body: {font: Zilla Slab, font_size: 9..7, line_height: 1.12, size_group: body}
  rim: {style: display, color: brass, shape: circle, width: 55, height: 55, caps: all, letter_spacing: 0.18}
  keyword: {bold: true, caps: small, color: "#7a2418"}
  reminder: {italic: true, font_size: 90%}
  harm: {bold: true, color: "#a82814"}

keywords:
  Swift: {style: keyword, reminder: It can attack at once.}
  Dive: {style: keyword, reminder: Look at that many cards of your deck.}
  Watchful: {style: keyword, reminder: It can block twice.}

icons:
  ember: art/signs.svg#ember
  tide: art/signs.svg#tide
  grove: art/signs.svg#grove
  mana:
    use: {text: "{{ value }}", shape: circle, fill: "#d8d0c4", bold: true, font_size: 22..12, line_height: 0.85}

components:
  cards:
    size: poker
    data: cards.yaml
    front: card
    back: back
    hidden: true
