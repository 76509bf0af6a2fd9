format: 1
title: Fairground Spin
description: A spinner whose colored sectors, and their odds, come from a table.
bring: [a paper clip and a pencil]
colors: {night: "#27214d", cream: "#fff6df", gold: "#f7c23c", cherry: "#c9303e", teal: "#0f7c83", plum: "#7a3d91"}
tables:
  prizes: prizes.csv
styles:
  default: {font: Fredoka One, align: center, valign: middle}
components:
  spinner: {size: 150, shape: circle, safe: 3, front: spinner}
