"""Looking at diffs, and deciding them."""
