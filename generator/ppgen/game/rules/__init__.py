"""A rules file: Markdown with the game's values in it, as a list of parts."""
