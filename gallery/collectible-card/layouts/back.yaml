background: ["#43367c", dusk]
gradient: radial
layers:
  - {stroke: brass, stroke_width: 0.5, radius: 2}
  - {image: art/seal.svg, width: 40, height: 40, shadow: black, shadow_blur: 2}
  - {text: "{{ game.title }}", style: rim, font_size: 17, curve: 170}
  - {text: The wild wakes by night, style: rim, font_size: 9, curve: -170}
  - {for: "edge in ['top', 'bottom']", at: "{{ edge }}", text: ":ember: :tide: :grove:", height: 13, align: center, valign: middle}
