"""The list of conflicts, and consensus suggestions."""
