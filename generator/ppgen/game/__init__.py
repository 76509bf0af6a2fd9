"""A game's files become a validated Game, whose values know their places. Draws nothing."""
