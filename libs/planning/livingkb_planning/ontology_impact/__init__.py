"""What a change to the ontology does to stored claims."""
