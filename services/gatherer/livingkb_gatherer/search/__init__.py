"""Reading a request for sources, and ranking what providers find."""
