background: olive
gap: 2
column:
  - height: 12
    row:
      - {text: "{{ game.title }}", font: Zilla Slab, bold: true, font_size: 26, color: paper, valign: middle}
      - {text: TURN, width: 14, font_size: 9, letter_spacing: 0.1, color: paper, valign: middle}
      - width: 96
        pad: [1, 0]
        track: {course: snake, columns: 8, rows: 1, space: {text: "{{ cell.number }}", bold: true, fill: paper, stroke: olive, stroke_width: 0.6}}
  - hexes:
      columns: 17
      rows: 9
      data: terrain
      cell: {image: "art/{{ kind or 'clear' }}.svg", fit: cover, style: "{{ kind or 'clear' }}", stroke: "#8d8a6c", stroke_width: 0.2}
      rivers: rivers
      river: {stroke: water, stroke_width: 2}
      roads: roads
      road: {stroke: "#8a4b2a", stroke_width: "{{ 1 if kind == 'road' else 0.6 }}", dash: "{{ '' if kind == 'road' else '1.6 1' }}"}
      over:
        layers:
          - {text: "{{ cell.label }}", font_size: 6, align: center, offset: [0, -1.5]}
          - {text: "{{ name }}", style: place, width: 22, height: 4.5, offset: [0, 5.6]}
  - height: 10
    row:
      - for: kind in game.tables.kinds
        gap: 2
        row:
          - {width: 11.5, shape: hexagon, style: "{{ kind.name }}", image: "art/{{ kind.name }}.svg", fit: cover}
          - {text: "**{{ kind.name | capitalize }}**\n{{ kind.cost }}", font_size: 8, color: paper, valign: middle}
      - gap: 2
        row:
          - {width: 11, line: [[0, 70%], [30%, 30%], [70%, 30%], [100%, 70%]], stroke: water, stroke_width: 1.6}
          - {text: "**River**\nCross by road", font_size: 8, color: paper, valign: middle}
      - gap: 2
        row:
          - {width: 11, fill: paper, radius: 1, pad: [3, 1], layers: [{for: "n in [0, 1]", line: "0 {{ 4 * n }}, 9 {{ 4 * n }}", stroke: "#8a4b2a", stroke_width: "{{ 0.6 if n else 1 }}", dash: "{{ '1.6 1' if n else '' }}"}]}
          - {text: "**Road, track**\n1 move", font_size: 8, color: paper, valign: middle}
