background: cream
gap: 2
column:
  - {use: heading}
  - gap: 1.5
    row:
      - for: letter in game.tables.letters
        gap: 1.5
        column:
          - {use: ball, height: 15.8}
          - fill: white
            stroke: "{{ letter.shade }}"
            stroke_width: 0.4
            radius: 2.5
            lines: "#d8d4cc"
            column:
              - {for: "n in range(letter.low, letter.low + 15)", text: "{{ n }}", style: number, font_size: 11}
  - {text: "Caller’s board: cross off each number as you call it.", height: 4, font_size: 7.5, valign: bottom}
