"""The types, properties and rules that a KB declares."""
