format: 1
title: Island Lines
description: A railway map drawn from two tables, inside a score track of 100 spaces.
colors: {ink: "#2b2a33", paper: "#fbf3dc", sea: "#a9d3d8", navy: "#1f4a5e", brass: "#e9b949"}
tables:
  towns: towns.csv
  routes: routes.csv
  # Each line has a sign as well as a color, for players who cannot tell the colors apart.
  lines:
    - {name: red, paint: "#c8402f", sign: white, sides: 3}
    - {name: blue, paint: "#2c6ca8", sign: white, sides: 4}
    - {name: green, paint: "#3b7d4f", sign: white, sides: 6}
    - {name: yellow, paint: "#f2c230", sign: ink, sides: 5}
    - {name: any, paint: "#d9d4c7", sign: ink, sides: ""}
styles:
  default: {color: ink, font: Zilla Slab}
  score: {font: Fira Sans, font_size: 9, bold: true, fill: paper, stroke: navy, stroke_width: 0.3}
  milestone: {style: score, fill: navy, color: paper}
  town: {font_size: 9.5, bold: true, align: center, valign: middle, outline: paper, outline_width: 0.6}
components:
  board: {size: 255x190, safe: 4, front: board}
