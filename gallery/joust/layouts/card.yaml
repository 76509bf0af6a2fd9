background: cream
gap: 3
column:
  - {style: display, height: 13, font_size: 24, text: "{{ move }}"}
  - {fill: "{{ name | lower }}", radius: 2, pad: [4, 0, 0, 0], image: art/knight.svg}
  - style: display
    height: 9
    font_size: 13
    text: "Beats {{ {'Charge': 'Feint', 'Feint': 'Brace', 'Brace': 'Charge'}[move] }}"
