"""`ppgen print`: the runs that a game or a PDF takes, and CUPS, which prints them."""
