"""The commands that keep a KB useful: conflicts, gaps, reports and the ontology."""
