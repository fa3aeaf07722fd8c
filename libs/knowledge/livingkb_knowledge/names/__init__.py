"""Normalising, parsing and comparing names."""
