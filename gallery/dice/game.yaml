format: 1
title: Gemstone Dice
description: Six dice to cut and fold, from d4 to d20, numbered as real dice are.
players: 1-8
colors: {cream: "#fff6df"}
styles:
  number: {font: Zilla Slab, bold: true, color: cream, align: center, valign: middle, line_height: 1}

components:
  d4:
    title: Garnet d4
    shape: d4
    size: 34
    data: [{name: d4, light: "#c23a4b", dark: "#6e1024"}]
    front: corners
  d6:
    title: Amber d6
    shape: cube
    size: 20
    data: [{name: d6, light: "#b85c10", dark: "#70300a", points: 30}]
    front: face
  d8:
    title: Jade d8
    shape: d8
    size: 27
    data: [{name: d8, light: "#1f855c", dark: "#0a4030", points: 24}]
    front: face
  d10:
    title: Lagoon d10
    shape: d10
    size: 24
    data: [{name: d10, light: "#15808f", dark: "#073f4f", points: 20}]
    front: face
  d12:
    title: Sapphire d12
    shape: d12
    size: 14
    data: [{name: d12, light: "#3566c4", dark: "#14275f", points: 23}]
    front: face
  d20:
    title: Amethyst d20
    shape: d20
    size: 22
    data: [{name: d20, light: "#8a4bc0", dark: "#38165e", points: 17}]
    front: face
