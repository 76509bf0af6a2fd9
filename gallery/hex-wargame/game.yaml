format: 1
title: The Bridges of Aldern
description: A hex map with terrain, a river and roads from tables, and two-sided counters.
colors: {ink: "#2f2c25", field: "#ece6c4", paper: "#f8f3e2", olive: "#454d33", water: "#5f9fc4"}
tables:
  terrain: terrain.csv
  roads: roads.csv
  rivers:
    - through: 0801/ne 0802/0902 0803/0804 0705/0805 0806/0807 0908/0807 0909/1008 1009/sw
  kinds:
    - {name: clear, cost: 1 move}
    - {name: woods, cost: 2 moves}
    - {name: hill, cost: Defense +2}
    - {name: marsh, cost: 3 moves}
    - {name: town, cost: Defense ×2}
styles:
  default: {color: ink}
  clear: {fill: field}
  woods: {fill: "#bfd09a"}
  hill: {fill: "#dcc592"}
  marsh: {fill: "#cfe0cf"}
  town: {fill: "#e6dcc8"}
  place: {font: Zilla Slab, bold: true, font_size: 9, align: center, outline: paper, outline_width: 0.6}
  Blue: {background: "#a9c4dc"}
  Red: {background: "#e2a48f"}
components:
  map: {size: 255x190, safe: 5, front: map}
  counters:
    size: 15
    safe: 1
    data: units.csv
    two_sided: true
    front: {use: counter, with: {strength: "{{ full }}", reduced: no}}
    back: {use: counter, with: {strength: "{{ half }}", reduced: yes}}
