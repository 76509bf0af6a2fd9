background: art/shore.svg
fit: cover
pad: [10, 6, 6, 6]
column:
  - {height: 28, text: "{{ game.title }}", style: display, font_size: 64}
  - {height: 8, text: One more step before the sea comes back, style: display, font_size: 13, color: coral}
  - {}
  - height: 24
    gap: 3
    row:
      - for: "find in ['shell', 'glass', 'crab', 'starfish', 'pearl']"
        image: "art/{{ find }}.svg"
        offset: [0, "{{ 3 if loop.index % 2 else -3 }}"]
  - {height: 14, text: Rules of play · 2 to 4 players · 20 minutes, style: display, font_size: 11, valign: bottom}
