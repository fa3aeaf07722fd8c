"""How well, and how fast, prose is read."""
