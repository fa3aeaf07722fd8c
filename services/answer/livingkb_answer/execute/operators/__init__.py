"""The operators of a plan over sets and rows, one module for each family. `run.py` chooses among them.

Each takes and gives `Item`s, which carry the `Fact`s that put them there. `facts.py` reads those in batches.
"""
