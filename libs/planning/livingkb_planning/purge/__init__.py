"""What a purge would erase."""
