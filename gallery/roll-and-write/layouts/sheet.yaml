background: cream
gap: 3.5
column:
  - style: banner
    row:
      - {image: art/bee.svg, width: 14}
      - {text: "{{ game.title }}", font: Fredoka One, font_size: 27, valign: middle, width: 70}
      - {text: Name, font_size: 7, pad: 1.5, fill: white, radius: 2}
  - height: 93
    gap: 5
    row:
      - gap: 1
        column:
          - {text: The comb, style: head}
          - {text: "Roll two dice, and write one of them in a cell. Equal neighbors make a cluster, which scores its size.", style: note}
          - {pad: [2, 0, 0, 0], hexes: {radius: 3, top: pointed, numbering: A1, data: comb, cell: cell}}
      - width: 34
        gap: 1
        column:
          - {text: The meadow, style: head}
          - {text: "Fill a flower to draw three fences. Each plot scores 2.", style: note}
          - {fill: "#eaf3dc", radius: 2, offset: [0, 1], dots: {columns: 5, rows: 10, cell: {shape: circle, width: 1.3, fill: leaf}}}
  - gap: 1
    column:
      - {text: The flight, style: head}
      - {text: "Fill a drop to fly as far as your other die. Score the last space that you reach.", style: note, pad: [0, 0, 1, 0]}
      - track: {course: snake, columns: 12, rows: 2, size: 10, data: flight, space: space}
  - height: 22
    gap: 4
    row:
      - for: part in ['Comb', 'Meadow', 'Flight', 'Total']
        column: [{text: "{{ part }}", style: head, font_size: 10}, {style: "{{ 'marked' if loop.last else 'blank' }}", radius: 2}]
      - {width: 20, column: [{qr: Play 18 rolls. Highest total wins., color: ink, fill: cream}, {text: Who wins?, style: caption}]}
