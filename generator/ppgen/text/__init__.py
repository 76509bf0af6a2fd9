"""Markup, shaping and line breaking: the one text engine, for cards and pages alike."""
