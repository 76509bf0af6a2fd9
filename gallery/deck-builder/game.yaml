format: 1
title: Saltmarket
description: A deck-builder whose piles grow with the players, with every picture cut from one panorama.
players: 2-4
markup: [quotes]

# Short codes keep the spreadsheet easy to type.
replace: {"$1": ":coin(1):", "$2": ":coin(2):", "$3": ":coin(3):"}

tables:
  kinds:
    - {name: Action, shade: "#1c5878", paper: "#eaf2f0"}
    - {name: Trade, shade: "#8a5410", paper: "#fcf1d4"}
    - {name: Estate, shade: "#2c6240", paper: "#ecf3dc"}

colors: {ink: "#2a211c", navy: "#143c56", brass: "#e8c06a", cream: "#fff8e6"}

styles:
  default: {color: ink}
  display: {font: Zilla Slab, bold: true, align: center, valign: middle}

keywords:
  Moor: {reminder: Play it again next turn.}

icons:
  coin:
    use: {text: "{{ value }}", shape: circle, fill: ["#ffe68c", "#e8ac2c"], stroke: "#8a5410", stroke_width: 0.6,
          bold: true, font_size: 21..12, line_height: 0.85}
  fame:
    use:
      layers:
        - {path: M0.6 0.3H9.4V5Q9.4 8.2 5 9.8Q0.6 8.2 0.6 5Z, fill: "#2c6240"}
        - {text: "{{ value }}", color: white, bold: true, font_size: 19..12, line_height: 1, height: 9, at: top,
           align: center, valign: middle}

components:
  cards:
    size: euro
    data: cards.csv
    front: card
    back: back
    hidden: true
