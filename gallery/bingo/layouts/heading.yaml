height: 17
fill: [night, "#3c3478"]
bleed: true
layers:
  - {image: art/bunting.svg, at: top, width: 105, height: 12, offset: [0, -6]}
  - {text: "{{ game.title }}", style: number, at: bottom, height: 14, font_size: 25, color: sun, shadow: black}
