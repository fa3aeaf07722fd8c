"""A change on its way: from a submitted source to the reviewer's decision."""
