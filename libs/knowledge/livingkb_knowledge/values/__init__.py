"""Dates, quantities and periods."""
