format: 1
title: Honey Hollow
description: A roll-and-write sheet with a hexagon of hexes, a dot grid, a track and a QR code.
colors: {ink: "#43290f", honey: "#f6b72b", wax: "#fde9b0", cream: "#fffaf0", amber: "#a85c0a", leaf: "#4d7a35"}
tables:
  comb:
    - {at: D4, sign: bee}
    - {at: B2 F2 A4 G4 B6 F6, sign: flower}
    - {at: D1 D7 C4 E4, sign: drop}
  flight: [{at: 4 9 15 20, sign: drop}, {at: 12 24, sign: flower}]
styles:
  default: {color: ink}
  head: {font: Fredoka One, font_size: 13, color: amber, height: 6}
  banner: {height: 17, background: honey, pad: [0, 0, 4, 0], gap: 3}
  caption: {font_size: 7, align: center, height: 3}
  note: {font_size: 8, height: auto}
  blank: {fill: white, stroke: amber, stroke_width: 0.35}
  marked: {style: blank, fill: wax}
components:
  sheet: {size: 138x195, safe: 7, count: 2, front: sheet}
