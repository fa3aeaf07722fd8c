"""Parsing a sentence."""
