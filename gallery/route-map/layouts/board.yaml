background: navy
layers:
  - {image: art/island.svg, fill: sea}
  - track:
      columns: 30
      rows: 22
      start: 0
      facing: out
      space: {text: "{{ cell.number }}", style: "{{ 'score' if cell.number % 5 else 'milestone' }}"}
      corner: {text: "{{ cell.number }}", style: score, fill: brass}
  - map:
      places: towns
      routes: routes
      size: 7
      place: {fill: paper, stroke: ink, stroke_width: 0.7, layers: [{shape: circle, width: 3, fill: ink}]}
      space:
        with: {own: "{{ game.tables.lines[line] }}"}
        fill: "{{ own.paint }}"
        stroke: ink
        radius: 0.8
        layers: [{polygon: "{{ own.sides }}", height: 2.3, fill: "{{ own.sign }}"}]
      over: {layers: [{text: "{{ name }}", style: town, width: 22, height: 5, offset: "{{ label }}"}]}
  - at: [171, 143]
    width: 62
    height: 25
    pad: [2, 3]
    fill: paper
    stroke: navy
    stroke_width: 0.6
    radius: 1.5
    column:
      - {text: "{{ game.title }}", font_size: 24, bold: true, color: navy, align: center, height: 11}
      - lines: navy
        columns: [2fr, 1fr, 1fr, 1fr]
        grid:
          - {for: "word in ['Spaces', 3, 4, 5, 'Points', 4, 7, 10]", text: "{{ word }}", font: Fira Sans, font_size: 9, align: center, valign: middle}
  - {star: 4, inner: 25%, at: [18, 145], width: 16, height: 16, spin: 45, fill: paper, stroke: navy}
  - {star: 4, inner: 20%, at: [14, 141], width: 24, height: 24, fill: navy}
  - {text: N, at: [21, 135], width: 10, height: 6, bold: true, font_size: 12, color: navy, align: center}
