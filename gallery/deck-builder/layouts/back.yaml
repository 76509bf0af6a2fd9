background: art/waves.svg
fit: tile
tile_size: 10
layers:
  - {shape: circle, width: 49, height: 49, fill: navy, stroke: brass, stroke_width: 0.6, shadow: black, shadow_blur: 2}
  - {image: art/wheel.svg, width: 28, height: 28}
  - {text: "{{ game.title }}", style: display, color: cream, font_size: 16, caps: all, letter_spacing: 0.1,
     shape: circle, width: 45, height: 45, curve: 180}
  - {text: Buy low · Sail far, style: display, color: brass, font_size: 10, caps: all, letter_spacing: 0.1,
     shape: circle, width: 44, height: 44, curve: -160}
