"""The commit service: gathers the parts of a diff for review, and applies it once it is approved."""
