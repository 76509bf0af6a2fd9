fill: sand
radius: 2
pad: 4
gap: 2
column:
  - gap: 2
    row:
      - image: piece:cards/Shell/back
      - {}
      - {for: "name in ['Shell', 'Starfish', 'Sea glass']", image: "piece:cards/{{ name }}"}
      - {}
      - {image: "piece:markers", pad: 1}
  - height: 5
    gap: 2
    row:
      - {text: Deck, style: display}
      - {width: 5fr, text: The Pool, style: display}
      - {text: Marker, style: display}
  - gap: 2
    row:
      - {for: "n in range(5)", stroke: sea, dash: [1, 1], radius: 1}
      - {}
      - {stroke: sea, dash: [1, 1], radius: 1}
  - height: 5
    gap: 2
    row:
      - {width: 5fr, text: Room for a line of cards, style: display}
      - {}
      - {text: Basket, style: display}
