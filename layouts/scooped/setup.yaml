# The table from your seat, with a rival at each side.
fill: cream
radius: 3
pad: 1.5
gap: 1.5
column:
  - height: 21
    gap: 1
    row:
      - {width: 9.5, rotate: 90, use: cone-row}
      - {rotate: 90, text: A rival, style: small, valign: bottom}
      - width: 13
        pad: [2, 0, 0, 0]
        column:
          - layers:
              - for: layer in range(3)
                offset: ["{{ 0.5 - layer / 2 }}", "{{ 0.5 - layer / 2 }}"]
                height: 14
                image: piece:cards/1/back
          - {height: 4, text: Deck, style: small}
      - width: 20
        pad: [2, 0, 0, 0]
        column:
          - {image: piece:scorecards/Scorecard}
          - {height: 4, text: Scorecard, style: small}
      - {rotate: 270, text: A rival, style: small, valign: bottom}
      - {width: 9.5, rotate: 270, use: cone-row}
  - height: 20
    fill: white
    radius: 2
    pad: [1.5, 1, 0.3, 1]
    gap: 2
    row:
      - width: 1.3fr
        column:
          - {image: piece:references/Reference}
          - {height: 4, text: Reference, style: small}
      - width: 2.2fr
        column:
          - {use: cone-row}
          - {height: 4, text: "Your {{ rounds }} Cones", style: small}
      - width: 1.3fr
        column:
          - {use: fan, with: {wide: 8, cards: "{{ ['1/back'] * hand }}"}}
          - {height: 4, text: "Your {{ hand }} cards", style: small}
