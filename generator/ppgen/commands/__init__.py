"""One function for each command: it runs the stages in order, and writes the result whole."""
