"""The writer: turns linked findings into one part of a proposed diff."""
