"""Rows as claims: one entity for each row, and one property for each column."""

from livingkb_extractor.tables.rows import read_rows

__all__ = ["read_rows"]
