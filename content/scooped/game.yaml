format: 1
title: Scooped
description: Draft scoops, stack them high, and sell your cones before they melt.
players: 2-5 # a house value
age: 7 # a house value
minutes: 15-20 # a house value
bring: [A pencil]
banner: banner

values:
  # House values: the published rules leave these out. Change them here, and the cards, the
  # references and the rulebook follow.

  # Cards in the deck for each player: at least 1 of each, and rounds × hand in all.
  mix: {Vanilla: 5, Chocolate: 5, Strawberry: 5, Melt: 1, Cherry Bomb: 1, Freeze: 1}
  # What a Cone sells for with 0, 1, 2… scoops.
  points: [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55]
  # The order in which a turn's cards take effect.
  order: [Ice Cream, Freeze, Melt, Cherry Bomb]

  # From the published rules.
  rounds: 3
  hand: 6
  flair: {one_flavor: 5, least_scoops: 3, neapolitan: 3}

  # Worked out from the above.
  melts_fresh: "{{ 'Ice Cream' in (order | select('in', ['Ice Cream', 'Melt']) | first) }}"
  last_step: "{{ points[-1] - points[-2] }}"
  growth: "{{ last_step - (points[-2] - points[-3]) }}"
  taller: >-
    Scoop {{ points | length }} adds {{ last_step + growth }},
    scoop {{ points | length + 1 }} adds {{ last_step + 2 * growth }}, and so on.
  effects:
    Ice Cream: Add a scoop to any of your unsold Cones.
    Freeze: Melt and Cherry Bomb do nothing to you this turn.
    Melt: >-
      Discard all Ice Cream from one opponent’s
      Cone{{ ", even a new scoop" if melts_fresh else "" }}.
    Cherry Bomb: Discard the top scoop of each opponent’s tallest Cone.

colors:
  cocoa: "#4A2A20"
  berry: "#BF2E52"
  cream: "#FFF9EA"
  gold: "#FFD65C"
  waffle: "#F6C678"
  mint: "#B2E6D3"
  mint-pale: "#E9F8F2"
  vanilla: "#FFF1C7"
  vanilla-pale: "#FFF7DC"
  chocolate: "#E6B890"
  chocolate-pale: "#FAEDE0"
  strawberry: "#FFBCC9"
  strawberry-pale: "#FFEDF1"
  melt: "#FFB870"
  melt-pale: "#FFF1DE"
  cherry-bomb: "#E5486A"
  cherry-bomb-pale: "#FFE9EC"
  freeze: "#9AD6EE"
  freeze-pale: "#E8F6FC"

icons:
  ice-cream: art/icon-ice-cream.svg
  vanilla: art/icon-vanilla.svg
  chocolate: art/icon-chocolate.svg
  strawberry: art/icon-strawberry.svg
  melt: art/icon-melt.svg
  cherry-bomb: art/icon-cherry-bomb.svg
  freeze: art/icon-freeze.svg
  cone: art/icon-cone.svg
  coin: art/icon-coin.svg
  star: art/icon-star.svg

styles:
  default: {color: cocoa}
  title: {font: Fredoka One, color: berry, align: center, valign: middle, line_height: 1.1}
  label: {font: Fredoka One, font_size: 9..7, align: center, valign: middle, line_height: 1.1}
  small: {font_size: 8..7, align: center, valign: middle, line_height: 1.15}
  pencil: {font: Kalam, bold: true, font_size: 13..7, align: center, valign: middle, line_height: 1.1}
  plate: {fill: white, stroke: cocoa, stroke_width: 0.5, radius: 4.5}
  rules: {font_size: 10..7, line_height: 1.27, pad: [7.5, 1.5, 0, 1.5]}
  rules-h1: {font: Fredoka One, font_size: 20..13, color: berry, align: center, pad: [0, 0, 0.8, 0]}
  rules-h2: {font: Fredoka One, font_size: 13..9, color: berry}
  rules-bullet: {font: Fredoka One, bold: false, color: berry}
  rules-note: {font_size: 9.25..7, fill: mint-pale, radius: 2.5}
  rules-folio: {font: Fredoka One, font_size: 9..8, color: berry}

components:
  cards:
    size: poker
    marks: faint
    data: cards.csv
    front: "{{ layout }}"
    back: card-back
    hidden: true
    at_least: rounds * hand * players
  cones:
    size: poker
    marks: faint
    data: [{name: Cone}]
    count: rounds * players
    front: cone
    back: sold
    two_sided: true
    at_least: rounds * players
  scorecards:
    size: quarter-page
    landscape: true
    data: [{name: Scorecard}]
    count: 4
    front: scorecard
    throwaway: true
  references:
    size: poker
    marks: faint
    data: [{name: Reference}]
    count: players
    front: reference-turn
    back: reference-selling
    two_sided: true
    at_least: players
  rulebook:
    size: quarter-page
    rules: rules.md
    cover: cover
    page: page
  box:
    shape: tuck-box
    holds: [cards, cones, references]
    optional: true
    front: box
