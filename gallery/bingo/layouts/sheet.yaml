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
          # Each column draws five of its own fifteen numbers.
          - for: n in range(letter.low, letter.low + 15) | sample(5)
            with: {free: "{{ letter.name == 'N' and loop.index == 3 }}"}
            fill: "{{ 'night' if free else 'white' }}"
            stroke: "{{ letter.shade }}"
            stroke_width: 0.4
            radius: 2.5
            layers:
              - {if: not free, text: "{{ n }}", style: number, font_size: 24}
              - {if: free, star: 12, inner: 78%, pad: 0.6, fill: sun}
              - {if: free, text: FREE, style: number, font_size: 9.5, spin: -12}
  - height: 4
    row:
      - {text: "Five in a line wins: across, down or corner to corner.", font_size: 7.5, valign: bottom}
      - {text: "No. {{ piece.number | pad(3) }}", width: 14, font_size: 8, bold: true, align: right, valign: bottom}
