"""The ways in which a sentence gives a relation. Each module has one function that yields them."""
