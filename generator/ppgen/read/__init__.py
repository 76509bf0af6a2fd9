"""Files become values: YAML, tables and the pages of PDFs. Knows nothing of a game's keys."""
