"""Pieces and print settings become Sheets. Pure geometry; reads no files."""
