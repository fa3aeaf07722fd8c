"""Fetching an address, once or on a schedule."""
