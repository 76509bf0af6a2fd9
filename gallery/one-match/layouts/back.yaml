background: ["#8458d0", grape]
gradient: radial
layers:
  - {star: 16, inner: 84%, width: 44, height: 44, fill: sun, shadow: night}
  - {shape: circle, width: 34, height: 34, fill: white}
  - {for: "side in [-1, 1]", image: ":mushroom:", width: 17, height: 17, offset: ["{{ 7 * side }}", 0], spin: "{{ 15 * side }}"}
  - {text: "{{ game.title }}", style: rim, font_size: 28, color: white, curve: 170}
  - {text: Find the pair first!, style: rim, font_size: 18, color: sun, curve: -150}
