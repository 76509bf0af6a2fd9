with:
  turn: "{{ random(0, 359) }}"
  # Five places that do not touch: each has a size, a distance from the middle and an angle.
  sizes: [31, 20, 26, 18, 24]
  distances: [18, 24, 21, 25, 22]
  angles: [0, 80, 146, 208, 268]
background: grape
layers:
  - {shape: circle, width: 74, height: 74, fill: white}
  - for: step in steps | shuffle
    with:
      size: "{{ sizes[loop.index0] }}"
      far: "{{ distances[loop.index0] }}"
      angle: "{{ turn + angles[loop.index0] }}"
    image: ":{{ symbols[(start + step) % (symbols | length)] }}:"
    width: "{{ size }}"
    height: "{{ size }}"
    offset: ["{{ far * sin(angle) }}", "{{ far * cos(angle) }}"]
    spin: "{{ random(0, 359) }}"
