format: 1
default: home
printers:
  home:
    paper: a4
    duplex: short
    offset: [0, 0]
    skew: 0
    margin: 5
    queue: "duplex"
