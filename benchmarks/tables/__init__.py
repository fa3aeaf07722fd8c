"""Benchmarks of questions about tables."""
