"""What a reviewer's corrections and exclusions do to a proposal."""
