"""Benchmarks, run through the public interface. docs/benchmarks.md has the commands and the figures."""
