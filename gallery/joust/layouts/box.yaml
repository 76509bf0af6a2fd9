background: "{{ 'rose' if panel.part == 'lid' else 'night' }}"
column:
  - {if: panel.name == 'top', pad: [4, 0, 0, 0], image: art/knight.svg, height: 58}
  - {if: panel.name == 'top', style: display, color: cream, font_size: 46, text: "{{ game.title }}"}
  - if: panel.name == 'bottom'
    style: display
    color: cream
    pad: 5
    font_size: 13
    line_height: 1.3
    text: Both knights show a card. The winner takes a shield, and the loser dials down one courage. When one has none left, add up your shields.
  - {if: "panel.name not in ['top', 'bottom']", style: display, color: gold, font_size: 20, text: "{{ game.title }}"}
