format: 1
title: Midsummer Bingo
description: A pad on which every sheet differs, and a board for the caller.
bring: [A pen for each player]

# Another seed gives another pad.
seed: midsummer

tables:
  letters:
    - {name: B, low: 1, shade: "#c8323c"}
    - {name: I, low: 16, shade: "#b85a0c"}
    - {name: N, low: 31, shade: "#2a7c46"}
    - {name: G, low: 46, shade: "#1c6cb0"}
    - {name: O, low: 61, shade: "#7c44a8"}

colors: {night: "#20264c", cream: "#fff8e8", sun: "#ffd24a"}

styles:
  default: {color: night}
  number: {font: Fredoka One, align: center, valign: middle, line_height: 1}

components:
  sheets:
    size: 95x130
    safe: 5
    count: 24
    throwaway: true
    front: sheet
  caller:
    title: Caller's board
    size: 95x130
    safe: 5
    throwaway: true
    front: caller
