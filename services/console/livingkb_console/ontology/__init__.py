"""Changing the ontology."""
