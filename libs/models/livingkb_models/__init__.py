"""Local models, each downloaded when it is first needed."""
