format: 1
title: Low Tide
description: A beachcombing game with a 12-page rulebook in two columns, with contents and an index.
players: 2-4
bring: [a pencil and paper]
markup: [html, spans, quotes]
values:
  tides: 3
  glass: [1, 3, 6, 10, 15]
  pair: 5
  pearl: 4
  deck:
    - {name: Shell, art: shell, count: 12, shade: "#fdeee4", worth: 1 point each}
    - {name: Sea glass, art: glass, count: 9, shade: "#e2f5ed", worth: "{{ glass | join(' · ') }}"}
    - {name: Starfish, art: starfish, count: 6, shade: "#fff1d6", worth: "{{ pair }} points a pair"}
    - {name: Crab, art: crab, count: 6, shade: "#fde3dc", worth: Pinch a card}
    - {name: Pearl, art: pearl, count: 3, shade: "#eeeaf8", worth: "{{ pearl }} points each"}
    - {name: Wave, art: wave, count: 9, shade: "#d5ecf4", worth: "Two, and you are Swept"}
colors: {ink: "#16394d", sea: "#17607d", foam: "#e3f2f4", sand: "#fbf0dc", coral: "#b23a22"}
icons:
  shell: art/shell.svg
  glass: art/glass.svg
  starfish: art/starfish.svg
  crab: art/crab.svg
  pearl: art/pearl.svg
  wave: art/wave.svg
keywords: {Comb: term, Wade: term, Keep: term, Swept: term, Pinch: term, Pool: term, Basket: term}

styles:
  default: {color: ink}
  term: {bold: true, color: sea}
  display: {font: Zilla Slab, bold: true, align: center, valign: middle}
  rules: {font_size: 9.75, line_height: 1.4, pad: [9, 6, 7, 6]}
  rules-h1: {font: Zilla Slab, font_size: 22, color: sea, lines: "#f2a33c", line_width: 0.7, pad: [0, 0, 1, 0]}
  rules-h2: {font: Zilla Slab, font_size: 14, color: coral}
  rules-note: {fill: sand, font_size: 9, pad: 3}
  rules-table-head: {fill: sea, color: white}
  rules-table: {fill: foam, lines: none, pad: [1.5, 1.8]}
  rules-caption: {italic: true}
  rules-bullet: {color: coral}
  rules-head: {font_size: 7.5, letter_spacing: 0.06, color: sea, valign: top}
  rules-folio: {bold: true, color: sea}

components:
  rulebook:
    size: 138x200
    rules: rules.md
    columns: 2
    heads: true
    cover: cover
    back_cover: back-cover
  cards:
    title: Beach cards
    size: poker
    front: card
    back: {background: art/swell.svg, fit: cover}
    data: "{{ deck }}"
  markers:
    title: Lighthouse marker
    size: 40
    shape: circle
    front: {background: sea, text: First player, style: display, color: white, font_size: 15}
