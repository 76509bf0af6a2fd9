background: night
origin: safe
layers:
  - track:
      course: circle
      spaces: 36
      size: 6
      space: {star: 5, width: 4.5, height: 4.5, fill: "{{ 'gold' if cell.number % 2 else 'cream' }}"}
      facing: in
  - {shape: circle, width: 130, fill: gold}
  - width: 127
    inner: 16
    sectors:
      - for: slice in game.tables.prizes
        width: "{{ slice.odds }}fr"
        fill: "{{ slice.paint }}"
        stroke: night
        stroke_width: 0.7
        layers:
          - {text: "{{ slice.prize }}", color: "{{ slice.ink }}", font_size: "{{ 40 if slice.odds > 2 else 32 }}", width: 22, height: 18, offset: [0, -5]}
          - {text: "{{ slice.words }}", color: "{{ slice.ink }}", font_size: 9, width: 18, height: 5, offset: [0, 4]}
  - {shape: circle, width: 32, fill: night}
  - {star: 12, inner: 72%, width: 28, fill: gold}
  - {arc: [30, 335], arrow: end, width: 13, stroke: night, stroke_width: 0.8}
  - {shape: circle, width: 2.4, fill: night}
