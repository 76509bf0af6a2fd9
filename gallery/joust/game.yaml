format: 1
title: Joust
description: A pocket tournament with standees, shields, a dial, dividers and a box to hold them.
players: 2
colors: {night: "#252a3a", cream: "#fdf4dd", gold: "#f2c14e", rose: "#a82a3c", lake: "#1f5c99"}
styles:
  default: {color: night}
  display: {font: Zilla Slab, bold: true, align: center, valign: middle, line_height: 1}
  number: {style: display, font: Fira Sans}
tables:
  houses: [{name: Rose, shade: rose}, {name: Lake, shade: lake}]

components:
  cards:
    size: poker
    combine: {name: [Rose, Lake], move: [Charge, Feint, Brace]}
    front: card
  knights:
    shape: standee
    size: 28x42
    cut: M0 42V28Q0 21 6 19V10Q6 0 15 0Q22 0 22 7V19Q28 21 28 28V42Z
    data: houses
    front:
      background: "{{ shade }}"
      origin: trim
      layers:
        - {image: art/knight.svg, flip: "{{ 'horizontal' if panel.name == 'back' else 'none' }}"}
  shields:
    size: 24x28
    cut: M0 0H24V13Q24 23 12 28Q0 23 0 13Z
    combine: {points: [1, 2, 3]}
    data: houses
    front: {background: "{{ shade }}", style: number, color: cream, font_size: 30, text: "{{ points }}"}
  dials:
    title: Courage dials
    shape: dial
    size: 60
    positions: 8
    data: houses
    front:
      background: cream
      origin: trim
      layers:
        - {for: n in range(8), spin: "{{ n * 45 }}", pad: 5, style: number, valign: top, font_size: 21, text: "{{ n }}"}
    cover: {background: "{{ shade }}", style: display, color: cream, font_size: 17, text: Courage}
  dividers:
    shape: divider
    size: 88.9x63.5
    positions: 2
    data: houses
    tab: {background: "{{ shade }}", style: display, color: cream, font_size: 12, text: "{{ name }}"}
    front:
      background: "{{ shade }}"
      pad: 6
      row:
        - {image: art/knight.svg, width: 30}
        - {style: display, color: cream, font_size: 20, text: "House of\nthe {{ name }}"}
  box:
    shape: box
    holds: [cards, knights, shields, dials, dividers]
    front: box
