"""The Python API: `AsyncKB` (kb.py) and `KB` (sync.py), on a `Backend` that is local or remote."""
