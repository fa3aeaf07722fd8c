"""Readers' reports of wrong answers."""
