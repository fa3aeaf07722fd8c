"""Holding each commit to what was approved."""
