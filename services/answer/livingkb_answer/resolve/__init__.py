"""From the names in a question to stored entities."""
