"""The console: where sources are submitted and diffs are reviewed."""
