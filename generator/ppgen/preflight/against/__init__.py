"""A deck against its master list: which page is which row, and where their words differ."""
