gap: 2
column:
  - {fill: [red, gold, blue], gradient: 30, radius: 3}
  - {fill: mist, stroke: moss, stroke_width: 1, dash: [2, 1]}
  - {shape: circle, fill: gold, opacity: 0.5, rotate: 20, text: o}
  - {shape: hexagon, clip: true, layers: [{fill: navy, width: 150%, height: 50%}]}
  - {columns: 3, lines: gray, dash: 1, grid: [{for: n in range(6)}]}
