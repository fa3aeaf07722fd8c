"""Resolving all the names of a diff."""
