"""The queue of diffs, and decisions."""
