"""Submitting and re-reading sources."""
