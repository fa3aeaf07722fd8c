"""Statements: their sentences, their search terms, and cutting them."""
