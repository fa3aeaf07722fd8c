"""A reader for each file format. `registry` chooses among them."""
