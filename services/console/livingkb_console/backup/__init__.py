"""Exports, dumps and restoring."""
