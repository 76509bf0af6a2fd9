"""Queries: what a copy editor would ask about a game's words and rows."""
