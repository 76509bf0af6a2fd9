"""A game and its options become pieces, and the pieces a print plan. Writes no file."""
