"""Finding and fetching sources."""
