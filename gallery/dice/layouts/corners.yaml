# A d4 is read at its top corner, so each face has three numbers.
background: ["{{ light }}", "{{ dark }}"]
gradient: radial
origin: trim
layers:
  - for: n in [0, 1, 2]
    spin: "{{ n * 120 }}"
    pad: [9.5, 0, 0, 0]
    style: number
    valign: top
    font_size: 19
    text: "{{ panel.corners[n] }}"
