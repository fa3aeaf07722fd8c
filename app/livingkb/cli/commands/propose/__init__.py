"""The commands that propose sources."""
