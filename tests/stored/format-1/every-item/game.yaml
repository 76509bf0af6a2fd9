format: 1
title: Every Item
players: 2
colors: {moss: "#2f6b3c", mist: "#2f6b3c40"}
icons: {leaf: art/leaf.svg, dot: art/clear.png}
styles:
  rules-h1: {lines: moss}
  rules-h2: {fill: ivory, stroke: moss, radius: 1, pad: 1}
  rules-note: {fill: mist, stroke: moss, dash: [1, 1]}
banner: {fill: moss, text: "{{ game.title }}", color: white}
components:
  paths: {size: poker, front: paths, back: {background: art/leaf.svg, fit: tile, tile_size: 20}}
  texts: {size: poker, front: texts, back: {background: [white, moss], gradient: radial}}
  pictures: {size: poker, front: pictures, back: {background: art/photo.jpg}}
  hexes: {size: 25, shape: hexagon, front: {fill: moss, bleed: true, text: H, color: white}}
  rounded: {size: mini, radius: 4, front: {image: "piece:paths"}}
  die: {size: 16, shape: cube, front: {background: ivory, text: "{{ panel.number }}"}}
  box: {shape: tuck-box, holds: paths, thickness: 12, front: {background: mist}}
  rulebook: {size: quarter-page, rules: rules.md, cover: {image: art/drawing.svg}}
