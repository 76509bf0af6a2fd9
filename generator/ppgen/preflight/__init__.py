"""The checks on pieces, and the differences between two versions of a game."""
