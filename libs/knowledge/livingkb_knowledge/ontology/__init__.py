"""What follows from an ontology, and from changing it."""
