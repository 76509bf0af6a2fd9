columns: 3
gap: 1
grid:
  - {image: art/solid.png}
  - {image: art/solid.png, fit: cover, radius: 2}
  - {image: art/solid.png, fit: stretch}
  - {image: art/clear.png}
  - {image: art/clear.png, tint: "#c0000080"}
  - {image: art/photo.jpg}
  - {image: art/turned.jpg}
  - {image: art/drawing.svg}
  - {image: art/leaf.svg, tint: navy}
