style: "{{ side }}"
column:
  - {text: "{{ name }}", font_size: 6, align: center, height: 3}
  - height: 5
    layers:
      - width: 7.5
        height: 4.6
        fill: paper
        stroke: ink
        layers:
          - {if: arm != 'artillery', line: [[0, 100%], [100%, 0]], stroke: ink}
          - {if: arm == 'infantry', line: [[0, 0], [100%, 100%]], stroke: ink}
          - {if: arm == 'artillery', shape: circle, width: 1.8, fill: ink}
  - text: "{{ strength }}–{{ move }}"
    fill: "{{ 'ink' if reduced else '' }}"
    color: "{{ 'paper' if reduced else '' }}"
    radius: 0.6
    font_size: 11
    bold: true
    align: center
    valign: middle
