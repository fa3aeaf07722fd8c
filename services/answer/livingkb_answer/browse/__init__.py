"""Looking around: search, entities, cards and sources."""
