background: art/swell.svg
fit: cover
pad: 7
column:
  - fill: white
    radius: 4
    pad: 8
    gap: 3
    column:
      - {height: 14, text: At a glance, style: display, font_size: 26, color: sea}
      - height: 31
        font_size: 10
        line_height: 1.45
        text: |-
          On your turn, either Comb or Wade.
          Comb: turn up cards one at a time, then Keep your finds.
          A second :wave: means that you are Swept.
          Wade: take all the cards of one kind from the Pool.
          Score when the deck runs out. Play {{ tides }} tides.
      - for: card in game.data.cards
        fill: "{{ card.shade }}"
        radius: 2
        pad: [1.5, 3]
        gap: 3
        row:
          - {width: 12, image: "art/{{ card.art }}.svg"}
          - {text: "{{ card.name }}", style: display, align: left, font_size: 13}
          - {width: auto, text: "{{ card.worth }}", valign: middle}
