format: 1
title: Snap Match
description: Twenty-one round cards, of which any two share exactly one symbol.
players: 2-5
seed: 4

values:
  symbols: [anchor, apple, balloon, bolt, cactus, carrot, cloud, crown, fish, flower, gem,
            ghost, heart, house, key, leaf, moon, mushroom, snail, sun, umbrella]
  # A card shows the symbols that lie these steps on from its own, round the list.
  # Every distance from 1 to 20 lies between exactly one pair of steps, so two cards always share one.
  # For 31 symbols use [0, 1, 3, 8, 12, 18], and give the layout a sixth place.
  steps: [0, 1, 4, 14, 16]

icons:
  "*": {folder: symbols}

colors: {night: "#2b2540", sun: "#ffd234", grape: "#5c3ca0"}

styles:
  rim: {font: Fredoka One, shape: circle, width: 70, height: 70, shadow: night}

components:
  cards:
    size: 80
    shape: circle
    combine:
      start: range(symbols | length)
    front: card
    back: back
    hidden: true
