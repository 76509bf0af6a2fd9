# Cards in a row, for the rulebook's examples: ![](layout:line){cards=Shell/Wave height=30}
fill: foam
radius: 2
pad: 3
gap: 2
row:
  - {for: "name in cards | split('/')", image: "piece:cards/{{ name }}"}
