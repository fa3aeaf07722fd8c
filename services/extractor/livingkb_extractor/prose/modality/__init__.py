"""Whether a sentence asserts what it says."""
